// The checker: finds what each name means and the type of each expression, and refuses what GLSL
// does not allow.
#ifndef RW_FRONT_CHECK_CHECK_H
#define RW_FRONT_CHECK_CHECK_H

#include "front/tree.h"

// The wrapper's names lie outside the shader's globals, so a shader may take any of them.
typedef enum rw_scope {
    RW_SCOPE_WRAPPER,
    RW_SCOPE_GLOBAL
} rw_scope;

typedef struct rw_checker {
    rw_front *front;
    rw_unit *unit;
    struct rw_lowerer *lowerer;   // works out constant expressions
    RW_LIST(rw_symbol *) symbols; // in scope, the innermost last
    uint32_t scope;
    rw_glsl_function *function; // being checked, or the unit's `startup`
    uint32_t depth;
    uint32_t loops, switches; // around the current statement
    bool has_returned;
    uint32_t earlier_failures; // before the item was parsed
} rw_checker;

// Starts in the wrapper's scope.
rw_checker *rw_checker_create(rw_front *front);
// Gives the function that it declares or defines, or NULL.
const rw_glsl_function *rw_check_item(rw_checker *checker, rw_statement *item);
// Refuses recursion, and measures how deep and wide each function's calls go.
void rw_check_calls(rw_checker *checker);

// Once all is checked: gives the shader's only `in vec2` the place in the picture.
void rw_feed_lone_input(rw_checker *checker);

void rw_open_scope(rw_checker *checker);
void rw_close_scope(rw_checker *checker);

// The rest is shared by the checker's own files.

// What a step of checking works on.
typedef struct rw_checked {
    rw_statement *statement;
    rw_expression *expression;
    rw_declaration *declaration;
    rw_declarator *declarator;
    rw_glsl_function *function;
    const rw_type *type; // that a step is given, or gives
    rw_symbol *symbol;   // that it gives
    bool is_misfit;      // it found a value and a type that differ
} rw_checked;

typedef void rw_check_step(rw_checker *checker, rw_checked *part);

// If the front end recovers, an error in the step comes back here, as false.
bool rw_try(rw_checker *checker, rw_check_step *step, rw_checked *part);
bool rw_try_expression(rw_checker *checker, rw_expression *expression);
// Refuses a name that is not declared, or only gives up on the expression if that has been said.
// The message has the name between two texts, and then advice, or else `otherwise`.
_Noreturn void rw_refuse_name(rw_checker *checker, rw_name *name, rw_location location,
                              rw_suggestion *nearest, const char *before, const char *after,
                              const char *otherwise);
// Its place, for a message that is about all of it.
rw_location rw_blame(rw_front *front, const rw_expression *expression);

// A name whose declaration has failed. It has no type, and nothing is said of its uses.
void rw_declare_spoilt(rw_checker *checker, rw_symbol_kind kind, rw_name *name,
                       rw_location location);
rw_symbol *rw_declare(rw_checker *checker, rw_symbol_kind kind, rw_name *name,
                      rw_location location);
// Offers every name of a kind that is in scope.
void rw_offer_symbols(const rw_checker *checker, rw_suggestion *nearest, rw_symbol_kind kind);

// Joins a uniform or an input of the shader's to the wrapper's variable for it, if there is one.
void rw_find_provider(rw_checker *checker, rw_symbol *input);
// Desktop GLSL declares gl_FragCoord again to give it a layout. False for any other declarator.
bool rw_redeclare_builtin(rw_checker *checker, const rw_declaration *declaration,
                          rw_declarator *declarator);

const rw_type *rw_check_type(rw_checker *checker, const rw_type_syntax *syntax);
const rw_type *rw_with_sizes(rw_checker *checker, const rw_type *type, rw_expressions sizes,
                             rw_location where);
void rw_require_complete(rw_checker *checker, const rw_type *type, rw_location where);
void rw_check_declaration(rw_checker *checker, rw_declaration *declaration);
void rw_check_function_body(rw_checker *checker, rw_glsl_function *function);

const rw_type *rw_check_expression(rw_checker *checker, rw_expression *expression);
void rw_check_condition(rw_checker *checker, rw_expression *condition);
void rw_check_writable(rw_checker *checker, const rw_expression *target);
// Checks that a value can be stored as `wanted`. `role` is the name of what takes it, or NULL.
void rw_check_fits(rw_checker *checker, const rw_expression *value, const rw_type *wanted,
                   const char *role);
// The value of a checked expression that must be a constant int or uint.
int64_t rw_constant_integer(rw_checker *checker, const rw_expression *expression, const char *role);
// Checks the operands, and makes the expression constant if they all are.
void rw_check_operands(rw_checker *checker, rw_expression *expression);

const rw_type *rw_binary_type(rw_checker *checker, rw_token_kind operation, const rw_type *left,
                              const rw_type *right, rw_location where) __attribute__((nonnull));
void rw_note_conversion(rw_checker *checker, const rw_type *from, const rw_type *to,
                        rw_location where);

// Refuses a call of a name that is not declared. The arguments need not have been checked.
void rw_check_callee(rw_checker *checker, const rw_expression *call);
void rw_check_application(rw_checker *checker, rw_expression *call);
// With its operands checked.
void rw_check_constructor(rw_checker *checker, rw_expression *call, const rw_type *type);
void rw_check_list(rw_checker *checker, rw_expression *list, const rw_type *type);

#endif
