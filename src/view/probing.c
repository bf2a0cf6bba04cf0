// Probes the pixel under the pointer, in the background.
#include "view/view.h"

typedef struct {
    view_task task;
    rw_renderer_desc shader;
    rw_probe_desc desc;
    rw_camera camera;
    GArray *settings;
    rw_probe *probe;
    rw_log *log;
} probing;

static void probe(view_task *task) {
    probing *job = (probing *)task;
    job->probe = rw_probe_create(&job->shader, &job->desc, job->log);
}

static void finish(view_task *task, view_state *view) {
    probing *job = (probing *)task;
    if (job->probe) {
        cli_print_probe(job->probe, job->desc.x, job->desc.y);
    }
    g_autofree char *error = view_tell(view, job->log);
    g_autofree char *summary =
        job->probe ? cli_sum_up_probe(job->probe, job->desc.x, job->desc.y) : NULL;
    view_notify(view, "%s%s", summary ? summary : "", error ? error : "");
    rw_probe_destroy(job->probe);
    rw_log_destroy(job->log);
    g_array_unref(job->settings);
    g_free(job);
}

void view_probe(view_state *view, SDL_Point point) {
    const view_picture *shown = &view->picture;
    const view_wish *wish = &view->wish;
    if (!view->texture || point.x < 0 || point.y < 0) {
        return;
    }
    probing *job = g_new(probing, 1);
    *job = (probing){.task = {probe, finish},
                     .shader = view_describe(view),
                     .desc.frame = shown->frame,
                     .camera = shown->camera,
                     .settings = view_list_settings(view, true),
                     .log = rw_log_create()};
    job->shader.uniforms = (const rw_setting *)job->settings->data;
    job->shader.uniform_count = job->settings->len;
    uint32_t width = job->shader.width;
    uint32_t height = job->shader.height;
    job->desc.frame.mouse = view_fit_mouse(wish, shown->frame.mouse, width, height);
    job->desc.frame.camera = view->info.has_camera && job->camera.fov > 0 ? &job->camera : NULL;
    job->desc.x = (uint32_t)point.x * width / wish->width;
    job->desc.y = (wish->height - 1 - (uint32_t)point.y) * height / wish->height;
    view_notify(view, "Probing pixel %u,%u", job->desc.x, job->desc.y);
    view_start_task(view, &job->task);
}
