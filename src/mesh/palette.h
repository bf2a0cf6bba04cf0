// The colours of all the triangles that a vertex stands for.
#ifndef RW_MESH_PALETTE_H
#define RW_MESH_PALETTE_H

#include "raywalk/render.h"

enum {
    RW_COLOUR_JUMP = 6, // of 255; neighbours that differ by more have a border between them
    RW_MOST_TINTS = 3
};

// Colours that shade into each other, as the range of each channel.
typedef struct rw_tint {
    uint8_t low[3], high[3];
} rw_tint;

// A vertex with several tints is on a border.
typedef struct rw_palette {
    rw_tint tints[RW_MOST_TINTS];
    uint8_t count;
    bool is_overfull;
} rw_palette;

// In the channel where it is largest.
uint32_t rw_colour_difference(rw_pixel a, rw_pixel b);
void rw_add_to_palette(rw_palette *palette, rw_pixel colour);
void rw_mix_palettes(rw_palette *palette, const rw_palette *more);
// Whether one vertex can stand for both, with no border or shading lost.
bool rw_can_mix_palettes(const rw_palette *a, const rw_palette *b);
// The colour at a vertex, on the side of a triangle. `sample` is the field's at the vertex.
rw_pixel rw_pick_from_palette(const rw_palette *palette, rw_pixel side, rw_pixel sample);

#endif
