// The colour picker: a field of saturation and brightness, over a strip of hues.
#include "view/view.h"

#include <math.h>

enum {
    STRIP_HEIGHT = 16,
    GAP = 2,
    FIELD_HEIGHT = VIEW_PICKER_HEIGHT - STRIP_HEIGHT - GAP,
    CELL = 2,
    HUE_SECTORS = 6
};

// A primary is full within a sixth of a turn of its own hue, and gone at a third.
static void mix_colour(view_picker picker, double colour[3]) {
    for (int i = 0; i < 3; i++) {
        double away = fabs(remainder(picker.hue - i / 3.0, 1));
        double lack = CLAMP(HUE_SECTORS * away - 1, 0, 1);
        colour[i] = round(1000 * picker.brightness * (1 - picker.saturation * lack)) / 1000;
    }
}

view_picker view_picker_of(const double colour[3]) {
    int top = colour[1] > colour[0];
    top = colour[2] > colour[top] ? 2 : top;
    double spread = colour[top] - fmin(fmin(colour[0], colour[1]), colour[2]);
    view_picker picker = {.brightness = fmin(fmax(colour[top], 0), 1)};
    if (spread > 0 && colour[top] > 0 && isfinite(spread)) {
        double lean = (colour[(top + 1) % 3] - colour[(top + 2) % 3]) / spread;
        picker.hue = fmod(1 + (2 * top + lean) / HUE_SECTORS, 1);
        picker.saturation = fmin(spread / colour[top], 1);
    }
    return picker;
}

SDL_Colour view_colour_of(const double colour[3]) {
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++) {
        bytes[i] = (uint8_t)lround(fmin(fmax(colour[i], 0), 1) * UINT8_MAX);
    }
    return (SDL_Colour){bytes[0], bytes[1], bytes[2], UINT8_MAX};
}

void view_grab_picker(view_picker *picker, SDL_Rect box, SDL_Point point) {
    picker->holds_hue = point.y >= box.y + FIELD_HEIGHT;
}

void view_move_picker(view_picker *picker, SDL_Rect box, SDL_Point point, double colour[3]) {
    double across = CLAMP((double)(point.x - box.x) / box.w, 0, 1);
    if (picker->holds_hue) {
        picker->hue = across;
    } else {
        picker->saturation = across;
        picker->brightness = 1 - CLAMP((double)(point.y - box.y) / FIELD_HEIGHT, 0, 1);
    }
    mix_colour(*picker, colour);
}

static void fill_with(const view_state *view, SDL_Rect box, view_picker picker) {
    double colour[3];
    mix_colour(picker, colour);
    view_fill(view, box, view_colour_of(colour));
}

// White within black shows on any colour.
static void show_mark(const view_state *view, SDL_Rect box) {
    view_fill(view, (SDL_Rect){box.x - 1, box.y - 1, box.w + 2, box.h + 2},
              (SDL_Colour){0, 0, 0, 255});
    view_fill(view, box, (SDL_Colour){255, 255, 255, 255});
}

void view_show_picker(const view_state *view, const view_picker *picker, SDL_Rect box) {
    int strip_top = box.y + FIELD_HEIGHT + GAP;
    view_fill(view, (SDL_Rect){box.x - GAP, box.y - GAP, box.w + 2 * GAP, box.h + 2 * GAP},
              (SDL_Colour){30, 31, 36, 255});
    for (int x = 0; x < box.w; x += CELL) {
        double across = (double)x / box.w;
        for (int y = 0; y < FIELD_HEIGHT; y += CELL) {
            fill_with(view, (SDL_Rect){box.x + x, box.y + y, CELL, CELL},
                      (view_picker){.hue = picker->hue,
                                    .saturation = across,
                                    .brightness = 1 - (double)y / FIELD_HEIGHT});
        }
        fill_with(view, (SDL_Rect){box.x + x, strip_top, CELL, STRIP_HEIGHT},
                  (view_picker){.hue = across, .saturation = 1, .brightness = 1});
    }
    show_mark(view, (SDL_Rect){box.x + (int)(picker->hue * box.w) - 1, strip_top, 2, STRIP_HEIGHT});
    show_mark(view, (SDL_Rect){box.x + (int)(picker->saturation * box.w) - 2,
                               box.y + (int)((1 - picker->brightness) * FIELD_HEIGHT) - 2, 4, 4});
}
