// What the steps of an export share. They decide what is needed, attach edits to its tokens, and
// print the text as it was written, but for those edits.
#ifndef RW_EXPORT_EXPORTER_H
#define RW_EXPORT_EXPORTER_H

#include "front/tree.h"
#include "render/renderer.h"

// What is printed for a token. Any text may be NULL.
typedef struct rw_edit {
    const char *text; // in place of its spelling
    const char *before, *after;
    const char *outer_before, *outer_after; // which may stand outside the macro that gave it
    bool is_removed;
    bool needs_expanding; // it cannot be made in a macro's definition or arguments
} rw_edit;

// A statement that gives a global its value for each pixel.
typedef struct rw_start_line {
    const char *text;
    rw_position place;
} rw_start_line;

// A channel of raywalk's, as one of the browser's.
typedef struct rw_slot {
    const rw_type *type; // NULL if it is free
    uint32_t channel;
    const char *name; // of the first sampler that reads it
} rw_slot;

typedef struct rw_sampler_use {
    const rw_expression *expression;
    uint32_t channel;
    const char *name;
} rw_sampler_use;

typedef struct rw_exporter {
    rw_arena *arena;
    rw_log *log;
    bool has_failed;
    rw_renderer *renderer;
    const rw_node *node;
    const rw_tree *tree;
    const rw_sources *sources;
    const char *title;
    rw_frame frame;

    bool is_page;
    bool is_traced; // the entry gives the mean light of some samples
    bool jitters;   // the entry is run at several places in a pixel
    bool is_direct; // the shader's own entry serves as mainImage
    uint32_t samples;
    const rw_glsl_function *entry, *develop;

    GHashTable *mentions; // from a token
    GHashTable *homes;    // from a global, a type's symbol or a function, to the item that has it
    GHashTable *structs;  // from a type to its symbol
    GHashTable *reached;  // symbols, functions, and the items that are printed
    RW_LIST(const rw_expression *) values; // of our variables, which are printed apart from them
    GHashTable *names;                     // from a symbol or function to its new name
    GHashTable *taken;                     // the names that have been made up
    GHashTable *edits;                     // from a token

    GHashTable *choosers; // the types that have helpers for ?:, by their spellings
    const char *helpers;  // that come before all else
    RW_LIST(rw_sampler_use) sampler_uses;
    rw_slot slots[RW_CHANNEL_COUNT];
    RW_LIST(rw_start_line) start;
    RW_LIST(const rw_symbol *) sliders;
    bool has_camera, has_discard;
} rw_exporter;

// Text, and for each of its lines the place that it came from, or 0.
typedef struct rw_text {
    rw_arena *arena;
    GString *bytes;
    RW_LIST(rw_position) lines;
    rw_position place;
} rw_text;

#define RW_FORMAT(state, ...) rw_arena_printf((state)->arena, __VA_ARGS__)

// export.c. Only the first refusal is reported.
void rw_refuse(rw_exporter *state, rw_location location, const char *format, ...) RW_PRINTF(3);
bool rw_is_ours(const rw_exporter *state, rw_location location);

// reach.c
void rw_find_reach(rw_exporter *state);
bool rw_is_reached(const rw_exporter *state, const void *thing);
// Whether an item is printed as a new declaration for each of its variables that is reached.
bool rw_is_redeclared(const rw_exporter *state, const rw_item *item);
typedef RW_LIST(const rw_symbol *) rw_symbols;
rw_symbols rw_variables_of(const rw_exporter *state, const rw_item *item);

// hosts.c
// What the browser has in a global's place, or NULL.
const char *rw_stand_in(const rw_exporter *state, const rw_symbol *symbol);
bool rw_is_site_name(const char *name);
// The wrapper's variable that gives an input its value, or NULL.
const rw_symbol *rw_feeder_of(const rw_exporter *state, const rw_symbol *input);
// The first value of a wrapper's variable, through any that only pass it on. NULL if it has none.
const rw_expression *rw_first_value(const rw_exporter *state, const rw_symbol *symbol);
bool rw_is_part_of(const rw_exporter *state, const rw_uniform *uniform, const rw_symbol *symbol);
// NULL if it is not in the block of uniforms.
const rw_word *rw_words_of(const rw_exporter *state, const rw_symbol *symbol);

// edits.c
const rw_edit *rw_find_edit(const rw_exporter *state, const rw_token *token);
rw_edit *rw_edit_of(rw_exporter *state, const rw_token *token);
void rw_remove_tokens(rw_exporter *state, const rw_token *first, const rw_token *end);
void rw_replace_tokens(rw_exporter *state, const rw_token *first, const rw_token *end,
                       const char *text);
void rw_wrap_tokens(rw_exporter *state, const rw_token *first, const rw_token *end,
                    const char *before, const char *after);
// With its edit, but not what stands outside.
const char *rw_spell_token(const rw_exporter *state, const rw_token *token);
// On one line, with their edits and no macros.
const char *rw_spell_tokens(const rw_exporter *state, const rw_token *first, const rw_token *end);

// values.c
const char *rw_spell_float(const rw_exporter *state, float value);
const char *rw_spell_type(const rw_exporter *state, const rw_type *type);
const char *rw_spell_variable(const rw_exporter *state, const rw_type *type, const char *name);
// NULL stands for zeros.
const char *rw_spell_value(const rw_exporter *state, const rw_type *type, const rw_word *words);

// names.c
void rw_choose_names(rw_exporter *state);
const char *rw_name_of(const rw_exporter *state, const rw_symbol *symbol);
const char *rw_name_of_function(const rw_exporter *state, const rw_glsl_function *function);
const char *rw_name_of_member(const rw_exporter *state, const rw_name *name);
// One that nothing else has.
const char *rw_fresh_name(rw_exporter *state, const char *wanted);

// expressions.c. The value may be NULL, and so may the type that it is to be converted to.
void rw_rewrite_value(rw_exporter *state, const rw_expression *value, const rw_type *wanted);

// statements.c
void rw_rewrite_declaration(rw_exporter *state, const rw_declaration *declaration);
void rw_rewrite_function(rw_exporter *state, const rw_item *item);

// channels.c
// Whether it names a channel, or describes one, and so has been dealt with.
bool rw_rewrite_sampler(rw_exporter *state, const rw_expression *expression);
void rw_assign_channels(rw_exporter *state);
// NULL if nothing that the slot's sampler can read is on it.
const rw_feed *rw_feed_of(const rw_exporter *state, const rw_slot *slot);
void rw_describe_channels(const rw_exporter *state, rw_text *text);

// globals.c
void rw_rewrite_globals(rw_exporter *state);

// camera.c
// The value that one of our uniforms takes from the moving camera, or NULL.
const char *rw_camera_value(const rw_exporter *state, const rw_symbol *symbol);
void rw_print_camera(const rw_exporter *state, rw_text *text);

// entry.c
void rw_choose_entry(rw_exporter *state);
void rw_rewrite_entry(rw_exporter *state);
// With `is_flat`, the shader's own macros are expanded too.
rw_text rw_print_shader(rw_exporter *state, bool is_flat);

// text.c
rw_text rw_text_create(rw_arena *arena);
void rw_put_bytes(rw_text *text, const char *bytes, size_t size);
void rw_put(rw_text *text, const char *words);
void rw_put_format(rw_text *text, const char *format, ...) RW_PRINTF(2);
void rw_put_text(rw_text *text, const rw_text *more);
// One of the files of web/.
void rw_put_file(rw_text *text, const char *name);
void rw_trim_line(rw_text *text);
// These leave it at the start of a line, and of one after an empty line.
void rw_end_line(rw_text *text);
void rw_end_paragraph(rw_text *text);
bool rw_is_between_paragraphs(const rw_text *text);
// As UTF-8 that a browser's compiler takes, with the same lines.
const char *rw_finish_text(const rw_text *text);

// macros.c
typedef struct rw_patches rw_patches;
// The edits that can be made where macros are defined and used, without expanding them.
const rw_patches *rw_find_patches(const rw_exporter *state);
bool rw_must_expand(const rw_exporter *state, const rw_patches *patches, const rw_piece *use);
void rw_put_patched(rw_text *text, const rw_patches *patches, const rw_piece *piece);
void rw_put_directive(const rw_exporter *state, rw_text *text, const rw_patches *patches,
                      const rw_piece *piece);
// Whether the shader defines a macro that is the browser's.
bool rw_has_reserved_macro(const rw_exporter *state);
// So that they cannot change this text, which is to follow them.
void rw_undefine_macros(const rw_exporter *state, rw_text *text, const char *following);

// print.c
void rw_print_our_item(const rw_exporter *state, rw_text *text, const rw_item *item);
void rw_print_users_text(const rw_exporter *state, rw_text *text, bool is_flat);

// guard.c. The shader, once it has been compiled by a browser's rules; NULL if it is refused.
const char *rw_print_checked(rw_exporter *state);

// page.c
const char *rw_write_page(rw_exporter *state, const char *shader);

#endif
