// The renderer of the public interface: one shader, compiled for one device and one size.
#ifndef RW_RENDER_RENDERER_H
#define RW_RENDER_RENDERER_H

#include "base/float_mode.h"
#include "scene/scene.h"

struct rw_renderer {
    rw_arena *arena;
    rw_renderer_desc settings;
    rw_renderer_info info;
    const char
        *settings_text; // for the fingerprint, since `settings` points to the caller's memory
    GString *listing;
    rw_graph graph;
    rw_scene *scene;
    bool has_only_markers;

    rw_rows started[RW_MOST_STARTED]; // a ring
    uint32_t starts, collections;
};

// `is_barely_drawn` says that the shown pass is mostly to be looked into.
rw_renderer *rw_make_renderer(const rw_renderer_desc *desc, bool is_barely_drawn, rw_log *log);
bool rw_check_settings(const rw_renderer_desc *settings, rw_log *log);

#endif
