// Makes the entry function work on boxes. ir/stages.h has its new parameters and results.
//
// What does not depend on the box is copied as it is. The rest becomes ranges. A branch that the
// box does not decide runs both paths, so an exit does not leave: it adds its values to those
// gathered for its target, and ends the path that it is on. They are gathered in variables, for
// `promote`.
#include "ir/joins.h"
#include "ir/passes/passes.h"
#include "ir/ranges/analysis.h"
#include "ir/ranges/rules.h"

// A loop that is not known to end is run for this many turns, and then once more on all values.
enum {
    MOST_UNCOUNTED_TURNS = 256,
    DEEPEST_COUNTER = 8
};

enum {
    LOW,
    HIGH,
    MAY_BE_NAN,
    WORDS_OF_RANGE
};

typedef struct {
    rw_ir_variable *words; // whether its end is reached, and then the ranges of its results
    uint32_t forks;        // so far, when it began
} gathering;

typedef struct {
    rw_ir_ranger ranger;
    rw_ir_module *module;
    const rw_ir_fact *facts;
    const bool *is_anchored;
    GHashTable *blends;
    rw_ir_range *ranges;        // by id, of the values that have no plain `copy`
    gathering *gatherings;      // by construct
    rw_ir_function **functions; // by id: the copies
    uint32_t forks;             // the places so far after which several paths may run
} copier;

static bool is_plain(const rw_ir_node *value) {
    return rw_ir_is_constant(value) || value->copy;
}

static rw_ir_range limits_of(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return rw_ir_known_range(((const copier *)ranger)->facts, value);
}

static bool is_finite(const copier *state, const rw_ir_node *value) {
    return rw_ir_is_finite_range(rw_ir_known_range(state->facts, value));
}

static rw_ir_range range_of(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    const copier *state = (const copier *)ranger;
    const rw_ir_ranger own = {.builder = ranger->builder, .is_finite = is_finite(state, value)};
    return value->copy ? rw_ir_point_range(&own, value->copy) : state->ranges[value->id];
}

static uint32_t count_words(rw_ir_type type) {
    return type == RW_IR_FLOAT ? WORDS_OF_RANGE : MAY_BE_NAN;
}

static rw_ir_bound *word_of(rw_ir_range *range, uint32_t word) {
    return (rw_ir_bound *[]){&range->low, &range->high, &range->may_be_nan}[word];
}

static void push_range(const copier *state, rw_ir_nodes *list, rw_ir_range range) {
    for (uint32_t word = 0; word < count_words(range.low.type); word++) {
        RW_PUSH(state->module->arena, *list,
                rw_ir_value_of_bound(state->module, *word_of(&range, word)));
    }
}

typedef rw_ir_node *value_adder(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type);

static rw_ir_range add_range(const copier *state, rw_ir_node *construct, rw_ir_type type,
                             value_adder *add) {
    rw_ir_range range = rw_ir_empty_range(type);
    for (uint32_t word = 0; word < count_words(type); word++) {
        *word_of(&range, word) =
            rw_ir_bound_of(add(state->module, construct, word_of(&range, word)->type));
    }
    return range;
}

static rw_ir_node *place_of(rw_ir_builder *builder, const rw_ir_node *result, uint32_t word) {
    return rw_ir_int(builder, 1 + result->index * WORDS_OF_RANGE + word);
}

static rw_ir_range load_result(const copier *state, rw_ir_builder *builder,
                               const rw_ir_node *result) {
    rw_ir_range range = rw_ir_empty_range(result->type);
    for (uint32_t word = 0; word < count_words(result->type); word++) {
        *word_of(&range, word) = rw_ir_bound_of(
            rw_ir_load(builder, state->gatherings[result->owner->id].words,
                       place_of(builder, result, word), word_of(&range, word)->type));
    }
    range.may_be_nan = is_finite(state, result) ? NO : range.may_be_nan;
    return range;
}

static void store_result(const copier *state, rw_ir_builder *builder, const rw_ir_node *result,
                         rw_ir_range range) {
    for (uint32_t word = 0; word < count_words(result->type); word++) {
        rw_ir_store(builder, state->gatherings[result->owner->id].words,
                    place_of(builder, result, word),
                    rw_ir_value_of_bound(state->module, *word_of(&range, word)));
    }
}

static void copy_exit(copier *state, rw_ir_builder *builder, const rw_ir_node *exit) {
    const gathering *target = &state->gatherings[exit->target->id];
    RW_EACH (result, exit->target->construct->results) {
        rw_ir_range range = rw_ir_range_of(&state->ranger, rw_ir_operand(exit, result->index));
        if (state->forks != target->forks) {
            range = rw_ir_hull(&state->ranger, load_result(state, builder, result), range);
        }
        store_result(state, builder, result, range);
    }
    rw_ir_store(builder, target->words, rw_ir_int(builder, 0), rw_ir_bool(builder, true));
}

// Taken one operation at a time, each smooth join of a chain would be looser than the last.
static rw_ir_range narrow_by_join(const copier *state, rw_ir_node *node, rw_ir_range range) {
    const rw_ir_ranger *ranger = &state->ranger;
    rw_ir_join join;
    if (!rw_ir_find_join(state->blends, node, &join) || join.blend.width == 0 ||
        join.reads_uniforms) {
        return range;
    }
    rw_ir_range sides[2];
    for (uint32_t i = 0; i < 2; i++) {
        rw_ir_range side = rw_ir_range_of(ranger, join.nodes[i]);
        sides[i] = join.blend.signs[i] > 0
                       ? side
                       : (rw_ir_range){OP(FNEG, side.high), OP(FNEG, side.low), side.may_be_nan};
    }
    rw_ir_range both = rw_ir_hull(ranger, sides[0], sides[1]);
    rw_ir_range least = {both.low, OP(FMIN, sides[0].high, sides[1].high), NO};
    rw_ir_bound size = OP(FADD, rw_ir_magnitude(ranger, least), FLOAT(2 * join.blend.width));
    rw_ir_bound greater = OP(FMAX, sides[0].low, sides[1].low);
    // Where they blend, neither is far below the other.
    rw_ir_bound lowest = OP(FMAX, least.low, OP(FSUB, greater, FLOAT(join.blend.width)));
    rw_ir_range blended = {OP(FMIN, least.low, OP(FSUB, lowest, FLOAT(join.blend.sag))),
                           OP(FADD, least.high, FLOAT(join.blend.excess)), NO};
    rw_ir_bound gap = OP(FSUB, greater, least.high);
    least = rw_ir_chosen_range(
        ranger, OP(FLT, FLOAT(join.blend.width), gap), least,
        rw_ir_widened(ranger, blended, OP(FMUL, size, FLOAT(RW_ERROR_OF_BLEND))));
    if (join.blend.sense < 0) {
        least = (rw_ir_range){OP(FNEG, least.high), OP(FNEG, least.low), NO};
    }
    rw_ir_bound holds = OP(AND, OP(FLT, rw_ir_magnitude(ranger, both), FLOAT(RW_LARGEST_BLENDED)),
                           NOT(both.may_be_nan));
    return rw_ir_chosen_range(ranger, holds, least, range);
}

static void copy_operation(copier *state, rw_ir_node *node) {
    state->ranger.is_finite = is_finite(state, node);
    rw_ir_range range = rw_ir_range_of_operation(&state->ranger, node);
    if (state->facts[node->id].is_polynomial) {
        range = rw_ir_narrowed(&state->ranger, range, state->facts[node->id].range);
    }
    state->ranger.is_finite = false;
    state->ranges[node->id] = narrow_by_join(state, node, range);
}

static void copy_call(copier *state, rw_ir_builder *builder, const rw_ir_node *call) {
    rw_ir_nodes arguments = {0};
    RW_EACH (operand, call->operands) {
        push_range(state, &arguments, rw_ir_range_of(&state->ranger, operand));
    }
    rw_ir_node **words =
        rw_ir_call(builder, state->functions[call->construct->callee->id], arguments.items)
            ->construct->results.items;
    RW_EACH (result, call->construct->results) {
        state->ranges[result->id] = rw_ir_empty_range(result->type);
        for (uint32_t word = 0; word < count_words(result->type); word++) {
            *word_of(&state->ranges[result->id], word) = rw_ir_bound_of(*words++);
        }
    }
}

static bool has_plain_inputs(const copier *state, rw_ir_node *root) {
    RW_IR_EACH_OF (node, root) {
        RW_EACH (operand, node->operands) {
            if (!is_plain(operand) && (node == root || !rw_ir_is_inside(operand, root))) {
                return false;
            }
        }
    }
    return !state->is_anchored[root->id];
}

static rw_ir_node *copy_construct(copier *state, rw_ir_builder *builder, rw_ir_node *construct);

// Copies all but a final REPEAT. A path that ends early leaves the cursor's construct.
static void copy_region(copier *state, rw_ir_builder *builder, const rw_ir_region *region) {
    RW_IR_EACH (node, region) {
        state->ranger.builder = builder;
        builder->location = node->location;
        if (node->op == RW_OP_EXIT) {
            copy_exit(state, builder, node);
        } else if (node->op == RW_OP_TURN ||
                   ((node->type || rw_ir_has_results(node)) && has_plain_inputs(state, node))) {
            rw_ir_clone_node(builder, node);
        } else if (rw_ir_has_regions(node)) {
            rw_ir_node *is_reached = copy_construct(state, builder, node);
            if (state->is_anchored[node->id]) {
                rw_ir_exit_if(builder, rw_ir_not(builder, is_reached), builder->region->owner);
            }
        } else if (node->op == RW_OP_CALL) {
            copy_call(state, builder, node);
        } else if (node->type) {
            copy_operation(state, node);
        }
    }
    state->ranger.builder = builder;
}

static void copy_path(copier *state, rw_ir_builder *builder, rw_ir_node *copy, uint32_t side,
                      const rw_ir_region *region) {
    rw_ir_builder inner = rw_ir_builder_inside(builder, copy, side);
    if (region) {
        copy_region(state, &inner, region);
    }
    rw_ir_exit(&inner, copy, NULL);
    state->ranger.builder = builder;
}

static void copy_branch(copier *state, rw_ir_builder *builder, const rw_ir_node *branch) {
    const rw_ir_ranger *ranger = &state->ranger;
    const rw_ir_region *paths = branch->construct->regions;
    rw_ir_range test = rw_ir_range_of(ranger, rw_ir_operand(branch, 0));
    bool forks = !is_plain(rw_ir_operand(branch, 0));
    state->forks += forks;
    rw_ir_node *copy = rw_ir_if(builder, rw_ir_value_of_bound(state->module, test.high));
    copy_path(state, builder, copy, 0, &paths[0]);
    if (forks) {
        copy_path(state, builder, copy, 1, NULL);
        copy = rw_ir_if(builder, rw_ir_value_of_bound(state->module, test.low));
        copy_path(state, builder, copy, 0, NULL);
    }
    copy_path(state, builder, copy, 1, &paths[1]);
}

// Whether a value follows from plain ones, and from this parameter of a loop.
static bool follows_from(const rw_ir_node *value, const rw_ir_node *parameter, uint32_t depth) {
    if (value == parameter || is_plain(value)) {
        return true;
    }
    bool follows = rw_ir_is_pure(value) && depth < DEEPEST_COUNTER;
    RW_EACH (operand, value->operands) {
        follows = follows && follows_from(operand, parameter, depth + 1);
    }
    return follows;
}

static void copy_parameters(copier *state, const rw_ir_node *loop, rw_ir_node *copy) {
    const rw_ir_node *end = rw_ir_body(loop)->last;
    RW_EACH (parameter, loop->construct->parameters) {
        rw_ir_node *first = rw_ir_operand(loop, parameter->index);
        if (loop->construct->most_turns && is_plain(first) && end->op == RW_OP_REPEAT &&
            follows_from(rw_ir_operand(end, parameter->index), parameter, 0)) {
            parameter->copy = rw_ir_add_parameter(state->module, copy, parameter->type);
            RW_PUSH(state->module->arena, copy->operands, rw_ir_cloned(NULL, first));
        } else {
            push_range(state, &copy->operands, rw_ir_range_of(&state->ranger, first));
            state->ranges[parameter->id] =
                add_range(state, copy, parameter->type, rw_ir_add_parameter);
        }
    }
}

static void copy_repeat(copier *state, rw_ir_builder *builder, const rw_ir_node *repeat,
                        rw_ir_node *turn) {
    rw_ir_node *copy = builder->region->owner;
    const rw_ir_construct *loop = repeat->target->construct;
    uint32_t turns = copy->construct->most_turns;
    rw_ir_nodes next = {0};
    RW_PUSH(state->module->arena, next, RW_IR(builder, ADD, turn, rw_ir_int(builder, 1)));
    rw_ir_exit_if(builder, RW_IR(builder, EQ, next.items[0], rw_ir_int(builder, turns)), copy);
    rw_ir_bound widens =
        loop->most_turns
            ? NO
            : rw_ir_bound_of(RW_IR(builder, EQ, next.items[0], rw_ir_int(builder, turns - 1)));
    RW_EACH (parameter, loop->parameters) {
        rw_ir_node *value = rw_ir_operand(repeat, parameter->index);
        if (parameter->copy) {
            RW_PUSH(state->module->arena, next, rw_ir_cloned(NULL, value));
        } else {
            push_range(state, &next,
                       rw_ir_chosen_range(&state->ranger, widens, rw_ir_full_range(value->type),
                                          rw_ir_range_of(&state->ranger, value)));
        }
    }
    rw_ir_repeat(builder, next.items);
}

static void copy_loop(copier *state, rw_ir_builder *builder, const rw_ir_node *loop) {
    rw_ir_node *copy = rw_ir_node_create(state->module, RW_OP_LOOP, RW_IR_VOID);
    uint32_t turns = loop->construct->most_turns;
    copy->construct->most_turns = turns ? turns : MOST_UNCOUNTED_TURNS + 1;
    copy->location = loop->location;
    rw_ir_node *turn = rw_ir_add_parameter(state->module, copy, RW_IR_INT);
    RW_PUSH(state->module->arena, copy->operands, rw_ir_int(builder, 0));
    copy_parameters(state, loop, copy);
    rw_ir_insert(builder->region, NULL, copy);
    state->forks++;
    rw_ir_builder inner = rw_ir_builder_inside(builder, copy, 0);
    copy_region(state, &inner, rw_ir_body(loop));
    if (rw_ir_body(loop)->last->op == RW_OP_REPEAT) {
        copy_repeat(state, &inner, rw_ir_body(loop)->last, turn);
    } else {
        rw_ir_exit(&inner, copy, NULL);
    }
    state->ranger.builder = builder;
}

// Returns whether its end is reached.
static rw_ir_node *copy_construct(copier *state, rw_ir_builder *builder, rw_ir_node *construct) {
    rw_ir_nodes results = construct->construct->results;
    rw_ir_variable *words = rw_ir_variable_create(state->module, "gathered", RW_IR_PIXEL,
                                                  1 + results.count * WORDS_OF_RANGE);
    state->gatherings[construct->id] = (gathering){words, state->forks};
    state->ranger.builder = builder;
    rw_ir_declare(builder, words);
    RW_EACH (result, results) {
        store_result(state, builder, result, rw_ir_empty_range(result->type));
    }
    if (construct->op == RW_OP_IF) {
        copy_branch(state, builder, construct);
    } else if (construct->op == RW_OP_LOOP) {
        copy_loop(state, builder, construct);
    } else {
        copy_path(state, builder, rw_ir_control(builder, RW_OP_BLOCK), 0, rw_ir_body(construct));
    }
    RW_EACH (result, results) {
        state->ranges[result->id] = load_result(state, builder, result);
    }
    return rw_ir_load(builder, words, rw_ir_int(builder, 0), RW_IR_BOOL);
}

static rw_ir_bound is_too_large(const rw_ir_ranger *ranger, rw_ir_bound value) {
    return NOT(OP(FLE, OP(FABS, value), FLOAT(RW_IR_LARGEST_INPUT)));
}

// Returns whether what the analysis has assumed of them, and of the uniforms, fails.
static rw_ir_bound take_inputs(copier *state, rw_ir_node *body) {
    const rw_ir_ranger *ranger = &state->ranger;
    rw_ir_bound is_wild = NO;
    RW_EACH (parameter, state->module->entry->body->construct->parameters) {
        rw_ir_node *first = rw_ir_add_parameter(state->module, body, parameter->type);
        if (parameter->type != RW_IR_FLOAT) {
            parameter->copy = first;
            continue;
        }
        rw_ir_range box = {rw_ir_bound_of(first),
                           rw_ir_bound_of(rw_ir_add_parameter(state->module, body, RW_IR_FLOAT)),
                           NO};
        state->ranges[parameter->id] = box;
        is_wild =
            OP(OR, is_wild, OP(OR, is_too_large(ranger, box.low), is_too_large(ranger, box.high)));
    }
    g_autoptr(GHashTable) seen = rw_ir_value_table();
    RW_EACH (function, state->module->functions) {
        RW_IR_EACH_WITHIN (node, function->body) {
            if (node->type == RW_IR_FLOAT && rw_ir_is_plain_uniform(node) &&
                g_hash_table_add(seen, node)) {
                rw_ir_node *value = rw_ir_load(ranger->builder, node->variable,
                                               rw_ir_operand(node, 0), RW_IR_FLOAT);
                is_wild = OP(OR, is_wild, is_too_large(ranger, rw_ir_bound_of(value)));
            }
        }
    }
    return is_wild;
}

static rw_ir_function *copy_function(copier *state, const rw_ir_function *function) {
    rw_ir_module *module = state->module;
    rw_ir_function *copy = rw_ir_function_create(module, function->name);
    rw_ir_builder builder = {.module = module, .region = rw_ir_body(copy->body)};
    state->ranger.builder = &builder;
    rw_ir_forget_copies(function->body);
    rw_ir_bound is_wild = function == module->entry ? take_inputs(state, copy->body) : NO;
    RW_EACH (parameter, function->body->construct->parameters) {
        if (function != module->entry) {
            rw_ir_range *range = &state->ranges[parameter->id];
            *range = add_range(state, copy->body, parameter->type, rw_ir_add_parameter);
            range->may_be_nan = is_finite(state, parameter) ? NO : range->may_be_nan;
        }
    }
    copy_construct(state, &builder, function->body);
    rw_ir_nodes words = {0};
    RW_EACH (result, function->body->construct->results) {
        add_range(state, copy->body, result->type, rw_ir_add_result);
        push_range(state, &words,
                   rw_ir_chosen_range(&state->ranger, is_wild, rw_ir_full_range(result->type),
                                      state->ranges[result->id]));
    }
    rw_ir_exit(&builder, copy->body, words.items);
    state->ranger.builder = NULL;
    return copy;
}

bool rw_ir_take_intervals(rw_ir_module *module) {
    rw_arena *arena = rw_arena_create();
    const rw_ir_fact *facts = rw_ir_facts_found(rw_ir_analyse(arena, module, RW_IR_LARGEST_INPUT));
    g_autofree bool *is_anchored = rw_ir_find_anchors(module);
    uint32_t id_count = rw_ir_number(module);
    uint32_t function_count = module->functions.count;
    copier state = {.ranger = {.range_of = range_of, .limits_of = limits_of},
                    .module = module,
                    .facts = facts,
                    .is_anchored = is_anchored,
                    .blends = rw_ir_create_blend_table(arena),
                    .ranges = RW_NEW_ARRAY(arena, rw_ir_range, id_count),
                    .gatherings = RW_NEW_ARRAY(arena, gathering, id_count),
                    .functions = RW_NEW_ARRAY(arena, rw_ir_function *, function_count)};
    RW_EACH (function, module->functions) {
        state.functions[function->id] = copy_function(&state, function);
    }
    for (uint32_t i = 0; i < function_count; i++) {
        RW_PUSH(module->arena, module->functions, state.functions[i]);
    }
    module->entry = state.functions[module->entry->id];
    rw_arena_destroy(arena);
    return true;
}
