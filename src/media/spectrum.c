#include "media/spectrum.h"

#include <complex.h>
#include <math.h>

// Shadertoy's texture is what Web Audio's AnalyserNode gives with its defaults, which smooths from
// frame to frame. Frames further back than this have faded away, so a frame can be worked out
// without any state.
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
G_GNUC_NO_INLINE static void transform(const double *samples, size_t stride,
                                       const double complex *turns, double complex *bins) {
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

static void find_turns(double complex *turns) {
    for (size_t i = 0; i < WINDOW; i++) {
        turns[i] = cexp(-2 * G_PI * (double)i / WINDOW * (double complex)I);
    }
}

static double time_before(rw_music_frame frame, uint32_t back) {
    return frame.time - back / frame.fps;
}

void rw_analyse_music(rw_music_frame frame, rw_pixel rows[2][RW_SPECTRUM_WIDTH]) {
    const rw_music *music = frame.music;
    double complex turns[WINDOW];
    double complex bins[WINDOW];
    double samples[WINDOW];
    double smoothed[RW_SPECTRUM_WIDTH] = {0};
    find_turns(turns);
    for (uint32_t back = MIN(frame.earlier_frames, REMEMBERED_FRAMES) + 1;
         music->count && back-- > 0;) {
        for (size_t i = 0; i < WINDOW; i++) {
            double blackman = 0.42 - 0.5 * creal(turns[i]) + 0.08 * creal(turns[2 * i % WINDOW]);
            samples[i] = blackman * sample_at(music, time_before(frame, back), i);
        }
        transform(samples, 1, turns, bins);
        for (size_t i = 0; i < RW_SPECTRUM_WIDTH; i++) {
            smoothed[i] = smoothing * smoothed[i] + (1 - smoothing) * cabs(bins[i]) / WINDOW;
        }
    }
    for (size_t i = 0; i < RW_SPECTRUM_WIDTH; i++) {
        rows[0][i] =
            level(UINT8_MAX * (20 * log10(smoothed[i]) - QUIETEST_DB) / (LOUDEST_DB - QUIETEST_DB));
        rows[1][i] = level(128 * (1 + sample_at(music, frame.time, i)));
    }
}

// The size of each bin, with no window function.
static void measure(const rw_music *music, double time, const double complex *turns,
                    double *sizes) {
    double complex bins[WINDOW];
    double samples[WINDOW];
    for (size_t i = 0; i < WINDOW; i++) {
        samples[i] = sample_at(music, time, i);
    }
    transform(samples, 1, turns, bins);
    for (size_t i = 0; i < RW_BIN_COUNT; i++) {
        sizes[i] = cabs(bins[i]);
    }
}

// A peak falls by 3 % a frame. The blue channel has the peak of the wave in each earlier frame.
void rw_scope_music(rw_music_frame frame, rw_pixel *row) {
    double complex turns[WINDOW];
    double sizes[RW_BIN_COUNT];
    double peaks[RW_SCOPE_WIDTH] = {0};
    find_turns(turns);
    for (uint32_t back = MIN(frame.earlier_frames, REMEMBERED_FRAMES) + 1; back-- > 0;) {
        measure(frame.music, time_before(frame, back), turns, sizes);
        for (size_t i = 0; i < RW_SCOPE_WIDTH; i++) {
            peaks[i] = fmax(0.97 * peaks[i], sqrt(sizes[i]) * (i % (RW_SCOPE_WIDTH - 1) ? 50 : 10));
        }
    }
    for (uint32_t i = 0; i < RW_SCOPE_WIDTH; i++) {
        uint32_t back = RW_SCOPE_WIDTH - 1 - i;
        double loudest = -1;
        for (size_t k = 0; back <= frame.earlier_frames && k < RW_SCOPE_WIDTH; k++) {
            loudest =
                fmax(loudest, sample_at(frame.music, time_before(frame, back), WINDOW - 1 - k));
        }
        row[i] = level(peaks[i]);
        row[i].green = level(128 * (1 + sample_at(frame.music, frame.time, WINDOW - 1 - back))).red;
        row[i].blue = level(128 * (1 + loudest)).red;
    }
}

#define BIN_SCALE (2.0 / RW_BIN_COUNT)

void rw_smooth_spectrum(rw_music_frame frame, double memory, rw_colour *row) {
    double complex turns[WINDOW];
    double sizes[RW_BIN_COUNT];
    uint32_t remembered = memory > 0 && frame.music->count ? 2 * REMEMBERED_FRAMES : 0;
    find_turns(turns);
    for (size_t i = 0; i < RW_BIN_COUNT; i++) {
        row[i] = (rw_colour){.alpha = 1};
    }
    for (uint32_t back = MIN(frame.earlier_frames, remembered) + 1; back-- > 0;) {
        measure(frame.music, time_before(frame, back), turns, sizes);
        for (size_t i = 0; i < RW_BIN_COUNT; i++) {
            row[i].red = (float)(memory * row[i].red + (1 - memory) * BIN_SCALE * sizes[i]);
        }
    }
}

void rw_sum_spectrum(rw_music_frame frame, rw_spectrum_sum *sum, const rw_budget *budget,
                     rw_colour *row) {
    const double memory = 0.6;
    const float period = 1024;
    double complex turns[WINDOW];
    double sizes[RW_BIN_COUNT];
    find_turns(turns);
    if (sum->frame_count > frame.earlier_frames + 1) {
        *sum = (rw_spectrum_sum){0};
    }
    for (;
         frame.music->count && sum->frame_count <= frame.earlier_frames && !rw_is_cancelled(budget);
         sum->frame_count++) {
        measure(frame.music, sum->frame_count / frame.fps, turns, sizes);
        for (size_t i = 0; i < RW_BIN_COUNT; i++) {
            sum->smoothed[i] =
                (float)(memory * sum->smoothed[i] + (1 - memory) * BIN_SCALE * sizes[i]);
            sum->sums[i] += sum->smoothed[i];
            sum->sums[i] -= sum->sums[i] > period ? period : 0;
        }
    }
    for (size_t i = 0; i < RW_BIN_COUNT; i++) {
        row[i] = (rw_colour){.red = sum->sums[i], .alpha = 1};
    }
}
