// The options of a scene.
#include "cli/options.h"

static bool read_vector(cli_argument *given, rw_vector *vector, const rw_vector **field) {
    double numbers[3] = {0};
    bool is_valid = cli_read_numbers(given, 3, numbers);
    *vector = (rw_vector){numbers[0], numbers[1], numbers[2]};
    *field = vector;
    return is_valid;
}

static rw_scene_desc *scene_of(const cli_argument *given) {
    return &given->options->renderer.scene;
}

static bool parse_eye(cli_argument *given) {
    return read_vector(given, &given->options->storage.eye, &scene_of(given)->eye);
}
static bool parse_target(cli_argument *given) {
    return read_vector(given, &given->options->storage.target, &scene_of(given)->target);
}
static bool parse_up(cli_argument *given) {
    return read_vector(given, &given->options->storage.up, &scene_of(given)->up);
}
static bool parse_light(cli_argument *given) {
    return read_vector(given, &given->options->storage.light, &scene_of(given)->light);
}
static bool parse_orbit(cli_argument *given) {
    return cli_read_numbers(given, 1, &scene_of(given)->orbit);
}
static bool parse_step_scale(cli_argument *given) {
    return cli_read_numbers(given, 1, &scene_of(given)->step_scale) &&
           scene_of(given)->step_scale > 0;
}
static bool parse_sdf(cli_argument *given) {
    return cli_read_path(given, &given->options->storage.sdf);
}
static bool parse_camera(cli_argument *given) {
    return cli_read_path(given, &given->options->storage.camera);
}

static bool parse_ortho(cli_argument *given) {
    return scene_of(given)->is_orthographic = true;
}

static bool parse_fov(cli_argument *given) {
    scene_of(given)->fov = &given->options->storage.fov;
    return cli_read_numbers(given, 1, &given->options->storage.fov);
}

static bool parse_zoom(cli_argument *given) {
    scene_of(given)->zoom = &given->options->storage.zoom;
    return cli_read_numbers(given, 1, &given->options->storage.zoom);
}

static bool parse_shade(cli_argument *given) {
    return cli_read_choice(given, rw_shade_name, &scene_of(given)->shade);
}

// A marker is yellow unless its colour is given.
static bool parse_point(cli_argument *given) {
    double numbers[6] = {0, 0, 0, 1, 1, 0};
    bool is_valid = cli_read_numbers(given, 3, numbers) || cli_read_numbers(given, 6, numbers);
    rw_marker marker = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
    g_array_append_val(given->options->storage.markers, marker);
    for (size_t i = 3; i < G_N_ELEMENTS(numbers); i++) {
        is_valid &= numbers[i] >= 0 && numbers[i] <= 1;
    }
    return is_valid;
}

const cli_option cli_scene_table[] = {
    {"sdf", 0, CLI_SCENE, parse_sdf, "NAME", "Draw this function of one vec3 as a scene"},
    {"sdf", 0, CLI_DISTANCE | CLI_MESH, parse_sdf, "NAME",
     "Take this function of one vec3 as the distance function"},
    {"shade", 0, CLI_SCENE, parse_shade, "S",
     "studio, lambert, normals, depth, steps or slice (default: studio)"},
    {"eye", 0, CLI_SCENE, parse_eye, "X,Y,Z",
     "Where a scene's camera is (default: where it frames the scene)"},
    {"target", 0, CLI_SCENE, parse_target, "X,Y,Z", "What it looks at"},
    {"up", 0, CLI_SCENE | CLI_MESH, parse_up, "X,Y,Z", "Which way is up (default: 0,1,0)"},
    {"fov", 0, CLI_SCENE, parse_fov, "DEG", "The angle across the shorter side (default: 40)"},
    {"zoom", 0, CLI_SCENE, parse_zoom, "Z", "The same as --fov 2 atan(0.5 / Z)"},
    {"ortho", 0, CLI_SCENE, parse_ortho, NULL, "Look along parallel rays, with no perspective"},
    {"orbit", 0, CLI_SCENE, parse_orbit, "DEG",
     "Degrees a second about the up axis through the target"},
    {"camera", 0, CLI_SCENE, parse_camera, "FILE", "Key frames for the camera, in JSON"},
    {"light", 0, CLI_SCENE, parse_light, "X,Y,Z", "The direction towards the light"},
    {"point", 0, CLI_SCENE, parse_point, "X,Y,Z[,R,G,B]",
     "A marker of radius 0.1, with a colour from 0 to 1; may be repeated"},
    {"step-scale", 0, CLI_SCENE, parse_step_scale, "F",
     "Shortens a scene's steps, by a factor above 0 (default: 1)"},
    {0},
};
