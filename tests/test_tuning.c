// Settings that change a shader's constants.
#include "support/media.h"

static const char shader_format[] =
    "#define COUNT %s\n#define SHIFT %s\n#define TINT %s\n#define TWICE (2.0 * gain)\n"
    "const highp float base = 0.1, gain = %s;\nconst float doubled = TWICE;\n"
    "const int size = %s;\n"
    "void mainImage(out vec4 c, vec2 at) {\n"
    "    float steps[size];\n"
    "    c = vec4(TINT * base, 1);\n"
    "    for (int i = 0; i < COUNT; i++) { c.r += 0.01 * float(steps.length()); }\n"
    "#if COUNT > 3\n    c.g += doubled;\n#endif\n"
    "    c.b += at.x * 0.05 -SHIFT;\n"
    "}\n";

#define SETTING(name, ...)                                                                         \
    {name, (const double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double)}

static char *written_shader(void) {
    return g_strdup_printf(shader_format, "2", "(0.1)", "vec3(1.0)", "base * 3.0", "COUNT");
}

static char *edited_shader(void) {
    return g_strdup_printf(shader_format, "5", "(-0.25)", "vec3(1.0, 2.0, -3.0)", "0.2", "7");
}

static void a_tuned_shader_is_the_edited_one(G_GNUC_UNUSED void **state) {
    g_autofree char *written = written_shader();
    g_autofree char *edited = edited_shader();
    const rw_setting settings[] = {SETTING("COUNT", 5), SETTING("SHIFT", -0.25),
                                   SETTING("TINT", 1, 2, -3), SETTING("gain", 0.2),
                                   SETTING("size", 7)};
    rw_renderer_desc desc = text_shader(written, 8, 2);
    desc.uniforms = settings;
    desc.uniform_count = G_N_ELEMENTS(settings);
    g_autoptr(rw_picture) tuned = draw(desc, (rw_frame){0});
    g_autoptr(rw_picture) wanted = draw(text_shader(edited, 8, 2), (rw_frame){0});
    assert_same_picture(tuned, wanted, "tuned");
    assert_int_equal(pixel_at(tuned, 0, 0).green, 153);
}

static void constants_are_listed_and_fingerprinted(G_GNUC_UNUSED void **state) {
    g_autofree char *written = written_shader();
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(written, 2, 2);
    g_autoptr(rw_renderer) plain = rw_renderer_create(&desc, log);
    desc.uniforms = &(rw_setting)SETTING("gain", 0.25);
    desc.uniform_count = 1;
    g_autoptr(rw_renderer) tuned = rw_renderer_create(&desc, log);
    g_autoptr(GString) listed = g_string_new(NULL);
    rw_uniform_info info;
    for (size_t i = 0; rw_renderer_constant(tuned, i, &info); i++) {
        g_string_append_printf(listed, "%s=%g ", info.name, info.values[info.count - 1]);
    }
    assert_string_equal(listed->str,
                        "COUNT=2 SHIFT=0.1 TINT=1 base=0.1 gain=0.25 doubled=0.5 size=2 ");
    assert_false(rw_renderer_uniform(tuned, 0, &info));
    rw_fingerprint prints[2];
    assert_true(rw_renderer_fingerprint(plain, &prints[0], log));
    assert_true(rw_renderer_fingerprint(tuned, &prints[1], log));
    assert_string_not_equal(prints[0].settings, prints[1].settings);
    assert_false(rw_renderer_set(tuned, "gain", &(double){1}, 1, log));
    assert_contains(first_error(log, "setting")->message, "'gain' is a constant");
}

static void bad_settings_are_explained(G_GNUC_UNUSED void **state) {
    g_autofree char *written = written_shader();
    write_file("s.glsl", written);
    expect_shell("raywalk render s.glsl --size 2x2 --set CUONT=1", 1, "did you mean 'COUNT'?");
    expect_shell("raywalk render s.glsl --size 2x2 --set size=1.5", 1,
                 "'int size' cannot hold 1.5");
    expect_shell("raywalk render s.glsl --size 2x2 --set TINT=1,2", 1, "takes 3 numbers");
}

static void a_uniform_of_any_pass_wins(G_GNUC_UNUSED void **state) {
    write_file("tabs/buffer-a.glsl",
               "uniform float gain;\nvoid mainImage(out vec4 c, vec2 at) { c = vec4(gain); }\n");
    write_file("tabs/image.glsl", "#iChannel0 \"buffer-a\"\nconst float gain = 0.2;\n"
                                  "void mainImage(out vec4 c, vec2 at) {\n"
                                  "    c = vec4(texture(iChannel0, at).x, gain, 0, 1);\n}\n");
    shell("raywalk probe tabs --size 2x2 --set gain=0.6 | grep -q 'is (0.6, 0.2, 0, 1)'");
}

static void other_commands_take_tuned_values(G_GNUC_UNUSED void **state) {
    g_autofree char *written = written_shader();
    g_autofree char *edited = edited_shader();
    write_file("s.glsl", written);
    write_file("edited.glsl", edited);
    shell("raywalk export s.glsl -o out.glsl --set COUNT=5 --set SHIFT=-0.25 --set TINT=1,2,-3 "
          "--set gain=0.2 --set size=7 && grep -q '^#define COUNT 5' out.glsl && "
          "raywalk render edited.glsl --size 8x2 -o a.png && "
          "raywalk render out.glsl --size 8x2 --expect a.png --tolerance 0 -o b.png");
    write_file("ball.glsl", "#define R 1\nfloat map(vec3 p) { return length(p) - float(R); }\n");
    shell("raywalk eval ball.glsl --at 4,0,0 --set R=1.25 | grep -q 2.75");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_tuned_shader_is_the_edited_one),
                                       cmocka_unit_test(constants_are_listed_and_fingerprinted),
                                       IN_SCRATCH_FOLDER(bad_settings_are_explained),
                                       IN_SCRATCH_FOLDER(a_uniform_of_any_pass_wins),
                                       IN_SCRATCH_FOLDER(other_commands_take_tuned_values)};
    return RUN_TESTS(tests, argv);
}
