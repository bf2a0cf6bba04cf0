// Shadertoy's music texture, which is what Web Audio's AnalyserNode gives with its defaults.
#include "media/decode.h"

#include <complex.h>
#include <math.h>

// The analyser smooths from frame to frame. Frames further back than this have faded away, so a
// frame can be worked out without any state.
enum {
    WINDOW = 2048,
    REMEMBERED_FRAMES = 48,
    QUIETEST_DB = -100,
    LOUDEST_DB = -30
};

static const double smoothing = 0.8;

// Of the window that ends at a time.
static double sample_at(const rw_music *music, double time, size_t index) {
    double position = round(time * RW_SAMPLE_RATE) - WINDOW + (double)index;
    return position < 0 || !music->count
               ? 0
               : music->samples[(size_t)fmod(position, (double)music->count)];
}

// The transform of the even samples and that of the odd ones make that of all.
static void transform(const double *samples, size_t stride, const double complex *turns,
                      double complex *bins) {
    size_t half = WINDOW / stride / 2;
    if (half == 0) {
        *bins = *samples;
        return;
    }
    transform(samples, 2 * stride, turns, bins);
    transform(samples + stride, 2 * stride, turns, bins + half);
    for (size_t i = 0; i < half; i++) {
        double complex odd = turns[i * stride] * bins[half + i];
        bins[half + i] = bins[i] - odd;
        bins[i] += odd;
    }
}

static rw_pixel level(double value) {
    return (rw_pixel){.red = (uint8_t)fmin(fmax(value, 0), UINT8_MAX), .alpha = UINT8_MAX};
}

void rw_analyse_music(const rw_music *music, double time, uint32_t earlier_frames, double fps,
                      rw_pixel rows[2][RW_SPECTRUM_WIDTH]) {
    double complex turns[WINDOW];
    double complex bins[WINDOW];
    double samples[WINDOW];
    double smoothed[RW_SPECTRUM_WIDTH] = {0};
    for (size_t i = 0; i < WINDOW; i++) {
        turns[i] = cexp(-2 * G_PI * (double)i / WINDOW * (double complex)I);
    }
    for (uint32_t back = MIN(earlier_frames, REMEMBERED_FRAMES) + 1; music->count && back-- > 0;) {
        for (size_t i = 0; i < WINDOW; i++) {
            double blackman = 0.42 - 0.5 * creal(turns[i]) + 0.08 * creal(turns[2 * i % WINDOW]);
            samples[i] = blackman * sample_at(music, time - back / fps, i);
        }
        transform(samples, 1, turns, bins);
        for (size_t i = 0; i < RW_SPECTRUM_WIDTH; i++) {
            smoothed[i] = smoothing * smoothed[i] + (1 - smoothing) * cabs(bins[i]) / WINDOW;
        }
    }
    for (size_t i = 0; i < RW_SPECTRUM_WIDTH; i++) {
        rows[0][i] =
            level(UINT8_MAX * (20 * log10(smoothed[i]) - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB));
        rows[1][i] = level(128 * (1 + sample_at(music, time, i)));
    }
}
