// Loads, draws and frees a shader again and again, and shows the memory that the process holds.
#include "raywalk/raywalk.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum {
    SIDE = 16,
    LOADS = 1000,
    LOADS_FOR_A_LINE = 100
};

int main(int argc, char **argv) {
    rw_log *log = rw_log_create();
    rw_pixel pixels[SIDE * SIDE];
    bool is_well = argc == 2;
    for (uint32_t loads = 1; is_well && loads <= LOADS; loads++) {
        rw_renderer *renderer = rw_renderer_create(
            &(rw_renderer_desc){
                .shader.path = argv[1], .width = SIDE, .height = SIDE, .frame_count = 1},
            log);
        is_well = renderer && rw_renderer_draw(renderer, &(rw_frame){0},
                                               (rw_rows){.pixels = pixels, .count = SIDE}, log);
        rw_renderer_destroy(renderer);
        g_autofree char *status = NULL;
        if (loads % LOADS_FOR_A_LINE == 0 &&
            g_file_get_contents("/proc/self/status", &status, NULL, NULL)) {
            const char *resident = strstr(status, "VmRSS:");
            printf("%4u loads, %.*s\n", loads, (int)strcspn(resident, "\n"), resident);
        }
    }
    if (!is_well) {
        (void)fprintf(stderr, "%s\n",
                      rw_log_count(log) ? rw_log_entry(log, 0)->message : "Usage: reload SHADER");
    }
    rw_log_destroy(log);
    return !is_well;
}
