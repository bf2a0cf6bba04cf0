// VS Code's `#iUniform float x = 1.0 in {0.0, 5.0} step 0.1` is `uniform float x = 1.0;`, and a
// control for it.
#include "front/preprocess/preprocess.h"

#include <math.h>

static bool spells(rw_token token, const char *text) {
    return g_str_equal(rw_token_spelling(&token), text);
}

// NaN unless it is a plain number.
static float read_signed(rw_preprocessor *state) {
    rw_token token = rw_next_in_line(state);
    float sign = token.kind == RW_TOKEN_MINUS ? -1 : 1;
    if (token.kind == RW_TOKEN_MINUS || token.kind == RW_TOKEN_PLUS) {
        token = rw_next_in_line(state);
    }
    return token.kind == RW_TOKEN_NUMBER ? sign * (float)g_ascii_strtod(token.name->text, NULL)
                                         : NAN;
}

static void read_control(rw_preprocessor *state, rw_token token, rw_control *control) {
    for (; token.kind != RW_TOKEN_END; token = rw_next_in_line(state)) {
        if (token.kind == RW_TOKEN_OPEN_BRACE) {
            float lowest = read_signed(state);
            float highest =
                rw_next_in_line(state).kind == RW_TOKEN_COMMA ? read_signed(state) : NAN;
            control->has_range = isfinite(lowest) && isfinite(highest) && lowest < highest;
            control->lowest = control->has_range ? lowest : 0;
            control->highest = control->has_range ? highest : 0;
        } else if (spells(token, "step")) {
            float step = read_signed(state);
            control->step = isfinite(step) && step > 0 ? step : 0;
        }
    }
}

static void queue(rw_preprocessor *state, rw_token token) {
    token.piece = state->directive;
    RW_PUSH(state->front->arena, state->queued, token);
}

void rw_obey_uniform(rw_preprocessor *state, rw_location directive) {
    rw_front *front = state->front;
    rw_control *control = RW_NEW(front->arena, rw_control);
    queue(state, (rw_token){.kind = RW_TOKEN_NAME,
                            .location = directive,
                            .name = rw_intern(front, "uniform")});
    rw_token token = rw_next_in_line(state);
    for (uint32_t count = 0; token.kind != RW_TOKEN_END; token = rw_next_in_line(state), count++) {
        if (spells(token, "in") || (count > 1 && spells(token, "step"))) {
            break;
        }
        if (spells(token, "color3")) {
            token.name = rw_intern(front, "vec3");
            control->is_colour |= count == 0;
        }
        if (count == 1 && token.kind == RW_TOKEN_NAME) {
            token.name->control = control;
        }
        queue(state, token);
    }
    queue(state, (rw_token){.kind = RW_TOKEN_SEMICOLON, .location = token.location});
    read_control(state, token, control);
}
