// What `render` and `join` give as JSON.
#include "cli/json.h"

static json_t *vector_as_json(rw_vector vector) {
    return json_pack("[f, f, f]", vector.x, vector.y, vector.z);
}

static json_t *camera_as_json(const rw_camera *camera) {
    rw_quaternion turn = camera->orientation;
    return json_pack("{s:o, s:o, s:[f, f, f, f], s:f}", "eye", vector_as_json(camera->eye),
                     "target", vector_as_json(camera->target), "orientation", turn.x, turn.y,
                     turn.z, turn.w, "fov", camera->fov);
}

static json_t *frame_as_json(rw_renderer *renderer, const rw_frame *frame) {
    json_t *result = json_pack("{s:i, s:f}", "frame", frame->number, "time", frame->time);
    rw_camera camera;
    if (rw_renderer_camera(renderer, frame, &camera)) {
        json_object_set_new(result, "camera", camera_as_json(&camera));
    }
    return result;
}

static json_t *drawing_as_json(const rw_job *job) {
    const rw_job_info *done = rw_job_describe(job);
    const rw_renderer_info *info = rw_renderer_describe(done->renderer);
    json_t *frames = json_array();
    rw_frame frame;
    for (size_t i = 0; rw_job_frame(job, i, &frame); i++) {
        json_array_append_new(frames, frame_as_json(done->renderer, &frame));
    }
    json_t *result = cli_device_as_json(&info->device);
    json_object_update_new(
        result, json_pack("{s:s, s:I, s:I, s:o, s:I}", "dialect", rw_dialect_name(info->dialect),
                          "width", (json_int_t)info->width, "height", (json_int_t)info->height,
                          "frames", frames, "kept", (json_int_t)done->kept_count));
    return result;
}

json_t *cli_files_as_json(rw_job *job) {
    json_t *files = json_array();
    for (const char *path = NULL; job && (path = rw_job_file(job, json_array_size(files)));) {
        json_array_append_new(files, cli_json_text(path));
    }
    return files;
}

json_t *cli_job_as_json(const cli_context *context, rw_job *job, bool is_done) {
    json_t *result = json_pack("{s:b, s:o, s:o}", "ok", is_done, "files", cli_files_as_json(job),
                               "diagnostics", cli_diagnostics_as_json(context, 0));
    if (rw_job_describe(job)->renderer) {
        json_object_update_new(result, drawing_as_json(job));
    }
    return result;
}
