// What the parts of the editor's assistance share.
#ifndef RW_ASSIST_DOCUMENT_H
#define RW_ASSIST_DOCUMENT_H

#include "front/tree.h"
#include "load/project.h"
#include "raywalk/assist.h"

typedef struct rw_inclusion {
    const rw_source *from, *found;
    const char *name;
} rw_inclusion;

// One check of one text.
typedef struct rw_analysis {
    rw_arena *arena;
    const char *path, *text; // the document's
    size_t size;
    rw_shader_desc shader; // that was loaded, without a budget
    rw_sources *sources;   // NULL if it could not be loaded
    RW_LIST(rw_inclusion) inclusions;
    RW_LIST(rw_problem) problems;
    bool has_errors;
    // Of the first pass that has the document's text.
    const rw_source *source;
    rw_pass pass;
    const rw_tree *tree;
} rw_analysis;

struct rw_document {
    rw_analysis *latest;
    rw_analysis *known;          // the last that has a tree; it may be the same one, or NULL
    size_t same_start, same_end; // how many bytes their texts share at each end
    const char *code;            // the latest text, with blanks for its comments
    rw_arena *scratch;           // of the last question
};

// What a name stands for. Only one of the pointers after the name is set, but for a member's owner.
typedef struct rw_entity {
    const char *name;
    const rw_symbol *symbol;
    const rw_glsl_function *function;
    const rw_piece *macro;
    const rw_builtin *builtin;
    const rw_type *member, *owner; // the type of a member or swizzle, and what it is a part of
} rw_entity;

typedef RW_LIST(rw_entity) rw_entities;
typedef RW_LIST(rw_meaning) rw_meaning_list;

// analysis.c
rw_analysis *rw_analyse(const rw_document_desc *desc);
rw_shader_desc rw_copy_shader(rw_arena *arena, const rw_shader_desc *shader);
bool rw_is_document(const rw_analysis *analysis, const rw_source *source);

// problems.c. Without sources, the files that the log names are read again.
void rw_list_problems(rw_analysis *analysis, const rw_log *log);
// The line of `from` that has the inclusion; its path is NULL if none is found.
rw_text_span rw_span_of_inclusion(const rw_inclusion *inclusion);

// document.c. The first two go between the latest text and the known tree.
rw_position rw_position_of(const rw_document *document, size_t offset);
rw_text_span rw_span_of(const rw_document *document, rw_position begin, rw_position end);
rw_text_span rw_word_at(const rw_document *document, size_t offset);
const char *rw_text_of(const rw_document *document, rw_text_span span);
// The offset after the last byte before `offset` that is neither blank nor in a comment.
size_t rw_skip_back(const rw_document *document, size_t offset);
// Frees the last answer.
void rw_begin_question(rw_document *document);
// The offset at which a line starts, counted from 1.
size_t rw_line_start(const char *text, size_t size, uint32_t number);

static inline bool rw_is_word_byte(char byte) {
    return g_ascii_isalnum(byte) || byte == '_';
}

// scope.c. All of these need a known tree.
// What can be named at an offset. Later ones hide earlier ones.
rw_entities rw_names_in_scope(const rw_document *document, size_t offset);
// Its name is NULL if there is none.
rw_entity rw_look_up(const rw_entities *scope, const char *name);
rw_entity rw_entity_at(const rw_document *document, rw_text_span word);

// operand.c. The type of what stands before the dot that precedes `offset`, or NULL.
const rw_type *rw_type_before_dot(const rw_document *document, const rw_entities *scope,
                                  size_t offset);
// The type of a member or swizzle, or NULL.
const rw_type *rw_type_of_part(const rw_type *whole, const char *name);
bool rw_follows_dot(const rw_document *document, size_t offset);

// meaning.c. It adds one meaning, or for a built-in function one for each overload.
void rw_describe_entity(const rw_document *document, rw_entity entity, rw_meaning_list *list);

// glossary.c
typedef struct rw_gloss {
    const char *name;
    const char *parameters; // of a function: their names, with blanks between them
    const char *sentence;
} rw_gloss;

const rw_gloss *rw_find_gloss(const char *name);

#endif
