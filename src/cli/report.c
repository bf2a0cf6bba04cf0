// Shows diagnostics to people.
#include "cli/cli.h"

#include <stdio.h>

static const struct {
    const char *name;
    const char *colour;
} severities[] = {
    [RW_SEVERITY_ERROR] = {"error", "\033[1;31m"},
    [RW_SEVERITY_WARNING] = {"warning", "\033[1;35m"},
    [RW_SEVERITY_NOTE] = {"note", "\033[1;36m"},
};

rw_severity cli_severity_of(const cli_context *context, const rw_diagnostic *entry) {
    return context->options.is_strict && entry->severity == RW_SEVERITY_WARNING ? RW_SEVERITY_ERROR
                                                                                : entry->severity;
}

const char *cli_severity_name(rw_severity severity) {
    return severities[severity].name;
}

bool cli_has_colour(FILE *stream) {
    return g_log_writer_supports_color(fileno(stream)) && !g_getenv("NO_COLOR");
}

void cli_spell_diagnostic(GString *text, const rw_diagnostic *entry, rw_severity severity,
                          bool has_colour) {
    const char *colour = has_colour ? severities[severity].colour : "";
    const char *plain = has_colour ? "\033[0m" : "";
    g_string_append(text, entry->file ? entry->file : "raywalk");
    if (entry->line) {
        g_string_append_printf(text, ":%u:%u", entry->line, entry->column);
    }
    g_string_append_printf(text, ": %s%s:%s %s\n", colour, severities[severity].name, plain,
                           entry->message);
    if (entry->excerpt) {
        g_string_append_printf(text, "%s\n%*s%s^%s\n", entry->excerpt, (int)entry->caret, "",
                               colour, plain);
    }
}

void cli_clear_bar(cli_context *context) {
    if (context->shows_bar) {
        (void)fputs("\r\033[K", stderr);
    }
    context->shows_bar = false;
}

void cli_take_errors(rw_log *log, const rw_log *from) {
    bool is_error = false;
    for (size_t i = 0; i < rw_log_count(from); i++) {
        const rw_diagnostic *entry = rw_log_entry(from, i);
        is_error =
            entry->severity == RW_SEVERITY_NOTE ? is_error : entry->severity == RW_SEVERITY_ERROR;
        if (is_error) {
            rw_log_copy(log, entry);
        }
    }
}

bool cli_report(cli_context *context) {
    bool is_clean = true;
    for (; context->reported < rw_log_count(context->log); context->reported++) {
        const rw_diagnostic *entry = rw_log_entry(context->log, context->reported);
        cli_clear_bar(context);
        g_autoptr(GString) text = g_string_new(NULL);
        cli_spell_diagnostic(text, entry, cli_severity_of(context, entry), cli_has_colour(stderr));
        (void)fputs(text->str, stderr);
        is_clean &= cli_severity_of(context, entry) != RW_SEVERITY_ERROR;
    }
    return is_clean;
}
