// Threads that encode and write bands of rows while the next are drawn.
#ifndef RW_JOB_WRITERS_H
#define RW_JOB_WRITERS_H

#include "job/job.h"

typedef struct rw_writers rw_writers;

typedef struct rw_band {
    int32_t frame;
    rw_rows rows;
    float *depths;  // if the file has them
    uint32_t place; // of the engine, which lends the memory, so that a GPU's rows are never copied
} rw_band;

// The bands go to the output in order. With none, each frame goes to a file of its own, several at
// once. `band_pixels` is the most in one band.
rw_writers *rw_start_writers(rw_job *job, rw_output *output, size_t band_pixels);
// Waits for a band that is free, to be filled and sent, or else returned. NULL once a writer has
// failed, or if there is no memory.
rw_band *rw_take_band(rw_writers *writers, int32_t frame, uint32_t first, uint32_t count);
// Until the rows that were drawn into it have all come from the device.
bool rw_await_band(rw_writers *writers, const rw_band *band);
void rw_send_band(rw_writers *writers, rw_band *band);
void rw_return_band(rw_writers *writers, rw_band *band);
// Whether the options for ffmpeg have ended it.
bool rw_is_film_full(const rw_writers *writers);
// Waits until all are written, and says why if one was not.
bool rw_stop_writers(rw_writers *writers);

#endif
