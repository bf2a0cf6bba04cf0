// Diagnostics as text for people.
#include "raywalk/log.h"

#include <glib.h>

static const struct {
    const char *name;
    const char *colour;
} severities[] = {
    [RW_SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [RW_SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [RW_SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

const char *rw_severity_name(rw_severity severity) {
    return (size_t)severity < G_N_ELEMENTS(severities) ? severities[severity].name : NULL;
}

size_t rw_diagnostic_spell(const rw_diagnostic *entry, bool has_colour, char *text, size_t size) {
    const char *colour = has_colour ? severities[entry->severity].colour : "";
    const char *plain = has_colour ? "\033[0m" : "";
    g_autoptr(GString) whole = g_string_new(entry->file ? entry->file : "raywalk");
    if (entry->line) {
        g_string_append_printf(whole, ":%u:%u", entry->line, entry->column);
    }
    g_string_append_printf(whole, ": %s%s:%s %s\n", colour, severities[entry->severity].name, plain,
                           entry->message);
    if (entry->excerpt) {
        g_autofree char *rest = g_strnfill(MAX(entry->underline, 1) - 1U, '~');
        g_string_append_printf(whole, "%s\n%*s%s^%s%s\n", entry->excerpt, (int)entry->caret, "",
                               colour, rest, plain);
    }
    return size ? g_strlcpy(text, whole->str, size) : whole->len;
}
