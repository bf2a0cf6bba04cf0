// The sliders as they are shown and dragged: a row for each component, and one for a colour.
#include "view/view.h"

#include <math.h>

enum {
    MARGIN = 8,
    TRACK_WIDTH = 140,
    LABEL_LETTERS = 24,
    ROWS_FOR_NOTCH = 3,
    SCROLL_BAR_WIDTH = 4
};

static uint32_t rows_of(const view_state *view, const view_slider *slider) {
    if (view->panel.is_hidden || (slider->is_constant && !view->panel.shows_constants)) {
        return 0;
    }
    return slider->uniform.is_colour ? 1 : (uint32_t)slider->uniform.count;
}

static uint32_t count_rows(const view_state *view) {
    uint32_t count = 0;
    for (guint i = 0; i < view->sliders->len; i++) {
        count += rows_of(view, &g_array_index(view->sliders, view_slider, i));
    }
    return count;
}

// NULL past the last row.
static view_slider *find_row(const view_state *view, uint32_t row, size_t *component) {
    for (guint i = 0; i < view->sliders->len; i++) {
        view_slider *slider = &g_array_index(view->sliders, view_slider, i);
        if (row < rows_of(view, slider)) {
            *component = row;
            return slider;
        }
        row -= rows_of(view, slider);
    }
    return NULL;
}

static int row_pitch(const view_state *view) {
    return view->line_height + 2;
}

static uint32_t count_visible(const view_state *view) {
    int room = ((int)view->wish.height - MARGIN) / row_pitch(view);
    return MIN((uint32_t)MAX(room, 0), count_rows(view));
}

static uint32_t first_visible(const view_state *view) {
    return MIN(view->panel.first_row, count_rows(view) - count_visible(view));
}

static SDL_Rect track_of(const view_state *view, uint32_t row) {
    return (SDL_Rect){(int)view->wish.width - MARGIN - TRACK_WIDTH,
                      MARGIN + ((int)row - (int)first_visible(view)) * row_pitch(view), TRACK_WIDTH,
                      view->line_height};
}

// NULL unless the picker is open.
static view_slider *picked_slider(const view_state *view) {
    view_slider *slider =
        view->panel.is_picking ? find_row(view, view->panel.row, &(size_t){0}) : NULL;
    return slider && slider->uniform.is_colour ? slider : NULL;
}

// Under its row, or as near to that as the window allows.
static SDL_Rect picker_box(const view_state *view) {
    SDL_Rect track = track_of(view, view->panel.row);
    int top = MIN(track.y + row_pitch(view), (int)view->wish.height - VIEW_PICKER_HEIGHT);
    return (SDL_Rect){track.x, MAX(top, 0), track.w, VIEW_PICKER_HEIGHT};
}

bool view_grab_panel(view_state *view, SDL_Point point) {
    view_panel *panel = &view->panel;
    SDL_Rect box = picker_box(view);
    bool was_picking = picked_slider(view) != NULL;
    view->needs_showing = true;
    if (was_picking && SDL_PointInRect(&point, &box)) {
        view_grab_picker(&panel->picker, box, point);
        view->drag = VIEW_DRAGS_COLOUR;
        return true;
    }
    panel->is_picking = false;
    uint32_t first = first_visible(view);
    for (uint32_t row = first; row < first + count_visible(view); row++) {
        SDL_Rect track = track_of(view, row);
        if (SDL_PointInRect(&point, &track)) {
            const rw_uniform_info *uniform = &find_row(view, row, &(size_t){0})->uniform;
            panel->is_picking = uniform->is_colour && !(was_picking && row == panel->row);
            panel->picker = view_picker_of(uniform->values);
            panel->row = row;
            view->drag = uniform->is_colour ? VIEW_DRAGS_NOTHING : VIEW_DRAGS_SLIDER;
            return true;
        }
    }
    return was_picking;
}

void view_drag_panel(view_state *view, SDL_Point point) {
    size_t component = 0;
    view_slider *slider = find_row(view, view->panel.row, &component);
    if (view->drag == VIEW_DRAGS_SLIDER && slider) {
        view_slide(view, slider, component, (double)(point.x - track_of(view, 0).x) / TRACK_WIDTH);
    } else if (view->drag == VIEW_DRAGS_COLOUR && picked_slider(view)) {
        double colour[3];
        view_move_picker(&view->panel.picker, picker_box(view), point, colour);
        view_set_slider(view, slider, colour);
    }
}

bool view_scroll_panel(view_state *view, SDL_Point point, int notches) {
    int beyond = (int)(count_rows(view) - count_visible(view));
    if (!beyond || point.x < track_of(view, 0).x) {
        return false;
    }
    int first = (int)first_visible(view) - notches * ROWS_FOR_NOTCH;
    view->panel.first_row = (uint32_t)CLAMP(first, 0, beyond);
    view->panel.is_picking = false;
    view->needs_showing = true;
    return true;
}

static char *label_of(const view_slider *slider, size_t component) {
    const double *values = slider->uniform.values;
    if (slider->uniform.is_colour) {
        return g_strdup_printf("%.*s %.2f %.2f %.2f", LABEL_LETTERS, slider->name, values[0],
                               values[1], values[2]);
    }
    return g_strdup_printf(
        "%.*s%s %.*g", LABEL_LETTERS, slider->name,
        slider->uniform.count > 1 ? (const char *[]){".x", ".y", ".z", ".w"}[component] : "",
        slider->uniform.kind == RW_NUMBER_FLOAT ? 4 : 10, values[component]);
}

static void show_row(const view_state *view, uint32_t row) {
    size_t component = 0;
    const view_slider *slider = find_row(view, row, &component);
    g_autofree char *label = label_of(slider, component);
    SDL_Rect track = track_of(view, row);
    int width = ((int)g_utf8_strlen(label, -1) + 2) * view->letter_width;
    view_fill(view, (SDL_Rect){track.x - width, track.y, width, track.h},
              (SDL_Colour){0, 0, 0, 170});
    view_write(view, (SDL_Point){track.x - width + view->letter_width, track.y}, label);
    if (slider->uniform.is_colour) {
        view_fill(view, track, (SDL_Colour){200, 200, 200, 255});
        view_fill(view, (SDL_Rect){track.x + 1, track.y + 1, track.w - 2, track.h - 2},
                  view_colour_of(slider->uniform.values));
        return;
    }
    view_fill(view, track, (SDL_Colour){50, 52, 60, 220});
    double share =
        (slider->uniform.values[component] - slider->lowest) / (slider->highest - slider->lowest);
    track.w = (int)(TRACK_WIDTH * fmin(fmax(share, 0), 1));
    view_fill(view, track,
              slider->is_constant ? (SDL_Colour){225, 170, 90, 255}
                                  : (SDL_Colour){110, 170, 230, 255});
}

void view_show_panel(const view_state *view) {
    int first = (int)first_visible(view);
    int visible = (int)count_visible(view);
    int count = (int)count_rows(view);
    for (int row = first; row < first + visible; row++) {
        show_row(view, (uint32_t)row);
    }
    if (visible < count) {
        int height = visible * row_pitch(view);
        SDL_Rect bar = {(int)view->wish.width - (MARGIN + SCROLL_BAR_WIDTH) / 2, MARGIN,
                        SCROLL_BAR_WIDTH, height};
        view_fill(view, bar, (SDL_Colour){0, 0, 0, 170});
        bar.y += height * first / count;
        bar.h = MAX(height * visible / count, SCROLL_BAR_WIDTH);
        view_fill(view, bar, (SDL_Colour){220, 220, 220, 255});
    }
    if (picked_slider(view)) {
        view_show_picker(view, &view->panel.picker, picker_box(view));
    }
}
