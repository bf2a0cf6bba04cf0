// Adds key frames to a camera file, and keeps all else that is in it.
#include "base/float_mode.h"
#include "load/file.h"
#include "load/json.h"
#include "raywalk/output.h"
#include "scene/camera_file.h"

#include <string.h>

// A key frame that would not be the last goes this long after the one that is.
#define SECONDS_BETWEEN_KEYS 2.0

static json_t *vector_as_json(rw_vector vector) {
    return json_pack("[f, f, f]", vector.x, vector.y, vector.z);
}

static json_t *key_as_json(const rw_camera *camera, double time) {
    rw_quaternion turn = camera->orientation;
    return json_pack("{s:f, s:o, s:o, s:[f, f, f, f], s:f}", "time", time, "eye",
                     vector_as_json(camera->eye), "target", vector_as_json(camera->target),
                     "orientation", turn.x, turn.y, turn.z, turn.w, "fov", camera->fov);
}

static json_t *read_root(rw_sources *sources, const char *path, rw_log *log) {
    static const char empty[] = "{\"version\": 2, \"keys\": []}";
    const char *problem = NULL;
    const rw_source *source =
        g_file_test(path, G_FILE_TEST_EXISTS)
            ? rw_read_source(sources, path, &problem)
            : rw_copy_source(sources, path, empty, sizeof empty - 1, &problem);
    if (!source) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, path, "cannot read the camera: %s", problem);
    }
    return source ? rw_parse_json(sources, source, log) : NULL;
}

// A path that repeats gets as much longer as its keys do.
static size_t append_key(json_t *root, const rw_camera *camera, double *time) {
    json_t *keys = json_is_array(root) ? root : json_object_get(root, "keys");
    json_t *last = json_object_get(json_array_get(keys, json_array_size(keys) - 1), "time");
    double earlier = json_number_value(last);
    *time = last && *time <= earlier ? earlier + SECONDS_BETWEEN_KEYS : *time;
    json_t *period = json_object_get(root, "period");
    if (period && last) {
        json_object_set_new(root, "period", json_real(json_number_value(period) + *time - earlier));
    }
    return json_array_append_new(keys, key_as_json(camera, *time)) == 0 ? json_array_size(keys) : 0;
}

size_t rw_camera_file_append(const char *path, const rw_camera *camera, double *time, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(path, log) || !RW_IS_GIVEN(camera, log) || !RW_IS_GIVEN(time, log)) {
        return 0;
    }
    const char *fault = rw_camera_fault(&camera->eye, &camera->target, NULL, &camera->fov, NULL);
    if (fault) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, NULL, "%s", fault);
        return 0;
    }
    rw_sources sources = {.arena = rw_arena_create()};
    json_t *root = read_root(&sources, path, log);
    size_t count = root ? append_key(root, camera, time) : 0;
    if (root && !count) {
        rw_log_error(log, RW_CODE_BAD_CAMERA, path,
                     "this is not a camera file, so nothing is added to it");
    }
    g_autofree char *text =
        count ? json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(12)) : NULL;
    count = text && rw_save_file(path, text, strlen(text), log) ? count : 0;
    rw_arena_destroy(sources.arena);
    return count;
}
