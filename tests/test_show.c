// Expressions that are painted over the picture, or watched in one pixel.
#include "support/media.h"

#include <math.h>

enum {
    WIDTH = 8
};

static const char shader[] = "#define HALF(v) (0.5 * (v))\n"
                             "float twice(float v) {\n"
                             "    return v + v;\n"
                             "}\n"
                             "void mainImage(out vec4 c, vec2 at) {\n"
                             "    float x = floor(at.x), sum = 0.0;\n"
                             "    for (int i = 0; i < 5; i++) {\n"
                             "        sum += twice(float(i));\n"
                             "        if (float(i) >= x)\n"
                             "            break;\n"
                             "    }\n"
                             "    if (x > 5.0) sum = -1.0;\n"
                             "    c = vec4(sum);\n"
                             "}\n"
                             "#undef HALF\n";

static rw_colour raw_value(rw_renderer_desc desc, rw_show show, int32_t frame, uint32_t x) {
    desc.show = &show;
    desc.values = RW_VALUES_UNCLAMPED;
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    rw_colour row[WIDTH];
    if (!renderer || !rw_renderer_draw(renderer, &(rw_frame){.number = frame},
                                       (rw_rows){.colours = row, .count = 1}, log)) {
        give_up("%s", first_error(log, show.expression)->message);
    }
    return row[x];
}

static float value_at(const char *expression, uint32_t line, uint32_t x) {
    return raw_value(text_shader(shader, WIDTH, 1),
                     (rw_show){.expression = expression, .line = line}, 0, x)
        .red;
}

static void each_kind_of_line_has_its_place(G_GNUC_UNUSED void **state) {
    assert_within(value_at("HALF(x)", 6, 3), 1.5, 0);
    assert_within(value_at("sum", 8, 2), 6, 0);
    assert_within(value_at("sum", 7, 2), 2, 0);
    assert_within(value_at("v", 2, 3), 3, 0);
    assert_within(value_at("uint(v) + 1u", 3, 3), 4, 0);
    assert_within(value_at("i", 10, 3), 3, 0);
    assert_true(isnan(value_at("i", 9, 7)));
    assert_within(value_at("sum", 12, 6), -1, 0);
    assert_true(isnan(value_at("sum", 12, 5)));
    assert_within(value_at("c.x > 3.0", 0, 2), 1, 0);
}

static void signs_and_faults_have_their_own_colours(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(shader, WIDTH, 1);
    desc.show = &(rw_show){
        .expression = "x == 3.0 ? sqrt(-x) : x == 4.0 ? 1.0 / (x - 4.0) : x - 1.0", .line = 10};
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
    assert_contains(rw_log_entry(log, 0)->message, "on a scale from -1 to 1,");
    const rw_pixel wanted[] = {{208, 244, 255, 255}, {0, 0, 0, 255},   {255, 244, 200, 255},
                               {255, 150, 255, 255}, {0, 255, 0, 255}, {52, 52, 52, 255}};
    assert_memory_equal(picture->pixels, wanted, sizeof wanted);
}

static void a_buffer_computes_what_it_did(G_GNUC_UNUSED void **state) {
    write_file("tabs/common.glsl", "float next(float count) {\n    return count + 1.0;\n}\n");
    write_file("tabs/buffer-a.glsl",
               "#iChannel0 \"self\"\nvoid mainImage(out vec4 c, vec2 at) {\n"
               "    c = vec4(next(texelFetch(iChannel0, ivec2(at), 0).x));\n}\n");
    write_file("tabs/image.glsl", "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 c, vec2 at) {\n"
                                  "    c = texelFetch(iChannel0, ivec2(at), 0);\n}\n");
    rw_renderer_desc desc = {
        .shader.path = "tabs", .width = WIDTH, .height = 1, .device = RW_DEVICE_CPU};
    assert_within(raw_value(desc, (rw_show){.expression = "-c.xyz"}, 3, 0).blue, -4, 0);
    desc.pass = RW_PASS_BUFFER_A;
    rw_show show = {.expression = "count * 10.0", .file = "common", .line = 2};
    assert_within(raw_value(desc, show, 3, 0).red, 30, 0);
    expect_shell("raywalk render tabs --size 2x2 --show c --line buffer-a:3", 1, "--pass chooses");
}

static void scenes_and_other_dialects_are_shown(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader("float map(vec3 p) { return length(p) - 1.0; }", WIDTH, 1);
    assert_within(raw_value(desc, (rw_show){.expression = "length(p) >= 0.0"}, 0, 4).red, 1, 0);
    desc = text_shader("for(float i;i<3.;i++){float k=i*FC.x;o+=k;}o.a=1.;", WIDTH, 1);
    assert_within(raw_value(desc, (rw_show){.expression = "k", .line = 1}, 0, 2).red, 5, 0);
    desc = text_shader("void main() { float k = gl_FragCoord.x; if (k > 4.0) discard; }", WIDTH, 1);
    assert_within(raw_value(desc, (rw_show){.expression = "k"}, 0, 2).red, 2.5, 0);
    assert_true(isnan(raw_value(desc, (rw_show){.expression = "k"}, 0, 6).red));
}

static void the_legend_tells_the_scale(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(shader, 200, 100);
    desc.show = &(rw_show){.expression = "0.0", .low = -1, .high = 1};
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
    assert_true(pixel_at(picture, 20, 12).blue > pixel_at(picture, 20, 12).red);
    assert_true(pixel_at(picture, 90, 12).red > pixel_at(picture, 90, 12).blue);
    // The minus sign, and the space above it.
    assert_int_equal(pixel_at(picture, 4, 5).red, 240);
    assert_int_equal(pixel_at(picture, 4, 6).red, 20);
}

static void mistakes_name_the_option(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
#define SHOW(words) "raywalk render s.glsl --size 2x2 --show " words
    expect_shell(SHOW("'smu * 2.0' --line 8"), 1, "--show:1:1: error: 'smu' is not declared");
    expect_shell(SHOW("'mat2(x)'"), 1, "--show takes a number, a bool or a vector, and 'mat2(x)'");
    expect_shell(SHOW("'x++'"), 1, "would change a variable");
    expect_shell(SHOW("x --line 1"), 1, "line 1 has no statement");
    expect_shell(SHOW("x --range 2,1"), 2, "--range cannot be");
    expect_shell("raywalk render s.glsl --line 3", 2, "need --show");
}

static void expressions_are_watched(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
#define WATCH(words) "raywalk probe s.glsl --size 8x1 --pixel 2,0 --watch " words
#define TABLE " | sed -n '/^ line/,/^$/p' | tr -s ' \\n' ' ' | grep -qxF -e "
    shell(WATCH("'max(sum, 1.0),sum'") TABLE
          "' line turn sum max(sum, 1.0) 6 0 1 8 1 0 1 8 2 2 2 8 3 6 6 '");
    shell(WATCH("'sum+x' --line 13") TABLE "' line turn sum+x 13 8 '");
    shell(WATCH("'twice(sum)'") " | grep -q '> v = 0 ... 2  (3 times)'");
    expect_shell(WATCH("'smu+1.0'"), 1, "--watch has no place for 'smu+1.0'");
    write_file("s.glsl", "float f(vec2 p) { return p.x; }\nvoid mainImage(out vec4 c, vec2 at) {\n"
                         "    vec3 p = vec3(at, 7);\n    c = vec4(f(p.xy));\n}\n");
    shell(WATCH("p.z") TABLE "' line turn p.z 3 7 '");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kind_of_line_has_its_place),
                                       cmocka_unit_test(signs_and_faults_have_their_own_colours),
                                       IN_SCRATCH_FOLDER(a_buffer_computes_what_it_did),
                                       cmocka_unit_test(scenes_and_other_dialects_are_shown),
                                       cmocka_unit_test(the_legend_tells_the_scale),
                                       IN_SCRATCH_FOLDER(mistakes_name_the_option),
                                       IN_SCRATCH_FOLDER(expressions_are_watched)};
    return RUN_TESTS(tests, argv);
}
