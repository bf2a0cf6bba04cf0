// The colour is followed back for as long as it is the same in every pixel. A cause is a place
// where something that does vary is lost: a factor of zero, a test that goes only one way, a clamp,
// a value that is replaced or hidden. Where a line that could have changed the value never ran, the
// test that kept it from running is followed back in its turn.
#include "inspect/flat.h"

enum {
    MOST_NOTES = 6,
    DEEPEST = 400
};

typedef struct {
    const rw_census *census;
    rw_arena *arena;
    bool *is_visited; // by id
    uint32_t depth;
    GHashTable *told; // each kind of note is given once for a line
    rw_log *log;
} tracer;

// What is known of a value from the way to it.
typedef struct {
    rw_position at; // the last place in the shader's own code
    bool is_factor; // it is a zero that wipes out something else
} trail;

static void follow(tracer *state, const rw_ir_node *value, trail way);

static rw_record record_of(const tracer *state, const rw_ir_node *node) {
    return rw_record_of(state->census, node);
}

static const rw_sources *sources_of(const tracer *state) {
    return &state->census->subject->graph->project->sources;
}

static uint32_t line_of(const tracer *state, rw_position at) {
    return rw_source_line(rw_sources_find(sources_of(state), at), at).number;
}

static rw_diagnostic *say(tracer *state, rw_position at, const char *format, ...) RW_PRINTF(3);

static rw_diagnostic *say(tracer *state, rw_position at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!at || g_hash_table_size(state->told) >= MOST_NOTES ||
        !g_hash_table_add(state->told,
                          rw_arena_printf(state->arena, "%u %s", line_of(state, at), format))) {
        return NULL;
    }
    return rw_log_at(state->log, RW_SEVERITY_NOTE, RW_CODE_FLAT, sources_of(state),
                     (rw_location){.at = at}, message);
}

static const char *spell_range(const tracer *state, rw_record record) {
    if (isnan(record.lowest)) {
        return "NaN";
    }
    return record.has_varied
               ? rw_arena_printf(state->arena, "from %.4g to %.4g", record.lowest, record.highest)
               : rw_arena_printf(state->arena, "%.4g", record.lowest);
}

static bool is_zero(rw_record record) {
    return rw_is_steady(record) && record.lowest == 0;
}

// The first node with an id of `from` or more, or NULL.
static const rw_ir_node *node_from(const rw_census *census, uint32_t from) {
    while (from < census->subject->id_count && !census->nodes[from]) {
        from++;
    }
    return from < census->subject->id_count ? census->nodes[from] : NULL;
}

#define EACH_NODE(name, state)                                                                     \
    for (const rw_ir_node *(name) = node_from((state)->census, 0); (name);                         \
         (name) = node_from((state)->census, (name)->id + 1))

// A comparison says more than the `if` that takes it, so it speaks first.
static void follow_test(tracer *state, const rw_ir_node *branch, rw_position unrun) {
    const rw_ir_node *test = rw_ir_operand(branch, 0);
    if (!rw_is_steady(record_of(state, test))) {
        return;
    }
    if (test->op == RW_OP_LOAD && unrun) {
        say(state, test->location.at, "'%s' is always %s here, so line %u never runs",
            test->variable->name, is_zero(record_of(state, test)) ? "false" : "true",
            line_of(state, unrun));
    }
    follow(state, test, (trail){branch->location.at, false});
}

// Its branch is never taken, or all that come that way leave first, or its function is not called.
static void follow_unrun(tracer *state, const rw_ir_node *node, rw_position unrun) {
    const rw_ir_node *owner = rw_ir_parent(node);
    if (!owner) {
        EACH_NODE (call, state) {
            if (call->op == RW_OP_CALL && call->construct->callee->body == node &&
                !state->is_visited[call->id]) {
                state->is_visited[call->id] = true;
                follow_unrun(state, call, unrun);
            }
        }
        return;
    }
    rw_ir_node *last = node->previous;
    while (last && !record_of(state, last).runs) {
        last = last->previous;
    }
    if (!last && owner->op == RW_OP_IF && record_of(state, owner).runs) {
        follow_test(state, owner, unrun);
    } else if (!last) {
        follow_unrun(state, owner, unrun);
    }
    RW_IR_EACH_OF (exit, last) {
        bool leaves = exit->op == RW_OP_EXIT && record_of(state, exit).runs &&
                      exit->target != last && !rw_ir_is_inside(exit->target, last);
        if (leaves && rw_ir_parent(exit)->op == RW_OP_IF) {
            follow_test(state, rw_ir_parent(exit), unrun);
        }
    }
}

static void follow_comparison(tracer *state, const rw_ir_node *test, rw_position at) {
    rw_record record = record_of(state, test);
    if (!record_of(state, rw_ir_operand(test, 0)).has_varied &&
        !record_of(state, rw_ir_operand(test, 1)).has_varied) {
        say(state, at, "this test %s: its sides are always %s and %s",
            record.lowest == 0 ? "never passes" : "always passes",
            spell_range(state, record_of(state, rw_ir_operand(test, 0))),
            spell_range(state, record_of(state, rw_ir_operand(test, 1))));
        return;
    }
    bool is_order = test->op != RW_OP_FEQ && test->op != RW_OP_EQ;
    const char *trend = is_order && !record.has_closed_in && record.runs > 1
                            ? " at the first try, and later tries come no nearer"
                            : "";
    rw_blame_pixel(
        say(state, at,
            "this test %s: its sides come nearest as %.4g and %.4g%s; probe `pixel` %u,%u",
            record.lowest == 0 ? "never passes" : "always passes", record.nearest[0],
            record.nearest[1], trend, record.nearest_pixel.x, record.nearest_pixel.y),
        record.nearest_pixel.x, record.nearest_pixel.y);
}

static bool is_declared_within(const rw_ir_node *inner, const rw_ir_node *outer) {
    const rw_ir_node *scope = rw_ir_parent(outer);
    return !outer->location.at || (inner->id > outer->id && rw_ir_is_inside(inner, scope));
}

// Another variable of the same name, further in, that is given a value in its place.
static void find_hider(tracer *state, const rw_ir_variable *variable) {
    const rw_ir_node *outer = NULL;
    EACH_NODE (node, state) {
        outer = node->op == RW_OP_DECLARE && node->variable == variable ? node : outer;
    }
    EACH_NODE (store, state) {
        if (!outer || store->op != RW_OP_STORE || store->variable == variable ||
            !record_of(state, store).runs ||
            g_strcmp0(store->variable->name, variable->name) != 0) {
            continue;
        }
        const rw_ir_node *inner = store;
        while (inner && !(inner->op == RW_OP_DECLARE && inner->variable == store->variable)) {
            inner = inner->previous;
        }
        bool is_parameter = rw_ir_operand(store, 1)->op == RW_OP_PARAMETER;
        if (inner && !is_parameter && is_declared_within(inner, outer)) {
            say(state, inner->location.at,
                "this declares a new '%s', which hides the outer one, so that does not get this "
                "value; leave out the type to assign to it",
                variable->name);
        }
    }
}

static bool may_overlap(const rw_ir_node *load, const rw_ir_node *store) {
    const rw_ir_node *a = rw_ir_operand(load, 0);
    const rw_ir_node *b = rw_ir_operand(store, 0);
    return store->op == RW_OP_STORE && store->variable == load->variable &&
           (a == b || !rw_ir_is_constant(a) || !rw_ir_is_constant(b));
}

static void follow_load(tracer *state, const rw_ir_node *load, trail way) {
    rw_record record = record_of(state, load);
    bool is_written = false;
    if (load->location.at) {
        find_hider(state, load->variable);
    }
    EACH_NODE (store, state) {
        if (store->op != RW_OP_STORE || !may_overlap(load, store)) {
            continue;
        }
        rw_record stored = record_of(state, store);
        rw_position replaced = record.sources[0] ? record.sources[0]->location.at : 0;
        is_written = true;
        if (!stored.runs && store->location.at) {
            follow_unrun(state, store, store->location.at);
        } else if (stored.has_varied && !stored.was_read && replaced > store->location.at) {
            say(state, store->location.at,
                "the value that '%s' gets here is always replaced on line %u", load->variable->name,
                line_of(state, replaced));
        } else if (stored.has_varied && !stored.was_read && load->id < store->id &&
                   load->location.at) {
            say(state, store->location.at,
                "'%s' gets this value too late for line %u, which reads it", load->variable->name,
                line_of(state, load->location.at));
        }
    }
    if (record.was_unset && !is_written) {
        say(state, way.at, "'%s' is never given a value, so it is 0", load->variable->name);
    }
    for (size_t i = 0; i < RW_MOST_SOURCES && record.sources[i]; i++) {
        const rw_ir_node *store = record.sources[i];
        way.at = store->location.at ? store->location.at : way.at;
        follow(state, rw_ir_operand(store, 1), way);
    }
}

static void follow_result(tracer *state, const rw_ir_node *result, trail way) {
    const rw_ir_node *construct = result->owner;
    // Within a function that others call too, nothing is steady. So it is passed over.
    bool has_steady_arguments = construct->op == RW_OP_CALL;
    RW_EACH (argument, construct->operands) {
        has_steady_arguments &= rw_is_steady(record_of(state, argument));
    }
    for (uint32_t i = 0; has_steady_arguments && i < construct->operands.count; i++) {
        follow(state, rw_ir_operand(construct, i), (trail){way.at, false});
    }
    construct = construct->op == RW_OP_CALL ? construct->construct->callee->body : construct;
    RW_IR_EACH_WITHIN (exit, construct) {
        if (!rw_ir_is_exit_of(exit, construct)) {
            continue;
        }
        trail further = {exit->location.at ? exit->location.at : way.at, way.is_factor};
        if (record_of(state, exit).runs) {
            follow(state, rw_ir_operand(exit, result->index), further);
        } else {
            follow_unrun(state, exit, exit->location.at);
        }
    }
}

static void follow_parameter(tracer *state, const rw_ir_node *parameter, trail way) {
    EACH_NODE (call, state) {
        if (call->op == RW_OP_CALL && call->construct->callee->body == parameter->owner &&
            record_of(state, call).runs) {
            way.at = call->location.at ? call->location.at : way.at;
            follow(state, rw_ir_operand(call, parameter->index), way);
        }
    }
}

static void follow_input(tracer *state, const rw_ir_variable *variable, trail way) {
    if (variable->storage == RW_IR_TEXELS) {
        say(state, way.at,
            "this reads the same from channel %u at every pixel; if that is a "
            "buffer, `pass` shows it",
            variable->offset);
    } else if (g_str_equal(variable->name, "rw_time") || g_str_equal(variable->name, "rw_frame")) {
        say(state, way.at, "this depends on the time, so another `time` may show more");
    } else if (g_str_equal(variable->name, "rw_mouse") && way.is_factor) {
        say(state, way.at, "this depends on the mouse, which is at 0,0 unless `mouse` is given");
    } else if (way.is_factor && !g_str_has_prefix(variable->name, "rw_")) {
        say(state, way.at, "'%s' is 0", variable->name);
    }
}

// True if one factor is always 0, and the other is worth having.
static bool follow_product(tracer *state, const rw_ir_node *product, trail way) {
    for (uint32_t i = 0; i < 2; i++) {
        const rw_ir_node *factor = rw_ir_operand(product, i);
        rw_record other = record_of(state, rw_ir_operand(product, 1 - i));
        if (is_zero(record_of(state, factor)) && other.has_varied) {
            bool is_named = factor->op == RW_OP_LOAD && factor->location.at;
            bool is_call = factor->op == RW_OP_RESULT && factor->owner->op == RW_OP_CALL;
            const char *name = is_named ? factor->variable->name : NULL;
            name = is_call ? factor->owner->construct->callee->name : name;
            say(state, way.at, "%s%s%s is always 0, so the product is 0, though the other goes %s",
                name ? "the factor '" : "one factor", name ? name : "", name ? "'" : "",
                spell_range(state, other));
            follow(state, factor, (trail){is_named ? factor->location.at : 0, true});
            return true;
        }
    }
    return false;
}

static void follow_operation(tracer *state, const rw_ir_node *node, trail way) {
    rw_record record = record_of(state, node);
    if ((node->op == RW_OP_FMUL || node->op == RW_OP_MUL) && follow_product(state, node, way)) {
        return;
    }
    if (node->op >= RW_OP_FLT && node->op <= RW_OP_ULT) {
        follow_comparison(state, node, node->location.at);
    }
    RW_EACH (operand, node->operands) {
        rw_record own = record_of(state, operand);
        bool is_limit = node->op == RW_OP_FMIN || node->op == RW_OP_FMAX;
        if (own.has_varied && node->op == RW_OP_FSUB && record.lowest == 0) {
            say(state, way.at, "this is always 0, since its two sides are always equal");
            return;
        }
        if (own.has_varied && node->op != RW_OP_SELECT && node->type != RW_IR_BOOL) {
            say(state, way.at, "this is always %s, since what it %s only goes %s",
                spell_range(state, record), is_limit ? "limits" : "is made from",
                spell_range(state, own));
            return;
        }
    }
    RW_EACH (operand, node->operands) {
        bool is_copy = node->operands.count == 1;
        if (!rw_ir_is_constant(operand)) {
            follow(
                state, operand,
                (trail){way.at, way.is_factor && (is_copy || is_zero(record_of(state, operand)))});
        }
    }
}

static void follow(tracer *state, const rw_ir_node *value, trail way) {
    if (rw_ir_is_constant(value)) {
        if (way.is_factor && is_zero(record_of(state, value))) {
            say(state, way.at, "the 0 comes from here");
        }
        return;
    }
    if (state->is_visited[value->id] || !rw_is_steady(record_of(state, value)) ||
        state->depth > DEEPEST || g_hash_table_size(state->told) >= MOST_NOTES) {
        return;
    }
    state->is_visited[value->id] = true;
    state->depth++;
    way.at = value->location.at ? value->location.at : way.at;
    if (value->op == RW_OP_LOAD) {
        follow_load(state, value, way);
    } else if (value->op == RW_OP_RESULT) {
        follow_result(state, value, way);
    } else if (value->op == RW_OP_PARAMETER) {
        follow_parameter(state, value, way);
    } else if (value->op == RW_OP_READ) {
        follow_input(state, value->variable, way);
    } else {
        follow_operation(state, value, way);
    }
    state->depth--;
}

// The last store in the shader's own code that a value was copied from, or 0.
static rw_position find_writer(const tracer *state, const rw_ir_node *value) {
    for (uint32_t hops = 0; value && hops < DEEPEST; hops++) {
        const rw_ir_node *store =
            value->op == RW_OP_LOAD ? record_of(state, value).sources[0] : NULL;
        if (store && store->location.at && rw_ir_operand(store, 1)->op != RW_OP_RESULT) {
            return store->location.at;
        }
        if (value->op == RW_OP_RESULT && value->owner->op == RW_OP_CALL) {
            const rw_ir_node *last = rw_ir_body(value->owner->construct->callee->body)->last;
            value = last->op == RW_OP_EXIT ? rw_ir_operand(last, value->index) : NULL;
        } else {
            value = store ? rw_ir_operand(store, 1) : NULL;
        }
    }
    return 0;
}

void rw_explain_flatness(const rw_census *census, rw_log *log) {
    rw_arena *arena = census->subject->graph->arena;
    tracer state = {census,
                    arena,
                    RW_NEW_ARRAY(arena, bool, census->subject->id_count),
                    0,
                    rw_arena_table(arena, g_str_hash, g_str_equal),
                    log};
    const rw_ir_node *end = rw_ir_body(census->subject->program->module->entry->body)->last;
    const rw_ir_node *discarded = rw_ir_operand(end, RW_IR_DISCARDED);
    if (!is_zero(record_of(&state, discarded))) {
        EACH_NODE (store, &state) {
            if (store->op == RW_OP_STORE && discarded->op == RW_OP_LOAD &&
                store->variable == discarded->variable && record_of(&state, store).runs) {
                say(&state, store->location.at, "pixels are discarded here");
            }
        }
    }
    for (uint32_t channel = RW_IR_RED; channel < RW_IR_ALPHA; channel++) {
        const rw_ir_node *value = rw_ir_operand(end, channel);
        rw_record record = record_of(&state, value);
        if (record.has_varied) {
            say(&state, find_writer(&state, value),
                "the colour goes %s, and a picture shows only 0 to 1, in steps of 0.004",
                spell_range(&state, record));
        }
        follow(&state, value, (trail){0});
    }
}
