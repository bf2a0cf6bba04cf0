// The renderer of the public interface.
#include "cpu/jit/jit.h"
#include "support/support.h"

#include <string.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"

static const rw_pixel black = {0, 0, 0, 255};
static const rw_pixel green = {0, 255, 0, 255};

static void assert_pixel(const rw_picture *picture, uint32_t x, uint32_t y, rw_pixel wanted) {
    rw_pixel got = pixel_at(picture, x, y);
    assert_memory_equal(&got, &wanted, sizeof got);
}

static void picture_does_not_depend_on_threads_width_or_bands(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader(HEAD "float v = sin(p.x * p.y); for (; v < p.x; v += 7.3) c.r += fract(sin(v) "
                         "* 9e3) * 0.1;\nc.gb = vec2(dFdx(v), dFdy(c.r)) + 0.5; }",
                    75, 43);
    desc.samples = 3;
    desc.threads = 1;
    g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){0});
    const rw_instruction_set *best = rw_instruction_set_at(0);
    for (uint32_t i = 0; 1U << i <= RW_MAX_PARTS; i++) {
        uint32_t lanes = (best ? best->lanes : 1) << i;
        g_autofree char *width = g_strdup_printf("width=%u", lanes);
        g_autofree char *described =
            best ? g_strdup_printf(", %u lanes", lanes) : g_strdup("interpreter");
        desc.debug = width;
        desc.threads = 2 + 3 * i;
        g_autoptr(rw_log) log = rw_log_create();
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
        assert_contains(rw_renderer_describe(renderer)->device.description, described);
        g_autofree rw_pixel *pixels = g_new0(rw_pixel, (size_t)desc.width * desc.height);
        for (rw_rows rows = {0}; rows.first < desc.height; rows.first += rows.count) {
            rows.count = MIN(1 + 5 * i, desc.height - rows.first);
            rows.pixels = pixels + (size_t)rows.first * desc.width;
            assert_true(rw_renderer_draw(renderer, &(rw_frame){0}, rows, log));
        }
        assert_same_picture(
            &(rw_picture){.width = desc.width, .height = desc.height, .pixels = pixels}, wanted,
            width);
    }
}

static void started_rows_are_collected_in_order(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        HEAD "c.rgb = vec3(fract(p / 13.0), dFdy(p.y * p.y) / 99.0 + iTime); }", 19, 23);
    desc.samples = 2;
    EACH_BACK_END (where, COVER_SHARE) {
        desc = on_back_end(desc, &where);
        g_autoptr(rw_log) log = rw_log_create();
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
        const rw_frame frames[] = {{.time = 0}, {.time = 0.3}};
        g_autoptr(rw_picture) first = draw_with(renderer, frames[0], log);
        assert_true(rw_renderer_start(renderer, &frames[0], 0, 4, log));
        g_autoptr(rw_picture) second = draw_with(renderer, frames[1], log);
        for (uint32_t band = 0; band < 5; band++) {
            rw_rows rows;
            assert_true(band == 4 ||
                        rw_renderer_start(renderer, &frames[1 - band % 2], 4 * band + 4, 4, log));
            assert_true(band == 4 || !rw_renderer_start(renderer, &frames[0], 0, 1, log));
            assert_true(rw_renderer_collect(renderer, &rows, log));
            assert_int_equal(rows.first, 4 * band);
            assert_memory_equal(
                rows.pixels, (band % 2 ? second : first)->pixels + (size_t)rows.first * desc.width,
                sizeof(rw_pixel) * 4 * desc.width);
        }
        assert_false(rw_renderer_collect(renderer, &(rw_rows){0}, log));
    }
}

static void discard_leaves_black_and_neighbours_keep_their_derivatives(G_GNUC_UNUSED void **state) {
    static const char *const shaders[] = {
        HEAD "if (p.x < 1.0) discard; float v; for (int i = iFrame; i < 4; i++) v += p.x; c.g = "
             "dFdx(v) / 4.0; c.r = c.g - 1.0; }",
        HEAD "c.g = 1.0; while (p.x < 1.0) discard; }",
        HEAD "while (p.x < 1.0) discard; c.g = dFdx(p.x); }",
        "void drop() { discard; }" HEAD "c.g = 1.0; if (p.x < 1.0) drop(); }",
    };
    EACH_BACK_END (where, COVER_SHARE) {
        for (size_t i = 0; i < G_N_ELEMENTS(shaders); i++) {
            g_autoptr(rw_picture) picture =
                draw(on_back_end(text_shader(shaders[i], 2, 1), &where), (rw_frame){0});
            assert_pixel(picture, 0, 0, black);
            assert_pixel(picture, 1, 0, green);
        }
    }
}

// Half of the light of white is 188 in sRGB, and a flat colour stays as it is.
static void samples_are_averaged_in_linear_light(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(HEAD "c.rgb = vec3(step(0.5, p), 0.2); }", 1, 1);
    desc.samples = 64;
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
    assert_pixel(picture, 0, 0, (rw_pixel){188, 188, 51, 255});
}

static void nan_is_black_and_assertions_paint(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture =
        draw(text_shader(HEAD "c = vec4(sqrt(-p.x)); st_assert(p.x < 1.0, int(p.x) - 1); }", 5, 1),
             (rw_frame){0});
    const rw_pixel wanted[] = {
        black, {255, 0, 0, 255}, green, {0, 0, 255, 255}, {255, 255, 0, 255}};
    assert_memory_equal(picture->pixels, wanted, sizeof wanted);
}

static void own_uniforms_can_be_set(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        "struct Lamp { bool on; ivec2 at; }; uniform Lamp lamps[2]; uniform float gains[3];\n" HEAD
        "c.rgb = vec3(lamps[int(p.x)].on, vec2(lamps[1].at) * gains[int(p.x) + 1] / 255.0); }",
        2, 1);
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    assert_true(rw_renderer_set(renderer, "lamps[1].on", (double[]){1}, 1, log));
    assert_true(rw_renderer_set(renderer, "lamps[1].at", (double[]){3, 5}, 2, log));
    assert_true(rw_renderer_set(renderer, "gains", (double[]){0, 10, 20}, 3, log));
    assert_false(rw_renderer_set(renderer, "lamps[1].at", (double[]){3, 5.5}, 2, log));
    assert_contains(first_error(log, "fraction")->message, "cannot hold 5.5");
    g_autoptr(rw_picture) picture = draw_with(renderer, (rw_frame){0}, log);
    assert_pixel(picture, 0, 0, (rw_pixel){0, 30, 50, 255});
    assert_pixel(picture, 1, 0, (rw_pixel){255, 60, 100, 255});
}

static void bad_descriptors_are_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    assert_null(rw_renderer_create(&(rw_renderer_desc){0}, log));
    rw_renderer_desc desc = text_shader(HEAD "}", 4, 4);
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    assert_false(
        rw_renderer_draw(renderer, &(rw_frame){0}, (rw_rows){(rw_pixel[8]){{0}}, NULL, 3, 2}, log));
    desc.debug = "width=3";
    assert_null(rw_renderer_create(&desc, log));
    assert_int_equal(rw_log_count(log), 3);
}

static char *optimised(const char *text) {
    rw_renderer_desc desc = text_shader(text, 1, 1);
    g_autoptr(rw_log) log = rw_log_create();
    desc.debug = "validate,print=lower";
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    assert_non_null(renderer);
    return g_strdup(rw_renderer_describe(renderer)->listing);
}

static void assert_entry(const char *text, const char *operation, bool is_there) {
    g_autofree char *listing = optimised(text);
    if ((strstr(strstr(listing, "function entry"), operation) != NULL) != is_there) {
        give_up("%s should%s be in the entry of\n%s", operation, is_there ? "" : " not", listing);
    }
}

static void passes_remove_what_they_should(G_GNUC_UNUSED void **state) {
    assert_entry(HEAD "c.r = sqrt(p.x); }", "sqrt", true);
    assert_entry("float t; float f(float x) { return x * sqrt(t); }" HEAD
                 "t = iTime; c.r = f(p.x); }",
                 "sqrt", false);
    assert_entry(HEAD
                 "float a[3]; for (int i = 0; i < 3; i++) a[i] = p.x * float(i); c.r = a[2]; }",
                 "store", false);
    assert_entry(HEAD "float a[3]; a[int(p.y)] = p.x; c.r = a[2]; }", "store", true);
    assert_entry(HEAD "float t; for (int i = 0; i < 99 && t < p.x; i++) t += p.y; c.r = p.x; }",
                 "loop", false);
    assert_entry(HEAD "float t; while (t < p.x) t += p.y; c.r = p.x; }", "loop", true);
    assert_entry("float f(float x) { if (x < 1.0) return x; return 2.0 - x; }" HEAD
                 "c.r = f(p.x); }",
                 " if ", false);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(picture_does_not_depend_on_threads_width_or_bands),
        cmocka_unit_test(started_rows_are_collected_in_order),
        cmocka_unit_test(discard_leaves_black_and_neighbours_keep_their_derivatives),
        cmocka_unit_test(samples_are_averaged_in_linear_light),
        cmocka_unit_test(nan_is_black_and_assertions_paint),
        cmocka_unit_test(own_uniforms_can_be_set),
        cmocka_unit_test(bad_descriptors_are_refused),
        cmocka_unit_test(passes_remove_what_they_should),
    };
    return RUN_TESTS(tests, argv);
}
