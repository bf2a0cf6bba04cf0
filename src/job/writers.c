#include "job/writers.h"

#include "render/renderer.h"

#include <assert.h>
#include <stdatomic.h>

enum {
    MOST_WRITERS = 32,
    MOST_WAITING_BYTES = 256 << 20,
    SPARE_BANDS = 5
};

static_assert(RW_MOST_STARTED + MOST_WRITERS + SPARE_BANDS <= RW_MOST_LENT,
              "each band has a place");

typedef struct {
    rw_writers *all;
    GThread *thread; // NULL if none could be had, and the one that draws must write
    GAsyncQueue *bands;
    rw_output *output;
    rw_log *log;
    atomic_uint waiting; // bands that are sent and not yet written
    bool has_failed;
} writer;

struct rw_writers {
    rw_job *job;
    writer each[MOST_WRITERS];
    uint32_t count, current;
    GAsyncQueue *free_bands;
    size_t band_words;
    rw_band bands[MOST_WRITERS + SPARE_BANDS];
    uint32_t made_bands;
    rw_band last; // sent to end a writer
    atomic_bool has_failed, is_full;
};

static bool write_numbered(writer *self, const rw_band *band) {
    rw_job *job = self->all->job;
    g_autofree char *path = rw_frame_path(&job->pattern, band->frame);
    if (band->rows.first == 0) {
        rw_stamp stamp = job->stamp;
        stamp.frame = band->frame;
        g_autofree char *comment = rw_spell_stamp(&stamp);
        rw_output_desc file = job->file;
        file.path = path;
        file.comment = comment;
        self->output = rw_open_file(job, file, self->log);
    }
    if (!self->output ||
        !rw_output_write_with_depth(self->output, band->rows, band->depths, self->log)) {
        return false;
    }
    if (band->rows.first + band->rows.count < job->file.height) {
        return true;
    }
    bool is_finished = rw_output_finish(self->output, self->log);
    rw_close_file(job, g_steal_pointer(&self->output));
    if (is_finished) {
        rw_note_file(job, path);
    }
    return is_finished;
}

static void write_band(writer *self, rw_band *band) {
    rw_writers *all = self->all;
    if (!self->has_failed && all->job->pattern.before) {
        self->has_failed = !write_numbered(self, band);
    } else if (!self->has_failed && self->output) {
        self->has_failed =
            !rw_output_write_with_depth(self->output, band->rows, band->depths, self->log);
        all->is_full = rw_output_is_full(self->output);
    }
    all->has_failed |= self->has_failed;
    self->waiting--;
    g_async_queue_push(all->free_bands, band);
}

static gpointer write_bands(gpointer data) {
    writer *self = data;
    for (rw_band *band; (band = g_async_queue_pop(self->bands)) != &self->all->last;) {
        write_band(self, band);
    }
    return NULL;
}

// There are more than cores, since each waits for the disk at the end of a frame. Most of the
// budget is left for the renderer.
static uint32_t count_writers(const rw_job *job, size_t band_size) {
    uint32_t threads = rw_job_threads(job) * 3 / 2;
    uint64_t bytes = MIN(MOST_WAITING_BYTES, rw_budget_bytes_left(job->budget) / 4);
    return job->pattern.before ? (uint32_t)CLAMP(bytes / band_size, 1, MIN(threads, MOST_WRITERS))
                               : 1;
}

rw_writers *rw_start_writers(rw_job *job, rw_output *output, size_t band_pixels) {
    size_t band_words = band_pixels * rw_pixel_words(job->shader.values);
    rw_writers *all = g_new(rw_writers, 1);
    *all = (rw_writers){.job = job,
                        .count = count_writers(job, band_words * sizeof(rw_word)),
                        .free_bands = g_async_queue_new(),
                        .band_words = band_words};
    for (writer *one = all->each; one < all->each + all->count; one++) {
        *one = (writer){
            .all = all, .bands = g_async_queue_new(), .output = output, .log = rw_log_create()};
        one->thread = g_thread_try_new("writer", write_bands, one, NULL);
    }
    return all;
}

static rw_engine *engine_of(const rw_writers *writers) {
    return writers->job->info.renderer->graph.engine;
}

// Another is made only if none is free, since fresh memory takes longer than a frame.
rw_band *rw_take_band(rw_writers *writers, int32_t frame, uint32_t first, uint32_t count) {
    if (writers->has_failed) {
        return NULL;
    }
    rw_band *band = g_async_queue_try_pop(writers->free_bands);
    if (!band && writers->made_bands < writers->count + SPARE_BANDS) {
        band = &writers->bands[writers->made_bands];
        band->place = RW_MOST_STARTED + writers->made_bands++;
    }
    band = band ? band : g_async_queue_pop(writers->free_bands);
    rw_engine *engine = engine_of(writers);
    rw_word *words = engine->lend(engine, band->place, writers->band_words, writers->job->log);
    band->frame = frame;
    band->rows = rw_rows_in(words, writers->job->shader.values, first, count);
    rw_job *job = writers->job;
    if (words && job->file.has_depth && !band->depths) {
        size_t size = writers->band_words / rw_pixel_words(job->shader.values) * sizeof(float);
        band->depths = rw_arena_adopt(
            job->arena, rw_budget_allocate(job->budget, size, "the depths", job->log), g_free);
    }
    return words && (band->depths || !job->file.has_depth) ? band : NULL;
}

bool rw_await_band(rw_writers *writers, const rw_band *band) {
    rw_engine *engine = engine_of(writers);
    return !engine->settle || engine->settle(engine, band->place, writers->job->log);
}

// A frame goes to the writer that has the least to do.
void rw_send_band(rw_writers *writers, rw_band *band) {
    for (uint32_t i = 0, next = writers->current + 1; band->rows.first == 0 && i < writers->count;
         i++) {
        uint32_t other = (next + i) % writers->count;
        if (i == 0 || writers->each[other].waiting < writers->each[writers->current].waiting) {
            writers->current = other;
        }
    }
    writer *one = &writers->each[writers->current];
    one->waiting++;
    if (one->thread) {
        g_async_queue_push(one->bands, band);
    } else {
        write_band(one, band);
    }
}

bool rw_is_film_full(const rw_writers *writers) {
    return writers->is_full;
}

void rw_return_band(rw_writers *writers, rw_band *band) {
    g_async_queue_push(writers->free_bands, band);
}

bool rw_stop_writers(rw_writers *writers) {
    rw_job *job = writers->job;
    bool are_well = true;
    for (writer *one = writers->each; one < writers->each + writers->count; one++) {
        if (one->thread) {
            g_async_queue_push(one->bands, &writers->last);
            g_thread_join(one->thread);
        }
        if (are_well && one->has_failed) {
            rw_log_copy_errors(job->log, one->log);
            are_well = false;
        }
        if (job->info.kind == RW_JOB_SEQUENCE) {
            rw_close_file(job, one->output);
        }
        g_async_queue_unref(one->bands);
        rw_log_destroy(one->log);
    }
    g_async_queue_unref(writers->free_bands);
    g_free(writers);
    return are_well;
}
