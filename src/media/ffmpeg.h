// Runs the ffmpeg or ffprobe program, by argument vector.
#ifndef RW_MEDIA_FFMPEG_H
#define RW_MEDIA_FFMPEG_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct rw_ffmpeg {
    GPid process; // 0 if there is none
    FILE *complaints;
    int lifeline; // a pipe's end, whose closing kills it
} rw_ffmpeg;

// Its standard input and output, and its descriptor 3; -1 for none.
typedef struct rw_ffmpeg_files {
    int input, output, third;
} rw_ffmpeg_files;

// It is in a process group of its own, so Ctrl-C reaches only the caller. On Linux it ends when the
// caller's process does, in whatever way.
bool rw_ffmpeg_start(rw_ffmpeg *ffmpeg, const char *program, const char *const *arguments,
                     rw_ffmpeg_files files, GError **error);
// The start of what it has said so far, as one line; NULL if nothing.
char *rw_ffmpeg_said(const rw_ffmpeg *ffmpeg);
// Waits for it, or ends it. Returns whether it ended well by itself. `said` may be NULL, and
// otherwise takes its own words, or NULL if it had none.
bool rw_ffmpeg_stop(rw_ffmpeg *ffmpeg, bool waits, char **said);

#endif
