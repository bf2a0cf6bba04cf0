// Writes sound as a WAV of two 16-bit channels.
#include "media/encoder.h"

#include <math.h>

enum {
    CHANNELS = 2,
    SAMPLE_BYTES = CHANNELS * sizeof(int16_t),
    PCM = 1,
    BLOCK_SAMPLES = 4096
};

#define TAG(text)                                                                                  \
    ((uint32_t)(text)[0] | (uint32_t)(text)[1] << 8 | (uint32_t)(text)[2] << 16 |                  \
     (uint32_t)(text)[3] << 24)

static uint32_t quantize(float level) {
    return (uint16_t)lrintf(isnan(level) ? 0 : CLAMP(level, -1, 1) * INT16_MAX);
}

void rw_put_samples(rw_encoder *encoder, const rw_sample *samples, size_t count) {
    uint32_t words[BLOCK_SAMPLES];
    for (size_t done = 0; done < count; done += BLOCK_SAMPLES) {
        size_t part = MIN(count - done, BLOCK_SAMPLES);
        for (size_t i = 0; i < part; i++) {
            rw_sample sample = samples[done + i];
            words[i] = GUINT32_TO_LE(quantize(sample.left) | quantize(sample.right) << 16);
        }
        rw_encoder_put(encoder, (const uint8_t *)words, part * sizeof *words);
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
    encoder->write_sound = rw_put_samples;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        rw_encoder_put(encoder, (const uint8_t *)&(uint32_t){GUINT32_TO_LE(words[i])},
                       sizeof *words);
    }
    return encoder;
}
