#include "support/survive.h"

#include "load/camera_file.h"
#include "load/project.h"
#include "media/texture.h"
#include "support/support.h"

#include <stdio.h>

static void check_printable(const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    for (; text && *text; text = g_utf8_next_char(text)) {
        g_assert_false(g_unichar_iscntrl(g_utf8_get_char(text)));
    }
}

bool survive_shader(const char *text, size_t size, rw_device_kind device) {
    rw_renderer_desc desc = {
        .shader = {.path = "fuzz.glsl", .text = size ? text : "", .text_size = size},
        .width = 2,
        .height = 2,
        .device = device,
        .threads = 1,
        .loop_limit = 100,
        .debug = "validate"};
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
    size_t errors = 0;
    for (size_t i = 0; i < rw_log_count(log); i++) {
        errors += rw_log_entry(log, i)->severity == RW_SEVERITY_ERROR;
        check_printable(rw_log_entry(log, i)->message);
        check_printable(rw_log_entry(log, i)->excerpt);
    }
    g_assert_true(errors == (picture ? 0 : 1));
    return picture != NULL;
}

bool survive_volume(const uint8_t *data, size_t size) {
    rw_arena *arena = rw_arena_create();
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    rw_texture *texture = rw_parse_volume(arena, file, true, "fuzz.bin", log);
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
         project && project->is_confined && i < (size_t)RW_PASS_COUNT * RW_INPUT_COUNT; i++) {
        g_assert_null(project->passes[i / RW_INPUT_COUNT].inputs[i % RW_INPUT_COUNT].path);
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
