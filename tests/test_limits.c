// Past a limit, the refusal names it. Within the limits, long and deep shaders work.
#include "cpu/cpu.h"
#include "support/media.h"

#include <string.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"

// `start`, then `opening` many times, `middle`, `closing` as many times, and `end`. In the repeated
// parts, # stands for their number and @ for the one before it.
typedef struct {
    const char *start, *opening, *middle, *closing, *end;
    uint32_t count;
    const char *message; // NULL if it must draw green
} pattern;

static void append_repeated(GString *text, const char *part, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        for (const char *at = part; *at; at++) {
            if ((*at == '#' && at[1] != 'd') || *at == '@') {
                g_string_append_printf(text, "%u", i - (*at == '@'));
            } else {
                g_string_append_c(text, *at);
            }
        }
    }
}

static void check_pattern(const pattern *row, rw_device_kind device) {
    g_autoptr(GString) text = g_string_new(row->start);
    append_repeated(text, row->opening, row->count);
    append_repeated(g_string_append(text, row->middle), row->closing, row->count);
    rw_renderer_desc desc = text_shader(g_string_append(text, row->end)->str, 2, 2);
    desc.device = device;
    desc.loop_limit = 10000;
    desc.frame_count = tests_everything() ? 0 : 1; // a long job takes far longer to compile
    if (row->message && !tests_everything()) {
        desc.debug = NULL; // validating so much code takes longer than refusing it
    }
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture =
        row->message ? try_drawing(&desc, (rw_frame){0}, log) : draw(desc, (rw_frame){0});
    if (row->message) {
        assert_contains(first_error(log, row->opening)->message, row->message);
    } else {
        assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, row->opening);
    }
}

static void refusals_name_the_limit(G_GNUC_UNUSED void **state) {
    static const pattern rows[] = {
        {HEAD, "        ", "", "", "}", 1 << 20, "limit of 8 MiB"},
        {"#define M0 1.0+\n", "#define M# M@ M@\n", HEAD "c.g = M30 1.0; }", "", "", 30,
         "limit of 8 MiB"},
        {"#define M0\n", "#define M# M@ M@\n", "M40", "", "", 40, "limit of 8 MiB"},
        {"#define D(x) x x\n", "D(", "a", ")", "", 40, "limit of 8 MiB"},
        {"#define G(x) x##x\n#define D(x) G(x)\n", "D(", "a", ")", "", 40, "limit of 8 MiB"},
        {"#define F(x) x\n", "F(", "a", ")", "", 300, "limit of 256"},
        {HEAD
         "for (int i = 0; i < 99 + int(p.x); i++) { float a[9000]; a[i] = p.x; c += a[int(p.y)]; }",
         "", "", "", "}", 0, "limit of 10000"},
        {HEAD "float a[9000], b[9000]; for (int i = 0; i < 99 + int(p.x); i++) { a = b; b[i] = "
              "p.x; c += a[int(p.y)]; }",
         "", "", "", "}", 0, "limit of 10000"},
        {HEAD "c.g = ", "(", "1.0", ")", "; }", 257, "limit of 256"},
        {HEAD, "{", "", "}", "}", 257, "limit of 256"},
        {HEAD, "if (p.x > 0.0) ", ";", "", "}", 10000, "limit of 256"},
        {HEAD "c.g = ", "- ", "1.0", "", "; }", 10000, "limit of 256"},
        {HEAD, "c = ", "c", "", "; }", 10000, "limit of 256"},
        {HEAD "c", ".xyzw", "", "", "; }", 10000, "limit of 256"},
        {"#if ", "(", "1", ")", "\n#endif", 10000, "limit of 256"},
        {"struct S0 { int a; };", "struct S# { S@ a; };", "", "", "", 300, "limit of 256"},
        {"struct S0 { int a; };", "struct S# { S@ a, b; };", "", "", "", 40, "limit of 1 MiB"},
        {HEAD, "vec4 a#[10000];", "", "", "}", 7, "limit of 1 MiB"},
        {"", "uniform vec4 a#[1000000];", HEAD, "", "}", 5, "limit of 64 MiB"},
        {"", "void f(int a[#]) {}", "", "", "", 300, "limit of 256"},
        {"void f0() {}", "void f#() { f@(); }", HEAD "f5000(); }", "", "", 5000, "limit of 1024"},
        {"float f0(float x) { return sin(x); }", "float f#(float x) { return f@(f@(x)); }",
         HEAD "c.g = f50(p.x); }", "", "", 50, "limit of 10000 loop turns"},
        // Few turns or none, of much work.
        {HEAD "float a[9000], b[9000]; for (int i = iFrame; i < 2000; i++) {", "", "", "",
         "a[int(p.x)] += b[1]; b = a; } c.g = a[0]; }", 0, "limit of 10000 loop turns"},
        {"float a[99000], b[99000]; void f0() { a[iFrame] += b[1]; b = a; }",
         "void f#() { f@(); f@(); }", HEAD "f10(); c.g = a[0]; }", "", "", 10,
         "limit of 10000 loop turns"},
        // Blocks cost nothing to run, and each function would hold two copies of the one before.
        {"float f0(float x) { return x; }",
         "float f#(float x) { do { return f@(f@(x)); } while (false); return 0.0; }",
         HEAD "c.g = f40(p.x); }", "", "", 40, "limit of 10000 loop turns"},
        {"const int a[] = int[](", "#,", "0);" HEAD, "c.g += float(a == a);", "}", 5000,
         "limit of 2097152 operations"},
        {HEAD, "for (int i# = 0; i# < 1000; i#++)", "c += sin(c + p.x);", "", "}", 5,
         "limit of 10000 loop turns"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        check_pattern(&rows[i], rw_best_processor());
    }
}

static void too_much_code_is_refused(G_GNUC_UNUSED void **state) {
    static const pattern rows[] = {{HEAD "mat4 m = mat4(p, p, p, p, p, p, p, p);", "m *= m;", "",
                                    "", "}", 20000, "limit of 2097152 operations"},
                                   {HEAD "c = vec4(p, p * p);", "c = atan(c, c.yzwx);", "", "", "}",
                                    5000, "limit of 400000 machine instructions"},
                                   {HEAD, "float a# = p.x * #.0;",
                                    "for (int i = 0; i < iFrame; i++) {", "a# *= a#; c.g += a#;",
                                    "}}", 20000, "limit of 400000 machine instructions"}};
    for (size_t i = 0; i < (rw_best_processor() == RW_DEVICE_CPU ? G_N_ELEMENTS(rows) : 1); i++) {
        check_pattern(&rows[i], rw_best_processor());
    }
}

static void long_and_deep_shaders_draw(G_GNUC_UNUSED void **state) {
    static const pattern rows[] = {
        {HEAD "c.g = ", "(", "1.0", ")", "; }", 250, NULL},
        {HEAD, "if (p.x > -#.0) {", "c.g = 1.0;", "}", "}", 250, NULL},
        {HEAD "c.g = p.x", "+1.", "", "", "; }", 20000, NULL},
        {HEAD, "if (p.x < -#.0) c.r = 1.0; else ", "c.g = 1.0;", "", "}", 1000, NULL},
        {HEAD "c.g = ", "p.x < -#.0 ? -#.0 : ", "1.0", "", "; }", 1000, NULL},
        {HEAD "switch (int(p.x) + 900) {", "case #: c.g = #.0 - 898.0; break;", "", "", "}}", 1000,
         NULL},
        {"const int table[] = int[](", "#,", "0);", "",
         HEAD "c.g = float(table[int(p.x) + 99998] - 99998); }", 100000, NULL},
        {HEAD "float a[250000], b; a[int(p.x) + 249000] = 1.0;", "", "", "",
         "c.g = a[249000] + a[249001]; }", 0, NULL},
        {"float f0(float x) { return x + 1.0; }", "float f#(float x) { return f@(x); }",
         HEAD "c.g = f200(p.x); }", "", "", 200, NULL},
        // More values go round this loop than stay in registers.
        {HEAD, "float a# = p.x + #.0;", "for (int i = iFrame; i < 2; i++) {",
         "c.g += a# * a#; a# = 0.0;", "}}", 1100, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        check_pattern(&rows[i], rw_best_processor());
        if (tests_everything() || i % 2) {
            check_pattern(&rows[i], RW_DEVICE_INTERP);
        }
    }
}

// Uniformity is found a step at a time, and here p takes more steps than are spent on that.
static void a_value_varies_after_many_turns(G_GNUC_UNUSED void **state) {
    const pattern row = {HEAD "float a[201]; a[200] = p.x; for (int i = iFrame; i < 200; i++) {",
                         "a[@] = a[#];",
                         "} c.g = float(a[0] == p.x); }",
                         "",
                         "",
                         200,
                         NULL};
    check_pattern(&row, rw_best_processor());
}

static void warnings_are_limited(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {{"c.g += 1;", "--portable"},
                                          {"{ float unset; c.g += unset; }", "--run --size 2x2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_printed("200 1",
                       "(echo '" HEAD
                       "'; yes '%s' | head -300; echo }) | raywalk check %s - 2>said; "
                       "echo $(grep -c warning: said) $(grep -c 'past the limit of 200' said)",
                       rows[i][0], rows[i][1]);
    }
}

static void a_tab_must_be_a_file(G_GNUC_UNUSED void **state) {
    expect_shell("mkdir tabs && mkfifo tabs/image.glsl && raywalk check tabs", 1,
                 "it is not a plain file");
}

// The least that a progressive JPEG needs, and one scan of its one block over and over.
static rw_picture *read_scans(uint32_t count, rw_log *log) {
    static const uint8_t tables[] = {0xFF, 0xD8, 0xFF, 0xDB, 0,  67, [71] = 0xFF, 0xC2,     0,
                                     11,   8,    0,    8,    0,  8,  1,           1,        0x11,
                                     0,    0xFF, 0xC4, 0,    20, 0,  1,           [105] = 0};
    static const uint8_t scan[] = {0xFF, 0xDA, 0, 8, 1, 1, 0, 0, 0, 0, 0x7F};
    g_autoptr(GByteArray) file = g_byte_array_append(g_byte_array_new(), tables, sizeof tables);
    while (count--) {
        g_byte_array_append(file, scan, sizeof scan);
    }
    g_byte_array_append(file, (const uint8_t[]){0xFF, 0xD9}, 2);
    assert_true(g_file_set_contents("scans.jpg", (const char *)file->data, file->len, NULL));
    return rw_picture_read("scans.jpg", log);
}

static void scans_are_limited(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) grey = read_scans(100, log);
    assert_all_pixels(grey, (rw_pixel){128, 128, 128, 255}, "100 scans");
    assert_null(read_scans(101, log));
    assert_contains(first_error(log, "101 scans")->message, "limit of 100 scans");
}

static void endless_loop_names_its_line_and_pixel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        HEAD "while (p == vec2(13.5, 9.5)) {\nfor (int i = 0; i < 100; i++) c += sin(c + p.x);\n}}",
        40, 20);
    desc.loop_limit = 5000;
    EACH_BACK_END (where, COVER_SHARE) {
        g_autoptr(rw_log) log = rw_log_create();
        desc = on_back_end(desc, &where);
        assert_null(try_drawing(&desc, (rw_frame){0}, log));
        assert_contains(first_error(log, where.debug)->message,
                        "pixel 13,9 passes the limit of 5000");
        assert_true(first_error(log, where.debug)->line == 2 || where.is_raw);
    }
}

// Each pixel takes 90 turns, but at another time than its neighbours.
static void loop_limit_is_for_each_pixel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(HEAD "for (int i = iFrame; i < 8; i++) if (i == int(p.x)) "
                                             "for (int k = iFrame; k < 80; k++) c.g += 0.0126; }",
                                        8, 3);
    desc.loop_limit = 90;
    EACH_BACK_END (where, COVER_SHARE) {
        g_autoptr(rw_picture) picture = draw(on_back_end(desc, &where), (rw_frame){0});
        assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, where.debug);
    }
}

static void includes_are_limited(G_GNUC_UNUSED void **state) {
    for (uint32_t i = 0; i <= 65; i++) {
        g_autofree char *name = g_strdup_printf("%u.glsl", i);
        g_autofree char *text =
            g_strdup_printf(i < 65 ? "#include \"%u.glsl\"\n" : "float x%u;", i + 1);
        write_file(name, text);
    }
    expect_shell("raywalk check 1.glsl", 0, NULL);
    expect_shell("raywalk check 0.glsl", 1, "includes are nested past the limit of 64");
    expect_shell("head -c 3000000 /dev/zero | tr '\\0' ' ' > big.glsl; yes '#include \"big.glsl\"' "
                 "| head -3 | raywalk check -",
                 1, "<stdin>:3:10: error: with its includes the source passes the limit of 8 MiB");
    expect_shell("yes | raywalk check -", 1, "limit of 8 MiB");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusals_name_the_limit),
        cmocka_unit_test(too_much_code_is_refused),
        cmocka_unit_test(long_and_deep_shaders_draw),
        cmocka_unit_test(a_value_varies_after_many_turns),
        cmocka_unit_test(endless_loop_names_its_line_and_pixel),
        cmocka_unit_test(loop_limit_is_for_each_pixel),
        IN_SCRATCH_FOLDER(includes_are_limited),
        IN_SCRATCH_FOLDER(warnings_are_limited),
        IN_SCRATCH_FOLDER(a_tab_must_be_a_file),
        IN_SCRATCH_FOLDER(scans_are_limited),
    };
    return RUN_TESTS(tests, argv);
}
