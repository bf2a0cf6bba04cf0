// The syntax tree. The parser builds it, and the checker fills in what the names and types are.
//
// Whatever is written as a flat run (a + b + c, else if, ?: after ?:) is a list here, so the depth
// of the tree stays within the limit on nesting however long the run is.
#ifndef RW_FRONT_AST_H
#define RW_FRONT_AST_H

#include "front/types.h"

typedef struct rw_expression rw_expression;
typedef struct rw_statement rw_statement;
typedef struct rw_declaration rw_declaration;
typedef struct rw_glsl_function rw_glsl_function;
typedef struct rw_symbol rw_symbol;
typedef struct rw_builtin rw_builtin;
typedef struct rw_value rw_value;

typedef RW_LIST(rw_expression *) rw_expressions;
typedef RW_LIST(rw_statement *) rw_statements;
typedef RW_LIST(rw_declaration *) rw_declarations;

typedef struct rw_type_syntax {
    rw_name *name;         // NULL for a struct with no name
    const rw_token *token; // that name, or what stands in its place
    rw_location location;
    rw_declarations members; // if a struct is defined here
    rw_expressions sizes;    // of an array, outermost first; NULL where one is left out
} rw_type_syntax;

typedef enum __attribute__((packed)) rw_expression_kind {
    RW_EXPRESSION_LITERAL,
    RW_EXPRESSION_NAME,
    RW_EXPRESSION_PREFIX,  // `operation` on one operand
    RW_EXPRESSION_POSTFIX, // ++ or --
    RW_EXPRESSION_CHAIN,   // operands from left to right, each after the first with a `link`
    RW_EXPRESSION_ASSIGN,  // `operation` is ASSIGN, or the operator that it assigns with
    RW_EXPRESSION_CHOICE,  // condition, value, condition, value, ..., the value otherwise
    RW_EXPRESSION_INDEX,
    RW_EXPRESSION_LENGTH,
    RW_EXPRESSION_FIELD, // the checker makes it one of the next two
    RW_EXPRESSION_MEMBER,
    RW_EXPRESSION_SWIZZLE,
    RW_EXPRESSION_APPLY, // name(...); the checker makes it one of the next three
    RW_EXPRESSION_CALL,
    RW_EXPRESSION_BUILTIN,
    RW_EXPRESSION_CONSTRUCT,
    RW_EXPRESSION_LIST, // {...}; the checker makes it CONSTRUCT
} rw_expression_kind;

// How an operand of a chain joins those before it.
typedef struct rw_link {
    rw_token_kind operation;
    const rw_token *token;
    rw_location location;
    const rw_type *type; // of the chain up to here
} rw_link;

struct rw_expression {
    rw_expression_kind kind;
    rw_token_kind operation;
    bool is_constant;
    bool has_effects; // it may write a variable or run a function of the shader's
    rw_location location;
    const rw_token *first, *end; // without any brackets round the whole
    const rw_type *type;
    rw_expressions operands;
    rw_link *link;
    const rw_leniency *lost_fraction; // a division within it, if it is still a whole number
    union {
        rw_word literal;
        rw_name *name; // NAME and FIELD, until checked
        rw_symbol *symbol;
        rw_type_syntax *callee; // APPLY
        rw_glsl_function *function;
        const rw_member *member;
        uint8_t components[4];
        struct {
            const rw_builtin *builtin;
            const rw_type *generic; // what the T of its row stands for
        };
    };
};

typedef enum rw_qualifiers {
    RW_QUALIFIER_CONST = 1 << 0,
    RW_QUALIFIER_UNIFORM = 1 << 1,
    RW_QUALIFIER_IN = 1 << 2, // also `varying`
    RW_QUALIFIER_OUT = 1 << 3,
} rw_qualifiers;

typedef struct rw_declarator {
    rw_name *name; // NULL for a parameter with no name
    const rw_token *token;
    rw_location location;
    rw_expressions sizes;
    const rw_token *assign, *end; // of the '=' and the value, if there is one
    rw_expression *initializer;
    rw_symbol *symbol;
} rw_declarator;

// What matters here of layout(...).
typedef struct rw_layout {
    bool has_location;
    uint32_t location;
    bool is_inverted, is_centred; // gl_FragCoord starts at the top; is whole in a pixel's middle
} rw_layout;

struct rw_declaration {
    rw_qualifiers qualifiers;
    rw_layout layout;
    const rw_token *first, *after_qualifiers;
    rw_location location;
    rw_type_syntax type;
    bool is_block; // uniform Name { ... }; or the same with `in`
    RW_LIST(rw_declarator *) declarators;
};

typedef enum rw_statement_kind {
    RW_STATEMENT_EXPRESSION,
    RW_STATEMENT_DECLARATION,
    RW_STATEMENT_FUNCTION, // `declaration` has its result and name; a prototype has no `body`
    RW_STATEMENT_BLOCK,
    RW_STATEMENT_IF, // a child for each of the `conditions`, and one more if there is an `else`
    RW_STATEMENT_LOOP,
    RW_STATEMENT_DO,
    RW_STATEMENT_SWITCH,
    RW_STATEMENT_CASE, // `default` has no expression
    RW_STATEMENT_BREAK,
    RW_STATEMENT_CONTINUE,
    RW_STATEMENT_RETURN,
    RW_STATEMENT_DISCARD,
} rw_statement_kind;

struct rw_statement {
    rw_statement_kind kind;
    const rw_token *first;
    rw_location location;
    rw_expression *expression;   // also a loop's condition, which may be missing
    rw_declaration *declaration; // also the variable that a loop's condition declares
    rw_statements children;
    rw_expressions conditions;
    rw_declarations parameters;
    rw_statement *start; // of a `for`
    rw_expression *step;
    rw_statement *body;
    uint32_t label; // of a case
};

typedef enum rw_symbol_kind {
    RW_SYMBOL_VARIABLE,
    RW_SYMBOL_TYPE,
    RW_SYMBOL_FUNCTIONS
} rw_symbol_kind;

struct rw_symbol {
    rw_symbol_kind kind;
    rw_name *name;
    rw_location location;
    uint32_t scope;
    rw_symbol *hidden; // what the name meant before
    const rw_type *type;
    RW_LIST(rw_glsl_function *) overloads;

    rw_qualifiers qualifiers;
    bool is_input; // a uniform or a varying, which the shader cannot write
    bool is_global, is_written;
    bool is_named;  // in any expression
    bool is_read;   // by code that has been lowered
    bool is_double; // of a type
    rw_layout layout;
    rw_expression *initializer;
    rw_symbol *provider;      // the wrapper's variable that an input is
    rw_symbol *usual;         // or that it takes its value from, unless the user sets it
    const uint32_t *channels; // of a sampler or an array of them, once it is placed
    rw_value *value;          // set by the checker for a constant, and otherwise by lowering
};

typedef struct rw_call_site {
    rw_glsl_function *callee;
    rw_location location;
    uint32_t depth; // of the statements and expressions around it
} rw_call_site;

typedef struct rw_global_use {
    rw_symbol *symbol;
    rw_location location;
    bool is_write;
} rw_global_use;

typedef enum rw_visit {
    RW_VISIT_NOT_YET,
    RW_VISIT_UNDER_WAY,
    RW_VISIT_DONE
} rw_visit;

struct rw_glsl_function {
    rw_name *name;
    rw_location location;
    const rw_type *result;
    RW_LIST(rw_symbol *) parameters;
    rw_statement *body;

    RW_LIST(rw_call_site) calls;
    RW_LIST(rw_global_use) global_uses;
    rw_visit visit;
    uint32_t depth;      // of nesting, with that of the functions it calls
    uint32_t call_count; // how many calls one call of it can lead to, without loops

    rw_ir_function *lowered;
    rw_value *large_result;
};

// A whole checked shader.
typedef struct rw_unit {
    RW_LIST(rw_symbol *) globals;
    RW_LIST(rw_glsl_function *) functions;
    rw_glsl_function startup; // stands for the initialisers of the globals, as a caller
    rw_glsl_function *main;   // or the function for arrays; NULL in a library
    const rw_symbol *output;  // that is drawn, once it is lowered
    bool has_discard, has_derivatives;
} rw_unit;

#endif
