// Gives a job's files their names.
#include "cli/interrupt.h"
#include "cli/job.h"
#include "cli/json.h"
#include "cli/watchdog.h"

#include <sys/stat.h>

void cli_note_file(cli_job *job, const char *path) {
    json_t *name = cli_json_text(path);
    cli_keep_for_watchdog("files", name);
    json_decref(name);
    g_ptr_array_add(job->files, g_strdup(path));
}

bool cli_finish_file(cli_job *job, rw_output *output, const char *path) {
    // Under --strict, a warning from the drawing leaves no file.
    bool is_finished = cli_report(job->context) && rw_output_finish(output, job->context->log);
    if (is_finished) {
        cli_note_file(job, path);
    }
    return is_finished;
}

static char *unused_partial_name(const cli_job *job) {
    const char *extension = rw_format_describe(job->file.format)->extension;
    for (uint32_t number = 1;; number++) {
        g_autofree char *ending = number == 1 ? g_strconcat(".partial", extension, NULL)
                                              : g_strdup_printf(".partial-%u%s", number, extension);
        g_autofree char *name = cli_with_extension(job->path, ending);
        if (lstat(name, &(struct stat){0}) != 0) {
            return g_steal_pointer(&name);
        }
    }
}

// A film that is cut short replaces nothing. It takes its own name only if it was told to stop.
bool cli_finish_film(cli_job *job, rw_output *output, int32_t count) {
    cli_context *context = job->context;
    int32_t wanted = job->frames.end - job->frames.first;
    if (count == wanted || (count && rw_output_is_full(output))) {
        return cli_finish_file(job, output, job->path);
    }
    bool was_stopped = cli_is_interrupted() || !rw_budget_check(context->budget, NULL);
    bool is_renamed = rw_output_unfinished_path(output) &&
                      (!was_stopped || g_file_test(job->path, G_FILE_TEST_EXISTS));
    g_autofree char *name = is_renamed ? unused_partial_name(job) : g_strdup(job->path);
    if (is_renamed) {
        rw_output_rename(output, name);
    }
    rw_output_drop_partial_frame(output);
    cli_report(context);
    if (!count || !cli_finish_file(job, output, name)) {
        return false;
    }
    if (cli_is_interrupted()) {
        rw_log_error(context->log, RW_CODE_CANCELLED, name,
                     "interrupted: this has the first %d of the %d frames", count, wanted);
    } else {
        rw_log_note(context->log, RW_CODE_MISSING_FRAMES, name,
                    "this has the first %d of the %d frames", count, wanted);
    }
    return false;
}
