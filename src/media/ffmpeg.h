// Runs the ffmpeg program, by argument vector.
#ifndef RW_MEDIA_FFMPEG_H
#define RW_MEDIA_FFMPEG_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct rw_ffmpeg {
    GPid process; // 0 if there is none
    FILE *complaints;
} rw_ffmpeg;

// Its standard input and output, and its descriptor 3; -1 for none.
typedef struct rw_ffmpeg_files {
    int input, output, third;
} rw_ffmpeg_files;

// It is in a process group of its own, so Ctrl-C reaches only the caller.
bool rw_ffmpeg_start(rw_ffmpeg *ffmpeg, const char *const *arguments, rw_ffmpeg_files files,
                     GError **error);
// Waits for it, or ends it. Returns whether it ended well by itself. `said` may be NULL, and
// otherwise takes its own words, or NULL if it had none.
bool rw_ffmpeg_stop(rw_ffmpeg *ffmpeg, bool waits, char **said);

#endif
