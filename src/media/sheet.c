// Lays pictures and their labels out in a grid.
#include "raywalk/sheet.h"

#include "base/budget.h"
#include "base/float_mode.h"
#include "base/log.h"
#include "base/texture.h"
#include "media/font.h"

#include <inttypes.h>
#include <math.h>

enum {
    ADVANCE = RW_GLYPH_WIDTH + 1,
    GAP = 3,             // in dots, between cells and round the sheet
    LABEL_TOP = 2,       // in dots, under the picture
    LEAST_LETTERS = 16,  // for which there is room under even the narrowest picture
    WIDTH_FOR_DOT = 320, // of a cell, for each pixel that a dot has beyond the first
    CHEQUER_SIDE = 8,
    ELLIPSIS_LENGTH = 3
};

static const rw_pixel paper = {24, 24, 28, UINT8_MAX};
static const rw_pixel ink = {232, 232, 232, UINT8_MAX};
static const rw_pixel failed_paper = {64, 16, 16, UINT8_MAX};
static const rw_pixel failed_ink = {255, 120, 110, UINT8_MAX};

typedef struct {
    uint32_t left, top, width, height;
} area;

struct rw_sheet {
    rw_sheet_desc desc;        // with its defaults, and a budget of its own
    uint32_t dot;              // the pixels in a side of a letter's dot
    uint64_t pitch_x, pitch_y; // from one cell to the next
    rw_picture whole;
};

static rw_pixel *pixel_at(const rw_sheet *sheet, area within, uint32_t x, uint32_t y) {
    return &sheet->whole.pixels[(size_t)(within.top + y) * sheet->whole.width + within.left + x];
}

static void fill(rw_sheet *sheet, area part, rw_pixel colour) {
    for (uint32_t y = 0; y < part.height; y++) {
        for (uint32_t x = 0; x < part.width; x++) {
            *pixel_at(sheet, part, x, y) = colour;
        }
    }
}

static bool lay_out(rw_sheet *sheet, rw_log *log) {
    rw_sheet_desc *desc = &sheet->desc;
    desc->cell_width = desc->cell_width ? desc->cell_width : RW_DEFAULT_CELL_WIDTH;
    desc->cell_height = desc->cell_height ? desc->cell_height : RW_DEFAULT_CELL_HEIGHT;
    desc->columns =
        desc->columns ? MIN(desc->columns, desc->count) : (uint32_t)ceil(sqrt(desc->count));
    sheet->dot = 1 + desc->cell_width / WIDTH_FOR_DOT;
    uint64_t dot = sheet->dot;
    sheet->pitch_x = MAX(desc->cell_width, LEAST_LETTERS * ADVANCE) + GAP * dot;
    sheet->pitch_y = desc->cell_height + (LABEL_TOP + RW_GLYPH_HEIGHT + GAP) * dot;
    uint64_t width = desc->columns * sheet->pitch_x + GAP * dot;
    uint64_t height = ((desc->count - 1) / desc->columns + 1) * sheet->pitch_y + GAP * dot;
    if (MAX(width, height) > RW_MAX_PICTURE_SIDE || width * height > RW_MAX_SHEET_PIXELS) {
        rw_log_error(log, RW_CODE_LIMIT, NULL,
                     "a sheet of %" PRIu64 "x%" PRIu64
                     " passes the limit of %d pixels a side, or of "
                     "%d in all; `size` is that of each of its %u cells",
                     width, height, RW_MAX_PICTURE_SIDE, RW_MAX_SHEET_PIXELS, desc->count);
        return false;
    }
    sheet->whole = (rw_picture){.width = (uint32_t)width, .height = (uint32_t)height};
    return true;
}

rw_sheet *rw_sheet_create(const rw_sheet_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    if (!desc->count || desc->count > RW_MAX_SHEET_CELLS) {
        rw_log_error(log, desc->count ? RW_CODE_LIMIT : RW_CODE_USAGE, NULL,
                     "a sheet has from 1 to %d cells, not %u", RW_MAX_SHEET_CELLS, desc->count);
        return NULL;
    }
    rw_sheet *sheet = g_new(rw_sheet, 1);
    *sheet = (rw_sheet){.desc = *desc};
    sheet->desc.budget = rw_budget_part(desc->budget);
    rw_picture *whole = &sheet->whole;
    if (lay_out(sheet, log)) {
        whole->pixels = rw_budget_allocate(
            sheet->desc.budget, sizeof(rw_pixel) * whole->width * whole->height, "the sheet", log);
    }
    if (!whole->pixels) {
        rw_sheet_destroy(sheet);
        return NULL;
    }
    fill(sheet, (area){0, 0, whole->width, whole->height}, paper);
    return sheet;
}

void rw_sheet_destroy(rw_sheet *sheet) {
    if (sheet) {
        g_free(sheet->whole.pixels);
        rw_budget_destroy(sheet->desc.budget);
        g_free(sheet);
    }
}

// The mean of a part of the picture, laid over a grey.
static rw_pixel average(const rw_picture *picture, area part, uint64_t grey) {
    uint64_t sums[3] = {0};
    for (size_t y = part.top; y < part.top + part.height; y++) {
        for (size_t x = part.left; x < part.left + part.width; x++) {
            size_t at = y * picture->width + x;
            rw_pixel pixel =
                picture->pixels ? picture->pixels[at] : rw_pixel_of_colour(picture->colours[at]);
            const uint64_t channels[] = {pixel.red, pixel.green, pixel.blue};
            for (size_t i = 0; i < G_N_ELEMENTS(sums); i++) {
                sums[i] += channels[i] * pixel.alpha + grey * (UINT8_MAX - pixel.alpha);
            }
        }
    }
    uint64_t weight = MAX((uint64_t)part.width * part.height, 1) * UINT8_MAX;
    return (rw_pixel){(uint8_t)((sums[0] + weight / 2) / weight),
                      (uint8_t)((sums[1] + weight / 2) / weight),
                      (uint8_t)((sums[2] + weight / 2) / weight), UINT8_MAX};
}

static uint32_t scaled(uint64_t place, uint32_t from, uint32_t to) {
    return (uint32_t)(place * to / from);
}

static void paste(rw_sheet *sheet, area cell, const rw_picture *picture) {
    double scale = fmin((double)cell.width / picture->width, (double)cell.height / picture->height);
    area fitted = {.width = (uint32_t)fmax(round(picture->width * scale), 1),
                   .height = (uint32_t)fmax(round(picture->height * scale), 1)};
    fitted.left = cell.left + (cell.width - fitted.width) / 2;
    fitted.top = cell.top + (cell.height - fitted.height) / 2;
    for (uint32_t y = 0; y < fitted.height; y++) {
        area source = {.top = scaled(y, fitted.height, picture->height)};
        source.height = MAX(scaled(y + 1, fitted.height, picture->height) - source.top, 1);
        for (uint32_t x = 0; x < fitted.width; x++) {
            source.left = scaled(x, fitted.width, picture->width);
            source.width = MAX(scaled(x + 1, fitted.width, picture->width) - source.left, 1);
            bool is_odd_square = (x / CHEQUER_SIDE + y / CHEQUER_SIDE) % 2;
            *pixel_at(sheet, fitted, x, y) = average(picture, source, is_odd_square ? 104 : 152);
        }
    }
}

static void cross_out(rw_sheet *sheet, area cell) {
    fill(sheet, cell, failed_paper);
    uint32_t steps = MAX(cell.width, cell.height);
    for (uint32_t step = 0; step < steps; step++) {
        uint32_t x = scaled(step, steps, cell.width);
        uint32_t y = scaled(step, steps, cell.height);
        *pixel_at(sheet, cell, x, y) = *pixel_at(sheet, cell, cell.width - 1 - x, y) = failed_ink;
    }
}

// One byte for each character. Names and values differ most at their ends, so the middle is cut.
static GString *spell_to_fit(const char *label, size_t room) {
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    GString *letters = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        g_string_append_c(letters, g_ascii_isprint(*at) ? *at : (char)RW_REPLACEMENT_GLYPH);
    }
    if (letters->len > room) {
        gssize head = (gssize)(room - ELLIPSIS_LENGTH) / 2;
        g_string_erase(letters, head, (gssize)(letters->len - room) + ELLIPSIS_LENGTH);
        g_string_insert(letters, head, "...");
    }
    return letters;
}

static void write_label(rw_sheet *sheet, area line, const char *label, rw_pixel colour) {
    uint32_t dot = sheet->dot;
    g_autoptr(GString) letters = spell_to_fit(label, line.width / dot / ADVANCE);
    for (uint32_t y = 0; y < line.height; y++) {
        for (uint32_t x = 0; x < letters->len * ADVANCE * dot; x++) {
            uint32_t across = x / dot % ADVANCE;
            if (across < RW_GLYPH_WIDTH &&
                rw_glyph_has_ink(letters->str[x / dot / ADVANCE], across, y / dot)) {
                *pixel_at(sheet, line, x, y) = colour;
            }
        }
    }
}

bool rw_sheet_put(rw_sheet *sheet, uint32_t index, const rw_picture *picture, const char *label) {
    RW_USE_DEFAULT_FLOATS();
    const rw_sheet_desc *desc = &sheet->desc;
    if (index >= desc->count) {
        return false;
    }
    uint32_t gap = GAP * sheet->dot;
    area slot = {gap + index % desc->columns * (uint32_t)sheet->pitch_x,
                 gap + index / desc->columns * (uint32_t)sheet->pitch_y,
                 (uint32_t)sheet->pitch_x - gap, (uint32_t)sheet->pitch_y - gap};
    area cell = {slot.left, slot.top, desc->cell_width, desc->cell_height};
    area line = {slot.left, slot.top + cell.height + LABEL_TOP * sheet->dot, slot.width,
                 RW_GLYPH_HEIGHT * sheet->dot};
    bool has_picture =
        picture && picture->width && picture->height && (picture->pixels || picture->colours);
    fill(sheet, slot, paper);
    if (has_picture) {
        paste(sheet, cell, picture);
    } else {
        cross_out(sheet, cell);
    }
    write_label(sheet, line, label ? label : "", has_picture ? ink : failed_ink);
    return true;
}

const rw_picture *rw_sheet_picture(const rw_sheet *sheet) {
    return &sheet->whole;
}

bool rw_sheet_write(const rw_sheet *sheet, const rw_output_desc *output, rw_log *log) {
    if (!RW_IS_GIVEN(sheet, log) || !RW_IS_GIVEN(output, log)) {
        return false;
    }
    rw_output_desc desc = *output;
    desc.width = sheet->whole.width;
    desc.height = sheet->whole.height;
    if (!desc.format && g_strcmp0(desc.path, "-") == 0) {
        desc.format = RW_FORMAT_PNG;
    }
    const rw_format_info *format =
        rw_format_describe(desc.format ? desc.format : rw_format_of_path(desc.path));
    if (format && format->medium != RW_MEDIUM_STILL) {
        rw_log_error(log, RW_CODE_USAGE, desc.path,
                     "a sheet is one picture, with a name such as sheet.png, so it cannot be %s",
                     format->name);
        return false;
    }
    rw_output *file = rw_output_open(&desc, log);
    bool is_written =
        file &&
        rw_output_write(file, (rw_rows){.pixels = sheet->whole.pixels, .count = desc.height},
                        log) &&
        rw_output_finish(file, log);
    rw_output_destroy(file);
    return is_written;
}
