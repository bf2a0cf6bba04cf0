#include "render/show.h"

#include "render/palette.h"

#include <math.h>

enum {
    MOST_VALUES_SORTED = 1 << 16,
    // One value in so many at each end may lie beyond the scale.
    OUTLIER_RARITY = 50
};

bool rw_settle_show(rw_renderer_desc *settings, rw_log *log) {
    const rw_show *show = settings->show;
    const char *fault = NULL;
    if (!show->expression || !*show->expression) {
        fault = "`show` needs an expression";
    } else if (!(show->low <= show->high && isfinite(show->high - show->low))) {
        fault = "the `range` must go from a lower number to a higher";
    } else if (settings->pass == RW_PASS_SOUND) {
        fault = "`show` paints a picture, so it cannot look into Sound";
    } else if (settings->keeps_light) {
        fault = "in OpenEXR, `show` gives numbers, which have no curve for `is_linear` to take off";
    }
    if (fault) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "%s", fault);
        return false;
    }
    if (settings->samples > 1 || settings->shutter > 0 || settings->scene.shade == RW_SHADE_PATH) {
        rw_log_note(log, RW_CODE_NO_EFFECT, NULL,
                    "`show` takes one sample in the middle of each pixel, and traces no paths");
    }
    settings->samples = 1;
    settings->shutter = 0;
    settings->is_adaptive = false;
    if (settings->scene.shade == RW_SHADE_PATH) {
        settings->scene.shade = RW_SHADE_STUDIO;
    }
    return true;
}

// The whole picture's are kept, for the bands that follow. A pass with a texture has had its values
// taken as the graph ran.
static bool take_values(rw_renderer *renderer, const rw_frame *step, rw_log *log) {
    rw_graph *graph = &renderer->graph;
    rw_showing *showing = &renderer->showing;
    if (graph->shown->texture) {
        return true;
    }
    rw_camera camera = {0};
    rw_renderer_camera(renderer, step, &camera);
    if (showing->is_current && rw_is_same_frame(step, &showing->step) &&
        rw_is_same_view(&camera, &showing->camera)) {
        return true;
    }
    if (renderer->stage.scene) {
        rw_stage_begin(&renderer->stage, step, log);
        rw_supply_scene(&graph->nodes[RW_NODE_SHOW].uniforms, renderer->stage.scene, camera);
    }
    showing->step = *step;
    showing->camera = camera;
    showing->is_current = rw_graph_take_values(graph, step, log);
    return showing->is_current;
}

static rw_palette palette_of(const rw_renderer *renderer) {
    const rw_program *program = renderer->graph.nodes[RW_NODE_SHOW].program;
    return (rw_palette){.low = renderer->showing.low,
                        .high = renderer->showing.high,
                        .components = program->shown_size,
                        .width = renderer->settings.width,
                        .height = renderer->settings.height};
}

static gint by_value(gconstpointer first, gconstpointer second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a > b) - (a < b);
}

// The stride is odd, and so falls in step with few patterns.
static GArray *sort_values(const rw_texel *values, const rw_palette *palette) {
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(float));
    size_t count = (size_t)palette->width * palette->height;
    for (size_t i = 0; i < count; i += count / MOST_VALUES_SORTED | 1) {
        const float *channels = values[i].channels;
        for (uint32_t j = 0; channels[0] != RW_NOT_REACHED && j < MIN(palette->components, 3);
             j++) {
            g_array_append_vals(sorted, &channels[j], isfinite(channels[j]) ? 1 : 0);
        }
    }
    g_array_sort(sorted, by_value);
    return sorted;
}

// Widens a range to round numbers, and to zero if that is near.
static void round_range(double *low, double *high) {
    if (*low == *high) {
        *low = fmin(*low, 0);
        *high = *low < 0 ? 0 : *high + (*high == 0);
    }
    *low = *low > 0 && *low < *high / 4 ? 0 : *low;
    *high = *high < 0 && *high > *low / 4 ? 0 : *high;
    double span = *high - *low;
    double step = pow(10, floor(log10(span)));
    step /= span < 2 * step ? 5 : 1 + (span < 5 * step);
    // A float that was written as a round number may lie a hair beyond it.
    const double hair = 1e-4;
    *low = floor(*low / step + hair) * step + 0;
    *high = ceil(*high / step - hair) * step + 0;
}

static void find_range(rw_renderer *renderer, rw_log *log) {
    rw_showing *showing = &renderer->showing;
    rw_palette palette = palette_of(renderer);
    g_autoptr(GArray) sorted = sort_values(renderer->graph.shown_values, &palette);
    const char *name = renderer->graph.project->name;
    const char *expression = renderer->settings.show->expression;
    showing->low = 0;
    showing->high = 1;
    if (!sorted->len) {
        rw_log_note(log, RW_CODE_OTHER, name,
                    "no pixel that was tried gives '%s' a finite value, so its scale goes from 0 "
                    "to 1; `range` sets another",
                    expression);
        return;
    }
    const float *values = &g_array_index(sorted, float, 0);
    guint last = sorted->len - 1;
    guint outliers = sorted->len / OUTLIER_RARITY;
    outliers = values[outliers] == values[last - outliers] ? 0 : outliers;
    if (renderer->graph.nodes[RW_NODE_SHOW].program->shown_base != RW_BASE_BOOL) {
        showing->low = values[outliers];
        showing->high = values[last - outliers];
        round_range(&showing->low, &showing->high);
    }
    rw_log_note(log, RW_CODE_OTHER, name,
                "'%s' is painted on a scale from %.7g to %.7g, and the pixels that were tried have "
                "%.4g to %.4g; `range` sets another scale",
                expression, showing->low, showing->high, values[0], values[last]);
}

// One frame decides the scale, so that all the frames and shards of a film share it.
bool rw_scale_show(rw_renderer *renderer, rw_log *log) {
    const rw_show *show = renderer->settings.show;
    renderer->showing.low = show->low;
    renderer->showing.high = show->high;
    if (show->low < show->high || renderer->settings.values == RW_VALUES_UNCLAMPED) {
        return true;
    }
    rw_frame frame = show->frame ? *show->frame : rw_renderer_frame(renderer, 0);
    rw_frame step = rw_graph_last_step(&renderer->graph, &frame);
    if (!rw_graph_advance(&renderer->graph, &frame, log) || !take_values(renderer, &step, log)) {
        return false;
    }
    find_range(renderer, log);
    return true;
}

// One number fills all three colours. A pixel with no value has NaN.
static rw_colour raw_colour(const float *value, uint32_t components, bool keeps_alpha) {
    if (value[0] == RW_NOT_REACHED) {
        return (rw_colour){NAN, NAN, NAN, keeps_alpha ? 0 : 1};
    }
    return (rw_colour){value[0], value[components > 1], value[components > 1 ? 2 : 0],
                       keeps_alpha && components == 4 ? value[3] : 1};
}

bool rw_draw_show(rw_renderer *renderer, const rw_frame *step, rw_rows rows, rw_log *log) {
    if (!take_values(renderer, step, log)) {
        return false;
    }
    const rw_renderer_desc *settings = &renderer->settings;
    rw_palette palette = palette_of(renderer);
    rw_lay_out_legend(&palette);
    for (size_t i = 0; i < (size_t)rows.count * palette.width; i++) {
        uint32_t x = (uint32_t)(i % palette.width);
        uint32_t y = palette.height - 1 - rows.first - (uint32_t)(i / palette.width);
        const float *value = renderer->graph.shown_values[(size_t)y * palette.width + x].channels;
        if (settings->values == RW_VALUES_UNCLAMPED) {
            rows.colours[i] = raw_colour(value, palette.components, settings->keeps_alpha);
            continue;
        }
        rw_pixel pixel = rw_paint_value(&palette, value, x, y);
        if (rows.pixels) {
            rows.pixels[i] = pixel;
        } else {
            rows.colours[i] =
                (rw_colour){(float)pixel.red / UINT8_MAX, (float)pixel.green / UINT8_MAX,
                            (float)pixel.blue / UINT8_MAX, 1};
        }
    }
    return true;
}
