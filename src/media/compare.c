// Compares a picture with the one that was expected.
#include "base/float_mode.h"
#include "base/log.h"
#include "base/texture.h"
#include "raywalk/output.h"

#include <stdlib.h>

static bool fits(const rw_picture *expected, rw_rows rows, const rw_picture *map) {
    return expected->pixels && (rows.pixels || rows.colours) &&
           (uint64_t)rows.first + rows.count <= expected->height &&
           (!map ||
            (map->pixels && map->width == expected->width && map->height == expected->height));
}

// A miss is the brighter the worse it is.
static rw_pixel mark_of(rw_pixel got, uint32_t miss) {
    uint8_t grey = (uint8_t)((got.red + got.green + got.blue) / 12);
    return miss ? (rw_pixel){(uint8_t)(128 + miss / 2), 0, 0, UINT8_MAX}
                : (rw_pixel){grey, grey, grey, UINT8_MAX};
}

bool rw_compare_rows(const rw_picture *expected, rw_rows rows, rw_comparison *comparison,
                     rw_picture *map, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(expected, log) || !RW_IS_GIVEN(comparison, log)) {
        return false;
    }
    if (!fits(expected, rows, map)) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "the rows must lie within the expected picture, and it and the map must be "
                     "pixels of one size");
        return false;
    }
    for (size_t i = 0; i < (size_t)rows.count * expected->width; i++) {
        size_t at = (size_t)rows.first * expected->width + i;
        rw_pixel got = rows.pixels ? rows.pixels[i] : rw_pixel_of_colour(rows.colours[i]);
        rw_pixel wanted = expected->pixels[at];
        uint32_t error = (uint32_t)MAX(abs(got.red - wanted.red), MAX(abs(got.green - wanted.green),
                                                                      abs(got.blue - wanted.blue)));
        bool is_miss = error > comparison->tolerance;
        comparison->miss_count += is_miss;
        if (map) {
            map->pixels[at] = mark_of(got, is_miss ? error : 0);
        }
        if (error > comparison->worst) {
            comparison->worst = error;
            comparison->worst_x = (uint32_t)(at % expected->width);
            comparison->worst_y = expected->height - 1 - (uint32_t)(at / expected->width);
        }
    }
    return true;
}
