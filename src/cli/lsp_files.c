// Keeps the texts of the open files, checks them, and publishes their diagnostics.
#include "cli/lsp.h"

#include <string.h>

void lsp_free_file(gpointer file) {
    lsp_file *closed = file;
    rw_document_destroy(closed->document);
    g_string_free(closed->text, TRUE);
    g_free(closed->includer);
    g_free(closed->path);
    g_free(closed->uri);
    g_free(closed);
}

static json_t *field_of(json_t *parameters, const char *name) {
    return json_object_get(json_object_get(parameters, "textDocument"), name);
}

static lsp_file *find_by_uri(const lsp_server *server, const char *uri) {
    for (guint i = 0; uri && i < server->files->len; i++) {
        lsp_file *file = server->files->pdata[i];
        if (g_str_equal(file->uri, uri)) {
            return file;
        }
    }
    return NULL;
}

lsp_file *lsp_find_file(const lsp_server *server, json_t *parameters) {
    return find_by_uri(server, json_string_value(field_of(parameters, "uri")));
}

// The file itself moves to the front, and so is checked first.
static void touch(lsp_server *server, lsp_file *changed) {
    for (guint i = 0; i < server->files->len; i++) {
        lsp_file *file = server->files->pdata[i];
        // One that has been parted from its includer may be included again after this edit.
        file->is_stale = file->is_stale || file == changed ||
                         rw_document_reads(file->document, changed->path) ||
                         g_strcmp0(file->includer, changed->path) == 0;
        if (file == changed) {
            server->files->pdata[i] = server->files->pdata[0];
            server->files->pdata[0] = changed;
        }
    }
}

void lsp_reload(lsp_server *server, G_GNUC_UNUSED json_t *parameters) {
    lsp_forget_values(server);
    for (guint i = 0; i < server->files->len; i++) {
        ((lsp_file *)server->files->pdata[i])->is_stale = true;
    }
}

static void complain(lsp_server *server, const char *message) {
    lsp_notify(server, "window/logMessage", json_pack("{s:i, s:s}", "type", 1, "message", message));
}

void lsp_open(lsp_server *server, json_t *parameters) {
    const char *uri = json_string_value(field_of(parameters, "uri"));
    json_t *text = field_of(parameters, "text");
    if (!uri || !json_is_string(text)) {
        complain(server, "didOpen needs a document with a URI and a text");
        return;
    }
    lsp_close(server, parameters);
    lsp_forget_values(server);
    lsp_file *file = g_new(lsp_file, 1);
    *file = (lsp_file){
        .uri = g_strdup(uri),
        .path = lsp_path_of_uri(uri),
        .text = g_string_new_len(json_string_value(text), (gssize)json_string_length(text)),
        .version = json_integer_value(field_of(parameters, "version")),
        .document = rw_document_create()};
    g_ptr_array_add(server->files, file);
    touch(server, file);
}

static bool apply_change(const lsp_server *server, GString *text, json_t *change) {
    json_t *range = json_object_get(change, "range");
    json_t *inserted = json_object_get(change, "text");
    size_t begin = 0;
    size_t end = text->len;
    if (!json_is_string(inserted) ||
        (range && !json_is_null(range) &&
         (!lsp_offset(server, text, json_object_get(range, "start"), &begin) ||
          !lsp_offset(server, text, json_object_get(range, "end"), &end) || end < begin))) {
        return false;
    }
    g_string_erase(text, (gssize)begin, (gssize)(end - begin));
    g_string_insert_len(text, (gssize)begin, json_string_value(inserted),
                        (gssize)json_string_length(inserted));
    return true;
}

void lsp_change(lsp_server *server, json_t *parameters) {
    lsp_file *file = lsp_find_file(server, parameters);
    if (!file) {
        complain(server, "didChange names a document that is not open");
        return;
    }
    lsp_forget_values(server);
    json_t *changes = json_object_get(parameters, "contentChanges");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        if (!apply_change(server, file->text, json_array_get(changes, i))) {
            complain(server,
                     "a change needs a text, and a range that does not end before it starts");
        }
    }
    file->version = json_integer_value(field_of(parameters, "version"));
    touch(server, file);
}

void lsp_close(lsp_server *server, json_t *parameters) {
    lsp_file *file = lsp_find_file(server, parameters);
    if (file) {
        lsp_forget_values(server);
        touch(server, file);
        g_ptr_array_remove(server->files, file);
        server->must_publish = true;
    }
}

// A file that is not yet a part of some shader becomes a part of the one that is seen to read it.
static bool adopt(const lsp_file *reader, lsp_file *part) {
    const char *shader = rw_document_shader(reader->document);
    const char *own = rw_document_shader(part->document);
    if (reader == part || !shader || (own && !g_str_equal(own, part->path)) ||
        g_str_equal(shader, part->path) || g_strcmp0(shader, part->includer) == 0 ||
        !rw_document_reads(reader->document, part->path)) {
        return false;
    }
    g_free(part->includer);
    part->includer = g_strdup(shader);
    return true;
}

void lsp_refresh(lsp_server *server, lsp_file *file) {
    if (!file->is_stale) {
        return;
    }
    g_autoptr(GArray) overlays = g_array_new(TRUE, TRUE, sizeof(rw_overlay));
    for (guint i = 0; i < server->files->len; i++) {
        const lsp_file *other = server->files->pdata[i];
        rw_overlay overlay = {other->path, other->text->str, other->text->len};
        g_array_append_vals(overlays, &overlay, other != file);
        if (!rw_document_shader(file->document) && !file->includer) {
            adopt(other, file);
        }
    }
    rw_document_desc desc = {.shader = server->context->options.renderer.shader,
                             .includer = file->includer};
    desc.shader.path = file->path;
    desc.shader.text = file->text->str;
    desc.shader.text_size = file->text->len;
    desc.shader.overlays = (const rw_overlay *)overlays->data;
    rw_document_update(file->document, &desc, NULL);
    file->is_stale = false;
    server->must_publish = true;
    for (guint i = 0; i < server->files->len; i++) {
        lsp_file *other = server->files->pdata[i];
        other->is_stale |= adopt(file, other);
    }
}

static json_t *message_of(const lsp_server *server, const rw_problem *problem) {
    g_autofree char *message = (char *)cli_translate(server->context, &problem->diagnostic).message;
    return lsp_string(message);
}

// The additions that follow the problem become its related information.
static json_t *as_diagnostic(const lsp_server *server, const rw_problem *problem,
                             const rw_problem *end) {
    static const int severities[] = {
        [RW_SEVERITY_ERROR] = 1, [RW_SEVERITY_WARNING] = 2, [RW_SEVERITY_NOTE] = 3};
    json_t *related = json_array();
    for (const rw_problem *note = problem + 1; note < end && note->is_addition; note++) {
        json_array_append_new(related,
                              json_pack("{s:o, s:o}", "location", lsp_location(server, note->span),
                                        "message", message_of(server, note)));
    }
    return json_pack("{s:o, s:i, s:s*, s:s, s:o, s:o}", "range",
                     lsp_range(server, &(lsp_cursor){0}, problem->span), "severity",
                     severities[problem->diagnostic.severity], "code",
                     rw_code_name(problem->diagnostic.code), "source", "raywalk", "message",
                     message_of(server, problem), "relatedInformation", related);
}

static json_t *list_for(json_t *lists, const char *uri) {
    if (!json_object_get(lists, uri)) {
        json_object_set_new(lists, uri, json_array());
    }
    return json_object_get(lists, uri);
}

static void add_once(json_t *list, json_t *diagnostic) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), diagnostic)) {
            json_decref(diagnostic);
            return;
        }
    }
    json_array_append_new(list, diagnostic);
}

// An open file speaks for itself. One that is not open gets what all the others say of it.
static void gather(const lsp_server *server, const lsp_file *file, json_t *lists) {
    size_t count = 0;
    const rw_problem *problems = rw_document_problems(file->document, &count);
    if (server->library_folder && g_str_has_prefix(file->path, server->library_folder)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        bool is_own = g_str_equal(problems[i].span.path, file->path);
        g_autofree char *uri =
            is_own ? g_strdup(file->uri) : lsp_uri_of_path(server, problems[i].span.path);
        const lsp_file *owner = find_by_uri(server, uri);
        if (uri && !problems[i].is_addition && (!owner || owner == file)) {
            add_once(list_for(lists, uri), as_diagnostic(server, &problems[i], problems + count));
        }
    }
}

// Each version of an open file gets its diagnostics once, and again whenever they change.
static void publish_file(lsp_server *server, const char *uri, json_t *list) {
    const lsp_file *file = find_by_uri(server, uri);
    if (file && file->is_stale) {
        return;
    }
    json_t *parameters = json_pack("{s:s, s:o*, s:O}", "uri", uri, "version",
                                   file ? json_integer(file->version) : NULL, "diagnostics", list);
    if (!json_equal(parameters, json_object_get(server->published, uri))) {
        lsp_notify(server, "textDocument/publishDiagnostics", json_incref(parameters));
    }
    json_object_set_new(server->published, uri, parameters);
    if (!file && !json_array_size(list)) {
        json_object_del(server->published, uri);
    }
}

static void publish(lsp_server *server) {
    json_t *lists = json_object();
    for (guint i = 0; i < server->files->len; i++) {
        const lsp_file *file = server->files->pdata[i];
        list_for(lists, file->uri);
        gather(server, file, lists);
    }
    const char *uri = NULL;
    json_t *list = NULL;
    json_object_foreach(server->published, uri, list) {
        list_for(lists, uri);
    }
    json_object_foreach(lists, uri, list) {
        publish_file(server, uri, list);
    }
    json_decref(lists);
}

bool lsp_catch_up(lsp_server *server) {
    for (guint i = 0; !server->must_publish && i < server->files->len; i++) {
        lsp_refresh(server, server->files->pdata[i]);
    }
    if (!server->must_publish) {
        return false;
    }
    server->must_publish = false;
    publish(server);
    return true;
}
