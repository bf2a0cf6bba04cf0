// Tokens, and the names that they spell.
#ifndef RW_FRONT_TOKEN_H
#define RW_FRONT_TOKEN_H

#include "base/source.h"

// The columns: name; spelling; precedence as a binary operator; the operator that it assigns with.
// A spelling comes before those that it starts with.
// clang-format off
#define RW_PUNCTUATORS(X) \
    X(OPEN_PAREN,     "(",   0,  END) \
    X(CLOSE_PAREN,    ")",   0,  END) \
    X(COMMA,          ",",   0,  END) \
    X(SEMICOLON,      ";",   0,  END) \
    X(DOT,            ".",   0,  END) \
    X(OPEN_BRACKET,   "[",   0,  END) \
    X(CLOSE_BRACKET,  "]",   0,  END) \
    X(OPEN_BRACE,     "{",   0,  END) \
    X(CLOSE_BRACE,    "}",   0,  END) \
    X(QUESTION,       "?",   0,  END) \
    X(COLON,          ":",   0,  END) \
    X(TILDE,          "~",   0,  END) \
    X(LEFT_ASSIGN,    "<<=", 0,  SHIFT_LEFT) \
    X(RIGHT_ASSIGN,   ">>=", 0,  SHIFT_RIGHT) \
    X(PLUS_ASSIGN,    "+=",  0,  PLUS) \
    X(MINUS_ASSIGN,   "-=",  0,  MINUS) \
    X(STAR_ASSIGN,    "*=",  0,  STAR) \
    X(SLASH_ASSIGN,   "/=",  0,  SLASH) \
    X(PERCENT_ASSIGN, "%=",  0,  PERCENT) \
    X(AND_ASSIGN,     "&=",  0,  AMPERSAND) \
    X(OR_ASSIGN,      "|=",  0,  BAR) \
    X(XOR_ASSIGN,     "^=",  0,  CARET) \
    X(INCREMENT,      "++",  0,  END) \
    X(DECREMENT,      "--",  0,  END) \
    X(PASTE,          "##",  0,  END) \
    X(OR,             "||",  1,  END) \
    X(XOR,            "^^",  2,  END) \
    X(AND,            "&&",  3,  END) \
    X(BAR,            "|",   4,  END) \
    X(CARET,          "^",   5,  END) \
    X(AMPERSAND,      "&",   6,  END) \
    X(EQUAL,          "==",  7,  END) \
    X(NOT_EQUAL,      "!=",  7,  END) \
    X(SHIFT_LEFT,     "<<",  9,  END) \
    X(SHIFT_RIGHT,    ">>",  9,  END) \
    X(LESS_EQUAL,     "<=",  8,  END) \
    X(GREATER_EQUAL,  ">=",  8,  END) \
    X(LESS,           "<",   8,  END) \
    X(GREATER,        ">",   8,  END) \
    X(PLUS,           "+",   10, END) \
    X(MINUS,          "-",   10, END) \
    X(STAR,           "*",   11, END) \
    X(SLASH,          "/",   11, END) \
    X(PERCENT,        "%",   11, END) \
    X(ASSIGN,         "=",   0,  ASSIGN) \
    X(BANG,           "!",   0,  END) \
    X(HASH,           "#",   0,  END)

// Those from CASE on are ordinary names in GLSL ES 1.00, so only their place makes them keywords.
#define RW_KEYWORDS(X) \
    X(IF, "if") X(ELSE, "else") X(FOR, "for") X(WHILE, "while") X(DO, "do") X(SWITCH, "switch") \
    X(DEFAULT, "default") X(BREAK, "break") X(CONTINUE, "continue") X(RETURN, "return") \
    X(DISCARD, "discard") X(TRUE, "true") X(FALSE, "false") X(STRUCT, "struct") \
    X(PRECISION, "precision") X(CONST, "const") X(UNIFORM, "uniform") X(VARYING, "varying") \
    X(ATTRIBUTE, "attribute") X(IN, "in") X(OUT, "out") X(INOUT, "inout") X(LOWP, "lowp") \
    X(MEDIUMP, "mediump") X(HIGHP, "highp") X(INVARIANT, "invariant") \
    X(CASE, "case") X(LAYOUT, "layout") X(FLAT, "flat") X(SMOOTH, "smooth") X(CENTROID, "centroid")
// clang-format on

#define RW_TOKEN_ENUMERATOR(name, ...) RW_TOKEN_##name,
#define RW_KEYWORD_ENUMERATOR(name, ...) RW_KEYWORD_##name,

typedef enum __attribute__((packed)) rw_token_kind {
    RW_TOKEN_END,
    RW_TOKEN_NEWLINE,
    RW_TOKEN_NAME,
    RW_TOKEN_NUMBER,
    RW_TOKEN_STRAY, // a byte that is not GLSL; an error only if it reaches the parser
    RW_PUNCTUATORS(RW_TOKEN_ENUMERATOR) RW_TOKEN_KIND_COUNT
} rw_token_kind;

typedef enum rw_keyword {
    RW_KEYWORD_NONE,
    RW_KEYWORD_RESERVED,
    RW_KEYWORDS(RW_KEYWORD_ENUMERATOR)
} rw_keyword;

typedef struct rw_punctuator {
    const char *spelling;
    uint32_t precedence;
    rw_token_kind assigns_with;
} rw_punctuator;

extern const rw_punctuator rw_punctuators[RW_TOKEN_KIND_COUNT];

// There is one for each spelling, and it holds whatever the spelling means at the moment.
typedef struct rw_name {
    const char *text;
    uint32_t length;
    rw_keyword keyword;
    uint32_t use_count;                // among the shader's preprocessed tokens
    bool is_spoilt;                    // by an error, so that more about it would be echoes
    bool is_tested;                    // by a conditional directive of the shader's, skipped or not
    const struct rw_name *declared_as; // the type, if it is a uniform, an input or an output
    const struct rw_control *control;  // if an #iUniform declares it
    struct rw_macro *macro;
    struct rw_symbol *symbol;
    const struct rw_builtin *builtin; // the first row of the built-in function
} rw_name;

typedef struct rw_token {
    rw_token_kind kind;
    bool follows_space;
    bool is_spent; // a macro's name met inside that macro, never to be expanded
    rw_location location;
    uint32_t piece; // of the tree, counted from 1; 0 if none is kept
    rw_name *name;  // the spelling of a name, number or stray byte
} rw_token;

typedef struct rw_tokens {
    const rw_token *items;
    uint32_t count;
} rw_tokens;

const char *rw_token_spelling(const rw_token *token);
uint32_t rw_token_length(const rw_token *token);

#endif
