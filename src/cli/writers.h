// Threads that encode and write bands of rows while the next are drawn.
#ifndef RW_CLI_WRITERS_H
#define RW_CLI_WRITERS_H

#include "cli/job.h"

typedef struct cli_writers cli_writers;

typedef struct cli_band {
    int32_t frame;
    rw_rows rows;
} cli_band;

// The bands go to the output in order. With none, each frame goes to a file of its own, several at
// once. `band_pixels` is the most in one band. NULL if the budget has no room.
cli_writers *cli_start_writers(cli_job *job, rw_output *output, size_t band_pixels);
// Waits for a band that is free, to be filled and sent, or else returned. NULL once a writer has
// failed.
cli_band *cli_take_band(cli_writers *writers, int32_t frame, uint32_t first, uint32_t count);
void cli_send_band(cli_writers *writers, cli_band *band);
void cli_return_band(cli_writers *writers, cli_band *band);
// Whether --ffmpeg has ended it.
bool cli_is_film_full(const cli_writers *writers);
// Waits until all are written, and says why if one was not.
bool cli_stop_writers(cli_writers *writers);

#endif
