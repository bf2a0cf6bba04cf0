// --expect: compares the picture with another.
#include "cli/expect.h"
#include "cli/interrupt.h"

#include <inttypes.h>
#include <stdlib.h>

bool cli_begin_comparison(cli_context *context, const rw_renderer_info *info,
                          cli_comparison *comparison) {
    const char *path = context->options.expected;
    *comparison = (cli_comparison){.picture = path ? rw_picture_read(path, context->log) : NULL};
    const rw_picture *picture = comparison->picture;
    if (picture && (picture->width != info->width || picture->height != info->height)) {
        rw_log_error(context->log, RW_CODE_MISMATCH, path,
                     "this is %ux%u, but the picture to draw is %ux%u; give --size %ux%u",
                     picture->width, picture->height, info->width, info->height, picture->width,
                     picture->height);
        return false;
    }
    return picture || !path;
}

static uint8_t to_byte(float value) {
    return (uint8_t)((value > 0 ? MIN(value, 1) : 0) * UINT8_MAX + 0.5F);
}

rw_pixel cli_as_shown(rw_colour colour) {
    return (rw_pixel){to_byte(colour.red), to_byte(colour.green), to_byte(colour.blue), UINT8_MAX};
}

// A miss is red, the brighter the worse, over a dim grey copy of the picture.
void cli_compare(const cli_context *context, cli_comparison *comparison, rw_rows rows) {
    rw_picture *picture = comparison->picture;
    for (size_t i = 0; picture && i < (size_t)rows.count * picture->width; i++) {
        rw_pixel got = rows.pixels ? rows.pixels[i] : cli_as_shown(rows.colours[i]);
        rw_pixel *wanted = &picture->pixels[(size_t)rows.first * picture->width + i];
        uint32_t error =
            (uint32_t)MAX(abs(got.red - wanted->red),
                          MAX(abs(got.green - wanted->green), abs(got.blue - wanted->blue)));
        uint8_t grey = (uint8_t)((got.red + got.green + got.blue) / 12);
        bool is_miss = error > context->options.tolerance;
        *wanted = is_miss ? (rw_pixel){(uint8_t)(128 + error / 2), 0, 0, UINT8_MAX}
                          : (rw_pixel){grey, grey, grey, UINT8_MAX};
        comparison->misses += is_miss;
        if (error > comparison->worst) {
            comparison->worst = error;
            comparison->worst_x = (uint32_t)(i % picture->width);
            comparison->worst_y = picture->height - 1 - rows.first - (uint32_t)(i / picture->width);
        }
    }
}

bool cli_judge(cli_context *context, const cli_comparison *comparison,
               const char *difference_path) {
    const rw_picture *picture = comparison->picture;
    if (!comparison->misses) {
        return true;
    }
    rw_log_error(context->log, RW_CODE_MISMATCH, context->options.expected,
                 "%" PRIu64 " of %" PRIu64
                 " pixels differ from this by more than %u/255, the most by %u at %u,%u",
                 comparison->misses, (uint64_t)picture->width * picture->height,
                 context->options.tolerance, comparison->worst, comparison->worst_x,
                 comparison->worst_y);
    if (cli_write_picture(picture, difference_path, context->log)) {
        rw_log_note(context->log, RW_CODE_MISMATCH, difference_path, "this shows them in red");
    }

    return false;
}
