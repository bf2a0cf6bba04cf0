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
    GThread *thread;
    GAsyncQueue *bands;
    rw_output *output;
    rw_log *log;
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
    atomic_bool has_failed;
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
        g_ptr_array_add(job->files, g_steal_pointer(&path));
        g_mutex_unlock(&self->all->lock);
    }
    return is_finished;
}

static gpointer write_bands(gpointer data) {
    writer *self = data;
    cli_writers *all = self->all;
    bool is_well = true;
    for (cli_band *band; (band = g_async_queue_pop(self->bands)) != &all->last;) {
        if (is_well && all->job->kind == CLI_SEQUENCE) {
            is_well = write_numbered(self, band);
        } else if (is_well && self->output) {
            is_well = rw_output_write(self->output, band->rows, self->log);
        }
        all->has_failed |= !is_well;
        g_async_queue_push(all->free_bands, band);
    }
    return NULL;
}

cli_writers *cli_start_writers(cli_job *job, rw_output *output, size_t band_pixels) {
    const rw_renderer_desc *settings = &job->context->options.renderer;
    cli_writers *all = g_new0(cli_writers, 1);
    all->job = job;
    all->band_size =
        band_pixels * (settings->values == RW_VALUES_BYTES ? sizeof(rw_pixel) : sizeof(rw_colour));
    size_t threads = settings->threads ? settings->threads : g_get_num_processors();
    size_t affordable = MAX(MOST_WAITING_BYTES / all->band_size, 1);
    all->count =
        job->kind == CLI_SEQUENCE ? (uint32_t)MIN(MIN(threads, MOST_WRITERS), affordable) : 1;
    all->unmade_bands = all->count + SPARE_BANDS;
    all->free_bands = g_async_queue_new_full(g_free);
    g_mutex_init(&all->lock);
    for (writer *one = all->each; one < all->each + all->count; one++) {
        *one = (writer){
            .all = all, .bands = g_async_queue_new(), .output = output, .log = rw_log_create()};
        one->thread = g_thread_new("writer", write_bands, one);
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
    g_async_queue_push(writers->each[writers->current].bands, band);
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
        g_async_queue_push(one->bands, &writers->last);
        g_thread_join(one->thread);
        if (are_well && rw_log_count(one->log)) {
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
    g_free(writers);
    return are_well;
}
