// The renderer of the public interface: one shader, compiled for one device and one size.
#ifndef RW_RENDER_RENDERER_H
#define RW_RENDER_RENDERER_H

#include "base/float_mode.h"
#include "base/thread_pool.h"
#include "render/settings.h"
#include "render/stage.h"

typedef struct rw_adaptive_memory {
    uint8_t *bytes;
    size_t size;
    rw_thread_pool *pool;
} rw_adaptive_memory;

// Of an expression that is shown.
typedef struct rw_showing {
    double low, high;
    bool is_current; // the graph's values are those of this step and camera
    rw_frame step;
    rw_camera camera;
} rw_showing;

typedef struct rw_film rw_film;

struct rw_renderer {
    rw_arena *arena;
    rw_renderer_desc settings; // with its own copy of all that it points to
    rw_renderer_info info;
    const char *settings_text; // for the fingerprint
    GString *listing;
    rw_graph graph;
    rw_stage stage;
    bool has_only_markers;
    rw_adaptive_memory adaptive;
    rw_showing showing;
    rw_film *film; // if it traces paths

    rw_rows started[RW_MOST_STARTED]; // a ring
    uint32_t starts, collections;
};

rw_renderer *rw_make_renderer(const rw_renderer_desc *desc, rw_purpose purpose, rw_log *log);
// The same, leaving out the settings that only a picture has.
rw_renderer *rw_make_function_renderer(const rw_renderer_desc *desc, rw_purpose purpose,
                                       rw_log *log);

#endif
