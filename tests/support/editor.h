// A small client of `raywalk lsp`. A benchmark uses it too, so it aborts where a test would fail.
#ifndef RW_TESTS_EDITOR_H
#define RW_TESTS_EDITOR_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct editor {
    GPid server;
    FILE *to, *from;
    int last_id, version;
    json_t *diagnostics; // from a URI to what was last published for it
    json_t *message;     // the last that was received
} editor;

// The words are the server's command line. Its cache is the folder "cache".
editor *editor_start(const char *const *words);
// Closes the server's input, and gives its exit status.
int editor_stop(editor *client);
void editor_send_text(editor *client, const char *body);
// These take over the parameters. What is received lives until the next message is.
void editor_notify(editor *client, const char *method, json_t *parameters);
int editor_send_request(editor *client, const char *method, json_t *parameters);
json_t *editor_receive(editor *client);
// The next message that is not a notification.
json_t *editor_await_response(editor *client);
json_t *editor_ask(editor *client, const char *method, json_t *parameters);

void editor_open(editor *client, const char *uri, const char *text);
// With no range, the text replaces the whole.
void editor_change(editor *client, const char *uri, json_t *range, const char *text);
json_t *editor_range(int line, int character, int end_line, int end_character);
json_t *editor_place(const char *uri, int line, int character);
// Waits for the diagnostics of the version that was last sent, which must be of that URI.
json_t *editor_await_check(editor *client, const char *uri);
long editor_resident_kilobytes(const editor *client);

#endif
