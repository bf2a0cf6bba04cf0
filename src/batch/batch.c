// Hands a batch's inputs to its crew, and reports on them in order.
#include "base/float_mode.h"
#include "batch/crew.h"
#include "batch/names.h"
#include "job/job.h"

#include <string.h>

// Below this many samples, a job is mostly compiling, which a second thread does not speed up.
#define SAMPLES_FOR_A_THREAD 0x1p19
// Past its time limit, a job is given this long to stop by itself. ffmpeg takes longer.
#define GRACE_SECONDS 0.5
#define FILM_GRACE_SECONDS 10.0

typedef struct {
    rw_renderer_desc shader;
    const rw_batch_desc *desc;
    rw_log *log;
    size_t count, stride;        // of all the inputs; from one of this shard's to the next
    size_t next, next_to_report; // indices
    GHashTable *owners;          // from a file's whole path to the first input that has it
    rw_outcome **outcomes;       // by index, of those that wait to be reported
    rw_job_progress progress;    // in inputs
    uint32_t cores, threads, crew_size;
    double patience;
    bool has_numbers; // for frames, in the path
    bool are_done;
} batch;

static bool plan_files(batch *state, double *frames, double *grace) {
    const rw_job_desc *desc = &state->desc->job;
    if (!rw_names_each_input(desc->output.path)) {
        rw_log_error(
            state->log, RW_CODE_USAGE, NULL,
            "many inputs need a name for each, as in `output` 'out/{name}.png', or `sheet`");
        return false;
    }
    rw_renderer_desc shader = state->shader;
    shader.shader.path = "input";
    rw_job *job = rw_create_batch_job(&shader, state->desc, state->log);
    if (!job) {
        return false;
    }
    bool has_format = job->file.format != RW_FORMAT_AUTO;
    *frames = job->own.end - job->own.first;
    *grace = job->info.kind == RW_JOB_FILM ? FILM_GRACE_SECONDS : GRACE_SECONDS;
    state->has_numbers = job->info.kind == RW_JOB_SEQUENCE;
    rw_job_destroy(job);
    // Opening it says which formats there are.
    if (!has_format) {
        rw_output_destroy(rw_output_open(
            &(rw_output_desc){.path = desc->output.path, .width = 1, .height = 1}, state->log));
    }
    return has_format;
}

static bool suits_sheet(const batch *state) {
    const rw_job_desc *job = &state->desc->job;
    bool suits = !job->frames.end && job->duration == 0 && !job->is_looped && !job->resumes &&
                 !job->shard_count && !job->expected;
    if (!suits) {
        rw_log_error(state->log, RW_CODE_USAGE, NULL,
                     "a sheet of inputs shows one moment of each, so it cannot have `frames`, "
                     "`duration`, `is_looped`, `resumes`, `shard` or `expected`");
    }
    return suits;
}

// Large jobs get several threads each. Twice as many then run as would fill the cores, since each
// spends some of its time on one.
static bool plan(batch *state) {
    const rw_batch_desc *desc = state->desc;
    rw_renderer_desc *shader = &state->shader;
    double frames = 1;
    double grace = GRACE_SECONDS;
    if (desc->job.shard >= state->stride) {
        rw_log_error(state->log, RW_CODE_USAGE, NULL,
                     "`shard` counts from 0, so it must be less than their number");
        return false;
    }
    if (desc->sheet ? !suits_sheet(state) : !plan_files(state, &frames, &grace)) {
        return false;
    }
    if (!shader->width && !shader->height && desc->sheet) {
        shader->width = RW_DEFAULT_CELL_WIDTH;
        shader->height = RW_DEFAULT_CELL_HEIGHT;
    }
    double pixels = shader->width ? (double)shader->width * shader->height
                                  : (double)RW_DEFAULT_WIDTH * RW_DEFAULT_HEIGHT;
    double wanted = frames * pixels * MAX(shader->samples, 1) / SAMPLES_FOR_A_THREAD;
    state->cores = shader->threads ? MIN(shader->threads, RW_MAX_THREADS) : rw_count_processors();
    state->threads = (uint32_t)CLAMP(wanted, 1, state->cores);
    state->crew_size = MIN(state->cores, 2 * state->cores / state->threads);
    state->patience = desc->limits.seconds > 0 ? desc->limits.seconds + grace : 0;
    return true;
}

static char *whole_path_for(const batch *state, size_t index) {
    g_autofree char *path =
        rw_name_for_input(state->desc->job.output.path, state->desc->inputs[index]);
    return g_canonicalize_filename(path, NULL);
}

// Every shard comes to the same owners.
static void find_owners(batch *state) {
    for (size_t i = state->count; !state->desc->sheet && i-- > 0;) {
        g_hash_table_replace(state->owners, whole_path_for(state, i), GSIZE_TO_POINTER(i));
    }
}

// NULL if its name will do.
static rw_outcome *refuse_name(const batch *state, size_t index) {
    const char *const *inputs = state->desc->inputs;
    if (state->desc->sheet) {
        return NULL;
    }
    g_autofree char *whole = whole_path_for(state, index);
    g_autofree char *path = rw_name_for_input(state->desc->job.output.path, inputs[index]);
    size_t owner = GPOINTER_TO_SIZE(g_hash_table_lookup(state->owners, whole));
    bool looks_numbered = state->has_numbers && strchr(inputs[index], '%');
    if (owner == index && !looks_numbered) {
        return NULL;
    }
    rw_outcome *outcome = rw_outcome_create();
    if (looks_numbered) {
        rw_log_error(outcome->log, RW_CODE_CANNOT_WRITE, inputs[index],
                     "the %% in this name would be taken for the place of a frame's number");
    } else {
        rw_log_error(outcome->log, RW_CODE_SAME_NAME, inputs[index],
                     "this is left out, since %s is already the name for %s; with {path} in place "
                     "of {name}, inputs keep their folders and extensions",
                     path, inputs[owner]);
    }
    return outcome;
}

static void settle(batch *state, size_t index, rw_outcome *outcome) {
    if (state->desc->sheet) {
        g_autofree char *label = rw_name_for_input("{name}", state->desc->inputs[index]);
        rw_picture picture = {.width = state->shader.width, .height = state->shader.height};
        picture.pixels =
            outcome->is_done ? (rw_pixel *)g_bytes_get_data(outcome->pixels, NULL) : NULL;
        rw_sheet_put(state->desc->sheet, (uint32_t)index, picture.pixels ? &picture : NULL, label);
        g_clear_pointer(&outcome->pixels, g_bytes_unref);
    }
    state->outcomes[index] = outcome;
    state->are_done &= outcome->is_done;
    state->progress.done++;
}

// The last inputs may have all the cores, since the others will soon be idle.
static bool hand_out(batch *state, rw_crew *crew) {
    for (; state->next < state->count && rw_crew_has_room(crew); state->next += state->stride) {
        bool is_late = state->count - state->next <= state->stride * state->crew_size;
        rw_assignment assignment = {state->next, is_late ? state->cores : state->threads};
        rw_outcome *refusal = refuse_name(state, state->next);
        if (refusal) {
            settle(state, state->next, refusal);
        } else if (!rw_crew_assign(crew, assignment, state->log)) {
            return false;
        }
    }
    return true;
}

static bool tell(const batch *state, const rw_batch_result *result) {
    const rw_batch_listener *listener = &state->desc->listener;
    return !listener->report || listener->report(listener->listener, result, &state->progress);
}

static bool report(batch *state, size_t index) {
    rw_outcome *outcome = g_steal_pointer(&state->outcomes[index]);
    rw_batch_result result = {.index = index,
                              .input = state->desc->inputs[index],
                              .is_done = outcome->is_done,
                              .is_kept = outcome->is_kept,
                              .is_flat = outcome->is_flat,
                              .files = (const char *const *)outcome->files->pdata,
                              .log = outcome->log};
    for (size_t i = 0; i < rw_log_count(outcome->log); i++) {
        result.has_stand_ins |= rw_log_entry(outcome->log, i)->code == RW_CODE_STAND_IN;
    }
    bool goes_on = tell(state, &result);
    rw_outcome_destroy(outcome);
    return goes_on;
}

static bool run(batch *state, rw_crew *crew) {
    bool goes_on = tell(state, NULL);
    while (goes_on && state->next_to_report < state->count) {
        if (!hand_out(state, crew)) {
            return false;
        }
        size_t index = state->next_to_report;
        if (state->outcomes[index]) {
            state->next_to_report += state->stride;
            goes_on = report(state, index);
            continue;
        }
        rw_outcome *outcome = rw_crew_await(crew, &index);
        if (outcome) {
            settle(state, index, outcome);
        }
        goes_on = tell(state, NULL);
    }
    if (state->next_to_report < state->count) {
        rw_log_error(state->log, RW_CODE_CANCELLED, NULL, "interrupted with %.0f inputs to go%s",
                     (double)state->progress.total - state->progress.done,
                     state->desc->sheet ? "" : "; with `resumes` it goes on from here");
    }
    return state->next_to_report >= state->count;
}

bool rw_batch_run(const rw_renderer_desc *shader, const rw_batch_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log) || !RW_IS_GIVEN(desc->inputs, log)) {
        return false;
    }
    batch state = {.shader = *shader,
                   .desc = desc,
                   .log = log,
                   .count = g_strv_length((char **)desc->inputs),
                   .stride = MAX(desc->job.shard_count, 1),
                   .next = desc->job.shard,
                   .next_to_report = desc->job.shard,
                   .progress.stage = RW_JOB_DRAWING,
                   .are_done = true};
    state.shader.shader.text = NULL;
    state.shader.shader.budget = NULL;
    rw_crew *crew = plan(&state)
                        ? rw_crew_create(&state.shader, desc, state.crew_size, state.patience, log)
                        : NULL;
    if (!crew) {
        return false;
    }
    state.progress.total = (int64_t)((state.count + state.stride - 1 - state.next) / state.stride);
    state.owners = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    state.outcomes = g_new0(rw_outcome *, state.count);
    find_owners(&state);
    bool is_whole = run(&state, crew);
    rw_crew_destroy(crew);
    for (size_t i = 0; i < state.count; i++) {
        if (state.outcomes[i]) {
            report(&state, i);
        }
    }
    g_free(state.outcomes);
    g_hash_table_unref(state.owners);
    return is_whole && state.are_done;
}
