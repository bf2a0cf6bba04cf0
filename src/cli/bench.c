// raywalk bench
#include "cli/json.h"

#include <stdio.h>
#include <stdlib.h>

static double now_ms(void) {
    return (double)g_get_monotonic_time() / 1000;
}

static int ascending(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(double *times, uint32_t count) {
    qsort(times, count, sizeof *times, ascending);
    return (times[count / 2] + times[(count - 1) / 2]) / 2;
}

static void print_times(const cli_context *context, const rw_renderer_info *info, double first_ms,
                        double frame_ms, double draw_ms) {
    if (context->options.wants_json) {
        json_t *result =
            json_pack("{s:f, s:f, s:f, s:I, s:I, s:I}", "first_ms", first_ms, "frame_ms", frame_ms,
                      "draw_ms", draw_ms, "runs", (json_int_t)context->options.bench.runs, "width",
                      (json_int_t)info->width, "height", (json_int_t)info->height);
        json_object_update_new(result, cli_verdict_as_json(context, true));
        json_object_update_new(result, cli_device_as_json(&info->device));
        cli_print_json(result);
    } else {
        printf("first_ms %.1f\nframe_ms %.3f\ndraw_ms  %.3f\ndevice   %s (%s)\n", first_ms,
               frame_ms, draw_ms, rw_device_kind_name(info->device.kind), info->device.description);
    }
}

// Every run draws the same frame, so that runs and programs can be compared. With buffers that
// would be no work, so each draws the next.
static bool time_frames(cli_context *context, rw_renderer *renderer, double started) {
    const rw_renderer_info *info = rw_renderer_describe(renderer);
    uint32_t runs = context->options.bench.runs;
    g_autofree double *times = g_new(double, runs + 1);
    g_autofree double *drawing_times = g_new(double, runs + 1);
    for (uint32_t run = 0; run <= runs; run++) {
        rw_frame frame = context->options.frame;
        if (info->has_buffers) {
            frame.number = (int32_t)MIN((uint32_t)frame.number + run, INT32_MAX);
            frame.time += run / context->options.renderer.fps;
        }
        if (!rw_renderer_start(renderer, &frame, 0, info->height, context->log)) {
            return false;
        }
        drawing_times[run] = now_ms() - started;
        if (!rw_renderer_collect(renderer, &(rw_rows){0}, context->log)) {
            return false;
        }
        times[run] = now_ms() - started;
        started = now_ms();
    }
    print_times(context, info, times[0], median(times + 1, runs), median(drawing_times + 1, runs));
    return true;
}

cli_status cli_bench(cli_context *context) {
    double started = now_ms();
    rw_renderer *renderer = rw_renderer_create(&context->options.renderer, context->log);
    if (renderer) {
        (void)fputs(rw_renderer_describe(renderer)->listing, stderr);
    }
    bool is_timed = cli_report(context) && time_frames(context, renderer, started);
    if (!is_timed && context->options.wants_json) {
        cli_print_json(cli_verdict_as_json(context, false));
    }
    rw_renderer_destroy(renderer);
    return is_timed ? CLI_DONE : CLI_FAILED;
}
