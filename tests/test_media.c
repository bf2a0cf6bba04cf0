// Pictures, video and music come in as a browser takes them, and what is cut short is said to be.
#include "support/media.h"

#include <stdlib.h>

#define MEDIA PROJECT_FOLDER "/tests/cases/media/"
#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"
#define RENDER "raywalk render --size 4x4 --device cpu "
#define LAVFI "ffmpeg -v error -y -f lavfi -i "

enum {
    QUARTERS = 4
};

// The middle of each quarter, in reading order, and then the size.
static const char survey[] = HEAD "ivec2 size = textureSize(iChannel0, 0), at = ivec2(1 + 2 * "
                                  "(int(p.x) & 1), 3 - (int(p.x) & 2));\n"
                                  "c = p.x < 4.0 ? texelFetch(iChannel0, size * at / 4, 0) : "
                                  "vec4(size % 256, size / 256) / 255.0; }";

static const rw_pixel red = {200, 30, 30, 255};
static const rw_pixel green = {30, 200, 30, 255};
static const rw_pixel blue = {30, 30, 200, 255};
static const rw_pixel yellow = {200, 200, 30, 255};

static rw_picture *draw_input(const char *text, const char *path, double time, rw_log *log) {
    rw_renderer_desc desc = text_shader(text, QUARTERS + 1, 1);
    const rw_binding binding = {.path = path};
    desc.shader.bindings = &binding;
    desc.shader.binding_count = 1;
    desc.keeps_alpha = true;
    desc.device = RW_DEVICE_INTERP;
    return try_drawing(&desc, (rw_frame){.time = time}, log);
}

static void assert_near(rw_pixel got, rw_pixel wanted, const char *what) {
    if (MAX(MAX(abs(got.red - wanted.red), abs(got.green - wanted.green)),
            MAX(abs(got.blue - wanted.blue), abs(got.alpha - wanted.alpha))) > 3) {
        give_up("%s has %d %d %d %d, not %d %d %d %d", what, got.red, got.green, got.blue,
                got.alpha, wanted.red, wanted.green, wanted.blue, wanted.alpha);
    }
}

static void assert_texture(const char *path, uint32_t width, uint32_t height,
                           const rw_pixel *quarters, size_t count) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = draw_input(survey, path, 0, log);
    if (!picture || rw_log_count(log)) {
        give_up("%s: %s", path, rw_log_entry(log, 0)->message);
    }
    rw_pixel size = picture->pixels[QUARTERS];
    assert_int_equal(size.red + 256 * size.blue, width);
    assert_int_equal(size.green + 256 * size.alpha, height);
    for (size_t i = 0; i < QUARTERS; i++) {
        assert_near(picture->pixels[i], quarters[i % count], path);
    }
}

// The values are those of Chromium's texImage2D.
static void pictures_are_as_in_a_browser(G_GNUC_UNUSED void **state) {
    const rw_pixel half_blue = {30, 30, 200, 128};
    const rw_pixel clear_yellow = {200, 200, 30, 0};
    assert_texture(
        MEDIA "portrait.jpg", 16, 32,
        (rw_pixel[]){{1, 0, 254, 255}, {1, 0, 254, 255}, {254, 0, 0, 255}, {254, 0, 0, 255}}, 4);
    assert_texture(
        MEDIA "cmyk.jpg", 8, 8,
        (rw_pixel[]){{255, 0, 0, 255}, {255, 0, 0, 255}, {255, 0, 0, 255}, {255, 0, 0, 255}}, 4);
    assert_texture(
        MEDIA "webp.jpg", 16, 16,
        (rw_pixel[]){{202, 28, 60, 255}, {202, 28, 60, 255}, {0, 1, 255, 255}, {0, 1, 255, 255}},
        4);
    assert_texture(
        MEDIA "clear.gif", 32, 16,
        (rw_pixel[]){{200, 30, 30, 255}, {30, 200, 30, 255}, {30, 30, 200, 255}, {0, 0, 0, 0}}, 4);
    assert_texture(MEDIA "portrait.png", 16, 32, (rw_pixel[]){half_blue, red, clear_yellow, green},
                   4);
    assert_texture(MEDIA "exif.webp", 32, 16, (rw_pixel[]){red, green, half_blue, clear_yellow}, 4);
    assert_texture(MEDIA "padded.bmp", 32, 16, (rw_pixel[]){red, green, blue, yellow}, 4);
    assert_texture(MEDIA "lossy.webp", 32, 16, (rw_pixel[]){red, green, blue, yellow}, 4);
}

static void every_orientation_is_turned_upright(G_GNUC_UNUSED void **state) {
    static const char *const orders[] = {"0123", "1032", "3210", "2301",
                                         "0213", "2031", "3120", "1302"};
    const rw_pixel stored[] = {red, green, blue, yellow};
    shell("ffmpeg -v error -i " MEDIA "padded.bmp -pix_fmt yuvj444p -q:v 1 plain.jpg");
    for (uint32_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        shell("{ head -c 2 plain.jpg; printf "
              "'\\377\\341\\0\\42Exif\\0\\0MM\\0*\\0\\0\\0\\10\\0\\1\\1\\22\\0\\3"
              "\\0\\0\\0\\1\\0\\%o\\0\\0\\0\\0\\0\\0'; tail -c +3 plain.jpg; } >turned.png",
              i + 1);
        rw_pixel wanted[QUARTERS];
        for (size_t quarter = 0; quarter < QUARTERS; quarter++) {
            wanted[quarter] = stored[orders[i][quarter] - '0'];
        }
        assert_texture("turned.png", i < 4 ? 32 : 16, i < 4 ? 16 : 32, wanted, QUARTERS);
    }
}

static void an_exr_keeps_its_floats(G_GNUC_UNUSED void **state) {
    write_file("bright.glsl", HEAD "c = vec4(40, -2, 0.25, 1); }");
    shell(RENDER "bright.glsl -o bright.exr && mv bright.exr bright.png");
    g_autoptr(rw_picture) picture = draw_input(
        HEAD "c = texture(iChannel0, p) * vec4(0.01, -0.1, 4, 1); }", "bright.png", 0, NULL);
    assert_all_pixels(picture, (rw_pixel){102, 51, 255, 255}, "floats");
    write_file("cube.glsl", "#iChannel0 \"file://face.exr\"\n#iChannel0::Type \"CubeMap\"\n" HEAD
                            "c = texture(iChannel0, vec3(p - 2.0, 1)) * vec4(0.01, -0.1, 4, 1); }");
    shell("for face in '' _1 _2 _3 _4 _5; do cp bright.png face$face.exr; done");
    shell("raywalk render cube.glsl --size 4x4 --device %s", TESTS_GPU ? "gpu" : "cpu");
    g_autoptr(rw_picture) cube = rw_picture_read("cube.png", NULL);
    assert_all_pixels(cube, (rw_pixel){102, 51, 255, 255}, "a cube of floats");
}

static void videos_are_as_in_a_browser(G_GNUC_UNUSED void **state) {
    assert_texture(MEDIA "alpha.webm", 32, 16, &(rw_pixel){255, 128, 0, 64}, 1);
    assert_texture(MEDIA "untagged.mp4", 1280, 720, &(rw_pixel){0, 192, 0, 255}, 1);
    assert_texture(MEDIA "wide-pixels.mp4", 64, 16, &(rw_pixel){0, 193, 0, 255}, 1);
    shell(LAVFI "color=c=0x20C040:s=64x32:d=0.1 -pix_fmt yuv420p small.mp4 -pix_fmt yuv420p -c:v "
                "libvpx-vp9 small.webm");
    assert_texture("small.mp4", 64, 32, &(rw_pixel){32, 192, 63, 255}, 1);
    assert_texture("small.webm", 64, 32, &(rw_pixel){20, 169, 60, 255}, 1);
}

// Too long to be kept whole, so every frame that is far ahead takes a seek.
static void a_video_repeats_and_is_sought(G_GNUC_UNUSED void **state) {
    static const struct {
        double time;
        uint8_t frame, tenths;
    } rows[] = {
        {0.31, 3, 3}, {7.55, 75, 75}, {9.99, 99, 99}, {1e6 + 4.21, 42, 42}, {601.01, 10, 10}};
    shell(LAVFI "'nullsrc=s=2x2:r=10:d=10,format=gbrp,geq=r=N:g=0:b=0,scale=384x256' -c:v "
                "libx264rgb -qp 0 -g 17 long.mp4");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(rw_picture) picture =
            draw_input(HEAD "c = vec4(texture(iChannel0, vec2(0.5)).r, floor(iChannelTime[0] * "
                            "10.0) / 255.0, 0, 1); }",
                       "long.mp4", rows[i].time, NULL);
        assert_all_pixels(picture, (rw_pixel){rows[i].frame, rows[i].tenths, 0, 255}, "long.mp4");
    }
}

static void a_clock_runs_though_its_channel_is_not_sampled(G_GNUC_UNUSED void **state) {
    static const char *const paths[] = {MEDIA "whole.mp4", "tone.wav"};
    shell(LAVFI "sine=d=4 tone.wav");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(rw_picture) picture =
            draw_input(HEAD "c = vec4(0, iChannelTime[0] / 5.0, 0, 1); }", paths[i], 5, NULL);
        assert_all_pixels(picture, (rw_pixel){0, 51, 0, 255}, paths[i]);
    }
}

static void expect_cut(const char *path, double late) {
    g_autoptr(rw_log) log = rw_log_create();
    assert_null(draw_input(survey, path, late, log));
    assert_string_equal(rw_code_name(first_error(log, path)->code), "cut-short");
    assert_contains(first_error(log, path)->message, "cut short");
    assert_contains(first_error(log, path)->file, path);
}

static void what_is_cut_short_says_so(G_GNUC_UNUSED void **state) {
    expect_cut(MEDIA "cut.mp4", 3.5);
    g_autoptr(rw_picture) whole = draw_input(survey, MEDIA "whole.mp4", 0.5, NULL);
    g_autoptr(rw_picture) early = draw_input(survey, MEDIA "cut.mp4", 0.5, NULL);
    assert_same_picture(early, whole, "the part that is there");
    shell(LAVFI "testsrc2=s=64x48:d=2 -c:v libvpx -deadline realtime a.webm");
    shell(LAVFI "anoisesrc=d=2 a.mp3 a.wav a.ogg a.flac");
    for (const char *const *name =
             (const char *const[]){"a.webm", "a.mp3", "a.wav", "a.ogg", "a.flac", NULL};
         *name; name++) {
        g_autoptr(rw_log) log = rw_log_create();
        g_autoptr(rw_picture) picture = draw_input(survey, *name, 1.9, log);
        assert_true(picture && !rw_log_count(log));
        shell("truncate -s $(($(wc -c <%s) * 2 / 3)) %s", *name, *name);
        expect_cut(*name, 1.9);
    }
    write_file("s.glsl", HEAD "c = texture(iChannel0, p); }");
    expect_shell(RENDER "s.glsl --channel0 a.wav --duration 2 --fps 2 -o a.mp4", 1,
                 "a.wav: error: the file is cut short");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_are_as_in_a_browser),
        IN_SCRATCH_FOLDER(every_orientation_is_turned_upright),
        IN_SCRATCH_FOLDER(an_exr_keeps_its_floats),
        IN_SCRATCH_FOLDER(videos_are_as_in_a_browser),
        IN_SCRATCH_FOLDER(a_video_repeats_and_is_sought),
        IN_SCRATCH_FOLDER(a_clock_runs_though_its_channel_is_not_sampled),
        IN_SCRATCH_FOLDER(what_is_cut_short_says_so)};
    return RUN_TESTS(tests, argv);
}
