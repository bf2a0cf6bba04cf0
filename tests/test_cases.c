// The shaders of tests/cases, on every back end. Its README gives their rules.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 64,
    HEIGHT = 36,
    FPS = 60
};

// Every row of the long loop runs the same code, and sanitizers make the interpreter slow.
#ifdef RW_SANITIZED
enum {
    LONG_LOOP_HEIGHT = 2
};
#else
enum {
    LONG_LOOP_HEIGHT = HEIGHT
};
#endif

#define MEDIA PROJECT_FOLDER "/tests/cases/green/inputs/media"

static const rw_pixel green = {0, 255, 0, 255};

static bool applies(const char *path, const back_end *where) {
    if (where->device == RW_DEVICE_GPU) {
        // Lavapipe ends long loops itself, and only the CPU promises whole quotients.
        return !strstr(path, gpu_is_software() ? "long-loop" : "whole-quotients");
    }
    // Six million pixels, or 200 million turns, are enough for the interpreter once.
    bool is_long = strstr(path, "cube-pass") || strstr(path, "long-loop");
    return where->device != RW_DEVICE_INTERP || where->visited == 2 || !is_long;
}

static void assert_green(const char *path, uint32_t width, uint32_t height) {
    rw_renderer_desc desc = {
        .shader = {.path = path, .media_folder = MEDIA}, .width = width, .height = height};
    rw_frame frame =
        strstr(path, ".frames3.") ? (rw_frame){.number = 2, .time = 2.0 / FPS} : (rw_frame){0};
    EACH_BACK_END (where) {
        if (!applies(path, &where)) {
            continue;
        }
        g_autoptr(rw_picture) picture = draw(on_back_end(desc, &where), frame);
        g_autofree char *what = g_strdup_printf("%s on %s with %s", path,
                                                rw_device_kind_name(where.device), where.debug);
        assert_all_pixels(picture, green, what);
    }
}

static void folder_is_green(void **state) {
    g_auto(GStrv) files = project_files(*state);
    for (char **file = files; *file; file++) {
        assert_green(*file, WIDTH, strstr(*file, "long-loop") ? LONG_LOOP_HEIGHT : HEIGHT);
    }
}

static void derivatives_hold_at_odd_sizes(G_GNUC_UNUSED void **state) {
    assert_green(PROJECT_FOLDER "/tests/cases/green/basic/derivatives.glsl", WIDTH - 1, HEIGHT - 1);
    assert_green(PROJECT_FOLDER "/tests/cases/green/basic/derivatives.glsl", 1, 1);
}

static void picture_is_the_right_way_up(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) wanted =
        rw_picture_read(PROJECT_FOLDER "/tests/cases/picture/y-axis-up.png", log);
    rw_renderer_desc desc = {.shader.path = PROJECT_FOLDER "/tests/cases/picture/y-axis-up.glsl",
                             .width = WIDTH,
                             .height = HEIGHT};
    EACH_BACK_END (where) {
        g_autoptr(rw_picture) picture = draw(on_back_end(desc, &where), (rw_frame){0});
        assert_same_picture(picture, wanted, where.debug);
    }
}

// The columns are the file, the line or -, and words of the message or -.
static void assert_refused(char *const *columns, const back_end *where) {
    g_autofree char *path =
        g_build_filename(PROJECT_FOLDER "/tests/cases/refuse", columns[0], NULL);
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = on_back_end(
        (rw_renderer_desc){.shader.path = path, .width = WIDTH, .height = HEIGHT}, where);
    g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
    assert_true(g_file_test(path, G_FILE_TEST_EXISTS));
    assert_null(picture);
    const rw_diagnostic *error = first_error(log, path);
    if (!g_str_equal(columns[1], "-")) {
        assert_int_equal(error->line, g_ascii_strtoull(columns[1], NULL, 10));
        assert_non_null(error->excerpt);
    }
    g_autofree char *whole =
        g_strconcat(error->file + strlen(PROJECT_FOLDER), ": ", error->message, NULL);
    g_autofree char *said = g_ascii_strdown(whole, -1);
    g_autofree char *wanted = g_ascii_strdown(columns[2], -1);
    assert_contains(said, g_str_equal(wanted, "-") ? "" : wanted);
}

static void faulty_files_are_refused(G_GNUC_UNUSED void **state) {
    g_autofree char *table = read_file(PROJECT_FOLDER "/tests/cases/refuse/EXPECTED.tsv");
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    assert_non_null(rows[0]);
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) columns = g_strsplit(*row, "\t", -1);
        EACH_BACK_END (where) {
            assert_refused(columns, &where);
        }
    }
}

int main(void) {
    static char basic[] = "tests/cases/green/basic";
    static char language[] = "tests/cases/green/language";
    static char inputs[] = "tests/cases/green/inputs";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(folder_is_green, basic),
        cmocka_unit_test_prestate(folder_is_green, language),
        cmocka_unit_test_prestate(folder_is_green, inputs),
        cmocka_unit_test(derivatives_hold_at_odd_sizes),
        cmocka_unit_test(picture_is_the_right_way_up),
        cmocka_unit_test(faulty_files_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
