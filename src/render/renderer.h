// The renderer of the public interface: one shader, compiled for one device and one size.
#ifndef RW_RENDER_RENDERER_H
#define RW_RENDER_RENDERER_H

#include "base/float_mode.h"
#include "render/settings.h"
#include "render/stage.h"

struct rw_renderer {
    rw_arena *arena;
    rw_renderer_desc settings; // with its own copy of all that it points to
    rw_renderer_info info;
    const char *settings_text; // for the fingerprint
    GString *listing;
    rw_graph graph;
    rw_stage stage;
    bool has_only_markers;

    rw_rows started[RW_MOST_STARTED]; // a ring
    uint32_t starts, collections;
};

rw_renderer *rw_make_renderer(const rw_renderer_desc *desc, rw_purpose purpose, rw_log *log);

#endif
