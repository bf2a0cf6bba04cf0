// Shows diagnostics to people.
#include "cli/options.h"

#include <stdio.h>

// The settings that are not simply the option of the same name.
static const char *const spellings[][2] = {{"seconds", "--timeout"},
                                           {"bytes", "--max-memory"},
                                           {"rw_find_mistakes", "'raywalk check --run'"},
                                           {"size", "--size"},
                                           {"id", "--shader ID"},
                                           {"defines", "-D"},
                                           {"include_folders", "an -I folder"},
                                           {"media_folder", "the --media folder"},
                                           {"debug", "RAYWALK_DEBUG"},
                                           {"bindings", "--channel0 to --channel9"},
                                           {"binding", "--texture"},
                                           {"uniforms", "--set"},
                                           {"music", "--music"},
                                           {"name", "--function"},
                                           {"output", "-o"},
                                           {"has_alpha", "--alpha"},
                                           {"is_linear", "--linear"},
                                           {"is_looped", "--loop"},
                                           {"resumes", "--resume"},
                                           {"expected", "--expect"},
                                           {"ffmpeg_options", "--ffmpeg"},
                                           {"loop_limit", "--loop-limit"}};

static void respell(GString *message, const char *setting, const char *before, const char *option) {
    g_autofree char *quoted = g_strconcat("`", setting, "`", NULL);
    g_autofree char *spelling = g_strconcat(before, option, NULL);
    g_string_replace(message, quoted, spelling, 0);
}

rw_diagnostic cli_translate(const cli_context *context, const rw_diagnostic *entry) {
    GString *message = g_string_new(entry->message);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        respell(message, spellings[i][0], "", spellings[i][1]);
    }
    for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
        respell(message, row->name, "--", row->name);
    }
    rw_diagnostic shown = *entry;
    shown.message = g_string_free(message, FALSE);
    shown.severity = cli_is_error(context, entry) ? RW_SEVERITY_ERROR : entry->severity;
    return shown;
}

bool cli_has_colour(FILE *stream) {
    return g_log_writer_supports_color(fileno(stream)) && !g_getenv("NO_COLOR");
}

void cli_spell_diagnostic(GString *text, const cli_context *context, const rw_diagnostic *entry,
                          bool has_colour) {
    rw_diagnostic shown = cli_translate(context, entry);
    size_t start = text->len;
    size_t length = rw_diagnostic_spell(&shown, has_colour, NULL, 0);
    rw_diagnostic_spell(&shown, has_colour, g_string_set_size(text, start + length)->str + start,
                        length + 1);
    g_free((char *)shown.message);
}

bool cli_is_error(const cli_context *context, const rw_diagnostic *entry) {
    return entry->severity == RW_SEVERITY_ERROR ||
           (context->options.is_strict && entry->severity == RW_SEVERITY_WARNING);
}

void cli_clear_bar(cli_context *context) {
    if (context->shows_bar) {
        (void)fputs("\r\033[K", stderr);
    }
    context->shows_bar = false;
}

bool cli_report(cli_context *context) {
    bool is_clean = true;
    for (; context->reported < rw_log_count(context->log); context->reported++) {
        const rw_diagnostic *entry = rw_log_entry(context->log, context->reported);
        cli_clear_bar(context);
        g_autoptr(GString) text = g_string_new(NULL);
        cli_spell_diagnostic(text, context, entry, cli_has_colour(stderr));
        (void)fputs(text->str, stderr);
        is_clean &= !cli_is_error(context, entry);
    }
    return is_clean;
}
