#include "batch/outcome.h"

#include "base/io.h"

#include <string.h>

#define ENTRY "(uusmsuumsubyquu)"
#define OUTCOME "(bbbaaya" ENTRY "ay)"

rw_outcome *rw_outcome_create(void) {
    rw_outcome *outcome = g_new(rw_outcome, 1);
    *outcome = (rw_outcome){.files = g_ptr_array_new_null_terminated(1, g_free, TRUE),
                            .log = rw_log_create()};
    return outcome;
}

void rw_outcome_destroy(rw_outcome *outcome) {
    if (outcome) {
        g_ptr_array_unref(outcome->files);
        rw_log_destroy(outcome->log);
        g_clear_pointer(&outcome->pixels, g_bytes_unref);
        g_free(outcome);
    }
}

bool rw_send_outcome(int socket, const rw_outcome *outcome) {
    GVariantBuilder entries;
    g_variant_builder_init(&entries, G_VARIANT_TYPE("a" ENTRY));
    for (size_t i = 0; i < rw_log_count(outcome->log); i++) {
        const rw_diagnostic *entry = rw_log_entry(outcome->log, i);
        g_variant_builder_add(&entries, ENTRY, entry->severity, entry->code, entry->message,
                              entry->file, entry->line, entry->column, entry->excerpt, entry->caret,
                              entry->has_pixel, entry->underline, entry->length, entry->pixel_x,
                              entry->pixel_y);
    }
    g_autoptr(GBytes) pixels = outcome->pixels ? g_bytes_ref(outcome->pixels) : g_bytes_new("", 0);
    g_autoptr(GVariant) message = g_variant_ref_sink(
        g_variant_new("(bbb^aaya" ENTRY "@ay)", outcome->is_done, outcome->is_kept,
                      outcome->is_flat, outcome->files->pdata, &entries,
                      g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, pixels, TRUE)));
    size_t size = g_variant_get_size(message);
    return rw_write_fully(socket, &size, sizeof size) &&
           rw_write_fully(socket, g_variant_get_data(message), size);
}

static void read_entries(GVariantIter *entries, const char *input, rw_log *log) {
    rw_diagnostic entry = {0};
    gboolean has_pixel = FALSE;
    while (g_variant_iter_next(entries, "(uu&sm&suum&subyquu)", &entry.severity, &entry.code,
                               &entry.message, &entry.file, &entry.line, &entry.column,
                               &entry.excerpt, &entry.caret, &has_pixel, &entry.underline,
                               &entry.length, &entry.pixel_x, &entry.pixel_y)) {
        entry.has_pixel = has_pixel;
        entry.file = entry.file ? entry.file : input;
        rw_log_copy(log, &entry);
    }
}

rw_outcome *rw_receive_outcome(int socket, const char *input) {
    size_t size = 0;
    if (rw_read_fully(socket, &size, sizeof size, NULL) != sizeof size) {
        return NULL;
    }
    g_autofree char *bytes = g_try_malloc(size);
    if (!bytes || rw_read_fully(socket, bytes, size, NULL) != (ssize_t)size) {
        return NULL;
    }
    g_autoptr(GBytes) data = g_bytes_new_take(g_steal_pointer(&bytes), size);
    g_autoptr(GVariant) message =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(OUTCOME), data, FALSE));
    gboolean flags[3];
    g_autofree const char **files = NULL;
    g_autoptr(GVariantIter) entries = NULL;
    g_autoptr(GVariant) pixels = NULL;
    g_variant_get(message, "(bbb^a&aya" ENTRY "@ay)", &flags[0], &flags[1], &flags[2], &files,
                  &entries, &pixels);
    rw_outcome *outcome = rw_outcome_create();
    outcome->is_done = flags[0];
    outcome->is_kept = flags[1];
    outcome->is_flat = flags[2];
    outcome->pixels = g_variant_get_size(pixels) ? g_variant_get_data_as_bytes(pixels) : NULL;
    for (const char **file = files; *file; file++) {
        g_ptr_array_add(outcome->files, g_strdup(*file));
    }
    rw_arena *arena = rw_arena_create();
    read_entries(entries, rw_printable(arena, input, strlen(input)), outcome->log);
    rw_arena_destroy(arena);
    return outcome;
}
