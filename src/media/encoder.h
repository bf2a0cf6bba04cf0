// What writes one format. An rw_output has checked what it is given.
#ifndef RW_MEDIA_ENCODER_H
#define RW_MEDIA_ENCODER_H

#include "base/arena.h"
#include "raywalk/output.h"

// Every format keeps a still's comment as plain bytes near its start, after these.
#define RW_COMMENT_MARK "Made by raywalk: "

typedef struct rw_encoder rw_encoder;

// It lives in its arena. It has failed once there is a cause, and is then not called again.
struct rw_encoder {
    rw_arena *arena;
    rw_output_desc desc; // with its defaults, and the mark before its comment
    int file;
    uint8_t *frame;       // for a film: room for one, packed
    const float *depths;  // of the row in hand
    bool takes_many_rows; // in one call of `write_row`
    bool is_full;         // it takes no more frames
    bool is_opaque;       // the format always has alpha, but that of the rows is not wanted
    const char *cause;
    const char *warning; // from its start

    void (*write_row)(rw_encoder *encoder, rw_rows row);
    void (*write_sound)(rw_encoder *encoder, const rw_sample *samples, size_t count);
    void (*finish)(rw_encoder *encoder); // may be NULL
};

// Each makes its own kind of encoder, which starts with a copy of `base`.
typedef rw_encoder *rw_encoder_maker(const rw_encoder *base);
rw_encoder_maker rw_start_png, rw_start_jpeg, rw_start_exr, rw_start_video, rw_start_y4m,
    rw_start_wave, rw_start_raw, rw_start_npy;

// These keep the first cause.
void rw_encoder_fail(rw_encoder *encoder, const char *cause);
void rw_encoder_put(rw_encoder *encoder, const uint8_t *bytes, size_t size);

// Puts samples as pairs of 16-bit numbers, with the low byte first.
void rw_put_samples(rw_encoder *encoder, const rw_sample *samples, size_t count);

typedef struct rw_ratio {
    uint32_t above, below;
} rw_ratio;

// A frame rate, as nearly as small whole numbers give it.
rw_ratio rw_ratio_of(double fps);

// A packed row is red, green, blue and perhaps alpha, with the high byte of each first.
size_t rw_packed_size(const rw_output_desc *desc);
void rw_pack_row(const rw_output_desc *desc, rw_rows row, uint8_t *packed);

#endif
