// What is particular to the GPU back end: its pictures beside the CPU's, and its loop limit.
#include "support/support.h"

#include <stdlib.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"

static void assert_like_the_cpu(rw_renderer_desc desc, rw_frame frame, const char *debug,
                                int tolerance, double share) {
    back_end gpu = gpu_with(debug);
    g_autoptr(rw_picture) wanted = draw(desc, frame);
    g_autoptr(rw_picture) got = draw(on_back_end(desc, &gpu), frame);
    size_t count = (size_t)got->width * got->height;
    size_t alike = 0;
    size_t changes = 0;
    for (size_t i = 0; i < count; i++) {
        rw_pixel a = got->pixels[i];
        rw_pixel b = wanted->pixels[i];
        alike +=
            MAX(abs(a.red - b.red), MAX(abs(a.green - b.green), abs(a.blue - b.blue))) <= tolerance;
        changes += b.red != wanted->pixels->red || b.green != wanted->pixels->green;
    }
    assert_true(changes > count / 10);
    if ((double)alike < share * (double)count) {
        give_up("%s: only %zu of %zu pixels are like the CPU's",
                desc.shader.text ? desc.shader.text : desc.shader.path, alike, count);
    }
}

static void samples_and_scenes_are_like_the_cpus(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        HEAD "if (p.x < 3.3) discard; c.rgb = vec3(step(p.y, p.x * 0.7), p / 20.0); }", 21, 13);
    desc.samples = 37;
    assert_like_the_cpu(desc, (rw_frame){0}, "", 1, 1);
    desc = text_shader("float map(vec3 p) { return length(max(abs(p - 3.0) - 0.5, 0.0)) - 0.2; }",
                       64, 48);
    assert_like_the_cpu(desc, (rw_frame){0}, "", 3, 0.99);
}

static void scene_that_nothing_hits_is_noticed(G_GNUC_UNUSED void **state) {
    back_end gpu = gpu_with("");
    rw_renderer_desc desc =
        on_back_end(text_shader("float map(vec3 p) { return length(p) - 1.0; }", 16, 16), &gpu);
    desc.scene.eye = &(rw_vector){0, 0, 5};
    for (size_t looks_away = 0; looks_away < 2; looks_away++) {
        g_autoptr(rw_log) log = rw_log_create();
        desc.scene.target = &(rw_vector){0, 0, looks_away ? 9 : 0};
        g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
        assert_non_null(picture);
        assert_int_equal(rw_log_count(log), looks_away);
    }
}

static void feedback_and_filters_are_like_the_cpus(G_GNUC_UNUSED void **state) {
    write_file("buffer-a.glsl",
               "#iChannel0 \"self\"\n" HEAD "if (iFrame > 0 && p.x < 9.0) discard;\n"
               "c = vec4(fract(p / 11.0), 0.1, 1) * 0.4 + 0.6 * texture(iChannel0, (p + 0.25) / "
               "iResolution.xy); }");
    write_file("image.glsl", "#iChannel0 \"file://buffer-a.glsl\"\n" HEAD
                             "c = textureLodOffset(iChannel0, p / 29.0, 0.0, ivec2(1, 2)); }");
    rw_renderer_desc desc = text_shader("", 32, 16);
    desc.shader = (rw_shader_desc){.path = "."};
    assert_like_the_cpu(desc, (rw_frame){.number = 4}, "", 1, 1);
    assert_like_the_cpu(desc, (rw_frame){.number = 4}, "spartan", 1, 1);
    desc.pass = RW_PASS_BUFFER_A;
    assert_like_the_cpu(desc, (rw_frame){.number = 4}, "", 1, 1);
    desc.pass = RW_PASS_IMAGE;
    write_file(
        "image.glsl",
        "#iChannel0 \"file://buffer-a.glsl\"\n#iChannel0::MinFilter \"LinearMipMapLinear\"\n" HEAD
        "c = p.y < 8.0 ? texture(iChannel0, p / 9.0) : textureLodOffset(iChannel0, p / 29.0, p.x / "
        "8.0, ivec2(1, 0)); }");
    assert_like_the_cpu(desc, (rw_frame){.number = 2}, "", 4, 1);
    assert_like_the_cpu(desc, (rw_frame){.number = 2}, "spartan", 4, 1);
}

static void earlier_frame_starts_the_feedback_again(G_GNUC_UNUSED void **state) {
    back_end gpu = gpu_with("");
    rw_renderer_desc desc =
        on_back_end(text_shader("uniform sampler2D backbuffer; void main() { gl_FragColor = "
                                "texture2D(backbuffer, vec2(0.5)) + vec4(0, 10, 0, 0) / 255.0; }",
                                3, 3),
                    &gpu);
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    static const uint8_t numbers[] = {5, 2, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        g_autoptr(rw_picture) picture = draw_with(renderer, (rw_frame){.number = numbers[i]}, log);
        assert_all_pixels(picture, (rw_pixel){0, (uint8_t)(10 * numbers[i] + 10), 0, 255},
                          "backbuffer");
    }
}

static void sound_is_played(G_GNUC_UNUSED void **state) {
    enum {
        COUNT = 70000
    };
    back_end gpu = gpu_with("");
    rw_renderer_desc desc = on_back_end(
        text_shader("vec2 mainSound(int n, float t) { return vec2(n, -n); }", 1, 1), &gpu);
    desc.pass = RW_PASS_SOUND;
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    g_autofree rw_sample *samples = g_new0(rw_sample, COUNT);
    assert_true(renderer && rw_renderer_play(renderer, 5, COUNT, samples, log));
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_true(samples[i].left == (float)i + 5 && samples[i].right == -samples[i].left);
    }
}

static void picture_of_several_strips_is_whole(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader(HEAD "c.rgb = vec3(ivec3(p, dFdy(float(int(p.y) % 7)) + 9.0) & 255) / 255.0; }",
                    4099, 2051);
    assert_like_the_cpu(desc, (rw_frame){0}, "", 0, 1);
}

// A picture of this size takes several slices at first.
static void endless_loops_end_in_the_error(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *text, *pixel;
        uint32_t line;
    } rows[] = {
        {HEAD "for (;;) {} }", "pixel 0,0 ", 2},
        {HEAD "c.g = 1.0;\nwhile (p.y > 77.0 && p.x > 41.0) c = sin(c); }", "pixel 41,77 ", 3},
        {"float f(float x) {\nfor (;;) if (x < 0.0) return x; }\n" HEAD "for (;;) c.r += f(p.x); }",
         "pixel 0,0 ", 2},
        {HEAD "int a[300];\nfor (int i = 0; i < 4000; i++) a[(i + int(p.x)) % 300]++; c.r = "
              "float(a[9]); }",
         "pixel 0,0 ", 3},
        {HEAD "if (p.x > 9.0) for (int i = 0; i < 700; i++) c = sin(c + p.x); }", "pixel 9,0 ", 2},
        {HEAD "for (int i = 0; i < 99 + int(p.x); i++) { float a[2000]; a[i] = p.x; c += "
              "a[int(p.y)]; } }",
         "pixel 0,0 ", 2},
    };
    back_end gpu = gpu_with("");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        rw_renderer_desc desc = on_back_end(text_shader(rows[i].text, 320, 200), &gpu);
        desc.loop_limit = 500;
        g_autoptr(rw_log) log = rw_log_create();
        assert_null(try_drawing(&desc, (rw_frame){0}, log));
        assert_contains(first_error(log, rows[i].text)->message, rows[i].pixel);
        assert_contains(first_error(log, rows[i].text)->message,
                        "passes the limit of 500 loop turns");
        assert_int_equal(first_error(log, rows[i].text)->line, rows[i].line);
    }
}

// A host and a GPU differ in the last bits of a sine, and a hash shows those.
static void hash_of_a_uniform_is_the_same_as_of_a_pixel(G_GNUC_UNUSED void **state) {
    back_end gpu = gpu_with("");
    rw_renderer_desc desc =
        text_shader("float hash(float x) { return fract(sin(x) * 43210.9); }" HEAD
                    "c.g = float(hash(iTime) == hash(min(iTime, 9e3 + p.x))); }",
                    2, 2);
    g_autoptr(rw_picture) picture = draw(on_back_end(desc, &gpu), (rw_frame){.time = 7654.3});
    assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, "hash");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_and_scenes_are_like_the_cpus),
        cmocka_unit_test(scene_that_nothing_hits_is_noticed),
        IN_SCRATCH_FOLDER(feedback_and_filters_are_like_the_cpus),
        cmocka_unit_test(earlier_frame_starts_the_feedback_again),
        cmocka_unit_test(sound_is_played),
        cmocka_unit_test(picture_of_several_strips_is_whole),
        cmocka_unit_test(endless_loops_end_in_the_error),
        cmocka_unit_test(hash_of_a_uniform_is_the_same_as_of_a_pixel),
    };
    return RUN_TESTS(tests, argv);
}
