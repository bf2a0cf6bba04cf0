// Writes sound as a WAV of two 16-bit channels.
#ifndef RW_MEDIA_WAVE_H
#define RW_MEDIA_WAVE_H

#include "raywalk/render.h"

#include <stdio.h>

// These set errno if they fail.
bool rw_write_wave_header(FILE *stream, uint32_t count);
bool rw_write_wave_samples(FILE *stream, const rw_sample *samples, size_t count);

#endif
