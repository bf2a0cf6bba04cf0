#include "job/gather.h"

enum {
    MOST_NAMED_GAPS = 40
};

typedef struct {
    rw_log *log;
    const rw_pattern *pattern;
    rw_gathering *result;
    GArray *whole;    // their numbers
    char *model_path; // of the first frame with a stamp
    rw_stamp model;
    char *stranger; // the first with none
    bool is_mixed;
} gatherer;

static void widen(rw_span *span, rw_span more) {
    *span = span->end ? (rw_span){MIN(span->first, more.first), MAX(span->end, more.end)} : more;
}

static bool take_stamp(gatherer *state, const char *path, const rw_stamp *stamp) {
    if (!state->model_path) {
        state->model_path = g_strdup(path);
        state->model = *stamp;
    }
    const char *difference = rw_stamp_difference(stamp, &state->model);
    if (difference) {
        rw_log_error(
            state->log, RW_CODE_OTHER_JOB, path,
            "this was made from %s than %s; draw one of them again, or choose with `frames`",
            difference, state->model_path);
    }
    state->is_mixed |= stamp->is_from_gpu != state->model.is_from_gpu;
    widen(&state->result->frames, stamp->frames);
    GArray *sounds = state->result->sounds;
    if (stamp->has_sound &&
        (!sounds->len || stamp->frame >= g_array_index(sounds, rw_span, sounds->len - 1).end)) {
        g_array_append_val(sounds, stamp->frames);
    }
    return !difference;
}

static bool take_frame(gatherer *state, int32_t number) {
    g_autofree char *path = rw_frame_path(state->pattern, number);
    rw_found_frame found;
    if (!rw_examine_frame(path, &found, state->log)) {
        return false;
    }
    widen(&state->result->frames, (rw_span){number, number + 1});
    if (!found.is_whole) {
        return true;
    }
    g_array_append_val(state->whole, number);
    // One that has been given another number is no longer part of its job.
    if (found.has_stamp && found.stamp.frame == number) {
        return take_stamp(state, path, &found.stamp);
    }
    state->stranger = state->stranger ? state->stranger : g_steal_pointer(&path);
    return true;
}

static bool are_all_there(const gatherer *state) {
    rw_span frames = state->result->frames;
    g_autoptr(GString) gaps = g_string_new(NULL);
    g_autofree char *first_path = NULL;
    int32_t next = frames.first;
    for (guint i = 0, named = 0; i <= state->whole->len; i++) {
        int32_t number =
            i < state->whole->len ? g_array_index(state->whole, int32_t, i) : frames.end;
        if (number > next && named++ < MOST_NAMED_GAPS) {
            g_string_append_printf(gaps, "%s%d", gaps->len ? ", " : "", next);
            if (number > next + 1) {
                g_string_append_printf(gaps, " to %d", number - 1);
            }
            first_path = first_path ? first_path : rw_frame_path(state->pattern, next);
        } else if (number > next && named == MOST_NAMED_GAPS + 1) {
            g_string_append(gaps, " and more");
        }
        next = number + (number < INT32_MAX);
    }
    int32_t missing = frames.end - frames.first - (int32_t)state->whole->len;
    if (missing) {
        rw_log_error(state->log, RW_CODE_MISSING_FRAMES, first_path,
                     "%d of the %d frames %s damaged, missing or cut short: %s; "
                     "drawing with `resumes` makes what is lacking",
                     missing, frames.end - frames.first, missing == 1 ? "is" : "are", gaps->str);
    }
    return !missing;
}

bool rw_gather(const rw_job *job, const rw_pattern *pattern, rw_gathering *gathering) {
    *gathering = (rw_gathering){.sounds = g_array_new(FALSE, FALSE, sizeof(rw_span))};
    rw_span wanted = job->desc.frames;
    g_autoptr(GArray) numbers = rw_list_frames(pattern);
    g_autoptr(GArray) whole = g_array_new(FALSE, FALSE, sizeof(int32_t));
    gatherer state = {.log = job->log, .pattern = pattern, .result = gathering, .whole = whole};
    bool is_well = numbers->len;
    if (!is_well) {
        rw_log_error(job->log, RW_CODE_MISSING_FRAMES, job->joined,
                     "there are no frames with such names");
    }
    for (guint i = 0; is_well && i < numbers->len; i++) {
        int32_t number = g_array_index(numbers, int32_t, i);
        is_well = (wanted.end && (number < wanted.first || number >= wanted.end)) ||
                  take_frame(&state, number);
    }
    gathering->frames = wanted.end ? wanted : gathering->frames;
    gathering->fps = state.model.fps;
    is_well = is_well && are_all_there(&state);
    if (is_well && state.stranger && state.model_path) {
        rw_log_warning(
            job->log, RW_CODE_OTHER_JOB, state.stranger,
            "this frame has been changed or renamed, so it cannot be checked against the others");
    }
    if (is_well && state.is_mixed) {
        rw_log_warning(job->log, RW_CODE_MIXED_DEVICES, job->joined,
                       "some frames were drawn on a GPU and some on a CPU, whose noise may differ");
    }
    g_free(state.model_path);
    g_free(state.stranger);
    return is_well;
}
