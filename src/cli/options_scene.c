// The options of a scene.
#include "cli/options.h"

#include <string.h>

// The library reads them, as it does a scene's pragmas.
static bool parse_setting(cli_argument *given) {
    rw_log *log = rw_log_create();
    bool is_valid =
        rw_scene_options_set(given->options->storage.scene, given->name, given->text, log);
    given->advice = is_valid ? NULL : g_strdup(g_strrstr(rw_log_entry(log, 0)->message, "'; ") + 3);
    rw_log_destroy(log);
    return is_valid;
}

static bool parse_sdf(cli_argument *given) {
    return cli_read_path(given, &given->options->storage.sdf);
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
    {"shade", 0, CLI_SCENE, parse_setting, "S",
     "studio, path, lambert, normals, depth, steps or slice (default: studio)"},
    {"eye", 0, CLI_SCENE, parse_setting, "X,Y,Z",
     "Where a scene's camera is (default: where it frames the scene)"},
    {"target", 0, CLI_SCENE, parse_setting, "X,Y,Z", "What it looks at"},
    {"up", 0, CLI_SCENE | CLI_MESH, parse_setting, "X,Y,Z", "Which way is up (default: 0,1,0)"},
    {"fov", 0, CLI_SCENE, parse_setting, "DEG", "The angle across the shorter side (default: 40)"},
    {"zoom", 0, CLI_SCENE, parse_setting, "Z", "The same as --fov 2 atan(0.5 / Z)"},
    {"ortho", 0, CLI_SCENE, parse_setting, NULL, "Look along parallel rays, with no perspective"},
    {"orbit", 0, CLI_SCENE, parse_setting, "DEG",
     "Degrees a second about the up axis through the target"},
    {"camera", 0, CLI_SCENE, parse_setting, "FILE",
     "Key frames for the camera and for uniforms, in JSON"},
    {"light", 0, CLI_SCENE, parse_setting, "X,Y,Z", "The direction towards the sun"},
    {"sun", 0, CLI_SCENE, parse_setting, "R,G,B", "The sun's light (default: 1.5,1.32,1.11)"},
    {"sun-size", 0, CLI_SCENE, parse_setting, "DEG",
     "How wide the sun is, which softens shadows (default: 10.3)"},
    {"lamp", 0, CLI_SCENE, parse_setting, "X,Y,Z,RADIUS,R,G,B",
     "A glowing ball that lights the scene; may be repeated"},
    {"background", 0, CLI_SCENE, parse_setting, "R,G,B|FILE",
     "A colour, or a .hdr or .exr panorama, in place of the sky and the sun"},
    {"floor", 0, CLI_SCENE, parse_setting, "[HEIGHT]",
     "A ground, by default under the object; with --alpha only its shadows show"},
    {"floor-colour", 0, CLI_SCENE, parse_setting, "R,G,B", "Its colour (default: 0.5,0.5,0.5)"},
    {"aperture", 0, CLI_SCENE, parse_setting, "D",
     "The diameter of the lens, which blurs what is out of focus"},
    {"focus", 0, CLI_SCENE, parse_setting, "D",
     "The distance that is sharp (default: the target's)"},
    {"exposure", 0, CLI_SCENE, parse_setting, "STOPS", "Each stop doubles the light (default: 0)"},
    {"haze", 0, CLI_SCENE, parse_setting, "F",
     "How fast things fade into the background, for each unit of distance"},
    {"density", 0, CLI_SCENE, parse_setting, "NAME",
     "Make fog or cloud from this function of one vec3"},
    {"fog-colour", 0, CLI_SCENE, parse_setting, "R,G,B",
     "The share of the light that fog scatters (default: 1,1,1)"},
    {"anisotropy", 0, CLI_SCENE, parse_setting, "G",
     "How much fog scatters forwards, from -0.95 to 0.95 (default: 0)"},
    {"panorama", 0, CLI_SCENE, parse_setting, NULL, "Draw all 360 degrees around the eye"},
    {"bounces", 0, CLI_SCENE, parse_setting, "N", "The most for one path (default: 1024)"},
    {"denoise", 0, CLI_SCENE, parse_setting, NULL,
     "Clean a path-traced picture with Open Image Denoise"},
    {"no-pragmas", 0, CLI_SCENE, parse_setting, NULL,
     "Ignore the scene's own #pragma raywalk lines"},
    {"point", 0, CLI_SCENE, parse_point, "X,Y,Z[,R,G,B]",
     "A marker of radius 0.1, with a colour from 0 to 1; may be repeated"},
    {"step-scale", 0, CLI_SCENE, parse_setting, "F",
     "Shortens a scene's steps, by a factor above 0 (default: 1)"},
    {0},
};
