#include "mesh/palette.h"

#include <glib.h>

enum {
    WIDEST_TINT = 24
};

static rw_tint tint_of(rw_pixel colour) {
    return (rw_tint){{colour.red, colour.green, colour.blue},
                     {colour.red, colour.green, colour.blue}};
}

static uint32_t gap_between(rw_tint a, rw_tint b) {
    int32_t gap = 0;
    for (uint32_t i = 0; i < 3; i++) {
        gap = MAX(gap, MAX(a.low[i] - b.high[i], b.low[i] - a.high[i]));
    }
    return (uint32_t)gap;
}

uint32_t rw_colour_difference(rw_pixel a, rw_pixel b) {
    return gap_between(tint_of(a), tint_of(b));
}

static bool widen(rw_tint *tint, rw_tint more) {
    bool fits = gap_between(*tint, more) <= RW_COLOUR_JUMP;
    for (uint32_t i = 0; i < 3; i++) {
        more.low[i] = MIN(more.low[i], tint->low[i]);
        more.high[i] = MAX(more.high[i], tint->high[i]);
        fits &= more.high[i] - more.low[i] <= WIDEST_TINT;
    }
    *tint = fits ? more : *tint;
    return fits;
}

static void add_tint(rw_palette *palette, rw_tint tint) {
    for (uint32_t i = 0; i < palette->count; i++) {
        if (widen(&palette->tints[i], tint)) {
            return;
        }
    }
    if (palette->count < RW_MOST_TINTS) {
        palette->tints[palette->count++] = tint;
    } else {
        palette->is_overfull = true;
    }
}

void rw_add_to_palette(rw_palette *palette, rw_pixel colour) {
    add_tint(palette, tint_of(colour));
}

void rw_mix_palettes(rw_palette *palette, const rw_palette *more) {
    palette->is_overfull |= more->is_overfull;
    for (uint32_t i = 0; i < more->count; i++) {
        add_tint(palette, more->tints[i]);
    }
}

bool rw_can_mix_palettes(const rw_palette *a, const rw_palette *b) {
    rw_palette mixed = *a;
    rw_mix_palettes(&mixed, b);
    return !mixed.is_overfull && mixed.count <= MAX(a->count, b->count);
}

rw_pixel rw_pick_from_palette(const rw_palette *palette, rw_pixel side, rw_pixel sample) {
    rw_tint nearest = palette->is_overfull ? tint_of(side) : palette->tints[0];
    for (uint32_t i = 1; i < palette->count; i++) {
        if (gap_between(palette->tints[i], tint_of(side)) < gap_between(nearest, tint_of(side))) {
            nearest = palette->tints[i];
        }
    }
    if (gap_between(nearest, tint_of(sample)) <= RW_COLOUR_JUMP) {
        return sample;
    }
    return (rw_pixel){(uint8_t)((nearest.low[0] + nearest.high[0]) / 2),
                      (uint8_t)((nearest.low[1] + nearest.high[1]) / 2),
                      (uint8_t)((nearest.low[2] + nearest.high[2]) / 2), UINT8_MAX};
}
