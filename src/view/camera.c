// A scene's camera: moving it, and keeping it for `render`.
#include "cli/json.h"
#include "view/view.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// A key frame that would not be the last goes this long after the one that is.
#define SECONDS_BETWEEN_KEYS 2.0

static rw_vector up_axis(const view_state *view) {
    const rw_vector *given = view->context->options.renderer.scene.up;
    return given ? *given : (rw_vector){0, 1, 0};
}

static rw_camera current(const view_state *view) {
    return view->wish.has_camera ? view->wish.camera : view->picture.camera;
}

void view_swing(view_state *view, double round, double over, double retreat) {
    if (view->info.is_scene && current(view).fov > 0) {
        view->wish.camera = rw_camera_swing(current(view), up_axis(view), round, over, retreat);
        view->wish.has_camera = true;
        view->wish.changes++;
    }
}

// --up also turns the sky, so it is the scene's own unless the camera is upside down or rolled.
void view_print_camera(view_state *view) {
    rw_camera camera = current(view);
    rw_vector up = rw_camera_up(&camera, up_axis(view));
    g_autofree char *options = g_strdup_printf(
        "--eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --up %.6g,%.6g,%.6g --fov %.6g", camera.eye.x,
        camera.eye.y, camera.eye.z, camera.target.x, camera.target.y, camera.target.z, up.x, up.y,
        up.z, camera.fov);
    (void)puts(options);
    (void)fflush(stdout);
    view_notify(view, "%s", options);
}

// NULL if it is there and cannot be read.
static json_t *read_path(const char *path) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    g_autofree char *text = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return json_pack("{s:i, s:[]}", "version", 1, "keys");
    }
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        return NULL;
    }
    return json_loads(
        text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0), 0, NULL);
}

// A path that repeats gets as much longer as its keys do.
static double append_key(json_t *path, json_t *keys, rw_camera camera, double time) {
    json_t *last = json_object_get(json_array_get(keys, json_array_size(keys) - 1), "time");
    double earlier = json_number_value(last);
    time = last && time <= earlier ? earlier + SECONDS_BETWEEN_KEYS : time;
    json_t *period = json_object_get(path, "period");
    if (period && last) {
        json_object_set_new(path, "period", json_real(json_number_value(period) + time - earlier));
    }
    json_t *key = json_pack("{s:f}", "time", time);
    json_object_update_new(key, cli_camera_as_json(&camera));
    json_array_append_new(keys, key);
    return time;
}

void view_add_key_frame(view_state *view) {
    const cli_options *options = &view->context->options;
    g_autofree char *name =
        options->camera ? g_strdup(options->camera) : cli_default_path(options, ".camera.json");
    json_t *path = read_path(name);
    json_t *keys = json_is_array(path) ? path : json_object_get(path, "keys");
    if (json_is_array(keys) && current(view).fov > 0) {
        double time = append_key(path, keys, current(view), round(view->wish.time * 1000) / 1000);
        g_autofree char *text = json_dumps(path, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
        rw_log *log = rw_log_create();
        bool is_saved = rw_save_file(name, text, strlen(text), log);
        view_notify(
            view, "Key frame %zu, at %g s, %s %s", json_array_size(keys), time,
            is_saved ? "is in" : "is lost:", is_saved ? name : rw_log_entry(log, 0)->message);
        rw_log_destroy(log);
    } else {
        view_notify(view, "%s is not a camera file, so nothing is added to it", name);
    }
    json_decref(path);
}
