// Writes sound as a WAV of two 16-bit channels.
#include "media/encoder.h"

#include <math.h>

enum {
    CHANNELS = 2,
    SAMPLE_BYTES = CHANNELS * sizeof(int16_t),
    PCM = 1
};

#define TAG(text)                                                                                  \
    ((uint32_t)(text)[0] | (uint32_t)(text)[1] << 8 | (uint32_t)(text)[2] << 16 |                  \
     (uint32_t)(text)[3] << 24)

static void write_word(rw_encoder *encoder, uint32_t word) {
    rw_encoder_put(encoder, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(word)}, sizeof word);
}

static uint32_t quantize(float level) {
    return (uint16_t)lrintf(isnan(level) ? 0 : CLAMP(level, -1, 1) * INT16_MAX);
}

static void write_sound(rw_encoder *encoder, const rw_sample *samples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_word(encoder, quantize(samples[i].left) | quantize(samples[i].right) << 16);
    }
}

rw_encoder *rw_start_wave(const rw_encoder *base) {
    uint32_t bytes = base->desc.sample_count * SAMPLE_BYTES;
    const uint32_t words[] = {TAG("RIFF"),
                              36 + bytes,
                              TAG("WAVE"),
                              TAG("fmt "),
                              16,
                              PCM | CHANNELS << 16,
                              RW_SAMPLE_RATE,
                              RW_SAMPLE_RATE * SAMPLE_BYTES,
                              SAMPLE_BYTES | 16 << 16,
                              TAG("data"),
                              bytes};
    rw_encoder *encoder = RW_NEW(base->arena, rw_encoder);
    *encoder = *base;
    encoder->write_sound = write_sound;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        write_word(encoder, words[i]);
    }
    return encoder;
}
