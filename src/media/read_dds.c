// Reads a DDS file of 32-bit floats, as VS Code's extension does for tables of numbers.
#include "media/reading.h"

// Places in the file, and numbers from Direct3D's lists of formats.
enum {
    HEIGHT_AT = 12,
    WIDTH_AT = 16,
    FOURCC_AT = 84,
    HEADER_END = 128,
    LONG_HEADER_END = 148,
    OLD_RGBA = 116,
    DXGI_RGBA = 2,
    DXGI_RGB = 6,
    DXGI_RG = 16,
    DXGI_R = 41
};

static uint32_t word_at(const rw_reading *reading, size_t at) {
    uint32_t word = 0;
    if (at + sizeof word <= reading->size) {
        memcpy(&word, reading->bytes + at, sizeof word);
    }
    return GUINT32_FROM_LE(word);
}

// 0 for a format of another kind.
static uint32_t count_channels(const rw_reading *reading, bool is_long) {
    static const uint32_t formats[] = {DXGI_R, DXGI_RG, DXGI_RGB, DXGI_RGBA};
    for (uint32_t i = 0; is_long && i < G_N_ELEMENTS(formats); i++) {
        if (word_at(reading, HEADER_END) == formats[i]) {
            return i + 1;
        }
    }
    return word_at(reading, FOURCC_AT) == OLD_RGBA ? 4 : 0;
}

void rw_decode_dds(rw_reading *reading) {
    bool is_long = rw_holds_at(reading, FOURCC_AT, "DX10");
    size_t first = is_long ? LONG_HEADER_END : HEADER_END;
    size_t size = count_channels(reading, is_long) * sizeof(float);
    uint32_t width = word_at(reading, WIDTH_AT);
    uint32_t height = word_at(reading, HEIGHT_AT);
    size_t count = (size_t)width * height;
    if (!size) {
        rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "a DDS file must hold 32-bit floats");
    } else if (reading->size < first || (reading->size - first) / size < count) {
        rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "the file is cut short");
    } else if (rw_reserve_picture(reading, width, height, true)) {
        for (size_t i = 0; i < count; i++) {
            reading->picture->colours[i] = (rw_colour){.alpha = 1};
            memcpy(&reading->picture->colours[i], reading->bytes + first + i * size, size);
        }
    }
}
