// Textures in memory, and the files and stand-ins that they come from.
#ifndef RW_MEDIA_TEXTURE_H
#define RW_MEDIA_TEXTURE_H

#include "base/budget.h"
#include "base/stock.h"
#include "base/texture.h"
#include "raywalk/output.h"

// Copies a picture of the right size into one layer. Flipped, its top row is at v = 1. Pixels go
// into a texture of floats with the sRGB curve taken off.
void rw_texture_fill(rw_texture *texture, uint32_t layer, const rw_picture *picture,
                     bool is_flipped);

// A header of 20 bytes and then the texels, as Shadertoy stores them. It is not completed.
rw_texture *rw_parse_volume(rw_arena *arena, rw_budget *budget, GBytes *file, bool has_levels,
                            const char *name, rw_log *log);

// One layer or face of something like a stock file, from its top row down.
rw_picture *rw_make_stand_in(const rw_stock *stock, uint32_t layer);

#endif
