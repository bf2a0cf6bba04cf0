// Turns a picture upright, as its EXIF data asks.
#include "media/reading.h"

#include <libexif/exif-data.h>

enum {
    FIRST_TRANSPOSED = 5,
    LAST_ORIENTATION = 8
};

uint32_t rw_exif_orientation(const uint8_t *tiff, size_t size) {
    static const uint8_t label[] = "Exif\0";
    g_autoptr(GByteArray) block = g_byte_array_append(g_byte_array_new(), label, sizeof label);
    g_byte_array_append(block, tiff, (guint)MIN(size, UINT16_MAX));
    ExifData *data = exif_data_new_from_data(block->data, block->len);
    const ExifEntry *entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : NULL;
    uint32_t orientation = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2
                               ? exif_get_short(entry->data, exif_data_get_byte_order(data))
                               : 0;
    exif_data_unref(data);
    return orientation <= LAST_ORIENTATION ? orientation : 0;
}

void rw_turn_upright(rw_reading *reading) {
    // Whether the stored picture is read from its right, and from its bottom.
    static const bool is_reversed[LAST_ORIENTATION + 1][2] = {
        [2] = {true, false}, [3] = {true, true}, [4] = {false, true},
        [6] = {false, true}, [7] = {true, true}, [8] = {true, false}};
    if (reading->orientation <= 1) {
        return;
    }
    rw_picture stored = *reading->picture;
    const rw_picture *upright = reading->picture;
    const bool *reverses = is_reversed[reading->orientation];
    bool transposes = reading->orientation >= FIRST_TRANSPOSED;
    bool has_room =
        rw_reserve_picture(reading, transposes ? stored.height : stored.width,
                           transposes ? stored.width : stored.height, stored.colours != NULL);
    for (size_t to = 0; has_room && to < (size_t)stored.width * stored.height; to++) {
        size_t x = transposes ? to / upright->width : to % upright->width;
        size_t y = transposes ? to % upright->width : to / upright->width;
        size_t from = (reverses[1] ? stored.height - 1 - y : y) * stored.width +
                      (reverses[0] ? stored.width - 1 - x : x);
        if (stored.colours) {
            upright->colours[to] = stored.colours[from];
        } else {
            upright->pixels[to] = stored.pixels[from];
        }
    }
    g_free(stored.pixels);
    g_free(stored.colours);
}
