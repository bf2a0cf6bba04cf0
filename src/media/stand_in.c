// Stand-ins for stock files: the same size, channels and mean colour, and for those that shaders
// compute with, the same structure.
#include "base/geometry.h"
#include "media/texture.h"

enum {
    BLUE_TILE = 128,
    CELL = 64,
    DOT_WIDTH = 6,
    DOT_HEIGHT = 7,
    GLYPH_COLUMNS = 3,
    GLYPH_ROWS = 5
};

static uint32_t scramble(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t bits = x * 0x8E4D6A3BU + y * 0xB5297A4DU + z * 0x68E31DA5U + 0x3C6EF35FU;
    bits = (bits ^ bits >> 15) * 0x9B1D6C57U;
    bits = (bits ^ bits >> 14) * 0xC7A94E2DU;
    return (bits ^ bits >> 16) >> 24;
}

static uint8_t to_byte(double value) {
    return (uint8_t)lrint(CLAMP(value, 0, UINT8_MAX));
}

// Green and alpha are red and blue moved by (37, 17), so that one sample gives two layers of 3D
// noise.
static rw_pixel white_noise(const rw_stock *stock, uint32_t x, uint32_t y, uint32_t layer) {
    uint32_t moved_x = (x + stock->width * 37 - 37) % stock->width;
    uint32_t moved_y = (y + stock->height * 17 - 17) % stock->height;
    uint32_t other = stock->kind == RW_INPUT_VOLUME ? 1000 : 0;
    return (rw_pixel){(uint8_t)scramble(x, y, 2 * layer),
                      (uint8_t)scramble(moved_x, moved_y, 2 * layer + other),
                      (uint8_t)scramble(x, y, 2 * layer + 1),
                      (uint8_t)scramble(moved_x, moved_y, 2 * layer + 1 + other)};
}

// White noise less the mean of its neighbours has no low frequencies. The curve evens it out again.
static uint8_t blue_noise(uint32_t x, uint32_t y, uint32_t channel) {
    double high = 0;
    for (uint32_t i = 0; i < 9; i++) {
        high += (i == 4 ? 1 : -0.125) *
                scramble((x + i % 3) % BLUE_TILE, (y + i / 3) % BLUE_TILE, channel);
    }
    return to_byte(127.5 + 127.5 * erf(high / 150) + high * 0.16);
}

static uint8_t bayer(uint32_t x, uint32_t y) {
    uint32_t rank = 0;
    for (uint32_t bit = 0; bit < 3; bit++) {
        rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    }
    return to_byte(4 * rank + 1);
}

// From space to underscore; an octal digit is a row of three dots, the top one first.
static const uint16_t glyphs[] = {
    000000, 022202, 055000, 057575, 036236, 051245, 025253, 022000, 012221, 042224, 052725,
    002720, 000024, 000700, 000002, 011244, 075557, 026227, 071747, 071717, 055711, 074717,
    074757, 071122, 075757, 075717, 002020, 002024, 012421, 007070, 042124, 061202, 025743,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655,
    044447, 057755, 065555, 025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552,
    055775, 055255, 055222, 071247, 064446, 044211, 031113, 025000, 000007,
};

static double from_glyph(uint16_t glyph, double x, double y) {
    double nearest = CELL / 2.0;
    for (uint32_t row = 0; row < GLYPH_ROWS; row++) {
        for (uint32_t column = 0; column < GLYPH_COLUMNS; column++) {
            if (glyph >> ((GLYPH_ROWS - row) * GLYPH_COLUMNS - 1 - column) & 1) {
                double across = fabs(x - (column - 1.0) * DOT_WIDTH) - DOT_WIDTH / 2.0;
                double down = fabs(y - (row - 2.0) * DOT_HEIGHT) - DOT_HEIGHT / 2.0;
                nearest = fmin(nearest, fmax(across, down));
            }
        }
    }
    return nearest;
}

// Coverage in red, the gradient in green and blue, and the signed distance in alpha.
static rw_pixel letter(uint32_t x, uint32_t y) {
    uint32_t code = (uint8_t)g_ascii_toupper((char)(y / CELL * 16 + x / CELL));
    uint16_t glyph = code >= ' ' && code <= '_' ? glyphs[code - ' '] : 075557;
    double across = x % CELL - (CELL - 1) / 2.0;
    double down = y % CELL - (CELL - 1) / 2.0;
    double distance = from_glyph(glyph, across, down);
    double slope_x = from_glyph(glyph, across + 0.5, down) - from_glyph(glyph, across - 0.5, down);
    double slope_y = from_glyph(glyph, across, down + 0.5) - from_glyph(glyph, across, down - 0.5);
    return (rw_pixel){to_byte(255 * (0.5 - distance)), to_byte(127 + 127 * slope_x),
                      to_byte(127 + 127 * slope_y), to_byte(127.5 + 255 * distance / CELL)};
}

// From -1 to 1, and repeating every unit.
static double clouds(double x, double y, uint32_t seed) {
    double sum = 0;
    double strength = 0.4;
    for (uint32_t cells = 4; cells <= 128; cells *= 2) {
        uint32_t column = (uint32_t)(x * cells);
        uint32_t row = (uint32_t)(y * cells);
        double right = x * cells - column;
        double below = y * cells - row;
        right *= right * (3 - 2 * right);
        below *= below * (3 - 2 * below);
        for (uint32_t corner = 0; corner < 4; corner++) {
            double value =
                scramble((column + corner % 2) % cells, (row + corner / 2) % cells, seed + cells) /
                    127.5 -
                1;
            sum += strength * value * (corner % 2 ? right : 1 - right) *
                   (corner / 2 ? below : 1 - below);
        }
        strength *= 0.65;
    }
    return sum;
}

// Lighter above, with lamps and shadows that cancel in opposite directions.
static double surroundings(uint32_t face, double x, double y) {
    rw_vector way = rw_normalize(rw_cube_direction(face, 2 * x - 1, 2 * y - 1));
    return 0.55 * way.y + 0.4 * sin(7 * way.x) * cos(5 * way.y) * cos(6 * way.z);
}

static void paint_photo(const rw_stock *stock, uint32_t layer, rw_picture *picture) {
    size_t count = (size_t)picture->width * picture->height;
    g_autofree double *shades = g_new(double, count);
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        size_t row = i / picture->width;
        double x = ((double)(i % picture->width) + 0.5) / picture->width;
        double y = ((double)row + 0.5) / picture->height;
        shades[i] = stock->kind == RW_INPUT_CUBEMAP ? surroundings(layer, x, y)
                                                    : clouds(x, y, g_str_hash(stock->name));
        mean += stock->kind == RW_INPUT_CUBEMAP ? 0 : shades[i] / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t channels[3];
        for (size_t k = 0; k < 3; k++) {
            channels[k] =
                to_byte(stock->mean[k] +
                        (shades[i] - mean) * MIN(stock->mean[k], UINT8_MAX - stock->mean[k]));
        }
        picture->pixels[i] = (rw_pixel){channels[0], channels[1], channels[2], UINT8_MAX};
    }
}

// Eight squares a side, light and dark in turn, each with a tint of its own.
static rw_pixel checker(const rw_stock *stock, uint32_t x, uint32_t y) {
    uint32_t column = 8 * x / stock->width;
    uint32_t row = 8 * y / stock->height;
    uint8_t channels[3];
    for (uint32_t k = 0; k < 3; k++) {
        double tint = scramble(column, row, k) / 4.0 - 32;
        channels[k] = to_byte(stock->mean[k] + ((column + row) % 2 ? 70 : -70) + tint);
    }
    return (rw_pixel){channels[0], channels[1], channels[2], UINT8_MAX};
}

static rw_pixel pattern_at(const rw_stock *stock, uint32_t x, uint32_t y, uint32_t layer) {
    switch (stock->pattern) {
    case RW_STOCK_NOISE:
        return white_noise(stock, x, y, layer);
    case RW_STOCK_BLUE_NOISE:
        return (rw_pixel){blue_noise(x, y, 0), blue_noise(x, y, 1), blue_noise(x, y, 2),
                          blue_noise(x, y, 3)};
    case RW_STOCK_BAYER:
        return (rw_pixel){.red = bayer(x, y)};
    case RW_STOCK_CHECKER:
        return checker(stock, x, y);
    default:
        return letter(x, y);
    }
}

rw_picture *rw_make_stand_in(const rw_stock *stock, uint32_t layer) {
    rw_picture *picture = g_new(rw_picture, 1);
    *picture = (rw_picture){.width = stock->width,
                            .height = stock->height,
                            .pixels = g_new(rw_pixel, (size_t)stock->width * stock->height)};
    if (stock->pattern == RW_STOCK_PHOTO) {
        paint_photo(stock, layer, picture);
    }
    for (uint32_t y = 0; stock->pattern != RW_STOCK_PHOTO && y < stock->height; y++) {
        for (uint32_t x = 0; x < stock->width; x++) {
            picture->pixels[y * stock->width + x] = pattern_at(stock, x, y, layer);
        }
    }
    return picture;
}
