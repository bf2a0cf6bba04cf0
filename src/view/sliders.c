// What the sliders hold: the shader's own uniforms, and then its constants. A uniform is set in the
// renderer that runs. A constant takes a new compile, since it may be an array's size or in an #if.
#include "view/view.h"

#include <math.h>

enum {
    LEAST_WHOLE_RANGE = 10
};

static void free_slider(gpointer slider) {
    g_free(((view_slider *)slider)->name);
}

GArray *view_new_sliders(void) {
    GArray *sliders = g_array_new(FALSE, FALSE, sizeof(view_slider));
    g_array_set_clear_func(sliders, free_slider);
    return sliders;
}

// As the shader's text has it, and not with the error that a float adds.
static double as_written(double value) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, "%.7g", value), NULL) + 0;
}

// From 0 to 1, or as far as the power of ten that leaves the first values room. A small constant,
// such as a march's tolerance, gets a range to match.
static void guess_range(view_slider *slider) {
    const rw_uniform_info *uniform = &slider->uniform;
    bool is_whole = uniform->kind == RW_NUMBER_INT || uniform->kind == RW_NUMBER_UINT;
    double largest = 0;
    bool has_negative = false;
    for (size_t i = 0; i < uniform->count && isfinite(uniform->values[i]); i++) {
        largest = fmax(largest, fabs(uniform->values[i]));
        has_negative |= uniform->values[i] < 0;
    }
    double usual = is_whole ? LEAST_WHOLE_RANGE : 1;
    bool is_small = slider->is_constant && !is_whole && largest > 0 && largest < 0.1;
    slider->highest = largest > usual || is_small ? pow(10, ceil(log10(1.2 * largest))) : usual;
    slider->lowest = has_negative ? -slider->highest : 0;
}

static view_slider make_slider(rw_uniform_info uniform, bool is_constant) {
    view_slider slider = {
        .name = g_strdup(uniform.name), .uniform = uniform, .is_constant = is_constant};
    slider.uniform.is_colour &= uniform.count == 3;
    for (size_t i = 0; uniform.kind == RW_NUMBER_FLOAT && i < uniform.count; i++) {
        slider.uniform.values[i] = as_written(uniform.values[i]);
    }
    if (uniform.has_range) {
        slider.lowest = as_written(uniform.lowest);
        slider.highest = as_written(uniform.highest);
    } else {
        guess_range(&slider);
    }
    return slider;
}

static const view_slider *find_moved(const GArray *sliders, const char *name) {
    for (guint i = 0; i < sliders->len; i++) {
        const view_slider *slider = &g_array_index(sliders, view_slider, i);
        if (slider->is_moved && g_str_equal(slider->name, name)) {
            return slider;
        }
    }
    return NULL;
}

// A slider that was moved keeps its values, and its range unless the shader states one.
static void add_slider(view_state *view, const GArray *earlier, view_slider slider) {
    const view_slider *old = find_moved(earlier, slider.name);
    if (old && old->uniform.kind == slider.uniform.kind &&
        old->uniform.count == slider.uniform.count) {
        memcpy(slider.uniform.values, old->uniform.values, sizeof slider.uniform.values);
        slider.lowest = slider.uniform.has_range ? slider.lowest : old->lowest;
        slider.highest = slider.uniform.has_range ? slider.highest : old->highest;
        slider.is_moved = true;
    }
    g_array_append_val(view->sliders, slider);
}

void view_renew_sliders(view_state *view, rw_renderer *renderer) {
    g_autoptr(GArray) earlier = view->sliders;
    view->sliders = view_new_sliders();
    rw_uniform_info info;
    for (size_t index = 0; rw_renderer_uniform(renderer, index, &info); index++) {
        if (info.count <= G_N_ELEMENTS(info.values)) {
            add_slider(view, earlier, make_slider(info, false));
        }
    }
    for (size_t index = 0; rw_renderer_constant(renderer, index, &info); index++) {
        if (info.count <= G_N_ELEMENTS(info.values)) {
            add_slider(view, earlier, make_slider(info, true));
        }
    }
    for (guint i = 0; i < view->sliders->len; i++) {
        const view_slider *slider = &g_array_index(view->sliders, view_slider, i);
        if (slider->is_moved && !slider->is_constant) {
            rw_renderer_set(renderer, slider->name, slider->uniform.values, slider->uniform.count,
                            view->context->log);
        }
    }
}

static void free_setting(gpointer item) {
    rw_setting *setting = item;
    g_free((char *)setting->name);
    g_free((double *)setting->values);
}

static void add_setting(GArray *settings, const char *name, const double *values, size_t count) {
    rw_setting setting = {g_strdup(name), g_memdup2(values, count * sizeof *values), count};
    g_array_append_val(settings, setting);
}

GArray *view_list_settings(const view_state *view, bool has_uniforms) {
    GArray *settings = g_array_new(FALSE, FALSE, sizeof(rw_setting));
    g_array_set_clear_func(settings, free_setting);
    const rw_renderer_desc *given = &view->context->options.renderer;
    for (size_t i = 0; i < given->uniform_count; i++) {
        const rw_setting *setting = &given->uniforms[i];
        if (!find_moved(view->sliders, setting->name)) {
            add_setting(settings, setting->name, setting->values, setting->count);
        }
    }
    for (guint i = 0; i < view->sliders->len; i++) {
        const view_slider *slider = &g_array_index(view->sliders, view_slider, i);
        if (slider->is_moved && (has_uniforms || slider->is_constant)) {
            add_setting(settings, slider->name, slider->uniform.values, slider->uniform.count);
        }
    }
    return settings;
}

void view_set_slider(view_state *view, view_slider *slider, const double *values) {
    bool differs = false;
    for (size_t i = 0; i < slider->uniform.count; i++) {
        differs |= slider->uniform.values[i] != values[i];
        slider->uniform.values[i] = values[i];
    }
    slider->is_moved |= differs || !slider->is_constant;
    view->needs_showing = true;
    if (slider->is_constant) {
        view->loading.needs_tuning |= differs;
    } else {
        view_give_uniform(view->painter, slider->name, &slider->uniform);
        view->wish.changes++;
    }
}

// With no step of its own, a value has no more digits than the pointer can mean.
void view_slide(view_state *view, view_slider *slider, size_t component, double share) {
    double span = slider->highest - slider->lowest;
    double step = as_written(slider->uniform.step);
    double offset = CLAMP(share, 0, 1) * span;
    double value = slider->lowest + offset;
    if (step > 0) {
        const double hair = 1e-6;
        value = slider->lowest + step * fmin(round(offset / step), floor(span / step + hair));
        value = fabs(value) < step * hair ? 0 : value;
    } else {
        step = pow(10, floor(log10(span)) - 3);
        value = CLAMP(round(value / step) * step, slider->lowest, slider->highest);
    }
    double values[G_N_ELEMENTS(slider->uniform.values)];
    memcpy(values, slider->uniform.values, sizeof values);
    values[component] =
        slider->uniform.kind == RW_NUMBER_FLOAT ? as_written(value) : round(value) + 0;
    view_set_slider(view, slider, values);
}

void view_reset_sliders(view_state *view) {
    for (guint i = 0; i < view->sliders->len; i++) {
        g_array_index(view->sliders, view_slider, i).is_moved = false;
    }
    view->panel.is_picking = false;
    view_load(view);
}
