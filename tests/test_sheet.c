// Contact sheets, which are checked against sheets put together from single pictures.
#include "raywalk/sheet.h"
#include "support/media.h"

#define RENDER "raywalk render s.glsl --device interp --size 96x4 "

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_sheet, rw_sheet_destroy)

typedef struct {
    const char *options; // that draw it alone; NULL if it fails
    const char *label;
} cell;

static const char shader[] =
    "uniform float glow = 0.0;\nconst int STEPS = 1;\n#define GAIN 1.0\n"
    "void mainImage(out vec4 c, vec2 at) {"
    " c = vec4(glow + at.x / 200.0, GAIN * float(STEPS) / 10.0, iTime / 4.0, 1); }";

static void expect_cells(const char *path, const cell *cells, uint32_t count, uint32_t columns) {
    g_autoptr(rw_sheet) sheet = rw_sheet_create(
        &(rw_sheet_desc){.count = count, .cell_width = 96, .cell_height = 4, .columns = columns},
        NULL);
    for (uint32_t i = 0; i < count; i++) {
        g_autoptr(rw_picture) picture = NULL;
        if (cells[i].options) {
            shell(RENDER "%s -o cell.png", cells[i].options);
            picture = rw_picture_read("cell.png", NULL);
        }
        assert_true(rw_sheet_put(sheet, i, picture, cells[i].label));
    }
    g_autoptr(rw_picture) got = rw_picture_read(path, NULL);
    assert_non_null(got);
    assert_same_picture(got, rw_sheet_picture(sheet), path);
}

static void cells_fill_the_rows(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_sheet) sheet =
        rw_sheet_create(&(rw_sheet_desc){.count = 5, .cell_width = 100, .cell_height = 50}, NULL);
    rw_pixel green = {0, 200, 0, 255};
    assert_true(rw_sheet_put(sheet, 4, &(rw_picture){1, 1, &green, NULL}, "green"));
    assert_false(rw_sheet_put(sheet, 5, NULL, "past the end"));
    assert_true(rw_sheet_write(sheet, &(rw_output_desc){.path = "a.png"}, NULL));
    assert_false(rw_sheet_write(sheet, &(rw_output_desc){.path = "a.y4m"}, NULL));
    g_autoptr(rw_picture) got = rw_picture_read("a.png", NULL);
    assert_int_equal(got->width, 3 + 3 * 103);
    assert_int_equal(got->height, 3 + 2 * 64);
    // The square picture is in the middle of the second cell of the second row.
    for (uint32_t i = 0; i < got->width * got->height; i++) {
        uint32_t x = i % got->width;
        uint32_t y = i / got->width;
        assert_int_equal(got->pixels[i].green == 200, x >= 131 && x < 181 && y >= 67 && y < 117);
    }
}

static GBytes *draw_label(const char *label) {
    g_autoptr(rw_sheet) sheet =
        rw_sheet_create(&(rw_sheet_desc){.count = 1, .cell_width = 96, .cell_height = 1}, NULL);
    rw_sheet_put(sheet, 0, NULL, label);
    const rw_picture *whole = rw_sheet_picture(sheet);
    return g_bytes_new(whole->pixels, sizeof(rw_pixel) * whole->width * whole->height);
}

static void labels_stay_text(G_GNUC_UNUSED void **state) {
    g_autoptr(GHashTable) shapes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (int letter = ' '; letter <= 127; letter++) {
        assert_true(g_hash_table_add(shapes, draw_label((char[]){(char)letter, 0})));
    }
    static const char *const alike[][2] = {{"a\u00e9\u6d77\n\xff%s", "a\x7f\x7f\x7f\x7f%s"},
                                           {"a-very-long-name-of-a-file.glsl", "a-very...le.glsl"}};
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        g_autoptr(GBytes) got = draw_label(alike[i][0]);
        g_autoptr(GBytes) wanted = draw_label(alike[i][1]);
        assert_true(g_bytes_equal(got, wanted));
    }
}

static void moments_are_evenly_spaced(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--sheet --duration 3 --cells 3 --columns 1");
    expect_cells("s.sheet.png",
                 (cell[]){{"", "0 s  #0"}, {"--time 1", "1 s  #60"}, {"--time 2", "2 s  #120"}}, 3,
                 1);
    shell(RENDER "--sheet --frames 4:6 -o a.png");
    expect_cells("a.png", (cell[]){{"--frame 4", "0.067 s  #4"}, {"--frame 5", "0.083 s  #5"}}, 2,
                 0);
    expect_printed("20", RENDER "--sheet --json | grep -o '\"time\"' | wc -l");
}

static void a_sweep_is_what_setting_gives(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--sweep glow=-0.2:0.4:3 --set glow=9 --time 2 -o a.png");
    expect_cells("a.png",
                 (cell[]){{"--time 2 --set glow=-0.2", "glow=-0.2"},
                          {"--time 2 --set glow=0.1", "glow=0.1"},
                          {"--time 2 --set glow=0.4", "glow=0.4"}},
                 3, 0);
    shell(RENDER "--sheet --sweep STEPS=8:1:3 --set GAIN=0.5 -o a.png");
    expect_cells("a.png",
                 (cell[]){{"--set GAIN=0.5 --set STEPS=8", "STEPS=8"},
                          {"--set GAIN=0.5 --set STEPS=5", "STEPS=5"},
                          {"--set GAIN=0.5 --set STEPS=1", "STEPS=1"}},
                 3, 0);
    shell(RENDER "--sweep GAIN=1:2.5:2 -o a.png");
    expect_cells("a.png", (cell[]){{"", "GAIN=1"}, {"--set GAIN=2.5", "GAIN=2.5"}}, 2, 0);
}

static void a_sweep_keeps_the_first_framing(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#ifdef LIVE\nuniform\n#else\nconst\n#endif\nfloat radius = 1.0;\n"
                         "float map(vec3 p) { return length(p) - radius; }");
    shell("for kind in LIVE FIXED; do raywalk render s.glsl --device interp --size 96x24 --shade "
          "normals --sweep radius=1:0.5:2 -D $kind -o $kind.png || exit; done; cmp LIVE.png "
          "FIXED.png");
}

static void feedback_starts_again_for_each_value(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#iChannel0 \"self\"\nuniform float rise;\n"
                         "void mainImage(out vec4 c, vec2 at) {"
                         " c = texelFetch(iChannel0, ivec2(at), 0) + rise * at.x / 96.0; }");
    shell(RENDER "--sweep rise=0.1:0.2:2 --frame 3 -o a.png");
    expect_cells("a.png",
                 (cell[]){{"--frame 3 --set rise=0.1", "rise=0.1"},
                          {"--frame 3 --set rise=0.2", "rise=0.2"}},
                 2, 0);
}

static void a_cell_that_fails_is_crossed_out(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "uniform float pace;\nvoid mainImage(out vec4 c, vec2 at) { c = vec4(0);"
                         " while (c.x < at.x / 99.0) c.x += pace / 8.0; }");
    expect_shell(RENDER "--loop-limit 100 --sweep pace=0:1:2 -o a.png", 1,
                 "the cell 'pace=0' is crossed out");
    expect_cells("a.png", (cell[]){{NULL, "pace=0"}, {"--set pace=1", "pace=1"}}, 2, 0);
}

static void what_makes_no_sheet_is_refused(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {{"--sheet -o a.mp4", 2, "a sheet is one picture"},
                 {"--sheet --loop", 2, "cannot have --loop"},
                 {"--columns 2", 2, "need --sheet"},
                 {"--sweep glow=0:1", 2, "NAME=A:B:N"},
                 {"--sweep glow=0:1:10001", 2, "from 2 to 10000"},
                 {"--sweep glow=0:1:2 --sweep GAIN=0:1:2", 2, "only one name"},
                 {"--sweep glow=0:1:2 --duration 1", 2, "shows one moment"},
                 {"--sweep glw=0:1:2", 1, "did you mean 'glow'"},
                 {"--sweep glow=0:1:100 --size 4k", 1, "passes the limit"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat(RENDER, cases[i].options, NULL);
        expect_shell(line, cases[i].status, cases[i].message);
    }
    expect_printed("s.glsl", "ls -A");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(cells_fill_the_rows),
                                       cmocka_unit_test(labels_stay_text),
                                       IN_SCRATCH_FOLDER(moments_are_evenly_spaced),
                                       IN_SCRATCH_FOLDER(a_sweep_is_what_setting_gives),
                                       IN_SCRATCH_FOLDER(a_sweep_keeps_the_first_framing),
                                       IN_SCRATCH_FOLDER(feedback_starts_again_for_each_value),
                                       IN_SCRATCH_FOLDER(a_cell_that_fails_is_crossed_out),
                                       IN_SCRATCH_FOLDER(what_makes_no_sheet_is_refused)};
    return RUN_TESTS(tests, argv);
}
