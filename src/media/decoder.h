// An ffmpeg or ffprobe that reads a file, and answers through pipes.
#ifndef RW_MEDIA_DECODER_H
#define RW_MEDIA_DECODER_H

#include "base/budget.h"
#include "media/ffmpeg.h"

typedef struct rw_decoder {
    // These two are set first.
    const char *path;
    rw_budget *budget;

    rw_ffmpeg program;
    int output, remarks; // its standard output and its descriptor 3, while it runs
    char text[4096];     // lines that have been read and not yet taken
    size_t text_start, text_end;
} rw_decoder;

// The options that go before the file's name, and those after it. Each list ends with NULL.
bool rw_decoder_start(rw_decoder *decoder, const char *program, const char *const *before,
                      const char *const *after, rw_log *log);
// The next line of one of its two pipes, which lasts until the next call. NULL at the end.
char *rw_decoder_line(rw_decoder *decoder, int pipe);
void rw_decoder_kill(rw_decoder *decoder);
// Waits for it, once its output has ended. If it failed or was cancelled, the log says so. `said`
// is as for rw_ffmpeg_stop.
bool rw_decoder_finish(rw_decoder *decoder, char **said, rw_log *log);

#endif
