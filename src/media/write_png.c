// Writes PNG. libpng makes the chunks, but ISA-L compresses the rows: zlib's quickest level takes
// about as long as drawing a simple scene does.
#include "media/encoder.h"

#include <isa-l/igzip_lib.h>
#include <png.h>

enum {
    CHUNK_SIZE = 1 << 16,
    WRITE_SIZE = 1 << 18,
    RUN = 16,
    SHORTEST_ROW = 4
};

typedef uint8_t run_of_bytes __attribute__((vector_size(RUN), aligned(1), may_alias));

typedef struct {
    rw_encoder base;
    png_structp png;
    png_infop info;
    struct isal_zstream deflate;
    uint8_t *row, *above, *filtered;
    uint8_t chunk[CHUNK_SIZE];
    GByteArray *unwritten; // libpng gives a few bytes at a time
} png_encoder;

static void on_error(png_structp png, const char *message) {
    rw_encoder_fail(png_get_error_ptr(png), message);
    png_longjmp(png, 1);
}

static void flush_bytes(png_encoder *state) {
    rw_encoder_put(&state->base, state->unwritten->data, state->unwritten->len);
    g_byte_array_set_size(state->unwritten, 0);
}

static void write_bytes(png_structp png, png_bytep bytes, size_t size) {
    png_encoder *state = png_get_io_ptr(png);
    if (g_byte_array_append(state->unwritten, bytes, (guint)size)->len >= WRITE_SIZE) {
        flush_bytes(state);
    }
}

static void write_header(png_encoder *state) {
    const rw_output_desc *desc = &state->base.desc;
    if (setjmp(png_jmpbuf(state->png))) {
        return;
    }
    png_set_write_fn(state->png, state, write_bytes, NULL);
    png_set_IHDR(state->png, state->info, desc->width, desc->height, (int)desc->bits,
                 desc->has_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_text comment = {.compression = PNG_TEXT_COMPRESSION_NONE,
                        .key = (char[]){"Comment"},
                        .text = (char *)desc->comment};
    png_set_text(state->png, state->info, &comment, desc->comment != NULL);
    png_write_info(state->png, state->info);
}

static void write_chunk(png_encoder *state, const char *kind, size_t size) {
    if (!setjmp(png_jmpbuf(state->png))) {
        png_write_chunk(state->png, (png_const_bytep)kind, state->chunk, size);
    }
}

static void compress(png_encoder *state, size_t start, size_t end, bool is_last) {
    struct isal_zstream *deflate = &state->deflate;
    deflate->next_in = state->filtered + start;
    deflate->avail_in = (uint32_t)(end - start);
    deflate->end_of_stream = is_last;
    for (bool is_done = false; !is_done && !state->base.cause;) {
        if (isal_deflate(deflate) != COMP_OK) {
            rw_encoder_fail(&state->base, "its rows cannot be compressed");
        }
        is_done = is_last ? deflate->internal_state.state == ZSTATE_END : !deflate->avail_in;
        if (!deflate->avail_out || (is_last && is_done)) {
            write_chunk(state, "IDAT", CHUNK_SIZE - deflate->avail_out);
            deflate->next_out = state->chunk;
            deflate->avail_out = CHUNK_SIZE;
        }
    }
}

// At the start of a stream, ISA-L's fast loop hashes an address in place of the data, so that files
// would differ from run to run. A few bytes that are flushed by themselves go through its slow one.
static void start_compressing(png_encoder *state) {
    state->deflate.flush = SYNC_FLUSH;
    compress(state, 0, SHORTEST_ROW, false);
    state->deflate.flush = NO_FLUSH;
}

// Each byte is stored as its difference from the one above.
static void write_row(rw_encoder *encoder, rw_rows row) {
    png_encoder *state = (png_encoder *)encoder;
    size_t size = rw_packed_size(&encoder->desc);
    uint8_t *packed = state->row;
    rw_pack_row(&encoder->desc, row, packed);
    state->filtered[0] = PNG_FILTER_VALUE_UP;
    for (size_t i = 0; i < size; i += RUN) {
        *(run_of_bytes *)&state->filtered[1 + i] =
            *(run_of_bytes *)&packed[i] - *(run_of_bytes *)&state->above[i];
    }
    state->row = state->above;
    state->above = packed;
    if (row.first == 0) {
        write_header(state);
        start_compressing(state);
    }
    compress(state, row.first == 0 ? SHORTEST_ROW : 0, 1 + size,
             row.first + 1 == encoder->desc.height);
}

static void finish(rw_encoder *encoder) {
    write_chunk((png_encoder *)encoder, "IEND", 0);
    flush_bytes((png_encoder *)encoder);
}

static void release(gpointer item) {
    png_encoder *state = item;
    g_byte_array_unref(state->unwritten);
    png_destroy_write_struct(&state->png, &state->info);
}

rw_encoder *rw_start_png(const rw_encoder *base) {
    png_encoder *state = rw_arena_adopt(base->arena, RW_NEW(base->arena, png_encoder), release);
    size_t room = 1 + rw_packed_size(&base->desc) + RUN;
    state->base = *base;
    state->base.write_row = write_row;
    state->base.finish = finish;
    state->unwritten = g_byte_array_sized_new(WRITE_SIZE + CHUNK_SIZE);
    state->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, state, on_error, NULL);
    state->info = png_create_info_struct(state->png);
    state->row = RW_NEW_ARRAY(base->arena, uint8_t, room);
    state->above = RW_NEW_ARRAY(base->arena, uint8_t, room);
    state->filtered = RW_NEW_ARRAY(base->arena, uint8_t, room);
    isal_deflate_init(&state->deflate);
    state->deflate.level = 1;
    state->deflate.level_buf = RW_NEW_ARRAY(base->arena, uint8_t, ISAL_DEF_LVL1_DEFAULT);
    state->deflate.level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    state->deflate.gzip_flag = IGZIP_ZLIB;
    state->deflate.next_out = state->chunk;
    state->deflate.avail_out = CHUNK_SIZE;
    return &state->base;
}
