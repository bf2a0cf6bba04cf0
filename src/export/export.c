// Runs the steps of an export.
#include "raywalk/export.h"

#include "base/io.h"
#include "base/text.h"
#include "cpu/cpu.h"
#include "export/exporter.h"
#include "raywalk/output.h"

// Shadertoy draws all of a pixel's samples at once, and a browser ends a drawing that is long.
enum {
    MOST_TRACED_AT_ONCE = 16
};

struct rw_export {
    rw_arena *arena;
    rw_export_info info;
};

void rw_refuse(rw_exporter *state, rw_location location, const char *format, ...) {
    if (state->has_failed) {
        return;
    }
    state->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (rw_is_ours(state, location)) {
        rw_log_error(state->log, RW_CODE_NOT_PORTABLE, state->node->project->name, "%s", message);
    } else {
        rw_log_at(state->log, RW_SEVERITY_ERROR, RW_CODE_NOT_PORTABLE, state->sources, location,
                  message);
    }
}

bool rw_is_ours(const rw_exporter *state, rw_location location) {
    const rw_source *source = rw_sources_find(state->sources, location.at);
    return !source || source->is_builtin;
}

static void rewrite(rw_exporter *state) {
    rw_find_reach(state);
    rw_choose_entry(state);
    rw_choose_names(state);
    for (uint32_t i = 0; i < state->tree->items.count; i++) {
        const rw_item *item = &state->tree->items.items[i];
        if (rw_is_reached(state, item) && item->function) {
            rw_rewrite_function(state, item);
        } else if (rw_is_reached(state, item) && !rw_is_redeclared(state, item)) {
            rw_rewrite_declaration(state, item->statement->declaration);
        }
    }
    RW_EACH (value, state->values) {
        rw_rewrite_value(state, value, NULL);
    }
    rw_assign_channels(state);
    rw_rewrite_globals(state);
    rw_rewrite_entry(state);
}

static void warn_of_what_is_left_out(const rw_exporter *state) {
    const char *name = state->node->project->name;
    if (state->renderer->settings.shutter > 0) {
        rw_log_warning(state->log, RW_CODE_NO_EFFECT, name,
                       "an export has no motion blur, so `shutter` does nothing");
    }
    if (state->is_traced && state->renderer->settings.scene.look->is_denoised) {
        rw_log_warning(state->log, RW_CODE_NO_EFFECT, name,
                       "a browser has no denoiser, so `denoise` does nothing");
    }
    const rw_camera_path *keyed = state->renderer->graph.keyed;
    for (uint32_t i = 0; keyed && i < keyed->tracks.count; i++) {
        rw_log_warning(state->log, RW_CODE_LEFT_OUT, name,
                       "the keys of '%s' are not exported, so it keeps its value at `time`",
                       keyed->tracks.items[i].name);
    }
    const rw_scene *scene = state->renderer->stage.scene;
    if (scene && scene->has_fog) {
        rw_log_note(state->log, RW_CODE_LEFT_OUT, name,
                    "fog is drawn only within the box that it fills at `time`");
    }
    if (state->renderer->info.has_sound) {
        rw_log_warning(state->log, RW_CODE_LEFT_OUT, name, "the shader's sound is not exported");
    }
}

static void set_uniforms(rw_renderer *renderer, const rw_frame *frame) {
    rw_graph *graph = &renderer->graph;
    if (renderer->stage.scene) {
        rw_stage_prepare(&renderer->stage, frame);
    }
    rw_node_drawing(graph->shown);
    rw_node_prepare(graph, graph->shown, frame);
}

static bool write_text(rw_export *exported, rw_exporter *state, bool has_given_samples) {
    rw_renderer *renderer = state->renderer;
    const rw_renderer_desc *settings = &renderer->settings;
    g_autofree char *title = g_path_get_basename(renderer->graph.project->name);
    state->title = rw_printable(state->arena, title, strlen(title));
    state->node = renderer->graph.shown;
    state->tree = state->node->program->tree;
    state->sources = &renderer->graph.project->sources;
    state->is_traced = renderer->info.is_scene && settings->scene.shade == RW_SHADE_PATH;
    state->samples = state->is_traced && !state->is_page && !has_given_samples
                         ? MIN(settings->samples, MOST_TRACED_AT_ONCE)
                         : settings->samples;
    state->jitters = state->samples > 1 && !state->is_traced;
    set_uniforms(renderer, &state->frame);
    rewrite(state);
    const char *text = state->has_failed ? NULL : rw_print_checked(state);
    text = text && state->is_page ? rw_write_page(state, text) : text;
    if (!text) {
        return false;
    }
    warn_of_what_is_left_out(state);
    exported->info =
        (rw_export_info){.text = rw_arena_copy_text(exported->arena, text),
                         .size = strlen(text),
                         .samples = state->samples,
                         .files = rw_arena_copy_texts(exported->arena, renderer->info.files)};
    return true;
}

static bool fill(rw_export *exported, const rw_renderer_desc *shader, const rw_export_desc *desc,
                 rw_log *log) {
    // Nothing is drawn. A scene is measured, to frame it.
    rw_renderer_desc plain = *shader;
    plain.device = rw_best_processor();
    plain.frame_count = 1;
    plain.values = RW_VALUES_BYTES;
    plain.keeps_alpha = false;
    plain.show = NULL;
    rw_renderer *renderer =
        rw_make_renderer(&plain, (rw_purpose){.is_barely_drawn = true, .keeps_tree = true}, log);
    if (!renderer) {
        return false;
    }
    rw_arena *arena = renderer->arena;
    rw_exporter state = {.arena = arena,
                         .log = log,
                         .renderer = renderer,
                         .frame = desc->frame,
                         .is_page = desc->format == RW_EXPORT_PAGE,
                         .mentions = rw_arena_table(arena, NULL, NULL),
                         .homes = rw_arena_table(arena, NULL, NULL),
                         .structs = rw_arena_table(arena, NULL, NULL),
                         .reached = rw_arena_table(arena, NULL, NULL),
                         .names = rw_arena_table(arena, NULL, NULL),
                         .taken = rw_arena_table(arena, g_str_hash, g_str_equal),
                         .edits = rw_arena_table(arena, NULL, NULL),
                         .choosers = rw_arena_table(arena, g_str_hash, g_str_equal),
                         .helpers = ""};
    bool is_written = write_text(exported, &state, shader->samples != 0) &&
                      rw_budget_check(renderer->graph.budget, log);
    rw_renderer_destroy(renderer);
    return is_written;
}

rw_export *rw_export_create(const rw_renderer_desc *shader, const rw_export_desc *desc,
                            rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    if (desc->format > RW_EXPORT_PAGE) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no format number %u", desc->format);
        return NULL;
    }
    if (shader->pass != RW_PASS_IMAGE && !shader->shader.sdf) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "only Image can be exported, so leave out `pass`");
        return NULL;
    }
    rw_arena *arena = rw_arena_create();
    rw_export *exported = RW_NEW(arena, rw_export);
    exported->arena = arena;
    rw_log *said = rw_log_create();
    if (rw_conclude(fill(exported, shader, desc, said), said, shader->shader.budget, log)) {
        return exported;
    }
    rw_export_destroy(exported);
    return NULL;
}

void rw_export_destroy(rw_export *exported) {
    if (exported) {
        rw_arena_destroy(exported->arena);
    }
}

const rw_export_info *rw_export_describe(const rw_export *exported) {
    return &exported->info;
}

bool rw_export_save(const rw_export *exported, const char *path, rw_log *log) {
    return RW_IS_GIVEN(exported, log) && RW_IS_GIVEN(path, log) &&
           (g_str_equal(path, "-") || rw_spares_inputs(path, exported->info.files, log)) &&
           rw_save_file(path, exported->info.text, exported->info.size, log);
}

bool rw_export_format_of_path(const char *path, rw_export_format *format, rw_log *log) {
    if (!RW_IS_GIVEN(path, log) || !RW_IS_GIVEN(format, log)) {
        return false;
    }
    bool is_page = rw_has_extension(path, ".html") || rw_has_extension(path, ".htm");
    *format = is_page ? RW_EXPORT_PAGE : RW_EXPORT_SHADERTOY;
    if (is_page || rw_has_extension(path, ".glsl") || rw_has_extension(path, ".frag") ||
        g_str_equal(path, "-")) {
        return true;
    }
    rw_log_error(log, RW_CODE_USAGE, path,
                 "an export's name must end with .glsl, for Shadertoy, or .html, for a page");
    return false;
}
