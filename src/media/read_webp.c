// Reads WebP. Of an animation it takes the first frame. Browsers ignore its EXIF data.
#include "media/reading.h"

#include <webp/decode.h>
#include <webp/demux.h>

// The library keeps two canvases, and the lossless decoder one more.
enum {
    WORKING_COPIES = 3
};

void rw_decode_webp(rw_reading *reading) {
    int width = 0;
    int height = 0;
    if (!WebPGetInfo(reading->bytes, reading->size, &width, &height)) {
        rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "its WebP header is damaged");
        return;
    }
    size_t size = (size_t)width * (size_t)height * sizeof(rw_pixel);
    if (!rw_reserve_picture(reading, (uint32_t)width, (uint32_t)height, false) ||
        !rw_reading_take(reading, WORKING_COPIES * size)) {
        return;
    }
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){reading->bytes, reading->size}, NULL);
    WebPAnimInfo info = {0};
    uint8_t *canvas = NULL;
    if (decoder && WebPAnimDecoderGetInfo(decoder, &info) && info.canvas_width == (uint32_t)width &&
        info.canvas_height == (uint32_t)height &&
        WebPAnimDecoderGetNext(decoder, &canvas, &(int){0})) {
        memcpy(reading->picture->pixels, canvas, size);
    } else {
        rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "the file is cut short or damaged");
    }
    WebPAnimDecoderDelete(decoder);
}
