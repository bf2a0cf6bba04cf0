// Shows an expression in the picture's place. A second copy of the shown pass gives its values, so
// the passes themselves compute what they always do, and the host paints them.
#ifndef RW_RENDER_SHOW_H
#define RW_RENDER_SHOW_H

#include "render/renderer.h"

// Checks what is asked for, and turns off whatever would mix the values of several samples.
bool rw_settle_show(rw_renderer_desc *settings, rw_log *log);
// Once the renderer is ready to draw: takes the scale that was given, or finds one.
bool rw_scale_show(rw_renderer *renderer, rw_log *log);
// The graph must have been brought to the frame.
bool rw_draw_show(rw_renderer *renderer, const rw_frame *step, rw_rows rows, rw_log *log);

#endif
