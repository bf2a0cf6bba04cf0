// Writes the camera as GLSL, so that time and the mouse can move it.
#include "base/geometry.h"
#include "export/exporter.h"

// Straight steps of this length keep an ordinary path within a thousandth of its size.
enum {
    SHOTS_A_SECOND = 30,
    MOST_SHOTS = 256
};

static const struct {
    const char *name, *value;
} camera_values[] = {
    {"rw_eye", "rw_shot.eye"},
    {"rw_orientation", "rw_shot.turn"},
    {"rw_zoom", "0.5 / tan(0.5 * radians(rw_shot.fov))"},
    {"rw_focus", "distance(rw_shot.eye, rw_shot.target)"},
    {"rw_scale", "distance(rw_shot.eye, rw_shot.target) * sin(0.5 * radians(rw_shot.fov))"},
    {"rw_view_eye", "rw_shot.eye"},
    {"rw_view_target", "rw_shot.target"},
    {"rw_view_turn", "rw_shot.turn"},
    {"rw_view_fov", "radians(rw_shot.fov)"}};

static const rw_scene *scene_of(const rw_exporter *state) {
    const rw_renderer *renderer = state->renderer;
    return renderer->stage.scene ? renderer->stage.scene : renderer->graph.viewpoint;
}

const char *rw_camera_value(const rw_exporter *state, const rw_symbol *symbol) {
    const char *name = symbol->name->text;
    // A scene that also reads its host's camera leaves that where it is.
    if (!scene_of(state) || !rw_is_ours(state, symbol->location) ||
        g_str_has_prefix(name, "rw_view_") == state->renderer->info.is_scene) {
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(camera_values); i++) {
        if (g_str_equal(name, camera_values[i].name)) {
            return camera_values[i].value;
        }
    }
    return NULL;
}

static const char *spell_number(const rw_exporter *state, double number) {
    return rw_spell_float(state, (float)number + 0.0F);
}

static const char *spell_three(const rw_exporter *state, rw_vector vector) {
    return RW_FORMAT(state, "%s, %s, %s", spell_number(state, vector.x),
                     spell_number(state, vector.y), spell_number(state, vector.z));
}

static const char *spell_shot(const rw_exporter *state, rw_camera camera, const char *space) {
    rw_quaternion turn = camera.orientation;
    return RW_FORMAT(state, "rw_Shot(vec3(%s),%svec3(%s),%svec4(%s, %s),%s%s)",
                     spell_three(state, camera.eye), space, spell_three(state, camera.target),
                     space, spell_three(state, (rw_vector){turn.x, turn.y, turn.z}),
                     spell_number(state, turn.w), space, spell_number(state, camera.fov));
}

static void print_path(const rw_exporter *state, rw_text *text, const rw_scene *scene) {
    rw_scene still = *scene;
    still.orbit = 0;
    double start = scene->path.keys.items[0].time;
    double length =
        scene->path.period > 0 ? scene->path.period : RW_LAST(scene->path.keys).time - start;
    uint32_t steps = (uint32_t)CLAMP(ceil(length * SHOTS_A_SECOND), SHOTS_A_SECOND, MOST_SHOTS - 1);
    rw_put_format(text,
                  "// The camera's path, at even steps of time.\n"
                  "const float RW_PATH_START = %s, RW_PATH_LENGTH = %s;\n"
                  "const rw_Shot RW_SHOTS[%u] = rw_Shot[](",
                  spell_number(state, start), spell_number(state, length), steps + 1);
    for (uint32_t i = 0; i <= steps; i++) {
        rw_put_format(text, "\n    %s%s",
                      spell_shot(state, rw_scene_camera(&still, start + length * i / steps), " "),
                      i < steps ? "," : ");\n\n");
    }
    rw_put_file(text, "path.glsl");
}

static const char *spell_resting_shot(const rw_exporter *state, rw_text *text,
                                      const rw_scene *scene) {
    if (scene->path.keys.count > 1 && !state->frame.camera) {
        print_path(state, text, scene);
        return scene->path.period > 0
                   ? "rw_shot_on_path(fract((iTime - RW_PATH_START) / RW_PATH_LENGTH))"
                   : "rw_shot_on_path(clamp((iTime - RW_PATH_START) / RW_PATH_LENGTH, 0.0, 1.0))";
    }
    rw_camera camera = state->frame.camera ? *state->frame.camera : rw_scene_camera(scene, 0);
    rw_put_format(text, "const rw_Shot RW_SHOT =\n    %s;\n",
                  spell_shot(state, camera, "\n            "));
    return "RW_SHOT";
}

void rw_print_camera(const rw_exporter *state, rw_text *text) {
    const rw_scene *scene = scene_of(state);
    rw_put_file(text, "camera.glsl");
    rw_end_paragraph(text);
    rw_put_format(text, "const vec3 RW_POLE = vec3(%s); // the camera goes round this\n",
                  spell_three(state, scene->up));
    const char *resting = spell_resting_shot(state, text, scene);
    rw_end_paragraph(text);
    rw_put_format(text, "rw_Shot rw_shot_now() {\n    rw_Shot shot = %s;\n", resting);
    if (scene->orbit != 0 && !state->frame.camera) {
        rw_put_format(text, "    rw_revolve(shot, RW_POLE, radians(mod(%s * iTime, 360.0)));\n",
                      spell_number(state, scene->orbit));
    }
    rw_put(text,
           state->is_page
               ? "    vec2 swing = rw_page_swing.xy;\n"
                 "    shot.eye += (rw_page_swing.z - 1.0) * (shot.eye - shot.target);\n"
               : "    // The mouse swings it, by up to half a turn round and a quarter over.\n"
                 "    vec2 swing = iMouse.xy == vec2(0.0) ? vec2(0.0) : iMouse.xy / "
                 "iResolution.xy - 0.5;\n"
                 "    swing *= radians(vec2(360.0, 180.0));\n");
    rw_put(text, "    rw_revolve(shot, rw_rotated(vec3(1.0, 0.0, 0.0), shot.turn), swing.y);\n"
                 "    rw_revolve(shot, RW_POLE, -swing.x);\n"
                 "    return shot;\n}\n");
}
