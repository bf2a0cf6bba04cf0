// Opens a job's files, and gives them their names.
#include "base/io.h"
#include "job/job.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

rw_output *rw_open_file(rw_job *job, rw_output_desc desc, rw_log *log) {
    // While a GPU draws, the cores are free.
    if (job->info.renderer &&
        rw_renderer_describe(job->info.renderer)->device.kind == RW_DEVICE_GPU) {
        desc.threads = (rw_job_threads(job) + 1) / 2;
    }
    // Opening a named pipe waits for its reader, and must not hold up the abandoning.
    if (g_file_test(desc.path, G_FILE_TEST_EXISTS) &&
        !g_file_test(desc.path, G_FILE_TEST_IS_REGULAR)) {
        return rw_output_open(&desc, log);
    }
    pthread_mutex_lock(&job->outputs_lock);
    rw_output *output = rw_output_open(&desc, log);
    if (output && rw_output_unfinished_path(output)) {
        job->outputs = g_slist_prepend(job->outputs, output);
    }
    pthread_mutex_unlock(&job->outputs_lock);
    return output;
}

void rw_close_file(rw_job *job, rw_output *output) {
    pthread_mutex_lock(&job->outputs_lock);
    job->outputs = g_slist_remove(job->outputs, output);
    rw_output_destroy(output);
    pthread_mutex_unlock(&job->outputs_lock);
}

void rw_job_abandon(rw_job *job) {
    pthread_mutex_lock(&job->outputs_lock);
    for (GSList *item = job->outputs; item; item = item->next) {
        unlink(rw_output_unfinished_path(item->data));
    }
}

static bool comes_after(const char *a, const char *b) {
    return strlen(a) == strlen(b) ? strcmp(a, b) > 0 : strlen(a) > strlen(b);
}

// Frames are finished nearly in order.
void rw_note_file(rw_job *job, const char *path) {
    pthread_mutex_lock(&job->files_lock);
    guint place = job->files->len;
    while (place && comes_after(job->files->pdata[place - 1], path)) {
        place--;
    }
    g_ptr_array_insert(job->files, (gint)place, g_strdup(path));
    pthread_mutex_unlock(&job->files_lock);
}

const char *rw_job_file(rw_job *job, size_t index) {
    pthread_mutex_lock(&job->files_lock);
    const char *path = index < job->files->len ? job->files->pdata[index] : NULL;
    pthread_mutex_unlock(&job->files_lock);
    return path;
}

bool rw_may_write(const rw_job *job, const char *path) {
    return rw_spares_expected(job, path) &&
           rw_spares_inputs(path, rw_renderer_describe(job->info.renderer)->files, job->log);
}

bool rw_finish_file(rw_job *job, rw_output *output, const char *path) {
    // In a strict job, a warning from the drawing leaves no file.
    bool is_finished = rw_job_is_clean(job) && rw_output_finish(output, job->log);
    if (is_finished) {
        rw_note_file(job, path);
    }
    return is_finished;
}

static char *unused_partial_name(const rw_job *job) {
    const char *extension = rw_format_describe(job->file.format)->extension;
    const char *dot = strrchr(job->path, '.');
    int stem =
        (int)(dot && rw_format_of_path(job->path) ? (size_t)(dot - job->path) : strlen(job->path));
    for (uint32_t number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup_printf("%.*s.partial%s", stem, job->path, extension)
                        : g_strdup_printf("%.*s.partial-%u%s", stem, job->path, number, extension);
        if (lstat(name, &(struct stat){0}) != 0) {
            return g_steal_pointer(&name);
        }
    }
}

// A film that is cut short replaces nothing. It takes its own name only if it was told to stop.
bool rw_finish_film(rw_job *job, rw_output *output, int32_t count) {
    int32_t wanted = job->frames.end - job->frames.first;
    if (count == wanted || (count && rw_output_is_full(output))) {
        return rw_finish_file(job, output, job->path);
    }
    bool was_stopped = job->is_stopped || !rw_budget_check(job->budget, NULL);
    bool is_renamed =
        rw_output_unfinished_path(output) &&
        (!was_stopped || job->is_in_batch || g_file_test(job->path, G_FILE_TEST_EXISTS));
    g_autofree char *name = is_renamed ? unused_partial_name(job) : g_strdup(job->path);
    if (is_renamed) {
        rw_output_rename(output, name);
    }
    rw_output_drop_partial_frame(output);
    rw_job_is_clean(job);
    if (!count || !rw_finish_file(job, output, name)) {
        return false;
    }
    if (job->is_stopped) {
        rw_log_error(job->log, RW_CODE_CANCELLED, name,
                     "interrupted: this has the first %d of the %d frames", count, wanted);
    } else {
        rw_log_note(job->log, RW_CODE_MISSING_FRAMES, name,
                    "this has the first %d of the %d frames", count, wanted);
    }
    return false;
}
