#include "render/palette.h"

#include "front/front.h"
#include "media/font.h"

#include <math.h>
#include <string.h>

// In dots, from the legend's bottom left.
enum {
    MARGIN = 3,
    GLYPH_WIDTH = RW_TINY_GLYPH_WIDTH,
    GLYPH_HEIGHT = RW_TINY_GLYPH_HEIGHT,
    ADVANCE = GLYPH_WIDTH + 1,
    BAR_BOTTOM = MARGIN + GLYPH_HEIGHT + 2,
    BAR_HEIGHT = 6,
    BAR_WIDTH = 100,
    SWATCH_WIDTH = 15,
    SWATCH_PITCH = SWATCH_WIDTH + MARGIN,
    SWATCHES_LEFT = MARGIN + BAR_WIDTH + 2 * MARGIN,
    SWATCH_COUNT = 3,
    LEGEND_WIDTH = SWATCHES_LEFT + SWATCH_COUNT * SWATCH_PITCH,
    LEGEND_HEIGHT = BAR_BOTTOM + BAR_HEIGHT + MARGIN,
    RAMP_STOPS = 4
};

#define COLOUR(red, green, blue) {red, green, blue, UINT8_MAX}

// Both start well away from black, so that the least value shows its sign.
static const rw_pixel warm[RAMP_STOPS] = {COLOUR(72, 22, 10), COLOUR(190, 66, 16),
                                          COLOUR(248, 158, 44), COLOUR(255, 244, 200)};
static const rw_pixel cool[RAMP_STOPS] = {COLOUR(12, 30, 88), COLOUR(24, 92, 200),
                                          COLOUR(70, 176, 244), COLOUR(208, 244, 255)};

static uint8_t blend(uint8_t from, uint8_t to, double share) {
    return (uint8_t)lround(from + (to - from) * CLAMP(share, 0, 1));
}

static rw_pixel on_ramp(const rw_pixel *stops, double share) {
    double along = CLAMP(share, 0, 1) * (RAMP_STOPS - 1);
    int index = MIN((int)along, RAMP_STOPS - 2);
    const rw_pixel *from = &stops[index];
    return (rw_pixel)COLOUR(blend(from->red, from[1].red, along - index),
                            blend(from->green, from[1].green, along - index),
                            blend(from->blue, from[1].blue, along - index));
}

// Each sign brightens away from zero, over its own part of the scale.
static rw_pixel paint_number(const rw_palette *palette, double value) {
    if (value == 0) {
        return (rw_pixel)COLOUR(0, 0, 0);
    }
    double near = fmax(value > 0 ? palette->low : -palette->high, 0);
    double far = value > 0 ? palette->high : -palette->low;
    double span = far > near ? far - near : palette->high - palette->low;
    return on_ramp(value > 0 ? warm : cool, (fabs(value) - near) / span);
}

// The marks are patterns, since a vector may have any plain colour.
static rw_pixel paint(const rw_palette *palette, const float *value, uint32_t x, uint32_t y) {
    bool is_odd_square = (x / 4 + y / 4) % 2;
    if (value[0] == RW_NOT_REACHED) {
        return (x + y) % 12 < 2 ? (rw_pixel)COLOUR(74, 74, 74) : (rw_pixel)COLOUR(52, 52, 52);
    }
    bool has_infinity = false;
    uint8_t channels[4] = {0};
    for (uint32_t i = 0; i < palette->components; i++) {
        if (isnan(value[i])) {
            return is_odd_square ? (rw_pixel)COLOUR(255, 0, 255) : (rw_pixel)COLOUR(255, 150, 255);
        }
        has_infinity |= isinf(value[i]) != 0;
        channels[i] =
            blend(0, UINT8_MAX, ((double)value[i] - palette->low) / (palette->high - palette->low));
    }
    if (has_infinity) {
        return is_odd_square ? (rw_pixel)COLOUR(0, 255, 0) : (rw_pixel)COLOUR(0, 150, 0);
    }
    return palette->components == 1 ? paint_number(palette, value[0])
                                    : (rw_pixel)COLOUR(channels[0], channels[1], channels[2]);
}

static rw_legend_label label_of(const char *text) {
    rw_legend_label label = {.length = (int32_t)strlen(text)};
    g_strlcpy(label.text, text, sizeof label.text);
    return label;
}

static rw_legend_label label_number(double number) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return label_of(g_ascii_formatd(digits, sizeof digits, "%.7g", number));
}

void rw_lay_out_legend(rw_palette *palette) {
    static const char *const marks[SWATCH_COUNT] = {"NaN", "inf", "none"};
    bool has_room = palette->width >= LEGEND_WIDTH && palette->height >= 4 * LEGEND_HEIGHT;
    uint32_t dot = MIN(palette->width * 2 / 5 / LEGEND_WIDTH, palette->height / 9 / LEGEND_HEIGHT);
    palette->dot = has_room ? MAX(dot + (dot == 1), 1) : 0;
    rw_legend_label *labels = palette->labels;
    labels[0] = label_number(palette->low);
    labels[0].left = MARGIN;
    labels[1] = label_number(palette->high);
    labels[1].left = MARGIN + BAR_WIDTH + 1 - labels[1].length * ADVANCE;
    double zero = MARGIN - 1 + BAR_WIDTH * -palette->low / (palette->high - palette->low);
    if (zero > MARGIN + (labels[0].length + 1) * ADVANCE && zero < labels[1].left - 2 * ADVANCE) {
        labels[2] = label_of("0");
        labels[2].left = (int32_t)zero;
    }
    for (int32_t i = 0; i < SWATCH_COUNT; i++) {
        rw_legend_label *label = &labels[RW_LEGEND_LABELS - SWATCH_COUNT + i];
        *label = label_of(marks[i]);
        label->left =
            SWATCHES_LEFT + i * SWATCH_PITCH + (SWATCH_WIDTH + 1 - label->length * ADVANCE) / 2;
    }
}

static bool is_ink(const rw_legend_label *label, int32_t across, int32_t up) {
    across -= label->left;
    up -= MARGIN;
    if (across < 0 || across >= label->length * ADVANCE || across % ADVANCE == GLYPH_WIDTH ||
        up < 0 || up >= GLYPH_HEIGHT) {
        return false;
    }
    return rw_tiny_glyph_has_ink(label->text[across / ADVANCE], (uint32_t)(across % ADVANCE),
                                 (uint32_t)(GLYPH_HEIGHT - 1 - up));
}

// A vector's bar has a stripe for each component, with the first on top.
static rw_pixel paint_bar(const rw_palette *palette, uint32_t x, uint32_t y) {
    double share = ((x + 0.5) / palette->dot - MARGIN) / BAR_WIDTH;
    uint32_t stripes = MIN(palette->components, 3);
    uint32_t stripe = (y / palette->dot - BAR_BOTTOM) * stripes / BAR_HEIGHT;
    float value[4] = {(float)palette->low, (float)palette->low, (float)palette->low};
    value[stripes - 1 - stripe] = (float)(palette->low + share * (palette->high - palette->low));
    return paint(palette, value, x, y);
}

rw_pixel rw_paint_value(const rw_palette *palette, const float value[4], uint32_t x, uint32_t y) {
    if (x >= LEGEND_WIDTH * palette->dot || y >= LEGEND_HEIGHT * palette->dot) {
        return paint(palette, value, x, y);
    }
    int32_t across = (int32_t)(x / palette->dot);
    int32_t up = (int32_t)(y / palette->dot);
    bool is_level_with_bar = up >= BAR_BOTTOM && up < BAR_BOTTOM + BAR_HEIGHT;
    if (is_level_with_bar && across >= MARGIN && across < MARGIN + BAR_WIDTH) {
        return paint_bar(palette, x, y);
    }
    if (is_level_with_bar && across >= SWATCHES_LEFT &&
        (across - SWATCHES_LEFT) % SWATCH_PITCH < SWATCH_WIDTH) {
        const float marked[SWATCH_COUNT][4] = {{NAN}, {INFINITY}, {RW_NOT_REACHED}};
        return paint(palette, marked[(across - SWATCHES_LEFT) / SWATCH_PITCH], x, y);
    }
    for (size_t i = 0; i < RW_LEGEND_LABELS; i++) {
        if (is_ink(&palette->labels[i], across, up)) {
            return (rw_pixel)COLOUR(240, 240, 240);
        }
    }
    return (rw_pixel)COLOUR(20, 20, 24);
}
