// Hovers. One that may have a value waits for a probe, which runs on a thread of its own while the
// server goes on with other messages. The probe is kept until a text or the pixel changes.
#include "cli/lsp.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
    PATIENCE_MS = 2000, // after which a hover is given without its value
    MOST_OVERLOADS = 6
};

typedef struct {
    lsp_question question;
    gint64 deadline;
} waiting_hover;

struct lsp_prober {
    rw_inquiry_desc pixel;
    GArray *waiting; // of waiting_hover, the oldest first
    rw_inquiry *inquiry;
    const lsp_file *file; // that the inquiry is of; NULL once it is out of date
    GThread *thread;      // while it runs
    int ended[2];         // a pipe, through which the thread sends a byte
};

lsp_prober *lsp_prober_create(void) {
    lsp_prober prober = {0};
    if (!g_unix_open_pipe(prober.ended, FD_CLOEXEC, NULL)) {
        return NULL;
    }
    prober.waiting = g_array_new(FALSE, FALSE, sizeof(waiting_hover));
    return g_memdup2(&prober, sizeof prober);
}

int lsp_prober_descriptor(const lsp_prober *prober) {
    return prober->ended[0];
}

static void join_if_ended(lsp_prober *prober, int milliseconds) {
    char byte = 0;
    if (prober->thread &&
        poll(&(struct pollfd){.fd = prober->ended[0], .events = POLLIN}, 1, milliseconds) > 0 &&
        read(prober->ended[0], &byte, 1) == 1) {
        g_thread_join(g_steal_pointer(&prober->thread));
    }
}

bool lsp_prober_destroy(lsp_prober *prober) {
    if (prober->thread) {
        rw_inquiry_cancel(prober->inquiry);
        join_if_ended(prober, PATIENCE_MS);
    }
    if (prober->thread) {
        return false;
    }
    for (guint i = 0; i < prober->waiting->len; i++) {
        json_decref(g_array_index(prober->waiting, waiting_hover, i).question.id);
    }
    g_array_unref(prober->waiting);
    rw_inquiry_destroy(prober->inquiry);
    close(prober->ended[0]);
    close(prober->ended[1]);
    g_free(prober);
    return true;
}

static gpointer run_inquiry(gpointer data) {
    const lsp_prober *prober = data;
    rw_inquiry_run(prober->inquiry);
    while (write(prober->ended[1], "", 1) < 0 && errno == EINTR) {
    }
    return NULL;
}

static void start_inquiry(lsp_prober *prober, const lsp_file *file) {
    rw_inquiry_destroy(prober->inquiry);
    prober->inquiry = rw_inquiry_create(file->document, &prober->pixel, NULL);
    prober->thread = g_thread_try_new("probe", run_inquiry, prober, NULL);
    prober->file = prober->thread ? file : NULL;
}

// The fence is longer than any run of backquotes that the code could close it with.
static void append_code(const lsp_server *server, GString *text, const rw_meanings *found) {
    g_autoptr(GString) code = g_string_new(NULL);
    for (size_t i = 0; i < MIN(found->count, MOST_OVERLOADS); i++) {
        g_string_append_printf(code, "%s\n", found->items[i].declaration);
    }
    if (found->count > MOST_OVERLOADS) {
        g_string_append_printf(code, "// and %zu more\n", found->count - MOST_OVERLOADS);
    }
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(code->str, fence->str)) {
        g_string_append_c(fence, '`');
    }
    if (server->shows_markdown) {
        g_string_append_printf(text, "%sglsl\n%s%s", fence->str, code->str, fence->str);
    } else {
        g_string_append(text, g_strchomp(code->str));
    }
}

static bool has_values(const lsp_prober *prober, const lsp_file *file) {
    return prober->file == file && !prober->thread;
}

static void answer(lsp_server *server, lsp_question question) {
    rw_document *document = question.file->document;
    const rw_meanings *found = rw_document_explain(document, question.offset);
    if (!found->count) {
        lsp_reply(server, question.id, NULL);
        return;
    }
    const char *value = NULL;
    if (found->may_have_value && has_values(server->prober, question.file)) {
        value = rw_document_value(document, server->prober->inquiry, question.offset);
    } else if (found->may_have_value && found->items->kind == RW_NAME_VARIABLE) {
        value = "Its value is still being worked out";
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_code(server, text, found);
    if (found->items->comment) {
        lsp_append_prose(server, g_string_append(text, "\n\n"), found->items->comment);
    }
    if (value) {
        g_autofree char *shown =
            (char *)cli_translate(server->context, &(rw_diagnostic){.message = value}).message;
        lsp_append_prose(server, g_string_append(text, "\n\n"), shown);
    }
    lsp_reply(server, question.id,
              json_pack("{s:o, s:o}", "contents", lsp_markup(server, text->str), "range",
                        lsp_range(server, &(lsp_cursor){0}, found->word)));
}

static void stop_waiting(lsp_prober *prober, guint index) {
    json_decref(g_array_index(prober->waiting, waiting_hover, index).question.id);
    g_array_remove_index(prober->waiting, index);
}

int lsp_tend_hovers(lsp_server *server) {
    lsp_prober *prober = server->prober;
    join_if_ended(prober, 0);
    while (prober->waiting->len) {
        waiting_hover first = g_array_index(prober->waiting, waiting_hover, 0);
        gint64 left = first.deadline - g_get_monotonic_time();
        if (left > 0 && !has_values(prober, first.question.file)) {
            if (!prober->thread) {
                start_inquiry(prober, first.question.file);
            }
            return (int)(left / G_TIME_SPAN_MILLISECOND) + 1;
        }
        answer(server, first.question);
        stop_waiting(prober, 0);
    }
    return -1;
}

void lsp_forget_values(lsp_server *server) {
    lsp_prober *prober = server->prober;
    while (prober->waiting->len) {
        answer(server, g_array_index(prober->waiting, waiting_hover, 0).question);
        stop_waiting(prober, 0);
    }
    if (prober->thread) {
        rw_inquiry_cancel(prober->inquiry);
    }
    prober->file = NULL;
}

void lsp_hover(lsp_server *server, lsp_question question) {
    if (has_values(server->prober, question.file) ||
        !rw_document_explain(question.file->document, question.offset)->may_have_value) {
        answer(server, question);
        return;
    }
    json_incref(question.id);
    waiting_hover hover = {question,
                           g_get_monotonic_time() + PATIENCE_MS * G_TIME_SPAN_MILLISECOND};
    g_array_append_val(server->prober->waiting, hover);
}

void lsp_cancel(lsp_server *server, json_t *parameters) {
    json_t *id = json_object_get(parameters, "id");
    for (guint i = 0; i < server->prober->waiting->len; i++) {
        if (json_equal(g_array_index(server->prober->waiting, waiting_hover, i).question.id, id)) {
            lsp_refuse(server, id, LSP_CANCELLED, "the request was cancelled");
            stop_waiting(server->prober, i);
            return;
        }
    }
}

// What is left out or empty has its default. What is wrong has too, and the user is told.
static bool read_pair(lsp_server *server, json_t *settings, const char *name, uint32_t *first,
                      uint32_t *second) {
    json_t *pair = json_object_get(settings, name);
    int x = -1;
    int y = -1;
    if (!pair || json_is_null(pair) || (json_is_array(pair) && !json_array_size(pair))) {
        return false;
    }
    if (json_unpack(pair, "[i, i!]", &x, &y) != 0 || MIN(x, y) < 0 ||
        MAX(x, y) > RW_MAX_PICTURE_SIDE) {
        lsp_notify(
            server, "window/showMessage",
            json_pack(
                "{s:i, s:o}", "type", 2, "message",
                json_sprintf("raywalk's '%s' takes two whole numbers, such as [640, 360]", name)));
        return false;
    }
    *first = (uint32_t)x;
    *second = (uint32_t)y;
    return true;
}

void lsp_set_pixel(lsp_server *server, json_t *settings) {
    lsp_forget_values(server);
    rw_inquiry_desc pixel = {.time = json_number_value(json_object_get(settings, "time"))};
    pixel.has_pixel = read_pair(server, settings, "pixel", &pixel.x, &pixel.y);
    read_pair(server, settings, "size", &pixel.width, &pixel.height);
    server->prober->pixel = pixel;
}
