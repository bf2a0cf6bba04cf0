// A renderer's descriptor: its defaults, its rules, and the copy that the renderer keeps.
#ifndef RW_RENDER_SETTINGS_H
#define RW_RENDER_SETTINGS_H

#include "base/arena.h"
#include "raywalk/render.h"

rw_renderer_desc rw_with_defaults(rw_renderer_desc desc);
// Whether each list that has a count is there.
bool rw_has_its_lists(const rw_renderer_desc *desc, rw_log *log);
bool rw_check_settings(const rw_renderer_desc *settings, rw_log *log);
// With all that it points to, but for the budget and the listener. It must have its lists.
rw_renderer_desc rw_copy_settings(rw_arena *arena, rw_renderer_desc desc);

#endif
