// Reads a Radiance picture, in which three bytes of a pixel share an exponent.
#include "media/reading.h"

#include <math.h>

enum {
    LONGEST_HEADER = 1 << 16,
    EXPONENT_BIAS = 128 + 8,
    LONGEST_LITERAL = 128
};

typedef struct {
    const uint8_t *at, *end;
} cursor;

static bool take(cursor *from, uint8_t *bytes, size_t count) {
    if ((size_t)(from->end - from->at) < count) {
        return false;
    }
    memcpy(bytes, from->at, count);
    from->at += count;
    return true;
}

// Each of the four bytes has runs of its own.
static bool read_planes(cursor *from, uint8_t (*row)[4], uint32_t width) {
    for (size_t plane = 0; plane < 4; plane++) {
        for (uint32_t x = 0; x < width;) {
            uint8_t code = 0;
            uint8_t bytes[LONGEST_LITERAL];
            bool is_run = take(from, &code, 1) && code > LONGEST_LITERAL;
            uint32_t count = is_run ? code - (uint32_t)LONGEST_LITERAL : code;
            if (!count || count > width - x || !take(from, bytes, is_run ? 1 : count)) {
                return false;
            }
            for (uint32_t i = 0; i < count; i++) {
                row[x++][plane] = bytes[is_run ? 0 : i];
            }
        }
    }
    return true;
}

// In the older form, a pixel of three ones repeats the one before it.
static bool read_row(cursor *from, uint8_t (*row)[4], uint32_t width) {
    uint32_t shift = 0;
    for (uint32_t x = 0; x < width;) {
        uint8_t pixel[4];
        if (!take(from, pixel, sizeof pixel)) {
            return false;
        }
        if (x == 0 && pixel[0] == 2 && pixel[1] == 2 && pixel[2] * 256U + pixel[3] == width) {
            return read_planes(from, row, width);
        }
        bool repeats = x > 0 && pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1 && shift <= 8;
        uint32_t count = repeats ? (uint32_t)pixel[3] << shift : 1;
        if (count > width - x) {
            return false;
        }
        for (uint32_t end = x + count; x < end; x++) {
            memcpy(row[x], repeats ? row[x - 1] : pixel, sizeof pixel);
        }
        shift = repeats ? shift + 8 : 0;
    }
    return true;
}

static void read_rows(rw_reading *reading, cursor from, bool is_from_bottom) {
    rw_picture *picture = reading->picture;
    g_autofree uint8_t (*row)[4] = g_malloc0_n(picture->width, sizeof *row);
    for (size_t y = 0; y < picture->height; y++) {
        if (!read_row(&from, row, picture->width)) {
            rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "the file is cut short or damaged");
            return;
        }
        rw_colour *colours =
            picture->colours + (is_from_bottom ? picture->height - 1 - y : y) * picture->width;
        for (size_t x = 0; x < picture->width; x++) {
            float unit = row[x][3] ? ldexpf(1, row[x][3] - EXPONENT_BIAS) : 0;
            colours[x] = (rw_colour){unit * (float)row[x][0], unit * (float)row[x][1],
                                     unit * (float)row[x][2], 1};
        }
    }
}

static uint32_t side_of(const GMatchInfo *match, int group) {
    g_autofree char *digits = g_match_info_fetch(match, group);
    return (uint32_t)g_ascii_strtoull(digits, NULL, 10);
}

void rw_decode_hdr(rw_reading *reading) {
    g_autofree char *header =
        g_strndup((const char *)reading->bytes, MIN(reading->size, LONGEST_HEADER));
    g_autoptr(GRegex) shape =
        g_regex_new("\n\r?\n([-+])Y +(\\d{1,9}) +\\+X +(\\d{1,9})\r?\n", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    gint sign = 0;
    gint end = 0;
    if (!g_regex_match(shape, header, 0, &match) || strstr(header, "FORMAT=32-bit_rle_xyze")) {
        rw_reading_fail(reading, RW_CODE_BAD_MEDIA,
                        "a Radiance file must hold RGB, in rows from left to right");
    } else if (rw_reserve_picture(reading, side_of(match, 3), side_of(match, 2), true)) {
        g_match_info_fetch_pos(match, 0, NULL, &end);
        g_match_info_fetch_pos(match, 1, &sign, NULL);
        read_rows(reading, (cursor){reading->bytes + end, reading->bytes + reading->size},
                  header[sign] == '+');
    }
}
