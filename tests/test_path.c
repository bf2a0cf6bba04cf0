// The path tracer, against closed forms.
#include "base/geometry.h"
#include "support/light.h"
#include "support/media.h"

#define PATHS "#pragma raywalk shade path\n"
#define FROM_ABOVE "#pragma raywalk eye 0,1,0 ortho fov 90\n" // which shows from -1 to 1
#define PLANE "float map(vec3 p) { return p.y; }\n"
#define MATTE(grey) "Material(vec3(" #grey "), 1.0, 0.0, vec3(0))"
#define GLOW(light) "Material(vec3(0), 1.0, 0.0, vec3(" #light "))"
#define MATERIAL(value) "Material material(vec3 p) { return " value "; }\n"

static rw_picture *trace(const char *text, uint32_t side, uint32_t samples) {
    rw_renderer_desc desc = text_shader(text, side, side);
    desc.samples = samples;
    return draw_light(desc);
}

static void assert_near(double got, double wanted, double share, const char *what) {
    if (!(fabs(got - wanted) <= share * wanted)) {
        give_up("%s is %.5g, and not within %g %% of %.5g", what, got, 100 * share, wanted);
    }
    if (tests_everything()) {
        print_message("%s: %.5g for %.5g\n", what, got, wanted);
    }
}

// Each column of open, hollow balls has a roughness, and each row a metalness or is glass.
static const char furnace[] =
    PATHS "#pragma raywalk background 1,1,1 eye 0,0,9 ortho fov 25\n"
          "float map(vec3 p) {\n"
          "    p.xy = mod(clamp(p.xy, -1.99, 1.99), 1.0) - 0.5;\n"
          "    return max(abs(length(p) - 0.4) - 0.04, p.z + 0.5 * p.y - 0.36);\n"
          "}\n"
          "Material material(vec3 p) {\n"
          "    vec2 cell = (floor(p.xy) + 2.0) / vec2(3, 2);\n"
          "    if (cell.y > 1.2) return glassMaterial(vec3(1), cell.x, 1.5);\n"
          "    return Material(vec3(1), cell.x, cell.y, vec3(0));\n"
          "}\n";

static void white_things_vanish_in_white_light(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture = trace(furnace, 32, 256);
    double worst = 1;
    for (uint32_t i = 0; i < 32 * 32; i++) {
        double own = light_at(picture, i % 32, i / 32);
        worst = fabs(own - 1) > fabs(worst - 1) ? own : worst;
    }
    assert_near(worst, 1, 0.02, "the worst pixel");
    assert_near(mean_light(picture), 1, 0.002, "the mean");
}

// A ball of radiance L and radius r gives a plane pi L r^2 cos / d^2.
static void assert_lit_by_ball(const rw_picture *picture, const char *what) {
    for (uint32_t x = 0; x < picture->width; x += 3) {
        double across = 2 * (x + 0.5) / picture->width - 1;
        double away = sqrt(across * across + 1.0 / picture->width / picture->width + 4);
        assert_near(light_at(picture, x, picture->height / 2),
                    0.5 * 40 * 0.09 * 2 / (away * away * away), 0.02, what);
    }
}

static void a_lamp_lights_a_plane_on_every_device(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_DEVICE_KINDS) {
        rw_renderer_desc desc = text_shader(
            PATHS FROM_ABOVE
            "#pragma raywalk background 0,0,0 lamp 0,2,0,0.3,40,40,40\n" PLANE MATERIAL(MATTE(0.5)),
            8, 8);
        desc.samples = 32;
        g_autoptr(rw_picture) picture = draw_light(on_back_end(desc, &where));
        assert_lit_by_ball(picture, "the plane under a lamp");
    }
}

// With so few samples, it must have been sought.
static void a_glowing_surface_lights_as_a_lamp_does(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture =
        trace(PATHS FROM_ABOVE
              "#pragma raywalk background 0,0,0\n"
              "float map(vec3 p) { return min(p.y, length(p - vec3(0, 2, 0)) - 0.3); }\n" MATERIAL(
                  "p.y > 1.0 ? " GLOW(40) " : " MATTE(0.5)),
              8, 256);
    assert_lit_by_ball(picture, "the plane under a glowing ball");
}

static void the_sun_has_its_colour_at_any_size(G_GNUC_UNUSED void **state) {
    static const char *const sizes[] = {"0.5", "40"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *text = g_strdup_printf(
            PATHS FROM_ABOVE "#pragma raywalk background 0,0,0 sun 2,2,2 light 3,4,0 exposure 1\n"
                             "#pragma raywalk sun-size %s\n" PLANE MATERIAL(MATTE(0.5)),
            sizes[i]);
        g_autoptr(rw_picture) picture = trace(text, 4, 64);
        assert_near(mean_light(picture), 2 * 2 * 0.5 * 0.8, 0.01, "the plane in the sun");
    }
}

// Only what passes through the slab comes from the glowing ground.
static void a_slab_passes_what_fresnel_and_beer_say(G_GNUC_UNUSED void **state) {
    static const char *const eyes[] = {"0,4,0", "3.4641016,2,0"};
    for (size_t i = 0; i < G_N_ELEMENTS(eyes); i++) {
        g_autofree char *text = g_strdup_printf(
            PATHS "#pragma raywalk background 0,0,0 ortho fov 5 eye %s\n"
                  "float map(vec3 p) { return min(abs(p.y) - 0.25, p.y + 2.0); }\n" MATERIAL(
                      "p.y > -1.0 ? glassMaterial(vec3(0.5), 0.0, 1.5) : " GLOW(1)),
            eyes[i]);
        g_autoptr(rw_picture) picture = trace(text, 8, 512);
        double outside = i ? 0.5 : 1;
        double inside = sqrt(1 - (1 - outside * outside) / 2.25);
        double mirrored = (pow((outside - 1.5 * inside) / (outside + 1.5 * inside), 2) +
                           pow((1.5 * outside - inside) / (1.5 * outside + inside), 2)) /
                          2;
        double clear = pow(0.5, 0.5 / inside);
        assert_near(mean_light(picture),
                    pow(1 - mirrored, 2) * clear / (1 - pow(mirrored * clear, 2)), 0.01,
                    "the light through a slab");
    }
}

static void what_is_sunk_in_glass_is_seen(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture =
        trace(PATHS FROM_ABOVE "#pragma raywalk background 0,0,0\n"
                               "float map(vec3 p) { return p.y - 0.5; }\n" MATERIAL(
                                   "p.y > 0.0 ? glassMaterial(vec3(0.25), 0.0, 1.5) : " GLOW(1)),
              8, 256);
    assert_near(mean_light(picture), 0.96 * 0.5, 0.01, "the ground under glass");
}

// An edge at twice the distance that is in focus is blurred by a disc as wide as the lens.
static void a_lens_blurs_an_edge_by_its_disc(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture = trace(
        PATHS
        "#pragma raywalk background 0,0,0 eye 0,4,0 zoom 2 aperture 1.5 focus 2\n" PLANE MATERIAL(
            "p.x > 0.0 ? " GLOW(1) " : " GLOW(0)),
        32, 256);
    for (uint32_t x = 2; x < 32; x += 3) {
        double sum = 0;
        for (uint32_t y = 0; y < 32; y++) {
            sum += light_at(picture, x, y) / 32;
        }
        double share = CLAMP(((x + 0.5) / 16 - 1) / 0.75, -1, 1);
        assert_near(1 + sum, 1.5 + (asin(share) + share * sqrt(1 - share * share)) / G_PI, 0.005,
                    "one more than the light across the edge");
    }
}

static void even_fog_stops_its_share_and_keeps_its_energy(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) dark =
        trace(PATHS FROM_ABOVE "#pragma raywalk background 0,0,0 density mist fog-colour 0,0,0\n"
                               "float mist(vec3 p) { return 0.8; }\n" PLANE MATERIAL(GLOW(1)),
              8, 256);
    assert_near(mean_light(dark), exp(-0.8), 0.01, "the light through fog");
    g_autoptr(rw_picture) white =
        trace(PATHS "#pragma raywalk background 1,1,1 density puff anisotropy 0.6\n"
                    "float puff(vec3 p) { return length(p) < 1.0 ? 3.0 : 0.0; }\n",
              8, 16);
    assert_near(mean_light(white), 1, 0.002, "a white cloud in white light");
}

// The sun is overhead, so light that is scattered once has the same way in as out.
static void fog_scatters_the_sun_by_its_phase(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture =
        trace(PATHS FROM_ABOVE
              "#pragma raywalk background 0,0,0 light 0,1,0 sun 1,1,1 sun-size 1 bounces 1\n"
              "#pragma raywalk density layer anisotropy -0.3\n"
              "float layer(vec3 p) { return float(abs(p.y) < 0.5 && length(p.xz) < 2.0); }\n",
              8, 512);
    double phase = (1 - 0.09) / (4 * G_PI * pow(0.7, 3));
    assert_near(mean_light(picture), G_PI * phase * (1 - exp(-2)) / 2, 0.02, "sunlit fog");
}

static void no_light_leaks_through_a_thin_wall(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) picture =
        trace(PATHS "#pragma raywalk eye 0,0,0.9 fov 140 background 1e3,1e3,1e3 light 1,1,1\n"
                    "#pragma raywalk lamp 0,1.3,0,0.29,1e6,1e6,1e6 bounces 16\n"
                    "float map(vec3 p) { return abs(sdBox(p, vec3(1))) - (p.x > 0.0 ? 1e-5 : 0.0); "
                    "}\n" MATERIAL("Material(vec3(0.9), p.y * p.y, p.z * p.z, vec3(0))"),
              16, 64);
    assert_true(mean_light(picture) == 0);
}

// Its sun is two texels of 64 by 32, 30 to 36 degrees from the top.
static void a_panorama_is_sought_where_it_is_bright(G_GNUC_UNUSED void **state) {
    write_file("sun.glsl",
               "void mainImage(out vec4 c, vec2 at) {\n"
               "    c = vec4(abs(at.x - 20.0) < 1.0 && at.y == 26.5 ? 500.25 : 0.25);\n}");
    shell("raywalk render sun.glsl --size 64x32 -o sun.exr");
    g_autoptr(rw_picture) picture = trace(
        PATHS FROM_ABOVE "#pragma raywalk background sun.exr\n" PLANE MATERIAL(MATTE(0.5)), 8, 256);
    double band = (pow(sin(G_PI * 6 / 32), 2) - pow(sin(G_PI * 5 / 32), 2)) * 2 / 64;
    assert_near(mean_light(picture), 0.5 * (0.25 + 500 * band), 0.02, "the plane in a panorama");
    assert_near(light_at(picture, 3, 3), mean_light(picture), 0.15, "one pixel of it");
}

static rw_renderer *open_starter(uint32_t samples, bool is_adaptive, bool keeps_samples) {
    rw_renderer_desc desc = text_shader(NULL, 37, 22);
    desc.shader.text = rw_starter_scene(&desc.shader.text_size);
    desc.scene.shade = RW_SHADE_PATH;
    desc.samples = samples;
    desc.is_adaptive = is_adaptive;
    desc.keeps_samples = keeps_samples;
    desc.frame_count = 1;
    rw_renderer *renderer = rw_renderer_create(&desc, NULL);
    assert_non_null(renderer);
    return renderer;
}

static double distance_between(const rw_picture *a, const rw_picture *b) {
    double squares = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++) {
        squares += pow(a->pixels[i].green - b->pixels[i].green, 2);
    }
    return sqrt(squares / a->width / a->height);
}

static void bands_and_later_samples_give_one_picture(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_renderer) renderer = open_starter(128, false, false);
    g_autoptr(rw_picture) whole = draw_with(renderer, (rw_frame){0}, NULL);
    g_autoptr(rw_picture) pieced = draw_with(renderer, (rw_frame){.time = 1}, NULL);
    assert_true(distance_between(whole, pieced) > 5);
    for (uint32_t first = 0; first < 22; first += 11) {
        assert_true(rw_renderer_draw(
            renderer, &(rw_frame){0},
            (rw_rows){pieced->pixels + (size_t)first * 37, NULL, first, 11}, NULL));
    }
    assert_same_picture(pieced, whole, "in bands");

    g_autoptr(rw_renderer) live = open_starter(64, false, true);
    g_autoptr(rw_picture) first = draw_with(live, (rw_frame){0}, NULL);
    assert_true(rw_renderer_reshape(live, 37, 22, 128, NULL));
    g_autoptr(rw_picture) second = draw_with(live, (rw_frame){0}, NULL);
    assert_true(distance_between(first, whole) > 0.2);
    assert_same_picture(second, whole, "with more samples");
}

// A pixel that has stopped is the same whatever the most is.
static void adaptive_stops_what_is_clean(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_renderer) even = open_starter(2048, false, false);
    g_autoptr(rw_renderer) adaptive = open_starter(RW_MAX_SAMPLES, true, false);
    g_autoptr(rw_renderer) fewer = open_starter(RW_MAX_SAMPLES / 2, true, false);
    g_autoptr(rw_picture) wanted = draw_with(even, (rw_frame){0}, NULL);
    g_autoptr(rw_picture) got = draw_with(adaptive, (rw_frame){0}, NULL);
    g_autoptr(rw_picture) again = draw_with(fewer, (rw_frame){0}, NULL);
    assert_true(distance_between(got, wanted) < 1.2);
    assert_true(distance_between(got, again) < 0.1);
}

static void the_loop_limit_is_for_one_sample(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", PATHS "float map(vec3 p) { return length(p) - 1.0; }");
    shell(
        "raywalk render s.glsl --size 16x16 --device cpu -o a.png && raywalk render s.glsl --size "
        "16x16 --device cpu --loop-limit 600 -o b.png --expect a.png --tolerance 1");
    expect_shell("raywalk render s.glsl --size 16x16 --device cpu --loop-limit 5", 1,
                 "never to end");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(white_things_vanish_in_white_light),
        cmocka_unit_test(a_lamp_lights_a_plane_on_every_device),
        cmocka_unit_test(a_glowing_surface_lights_as_a_lamp_does),
        cmocka_unit_test(the_sun_has_its_colour_at_any_size),
        cmocka_unit_test(a_slab_passes_what_fresnel_and_beer_say),
        cmocka_unit_test(what_is_sunk_in_glass_is_seen),
        cmocka_unit_test(a_lens_blurs_an_edge_by_its_disc),
        cmocka_unit_test(even_fog_stops_its_share_and_keeps_its_energy),
        cmocka_unit_test(fog_scatters_the_sun_by_its_phase),
        cmocka_unit_test(no_light_leaks_through_a_thin_wall),
        IN_SCRATCH_FOLDER(a_panorama_is_sought_where_it_is_bright),
        cmocka_unit_test(bands_and_later_samples_give_one_picture),
        cmocka_unit_test(adaptive_stops_what_is_clean),
        IN_SCRATCH_FOLDER(the_loop_limit_is_for_one_sample),
    };
    return RUN_TESTS(tests, argv);
}
