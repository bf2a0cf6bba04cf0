// The one rule for any bytes at all, which the fuzzer and the tests both apply.
#ifndef RW_TESTS_SURVIVE_H
#define RW_TESTS_SURVIVE_H

#include "raywalk/render.h"

// Compiles, validating the IR, and draws a few pixels. Aborts unless that either succeeds or gives
// an error that is fit to print. Returns whether it succeeded.
bool survive_shader(const char *text, size_t size, rw_device_kind device);

// The same as far as the IR, with a wrapper of one line in place of the dialect's, which is most of
// the work for a small shader.
bool survive_front_end(const char *text, size_t size);

// The same for files of other kinds.
bool survive_picture(const uint8_t *data, size_t size);
bool survive_volume(const uint8_t *data, size_t size);
bool survive_points(const uint8_t *data, size_t size);
bool survive_camera(const uint8_t *data, size_t size);
// And for an export or #iChannel lines, without compiling. It stands in a folder that does not
// exist, so an export must find no file at all.
bool survive_loading(const char *text, size_t size);

#endif
