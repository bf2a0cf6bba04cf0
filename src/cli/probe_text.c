// Shows a probe to people: the source, with each line's values under it.
#include "cli/cli.h"

#include <inttypes.h>

#include <stdio.h>
#include <string.h>

static uint8_t to_byte(float value) {
    return (uint8_t)((value > 0 ? MIN(value, 1) : 0) * UINT8_MAX + 0.5F);
}

static void spell_loop(GString *text, const rw_probed *loop) {
    g_string_append(text, "loop: ");
    if (loop->times > 1) {
        g_string_append_printf(text, "%" PRIu64 " turns in %" PRIu64 " runs; the last had ",
                               loop->turns, loop->times);
    }
    g_string_append_printf(text, "%" PRIu64 " turn%s, and ", loop->last_turns,
                           loop->last_turns == 1 ? "" : "s");
    if (!loop->exit || g_str_equal(loop->exit, "test")) {
        g_string_append(text, loop->exit ? "ended by its test" : "did not end");
    } else {
        g_string_append_printf(text, "left by the %s on line %u", loop->exit, loop->exit_line);
    }
}

static void spell_place(GString *text, const rw_probed *place) {
    if (place->kind == RW_PROBED_LOOP) {
        spell_loop(text, place);
    } else if (place->kind == RW_PROBED_TEST && place->times > 1) {
        g_string_append_printf(text, "true %" PRIu64 " of %" PRIu64 " times; the last time %s",
                               place->times_true, place->times, place->last.text);
    } else if (place->kind == RW_PROBED_TEST) {
        g_string_append(text, place->last.text);
    } else {
        g_string_append_printf(text, "%s%s %s", place->name,
                               (const char *[]){" =", "() =", "s"}[place->kind], place->first.text);
        if (place->has_varied) {
            g_string_append_printf(text, " ... %s", place->last.text);
        }
        if (place->times > 1) {
            g_string_append_printf(text, "  (%" PRIu64 " times)", place->times);
        }
    }
}

static void print_lines(const rw_probe *probe) {
    bool has_colour = cli_has_colour(stdout);
    const rw_probed *place = probe->places;
    for (size_t i = 0; i < probe->line_count; i++) {
        const rw_listed_line *line = &probe->lines[i];
        if (!i || line[-1].file != line->file) {
            printf("%s%s\n", i ? "\n" : "", line->file);
        }
        printf("%5u  %s\n", line->number, line->text);
        for (; place < probe->places + probe->place_count && place->line == i; place++) {
            g_autoptr(GString) text = g_string_new(NULL);
            spell_place(text, place);
            printf("%*s%s  > %s%s\n", 7 + (int)strspn(line->text, " "), "",
                   has_colour ? "\033[36m" : "", text->str, has_colour ? "\033[0m" : "");
        }
    }
}

// Writes to different variables in one turn share a row.
static void print_watched(const rw_probe *probe) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree guint *columns = g_new(guint, probe->watched_count);
    g_autofree int *widths = g_new0(int, probe->watched_count);
    for (size_t i = 0; i < probe->watched_count; i++) {
        const rw_watched *row = &probe->watched[i];
        if (!g_ptr_array_find_with_equal_func(names, row->name, g_str_equal, &columns[i])) {
            columns[i] = names->len;
            g_ptr_array_add(names, (gpointer)row->name);
        }
        widths[columns[i]] =
            MAX(widths[columns[i]], (int)MAX(strlen(row->value.text), strlen(row->name)));
    }
    printf("\n line   turn");
    for (guint column = 0; column < names->len; column++) {
        printf("  %*s", widths[column], (const char *)names->pdata[column]);
    }
    g_autofree const char **cells = g_new0(const char *, names->len);
    for (size_t first = 0, end = 0; first < probe->watched_count; first = end) {
        const rw_watched *row = &probe->watched[first];
        for (; end < probe->watched_count && probe->watched[end].turn == row->turn &&
               !cells[columns[end]];
             end++) {
            cells[columns[end]] = probe->watched[end].value.text;
        }
        printf("\n%5u %6.0" PRIu64, probe->lines[row->line].number, row->turn);
        for (guint column = 0; column < names->len; column++) {
            printf("  %*s", widths[column], cells[column] ? cells[column] : "");
            cells[column] = NULL;
        }
    }
    printf(probe->unlisted_count ? "\nand %" PRIu64 " more\n" : "\n", probe->unlisted_count);
}

char *cli_sum_up_probe(const rw_probe *probe, uint32_t x, uint32_t y) {
    GString *text = g_string_new(NULL);
    rw_colour colour = probe->colour;
    rw_pixel shown = {to_byte(colour.red), to_byte(colour.green), to_byte(colour.blue), UINT8_MAX};
    g_string_printf(text, "pixel %u,%u ", x, y);
    if (!probe->has_ended || probe->is_discarded) {
        g_string_append(text, probe->has_ended ? "is discarded\n"
                                               : "has no colour, since a loop does not end\n");
    } else {
        g_string_append_printf(text, "is (%.6g, %.6g, %.6g, %.6g), shown as %u %u %u\n", colour.red,
                               colour.green, colour.blue, colour.alpha, shown.red, shown.green,
                               shown.blue);
        g_string_replace(text, "-nan", "nan", 0);
        g_string_replace(text, "nan", "NaN", 0);
    }
    const rw_fault *fault = probe->fault;
    if (fault && fault->line) {
        g_string_append_printf(text, "%s:%u:%u: ", fault->line->file, fault->line->number,
                               fault->column);
    }
    if (fault) {
        g_string_append_printf(text, "%s, which reached the colour\n", fault->text);
    }
    return g_string_free(text, FALSE);
}

void cli_print_probe(const rw_probe *probe, uint32_t x, uint32_t y) {
    print_lines(probe);
    if (probe->watched_count) {
        print_watched(probe);
    }
    g_autofree char *summary = cli_sum_up_probe(probe, x, y);
    printf("\n%s", summary);
    (void)fflush(stdout);
}
