// Shadertoy's stock media. Exports name these files, which are not ours to ship.
#ifndef RW_BASE_STOCK_H
#define RW_BASE_STOCK_H

#include "raywalk/log.h"

typedef enum rw_input_kind {
    RW_INPUT_NONE,
    RW_INPUT_PICTURE,
    RW_INPUT_CUBEMAP,
    RW_INPUT_VOLUME,
    RW_INPUT_VIDEO,
    RW_INPUT_MUSIC,
    RW_INPUT_KEYBOARD,
    RW_INPUT_PASS,
    RW_INPUT_WEBCAM,
    RW_INPUT_MICROPHONE, // or streamed music
} rw_input_kind;

// How a keyboard or music is laid out in a texture.
typedef enum rw_input_form {
    RW_FORM_SITE,
    RW_FORM_RELEASES, // the keyboard has a fourth row, of the keys that have just gone up
    RW_FORM_SPECTRUM, // one row of floats
    RW_FORM_SMOOTHED,
    RW_FORM_INTEGRATED,
    RW_FORM_SCOPE // one row, of the spectrum in red, the wave in green and past loudness in blue
} rw_input_form;

// What a stand-in must keep of the original.
typedef enum rw_stock_pattern {
    RW_STOCK_PHOTO,
    RW_STOCK_NOISE,
    RW_STOCK_BLUE_NOISE,
    RW_STOCK_BAYER,
    RW_STOCK_FONT,
    RW_STOCK_CHECKER
} rw_stock_pattern;

typedef struct rw_stock {
    const char *name;
    const char *file;
    rw_input_kind kind;
    rw_stock_pattern pattern;
    uint32_t width, height, channels;
    uint8_t mean[4];
} rw_stock;

// By name or by file; NULL if there is none, and then `nearest` has been offered every name.
const rw_stock *rw_find_stock(rw_suggestion *nearest);

#endif
