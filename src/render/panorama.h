// Makes the textures of a panorama: itself, blurred copies for the studio, and the table by which
// the path tracer draws directions. glsl/scene/world.glsl and path/lights.glsl read them.
#ifndef RW_RENDER_PANORAMA_H
#define RW_RENDER_PANORAMA_H

#include "load/project.h"

// They go on the last three channels of Image.
bool rw_add_panorama(rw_project *project, const char *path, rw_log *log);

#endif
