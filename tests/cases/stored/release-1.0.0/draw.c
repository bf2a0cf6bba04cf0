// Draws one moment of a shader into memory, and saves it: draw SHADER PICTURE
#include <raywalk/raywalk.h>
#include <stdio.h>

static rw_pixel pixels[360][640];

int main(int argc, char **argv) {
    if (argc != 3) {
        return 2;
    }
    rw_log *log = rw_log_create();
    rw_renderer_desc shader = {.shader.path = argv[1], .width = 640, .height = 360};
    rw_output_desc file = {.path = argv[2], .width = 640, .height = 360};
    rw_rows rows = {.pixels = pixels[0], .count = 360};

    rw_renderer *renderer = rw_renderer_create(&shader, log);
    bool is_drawn = renderer && rw_renderer_draw(renderer, &(rw_frame){.time = 2.5}, rows, log);
    rw_output *output = is_drawn ? rw_output_open(&file, log) : NULL;
    bool is_saved = output && rw_output_write(output, rows, log) && rw_output_finish(output, log);

    for (size_t i = 0; i < rw_log_count(log); i++) {
        const rw_diagnostic *said = rw_log_entry(log, i);
        printf("%s:%u: %s\n", said->file ? said->file : "draw", said->line, said->message);
    }
    rw_output_destroy(output);
    rw_renderer_destroy(renderer);
    rw_log_destroy(log);
    return is_saved ? 0 : 1;
}
