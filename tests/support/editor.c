#include "support/editor.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_SILENT_SECONDS = 60 // after which SIGALRM ends a test that would hang
};

editor *editor_start(const char *const *words) {
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "RAYWALK_CACHE", "cache", TRUE);
    editor *client = g_new0(editor, 1);
    int to = -1;
    int from = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)words, environment, G_SPAWN_DO_NOT_REAP_CHILD,
                                  NULL, NULL, &client->server, &to, &from, NULL, NULL)) {
        g_error("cannot start %s", words[0]);
    }
    client->to = fdopen(to, "w");
    client->from = fdopen(from, "r");
    client->diagnostics = json_object();
    return client;
}

int editor_stop(editor *client) {
    int ending = 0;
    (void)fclose(client->to);
    alarm(MOST_SILENT_SECONDS);
    while (fgetc(client->from) != EOF) {
    }
    waitpid(client->server, &ending, 0);
    alarm(0);
    (void)fclose(client->from);
    json_decref(client->diagnostics);
    json_decref(client->message);
    g_free(client);
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : -1;
}

void editor_send_text(editor *client, const char *body) {
    (void)fprintf(client->to, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    (void)fflush(client->to);
}

static void send_message(editor *client, const char *method, json_t *id, json_t *parameters) {
    json_t *message = json_pack("{s:s, s:s, s:o*, s:o*}", "jsonrpc", "2.0", "method", method, "id",
                                id, "params", parameters);
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    editor_send_text(client, body);
    json_decref(message);
}

void editor_notify(editor *client, const char *method, json_t *parameters) {
    send_message(client, method, NULL, parameters);
}

int editor_send_request(editor *client, const char *method, json_t *parameters) {
    send_message(client, method, json_integer(++client->last_id), parameters);
    return client->last_id;
}

json_t *editor_receive(editor *client) {
    char header[64];
    char blank[4];
    alarm(MOST_SILENT_SECONDS);
    if (!fgets(header, sizeof header, client->from) || !fgets(blank, sizeof blank, client->from) ||
        !g_str_has_prefix(header, "Content-Length: ")) {
        g_error("the server has ended, or sent no header");
    }
    size_t size = strtoul(strchr(header, ' '), NULL, 10);
    g_autofree char *body = g_malloc(size);
    json_decref(client->message);
    client->message = json_loadb(body, fread(body, 1, size, client->from), 0, NULL);
    alarm(0);
    if (!client->message) {
        g_error("the server sent what is not JSON");
    }
    json_t *parameters = json_object_get(client->message, "params");
    if (json_object_get(parameters, "diagnostics")) {
        json_object_set(client->diagnostics, json_string_value(json_object_get(parameters, "uri")),
                        parameters);
    }
    return client->message;
}

json_t *editor_await_response(editor *client) {
    while (json_object_get(editor_receive(client), "method")) {
    }
    return client->message;
}

json_t *editor_ask(editor *client, const char *method, json_t *parameters) {
    editor_send_request(client, method, parameters);
    return editor_await_response(client);
}

void editor_open(editor *client, const char *uri, const char *text) {
    editor_notify(client, "textDocument/didOpen",
                  json_pack("{s:{s:s, s:s, s:i, s:s}}", "textDocument", "uri", uri, "languageId",
                            "glsl", "version", ++client->version, "text", text));
}

void editor_change(editor *client, const char *uri, json_t *range, const char *text) {
    editor_notify(client, "textDocument/didChange",
                  json_pack("{s:{s:s, s:i}, s:[{s:o*, s:s}]}", "textDocument", "uri", uri,
                            "version", ++client->version, "contentChanges", "range", range, "text",
                            text));
}

json_t *editor_range(int line, int character, int end_line, int end_character) {
    return json_pack("{s:{s:i, s:i}, s:{s:i, s:i}}", "start", "line", line, "character", character,
                     "end", "line", end_line, "character", end_character);
}

json_t *editor_place(const char *uri, int line, int character) {
    return json_pack("{s:{s:s}, s:{s:i, s:i}}", "textDocument", "uri", uri, "position", "line",
                     line, "character", character);
}

json_t *editor_await_check(editor *client, const char *uri) {
    while (json_integer_value(json_object_get(json_object_get(client->diagnostics, uri),
                                              "version")) != client->version) {
        editor_receive(client);
    }
    return json_object_get(json_object_get(client->diagnostics, uri), "diagnostics");
}

long editor_resident_kilobytes(const editor *client) {
    g_autofree char *path = g_strdup_printf("/proc/%d/status", client->server);
    g_autofree char *status = NULL;
    const char *line =
        g_file_get_contents(path, &status, NULL, NULL) ? strstr(status, "VmRSS:") : NULL;
    if (!line) {
        g_error("cannot read the server's size");
    }
    return strtol(line + strlen("VmRSS:"), NULL, 10);
}
