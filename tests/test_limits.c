// Past a limit, the refusal names it. Within the limits, long and deep shaders work.
#include "render/processor.h"
#include "support/support.h"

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
                                    5000, "limit of 400000 machine instructions"}};
    for (size_t i = 0; i < (rw_best_processor() == RW_DEVICE_CPU ? 2 : 1); i++) {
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
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        check_pattern(&rows[i], rw_best_processor());
        check_pattern(&rows[i], RW_DEVICE_INTERP);
    }
}

static void endless_loop_names_its_line_and_pixel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        HEAD "while (p == vec2(13.5, 9.5)) {\nfor (int i = 0; i < 100; i++) c += sin(c + p.x);\n}}",
        40, 20);
    desc.loop_limit = 5000;
    EACH_BACK_END (where) {
        g_autoptr(rw_log) log = rw_log_create();
        desc = on_back_end(desc, &where);
        assert_null(try_drawing(&desc, (rw_frame){0}, log));
        assert_contains(first_error(log, where.debug)->message,
                        "pixel 13,9 passes the limit of 5000");
        assert_true(first_error(log, where.debug)->line == 2 || where.visited == 1);
    }
}

// Each pixel takes 90 turns, but at another time than its neighbours.
static void loop_limit_is_for_each_pixel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(HEAD "for (int i = iFrame; i < 8; i++) if (i == int(p.x)) "
                                             "for (int k = iFrame; k < 80; k++) c.g += 0.0126; }",
                                        8, 3);
    desc.loop_limit = 90;
    EACH_BACK_END (where) {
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refusals_name_the_limit),
        cmocka_unit_test(too_much_code_is_refused),
        cmocka_unit_test(long_and_deep_shaders_draw),
        cmocka_unit_test(endless_loop_names_its_line_and_pixel),
        cmocka_unit_test(loop_limit_is_for_each_pixel),
        IN_SCRATCH_FOLDER(includes_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
