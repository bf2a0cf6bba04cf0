// Times a scene's distance function on points in memory: points SCENE IN.f32 OUT.f32
// The files are plain floats. It prints the milliseconds of each call.
#include "raywalk/raywalk.h"

#include <glib.h>
#include <stdio.h>

enum {
    CALLS = 5,
    ARGUMENT_COUNT = 4
};

static bool time_calls(rw_function *function, const rw_call *call, rw_log *log) {
    for (uint32_t i = 0; i < CALLS; i++) {
        gint64 start = g_get_monotonic_time();
        if (!rw_function_call(function, call, log)) {
            return false;
        }
        printf("%.2f\n", (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND);
    }
    return true;
}

int main(int argc, char **argv) {
    g_autofree char *points = NULL;
    gsize size = 0;
    if (argc != ARGUMENT_COUNT || !g_file_get_contents(argv[2], &points, &size, NULL)) {
        (void)fputs("Usage: points SCENE IN.f32 OUT.f32\n", stderr);
        return 2;
    }
    size_t count = size / sizeof(float[3]);
    g_autofree float *distances = g_new(float, count);
    rw_log *log = rw_log_create();
    rw_function *function =
        rw_function_create(&(rw_renderer_desc){.shader.path = argv[1], .device = RW_DEVICE_CPU},
                           &(rw_function_desc){.row_count = count * CALLS}, log);
    const rw_call call = {.row_count = count,
                          .inputs = &(rw_input_array){.floats = (const float *)points},
                          .input_count = 1,
                          .outputs = &(rw_output_array){.floats = distances},
                          .output_count = 1};
    bool is_well = function && time_calls(function, &call, log) &&
                   g_file_set_contents(argv[3], (const char *)distances,
                                       (gssize)(count * sizeof *distances), NULL);
    for (size_t i = 0; i < rw_log_count(log); i++) {
        (void)fprintf(stderr, "%s\n", rw_log_entry(log, i)->message);
    }
    rw_function_destroy(function);
    rw_log_destroy(log);
    return !is_well;
}
