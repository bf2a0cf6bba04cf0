// The language server. lsp.c has its loop and its life, lsp_wire.c reads and writes messages,
// lsp_text.c converts positions and URIs, lsp_files.c keeps the open files and their diagnostics,
// lsp_answers.c answers questions about names, and lsp_hover.c runs the probe.
#ifndef RW_CLI_LSP_H
#define RW_CLI_LSP_H

#include "cli/cli.h"

#include <jansson.h>

typedef enum lsp_error {
    LSP_PARSE_ERROR = -32700,
    LSP_INVALID_REQUEST = -32600,
    LSP_METHOD_NOT_FOUND = -32601,
    LSP_INVALID_PARAMS = -32602,
    LSP_NOT_INITIALIZED = -32002,
    LSP_CANCELLED = -32800
} lsp_error;

typedef struct lsp_file {
    char *uri;
    char *path; // for a buffer that has no file, a name made from its URI
    GString *text;
    json_int_t version;
    char *includer; // the last shader that was seen to read it
    rw_document *document;
    bool is_stale; // the document has not seen the latest texts
} lsp_file;

typedef struct lsp_prober lsp_prober;

typedef struct lsp_server {
    cli_context *context;
    int input, output;
    GString *unread;
    bool is_initialized, is_shut_down, has_ended;
    bool counts_bytes; // in positions, and not UTF-16's units
    bool shows_markdown, nests_symbols, takes_label_offsets;
    GPtrArray *files;
    json_t *published; // from a URI to the diagnostics that it has
    bool must_publish;
    char *library_folder; // where raywalk's own GLSL is written to be opened, or NULL
    lsp_prober *prober;
} lsp_server;

// A request about a place in an open file, which is not stale.
typedef struct lsp_question {
    json_t *id;
    lsp_file *file;
    size_t offset;
} lsp_question;

// Reads what has arrived. At the input's end, the server has ended.
void lsp_read(lsp_server *server);
// The next whole message, or NULL. What is malformed is answered here.
json_t *lsp_next_message(lsp_server *server);
// These two take over the result and the parameters.
void lsp_reply(lsp_server *server, json_t *id, json_t *result);
void lsp_notify(lsp_server *server, const char *method, json_t *parameters);
void lsp_refuse(lsp_server *server, json_t *id, lsp_error code, const char *message);
// Null for NULL. Bytes that are not UTF-8 are replaced.
json_t *lsp_string(const char *text);

// Where the last conversion ended, so that a list in order is converted in one pass over its text.
typedef struct lsp_cursor {
    const char *text;
    size_t line, start;
} lsp_cursor;

// False if it is not a position. One past the end of its line or the text is moved back.
bool lsp_offset(const lsp_server *server, const GString *text, json_t *position, size_t *offset);
json_t *lsp_range(const lsp_server *server, lsp_cursor *cursor, rw_text_span span);
char *lsp_path_of_uri(const char *uri);
// The one that the client uses, if the file is open.
char *lsp_uri_of_path(const lsp_server *server, const char *path);
// NULL if it has no file that can be opened.
json_t *lsp_location(const lsp_server *server, rw_text_span span);
// Plain text, in which Markdown finds nothing to obey.
void lsp_append_prose(const lsp_server *server, GString *text, const char *prose);
json_t *lsp_markup(const lsp_server *server, const char *text);

void lsp_free_file(gpointer file);
lsp_file *lsp_find_file(const lsp_server *server, json_t *parameters);
void lsp_open(lsp_server *server, json_t *parameters);
void lsp_change(lsp_server *server, json_t *parameters);
void lsp_close(lsp_server *server, json_t *parameters);
// After a change on the disk.
void lsp_reload(lsp_server *server, json_t *parameters);
void lsp_refresh(lsp_server *server, lsp_file *file);
// Checks one stale file and publishes what has changed. False if there was nothing to do.
bool lsp_catch_up(lsp_server *server);

void lsp_complete(lsp_server *server, lsp_question question);
void lsp_signatures(lsp_server *server, lsp_question question);
void lsp_define(lsp_server *server, lsp_question question);
void lsp_list_symbols(lsp_server *server, lsp_question question);

// NULL if it cannot have a pipe.
lsp_prober *lsp_prober_create(void);
// False if its thread is stuck in a compilation, so that nothing could be freed.
bool lsp_prober_destroy(lsp_prober *prober);
// It can be read when a probe has ended.
int lsp_prober_descriptor(const lsp_prober *prober);
// Answers the hovers that can wait no longer. Gives the milliseconds until the next, or -1.
int lsp_tend_hovers(lsp_server *server);
// Answers all that wait, and forgets the values. Call it before any text changes.
void lsp_forget_values(lsp_server *server);
void lsp_hover(lsp_server *server, lsp_question question);
void lsp_cancel(lsp_server *server, json_t *parameters);
void lsp_set_pixel(lsp_server *server, json_t *settings);

#endif
