#include "support/survive.h"

#include "base/limits.h"
#include "eval/points.h"
#include "front/check/check.h"
#include "front/lower/lower.h"
#include "front/parse/parse.h"
#include "front/preprocess/preprocess.h"
#include "ir/passes/passes.h"
#include "load/include.h"
#include "load/project.h"
#include "media/reading.h"
#include "media/texture.h"
#include "scene/camera_file.h"
#include "support/support.h"

#include <stdio.h>

static void check_printable(const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    for (; text && *text; text = g_utf8_next_char(text)) {
        g_assert_false(g_unichar_iscntrl(g_utf8_get_char(text)));
    }
}

static void check_log(const rw_log *log, bool has_succeeded) {
    size_t errors = 0;
    for (size_t i = 0; i < rw_log_count(log); i++) {
        errors += rw_log_entry(log, i)->severity == RW_SEVERITY_ERROR;
        g_assert_true(rw_log_entry(log, i)->code != RW_CODE_OTHER);
        check_printable(rw_log_entry(log, i)->message);
        check_printable(rw_log_entry(log, i)->excerpt);
    }
    g_assert_true((errors == 0) == has_succeeded);
}

bool survive_shader(const char *text, size_t size, rw_device_kind device) {
    // This refuses a Cube A, whose six million pixels would take the interpreter a minute.
    g_autoptr(rw_budget) budget =
        rw_budget_create(&(rw_budget_desc){.bytes = (uint64_t)32 * RW_MEBIBYTE}, NULL);
    rw_renderer_desc desc = {.shader = {.path = "fuzz.glsl",
                                        .text = size ? text : "",
                                        .text_size = size,
                                        .budget = budget},
                             .width = 2,
                             .height = 2,
                             .device = device,
                             .threads = 1,
                             .loop_limit = 100,
                             .debug = "validate"};
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
    check_log(log, picture != NULL);
    return picture != NULL;
}

static void check_text(rw_checker *checker, rw_preprocessor *preprocessor, rw_source source) {
    rw_tokens tokens =
        rw_preprocess(preprocessor, rw_sources_add(checker->front->desc->sources, source));
    rw_parser parser = {checker->front, tokens.items, tokens.items, 0};
    for (rw_statement *item = rw_parse_item(&parser); item; item = rw_parse_item(&parser)) {
        rw_check_item(checker, item);
    }
}

static bool lower_alone(rw_front *front) {
    static const char wrapper[] =
        "in vec2 rw_position; in vec2 at = rw_position; out vec4 o; uniform float iTime; "
        "uniform vec3 iResolution; void mainImage(out vec4 o, vec2 p); "
        "void main() { mainImage(o, at); }";
    if (setjmp(front->escape)) {
        return false;
    }
    rw_preprocessor *preprocessor = rw_preprocessor_create(front);
    rw_checker *checker = rw_checker_create(front);
    check_text(
        checker, preprocessor,
        (rw_source){
            .name = "raywalk", .text = wrapper, .size = sizeof wrapper - 1, .is_builtin = true});
    rw_open_scope(checker);
    check_text(checker, preprocessor, *front->desc->source);
    rw_check_calls(checker);
    rw_lower_unit(checker->lowerer);
    return true;
}

bool survive_front_end(const char *text, size_t size) {
    rw_project project = {.sources = {.arena = rw_arena_create()},
                          .folder = "absent",
                          .is_confined = true,
                          .has_no_folder = true};
    const rw_source source = {
        .name = "fuzz.glsl", .text = size ? text : "", .size = (uint32_t)size};
    const rw_front_desc desc = {.sources = &project.sources,
                                .source = &source,
                                .includer = rw_includer_create(&project, NULL)};
    g_autoptr(rw_log) log = rw_log_create();
    rw_front *front = rw_front_create(&desc, log);
    front->version = size % 8 ? RW_VERSION_300 : RW_VERSION_100;
    bool is_lowered = lower_alone(front);
    g_assert_cmpstr(is_lowered ? rw_ir_validate(front->program->module) : NULL, ==, NULL);
    check_log(log, is_lowered);
    rw_arena_destroy(front->arena);
    rw_arena_destroy(project.sources.arena);
    return is_lowered;
}

bool survive_picture(const uint8_t *data, size_t size) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_budget) budget = rw_budget_create(&(rw_budget_desc){.bytes = RW_MEBIBYTE}, log);
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(rw_picture) picture = rw_decode_picture(
        file, "absent/fuzz", size % 2 ? RW_DEPTH_FULL : RW_DEPTH_BYTES, budget, log);
    check_log(log, picture != NULL);
    return picture != NULL;
}

bool survive_volume(const uint8_t *data, size_t size) {
    rw_arena *arena = rw_arena_create();
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    rw_texture *texture = rw_parse_volume(arena, NULL, file, true, "fuzz.bin", log);
    if (texture) {
        rw_texture_complete(texture);
    }
    rw_arena_destroy(arena);
    g_assert_true(rw_log_count(log) == (texture ? 0 : 1));
    return texture != NULL;
}

bool survive_loading(const char *text, size_t size) {
    rw_arena *arena = rw_arena_create();
    g_autoptr(rw_log) log = rw_log_create();
    rw_project *project = rw_load_project(
        arena,
        &(rw_shader_desc){.path = "absent/fuzz", .text = size ? text : "", .text_size = size}, log);
    for (size_t i = 0;
         project && project->is_confined && i < (size_t)RW_PASS_COUNT * RW_CHANNEL_COUNT; i++) {
        g_assert_null(project->passes[i / RW_CHANNEL_COUNT].inputs[i % RW_CHANNEL_COUNT].path);
    }
    for (size_t i = 0; i < rw_log_count(log); i++) {
        check_printable(rw_log_entry(log, i)->message);
    }
    g_assert_true(project || rw_log_count(log));
    rw_arena_destroy(arena);
    return project != NULL;
}

bool survive_camera(const uint8_t *data, size_t size) {
    FILE *file = tmpfile();
    g_assert_true(file && fwrite(data, 1, size, file) == size && fflush(file) == 0);
    rw_sources sources = {.arena = rw_arena_create()};
    g_autoptr(rw_log) log = rw_log_create();
    rw_camera_path path = {0};
    bool is_read =
        rw_read_camera_file(&sources, rw_arena_printf(sources.arena, "/dev/fd/%d", fileno(file)),
                            (rw_vector){0, 1, 0}, 40, &path, log);
    g_assert_true(is_read ? path.keys.count : rw_log_count(log));
    rw_arena_destroy(sources.arena);
    (void)fclose(file);
    return is_read;
}

bool survive_points(const uint8_t *data, size_t size) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    rw_points points = {.arena = rw_arena_create(), .path = "fuzz"};
    bool is_npy = size > strlen(RW_NPY_SIGNATURE) && data[1] == 'N';
    bool is_read = is_npy ? rw_parse_npy(&points, file, log) : rw_parse_csv(&points, file, log);
    if (is_read) {
        size_t count = rw_count_elements(&points.array.shape);
        g_autofree double *numbers = g_new(double, count);
        rw_read_numbers(&points, 0, count, numbers);
    }
    check_log(log, is_read);
    rw_arena_destroy(points.arena);
    return is_read;
}
