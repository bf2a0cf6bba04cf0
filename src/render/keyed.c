#include "render/keyed.h"

#include "scene/camera_path.h"

#include <string.h>

static rw_uniform_track *find_track(const rw_graph *graph, const char *name) {
    for (uint32_t i = 0; graph->keyed && i < graph->keyed->tracks.count; i++) {
        rw_uniform_track *track = &graph->keyed->tracks.items[i];
        if (track->keys.count && g_str_equal(track->name, name)) {
            return track;
        }
    }
    return NULL;
}

bool rw_is_keyed(const rw_graph *graph, const char *name) {
    return find_track(graph, name) != NULL;
}

void rw_drop_keys(rw_graph *graph, const char *name) {
    rw_uniform_track *track = find_track(graph, name);
    if (track) {
        track->keys.count = 0;
    }
}

static bool check_track(rw_graph *graph, const rw_uniform_track *track, rw_log *log) {
    rw_uniforms *owner = &graph->shown->uniforms;
    for (rw_node *node = graph->nodes; node < graph->nodes + RW_PASS_COUNT; node++) {
        owner = rw_uniforms_has(&node->uniforms, track->name) ? &node->uniforms : owner;
    }
    rw_log *said = rw_log_create();
    bool fits = true;
    RW_EACH (key, track->keys) {
        fits = fits && rw_uniforms_set(owner, track->name, key.values, track->size, said);
    }
    if (!fits) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, graph->settings->scene.camera_path, "%s",
                     rw_log_first_error(said)->message);
    }
    rw_log_destroy(said);
    return fits;
}

// The passes were compiled before the keys were read.
static void take_back_unfed_note(const rw_uniform_track *track, rw_log *target) {
    g_autofree char *quoted = g_strdup_printf("'%s'", track->name);
    rw_log *earlier = rw_log_create();
    rw_log_take(earlier, target);
    for (size_t i = 0; i < rw_log_count(earlier); i++) {
        const rw_diagnostic *entry = rw_log_entry(earlier, i);
        if (entry->code != RW_CODE_UNFED || !strstr(entry->message, quoted)) {
            rw_log_copy(target, entry);
        }
    }
    rw_log_destroy(earlier);
}

bool rw_check_keys(rw_graph *graph, rw_log *log) {
    for (uint32_t i = 0; graph->keyed && i < graph->keyed->tracks.count; i++) {
        take_back_unfed_note(&graph->keyed->tracks.items[i], log);
        if (!check_track(graph, &graph->keyed->tracks.items[i], log)) {
            return false;
        }
    }
    return true;
}

// A whole number is rounded, and a bool changes at its keys.
void rw_follow_keys(const rw_graph *graph, rw_uniforms *uniforms, double time) {
    if (!graph->keyed || !graph->keyed->tracks.count) {
        return;
    }
    RW_EACH (uniform, uniforms->program->uniforms) {
        const rw_uniform_track *track = uniform.is_host ? NULL : find_track(graph, uniform.name);
        double values[RW_MOST_KEYED_NUMBERS];
        if (!track) {
            continue;
        }
        rw_values_on_track(track, graph->keyed->period, time, uniform.base == RW_BASE_BOOL, values);
        for (uint32_t i = 0; uniform.base != RW_BASE_FLOAT && i < track->size; i++) {
            values[i] = round(values[i]);
        }
        rw_uniforms_set(uniforms, uniform.name, values, track->size, NULL);
    }
}
