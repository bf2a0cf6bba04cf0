// Checks a shader without drawing it.
#include "render/feeds.h"
#include "render/shader.h"

static gint by_place(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    rw_position a = ((const rw_leniency *)first)->location.at;
    rw_position b = ((const rw_leniency *)second)->location.at;
    return (a > b) - (a < b);
}

// Common, and a file that is included, are in more passes than one.
static void tell_leniencies(const rw_sources *sources, rw_program *program, GHashTable *told,
                            rw_log *log) {
    g_qsort_with_data(program->leniencies.items, (gint)program->leniencies.count,
                      sizeof(rw_leniency), by_place, NULL);
    RW_EACH (leniency, program->leniencies) {
        const rw_source *source = rw_sources_find(sources, leniency.location.at);
        if (source &&
            g_hash_table_add(told, rw_arena_printf(sources->arena, "%s:%u", source->name,
                                                   leniency.location.at - source->start)) &&
            rw_log_may_warn(log, source->name, g_hash_table_size(told) - 1)) {
            rw_log_at(log, RW_SEVERITY_WARNING, sources, leniency.location, leniency.what);
        }
    }
}

// No media is read: only the kind of each input matters to the compiler.
static bool check_pass(rw_project *project, const rw_shader_desc *shader, rw_pass pass,
                       GHashTable *told, rw_log *log) {
    rw_pass_request request = {
        .pass = pass, .shader = shader, .finds_all_leniencies = told != NULL};
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        rw_texture_kind kind = channel < RW_INPUT_COUNT
                                   ? rw_input_texture_kind(&project->passes[pass].inputs[channel])
                                   : RW_TEXTURE_2D;
        request.channels[channel].shape =
            (rw_texture_shape){.kind = kind, .width = 1, .height = 1, .depth = 1};
    }
    rw_program *program = rw_compile_pass(project, &request, log);
    if (program && told && program->leniencies.count) {
        tell_leniencies(&project->sources, program, told, log);
    }
    return program != NULL;
}

static bool check(const rw_shader_desc *shader, bool is_for_browsers, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    GHashTable *told = is_for_browsers ? rw_arena_table(arena, g_str_hash, g_str_equal) : NULL;
    rw_project *project = rw_load_project(arena, shader, log);
    bool is_valid = project != NULL;
    for (rw_pass pass = RW_PASS_IMAGE; is_valid && pass <= RW_PASS_SOUND; pass++) {
        is_valid = !project->passes[pass].source || check_pass(project, shader, pass, told, log);
    }
    rw_arena_destroy(arena);
    return is_valid;
}

bool rw_check(const rw_shader_desc *shader, rw_log *log) {
    return check(shader, false, log);
}

bool rw_check_portable(const rw_shader_desc *shader, rw_log *log) {
    return check(shader, true, log);
}
