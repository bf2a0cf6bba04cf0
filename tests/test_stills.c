// Deep colours, alpha and motion blur on every kind of device, and the files that hold them.
#include "support/media.h"

#include <math.h>

static rw_colour *draw_colours(rw_renderer_desc desc, rw_frame frame) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    rw_colour *colours = g_new0(rw_colour, (size_t)desc.width * desc.height);
    if (!renderer || !rw_renderer_draw(renderer, &frame,
                                       (rw_rows){.colours = colours, .count = desc.height}, log)) {
        give_up("%s", first_error(log, "the drawing")->message);
    }
    return colours;
}

static double to_srgb(double light) {
    return light < 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static void values_are_the_shaders_own(G_GNUC_UNUSED void **state) {
    static const char text[] = "void mainImage(out vec4 c, vec2 at) { if (at.x > 1.0) discard; c = "
                               "vec4(2.5, -1, at.y < 1.0 ? 0.5 : 0.125, 0.25); }";
    static const rw_colour wanted[2][4] = {
        {{1, 0, 0.125F, 1}, {0, 0, 0, 1}, {1, 0, 0.5F, 1}, {0, 0, 0, 1}},
        {{2.5F, -1, 0.125F, 0.25F}, {0, 0, 0, 0}, {2.5F, -1, 0.5F, 0.25F}, {0, 0, 0, 0}}};
    EACH_BACK_END (where, COVER_SHARE) {
        for (uint32_t variant = 0; variant < 4; variant++) {
            rw_renderer_desc desc = on_back_end(text_shader(text, 2, 2), &where);
            desc.keeps_alpha = variant % 2;
            desc.values = variant % 2 ? RW_VALUES_UNCLAMPED : RW_VALUES_FLOATS;
            desc.samples = variant < 2 ? 1 : 5;
            g_autofree rw_colour *got = draw_colours(desc, (rw_frame){0});
            for (size_t i = 0; i < G_N_ELEMENTS(*wanted); i++) {
                rw_colour right = wanted[variant % 2][i];
                assert_true(got[i].red == right.red && got[i].green == right.green &&
                            got[i].blue == right.blue && got[i].alpha == right.alpha);
            }
        }
    }
}

static void what_is_clear_lends_an_edge_no_colour(G_GNUC_UNUSED void **state) {
    static const char text[] = "void mainImage(out vec4 c, vec2 at) { c = at.x < 0.25 ? vec4(1, "
                               "0.2, 0, 1) : vec4(0, 0, 1, 0); }";
    EACH_BACK_END (where, COVER_SHARE) {
        rw_renderer_desc desc = on_back_end(text_shader(text, 2, 1), &where);
        desc.keeps_alpha = true;
        desc.samples = 8;
        g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
        assert_memory_equal(picture->pixels, ((rw_pixel[]){{255, 51, 0, 64}, {0, 0, 255, 0}}),
                            2 * sizeof(rw_pixel));
    }
}

// The edge crosses 32 pixels while the shutter is open, so the light rises evenly across them.
static void motion_is_averaged_in_linear_light(G_GNUC_UNUSED void **state) {
    static const char edge[] = "void mainImage(out vec4 c, vec2 at) { c = vec4(floor(at.x) + 0.5 > "
                               "64.0 * (60.0 * iTime - 3.0)); }\n";
    write_file("plain/image.glsl", edge);
    write_file("buffered/buffer-a.glsl", edge);
    write_file("buffered/image.glsl", "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 c, vec2 "
                                      "at) { c = texelFetch(iChannel0, ivec2(at), 0); }");
    EACH_BACK_END (where, COVER_SHARE) {
        for (const char *const *path = (const char *const[]){"plain", "buffered", NULL}; *path;
             path++) {
            rw_renderer_desc desc = {.shader.path = *path,
                                     .width = 40,
                                     .height = 11,
                                     .samples = 16,
                                     .shutter = 0.5,
                                     .values = RW_VALUES_FLOATS};
            g_autofree rw_colour *got =
                draw_colours(on_back_end(desc, &where), (rw_frame){.number = 3, .time = 0.05});
            for (uint32_t i = 0; i < 40 * 11; i++) {
                assert_within(got[i].green, to_srgb(fmin(floor((i % 40 + 1) / 2.0), 16) / 16),
                              2e-5);
            }
        }
    }
}

static void with_feedback_only_image_is_blurred(G_GNUC_UNUSED void **state) {
    write_file("tabs/buffer-a.glsl", "#iChannel0 \"self\"\nvoid mainImage(out vec4 c, vec2 at) { c "
                                     "= texelFetch(iChannel0, ivec2(0), 0) + 0.125; }");
    write_file("tabs/image.glsl",
               "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 c, vec2 at) { c = "
               "vec4(texelFetch(iChannel0, ivec2(0), 0).x, iTime > 1.5, 0, 1); }");
    rw_renderer_desc desc = {.shader.path = "tabs",
                             .device = RW_DEVICE_INTERP,
                             .width = 1,
                             .height = 1,
                             .fps = 1,
                             .shutter = 1,
                             .values = RW_VALUES_FLOATS};
    g_autofree rw_colour *got = draw_colours(desc, (rw_frame){.number = 1, .time = 1});
    assert_true(got->red == 0.25F);
    assert_within(got->green, to_srgb(0.5), 2e-5);
}

static void deep_files_keep_their_values(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { c = at.y > 1.0 ? vec4(2.5, -1, "
                         "1000.0 / 65535.0, 0.25) : vec4(0.5); }");
    shell("for o in '--alpha -o a.exr' '--bits 16 -o half.exr' '--alpha --bits 16 -o a.png' "
          "'--alpha -o b.png' '-o a.JPEG --quality 100'; do raywalk render s.glsl --device cpu "
          "--size 1x2 $o; done");
    g_autoptr(GBytes) exr = decode_media("a.exr", "-pix_fmt gbrapf32le -f rawvideo");
    assert_memory_equal(g_bytes_get_data(exr, NULL),
                        ((float[]){-1, 0.5F, 1000.0F / 65535, 0.5F, 2.5F, 0.5F, 0.25F, 0.5F}),
                        8 * sizeof(float));
    // ffmpeg 8 keeps halves as they are, and would clamp them on the way to floats.
    g_autofree char *layout = probe_stream("half.exr", "v", "pix_fmt");
    g_autoptr(GBytes) half = decode_media("half.exr", "-f rawvideo");
    assert_true(g_str_equal(layout, "gbrpf16le")
                    ? ((const uint16_t *)g_bytes_get_data(half, NULL))[4] == 0x4100
                    : ((const float *)g_bytes_get_data(half, NULL))[4] == 2.5F);
    expect_printed(
        "65535 0 1000 16384 32768 32768 32768 32768",
        "ffmpeg -v error -i a.png -pix_fmt rgba64le -f rawvideo - | od -An -tu2 | xargs");
    expect_printed("255 0 4 64 128 128 128 128",
                   "ffmpeg -v error -i b.png -pix_fmt rgba -f rawvideo - | od -An -tu1 | xargs");
    shell("raywalk render s.glsl --device cpu --size 1x2 --bits 16 -o c.png --expect a.JPEG "
          "--tolerance 2");
}

static void a_scene_gives_distances_normals_and_coverage(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_SHARE) {
        rw_renderer_desc desc = on_back_end(
            text_shader("float map(vec3 p) { return length(p) - 1.0; }", 41, 41), &where);
        desc.scene = (rw_scene_desc){
            .eye = &(rw_vector){4, 0, 0}, .zoom = &(double){1}, .shade = RW_SHADE_DEPTH};
        desc.values = RW_VALUES_UNCLAMPED;
        desc.keeps_alpha = true;
        g_autofree rw_colour *depths = draw_colours(desc, (rw_frame){0});
        desc.scene.shade = RW_SHADE_NORMALS;
        g_autofree rw_colour *normals = draw_colours(desc, (rw_frame){0});
        for (uint32_t up = 0; up < 8; up++) {
            size_t at = (20 - up) * 41 + 20;
            double angle = atan(up / 41.0);
            double along = 4 * cos(angle) - sqrt(1 - pow(4 * sin(angle), 2));
            assert_within(depths[at].red, along, 5e-3);
            assert_within(normals[at].red, 4 - along * cos(angle), 5e-3);
            assert_within(normals[at].green, along * sin(angle), 5e-3);
            assert_true(depths[at].alpha == 1);
        }
        assert_true(depths[0].red == INFINITY && depths[0].alpha == 0 && normals[0].red == 0);
    }
}

// It has three bands, and many chunks of noise.
static void bands_join_up(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { uvec2 u = uvec2(at); c = vec4(u.y "
                         "& 255u, u.y >> 8, u.x * u.x * u.y >> 5 & 255u, 0) / 255.0; }");
    shell("raywalk render s.glsl --device cpu --size 1100x2001 --bits 16 -o a.png");
    g_autoptr(GBytes) file = decode_media("a.png", "-pix_fmt rgb48le -f rawvideo");
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    for (uint32_t i = 0; i < 1100 * 2001; i += 7) {
        uint32_t x = i % 1100;
        uint32_t y = 2000 - i / 1100;
        const uint8_t *pixel = bytes + (size_t)6 * i;
        assert_true(pixel[1] + 256U * pixel[3] == y && pixel[5] == (uint8_t)(x * x * y >> 5));
    }
}

// All are open at once, so that each encoder has another address.
static void the_same_pixels_give_the_same_file(G_GNUC_UNUSED void **state) {
    enum {
        COPIES = 200,
        WIDTH = 4,
        HEIGHT = 32
    };
    rw_pixel pixels[WIDTH * HEIGHT];
    for (uint32_t i = 0; i < G_N_ELEMENTS(pixels); i++) {
        uint8_t row = (uint8_t)(i / WIDTH + 1);
        pixels[i] = (rw_pixel){(uint8_t)(i % WIDTH ? row : row * row), (uint8_t)(2 * row),
                               (uint8_t)(3 * row), UINT8_MAX};
    }
    g_autoptr(rw_log) log = rw_log_create();
    rw_output *outputs[COPIES];
    for (uint32_t i = 0; i < COPIES; i++) {
        g_autofree char *path = g_strdup_printf("%u.png", i);
        outputs[i] =
            rw_output_open(&(rw_output_desc){.path = path, .width = WIDTH, .height = HEIGHT}, log);
        assert_non_null(outputs[i]);
    }
    for (uint32_t i = 0; i < COPIES; i++) {
        assert_true(rw_output_write(outputs[i], (rw_rows){.pixels = pixels, .count = HEIGHT}, log));
        assert_true(rw_output_finish(outputs[i], log));
        rw_output_destroy(outputs[i]);
    }
    expect_printed("1", "cksum *.png | cut -d ' ' -f 1 | sort -u | wc -l");
    g_autoptr(rw_picture) picture = rw_picture_read("0.png", log);
    assert_non_null(picture);
    assert_memory_equal(picture->pixels, pixels, sizeof pixels);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_the_shaders_own),
        cmocka_unit_test(what_is_clear_lends_an_edge_no_colour),
        IN_SCRATCH_FOLDER(motion_is_averaged_in_linear_light),
        IN_SCRATCH_FOLDER(with_feedback_only_image_is_blurred),
        IN_SCRATCH_FOLDER(deep_files_keep_their_values),
        cmocka_unit_test(a_scene_gives_distances_normals_and_coverage),
        IN_SCRATCH_FOLDER(bands_join_up),
        IN_SCRATCH_FOLDER(the_same_pixels_give_the_same_file)};
    return RUN_TESTS(tests, argv);
}
