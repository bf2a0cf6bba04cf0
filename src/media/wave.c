#include "media/wave.h"

#include <glib.h>
#include <math.h>

enum {
    CHANNELS = 2,
    SAMPLE_BYTES = CHANNELS * sizeof(int16_t),
    PCM = 1
};

#define TAG(text)                                                                                  \
    ((uint32_t)(text)[0] | (uint32_t)(text)[1] << 8 | (uint32_t)(text)[2] << 16 |                  \
     (uint32_t)(text)[3] << 24)

static bool write_word(FILE *stream, uint32_t word) {
    return fwrite(&(uint32_t){GUINT32_TO_LE(word)}, sizeof word, 1, stream) == 1;
}

bool rw_write_wave_header(FILE *stream, uint32_t count) {
    uint32_t bytes = count * SAMPLE_BYTES;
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
    bool is_written = true;
    for (size_t i = 0; is_written && i < G_N_ELEMENTS(words); i++) {
        is_written = write_word(stream, words[i]);
    }
    return is_written;
}

static uint32_t quantize(float level) {
    return (uint16_t)lrintf(isnan(level) ? 0 : CLAMP(level, -1, 1) * INT16_MAX);
}

bool rw_write_wave_samples(FILE *stream, const rw_sample *samples, size_t count) {
    bool is_written = true;
    for (size_t i = 0; is_written && i < count; i++) {
        is_written =
            write_word(stream, quantize(samples[i].left) | quantize(samples[i].right) << 16);
    }
    return is_written;
}
