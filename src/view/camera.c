// A scene's camera: moving it, and keeping it for `render`.
#include "view/view.h"

#include <math.h>
#include <stdio.h>

static rw_camera current(const view_state *view) {
    return view->wish.has_camera ? view->wish.camera : view->picture.camera;
}

void view_swing(view_state *view, double round, double over, double retreat) {
    if (view->info.has_camera && current(view).fov > 0) {
        view->wish.camera = rw_camera_swing(current(view), view->up, round, over, retreat);
        view->wish.has_camera = true;
        view->wish.changes++;
    }
}

// --up also turns the sky, so it is the scene's own unless the camera is upside down or rolled.
void view_print_camera(view_state *view) {
    rw_camera camera = current(view);
    rw_vector up = rw_camera_up(&camera, view->up);
    g_autofree char *options = g_strdup_printf(
        "--eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --up %.6g,%.6g,%.6g --fov %.6g", camera.eye.x,
        camera.eye.y, camera.eye.z, camera.target.x, camera.target.y, camera.target.z, up.x, up.y,
        up.z, camera.fov);
    (void)puts(options);
    (void)fflush(stdout);
    view_notify(view, "%s", options);
}

void view_add_key_frame(view_state *view) {
    const cli_options *options = &view->context->options;
    g_autofree char *name =
        view->camera_path ? g_strdup(view->camera_path) : cli_default_path(options, ".camera.json");
    rw_camera camera = current(view);
    double time = round(view->wish.time * 1000) / 1000;
    rw_log *log = rw_log_create();
    size_t count = rw_camera_file_append(name, &camera, &time, log);
    if (count) {
        view_notify(view, "Key frame %zu, at %g s, is in %s", count, time, name);
    } else {
        view_notify(view, "No key frame is added to %s: %s", name, rw_log_entry(log, 0)->message);
    }
    rw_log_destroy(log);
}
