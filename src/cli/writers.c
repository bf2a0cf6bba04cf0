#include "cli/writers.h"
#include "cli/interrupt.h"

#include <stdatomic.h>
#include <string.h>

enum {
    MOST_WRITERS = 32,
    MOST_WAITING_BYTES = 256 << 20,
    SPARE_BANDS = 3
};

typedef struct {
    cli_writers *all;
    GThread *thread; // NULL if none could be had, and the one that draws must write
    GAsyncQueue *bands;
    rw_output *output;
    rw_log *log;
    bool has_failed;
} writer;

struct cli_writers {
    cli_job *job;
    writer each[MOST_WRITERS];
    uint32_t count, current;
    GAsyncQueue *free_bands;
    size_t band_size; // in bytes
    uint32_t unmade_bands;
    cli_band last; // sent to end a writer
    GMutex lock;   // for the job's list of files
    rw_budget *budget;
    atomic_bool has_failed, is_full;
};

static bool write_numbered(writer *self, const cli_band *band) {
    cli_job *job = self->all->job;
    g_autofree char *path = cli_frame_path(&job->pattern, band->frame);
    if (band->rows.first == 0) {
        cli_stamp stamp = job->stamp;
        stamp.frame = band->frame;
        g_autofree char *comment = cli_spell_stamp(&stamp);
        rw_output_desc file = job->file;
        file.path = path;
        file.comment = comment;
        self->output = cli_open_output(file, self->log);
    }
    if (!self->output || !rw_output_write(self->output, band->rows, self->log)) {
        return false;
    }
    if (band->rows.first + band->rows.count < job->file.height) {
        return true;
    }
    bool is_finished = rw_output_finish(self->output, self->log);
    cli_close_output(g_steal_pointer(&self->output));
    if (is_finished && job->context->options.wants_json) {
        g_mutex_lock(&self->all->lock);
        cli_note_file(job, path);
        g_mutex_unlock(&self->all->lock);
    }
    return is_finished;
}

static void write_band(writer *self, cli_band *band) {
    cli_writers *all = self->all;
    if (!self->has_failed && all->job->kind == CLI_SEQUENCE) {
        self->has_failed = !write_numbered(self, band);
    } else if (!self->has_failed && self->output) {
        self->has_failed = !rw_output_write(self->output, band->rows, self->log);
        all->is_full = rw_output_is_full(self->output);
    }
    all->has_failed |= self->has_failed;
    g_async_queue_push(all->free_bands, band);
}

static gpointer write_bands(gpointer data) {
    writer *self = data;
    for (cli_band *band; (band = g_async_queue_pop(self->bands)) != &self->all->last;) {
        write_band(self, band);
    }
    return NULL;
}

// Most of the budget is left for the renderer.
static uint32_t count_writers(const cli_job *job, size_t band_size) {
    uint32_t threads = job->context->options.renderer.threads;
    threads = threads ? threads : rw_count_processors();
    uint64_t bytes = MIN(MOST_WAITING_BYTES, rw_budget_bytes_left(job->context->budget) / 4);
    return job->kind == CLI_SEQUENCE
               ? (uint32_t)CLAMP(bytes / band_size, 1, MIN(threads, MOST_WRITERS))
               : 1;
}

cli_writers *cli_start_writers(cli_job *job, rw_output *output, size_t band_pixels) {
    bool are_bytes = job->context->options.renderer.values == RW_VALUES_BYTES;
    size_t band_size = band_pixels * (are_bytes ? sizeof(rw_pixel) : sizeof(rw_colour));
    uint32_t count = count_writers(job, band_size);
    rw_budget *budget = rw_budget_create(&(rw_budget_desc){.whole = job->context->budget}, NULL);
    if (!rw_budget_take(budget, (count + SPARE_BANDS) * band_size, "rows that wait to be written",
                        job->context->log)) {
        rw_budget_destroy(budget);
        return NULL;
    }
    cli_writers *all = g_new(cli_writers, 1);
    *all = (cli_writers){.job = job,
                         .count = count,
                         .free_bands = g_async_queue_new_full(g_free),
                         .band_size = band_size,
                         .unmade_bands = count + SPARE_BANDS,
                         .budget = budget};
    g_mutex_init(&all->lock);
    for (writer *one = all->each; one < all->each + all->count; one++) {
        *one = (writer){
            .all = all, .bands = g_async_queue_new(), .output = output, .log = rw_log_create()};
        one->thread = g_thread_try_new("writer", write_bands, one, NULL);
    }
    return all;
}

// A band's rows follow it in one block.
cli_band *cli_take_band(cli_writers *writers, int32_t frame, uint32_t first, uint32_t count) {
    if (writers->has_failed) {
        return NULL;
    }
    cli_band *band = NULL;
    if (writers->unmade_bands) {
        band = g_malloc(sizeof *band + writers->band_size);
        writers->unmade_bands--;
    } else {
        band = g_async_queue_pop(writers->free_bands);
    }
    bool are_bytes = writers->job->context->options.renderer.values == RW_VALUES_BYTES;
    *band = (cli_band){frame,
                       {are_bytes ? (rw_pixel *)(band + 1) : NULL,
                        are_bytes ? NULL : (rw_colour *)(band + 1), first, count}};
    return band;
}

void cli_send_band(cli_writers *writers, cli_band *band) {
    writers->current = (writers->current + (band->rows.first == 0)) % writers->count;
    writer *one = &writers->each[writers->current];
    if (one->thread) {
        g_async_queue_push(one->bands, band);
    } else {
        write_band(one, band);
    }
}

bool cli_is_film_full(const cli_writers *writers) {
    return writers->is_full;
}

void cli_return_band(cli_writers *writers, cli_band *band) {
    g_async_queue_push(writers->free_bands, band);
}

static gint by_number(gconstpointer first, gconstpointer second) {
    const char *a = *(char *const *)first;
    const char *b = *(char *const *)second;
    return strlen(a) == strlen(b) ? strcmp(a, b) : (int)strlen(a) - (int)strlen(b);
}

bool cli_stop_writers(cli_writers *writers) {
    cli_job *job = writers->job;
    bool are_well = true;
    for (writer *one = writers->each; one < writers->each + writers->count; one++) {
        if (one->thread) {
            g_async_queue_push(one->bands, &writers->last);
            g_thread_join(one->thread);
        }
        if (are_well && one->has_failed) {
            cli_take_errors(job->context->log, one->log);
            are_well = false;
        }
        if (job->kind == CLI_SEQUENCE) {
            cli_close_output(one->output);
        }
        g_async_queue_unref(one->bands);
        rw_log_destroy(one->log);
    }
    g_ptr_array_sort(job->files, by_number);
    g_async_queue_unref(writers->free_bands);
    g_mutex_clear(&writers->lock);
    rw_budget_destroy(writers->budget);
    g_free(writers);
    return are_well;
}
