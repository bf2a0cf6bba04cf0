// The program, as a person or a script runs it.
#include "support/support.h"

#include <jansson.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"
#define ENDLESS HEAD "while (p.x > 0.0) {}\n}"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

static void assert_file_is(const char *path, uint32_t width, uint32_t height, rw_pixel colour) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = rw_picture_read(path, log);
    assert_all_pixels(picture, colour, path);
    assert_int_equal(picture->width, width);
    assert_int_equal(picture->height, height);
}

static void assert_output(const char *line, const char *wanted) {
    g_autoptr(outcome) result = run_shell(line);
    assert_string_equal(result->out, wanted);
}

// Draws a shader that is green where the condition holds.
static void assert_holds(const char *before, const char *options, const char *condition) {
    g_autofree char *text = g_strdup_printf(
        "uniform vec2 own; uniform bool flag;\n" HEAD "c.g = float(%s); }", condition);
    g_autofree char *line =
        g_strdup_printf("%s raywalk render holds.glsl --size 3x2 %s", before, options);
    write_file("holds.glsl", text);
    expect_shell(line, 0, NULL);
    assert_file_is("holds.png", 3, 2, (rw_pixel){0, 255, 0, 255});
}

static void options_reach_the_shader(G_GNUC_UNUSED void **state) {
    assert_holds("", "--time 2.51", "iTime == 2.51 && iFrame == 151");
    assert_holds("", "--time -1", "iTime == -1.0 && iFrame == 0");
    assert_holds("", "--start 2.5 --frame=3 --fps 2",
                 "iTime == 4.0 && iFrame == 3 && iTimeDelta == 0.5");
    assert_holds("", "--mouse 2,1", "iMouse == vec4(2, 1, 2, 1)");
    assert_holds("", "--mouse 2,1 --frame 1", "iMouse == vec4(2, 1, 2, -1)");
    assert_holds("", "--set own=1.5,-2 --set flag=true", "own == vec2(1.5, -2) && flag");
    assert_holds("", "-DONE -D TWO=1+1 '-DF(x)=x*x'", "ONE + TWO + F(3) == 12");
    assert_holds("env -u SOURCE_DATE_EPOCH", "--time 5", "iDate == vec4(2000, 0, 1, 5)");
    assert_holds("SOURCE_DATE_EPOCH=1709251190", "--time 15", "iDate == vec4(2024, 2, 1, 5)");
    assert_holds("", "--device interp --threads 3 --samples 2", "iResolution == vec3(3, 2, 1)");
}

static void pictures_go_where_they_are_asked(G_GNUC_UNUSED void **state) {
    const rw_pixel colour = {51, 102, 255, 255};
    write_file("a b/%d é.v2.glsl", HEAD "c = vec4(0.2, 0.4, 1, 0); }");
    expect_shell("raywalk render a*/*", 0, NULL);
    assert_file_is("%d é.v2.png", 1280, 720, colour);
    expect_shell("cat a*/* | raywalk render - --size 5x3 -o - > piped.png", 0, NULL);
    assert_file_is("piped.png", 5, 3, colour);
    expect_shell("cp a*/* ./-x.GLSL && LC_ALL=C raywalk render --size 65536x70 -o 光.PNG -- "
                 "-x.GLSL && test -s 光.PNG",
                 0, NULL);
    expect_shell("chmod 640 piped.png && ln -s piped.png link.png && raywalk render a*/* --size "
                 "2x2 -o link.png && test -L link.png",
                 0, NULL);
    assert_file_is("piped.png", 2, 2, colour);
    assert_output("ls -l piped.png | cut -c1-10", "-rw-r-----\n");
}

static void includes_are_found(G_GNUC_UNUSED void **state) {
    write_file("src/main.glsl",
               "#include \"parts/a.glsl\" // near\n#include <b.glsl>\n" HEAD "c.g = a + b; }");
    write_file("src/parts/a.glsl", "#include \"../../lib/b.glsl\"\nfloat a = b;");
    write_file("lib/b.glsl", "\xEF\xBB\xBF#pragma once\r\nconst float b = 0.2;");
    expect_shell("raywalk render src/main.glsl --size 1x1", 1,
                 "src/main.glsl:2:10: error: cannot include 'b.glsl'");
    expect_shell("raywalk render src/main.glsl --size 1x1 -Ilib", 0, NULL);
    assert_file_is("main.png", 1, 1, (rw_pixel){0, 102, 0, 255});
    write_file("lib/b.glsl", "\nfloat b = ;");
    expect_shell("raywalk check src/main.glsl -I lib", 1,
                 "lib/b.glsl:2:11: error: expected an expression after '=', but found ';'\nfloat b "
                 "= ;\n          ^\n");
}

static void bad_usage_is_status_two(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"raywalk", "Usage:"},
        {"raywalk rendr x", "did you mean 'render'?"},
        {"raywalk render", "a shader's file is needed"},
        {"raywalk probe x y", "too many files"},
        {"raywalk render x --sise 1x1", "did you mean --size?"},
        {"raywalk render x -size 1x1", "did you mean --size?"},
        {"raywalk check x --bits 16", "'check' has no option --bits"},
        {"raywalk render x --size", "--size"},
        {"raywalk render x --size 0x4", "--size cannot be '0x4'"},
        {"raywalk render x --time nan", "--time cannot be 'nan'"},
        {"raywalk render x --fps 0", "--fps cannot be '0'"},
        {"raywalk render x --mouse 1", "it takes X,Y"},
        {"raywalk render x --set gain", "it takes NAME=V"},
        {"raywalk render x --samples -1", "a whole number from 1"},
        {"raywalk render x --dialect twigel", "did you mean 'twigl'?"},
        {"raywalk render x --time 1 --frame 1", "give one of them"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_shell(rows[i][0], 2, rows[i][1]);
    }
    expect_shell("raywalk render --help | grep -q loop-limit && raywalk --help | grep -q devices",
                 0, NULL);
}

static void bad_input_is_status_one(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"raywalk render absent.glsl", "absent.glsl: error: cannot read the shader: No such file"},
        {"iconv -t UTF-16 good.glsl | raywalk render -", "it is UTF-16 text; save it as UTF-8"},
        {"iconv -t UTF-16BE good.glsl | raywalk render -", "it is UTF-16 text"},
        {"raywalk render good.glsl --size 65537x1", "limit of 65536"},
        {"raywalk render good.glsl --set gian=1", "did you mean 'gain'?"},
        {"raywalk render good.glsl --set gain=1,2", "takes 1 number, but is given 2"},
        {"raywalk render good.glsl --dialect sandbox", "there is no entry point"},
        {"raywalk render good.glsl -D Q=2 --strict",
         "good.glsl:1:9: error: this replaces the 'Q' of -D"},
        {"raywalk render good.glsl -o good.bmp", "must end in .png"},
        {"raywalk render good.glsl -o /dev/full", "No space left"},
        {"raywalk render endless.glsl --size 1x1",
         "endless.glsl:2:1: error: this seems never to end: here pixel 0,0"},
        // It would be the loop that is reported, if the drawing had begun.
        {"raywalk render endless.glsl -o absent/x.png",
         "absent/x.png: error: cannot write the file: No such file"},
    };
    write_file("good.glsl", "#define Q 1\nuniform float gain;\n" HEAD "}");
    write_file("endless.glsl", ENDLESS);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_shell(rows[i][0], 1, rows[i][1]);
    }
    assert_output("ls -A", "endless.glsl\ngood.glsl\n");
}

static void earlier_file_survives_failure(G_GNUC_UNUSED void **state) {
    write_file("endless.glsl", ENDLESS);
    write_file("noise.glsl", HEAD "c = fract(sin(p.xyxy * p.x) * 1e4); }");
    write_file("out.png", "earlier");
    expect_shell("raywalk render endless.glsl --loop-limit 9 -o out.png", 1, "limit of 9 ");
    expect_shell("ulimit -f 8; raywalk render noise.glsl -o out.png", 1, "File too large");
    expect_shell(
        "raywalk render endless.glsl --loop-limit 99999999999 -o out.png & for i in $(seq 600); do "
        "ls -A | grep -q raywalk && break; sleep 0.1; done; kill $!; wait $! 2>/dev/null",
        128 + 15, NULL);
    expect_shell("cp noise.glsl self.png; raywalk render self.png", 1, "this is one of the inputs");
    assert_output("cat out.png; cmp noise.glsl self.png && ls -A",
                  "earlierendless.glsl\nnoise.glsl\nout.png\nself.png\n");
}

static void expect_compares(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", "uniform float more = 0.0;\n" HEAD
                         "c.r = 0.4 + more * float(p == vec2(1.5, 0.5)) / 255.0; }");
    expect_shell("raywalk render a.glsl --size 4x3 && raywalk render a.glsl --size 4x3 --expect "
                 "a.png --set more=3 --tolerance 3",
                 0, NULL);
    expect_shell(
        "raywalk render a.glsl --size 4x3 --expect a.png --set more=4 --tolerance 3 -o b.png", 1,
        "1 of 12 pixels differ from this by more than 3/255, the most by 4 at 1,0");
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) difference = rw_picture_read("b.diff.png", log);
    assert_true(pixel_at(difference, 1, 0).red >= 128 && pixel_at(difference, 0, 0).red < 128);
    assert_file_is("a.png", 4, 3, (rw_pixel){102, 0, 0, 255});
    expect_shell("raywalk render a.glsl --expect a.png", 1, "give --size 4x3");
    expect_shell("head -c 50 a.png > cut.png; raywalk render a.glsl --expect cut.png", 1,
                 "cut.png: error: cannot read the picture: the file is cut short");
}

static json_t *json_of(const char *line) {
    g_autoptr(outcome) result = run_shell(line);
    json_t *value = json_loads(result->out, 0, NULL);
    assert_non_null(value);
    return value;
}

static void json_describes_the_result(G_GNUC_UNUSED void **state) {
    write_file("a.frag", "void main() {}");
    write_file("library.glsl", "float twice(float x) { return 2.0 * x; }");
    write_file("bad.glsl", "\n  wrong x;");
    const char *file = NULL;
    const char *word = NULL;
    int first = 0;
    int second = 1;
    int line = 0;
    double times[2] = {0};
    g_autoptr(json_t) render = json_of("raywalk render a.frag --size 4x4 --json");
    assert_int_equal(
        json_unpack(render, "{s:b, s:[s!], s:s}", "ok", &first, "files", &file, "dialect", &word),
        0);
    assert_true(first && g_str_equal(file, "a.png") && g_str_equal(word, "sandbox"));
    g_autoptr(json_t) check = json_of("raywalk check library.glsl bad.glsl --json");
    assert_int_equal(json_unpack(check, "{s:[{s:b}, {s:b, s:[{s:i}]}]}", "shaders", "ok", &first,
                                 "ok", &second, "diagnostics", "line", &line),
                     0);
    assert_true(first && !second && line == 2);
    g_autoptr(json_t) bench =
        json_of("raywalk bench a.frag --runs 2 --device interp --size 64x64 --json");
    assert_int_equal(json_unpack(bench, "{s:f, s:f, s:s}", "first_ms", &times[0], "frame_ms",
                                 &times[1], "device", &word),
                     0);
    assert_true(times[0] > 0 && times[1] > 0 && g_str_equal(word, "interp"));
    expect_shell("raywalk devices | grep -q '^interp '", 0, NULL);
}

static void a_dangling_link_is_followed(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
    expect_shell("mkdir far && ln -s far/a.png a.png && raywalk render s.glsl --size 2x2 -o a.png "
                 "&& [ -L a.png ] && [ -s far/a.png ]",
                 0, NULL);
}

static void help_lists_what_each_command_takes(G_GNUC_UNUSED void **state) {
    expect_shell("raywalk render --help | grep -c -e '-fps=' | grep -qx 1 && raywalk render --help "
                 "| grep -q -e ' --fps=F'",
                 0, NULL);
    expect_shell("raywalk profile --help | grep -e --output | grep -q html && ! raywalk profile "
                 "--help | grep -q mp4",
                 0, NULL);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(options_reach_the_shader),
                                       IN_SCRATCH_FOLDER(pictures_go_where_they_are_asked),
                                       IN_SCRATCH_FOLDER(includes_are_found),
                                       IN_SCRATCH_FOLDER(bad_usage_is_status_two),
                                       IN_SCRATCH_FOLDER(bad_input_is_status_one),
                                       IN_SCRATCH_FOLDER(earlier_file_survives_failure),
                                       IN_SCRATCH_FOLDER(expect_compares),
                                       IN_SCRATCH_FOLDER(json_describes_the_result),
                                       IN_SCRATCH_FOLDER(a_dangling_link_is_followed),
                                       cmocka_unit_test(help_lists_what_each_command_takes)};
    return RUN_TESTS(tests, argv);
}
