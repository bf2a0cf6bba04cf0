// The letters that are drawn into pictures. A dot is counted from a glyph's top left.
#ifndef RW_MEDIA_FONT_H
#define RW_MEDIA_FONT_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RW_TINY_GLYPH_WIDTH = 3,
    RW_TINY_GLYPH_HEIGHT = 5,
    RW_GLYPH_WIDTH = 5,
    RW_GLYPH_HEIGHT = 9, // of which two are under the line
    RW_REPLACEMENT_GLYPH = 127
};

// This face has only what spells a number, "NaN", "inf" and "none".
bool rw_tiny_glyph_has_ink(char letter, uint32_t across, uint32_t down);
// This one has printable ASCII, and a box for all else.
bool rw_glyph_has_ink(char letter, uint32_t across, uint32_t down);

#endif
