// Lowering: the checked tree becomes IR. Every variable becomes an IR variable under its own name,
// and rw_ir_promote makes SSA values of them later.
#ifndef RW_FRONT_LOWER_LOWER_H
#define RW_FRONT_LOWER_LOWER_H

#include "front/ast.h"
#include "ir/builder.h"

typedef enum rw_value_kind {
    RW_VALUE_WORDS,    // already read
    RW_VALUE_VARIABLE, // in `variable`, from the word `index` on
    RW_VALUE_PICK,     // the words `picks` of `whole`
    RW_VALUE_CHOICE,   // the component or column `index` of `whole`, chosen at run time
} rw_value_kind;

// A value, or the place where it is. A place is read only when an operation needs it, after all
// that operation's operands have had their effects, so `a + (a = 3.)` is 6, as in browsers.
struct rw_value {
    rw_value_kind kind;
    uint8_t picks[4];
    const rw_type *type;
    rw_ir_node *index;
    union {
        rw_ir_node **words;
        rw_ir_variable *variable;
        const rw_value *whole;
    };
};

typedef struct rw_lowerer {
    rw_front *front;
    rw_unit *unit;
    rw_ir_builder builder;
    rw_glsl_function *function;
    rw_ir_node *break_target, *continue_target;
    const rw_ir_note *noted_loop; // the innermost, within the function
    rw_ir_function *scratch;      // takes the code of rw_fold
    rw_value discarded, turns_since_discard;
    rw_value shown; // a vec4, if an expression takes the colour's place
    rw_ir_variable *texels[RW_CHANNEL_COUNT];
    bool has_warned_of[RW_CHANNEL_COUNT];
    size_t pixel_words, shared_words, words_made;
} rw_lowerer;

rw_lowerer *rw_lowerer_create(rw_front *front, rw_unit *unit);
// Fills the program: its module and uniforms.
void rw_lower_unit(rw_lowerer *lowerer);
// The value of an expression as `type`, if it folds to a constant, and otherwise NULL.
rw_value *rw_fold(rw_lowerer *lowerer, const rw_expression *expression, const rw_type *type);

// The rest is shared by lowering's own files.

// Such a value is never read into words: it is copied and compared by loops.
bool rw_is_large(const rw_type *type);
// Its words are still to be filled in.
rw_value rw_new_words(rw_lowerer *lowerer, const rw_type *type);
rw_value rw_scalar_value(rw_lowerer *lowerer, const rw_type *type, rw_ir_node *word);
rw_value rw_new_variable(rw_lowerer *lowerer, const char *name, const rw_type *type,
                         rw_ir_storage storage);
// A variable for one pixel, declared at the cursor.
rw_value rw_new_local(rw_lowerer *lowerer, const char *name, const rw_type *type);
rw_value *rw_keep(rw_lowerer *lowerer, rw_value value);
bool rw_is_known(rw_value value);
// The words of known values, one after another, as a table.
rw_value rw_new_table(rw_lowerer *lowerer, const rw_type *type, const rw_value *parts,
                      uint32_t count);
rw_word rw_known_word(rw_value value, uint32_t word);

// Gives words, unless the value is large.
rw_value rw_read(rw_lowerer *lowerer, rw_value value);
// Reads, and converts a numeric value to the base of `type`.
rw_value rw_read_as(rw_lowerer *lowerer, rw_value value, const rw_type *type);
void rw_write(rw_lowerer *lowerer, rw_value place, rw_value value);
rw_ir_node *rw_equal(rw_lowerer *lowerer, rw_value a, rw_value b);
rw_value rw_part(rw_lowerer *lowerer, rw_value whole, const rw_type *type, uint32_t offset);
// The index is clamped.
rw_value rw_element(rw_lowerer *lowerer, rw_value whole, rw_value index);
rw_value rw_swizzle(rw_lowerer *lowerer, rw_value whole, const rw_type *type,
                    const uint8_t *components);

rw_value rw_lower_expression(rw_lowerer *lowerer, const rw_expression *expression);
// Lowers the operands in order, without reading them.
rw_value *rw_lower_operands(rw_lowerer *lowerer, const rw_expression *expression);
rw_ir_node *rw_lower_condition(rw_lowerer *lowerer, const rw_expression *condition);
rw_value rw_lower_binary(rw_lowerer *lowerer, rw_token_kind operation, const rw_type *type,
                         rw_value left, rw_value right);
rw_ir_node *rw_lower_comparison(rw_ir_builder *builder, rw_token_kind operation, rw_base base,
                                rw_ir_node *a, rw_ir_node *b);
rw_ir_node *rw_lower_dot(rw_ir_builder *builder, rw_ir_node *const *a, rw_ir_node *const *b,
                         uint32_t count);
rw_value rw_lower_constructor(rw_lowerer *lowerer, const rw_expression *call);
rw_value rw_lower_call(rw_lowerer *lowerer, rw_glsl_function *callee, const rw_value *arguments);

void rw_lower_function(rw_lowerer *lowerer, rw_glsl_function *function);
// Ends an entry function that passes its parameters to the unit's `main`, and gives all that does.
void rw_lower_array_entry(rw_lowerer *lowerer, rw_ir_node *body);
// With no value, a function that has a result gives zero.
void rw_lower_return(rw_lowerer *lowerer, const rw_value *value);
void rw_lower_statement(rw_lowerer *lowerer, const rw_statement *statement);
// Gives a variable its place: a constant if it is never changed and `may_fold`, or else a variable.
void rw_place_variable(rw_lowerer *lowerer, rw_symbol *symbol, bool may_fold);
void rw_lower_initializer(rw_lowerer *lowerer, const rw_symbol *symbol);

// These are the uniforms, inputs and samplers, of the shader and of its wrapper.
void rw_place_input(rw_lowerer *lowerer, rw_symbol *symbol);
// Gives one the value that its host usually has for it, unless the user has set another.
void rw_feed_input(rw_lowerer *lowerer, rw_symbol *symbol);
// At each use of a global. The first says so if nothing feeds it, and refuses what cannot be fed.
void rw_use_global(rw_lowerer *lowerer, rw_symbol *symbol, rw_location location);

// Moves the cursor into a region, and returns where it was.
static inline rw_ir_builder rw_enter(rw_lowerer *lowerer, rw_ir_node *construct, uint32_t region) {
    rw_ir_builder outer = lowerer->builder;
    lowerer->builder = rw_ir_builder_inside(&outer, construct, region);
    return outer;
}

// Whether the code before the cursor has left its region.
static inline bool rw_has_left(const rw_lowerer *lowerer) {
    const rw_ir_node *last = lowerer->builder.region->last;
    return last && rw_ir_op_has(last->op, RW_IR_ENDS_REGION);
}

#endif
