// Compares what is drawn with the pictures that were expected. What it finds is kept in a log of
// its own until the end, since an error in the job's would stop the drawing.
#include "base/io.h"
#include "job/job.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    MOST_DETAILED_FRAMES = 20,
    MOST_NAMED_RUNS = 100
};

static char *expected_path(const rw_job *job, int32_t number) {
    const rw_pattern *pattern = &job->expectation.pattern;
    return pattern->before ? rw_frame_path(pattern, number) : g_strdup(job->desc.expected);
}

// With many frames, a name that has no place for a number gets one before its extension.
static char *difference_path(const rw_job *job, int32_t number) {
    const char *path = job->desc.difference_path;
    if (!path || job->info.kind == RW_JOB_STILL) {
        return g_strdup(path);
    }
    rw_pattern pattern = job->desc.is_literal ? (rw_pattern){0} : rw_find_pattern(path);
    const char *dot = rw_format_of_path(path) ? strrchr(path, '.') : path + strlen(path);
    char *numbered = pattern.before
                         ? rw_frame_path(&pattern, number)
                         : g_strdup_printf("%.*s-%04d%s", (int)(dot - path), path, number, dot);
    rw_free_pattern(&pattern);
    return numbered;
}

bool rw_spares_expected(const rw_job *job, const char *path) {
    const rw_pattern *pattern = &job->expectation.pattern;
    g_autofree char *name = g_path_get_basename(path);
    int32_t number = 0;
    if (pattern->before && !rw_number_of_frame(pattern, name, &number)) {
        number = job->own.first;
    }
    g_autofree char *expected = expected_path(job, number);
    return rw_spares_inputs(path, (const char *const[]){expected, NULL}, job->log);
}

static bool read_expected(rw_job *job, const char *path, rw_log *log) {
    rw_expectation *state = &job->expectation;
    g_clear_pointer(&state->picture, rw_picture_destroy);
    state->comparison = (rw_comparison){.tolerance = job->desc.tolerance};
    const rw_picture *picture = state->picture = rw_picture_read(path, log);
    if (picture && (picture->width != job->file.width || picture->height != job->file.height)) {
        rw_log_error(log, RW_CODE_MISMATCH, path,
                     "this is %ux%u, but the picture to draw is %ux%u; give `size` %ux%u",
                     picture->width, picture->height, job->file.width, job->file.height,
                     picture->width, picture->height);
        g_clear_pointer(&state->picture, rw_picture_destroy);
    }
    return state->picture != NULL;
}

bool rw_begin_comparing(rw_job *job) {
    job->expectation.findings = rw_log_create();
    if (job->info.kind != RW_JOB_STILL) {
        return true;
    }
    g_autofree char *path = expected_path(job, job->own.first);
    return (!job->desc.difference_path || rw_may_write(job, job->desc.difference_path)) &&
           read_expected(job, path, job->log);
}

static void count_fault(rw_job *job, rw_frame_runs *runs, int32_t number) {
    size_t count = runs->spans.count;
    if (count && runs->spans.items[count - 1].end == number) {
        runs->spans.items[count - 1].end++;
    } else {
        RW_PUSH(job->arena, runs->spans, ((rw_span){number, number + 1}));
    }
    runs->count++;
}

static void begin_frame(rw_job *job, int32_t number) {
    rw_expectation *state = &job->expectation;
    g_autofree char *path = expected_path(job, number);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_clear_pointer(&state->picture, rw_picture_destroy);
        count_fault(job, &state->absent, number);
    } else if (!read_expected(job, path,
                              state->missed.count < MOST_DETAILED_FRAMES ? state->findings
                                                                         : NULL)) {
        count_fault(job, &state->missed, number);
    }
}

static void write_map(rw_job *job, const char *path, bool is_detailed) {
    const rw_picture *map = job->expectation.picture;
    rw_log *log = job->expectation.findings;
    const rw_output_desc desc = {.path = path, .width = map->width, .height = map->height};
    rw_output *output = rw_may_write(job, path) ? rw_open_file(job, desc, log) : NULL;
    if (output &&
        rw_output_write(output, (rw_rows){.pixels = map->pixels, .count = map->height}, log) &&
        rw_output_finish(output, log) && is_detailed) {
        rw_log_note(log, RW_CODE_MISMATCH, path, "this shows them in red");
    }
    rw_close_file(job, output);
}

static void judge_frame(rw_job *job, int32_t number) {
    rw_expectation *state = &job->expectation;
    const rw_comparison *found = &state->comparison;
    uint64_t pixels = (uint64_t)job->file.width * job->file.height;
    // A share that is a whole number of pixels must not be rounded to just under it.
    uint64_t allowed = (uint64_t)floor((double)pixels * job->desc.outliers / 100 + 1e-6);
    if (found->miss_count <= allowed) {
        return;
    }
    bool is_detailed = state->missed.count < MOST_DETAILED_FRAMES;
    count_fault(job, &state->missed, number);
    g_autofree char *expected = expected_path(job, number);
    g_autofree char *share =
        job->desc.outliers > 0
            ? g_strdup_printf("; that is %.4g %%, and `outliers` allows %" PRIu64,
                              100 * (double)found->miss_count / (double)pixels, allowed)
            : g_strdup("");
    rw_log_error(is_detailed ? state->findings : NULL, RW_CODE_MISMATCH, expected,
                 "%" PRIu64 " of %" PRIu64
                 " pixels differ from this by more than %u/255, the most by %u at %u,%u%s",
                 found->miss_count, pixels, found->tolerance, found->worst, found->worst_x,
                 found->worst_y, share);
    g_autofree char *path = difference_path(job, number);
    if (path) {
        write_map(job, path, is_detailed);
    }
}

void rw_compare_band(rw_job *job, int32_t number, rw_rows rows) {
    rw_expectation *state = &job->expectation;
    if (rows.first == 0 && job->info.kind != RW_JOB_STILL) {
        begin_frame(job, number);
    }
    if (state->picture) {
        rw_compare_rows(state->picture, rows, &state->comparison, state->picture, job->log);
    }
    if (state->picture && rows.first + rows.count == job->file.height) {
        judge_frame(job, number);
    }
}

static void name_frames(rw_job *job, const rw_frame_runs *runs, rw_code code, const char *fault) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < MIN(runs->spans.count, MOST_NAMED_RUNS); i++) {
        rw_span span = runs->spans.items[i];
        g_string_append_printf(names, "%s%d", i ? ", " : "", span.first);
        if (span.end > span.first + 1) {
            g_string_append_printf(names, " to %d", span.end - 1);
        }
    }
    if (runs->count) {
        rw_log_error(job->log, code, job->desc.expected, "%u of the %zu frames %s %s: %s%s",
                     runs->count, job->info.drawn_count, runs->count == 1 ? "is" : "are", fault,
                     names->str, runs->spans.count > MOST_NAMED_RUNS ? " and more" : "");
    }
}

bool rw_end_comparing(rw_job *job) {
    rw_expectation *state = &job->expectation;
    rw_log_take(job->log, state->findings);
    g_clear_pointer(&state->findings, rw_log_destroy);
    g_clear_pointer(&state->picture, rw_picture_destroy);
    if (job->info.kind != RW_JOB_STILL) {
        name_frames(job, &state->missed, RW_CODE_MISMATCH, "not as expected");
        name_frames(job, &state->absent, RW_CODE_MISSING_FRAMES, "absent");
    }
    return !state->missed.count && !state->absent.count;
}
