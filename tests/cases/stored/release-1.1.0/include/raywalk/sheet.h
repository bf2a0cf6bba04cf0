// Contact sheets: a grid of small pictures, each with a label under it. A job makes one of a
// shader's moments, or of the values of one of its settings.
#ifndef RAYWALK_SHEET_H
#define RAYWALK_SHEET_H

#include "raywalk/output.h"

enum {
    RW_DEFAULT_CELL_WIDTH = 320,
    RW_DEFAULT_CELL_HEIGHT = 180,
    RW_MAX_SHEET_CELLS = 10000,
    RW_MAX_SHEET_PIXELS = 1 << 28
};

typedef struct rw_sheet rw_sheet;

typedef struct rw_sheet_desc {
    uint32_t count;                   // of cells, which fill the rows from the top left
    uint32_t cell_width, cell_height; // without the label; default 320 by 180
    uint32_t columns;                 // default: as many as there are rows, or one more
    rw_budget *budget;                // for its pixels, of four bytes each
    RW_RESERVED(6);
} rw_sheet_desc;

RW_API rw_sheet *rw_sheet_create(const rw_sheet_desc *desc, rw_log *log);
RW_API void rw_sheet_destroy(rw_sheet *sheet);

// Fills a cell, in any order. A NULL picture marks it as failed, and one of another size is scaled
// to fit. What is clear shows a chequerboard. The label is UTF-8 or NULL; one that is too long
// loses its middle, and a character that is not printable ASCII is drawn as a box. False if there
// is no such cell.
RW_API bool rw_sheet_put(rw_sheet *sheet, uint32_t index, const rw_picture *picture,
                         const char *label);

// The whole sheet as it stands, in pixels.
RW_API const rw_picture *rw_sheet_picture(const rw_sheet *sheet);
// Writes it as a still. The sheet sets the size.
RW_API bool rw_sheet_write(const rw_sheet *sheet, const rw_output_desc *output, rw_log *log);

#endif
