// Finds the function that a call means: the one that needs the fewest conversions, and of equals
// the shader's own before a built-in. Our library is tried only if none of the shader's own fits.
#include "front/builtins/builtins.h"
#include "front/check/advice.h"

enum {
    MOST_LISTED = 4,
    NO_MATCH = INT32_MAX
};

typedef struct {
    rw_glsl_function *function;
    const rw_builtin *builtin;
    const rw_type *generic;
} candidate;

typedef struct {
    rw_checker *checker;
    const rw_expression *call;
    candidate best;
    uint32_t best_cost;
    const rw_symbol *best_symbol;
    bool is_ambiguous;
    GString *listing; // if set, the candidates are described here instead
    uint32_t listed;
} search;

static uint32_t parameter_count(candidate option) {
    return option.function ? option.function->parameters.count : rw_builtin_arity(option.builtin);
}

static const rw_type *parameter_type(candidate option, uint32_t index) {
    if (option.builtin) {
        return rw_pattern_type(option.builtin->parameters[index], option.generic);
    }
    g_assert(option.function);
    return option.function->parameters.items[index]->type;
}

static rw_qualifiers direction(candidate option, uint32_t index) {
    if (option.function) {
        return option.function->parameters.items[index]->qualifiers;
    }
    bool is_out = option.builtin && option.builtin->parameters[index] == RW_PATTERN_OUT_T;
    return is_out ? RW_QUALIFIER_OUT : RW_QUALIFIER_IN;
}

static uint32_t cost_of(candidate option, const rw_expression *call) {
    if (parameter_count(option) != call->operands.count) {
        return NO_MATCH;
    }
    uint32_t cost = 0;
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const rw_type *given = call->operands.items[i]->type;
        const rw_type *wanted = parameter_type(option, i);
        if (((direction(option, i) & RW_QUALIFIER_IN) && !rw_converts(given, wanted)) ||
            ((direction(option, i) & RW_QUALIFIER_OUT) && !rw_converts(wanted, given))) {
            return NO_MATCH;
        }
        cost += !rw_same_type(given, wanted);
    }
    return cost;
}

// Lists a form of a built-in only if it has one argument right, to keep the message short.
static void describe(search *state, candidate option) {
    bool is_near = option.function || !option.builtin->domain;
    for (uint32_t i = 0; i < MIN(parameter_count(option), state->call->operands.count); i++) {
        is_near |= rw_converts(state->call->operands.items[i]->type,
                               option.generic ? option.generic : RW_TYPE(VOID));
    }
    if (!is_near || state->listed++ >= MOST_LISTED) {
        return;
    }
    g_string_append(state->listing, state->listed == 1 ? "; it takes (" : " or (");
    for (uint32_t i = 0; i < parameter_count(option); i++) {
        g_string_append_printf(state->listing, "%s%s", i ? ", " : "",
                               parameter_type(option, i)->name);
    }
    g_string_append_c(state->listing, ')');
}

static void consider(search *state, candidate option, const rw_symbol *symbol) {
    uint32_t cost = cost_of(option, state->call);
    if (state->listing) {
        describe(state, option);
    } else if (cost < state->best_cost) {
        *state = (search){.checker = state->checker,
                          .call = state->call,
                          .best = option,
                          .best_cost = cost,
                          .best_symbol = symbol};
    } else if (cost == state->best_cost && symbol && symbol == state->best_symbol) {
        state->is_ambiguous = true;
    }
}

static void consider_all(search *state, const rw_name *name) {
    for (const rw_symbol *symbol = name->symbol;
         symbol && symbol->kind == RW_SYMBOL_FUNCTIONS && !state->best_symbol;
         symbol = symbol->hidden) {
        RW_EACH (function, symbol->overloads) {
            consider(state, (candidate){.function = function}, symbol);
        }
    }
    for (const rw_builtin *row = name->builtin; row && state->best_cost;
         row = rw_next_overload(row)) {
        if (!row->domain) {
            consider(state, (candidate){.builtin = row}, NULL);
        }
        for (rw_type_id id = 0; row->domain >> id; id++) {
            if (row->domain >> id & 1) {
                consider(state, (candidate){.builtin = row, .generic = &rw_builtin_types[id]},
                         NULL);
            }
        }
    }
}

void rw_check_callee(rw_checker *checker, const rw_expression *call) {
    rw_name *name = call->callee->name;
    const rw_symbol *symbol = name->symbol;
    if (symbol && !symbol->type && symbol->kind != RW_SYMBOL_FUNCTIONS) {
        rw_fail_quietly(checker->front);
    }
    if (symbol || name->builtin) {
        return;
    }
    rw_suggestion nearest = {.word = name->text};
    rw_offer_symbols(checker, &nearest, RW_SYMBOL_FUNCTIONS);
    rw_offer_builtins(&nearest);
    rw_offer_symbols(checker, &nearest, RW_SYMBOL_TYPE);
    rw_refuse_name(checker, name, call->location, &nearest, "the function ", " is not declared",
                   "; a function must come before its first use");
}

static _Noreturn void refuse_arguments(search *state) {
    rw_front *front = state->checker->front;
    const rw_expression *call = state->call;
    if (call->callee->name->is_spoilt && call->callee->name->symbol) {
        rw_fail_quietly(front);
    }
    GString *message = g_string_truncate(front->spelling, 0);
    g_string_printf(message,
                    state->is_ambiguous ? "more than one '%s' could be called with ("
                                        : "'%s' cannot be called with (",
                    call->callee->name->text);
    for (uint32_t i = 0; i < call->operands.count; i++) {
        g_string_append_printf(message, "%s%s", i ? ", " : "", call->operands.items[i]->type->name);
    }
    state->listing = g_string_append_c(message, ')');
    consider_all(state, call->callee->name);
    rw_fail(front, RW_CODE_TYPE, rw_blame(front, call), "%s%s", message->str,
            state->listed > MOST_LISTED ? ", among others" : "");
}

static void resolve(rw_checker *checker, rw_expression *call, candidate chosen) {
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const rw_expression *argument = call->operands.items[i];
        uint32_t earlier = checker->front->program->leniencies.count;
        rw_note_conversion(checker, argument->type, parameter_type(chosen, i), argument->location);
        rw_advise_on_literal(checker->front, earlier, argument);
        if (direction(chosen, i) & RW_QUALIFIER_OUT) {
            rw_check_writable(checker, argument);
            call->has_effects = true;
        }
    }
    if (chosen.function) {
        rw_keep_mention(checker->front,
                        (rw_mention){.token = call->first, .function = chosen.function});
        call->kind = RW_EXPRESSION_CALL;
        call->function = chosen.function;
        call->type = chosen.function->result;
        call->is_constant = false;
        call->has_effects = true;
        RW_PUSH(checker->front->arena, checker->function->calls,
                (rw_call_site){chosen.function, call->location, checker->depth});
    } else {
        call->kind = RW_EXPRESSION_BUILTIN;
        call->builtin = chosen.builtin;
        call->generic = chosen.generic;
        call->type = rw_pattern_type(chosen.builtin->result, chosen.generic);
        checker->unit->has_derivatives |= chosen.builtin->looks_sideways;
    }
}

void rw_check_application(rw_checker *checker, rw_expression *call) {
    const rw_name *name = call->callee->name;
    const rw_symbol *symbol = name->symbol;
    if (!call->callee->sizes.count) {
        rw_check_callee(checker, call);
    }
    if (call->callee->sizes.count || (symbol && symbol->kind == RW_SYMBOL_TYPE)) {
        rw_check_constructor(checker, call, rw_check_type(checker, call->callee));
        return;
    }
    if (symbol && symbol->kind == RW_SYMBOL_VARIABLE) {
        bool hides =
            name->builtin || (symbol->hidden && symbol->hidden->kind == RW_SYMBOL_FUNCTIONS);
        rw_fail(checker->front, RW_CODE_TYPE, call->location, "'%s' is a variable here, %s",
                name->text,
                hides ? "which hides the function of that name"
                      : "not a function; is an operator missing?");
    }
    search state = {.checker = checker, .call = call, .best_cost = NO_MATCH};
    consider_all(&state, name);
    if (!(state.best.function || state.best.builtin) || state.is_ambiguous) {
        refuse_arguments(&state);
    }
    resolve(checker, call, state.best);
}
