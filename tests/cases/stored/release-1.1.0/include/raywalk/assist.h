// What an editor asks about a text: its errors, and what its names mean.
//
// Offsets count bytes of the text. What a question gives lives until the next question to that
// document, or its next update. Nothing here writes a file or starts another program.
#ifndef RAYWALK_ASSIST_H
#define RAYWALK_ASSIST_H

#include "raywalk/render.h"

typedef struct rw_document rw_document;

typedef struct rw_document_desc {
    // Its `path` and `text` are the document's, and here a `text_size` of 0 is an empty text. A tab
    // of a folder is checked with the rest of the folder.
    rw_shader_desc shader;
    // The path of a shader that includes it. If that one does, the text is checked as a part of it.
    const char *includer;
    RW_RESERVED(4);
} rw_document_desc;

// A stretch of a file, with all the text that it lies in.
typedef struct rw_text_span {
    const char *path, *text;
    size_t size;
    size_t begin, end;
    bool is_builtin; // the file is inside raywalk, and the path is such as "raywalk/noise.glsl"
} rw_text_span;

typedef struct rw_problem {
    rw_diagnostic diagnostic;
    rw_text_span span;
    bool is_addition; // to the last problem before it that is not one
    RW_RESERVED(2);
} rw_problem;

typedef enum rw_name_kind {
    RW_NAME_VARIABLE,
    RW_NAME_CONSTANT,
    RW_NAME_FUNCTION,
    RW_NAME_TYPE,
    RW_NAME_MEMBER,
    RW_NAME_MACRO,
    RW_NAME_KEYWORD,
} rw_name_kind;

// The texts are UTF-8, and none of them is markup.
typedef struct rw_meaning {
    const char *name;
    rw_name_kind kind;
    const char *declaration;   // in GLSL
    const char *comment;       // or NULL
    rw_text_span place, whole; // of the declared name and of its declaration; the path may be NULL
    // Of a function, or of a macro that takes some. Each is a part of the declaration.
    const char *const *parameters;
    size_t parameter_count;
    RW_RESERVED(4);
} rw_meaning;

typedef struct rw_meanings {
    const rw_meaning *items;
    size_t count;
    rw_text_span word;        // that was asked about
    size_t chosen, parameter; // of a call: the overload that fits, and the argument being written
    bool may_have_value;      // an inquiry could say more
} rw_meanings;

RW_API rw_document *rw_document_create(void);
RW_API void rw_document_destroy(rw_document *document);

// Checks a new text. If that cannot even be preprocessed, names keep their earlier meanings. It
// fails only for a missing argument, path or text: a shader's faults are the document's problems.
RW_API bool rw_document_update(rw_document *document, const rw_document_desc *desc, rw_log *log);

// These three give what lives until the next update. A problem may be in another file, and an error
// in an included file is also given at the #include.
RW_API const rw_problem *rw_document_problems(const rw_document *document, size_t *count);
// The file or folder that it was checked as; NULL before the first update.
RW_API const char *rw_document_shader(const rw_document *document);
RW_API bool rw_document_reads(const rw_document *document, const char *path);

// The name at an offset: one meaning, a built-in function's overloads, or none. On an #include it
// gives the file.
RW_API const rw_meanings *rw_document_explain(rw_document *document, size_t offset);
// What may be written there.
RW_API const rw_meanings *rw_document_complete(rw_document *document, size_t offset);
// The overloads of the call whose brackets are round the offset.
RW_API const rw_meanings *rw_document_signatures(rw_document *document, size_t offset);
// What the document declares outside its functions.
RW_API const rw_meanings *rw_document_symbols(rw_document *document);

// A probe of one pixel. It has its own copy of the document, so another thread may run it.
typedef struct rw_inquiry rw_inquiry;

typedef struct rw_inquiry_desc {
    uint32_t width, height; // default 1280 by 720
    bool has_pixel;         // default: the middle
    uint32_t x, y;
    double time;
    double seconds;      // that it may take; default 3
    uint64_t loop_limit; // default 100,000
    RW_RESERVED(4);
} rw_inquiry_desc;

RW_API rw_inquiry *rw_inquiry_create(const rw_document *document, const rw_inquiry_desc *desc,
                                     rw_log *log);
RW_API void rw_inquiry_destroy(rw_inquiry *inquiry);
// Call it once. If it fails, the reason takes the place of each value.
RW_API void rw_inquiry_run(rw_inquiry *inquiry);
// Any thread may call this at any time.
RW_API void rw_inquiry_cancel(rw_inquiry *inquiry);

// A sentence on the value of the name at an offset, or NULL. The inquiry must have been made since
// the last update, and have run. This leaves the last answer alive.
RW_API const char *rw_document_value(rw_document *document, const rw_inquiry *inquiry,
                                     size_t offset);

#endif
