// The IR: scalar values in SSA form, with structured control flow.
//
// A function is a tree of regions. IF, BLOCK and LOOP are constructs: they hold regions, and give
// results. A value is seen only in the rest of its own region and in the regions nested there, so
// whatever leaves a construct leaves as a result. EXIT leaves any construct around it, with that
// construct's results; it serves as break, continue, return and the end of a branch. REPEAT ends a
// loop's own region, with the parameters of the next turn. No function reaches itself by calls.
#ifndef RW_IR_IR_H
#define RW_IR_IR_H

#include "base/source.h"
#include "base/texture.h"
#include "ir/ops.h"

typedef struct rw_ir_node rw_ir_node;
typedef struct rw_ir_function rw_ir_function;
typedef RW_LIST(rw_ir_node *) rw_ir_nodes;

typedef enum rw_ir_storage {
    // One copy for each invocation. DECLARE zeroes it, and every use comes later in DECLARE's
    // region.
    RW_IR_PIXEL,
    RW_IR_TABLE,   // constant, and shared by all pixels
    RW_IR_UNIFORM, // a part of the block of words that is filled once a frame
    RW_IR_TEXELS,  // the texture on a channel
    // Carries one value out of a block. It is never declared, and one STORE comes before each LOAD.
    RW_IR_SPILL,
    // The steps of a pruned function that a packet needs, as LOCATE last left them. ir/field.h has
    // the layout.
    RW_IR_STEPS,
} rw_ir_storage;

typedef struct rw_ir_variable {
    const char *name;
    rw_ir_storage storage;
    uint32_t id;     // its place in the module's list
    uint32_t size;   // in words
    uint32_t offset; // of a uniform, in the block; of texels, their channel; of steps, the field
    const rw_word *table; // of a table
    bool is_count;        // of a uniform: it is never negative
} rw_ir_variable;

typedef enum rw_ir_note_kind {
    RW_NOTE_WRITE, // a variable's new value
    RW_NOTE_CALL,  // a result; for one of our own functions, then its arguments
    RW_NOTE_RETURN,
    RW_NOTE_TEST,  // of an `if`
    RW_NOTE_INDEX, // as it was given, and then clamped
    RW_NOTE_ENTER, // these three are of a loop, and have no values
    RW_NOTE_TURN,
    RW_NOTE_LEAVE,
} rw_ir_note_kind;

enum {
    RW_MOST_NOTED_WORDS = 32 // in a value, and again in a call's arguments
};

// What a NOTE means in the shader's own terms. A layout shows words: it is punctuation, with f, i,
// u or b for each.
typedef struct rw_ir_note {
    rw_ir_note_kind kind;
    uint32_t id; // its place in the module's list
    rw_position at;
    const char *name, *type_name;
    const char *layout, *argument_layout;
    uint32_t size; // of the value in words; for an index, of what it indexes in elements
    const struct rw_ir_note *loop; // the note that enters it; of that note, the loop around
} rw_ir_note;

typedef struct rw_ir_region {
    rw_ir_node *owner;
    rw_ir_node *first, *last;
} rw_ir_region;

// What a construct or a call has beyond an ordinary node.
typedef struct rw_ir_construct {
    rw_ir_region regions[2]; // IF has both, the first for true
    uint32_t region_count;
    rw_ir_nodes parameters; // of a loop, whose operands are their first values, or of a function
    rw_ir_nodes results;
    rw_ir_nodes exits;      // as rw_ir_gather_exits last found them
    rw_ir_function *callee; // of a call
    uint32_t most_turns;    // of a loop: the most times that it is entered, or 0 if unknown
    bool visits_steps;      // of a loop: it has a turn for each step that pruning has left
} rw_ir_construct;

struct rw_ir_node {
    rw_ir_op op;
    rw_ir_type type;
    bool is_marked; // for use within one pass
    // Of a constant: it stands for a value that was worked out at run time, so no rule that could
    // change a bit may use it.
    bool is_held;
    uint32_t id; // set by rw_ir_number; 0 for a constant
    rw_location location;
    rw_ir_nodes operands;
    rw_ir_region *region;
    rw_ir_node *previous, *next;
    rw_ir_node *replacement; // what the uses of this value are to become
    rw_ir_node *copy;        // for use within one pass
    union {
        rw_word constant;
        rw_ir_variable *variable;   // READ, DECLARE, LOAD, STORE, SAMPLE, FETCH, LOCATE
        rw_ir_construct *construct; // IF, BLOCK, LOOP, CALL
        rw_ir_node *target;         // EXIT, REPEAT
        const rw_ir_note *note;     // NOTE
        uint32_t extra_turns;       // TURN: it counts as these and one
        struct {                    // PARAMETER, RESULT
            rw_ir_node *owner;
            uint32_t index;
        };
    };
};

struct rw_ir_function {
    const char *name;
    uint32_t id;      // its place in the module's list, set by rw_ir_number
    rw_ir_node *body; // a BLOCK, which has the function's parameters and results
    // In the source it took a vec3 first, and gave no vec3, as a distance function does.
    bool may_be_distance;
};

// The entry function may have any parameters and results, and runs once for each invocation.
typedef enum rw_ir_domain {
    RW_IR_PIXELS, // it takes a pixel's x and y, and gives those of rw_ir_output
    RW_IR_ARRAYS  // invocations have no neighbours, so DDX and DDY are 0
} rw_ir_domain;

typedef enum rw_ir_output {
    RW_IR_RED,
    RW_IR_GREEN,
    RW_IR_BLUE,
    RW_IR_ALPHA,
    RW_IR_DISCARDED,
    RW_IR_OUTPUT_COUNT
} rw_ir_output;

typedef RW_LIST(rw_ir_function *) rw_ir_functions;

typedef struct rw_ir_module {
    rw_arena *arena;
    rw_ir_domain domain;
    bool has_lone_pixels;      // whose neighbours do other work, so DDX and DDY are 0 for them too
    rw_ir_functions functions; // each after those that it calls
    RW_LIST(rw_ir_variable *) variables;
    RW_LIST(rw_ir_note *) notes;
    rw_ir_function *entry; // NULL in a library
    // Straight-line code that runs once a frame. Its results are the uniform `frame_values`.
    rw_ir_function *setup;
    rw_ir_variable *frame_values;
    uint32_t uniform_size;                // of the whole block, in words
    RW_LIST(struct rw_ir_field *) fields; // set by rw_ir_prune
    RW_LIST(rw_position) stops;           // set by rw_ir_limit_turns
    double skipped_share;                 // of the work, set by rw_ir_skip
    size_t nodes_made;
    size_t most_nodes; // that inlining and unrolling may bring that to
    GHashTable *constants;
} rw_ir_module;

rw_ir_module *rw_ir_module_create(rw_arena *arena);
rw_ir_variable *rw_ir_variable_create(rw_ir_module *module, const char *name, rw_ir_storage storage,
                                      uint32_t size);
// The caller adds it to the module's list.
rw_ir_function *rw_ir_function_create(rw_ir_module *module, const char *name);
// The node stands in no region yet.
rw_ir_node *rw_ir_node_create(rw_ir_module *module, rw_ir_op op, rw_ir_type type);
rw_ir_node *rw_ir_constant(rw_ir_module *module, rw_ir_type type, rw_word value);
// The same constant, held. Any other value is given back.
rw_ir_node *rw_ir_held(rw_ir_module *module, rw_ir_node *value);
rw_ir_node *rw_ir_add_parameter(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type);
rw_ir_node *rw_ir_add_result(rw_ir_module *module, rw_ir_node *construct, rw_ir_type type);

// With no `before`, the node goes to the region's end.
void rw_ir_insert(rw_ir_region *region, rw_ir_node *before, rw_ir_node *node);
void rw_ir_remove(rw_ir_node *node);
void rw_ir_move(rw_ir_region *region, rw_ir_node *before, rw_ir_node *node);

// Removes a value, whose uses get the other one when they are next refreshed.
void rw_ir_replace(rw_ir_node *node, rw_ir_node *replacement);
void rw_ir_refresh(rw_ir_node *node);
void rw_ir_refresh_function(rw_ir_function *function);

// The next node in the order of the text, or NULL after the last one inside `root`.
rw_ir_node *rw_ir_step(const rw_ir_node *node, const rw_ir_node *root);
// The construct in which a value is made.
const rw_ir_node *rw_ir_home(const rw_ir_node *value);
bool rw_ir_is_inside(const rw_ir_node *value, const rw_ir_node *construct);

// Gives every node, parameter and result an id from 1, and returns the first that is unused.
uint32_t rw_ir_number(rw_ir_module *module);
void rw_ir_gather_exits(rw_ir_module *module, rw_ir_function *function);
// An estimate of the machine code for a construct and all within it.
uint32_t rw_ir_cost(const rw_ir_node *construct);
uint32_t rw_ir_module_cost(const rw_ir_module *module);
// An estimate of what a code generator has to deal with, in instructions. It also counts what costs
// nothing to run: blocks, and the values that are passed between them.
uint64_t rw_ir_own_bulk(const rw_ir_node *node);
// The same with all within it.
uint64_t rw_ir_bulk(const rw_ir_node *root);
uint64_t rw_ir_module_bulk(const rw_ir_module *module);
// A guess at the instructions that one pixel runs.
double rw_ir_work(rw_ir_module *module);
// The same for every construct and call, by id. The caller frees it.
double *rw_ir_work_by_node(rw_ir_module *module);
// A guess at how often one pixel calls each function, by id. The caller frees it.
double *rw_ir_calls_by_function(rw_ir_module *module);
// A guess at how often a construct's regions run, each time that it is entered.
uint32_t rw_ir_usual_turns(const rw_ir_node *construct);
bool rw_ir_has_derivatives(const rw_ir_module *module);
bool rw_ir_has_op(const rw_ir_module *module, rw_ir_op op);
// Sets a flag for each channel whose texels are read.
void rw_ir_find_channels(const rw_ir_module *module, bool reads[RW_CHANNEL_COUNT]);

static inline bool rw_ir_is_pure(const rw_ir_node *node) {
    return rw_ir_op_has(node->op, RW_IR_PURE);
}
static inline bool rw_ir_is_constant(const rw_ir_node *node) {
    return node->op == RW_OP_CONSTANT;
}

static inline bool rw_ir_is_literal(const rw_ir_node *node) {
    return node->op == RW_OP_CONSTANT && !node->is_held;
}

static inline bool rw_ir_has_regions(const rw_ir_node *node) {
    return node->op == RW_OP_IF || node->op == RW_OP_BLOCK || node->op == RW_OP_LOOP;
}

static inline bool rw_ir_has_results(const rw_ir_node *node) {
    return rw_ir_has_regions(node) || node->op == RW_OP_CALL;
}

static inline bool rw_ir_has_variable(const rw_ir_node *node) {
    return node->op == RW_OP_READ || node->op == RW_OP_DECLARE || node->op == RW_OP_LOAD ||
           node->op == RW_OP_STORE || node->op == RW_OP_SAMPLE || node->op == RW_OP_FETCH ||
           node->op == RW_OP_LOCATE;
}

static inline bool rw_ir_is_shared(const rw_ir_variable *variable) {
    return variable->storage != RW_IR_PIXEL && variable->storage != RW_IR_SPILL;
}

static inline bool rw_ir_is_spill(const rw_ir_node *node) {
    return rw_ir_has_variable(node) && node->variable->storage == RW_IR_SPILL;
}

static inline rw_ir_node *rw_ir_operand(const rw_ir_node *node, uint32_t index) {
    return node->operands.items[index];
}

// The only region of a block or a loop.
static inline rw_ir_region *rw_ir_body(const rw_ir_node *construct) {
    return &construct->construct->regions[0];
}

// The construct that a node stands in, or NULL for the body of a function.
static inline rw_ir_node *rw_ir_parent(const rw_ir_node *node) {
    return node->region ? node->region->owner : NULL;
}

static inline bool rw_ir_is_exit_of(const rw_ir_node *node, const rw_ir_node *construct) {
    return node->op == RW_OP_EXIT && node->target == construct;
}

// A loop that is known to end runs this far past the limit, so that the blame can fall on an
// endless one around it.
enum {
    RW_TURNS_OF_GRACE = 1 << 16
};

static inline uint32_t rw_turns_of_grace(const rw_ir_node *turn) {
    return rw_ir_parent(turn)->construct->most_turns ? RW_TURNS_OF_GRACE : 0;
}

// The nodes of one region. The current one may be removed or moved.
#define RW_IR_EACH(name, region)                                                                   \
    for (rw_ir_node *name = (region)->first, *name##_next;                                         \
         (name) && (name##_next = (name)->next, true); (name) = name##_next)

// The nodes at every depth inside a construct. The current one may be removed or moved if it has
// no regions.
#define RW_IR_EACH_WITHIN(name, root)                                                              \
    for (rw_ir_node *name = rw_ir_step(root, root), *name##_next;                                  \
         (name) && (name##_next = rw_ir_step(name, root), true); (name) = name##_next)

// A node, which need not be a construct, and then all within it.
#define RW_IR_EACH_OF(name, root)                                                                  \
    for (rw_ir_node *name = (root); name;                                                          \
         (name) = rw_ir_has_regions(root) ? rw_ir_step(name, root) : NULL)

#endif
