// Adaptive sampling gives nearly the full picture, and the same one however the work is divided.
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SAMPLES = 16,
    TOLERANCE = 4,
    RIM = 4 // where a line ends, and so can be followed from one side only
};

// A smooth ground, a disc that moves, and a patch of noise.
static const char scene[] =
    "void mainImage(out vec4 c, vec2 p) { p /= iResolution.y;\n"
    "    c = vec4(p, 0.5 + 0.2 * sin(5.0 * p.x), 1.0);\n"
    "    if (length(p - vec2(0.4 + 6.0 * iTime, 0.5)) < 0.2) c.rgb = vec3(0.9, 0.1, 0.1);\n"
    "    if (p.y < 0.1) c.rgb = vec3(fract(p.x * p.y * 9137.0)); }";

static rw_renderer_desc sampled(const char *text, uint32_t side, bool is_adaptive) {
    rw_renderer_desc desc = text_shader(text, side + 1, side);
    desc.device = RW_DEVICE_CPU;
    desc.samples = SAMPLES;
    desc.is_adaptive = is_adaptive;
    return desc;
}

static double share_far_apart(const rw_picture *a, const rw_picture *b) {
    size_t count = (size_t)a->width * a->height;
    size_t far = 0;
    for (size_t i = 0; i < count; i++) {
        rw_pixel p = a->pixels[i];
        rw_pixel q = b->pixels[i];
        far +=
            MAX(MAX(abs(p.red - q.red), abs(p.green - q.green)), abs(p.blue - q.blue)) > TOLERANCE;
    }
    return (double)far / (double)count;
}

static void it_is_near_the_full_picture_on_every_device(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_DEVICE_KINDS) {
        for (uint32_t is_open = 0; is_open < 2; is_open++) {
            rw_renderer_desc desc = on_back_end(sampled(scene, 63, false), &where);
            desc.shutter = is_open;
            g_autoptr(rw_picture) full = draw(desc, (rw_frame){0});
            desc.is_adaptive = true;
            g_autoptr(rw_picture) adaptive = draw(desc, (rw_frame){0});
            assert_within(share_far_apart(adaptive, full), 0, 0.005);
        }
    }
}

// The shader can tell: a mean of squares depends on which samples it has, but only by a little.
static void smooth_pixels_take_fewer_samples(G_GNUC_UNUSED void **state) {
    static const char text[] = "void mainImage(out vec4 c, vec2 p) { p = fract(p) - 0.5;\n"
                               "    c = vec4(0.5 + 0.001 * p.x * p.x); }";
    rw_colour colours[2][33];
    for (uint32_t is_adaptive = 0; is_adaptive < 2; is_adaptive++) {
        rw_renderer_desc desc = sampled(text, 32, is_adaptive);
        desc.values = RW_VALUES_UNCLAMPED;
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
        assert_true(rw_renderer_draw(renderer, &(rw_frame){0},
                                     (rw_rows){.colours = colours[is_adaptive], .count = 1}, NULL));
    }
    uint32_t different = 0;
    for (size_t x = 0; x < G_N_ELEMENTS(*colours); x++) {
        different += fabsf(colours[0][x].red - colours[1][x].red) > 2e-6F;
    }
    assert_in_range(different, 25, 33);
}

static void a_thin_line_is_unbroken_at_any_angle(G_GNUC_UNUSED void **state) {
    static const char text[] =
        "void mainImage(out vec4 c, vec2 p) { p -= 0.5 * iResolution.xy + 0.1 * iTime;\n"
        "    c = vec4(abs(dot(p, vec2(cos(iTime), sin(iTime)))) < 0.125); }";
    const rw_renderer_desc descs[] = {sampled(text, 96, false), sampled(text, 96, true)};
    g_autoptr(rw_renderer) full = rw_renderer_create(&descs[0], NULL);
    g_autoptr(rw_renderer) adaptive = rw_renderer_create(&descs[1], NULL);
    for (uint32_t degrees = 0; degrees < 180; degrees++) {
        const rw_frame frame = {.time = degrees * G_PI / 180};
        g_autoptr(rw_picture) wanted = draw_with(full, frame, NULL);
        g_autoptr(rw_picture) got = draw_with(adaptive, frame, NULL);
        for (uint32_t y = RIM; y < got->height - RIM; y++) {
            size_t first = (size_t)y * got->width + RIM;
            if (memcmp(got->pixels + first, wanted->pixels + first,
                       (got->width - 2 * RIM) * sizeof(rw_pixel)) != 0) {
                give_up("the line at %u degrees is broken in row %u", degrees, y);
            }
        }
    }
}

static void bands_and_threads_change_nothing(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = sampled(scene, 151, true);
    desc.threads = 1;
    g_autoptr(rw_picture) whole = draw(desc, (rw_frame){0});
    g_autoptr(rw_picture) divided = draw(desc, (rw_frame){.time = 1});
    desc.threads = 3;
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    for (uint32_t first = 0, count = 1; first < desc.height; first += count, count += 6) {
        const rw_rows rows = {.pixels = divided->pixels + (size_t)first * desc.width,
                              .first = first,
                              .count = MIN(count, desc.height - first)};
        assert_true(rw_renderer_draw(renderer, &(rw_frame){0}, rows, NULL));
    }
    assert_same_picture(divided, whole, "a picture in bands");
}

static void what_stands_still_does_not_flicker(G_GNUC_UNUSED void **state) {
    const rw_renderer_desc desc = sampled(scene, 120, true);
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    g_autoptr(rw_picture) first = draw_with(renderer, rw_renderer_frame(renderer, 0), NULL);
    g_autoptr(rw_picture) second = draw_with(renderer, rw_renderer_frame(renderer, 1), NULL);
    size_t half = (size_t)desc.width * desc.height / 2;
    size_t rim = (size_t)desc.width * 24;
    assert_memory_not_equal(first->pixels + half, second->pixels + half,
                            desc.width * sizeof(rw_pixel));
    assert_memory_equal(first->pixels, second->pixels, rim * sizeof(rw_pixel));
    assert_memory_equal(first->pixels + 2 * half - rim, second->pixels + 2 * half - rim,
                        rim * sizeof(rw_pixel));
}

static void it_is_part_of_the_fingerprint(G_GNUC_UNUSED void **state) {
    rw_fingerprint prints[2];
    for (uint32_t is_adaptive = 0; is_adaptive < 2; is_adaptive++) {
        const rw_renderer_desc desc = sampled(scene, 8, is_adaptive);
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
        assert_true(rw_renderer_fingerprint(renderer, &prints[is_adaptive], NULL));
    }
    assert_string_not_equal(prints[0].settings, prints[1].settings);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_near_the_full_picture_on_every_device),
        cmocka_unit_test(smooth_pixels_take_fewer_samples),
        cmocka_unit_test(a_thin_line_is_unbroken_at_any_angle),
        cmocka_unit_test(bands_and_threads_change_nothing),
        cmocka_unit_test(what_stands_still_does_not_flicker),
        cmocka_unit_test(it_is_part_of_the_fingerprint)};
    return RUN_TESTS(tests, argv);
}
