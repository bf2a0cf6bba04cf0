// Writes pixels as plain numbers, with the low byte first: bare, or after NumPy's header.
#include "media/encoder.h"
#include "media/npy.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    rw_encoder base;
    uint8_t *row;     // for a still
    uint32_t written; // frames
    off_t start;      // of the header; negative if there is no going back to it
} raw_encoder;

static void pack_floats(const rw_output_desc *desc, rw_rows row, uint8_t *packed) {
    size_t channels = 3U + desc->has_alpha;
    for (size_t x = 0; x < desc->width; x++) {
        float values[4];
        if (row.colours) {
            memcpy(values, &row.colours[x], sizeof values);
        }
        for (size_t i = 0; i < channels; i++, packed += sizeof(float)) {
            float value =
                row.colours ? values[i] : (float)((const uint8_t *)&row.pixels[x])[i] / UINT8_MAX;
            uint32_t word = 0;
            memcpy(&word, &value, sizeof word);
            word = GUINT32_TO_LE(word);
            memcpy(packed, &word, sizeof word);
        }
    }
}

static void make_opaque(const rw_output_desc *desc, uint8_t *packed) {
    static const uint8_t whole[] = {0xFF, 0xFF};
    static const uint8_t one[] = {0, 0, 0x80, 0x3F};
    size_t size = desc->bits / 8;
    for (uint8_t *alpha = packed + 3 * size; alpha < packed + rw_packed_size(desc);
         alpha += 4 * size) {
        for (size_t i = 0; i < size; i++) {
            alpha[i] = size == sizeof one ? one[i] : whole[i];
        }
    }
}

static void pack(const rw_encoder *encoder, rw_rows row, uint8_t *packed) {
    const rw_output_desc *desc = &encoder->desc;
    if (desc->bits == 32) {
        pack_floats(desc, row, packed);
    } else {
        rw_pack_row(desc, row, packed);
    }
    for (size_t i = 0; desc->bits == 16 && i < rw_packed_size(desc); i += 2) {
        uint8_t high = packed[i];
        packed[i] = packed[i + 1];
        packed[i + 1] = high;
    }
    if (encoder->is_opaque) {
        make_opaque(desc, packed);
    }
}

// Of many frames, only whole ones reach the file.
static void write_row(rw_encoder *encoder, rw_rows row) {
    raw_encoder *state = (raw_encoder *)encoder;
    size_t size = rw_packed_size(&encoder->desc);
    if (!encoder->frame) {
        pack(encoder, row, state->row);
        rw_encoder_put(encoder, state->row, size);
        return;
    }
    pack(encoder, row, encoder->frame + row.first * size);
    if (row.first + 1 == encoder->desc.height) {
        rw_encoder_put(encoder, encoder->frame, size * encoder->desc.height);
        state->written++;
    }
}

rw_encoder *rw_start_raw(const rw_encoder *base) {
    raw_encoder *state = RW_NEW(base->arena, raw_encoder);
    *state = (raw_encoder){
        .base = *base,
        .row = rw_arena_adopt(base->arena, g_malloc(rw_packed_size(&base->desc)), g_free)};
    state->base.write_row = write_row;
    return &state->base;
}

// With any such shape it is 128 bytes long, so that one can replace another.
static void put_header(rw_encoder *encoder, uint32_t frame_count) {
    const rw_output_desc *desc = &encoder->desc;
    g_autofree char *frames = frame_count ? g_strdup_printf("%u, ", frame_count) : g_strdup("");
    g_autofree char *shape =
        g_strdup_printf("(%s%u, %u, %u)", frames, desc->height, desc->width, 3U + desc->has_alpha);
    g_autofree char *type = g_strdup_printf("%c%u", desc->bits == 32 ? 'f' : 'u', desc->bits / 8);
    g_autoptr(GString) header = rw_npy_header(type, shape);
    rw_encoder_put(encoder, (const uint8_t *)header->str, header->len);
}

static void correct_header(rw_encoder *encoder) {
    const raw_encoder *state = (raw_encoder *)encoder;
    if (state->written == encoder->desc.frame_count) {
        return;
    }
    if (state->start < 0) {
        rw_encoder_fail(encoder,
                        rw_arena_printf(encoder->arena,
                                        "it has %u frames, but its header has already gone "
                                        "out, and says %u",
                                        state->written, encoder->desc.frame_count));
    } else if (lseek(encoder->file, state->start, SEEK_SET) < 0) {
        rw_encoder_fail(encoder, g_strerror(errno));
    } else {
        put_header(encoder, state->written);
        lseek(encoder->file, 0, SEEK_END);
    }
}

rw_encoder *rw_start_npy(const rw_encoder *base) {
    raw_encoder *state = (raw_encoder *)rw_start_raw(base);
    state->start = fcntl(base->file, F_GETFL) & O_APPEND ? -1 : lseek(base->file, 0, SEEK_CUR);
    state->base.finish = correct_header;
    put_header(&state->base, base->desc.frame_count);
    return &state->base;
}
