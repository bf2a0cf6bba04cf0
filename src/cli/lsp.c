// raywalk lsp: waits for messages and hands each to its method.
//
// Files are checked only while no message waits, so a burst of edits costs one check.
#include "cli/lsp.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

enum {
    SYNC_INCREMENTAL = 2
};

static bool lists(json_t *array, const char *word) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (g_strcmp0(json_string_value(json_array_get(array, i)), word) == 0) {
            return true;
        }
    }
    return false;
}

// The path has dots between its keys.
static json_t *capability(json_t *parameters, const char *path) {
    json_t *value = json_object_get(parameters, "capabilities");
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key; key++) {
        value = json_object_get(value, *key);
    }
    return value;
}

static void initialize(lsp_server *server, json_t *id, json_t *parameters) {
    server->is_initialized = true;
    server->counts_bytes = lists(capability(parameters, "general.positionEncodings"), "utf-8");
    server->shows_markdown =
        lists(capability(parameters, "textDocument.hover.contentFormat"), "markdown");
    server->nests_symbols = json_is_true(
        capability(parameters, "textDocument.documentSymbol.hierarchicalDocumentSymbolSupport"));
    server->takes_label_offsets = json_is_true(capability(
        parameters,
        "textDocument.signatureHelp.signatureInformation.parameterInformation.labelOffsetSupport"));
    lsp_set_pixel(server, json_object_get(parameters, "initializationOptions"));
    json_t *offers = json_pack(
        "{s:s, s:{s:b, s:i, s:b}, s:b, s:b, s:b, s:{s:[s]}, s:{s:[s, s]}}", "positionEncoding",
        server->counts_bytes ? "utf-8" : "utf-16", "textDocumentSync", "openClose", true, "change",
        SYNC_INCREMENTAL, "save", true, "hoverProvider", true, "definitionProvider", true,
        "documentSymbolProvider", true, "completionProvider", "triggerCharacters", ".",
        "signatureHelpProvider", "triggerCharacters", "(", ",");
    lsp_reply(server, id,
              json_pack("{s:o, s:{s:s, s:s}}", "capabilities", offers, "serverInfo", "name",
                        "raywalk", "version", RW_VERSION));
}

static void configure(lsp_server *server, json_t *parameters) {
    json_t *settings = json_object_get(json_object_get(parameters, "settings"), "raywalk");
    if (json_is_object(settings)) {
        lsp_set_pixel(server, settings);
    }
}

static const struct {
    const char *method;
    void (*obey)(lsp_server *server, json_t *parameters);
} notifications[] = {{"textDocument/didOpen", lsp_open},
                     {"textDocument/didChange", lsp_change},
                     {"textDocument/didClose", lsp_close},
                     {"textDocument/didSave", lsp_reload},
                     {"workspace/didChangeWatchedFiles", lsp_reload},
                     {"workspace/didChangeConfiguration", configure},
                     {"$/cancelRequest", lsp_cancel}};

typedef struct {
    const char *method;
    void (*answer)(lsp_server *server, lsp_question question);
    bool has_position;
} request;

static const request requests[] = {{"textDocument/hover", lsp_hover, true},
                                   {"textDocument/completion", lsp_complete, true},
                                   {"textDocument/signatureHelp", lsp_signatures, true},
                                   {"textDocument/definition", lsp_define, true},
                                   {"textDocument/documentSymbol", lsp_list_symbols, false}};

static void ask(lsp_server *server, const request *kind, json_t *id, json_t *parameters) {
    lsp_question question = {.id = id, .file = lsp_find_file(server, parameters)};
    if (!question.file) {
        lsp_refuse(server, id, LSP_INVALID_PARAMS, "that document is not open");
    } else if (kind->has_position &&
               !lsp_offset(server, question.file->text, json_object_get(parameters, "position"),
                           &question.offset)) {
        lsp_refuse(server, id, LSP_INVALID_PARAMS, "a position has a line and a character, from 0");
    } else {
        lsp_refresh(server, question.file);
        kind->answer(server, question);
    }
}

static void answer(lsp_server *server, const char *method, json_t *id, json_t *parameters) {
    bool initializes = g_str_equal(method, "initialize");
    if (server->is_shut_down || (initializes && server->is_initialized)) {
        lsp_refuse(server, id, LSP_INVALID_REQUEST,
                   server->is_shut_down ? "the server has been shut down"
                                        : "the server is already initialized");
    } else if (initializes) {
        initialize(server, id, parameters);
    } else if (!server->is_initialized) {
        lsp_refuse(server, id, LSP_NOT_INITIALIZED, "'initialize' must come first");
    } else if (g_str_equal(method, "shutdown")) {
        lsp_forget_values(server);
        server->is_shut_down = true;
        lsp_reply(server, id, json_null());
    } else {
        for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
            if (g_str_equal(method, requests[i].method)) {
                ask(server, &requests[i], id, parameters);
                return;
            }
        }
        lsp_refuse(server, id, LSP_METHOD_NOT_FOUND, "there is no such method");
    }
}

static void handle(lsp_server *server, json_t *message) {
    const char *method = json_string_value(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    json_t *parameters = json_object_get(message, "params");
    bool has_good_id = json_is_string(id) || json_is_number(id);
    if (!method && id &&
        (json_object_get(message, "result") || json_object_get(message, "error"))) {
        return; // a response, although the server asks nothing
    }
    if (!method || (id && !has_good_id)) {
        lsp_refuse(server, has_good_id ? id : NULL, LSP_INVALID_REQUEST,
                   "a request is an object with a method, and a number or a string as its id");
    } else if (id) {
        answer(server, method, id, parameters);
    } else if (g_str_equal(method, "exit")) {
        server->has_ended = true;
    } else if (server->is_initialized && !server->is_shut_down) {
        for (size_t i = 0; i < G_N_ELEMENTS(notifications); i++) {
            if (g_str_equal(method, notifications[i].method)) {
                notifications[i].obey(server, parameters);
            }
        }
    }
}

static void serve(lsp_server *server) {
    bool is_busy = false;
    while (!server->has_ended) {
        int patience = lsp_tend_hovers(server);
        struct pollfd watched[] = {{.fd = server->input, .events = POLLIN},
                                   {.fd = lsp_prober_descriptor(server->prober), .events = POLLIN}};
        if (poll(watched, G_N_ELEMENTS(watched), is_busy ? 0 : patience) < 0 && errno != EINTR) {
            return;
        }
        if (!watched[0].revents) {
            is_busy = !server->is_shut_down && lsp_catch_up(server);
            continue;
        }
        lsp_read(server);
        for (json_t *message; !server->has_ended && (message = lsp_next_message(server));) {
            handle(server, message);
            json_decref(message);
        }
        is_busy = true;
    }
}

// A shader that names /dev/stdin must not eat messages, and what a driver prints is not one.
static bool take_streams(lsp_server *server) {
    server->input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    server->output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    bool is_taken = server->input >= 0 && server->output >= 0 && nothing >= 0 &&
                    dup2(nothing, STDIN_FILENO) >= 0 && dup2(nothing, STDOUT_FILENO) >= 0;
    if (nothing > STDERR_FILENO) {
        close(nothing);
    }
    return is_taken;
}

cli_status cli_lsp(cli_context *context) {
    lsp_server server = {.context = context};
    server.prober = take_streams(&server) ? lsp_prober_create() : NULL;
    if (!server.prober) {
        rw_log_error(context->log, RW_CODE_CANNOT_READ, NULL, "cannot start the server: %s",
                     g_strerror(errno));
        return CLI_FAILED;
    }
    (void)signal(SIGPIPE, SIG_IGN);
    const char *cache = context->options.storage.cache_folder;
    g_autofree char *library = cache ? g_build_filename(cache, "glsl-" RW_VERSION, NULL) : NULL;
    server.library_folder = library ? g_canonicalize_filename(library, NULL) : NULL;
    server.unread = g_string_new(NULL);
    server.files = g_ptr_array_new_with_free_func(lsp_free_file);
    server.published = json_object();
    serve(&server);
    // The protocol gives status 1 to a conversation that ends without a shutdown.
    cli_status status = server.is_shut_down || !server.is_initialized ? CLI_DONE : CLI_FAILED;
    if (!lsp_prober_destroy(server.prober)) {
        _exit((int)status);
    }
    g_ptr_array_unref(server.files);
    json_decref(server.published);
    g_string_free(server.unread, TRUE);
    g_free(server.library_folder);
    return status;
}
