// Files of pictures and sound.
#ifndef RAYWALK_OUTPUT_H
#define RAYWALK_OUTPUT_H

#include "raywalk/render.h"

// A picture file being written. It takes its name only when it is finished, so a failure leaves an
// earlier file of that name whole.
typedef struct rw_output rw_output;

typedef struct rw_output_desc {
    const char *path; // its extension gives the format; "-" is a PNG on standard output
    uint32_t width, height;
    uint32_t sample_count; // if not 0, it is a WAV
} rw_output_desc;

RW_API rw_output *rw_output_open(const rw_output_desc *desc, rw_log *log);
// The rows must come in order.
RW_API bool rw_output_write(rw_output *output, rw_rows rows, rw_log *log);
RW_API bool rw_output_write_sound(rw_output *output, const rw_sample *samples, uint32_t count,
                                  rw_log *log);
RW_API bool rw_output_finish(rw_output *output, rw_log *log);
// Throws the file away unless it was finished.
RW_API void rw_output_destroy(rw_output *output);
// The unfinished file, for a signal handler to remove; NULL if there is none.
RW_API const char *rw_output_unfinished_path(const rw_output *output);

typedef struct rw_picture {
    uint32_t width, height;
    rw_pixel *pixels; // from the top row down
} rw_picture;

// PNG or JPEG.
RW_API rw_picture *rw_picture_read(const char *path, rw_log *log);
RW_API void rw_picture_destroy(rw_picture *picture);

#endif
