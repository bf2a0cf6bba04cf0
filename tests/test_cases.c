// The shaders of tests/cases, on the back ends. Its README gives their rules.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 64,
    HEIGHT = 36,
    FPS = 60
};

// Sanitizers cannot see into generated code. Under them every case is compiled, and one in so many
// is drawn.
#ifdef RW_SANITIZED
enum {
    DRAWN_ONE_IN = 8
};
#else
enum {
    DRAWN_ONE_IN = 1
};
#endif

#define GREEN PROJECT_FOLDER "/tests/cases/green/"

static const rw_pixel green = {0, 255, 0, 255};

// What a case says of itself.
typedef struct {
    bool not_on_software_gpu, not_on_hardware_gpu, is_slow_to_interpret;
} exemptions;

static exemptions read_exemptions(const char *path) {
    g_autofree char *text = read_file(path);
    exemptions stated = {0};
    for (const char *at = text; (at = strstr(at, "// Exempt")); at++) {
        if (g_str_has_prefix(at, "// Exempt from a software GPU: ")) {
            stated.not_on_software_gpu = true;
        } else if (g_str_has_prefix(at, "// Exempt from a hardware GPU: ")) {
            stated.not_on_hardware_gpu = true;
        } else if (g_str_has_prefix(at, "// Exempt from repeated interpreting: ")) {
            stated.is_slow_to_interpret = true;
        } else {
            give_up("%s has an exemption that tests/cases/README.md does not list", path);
        }
    }
    return stated;
}

static bool is_exempt(exemptions stated, const back_end *where, bool has_interpreted) {
    if (where->device == RW_DEVICE_GPU) {
        return gpu_is_software() ? stated.not_on_software_gpu : stated.not_on_hardware_gpu;
    }
    return where->device == RW_DEVICE_INTERP && stated.is_slow_to_interpret &&
           (where->is_raw || has_interpreted || !tests_everything() || DRAWN_ONE_IN > 1);
}

static void assert_compiles(rw_renderer_desc desc) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    if (!renderer) {
        give_up("with %s: %s", desc.debug, first_error(log, desc.shader.path)->message);
    }
}

static void assert_green(const char *path, uint32_t width, uint32_t height) {
    rw_renderer_desc desc = {.shader = {.path = path, .media_folder = GREEN "inputs/media"},
                             .width = width,
                             .height = height};
    rw_frame frame =
        strstr(path, ".frames3.") ? (rw_frame){.number = 2, .time = 2.0 / FPS} : (rw_frame){0};
    exemptions stated = read_exemptions(path);
    bool is_drawn = tests_everything() || g_str_hash(path + strlen(GREEN)) % DRAWN_ONE_IN == 0;
    bool has_interpreted = false;
    EACH_BACK_END (where,
                   DRAWN_ONE_IN > 1 && !tests_everything() ? COVER_DEVICE_KINDS : COVER_SHARE) {
        if (is_exempt(stated, &where, has_interpreted)) {
            continue;
        }
        has_interpreted |= where.device == RW_DEVICE_INTERP;
        if (!is_drawn) {
            assert_compiles(on_back_end(desc, &where));
            continue;
        }
        g_autoptr(rw_picture) picture = draw(on_back_end(desc, &where), frame);
        g_autofree char *what = g_strdup_printf("%s on %s with %s", path,
                                                rw_device_kind_name(where.device), where.debug);
        assert_all_pixels(picture, green, what);
    }
}

static void case_is_green(void **state) {
    g_autofree char *path = g_strconcat(GREEN, *state, NULL);
    assert_green(path, WIDTH, HEIGHT);
}

static void derivatives_hold_at_odd_sizes(G_GNUC_UNUSED void **state) {
    assert_green(GREEN "basic/derivatives.glsl", WIDTH - 1, HEIGHT - 1);
    assert_green(GREEN "basic/derivatives.glsl", 1, 1);
}

static void picture_is_the_right_way_up(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) wanted =
        rw_picture_read(PROJECT_FOLDER "/tests/cases/picture/y-axis-up.png", log);
    rw_renderer_desc desc = {.shader.path = PROJECT_FOLDER "/tests/cases/picture/y-axis-up.glsl",
                             .width = WIDTH,
                             .height = HEIGHT};
    EACH_BACK_END (where, COVER_SHARE) {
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
        EACH_BACK_END (where, tests_everything() ? COVER_SHARE : COVER_DEVICE_KINDS) {
            assert_refused(columns, &where);
        }
    }
}

static void add_folder(GArray *tests, const char *folder) {
    g_auto(GStrv) files = project_files(folder);
    for (char **file = files; *file; file++) {
        add_named_test(tests, *file + strlen(GREEN), case_is_green);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest others[] = {
        cmocka_unit_test(derivatives_hold_at_odd_sizes),
        cmocka_unit_test(picture_is_the_right_way_up),
        cmocka_unit_test(faulty_files_are_refused),
    };
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_array_append_vals(tests, others, G_N_ELEMENTS(others));
    add_folder(tests, "tests/cases/green/basic");
    add_folder(tests, "tests/cases/green/language");
    add_folder(tests, "tests/cases/green/inputs");
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
