// Reads what a scene says of itself in `#pragma raywalk` lines.
#ifndef RW_RENDER_PRAGMAS_H
#define RW_RENDER_PRAGMAS_H

#include "load/project.h"

// Fills in the settings on which the caller is silent. Their size, samples and step scale must be
// zero unless they were given.
bool rw_obey_pragmas(rw_project *project, rw_renderer_desc *settings, rw_log *log);

#endif
