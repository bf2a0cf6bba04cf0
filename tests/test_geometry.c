// The two teaching examples, against geometry worked out here; and that every example draws.
#include "support/support.h"

#include <math.h>

typedef struct {
    double x, y, z;
} vector;

static double dot(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static const uint32_t sizes[][2] = {{160, 90}, {75, 131}};

// The eye circles at radius 5 and height 3, so the point (1, 0, 0) turns the other way before it.
static vector point_on_screen(double time, uint32_t width, uint32_t height) {
    double pitch = atan2(3, 5);
    double towards_eye = sin(time);
    double depth = hypot(3, 5) - towards_eye * cos(pitch);
    double scale = 2 * MIN(width, height) / depth;
    return (vector){width / 2.0 + cos(time) * scale,
                    height / 2.0 - towards_eye * sin(pitch) * scale, 0.095 * scale};
}

static void assert_point_lands(const back_end *where, double time, uint32_t width,
                               uint32_t height) {
    rw_renderer_desc desc = {.shader.path = PROJECT_FOLDER "/examples/tutorial/2-camera.glsl",
                             .width = width,
                             .height = height};
    g_autoptr(rw_picture) picture = draw(on_back_end(desc, where), (rw_frame){.time = time});
    vector sum = {0};
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            double weight = pixel_at(picture, x, y).red / 255.0;
            sum = (vector){sum.x + weight * (x + 0.5), sum.y + weight * (y + 0.5), sum.z + weight};
        }
    }
    vector wanted = point_on_screen(time, width, height);
    assert_true(hypot(sum.x / sum.z - wanted.x, sum.y / sum.z - wanted.y) < 0.25);
    assert_true(fabs(sqrt(sum.z / G_PI) - wanted.z) < 0.25);
}

static void point_lands_on_its_projection(G_GNUC_UNUSED void **state) {
    uint32_t drawn = 0;
    EACH_BACK_END (where, COVER_SHARE) {
        for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
            assert_point_lands(&where, 1.3 * ++drawn, sizes[i][0], sizes[i][1]);
        }
    }
}

// Negative too near the outline to say.
static double sphere_brightness(double screen_x, double screen_y) {
    vector ray = {screen_x * tan(G_PI / 6), screen_y * tan(G_PI / 6), -1};
    double nearest = 3 / dot(ray, ray);
    double miss = sqrt(9 - 3 * nearest);
    if (miss > 0.98) {
        return miss > 1.02 ? 0 : -1;
    }
    double along = nearest - sqrt((1 - miss * miss) / dot(ray, ray));
    vector normal = {along * ray.x, along * ray.y, 3 - along};
    return fmax(dot(normal, (vector){-1, 2, 2}) / 3, 0.1);
}

static void assert_sphere_is_lit(const back_end *where, uint32_t width, uint32_t height) {
    rw_renderer_desc desc = {.shader.path = PROJECT_FOLDER "/examples/tutorial/5-light.frag",
                             .width = width,
                             .height = height};
    g_autoptr(rw_picture) picture = draw(on_back_end(desc, where), (rw_frame){0});
    double side = MIN(width, height);
    uint32_t bright = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            double wanted =
                sphere_brightness((2 * x + 1.0 - width) / side, (2 * y + 1.0 - height) / side);
            uint8_t got = pixel_at(picture, x, y).green;
            if (wanted >= 0 && fabs(got - 255 * wanted) > 1) {
                give_up("with %s, pixel %u,%u is %u, not %.1f", where->debug, x, y, got,
                        255 * wanted);
            }
            bright += wanted > 0.5;
        }
    }
    assert_true(bright > 500);
}

static void sphere_has_lambert_light(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_SHARE) {
        const uint32_t *size = sizes[next_rotation() % G_N_ELEMENTS(sizes)];
        assert_sphere_is_lit(&where, size[0], size[1]);
    }
}

static void assert_folder_draws(const char *folder) {
    g_auto(GStrv) files = project_files(folder);
    for (char **file = files; *file; file++) {
        if (g_str_has_suffix(*file, ".json") || g_str_has_suffix(*file, ".ipynb")) {
            continue;
        }
        g_autoptr(rw_log) log = rw_log_create();
        g_autoptr(rw_picture) picture =
            try_drawing(&(rw_renderer_desc){.shader.path = *file, .width = 64, .height = 36},
                        (rw_frame){0}, log);
        if (!picture || rw_log_count(log)) {
            give_up("%s: %s", *file, rw_log_entry(log, 0)->message);
        }
        bool varies = false;
        for (uint32_t i = 1; i < picture->width * picture->height; i++) {
            varies |= picture->pixels[i].green != picture->pixels[0].green;
        }
        assert_true(varies);
    }
}

static void examples_draw_something_without_warnings(G_GNUC_UNUSED void **state) {
    assert_folder_draws("examples");
    assert_folder_draws("examples/solids");
    assert_folder_draws("examples/tutorial");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(point_lands_on_its_projection),
        cmocka_unit_test(sphere_has_lambert_light),
        cmocka_unit_test(examples_draw_something_without_warnings),
    };
    return RUN_TESTS(tests, argv);
}
