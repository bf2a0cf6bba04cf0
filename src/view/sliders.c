// A slider for each component of the shader's own uniforms.
#include "view/view.h"

#include <math.h>

enum {
    MARGIN = 8,
    TRACK_WIDTH = 140,
    LABEL_LETTERS = 24
};

static void free_slider(gpointer slider) {
    g_free(((view_slider *)slider)->name);
}

GArray *view_new_sliders(void) {
    GArray *sliders = g_array_new(FALSE, FALSE, sizeof(view_slider));
    g_array_set_clear_func(sliders, free_slider);
    return sliders;
}

// From 0 to 1, or as far as the power of ten that leaves the first values room.
static view_slider make_slider(rw_uniform_info uniform) {
    view_slider slider = {g_strdup(uniform.name), uniform, 0,
                          uniform.kind == RW_NUMBER_INT || uniform.kind == RW_NUMBER_UINT ? 10 : 1,
                          false};
    bool has_negative = false;
    for (size_t i = 0; i < uniform.count && isfinite(uniform.values[i]); i++) {
        slider.highest = fabs(uniform.values[i]) > slider.highest
                             ? pow(10, ceil(log10(1.2 * fabs(uniform.values[i]))))
                             : slider.highest;
        has_negative |= uniform.values[i] < 0;
    }
    slider.lowest = has_negative ? -slider.highest : 0;
    return slider;
}

void view_renew_sliders(view_state *view, rw_renderer *renderer) {
    g_autoptr(GArray) earlier = view->sliders;
    view->sliders = view_new_sliders();
    rw_uniform_info uniform;
    for (size_t index = 0; rw_renderer_uniform(renderer, index, &uniform); index++) {
        if (uniform.count > G_N_ELEMENTS(uniform.values)) {
            continue;
        }
        view_slider slider = make_slider(uniform);
        for (guint i = 0; i < earlier->len; i++) {
            const view_slider *old = &g_array_index(earlier, view_slider, i);
            if (old->is_moved && g_str_equal(old->name, slider.name) &&
                old->uniform.kind == uniform.kind && old->uniform.count == uniform.count) {
                slider = (view_slider){slider.name, old->uniform, old->lowest, old->highest, true};
                rw_renderer_set(renderer, slider.name, old->uniform.values, uniform.count,
                                view->context->log);
            }
        }
        g_array_append_val(view->sliders, slider);
    }
}

GArray *view_list_settings(const view_state *view) {
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(rw_setting));
    for (guint i = 0; i < view->sliders->len; i++) {
        const view_slider *slider = &g_array_index(view->sliders, view_slider, i);
        g_array_append_vals(
            settings, &(rw_setting){slider->name, slider->uniform.values, slider->uniform.count},
            slider->is_moved);
    }
    return settings;
}

// NULL past the last row.
static view_slider *find_row(const view_state *view, uint32_t row, size_t *component) {
    for (guint i = 0; !view->hides_sliders && i < view->sliders->len; i++) {
        view_slider *slider = &g_array_index(view->sliders, view_slider, i);
        if (row < slider->uniform.count) {
            *component = row;
            return slider;
        }
        row -= (uint32_t)slider->uniform.count;
    }
    return NULL;
}

static SDL_Rect track_of(const view_state *view, uint32_t row) {
    return (SDL_Rect){(int)view->wish.width - MARGIN - TRACK_WIDTH,
                      MARGIN + (int)row * (view->line_height + 2), TRACK_WIDTH, view->line_height};
}

bool view_grab_slider(view_state *view, SDL_Point point) {
    for (uint32_t row = 0; find_row(view, row, &(size_t){0}); row++) {
        SDL_Rect track = track_of(view, row);
        if (SDL_PointInRect(&point, &track)) {
            view->dragged_row = row;
            return true;
        }
    }
    return false;
}

void view_move_slider(view_state *view, int x) {
    size_t component = 0;
    view_slider *slider = find_row(view, view->dragged_row, &component);
    if (!slider) {
        return;
    }
    double share = CLAMP((double)(x - track_of(view, 0).x) / TRACK_WIDTH, 0, 1);
    double value = slider->lowest + share * (slider->highest - slider->lowest);
    slider->uniform.values[component] =
        slider->uniform.kind == RW_NUMBER_FLOAT ? value : round(value);
    slider->is_moved = true;
    view_give_uniform(view->painter, slider->name, &slider->uniform);
    view->wish.changes++;
    view->needs_showing = true;
}

void view_show_sliders(const view_state *view) {
    size_t component = 0;
    const view_slider *slider = NULL;
    for (uint32_t row = 0; track_of(view, row + 1).y < (int)view->wish.height &&
                           (slider = find_row(view, row, &component));
         row++) {
        double value = slider->uniform.values[component];
        g_autofree char *label = g_strdup_printf(
            "%.*s%s %.4g", LABEL_LETTERS, slider->name,
            slider->uniform.count > 1 ? (const char *[]){".x", ".y", ".z", ".w"}[component] : "",
            value);
        SDL_Rect track = track_of(view, row);
        int width = ((int)g_utf8_strlen(label, -1) + 2) * view->letter_width;
        view_fill(view, (SDL_Rect){track.x - width, track.y, width, track.h},
                  (SDL_Colour){0, 0, 0, 170});
        view_write(view, (SDL_Point){track.x - width + view->letter_width, track.y}, label);
        view_fill(view, track, (SDL_Colour){50, 52, 60, 220});
        track.w =
            (int)(TRACK_WIDTH *
                  fmin(fmax((value - slider->lowest) / (slider->highest - slider->lowest), 0), 1));
        view_fill(view, track, (SDL_Colour){110, 170, 230, 255});
    }
}
