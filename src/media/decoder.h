// An ffmpeg that decodes a file into a pipe.
#ifndef RW_MEDIA_DECODER_H
#define RW_MEDIA_DECODER_H

#include "media/ffmpeg.h"
#include "raywalk/log.h"

#include <stdio.h>

typedef struct rw_decoder {
    rw_ffmpeg program;
    FILE *output; // NULL if it is not running
} rw_decoder;

// `loops` is ffmpeg's -stream_loop, and `conversion` its options for the output.
bool rw_decoder_start(rw_decoder *ffmpeg, const char *path, const char *loops,
                      const char *const *conversion, rw_log *log);
// Returns whether it had ended well by itself.
bool rw_decoder_stop(rw_decoder *ffmpeg, bool is_finished, char **said);
// Stops it, and logs what it said, or else the other cause.
void rw_decoder_complain(rw_decoder *ffmpeg, const char *path, const char *otherwise, rw_log *log);

#endif
