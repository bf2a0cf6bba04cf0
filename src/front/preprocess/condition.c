// The integer expression of an #if or #elif. Its arithmetic is the IR's.
#include "base/limits.h"
#include "front/preprocess/preprocess.h"

#include <string.h>

typedef struct {
    rw_preprocessor *preprocessor;
    rw_location directive;
    rw_token token;
    uint32_t depth;
} reader;

static void advance(reader *state) {
    state->token = rw_next_expanded(state->preprocessor);
}

static _Noreturn void refuse(const reader *state, const char *problem) {
    rw_fail(state->preprocessor->front, RW_CODE_PREPROCESSOR,
            state->token.kind == RW_TOKEN_END ? state->directive : state->token.location,
            "%s in this condition", problem);
}

static int32_t compute(rw_ir_op op, int32_t a, int32_t b) {
    return rw_ir_evaluate(op, (rw_word[RW_IR_MAX_ARITY]){{.i = a}, {.i = b}}).i;
}

static int32_t combine(rw_token_kind kind, int32_t a, int32_t b) {
    switch (kind) {
    case RW_TOKEN_OR:
        return a || b;
    case RW_TOKEN_XOR:
        return !a != !b;
    case RW_TOKEN_AND:
        return a && b;
    case RW_TOKEN_BAR:
        return a | b;
    case RW_TOKEN_CARET:
        return a ^ b;
    case RW_TOKEN_AMPERSAND:
        return a & b;
    case RW_TOKEN_EQUAL:
        return a == b;
    case RW_TOKEN_NOT_EQUAL:
        return a != b;
    case RW_TOKEN_LESS:
        return a < b;
    case RW_TOKEN_GREATER:
        return a > b;
    case RW_TOKEN_LESS_EQUAL:
        return a <= b;
    case RW_TOKEN_GREATER_EQUAL:
        return a >= b;
    case RW_TOKEN_SHIFT_LEFT:
        return compute(RW_OP_SHL, a, b);
    case RW_TOKEN_SHIFT_RIGHT:
        return compute(RW_OP_SSHR, a, b);
    case RW_TOKEN_PLUS:
        return compute(RW_OP_ADD, a, b);
    case RW_TOKEN_MINUS:
        return compute(RW_OP_SUB, a, b);
    case RW_TOKEN_STAR:
        return compute(RW_OP_MUL, a, b);
    case RW_TOKEN_SLASH:
        return compute(RW_OP_SDIV, a, b);
    default:
        return compute(RW_OP_SREM, a, b);
    }
}

static int32_t read_defined(reader *state) {
    state->token = rw_next_unexpanded(state->preprocessor);
    bool is_bracketed = state->token.kind == RW_TOKEN_OPEN_PAREN;
    if (is_bracketed) {
        state->token = rw_next_unexpanded(state->preprocessor);
    }
    if (state->token.kind != RW_TOKEN_NAME) {
        refuse(state, "expected a macro's name after 'defined'");
    }
    if (is_bracketed && rw_next_unexpanded(state->preprocessor).kind != RW_TOKEN_CLOSE_PAREN) {
        refuse(state, "expected ')' after the name");
    }
    rw_note_lookup(state->preprocessor, state->token.name);
    return state->token.name->macro != NULL;
}

static int32_t read_binary(reader *state, uint32_t precedence, bool matters);

static int32_t read_primary(reader *state, bool matters) {
    rw_front *front = state->preprocessor->front;
    if (state->token.kind == RW_TOKEN_OPEN_PAREN) {
        advance(state);
        int32_t value = read_binary(state, 1, matters);
        if (state->token.kind != RW_TOKEN_CLOSE_PAREN) {
            refuse(state, "expected ')'");
        }
        return value;
    }
    if (state->token.kind == RW_TOKEN_NUMBER) {
        rw_number number = rw_read_number(front, &state->token);
        if (number.base == RW_BASE_FLOAT) {
            refuse(state, "only whole numbers may stand");
        }
        return number.value.i;
    }
    if (state->token.kind != RW_TOKEN_NAME) {
        refuse(state, "expected a number");
    }
    if (strcmp(state->token.name->text, "defined") == 0) {
        return read_defined(state);
    }
    if (matters) {
        rw_be_lenient(front, state->token.location,
                      "a name that is no macro counts as 0 in an #if");
    }
    return 0;
}

static int32_t read_unary(reader *state, bool matters) {
    rw_token_kind kind = state->token.kind;
    if (++state->depth > RW_MAX_NESTING) {
        rw_fail(state->preprocessor->front, RW_CODE_LIMIT, state->directive,
                "this condition is nested past the limit of %d", RW_MAX_NESTING);
    }
    int32_t value = 0;
    if (kind == RW_TOKEN_PLUS || kind == RW_TOKEN_MINUS || kind == RW_TOKEN_TILDE ||
        kind == RW_TOKEN_BANG) {
        advance(state);
        value = read_unary(state, matters);
        if (kind == RW_TOKEN_BANG) {
            value = !value;
        } else {
            value = kind == RW_TOKEN_TILDE ? ~value : combine(kind, 0, value);
        }
    } else {
        value = read_primary(state, matters);
        advance(state);
    }
    state->depth--;
    return value;
}

// A part does not matter if && or || has already decided.
static int32_t read_binary(reader *state, uint32_t precedence, bool matters) {
    int32_t left = read_unary(state, matters);
    while (rw_punctuators[state->token.kind].precedence >= precedence) {
        rw_token_kind kind = state->token.kind;
        bool is_decided = (kind == RW_TOKEN_AND && !left) || (kind == RW_TOKEN_OR && left);
        advance(state);
        int32_t right =
            read_binary(state, rw_punctuators[kind].precedence + 1, matters && !is_decided);
        if (matters && right == 0 && (kind == RW_TOKEN_SLASH || kind == RW_TOKEN_PERCENT)) {
            refuse(state, "division by zero");
        }
        left = combine(kind, left, right);
    }
    return left;
}

bool rw_evaluate_condition(rw_preprocessor *state, rw_location directive) {
    reader expression = {.preprocessor = state, .directive = directive};
    advance(&expression);
    int32_t value = read_binary(&expression, 1, true);
    if (expression.token.kind != RW_TOKEN_END) {
        refuse(&expression, "expected an operator");
    }
    return value != 0;
}
