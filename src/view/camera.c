// A scene's camera: moving it, and keeping it and the tuned values for `render`.
#include "view/view.h"

#include <math.h>
#include <stdio.h>

// Flying is measured in the distance to the target, so it suits the scene, and the wheel changes
// it.
#define DISTANCES_A_SECOND 0.4
#define HASTE 4
#define LONGEST_STEP_SECONDS 0.1
#define LOOK_DEGREES_FOR_HEIGHT 90.0

// By their places, so that they lie together on any keyboard.
static const struct {
    SDL_Scancode key;
    rw_vector way;
} courses[] = {{SDL_SCANCODE_W, {0, 0, -1}}, {SDL_SCANCODE_S, {0, 0, 1}},
               {SDL_SCANCODE_A, {-1, 0, 0}}, {SDL_SCANCODE_D, {1, 0, 0}},
               {SDL_SCANCODE_Q, {0, -1, 0}}, {SDL_SCANCODE_E, {0, 1, 0}}};

static rw_camera current(const view_state *view) {
    return view->wish.has_camera ? view->wish.camera : view->own_camera;
}

static void move_to(view_state *view, rw_camera camera) {
    if (view->info.has_camera && camera.fov > 0) {
        view->wish.camera = camera;
        view->wish.has_camera = true;
        view->wish.changes++;
    }
}

void view_swing(view_state *view, double round, double over, double retreat) {
    move_to(view, rw_camera_swing(current(view), view->up, round, over, retreat));
}

// The field of view spans the window's shorter side.
static double pixel_size(const view_state *view) {
    return 2 * tan(current(view).fov * G_PI / 360) / MIN(view->wish.width, view->wish.height);
}

void view_pan(view_state *view, int right, int down) {
    double size = pixel_size(view);
    move_to(view, rw_camera_shift(current(view), (rw_vector){-right * size, down * size, 0}));
}

void view_look(view_state *view, int right, int down) {
    double degrees = LOOK_DEGREES_FOR_HEIGHT / view->wish.height;
    move_to(view, rw_camera_turn(current(view), view->up, -right * degrees, -down * degrees));
}

bool view_steer(view_state *view, SDL_Scancode key, bool is_down) {
    for (size_t i = 0; i < G_N_ELEMENTS(courses); i++) {
        if (courses[i].key == key) {
            uint32_t bit = 1U << i;
            if (!is_down) {
                view_fly(view); // or a press between two ticks would be lost
            }
            view->flight.held = is_down ? view->flight.held | bit : view->flight.held & ~bit;
            return true;
        }
    }
    return false;
}

void view_fly(view_state *view) {
    int64_t now = g_get_monotonic_time();
    double seconds = (double)(now - view->flight.flown) / G_USEC_PER_SEC;
    double length = fmin(seconds, LONGEST_STEP_SECONDS) * DISTANCES_A_SECOND *
                    (SDL_GetModState() & KMOD_SHIFT ? HASTE : 1);
    view->flight.flown = now;
    for (size_t i = 0; view->flight.is_on && i < G_N_ELEMENTS(courses); i++) {
        rw_vector way = courses[i].way;
        if (view->flight.held >> i & 1) {
            move_to(view, rw_camera_shift(current(view), (rw_vector){way.x * length, way.y * length,
                                                                     way.z * length}));
        }
    }
}

// --up also turns the sky, so it is the scene's own unless the camera is upside down or rolled.
static void spell_camera(GString *options, const view_state *view) {
    rw_camera camera = current(view);
    rw_vector up = rw_camera_up(&camera, view->up);
    g_string_append_printf(
        options, "--eye %.6g,%.6g,%.6g --target %.6g,%.6g,%.6g --up %.6g,%.6g,%.6g --fov %.6g",
        camera.eye.x, camera.eye.y, camera.eye.z, camera.target.x, camera.target.y, camera.target.z,
        up.x, up.y, up.z, camera.fov);
}

// A shell would take the brackets of an element for a pattern.
static void spell_setting(GString *options, const rw_setting *setting) {
    const char *quote = strchr(setting->name, '[') ? "'" : "";
    g_string_append_printf(options, "%s--set %s%s%s", options->len ? " " : "", quote, setting->name,
                           quote);
    for (size_t i = 0; i < setting->count; i++) {
        g_string_append_printf(options, "%c%.15g", i ? ',' : '=', setting->values[i]);
    }
}

void view_print_options(view_state *view) {
    g_autoptr(GString) options = g_string_new(NULL);
    g_autoptr(GArray) settings = view_list_settings(view, true);
    if (view->info.has_camera && current(view).fov > 0) {
        spell_camera(options, view);
    }
    for (guint i = 0; i < settings->len; i++) {
        spell_setting(options, &g_array_index(settings, rw_setting, i));
    }
    if (options->len) {
        (void)puts(options->str);
        (void)fflush(stdout);
    }
    view_notify(view, "%s",
                options->len ? options->str : "There is no camera, and no slider has moved");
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
