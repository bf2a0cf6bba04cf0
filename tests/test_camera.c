// Camera files of version 2.
#include "base/geometry.h"
#include "support/media.h"

#define SCENE "uniform float radius = 1.0;\nfloat map(vec3 p) { return length(p) - radius; }\n"
#define RENDER "raywalk render --size 8x8 --device interp "

// Some keys share a target, and others do not.
#define KEYS                                                                                       \
    "\"keys\": [{\"time\": 0, \"eye\": [0, 1, 5]}, {\"time\": 3, \"eye\": [1, 1, 5], \"fov\": "    \
    "60},"                                                                                         \
    "{\"time\": 4, \"eye\": [4, 2, 1], \"target\": [5, 0, -3], \"fov\": 30},"                      \
    "{\"time\": 6, \"eye\": [0, 4, -4], \"up\": [1, 1, 0], \"ease\": 0.5},"                        \
    "{\"time\": 7.5, \"eye\": [-4, 0, 0]}]}"

static rw_renderer *follow(const char *json) {
    write_file("keys.json", json);
    rw_renderer_desc desc = text_shader(SCENE, 1, 1);
    desc.scene.camera_path = "keys.json";
    desc.device = RW_DEVICE_INTERP;
    rw_renderer *renderer = rw_renderer_create(&desc, NULL);
    assert_non_null(renderer);
    return renderer;
}

static rw_camera camera_at(rw_renderer *renderer, double time) {
    rw_camera camera;
    assert_true(rw_renderer_camera(renderer, &(rw_frame){.time = time}, &camera));
    return camera;
}

// In degrees a second, from one millisecond to the next, of the turn and of the angle of view.
static double worst_jolt(const char *json) {
    g_autoptr(rw_renderer) renderer = follow(json);
    double worst = 0;
    for (int step = -500; step < 11000; step++) {
        rw_camera at[3];
        for (int i = 0; i < 3; i++) {
            at[i] = camera_at(renderer, (step + i) / 1000.0);
        }
        rw_vector jolt = rw_subtract(rw_turn_from_to(at[0].orientation, at[1].orientation),
                                     rw_turn_from_to(at[1].orientation, at[2].orientation));
        worst = fmax(worst, 1000 * (rw_length(jolt) / rw_radians(1) +
                                    fabs(at[0].fov - 2 * at[1].fov + at[2].fov)));
    }
    return worst;
}

static void it_turns_smoothly_and_version_1_does_not(G_GNUC_UNUSED void **state) {
    assert_true(worst_jolt("{\"version\": 1, \"keys\": [{\"time\": 0, \"eye\": [0, 0, 5]}, "
                           "{\"time\": 1, \"eye\": [0, 0, 5], \"target\": [3, 0, 0]}]}") > 20);
    assert_within(worst_jolt("{\"version\": 2, " KEYS), 0, 0.6);
    assert_within(worst_jolt("{\"version\": 2, \"period\": 10, " KEYS), 0, 0.6);
}

static void it_passes_its_keys_and_rests_where_it_eases(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_renderer) renderer = follow("{\"version\": 2, " KEYS);
    rw_vector ahead = rw_ahead(camera_at(renderer, 4 - 1e-9).orientation);
    assert_within(rw_distance(ahead, rw_normalize((rw_vector){1, -2, -4})), 0, 1e-6);
    assert_within(rw_length(camera_at(renderer, 1.7).target), 0, 1e-6);
    g_autoptr(rw_renderer) eased = follow(
        "{\"version\": 2, \"keys\": [{\"time\": 0, \"eye\": [0, 0, 5], \"ease\": false}, "
        "{\"time\": 1, \"eye\": [1, 0, 5], \"ease\": true}, {\"time\": 2, \"eye\": [2, 0, 5]}]}");
    assert_within(camera_at(eased, 0.01).eye.x, 0.01, 1e-3);
    assert_within(camera_at(eased, 1.01).eye.x, 1, 1e-3);
}

static void uniforms_follow_their_keys_in_any_shader(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "uniform vec2 tint; uniform bool on;\n"
                         "void mainImage(out vec4 c, vec2 at) { c = vec4(tint, on, 1); }");
    write_file("keys.json", "{\"version\": 2, \"keys\": [{\"time\": 0, \"uniforms\": {\"tint\": "
                            "[0, 1], \"on\": false}},"
                            "{\"time\": 2, \"uniforms\": {\"tint\": [0.8, 1], \"on\": true}},"
                            "{\"time\": 3, \"uniforms\": {\"tint\": [0.8, 0]}}]}");
    static const struct {
        const char *options;
        rw_pixel wanted;
    } moments[] = {{"--time 1", {102, 255, 0, 255}},
                   {"--time 9", {204, 0, 255, 255}},
                   {"--time 1 --set tint=1,0", {255, 0, 0, 255}}};
    for (size_t i = 0; i < G_N_ELEMENTS(moments); i++) {
        shell(RENDER "s.glsl --camera keys.json %s", moments[i].options);
        g_autoptr(rw_picture) picture = rw_picture_read("s.png", NULL);
        assert_all_pixels(picture, moments[i].wanted, moments[i].options);
    }
    write_file("scene.glsl", SCENE);
    expect_shell(RENDER "scene.glsl --camera keys.json", 1,
                 "keys.json: error: the shader has no uniform of its own named 'tint'");
    expect_shell("sed 's/\"version\": 2,//' keys.json | " RENDER "s.glsl --camera -", 1,
                 "need \"version\": 2");
}

static void a_loop_is_one_period_with_no_fade(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", SCENE);
    write_file("keys.json", "{\"version\": 2, \"period\": 2, \"keys\": ["
                            "{\"time\": 0, \"eye\": [0, 0, 5], \"uniforms\": {\"radius\": 1}},"
                            "{\"time\": 1, \"eye\": [3, 0, 4], \"uniforms\": {\"radius\": 2}}]}");
    shell(RENDER "s.glsl --camera keys.json --fps 3 --loop -o f%%d.png");
    expect_printed("f0.png f1.png f2.png f3.png f4.png f5.png", "echo f*.png");
    shell(RENDER "s.glsl --camera keys.json --time 2 --expect f0.png -o a.png");
    shell(RENDER "s.glsl --eye 3,0,4 --set radius=2 --expect f3.png -o a.png");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(it_turns_smoothly_and_version_1_does_not),
        IN_SCRATCH_FOLDER(it_passes_its_keys_and_rests_where_it_eases),
        IN_SCRATCH_FOLDER(uniforms_follow_their_keys_in_any_shader),
        IN_SCRATCH_FOLDER(a_loop_is_one_period_with_no_fade),
    };
    return RUN_TESTS(tests, argv);
}
