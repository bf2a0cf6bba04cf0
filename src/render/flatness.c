#include "render/flatness.h"

#include "base/texture.h"

static bool are_alike(float a, float b) {
    return a == b || (a != a && b != b);
}

void rw_judge_flatness(rw_flatness *flatness, rw_rows rows, uint32_t width) {
    for (size_t i = 0; !flatness->has_varied && i < (size_t)rows.count * width; i++) {
        rw_colour own = rows.colours ? rows.colours[i] : rw_colour_of_pixel(rows.pixels[i]);
        flatness->first = flatness->count++ ? flatness->first : own;
        const rw_colour *first = &flatness->first;
        flatness->has_varied =
            !are_alike(own.red, first->red) || !are_alike(own.green, first->green) ||
            !are_alike(own.blue, first->blue) || !are_alike(own.alpha, first->alpha);
    }
}

const char *rw_name_flat_colour(rw_arena *arena, const rw_flatness *flatness) {
    rw_colour colour = flatness->first;
    bool is_grey = colour.red == colour.green && colour.green == colour.blue;
    if (is_grey && (colour.red == 0 || colour.red == 1)) {
        return colour.red == 0 ? "black" : "white";
    }
    return rw_arena_printf(arena, "(%.2g, %.2g, %.2g)", colour.red, colour.green, colour.blue);
}
