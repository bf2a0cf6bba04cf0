// JSON-RPC messages, each after a header that gives its length.
#include "cli/lsp.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#define LENGTH_FIELD "content-length:"

enum {
    CHUNK_BYTES = 1 << 16,
    LONGEST_HEADER = 1 << 13,
    LONGEST_MESSAGE = 1 << 28,
    ESCAPE_BYTES = 6 // of \uXXXX
};

void lsp_read(lsp_server *server) {
    char chunk[CHUNK_BYTES];
    ssize_t count = read(server->input, chunk, sizeof chunk);
    if (count > 0) {
        g_string_append_len(server->unread, chunk, count);
    } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
        server->has_ended = true;
    }
}

static void send_message(lsp_server *server, json_t *message) {
    json_object_set_new(message, "jsonrpc", json_string("2.0"));
    g_autofree char *body = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    g_autofree char *whole = g_strdup_printf("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    for (size_t sent = 0, size = strlen(whole); sent < size && !server->has_ended;) {
        ssize_t count = write(server->output, whole + sent, size - sent);
        if (count >= 0) {
            sent += (size_t)count;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = server->output, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            server->has_ended = true;
        }
    }
}

void lsp_reply(lsp_server *server, json_t *id, json_t *result) {
    send_message(server, json_pack("{s:O, s:o?}", "id", id, "result", result));
}

void lsp_notify(lsp_server *server, const char *method, json_t *parameters) {
    send_message(server, json_pack("{s:s, s:o?}", "method", method, "params", parameters));
}

void lsp_refuse(lsp_server *server, json_t *id, lsp_error code, const char *message) {
    send_message(server, json_pack("{s:O?, s:{s:i, s:o}}", "id", id, "error", "code", code,
                                   "message", lsp_string(message)));
}

json_t *lsp_string(const char *text) {
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

// 1 for the escape of a surrogate pair's first half, 2 for that of its second, and otherwise 0.
static int half_at(const char *text, size_t left) {
    if (left < ESCAPE_BYTES || g_ascii_strncasecmp(text, "\\ud", 3) != 0 || text[1] != 'u') {
        return 0;
    }
    int digit = g_ascii_xdigit_value(text[3]);
    return digit >= 0xC ? 2 : digit >= 0x8;
}

// An editor's text may hold half of a pair, which jansson refuses. To lose that edit would put all
// later ones in the wrong place, so it becomes U+FFFD, which is one unit too.
static void mend_surrogates(char *text, size_t size) {
    for (size_t at = 0; at < size; at++) {
        if (text[at] != '\\') {
            continue;
        }
        int half = half_at(text + at, size - at);
        if (half == 1 && half_at(text + at + ESCAPE_BYTES, size - at - ESCAPE_BYTES) == 2) {
            at += ESCAPE_BYTES;
        } else if (half) {
            memset(text + at + 2, 'f', 3);
            text[at + ESCAPE_BYTES - 1] = 'd';
        }
        at++;
    }
}

// The field is looked for anywhere, so that the next header is found after a body of wrong length.
static bool read_length(const char *header, size_t size, guint64 *length) {
    size_t field = strlen(LENGTH_FIELD);
    for (size_t at = 0; at + field <= size; at++) {
        if (g_ascii_strncasecmp(header + at, LENGTH_FIELD, field) == 0) {
            const char *value = header + at + field;
            g_autofree char *digits = g_strstrip(g_strndup(value, strcspn(value, "\r")));
            return g_ascii_string_to_unsigned(digits, 10, 0, LONGEST_MESSAGE, length, NULL);
        }
    }
    return false;
}

// With the empty line after it; 0 if that has not come yet.
static size_t measure_header(const GString *unread) {
    for (size_t end = 4; end <= unread->len; end++) {
        if (memcmp(unread->str + end - 4, "\r\n\r\n", 4) == 0 || end == LONGEST_HEADER) {
            return end;
        }
    }
    return 0;
}

json_t *lsp_next_message(lsp_server *server) {
    GString *unread = server->unread;
    for (size_t header; (header = measure_header(unread));) {
        guint64 length = 0;
        if (!read_length(unread->str, header, &length)) {
            g_string_erase(unread, 0, (gssize)header);
            lsp_refuse(server, NULL, LSP_PARSE_ERROR,
                       "a header needs a Content-Length of up to 256 MiB");
            continue;
        }
        if (unread->len - header < length) {
            return NULL;
        }
        json_error_t error;
        mend_surrogates(unread->str + header, length);
        json_t *message =
            json_loadb(unread->str + header, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &error);
        g_string_erase(unread, 0, (gssize)(header + length));
        if (message) {
            return message;
        }
        lsp_refuse(server, NULL, LSP_PARSE_ERROR, error.text);
    }
    return NULL;
}
