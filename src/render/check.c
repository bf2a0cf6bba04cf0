// Checks a shader without drawing it.
#include "base/float_mode.h"
#include "render/hosting.h"
#include "render/pragmas.h"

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
            rw_log_at(log, RW_SEVERITY_WARNING, RW_CODE_NOT_PORTABLE, sources, leniency.location,
                      leniency.what);
        }
    }
}

static bool check_pass(rw_project *project, const rw_shader_desc *shader, rw_pass pass,
                       const rw_look *look, GHashTable *told, rw_log *log) {
    rw_pass_request request = rw_request_without_media(project, shader, pass);
    request.scene = look->density ? &(rw_scene_desc){.look = look} : NULL;
    request.finds_all_leniencies = told != NULL;
    rw_program *program = rw_compile_pass(project, &request, log);
    if (program && told && program->leniencies.count) {
        tell_leniencies(&project->sources, program, told, log);
    }
    return program != NULL;
}

static bool check(const rw_shader_desc *shader, bool is_for_browsers, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    rw_arena *arena = rw_arena_create();
    rw_log *said = rw_log_create();
    GHashTable *told = is_for_browsers ? rw_arena_table(arena, g_str_hash, g_str_equal) : NULL;
    rw_project *project = rw_load_project(arena, shader, said);
    bool is_valid = project != NULL;
    rw_renderer_desc settings = {.shader = *shader};
    if (project) {
        rw_move_function_to_image(project, shader, NULL, &(rw_pass){RW_PASS_IMAGE}, said);
        is_valid = rw_host_project(project, shader, RW_DEFAULT_WIDTH, RW_DEFAULT_HEIGHT, said) &&
                   rw_obey_pragmas(project, &settings, said);
    }
    // Of the look, only the density has to do with the shader's text.
    const rw_look look = {.density = settings.scene.look ? settings.scene.look->density : NULL};
    g_autoptr(GHashTable) given = rw_create_told_set();
    rw_log *own = rw_log_create();
    for (rw_pass pass = RW_PASS_IMAGE; is_valid && pass < (rw_pass)RW_PASS_COUNT; pass++) {
        const rw_source *source = project->passes[pass].source;
        is_valid = !source || (project->passes[pass].is_hosts && !source->is_given) ||
                   check_pass(project, shader, pass, &look, told, own);
        rw_log_take_new(said, own, given);
    }
    rw_log_destroy(own);
    rw_arena_destroy(arena);
    return rw_conclude(is_valid, said, shader->budget, log);
}

bool rw_check(const rw_shader_desc *shader, rw_log *log) {
    return RW_IS_GIVEN(shader, log) && check(shader, false, log);
}

bool rw_check_portable(const rw_shader_desc *shader, rw_log *log) {
    return RW_IS_GIVEN(shader, log) && check(shader, true, log);
}
