// The constants of a shader that settings can change.
#ifndef RW_RENDER_CONSTANTS_H
#define RW_RENDER_CONSTANTS_H

#include "render/renderer.h"

// Once the passes are compiled: takes the settings that name a uniform of any pass out of the
// tunings, and compiles again the passes that took one of them for a constant.
bool rw_prefer_uniforms(rw_graph *graph, rw_log *log);
// Sets the uniforms that the renderer was made with, and checks that the rest reached constants.
bool rw_apply_settings(rw_renderer *renderer, rw_log *log);
// Says why no uniform of this name can be set.
void rw_refuse_setting(const rw_graph *graph, const char *name, rw_log *log);

#endif
