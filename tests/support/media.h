// Looks at films and pictures through ffmpeg, which shares no code with what wrote them.
#ifndef RW_TESTS_MEDIA_H
#define RW_TESTS_MEDIA_H

#include "support/support.h"

// Runs a line of sh that must succeed in silence.
void shell(const char *format, ...) RW_PRINTF(1);
// Checks what such a line prints, less the last line end.
void expect_printed(const char *wanted, const char *format, ...) RW_PRINTF(2);
// The entries of a file's first stream of a kind, "v" or "a", with commas between them.
char *probe_stream(const char *path, const char *kind, const char *entries);
// All of a file, as ffmpeg gives it with these options.
GBytes *decode_media(const char *path, const char *options);

#endif
