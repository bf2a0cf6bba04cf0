// What tells the frames of one job from those of another.
#ifndef RW_RENDER_FINGERPRINT_H
#define RW_RENDER_FINGERPRINT_H

#include "base/arena.h"
#include "raywalk/render.h"

// All the settings that decide the pictures, as text.
const char *rw_spell_settings(rw_arena *arena, const rw_renderer_desc *settings);

#endif
