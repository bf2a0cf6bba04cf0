// Draws a job's frames in bands, so that neither their size nor their number needs memory.
#include "base/float_mode.h"
#include "job/writers.h"
#include "render/adaptive.h"
#include "render/exposure.h"

enum {
    BAND_BYTES = 1 << 24,
    LEAST_BAND_PIXELS = 1 << 19,
    BAND_ALIGNMENT = 8,
    BANDS_IN_BUDGET = 16,
    PATHS_FOR_THREAD = 1 << 21 // in a band, which then takes a second or two
};

typedef struct {
    rw_job *job;
    const rw_renderer_info *info;
    rw_writers *writers;
    int32_t total; // of the frames to draw
    uint32_t band_rows;
    rw_renderer *sequel; // for the frames that follow a loop's end
    rw_band *waiting;    // started, and not yet collected
    int32_t count;       // of whole frames that are sent
    bool is_refused;     // for a warning, in a strict job
} drawing;

// With many samples they are smaller, so that progress shows.
static uint32_t choose_band_rows(const rw_job *job, const rw_renderer_info *info) {
    bool are_bytes = job->shader.values == RW_VALUES_BYTES;
    size_t pixel_size = are_bytes ? sizeof(rw_pixel) : sizeof(rw_colour);
    size_t pixels = BAND_BYTES / pixel_size;
    pixels = info->has_buffers ? pixels : MAX(pixels / info->samples, LEAST_BAND_PIXELS);
    if (job->info.renderer->film && info->device.kind != RW_DEVICE_GPU) {
        pixels = MIN(pixels, (size_t)PATHS_FOR_THREAD * rw_job_threads(job) / info->samples);
    } else if (job->shader.is_adaptive) {
        pixels =
            MIN(MAX(pixels, (size_t)RW_LEAST_ADAPTIVE_BAND * info->width), BAND_BYTES / pixel_size);
    }
    pixels = MIN(pixels, rw_budget_bytes_left(job->budget) / BANDS_IN_BUDGET / pixel_size);
    return (uint32_t)MIN(MAX(pixels / info->width / BAND_ALIGNMENT, 1) * BAND_ALIGNMENT,
                         info->height);
}

// A renderer of its own draws what follows the end, since with feedback there is no going back.
static bool fade_in(drawing *state, const rw_band *band) {
    rw_job *job = state->job;
    int32_t step = band->frame - job->frames.first;
    if (step >= job->fade) {
        g_clear_pointer(&state->sequel, rw_renderer_destroy);
        return true;
    }
    if (!state->sequel) {
        state->sequel = rw_open_companion(job, job->shader);
    }
    if (!state->sequel) {
        return false;
    }
    rw_log *log = rw_log_create();
    rw_frame frame = rw_frame_of(job, job->frames.end + step);
    rw_rows rows;
    bool is_drawn =
        rw_renderer_start(state->sequel, &frame, band->rows.first, band->rows.count, log) &&
        rw_renderer_collect(state->sequel, &rows, log);
    if (is_drawn) {
        rw_rows_blend(band->rows, rows, state->info->width, 1 - (double)step / job->fade);
    }
    rw_log_copy_errors(job->log, log);
    rw_log_destroy(log);
    return is_drawn;
}

static bool is_denoised(const rw_job *job) {
    return job->info.renderer->film && rw_is_denoised(&job->info.renderer->settings);
}

static void report_rows(const drawing *state, double rows) {
    rw_job_report(state->job, RW_JOB_DRAWING, state->count + rows / state->info->height,
                  state->total);
}

static bool deliver(drawing *state, rw_band *band, bool is_filled) {
    rw_job *job = state->job;
    is_filled = is_filled && fade_in(state, band);
    // In a strict job, a warning from the drawing leaves no file.
    state->is_refused |= is_filled && !rw_job_is_clean(job);
    if (!is_filled || state->is_refused) {
        rw_return_band(state->writers, band);
        return false;
    }
    rw_judge_flatness(&job->flatness, band->rows, state->info->width);
    if (job->desc.expected) {
        rw_compare_band(job, band->frame, band->rows);
    }
    uint32_t end = band->rows.first + band->rows.count;
    if (end == state->info->height) {
        RW_PUSH(job->arena, job->drawn, band->frame);
    }
    rw_send_band(state->writers, band);
    if (end == state->info->height || !is_denoised(job)) {
        report_rows(state, end);
    }
    state->count += end == state->info->height;
    job->info.drawn_count = (size_t)state->count;
    return true;
}

static bool deliver_waiting(drawing *state) {
    rw_band *band = g_steal_pointer(&state->waiting);
    return !band || deliver(state, band, rw_await_band(state->writers, band));
}

// A GPU's pixels travel while it draws the next.
static bool draw_band(drawing *state, const rw_frame *frame, rw_band *band) {
    rw_renderer *renderer = state->job->info.renderer;
    rw_log *log = state->job->log;
    bool is_drawn =
        rw_renderer_draw(renderer, frame, band->rows, log) &&
        (!band->depths || rw_renderer_measure_depth(renderer, frame, band->rows.first,
                                                    band->rows.count, band->depths, log));
    if (state->info->device.kind != RW_DEVICE_GPU) {
        return deliver(state, band, is_drawn);
    }
    // The band before is sound, whatever became of this one.
    if (!is_drawn) {
        rw_job_is_clean(state->job);
    }
    if (!deliver_waiting(state) || !is_drawn) {
        return deliver(state, band, false);
    }
    state->waiting = band;
    return true;
}

// The renderer would take them by itself, but with no word of progress.
static bool take_all_samples(drawing *state, const rw_frame *frame) {
    for (uint32_t first = 0; first < state->info->height; first += state->band_rows) {
        uint32_t count = MIN(state->band_rows, state->info->height - first);
        if (!rw_expose_ahead(state->job->info.renderer, frame, first, count, state->job->log)) {
            return false;
        }
        report_rows(state, first + count - 0.5);
    }
    return true;
}

static bool draw_frame(drawing *state, int32_t number) {
    rw_frame frame = rw_frame_of(state->job, number);
    if (is_denoised(state->job) && !(deliver_waiting(state) && take_all_samples(state, &frame))) {
        return false;
    }
    // The odd rows go in the first band, so that no later one splits a packet.
    uint32_t count = (state->info->height - 1) % state->band_rows + 1;
    for (uint32_t first = 0; first < state->info->height;
         first += count, count = state->band_rows) {
        rw_band *band = rw_take_band(state->writers, number, first, count);
        if (!band || !draw_band(state, &frame, band)) {
            return false;
        }
    }
    return true;
}

// The renderer would run them by itself, but with no word of progress.
static bool run_earlier_frames(rw_job *job, int32_t end) {
    rw_job_report(job, RW_JOB_EARLIER_FRAMES, 0, end);
    for (int32_t number = 0; number < end && !job->is_stopped; number++) {
        rw_frame frame = rw_frame_of(job, number);
        if (!rw_renderer_advance(job->info.renderer, &frame, job->log)) {
            return false;
        }
        rw_job_report(job, RW_JOB_EARLIER_FRAMES, number + 1, end);
    }
    return true;
}

static int32_t next_to_draw(const rw_job *job, int32_t number) {
    while (g_hash_table_contains(job->kept, GINT_TO_POINTER(number))) {
        number++;
    }
    return number;
}

bool rw_job_frame(const rw_job *job, size_t index, rw_frame *frame) {
    RW_USE_DEFAULT_FLOATS();
    if (index >= job->drawn.count) {
        return false;
    }
    *frame = rw_frame_of(job, job->drawn.items[index]);
    return true;
}

bool rw_draw_frames(rw_job *job, rw_output *output, int32_t *count) {
    const rw_renderer_info *info = rw_renderer_describe(job->info.renderer);
    drawing state = {.job = job,
                     .info = info,
                     .total = job->own.end - job->own.first - (int32_t)job->info.kept_count,
                     .band_rows = choose_band_rows(job, info)};
    int32_t number = next_to_draw(job, job->own.first);
    bool is_well = !info->has_feedback || number == job->own.end || run_earlier_frames(job, number);
    if (!is_well) {
        return false;
    }
    state.writers = rw_start_writers(job, output, (size_t)state.band_rows * info->width);
    rw_job_report(job, RW_JOB_DRAWING, 0, state.total);
    for (; is_well && number < job->own.end && !job->is_stopped && !rw_is_film_full(state.writers);
         number = next_to_draw(job, number + 1)) {
        is_well = draw_frame(&state, number);
    }
    is_well &= deliver_waiting(&state);
    bool are_written = rw_stop_writers(state.writers);
    rw_renderer_destroy(state.sequel);
    *count = are_written && !state.is_refused ? state.count : 0;
    return is_well && are_written;
}
