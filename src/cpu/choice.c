#include "cpu/choice.h"

#include "cpu/packets.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define ROUNDING 0x1p-21F

enum {
    LANES = RW_MAX_LANES,
    BOX_WORDS = 2 * RW_FIELD_AXES
};

// With steps left out, a part may give what its first term does. So these are of both.
typedef enum __attribute__((packed)) {
    TAME,  // it is below RW_LARGEST_BLENDED
    LARGE, // it is finite
    WILD   // it may be anything, though the low end holds for what is not NaN
} temper;

typedef struct {
    float low[LANES], high[LANES];
    temper tempers[LANES];
    float floor[LANES], ceiling[LANES]; // of the window
    rw_lanes is_run;
} span;

typedef struct {
    rw_choice *choice;
    const rw_ir_part *parts;
    span **spans; // by part; one that is already left out has that of its kept operand
    bool *is_reached;
    rw_lane_values *values; // the inputs and outputs of one packet of the kernel
} chooser;

static bool is_left_out(const chooser *state, const rw_ir_part *part) {
    return part->slot && !state->choice->needs[part->slot];
}

// Returns how many parts need a span of their own.
static uint32_t find_reached(const chooser *state) {
    uint32_t count = 0;
    for (uint32_t i = state->choice->field->parts.count; i-- > 0;) {
        const rw_ir_part *part = &state->parts[i];
        state->is_reached[i] |= part->is_observed && part->kind >= RW_PART_SUM;
        if (state->is_reached[i] && part->kind >= RW_PART_SUM) {
            state->is_reached[part->kept] = true;
            state->is_reached[part->other] |= !is_left_out(state, part);
        }
        count += state->is_reached[i] && !is_left_out(state, part);
    }
    return count;
}

static temper temper_of(float low, float high) {
    float size = MAX(-low, high);
    if (size < RW_LARGEST_BLENDED) {
        return TAME;
    }
    return size <= FLT_MAX ? LARGE : WILD;
}

static void make_unknown(span *own) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        own->low[lane] = -INFINITY;
        own->high[lane] = INFINITY;
        own->tempers[lane] = WILD;
    }
}

static void bound_term(const chooser *state, uint32_t term, span *own) {
    const rw_kernel *kernel = state->choice->terms;
    uint32_t width = kernel->width * kernel->height;
    rw_packet packet = state->choice->packet;
    packet.inputs = state->values;
    packet.outputs = state->values + kernel->input_count;
    packet.lanes = rw_first_lanes(width);
    for (uint32_t lane = 0; lane < width; lane++) {
        packet.inputs[0][lane].u = term;
    }
    for (uint32_t first = 0; first < LANES; first += width) {
        for (uint32_t i = 0; i < BOX_WORDS; i++) {
            memcpy(packet.inputs[1 + i], state->choice->boxes[i] + first, width * sizeof(rw_word));
        }
        kernel->run(kernel, &packet);
        for (uint32_t lane = 0; lane < width; lane++) {
            float low = own->low[first + lane] = packet.outputs[0][lane].f;
            float high = own->high[first + lane] = packet.outputs[1][lane].f;
            own->tempers[first + lane] = packet.outputs[2][lane].u ? WILD : temper_of(low, high);
        }
    }
    if (packet.turns_left < 0) {
        make_unknown(own);
    }
}

typedef struct {
    float low, high;
} interval;

static interval scaled(float low, float high, float scale) {
    return scale > 0 ? (interval){low * scale, high * scale}
                     : (interval){high * scale, low * scale};
}

static interval operand_of(const span *operand, uint32_t lane, float scale) {
    interval value = scaled(operand->low[lane], operand->high[lane], scale);
    value.high = operand->tempers[lane] == WILD ? INFINITY : value.high;
    return value;
}

static float size_of(interval value) {
    return MAX(-value.low, value.high);
}

static void bound_sum(const rw_ir_part *part, const span *kept, const span *other, span *own) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        interval a = operand_of(kept, lane, part->scales[0]);
        interval b = operand_of(other, lane, part->scales[1]);
        float margin = ROUNDING * (size_of(a) + size_of(b)) + FLT_MIN;
        bool is_tame = kept->tempers[lane] == TAME && other->tempers[lane] == TAME &&
                       size_of(a) + size_of(b) < RW_LARGEST_BLENDED;
        own->low[lane] = is_tame ? a.low + b.low - margin : -INFINITY;
        own->high[lane] = is_tame ? a.high + b.high + margin : INFINITY;
        own->tempers[lane] = is_tame ? TAME : WILD;
    }
}

// Whether the blend's promises hold.
static bool is_sound(const rw_ir_blend *blend, temper kept, temper other) {
    return blend->sense != 0 && (blend->ignores_nan || (kept != WILD && other != WILD &&
                                                        (kept == TAME || other == TAME)));
}

static float error_of(const rw_ir_blend *blend, float value) {
    return blend->width > 0 ? RW_ERROR_OF_BLEND * (fabsf(value) + 2 * blend->width) : 0;
}

static void bound_join(const rw_ir_part *part, const rw_ir_blend *blend, const span *kept,
                       const span *other, span *own) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        interval a = operand_of(kept, lane, part->scales[0]);
        interval b = operand_of(other, lane, part->scales[1]);
        interval least = {MIN(a.low, b.low), MIN(a.high, b.high)};
        if (a.low - b.high <= blend->width && b.low - a.high <= blend->width) {
            // Where they blend, neither is far below the other.
            float lowest = MAX(least.low, MAX(a.low, b.low) - blend->width);
            lowest -= blend->sag + error_of(blend, lowest);
            least.low = MIN(least.low, lowest);
            least.high += blend->excess + error_of(blend, least.high);
        }
        temper first = kept->tempers[lane];
        temper second = other->tempers[lane];
        bool is_known = is_sound(blend, first, second) && (first != WILD || second != WILD);
        least = is_known ? scaled(least.low, least.high, part->scales[0])
                         : (interval){-INFINITY, INFINITY};
        own->low[lane] = least.low;
        own->high[lane] = least.high;
        temper mildest = MIN(first, second);
        own->tempers[lane] = MAX(temper_of(least.low, least.high), mildest);
    }
}

static void go_forwards(const chooser *state, span *next) {
    for (uint32_t i = 0; i < state->choice->field->parts.count; i++) {
        const rw_ir_part *part = &state->parts[i];
        if (!state->is_reached[i] || is_left_out(state, part)) {
            state->spans[i] = state->is_reached[i] ? state->spans[part->kept] : NULL;
            continue;
        }
        span *own = state->spans[i] = next++;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            own->floor[lane] = INFINITY;
            own->ceiling[lane] = -INFINITY;
        }
        own->is_run = 0;
        if (part->kind == RW_PART_TERM) {
            bound_term(state, part->term, own);
        } else if (part->kind == RW_PART_UNKNOWN) {
            make_unknown(own);
        } else if (part->kind == RW_PART_SUM) {
            bound_sum(part, state->spans[part->kept], state->spans[part->other], own);
        } else {
            bound_join(part, &state->choice->blends[i], state->spans[part->kept],
                       state->spans[part->other], own);
        }
    }
}

// The window is of the part times `scale`.
static void open_window(span *part, uint32_t lane, interval window, float scale) {
    window = scaled(window.low, window.high, 1 / scale);
    part->floor[lane] = MIN(part->floor[lane], window.low);
    part->ceiling[lane] = MAX(part->ceiling[lane], window.high);
}

static const interval everything = {-INFINITY, INFINITY};

static void pass_through_sum(const rw_ir_part *part, const span *own, span *kept, span *other) {
    for (uint32_t lane = 0; lane < LANES; lane++) {
        interval b = operand_of(other, lane, part->scales[1]);
        interval window = {own->floor[lane] - b.high, own->ceiling[lane] - b.low};
        window.low -= ROUNDING * (fabsf(window.low) + 2 * size_of(b)) + FLT_MIN;
        window.high += ROUNDING * (fabsf(window.high) + 2 * size_of(b)) + FLT_MIN;
        open_window(kept, lane, own->tempers[lane] == TAME ? window : everything, part->scales[0]);
        open_window(other, lane, everything, 1);
    }
    kept->is_run |= own->is_run;
    other->is_run |= own->is_run;
}

// A value so far above another that a union of the two gives the other, or stays above it.
static float clear_of(const rw_ir_blend *blend, float value) {
    float reach = blend->width + blend->sag + 2 * error_of(blend, value);
    return value + reach + ROUNDING * (fabsf(value) + reach) + 4 * FLT_MIN;
}

// Returns the boxes that need the step.
static rw_lanes pass_through_join(const rw_ir_part *part, const rw_ir_blend *blend, const span *own,
                                  span *kept, span *other) {
    rw_lanes needs = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        interval a = operand_of(kept, lane, part->scales[0]);
        interval b = operand_of(other, lane, part->scales[1]);
        interval window = scaled(own->floor[lane], own->ceiling[lane], part->scales[0]);
        float above_kept = clear_of(blend, MIN(window.high, MAX(a.high, window.low)));
        float above_other = clear_of(blend, MAX(b.high, window.low));
        float floor = window.low - blend->excess - 2 * error_of(blend, window.low);
        temper first = kept->tempers[lane];
        temper second = other->tempers[lane];
        bool holds = is_sound(blend, first, second);
        bool is_needed = !part->slot || !holds || first != TAME || !(b.low > above_kept);
        interval for_kept = is_needed
                                ? (interval){floor, MIN(clear_of(blend, window.high), above_other)}
                                : (interval){window.low, MIN(window.high, above_other)};
        open_window(kept, lane, holds && first != WILD ? for_kept : everything, part->scales[0]);
        open_window(other, lane,
                    holds && second != WILD ? (interval){floor, above_kept} : everything,
                    part->scales[1]);
        needs |= (rw_lanes)is_needed << lane;
    }
    kept->is_run |= own->is_run;
    other->is_run |= own->is_run & needs;
    return needs;
}

static void go_backwards(const chooser *state) {
    rw_choice *choice = state->choice;
    for (uint32_t i = choice->field->parts.count; i-- > 0;) {
        const rw_ir_part *part = &state->parts[i];
        span *own = state->spans[i];
        if (!own || part->kind < RW_PART_SUM) {
            continue;
        }
        for (uint32_t lane = 0; part->is_observed && lane < LANES; lane++) {
            open_window(own, lane, everything, 1);
            own->is_run = ~(rw_lanes)0;
        }
        if (part->kind == RW_PART_SUM) {
            pass_through_sum(part, own, state->spans[part->kept], state->spans[part->other]);
        } else if (!is_left_out(state, part)) {
            rw_lanes needs = pass_through_join(part, &choice->blends[i], own,
                                               state->spans[part->kept], state->spans[part->other]);
            choice->needs[part->slot] = needs;
            for (uint32_t lane = 0; part->slot && lane < LANES; lane++) {
                choice->work[lane] += (needs & own->is_run) >> lane & 1 ? part->work : 0;
            }
        }
    }
}

void rw_choose_steps(rw_choice *choice) {
    uint32_t count = choice->field->parts.count;
    g_autofree span **spans = g_new(span *, count);
    g_autofree bool *is_reached = g_new0(bool, count);
    size_t rows = choice->terms->input_count + (size_t)choice->terms->output_count;
    rw_lane_values *values = g_aligned_alloc0(rows + choice->terms->scratch_size / LANES + 1,
                                              sizeof *values, RW_PACKET_ALIGNMENT);
    choice->packet.scratch = (rw_word *)(values + rows);
    const chooser state = {choice, choice->field->parts.items, spans, is_reached, values};
    g_autofree span *memory = g_new(span, find_reached(&state));
    memset(choice->work, 0, sizeof choice->work);
    go_forwards(&state, memory);
    go_backwards(&state);
    g_aligned_free(values);
}
