// Draws rows of the shown pass: at each moment that the shutter is open, and in bands if progress
// is to be reported.
#ifndef RW_RENDER_EXPOSURE_H
#define RW_RENDER_EXPOSURE_H

#include "render/renderer.h"

bool rw_expose(rw_renderer *renderer, const rw_frame *frame, rw_rows rows, rw_log *log);
// Takes the samples of some rows of a picture that is denoised, which needs them all before it can
// give any.
bool rw_expose_ahead(rw_renderer *renderer, const rw_frame *frame, uint32_t first, uint32_t count,
                     rw_log *log);

#endif
