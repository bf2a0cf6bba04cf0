// The colours in which an expression's values are shown, and the legend that explains them.
#ifndef RW_RENDER_PALETTE_H
#define RW_RENDER_PALETTE_H

#include "raywalk/render.h"

enum {
    RW_LEGEND_LABELS = 6
};

typedef struct rw_legend_label {
    char text[24];
    int32_t left, length;
} rw_legend_label;

typedef struct rw_palette {
    double low, high;
    uint32_t components;
    uint32_t width, height; // of the picture

    // The legend is laid out in square dots of this many pixels; 0 if the picture has no room.
    uint32_t dot;
    rw_legend_label labels[RW_LEGEND_LABELS];
} rw_palette;

void rw_lay_out_legend(rw_palette *palette);
// The pixel is counted from the bottom left.
rw_pixel rw_paint_value(const rw_palette *palette, const float value[4], uint32_t x, uint32_t y);

#endif
