// What tells the frames of one job from those of another.
#ifndef RW_RENDER_FINGERPRINT_H
#define RW_RENDER_FINGERPRINT_H

#include "base/arena.h"
#include "raywalk/render.h"

// All the settings that decide the pictures, as text.
const char *rw_spell_settings(rw_arena *arena, const rw_renderer_desc *settings);
// `formerly` is what release 1.0.0 gave the same shader and settings. The two differ where that
// drew another picture.
bool rw_take_fingerprints(const rw_renderer *renderer, rw_fingerprint *now,
                          rw_fingerprint *formerly, rw_log *log);

#endif
