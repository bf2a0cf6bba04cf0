// A profile as one page of HTML. It has no script, and its policy lets it load nothing.
#include "cli/interrupt.h"
#include "cli/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Whatever is put into the format is escaped.
#define ADD(...) append(page, g_markup_printf_escaped(__VA_ARGS__))

enum {
    ONE_ABOVE_SCALE_IN = 200,
    MOST_RANKED = 8
};

static const char head[] =
    "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n"
    "<meta name=viewport content='width=device-width'>\n"
    "<meta http-equiv=Content-Security-Policy "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    "body { max-width: 76em; margin: 2em auto; padding: 0 1em; background: #16171b; color: #ddd;\n"
    "  font: 15px/1.45 system-ui, sans-serif }\n"
    "h1, h2 { font-weight: 500; overflow-wrap: anywhere } h2 { font-size: 1.1em }\n"
    "a { color: #8cf; text-decoration: none }\n"
    ".pair { display: flex; flex-wrap: wrap; gap: 0 1.5em }\n"
    ".pair > * { flex: 1 1 22em; margin: 0 } img { width: 100% }\n"
    "figcaption { display: flex; align-items: center; gap: .6em; color: #aaa }\n"
    ".scale { flex: 1; height: .7em }\n"
    "table { width: 100%; border-collapse: collapse; font: 13px/1.5 monospace }\n"
    "td { padding: 0 .6em; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere }\n"
    ".number { width: 1%; text-align: right; white-space: nowrap; color: #aaa }\n"
    ":target { outline: 1px solid #8cf }\n"
    "</style>\n";

// From no work to the most. Each is lighter than the one before.
static const rw_pixel heat[] = {{0, 0, 8, 255},
                                {60, 20, 120, 255},
                                {190, 50, 100, 255},
                                {250, 150, 30, 255},
                                {255, 250, 200, 255}};

static void append(GString *page, char *text) {
    g_string_append(page, text);
    g_free(text);
}

static uint8_t between(uint8_t from, uint8_t to, double share) {
    return (uint8_t)lround(from + share * (to - from));
}

static rw_pixel heat_of(double share) {
    size_t last = G_N_ELEMENTS(heat) - 1;
    size_t step = MIN((size_t)(share * (double)last), last - 1);
    double rest = share * (double)last - (double)step;
    const rw_pixel *from = &heat[step];
    return (rw_pixel){between(from->red, from[1].red, rest),
                      between(from->green, from[1].green, rest),
                      between(from->blue, from[1].blue, rest), UINT8_MAX};
}

static bool add_picture(GString *page, const rw_picture *picture, const char *label, rw_log *log) {
    g_autoptr(GError) error = NULL;
    g_autofree char *bytes = NULL;
    size_t size = 0;
    g_autofree char *path = NULL;
    int descriptor = g_file_open_tmp("raywalk-XXXXXX.png", &path, &error);
    if (!error) {
        cli_guard_file(path);
        close(descriptor);
        if (cli_write_picture(picture, path, log)) {
            g_file_get_contents(path, &bytes, &size, &error);
        }
        unlink(path);
        cli_release_file(path);
    }
    if (error) {
        rw_log_error(log, RW_CODE_CANNOT_WRITE, NULL, "%s", error->message);
    }
    g_autofree char *digits = g_base64_encode((const guchar *)bytes, size);
    ADD("<figure><img alt='%s' src='data:image/png;base64,%s'>\n", label, digits);
    return bytes != NULL;
}

static int descending(const void *first, const void *second) {
    float a = *(const float *)first;
    float b = *(const float *)second;
    return (a < b) - (a > b);
}

// A few pixels on a silhouette would leave all the others dark.
static float top_of_scale(const float *costs, size_t count) {
    g_autofree float *sorted = g_memdup2(costs, count * sizeof *costs);
    qsort(sorted, count, sizeof *sorted, descending);
    return fmaxf(sorted[count / ONE_ABOVE_SCALE_IN], 1);
}

static bool add_pictures(GString *page, const rw_profile *profile, rw_log *log) {
    const rw_picture *picture = profile->picture;
    size_t count = (size_t)picture->width * picture->height;
    float most = top_of_scale(profile->pixel_costs, count);
    g_autofree rw_pixel *map = g_new(rw_pixel, count);
    for (size_t i = 0; i < count; i++) {
        map[i] = heat_of(fminf(profile->pixel_costs[i] / most, 1));
    }
    g_string_append(page, "<div class=pair>\n");
    if (!add_picture(page, picture, "The picture", log)) {
        return false;
    }
    ADD("<figcaption>%u by %u pixels</figcaption></figure>\n", picture->width, picture->height);
    bool is_added = add_picture(
        page, &(rw_picture){.width = picture->width, .height = picture->height, .pixels = map},
        "The work of each pixel", log);
    g_string_append(page,
                    "<figcaption>0 <span class=scale style='background: linear-gradient(90deg");
    for (size_t i = 0; i < G_N_ELEMENTS(heat); i++) {
        ADD(", #%02x%02x%02x", heat[i].red, heat[i].green, heat[i].blue);
    }
    ADD(")'></span> %.0f instructions or more</figcaption></figure>\n</div>\n", most);
    return is_added;
}

static void add_ranked(GString *page, const rw_profile *profile, double cost, size_t line,
                       const char *text) {
    ADD("<tr><td class=number>%.1f %%<td class=number><a href='#line-%zu'>%u</a><td>%s\n",
        cli_percentage(profile, cost), line, profile->lines[line].number, text + strspn(text, " "));
}

static void add_rankings(GString *page, const rw_profile *profile, const GArray *lines) {
    g_string_append(page, "<div class=pair>\n<div><h2>Functions</h2><table>\n");
    for (size_t i = 0;
         i < MIN(profile->function_count, MOST_RANKED) && profile->functions[i].cost > 0; i++) {
        add_ranked(page, profile, profile->functions[i].cost, profile->functions[i].line,
                   profile->functions[i].name);
    }
    if (cli_percentage(profile, profile->own_cost) >= 1) {
        ADD("<tr><td class=number>%.1f %%<td><td>%s\n", cli_percentage(profile, profile->own_cost),
            CLI_OWN_WORK);
    }
    g_string_append(page, "</table></div>\n<div><h2>Lines</h2><table>\n");
    for (guint i = 0; i < MIN(lines->len, MOST_RANKED); i++) {
        size_t line = g_array_index(lines, size_t, i);
        add_ranked(page, profile, profile->line_costs[line], line, profile->lines[line].text);
    }
    g_string_append(page, "</table></div>\n</div>\n");
}

static void add_source(GString *page, const rw_profile *profile, double most) {
    for (size_t i = 0; i < profile->line_count; i++) {
        const rw_listed_line *line = &profile->lines[i];
        double cost = profile->line_costs[i];
        if (!i || line[-1].file != line->file) {
            g_string_append(page, i ? "</table>\n" : "");
            ADD("<h2>%s</h2>\n<table>\n", line->file);
        }
        g_autofree char *share =
            cost > 0 ? g_strdup_printf("%.1f %%", cli_percentage(profile, cost)) : g_strdup("");
        ADD("<tr id='line-%zu' style='background: rgba(215, 60, 40, %.2f)'><td class=number>%s<td "
            "class=number>%u<td>%s\n",
            i, 0.65 * sqrt(cost / most), share, line->number, line->text);
    }
    g_string_append(page, profile->line_count ? "</table>\n" : "");
}

GString *cli_make_page(const rw_profile *profile, const char *name, rw_log *log) {
    g_autoptr(GString) page = g_string_new(head);
    g_autofree char *title = g_utf8_make_valid(name, -1);
    ADD("<title>%s: profile</title>\n<h1>%s</h1>\n<p>A pixel takes %.0f instructions on average.\n",
        title, title, profile->cost);
    if (!add_pictures(page, profile, log)) {
        return NULL;
    }
    g_autoptr(GArray) lines = cli_costliest_lines(profile);
    add_rankings(page, profile, lines);
    add_source(page, profile,
               lines->len ? profile->line_costs[g_array_index(lines, size_t, 0)] : 1);
    return g_steal_pointer(&page);
}
