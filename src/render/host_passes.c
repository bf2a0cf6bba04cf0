// Makes the further passes that a host makes of Image's text.
#include "render/hosting.h"

#include "base/embedded.h"

#include <math.h>

enum {
    MOST_PYRAMID_LEVELS = 12
};

typedef struct {
    double width, height;
} extent;

// One row of a host's passes, with one number.
typedef struct {
    rw_hosting *state;
    const rw_host *host;
    const rw_host_pass *row;
    uint32_t number;
    bool is_full; // there was no room for a pass
} maker;

static const char *numbered(const maker *make, const char *name) {
    const char *gap = strstr(name, "%u");
    return gap ? rw_arena_printf(make->state->project->sources.arena, "%.*s%u", (int)(gap - name),
                                 name, make->number)
               : name;
}

// With a `file` of ours the pass has that text, and otherwise Image's. Buffers have names, and
// steps do not.
static rw_pass add_pass(maker *make, const char *macros, const char *file, extent size,
                        bool is_step) {
    rw_project *project = make->state->project;
    const rw_pass_text *image = &project->passes[RW_PASS_IMAGE];
    uint32_t number = is_step ? RW_BUFFER_COUNT : 0;
    while (rw_buffer_pass(number) < (rw_pass)RW_PASS_COUNT - 1 &&
           project->passes[rw_buffer_pass(number)].source) {
        number++;
    }
    rw_pass pass = rw_buffer_pass(number);
    rw_pass_text *text = &project->passes[pass];
    make->is_full |= text->source || (!is_step && number >= RW_BUFFER_COUNT);
    *text = file ? (rw_pass_text){.dialect = image->dialect} : *image;
    if (file) {
        rw_source source = *rw_find_embedded(file);
        source.is_builtin = false;
        text->source = rw_sources_add(&project->sources, source);
    }
    text->macros = rw_arena_printf(project->sources.arena, "%s%s", image->macros, macros);
    text->width = (uint32_t)CLAMP(size.width, 1, RW_MAX_PICTURE_SIDE);
    text->height = (uint32_t)CLAMP(size.height, 1, RW_MAX_PICTURE_SIDE);
    text->precision = RW_PRECISION_FLOAT;
    text->is_hosts = true;
    rw_add_buffer(project, pass);
    rw_outline_pass(make->state, pass);
    return pass;
}

static void link_all(const maker *make, const char *names, rw_pass source, rw_sampler sampler) {
    rw_arena *arena = make->state->project->sources.arena;
    g_auto(GStrv) words = g_strsplit(numbered(make, names), " ", -1);
    for (char **word = words; *word; word++) {
        RW_PUSH(arena, make->state->links,
                (rw_pass_link){.name = rw_arena_copy_text(arena, *word),
                               .source = source,
                               .sampler = sampler});
    }
}

static void link_one(const maker *make, rw_pass reader, const char *name, rw_pass source,
                     rw_sampler sampler) {
    RW_PUSH(make->state->project->sources.arena, make->state->links,
            (rw_pass_link){name, source, sampler, true, reader});
}

// A comment after the buffer's sampler may give its size, as 512x512, or as a share such as 0.5.
static extent size_of(const maker *make) {
    const rw_hosting *state = make->state;
    const char *name = numbered(make, make->row->samplers);
    RW_EACH (sampler, state->outlines[RW_PASS_IMAGE].samplers) {
        const char *comment = make->host->reads_comments && g_str_equal(sampler.name, name)
                                  ? rw_comment_after(state, &sampler)
                                  : NULL;
        if (comment && g_regex_match_simple("^[0-9]+x[0-9]+$", comment, G_REGEX_RAW, 0)) {
            return (extent){(double)g_ascii_strtoull(comment, NULL, 10),
                            (double)g_ascii_strtoull(strchr(comment, 'x') + 1, NULL, 10)};
        }
        if (comment && g_regex_match_simple("^[0-9]*[.]?[0-9]+$", comment, G_REGEX_RAW, 0)) {
            double share = g_ascii_strtod(comment, NULL);
            return (extent){state->width * share, state->height * share};
        }
    }
    return (extent){state->width, state->height};
}

static rw_pass add_step(maker *make, extent size, uint32_t step, uint32_t count, bool rises) {
    const rw_host_pass *row = make->row;
    g_autofree char *macros =
        g_strdup_printf("#define RW_HOST_PASS\n#define %s 1\n#define RW_STEP %u\n#define "
                        "RW_STEP_COUNT %u\n#define RW_STEP_RISES %d\n",
                        row->filter, step, count, rises);
    bool is_own = g_hash_table_contains(make->state->outlines[RW_PASS_IMAGE].tested, row->filter);
    return add_pass(make, macros, is_own ? NULL : row->usual_filter, size, true);
}

static extent halved(extent size, uint32_t times) {
    return (extent){ldexp(size.width, -(int)times), ldexp(size.height, -(int)times)};
}

static void add_pyramid(maker *make, rw_pass base, extent size) {
    const rw_sampler nearest = {.filter = RW_FILTER_NEAREST};
    uint32_t depth =
        (uint32_t)CLAMP(log2(fmin(size.width, size.height)) - 1, 1, MOST_PYRAMID_LEVELS);
    rw_pass levels[MOST_PYRAMID_LEVELS + 1] = {base};
    for (uint32_t level = 0; level < depth; level++) {
        levels[level + 1] = add_step(make, halved(size, level + 1), level, depth, false);
        link_one(make, levels[level + 1], "u_pyramidTex0", levels[level],
                 level ? nearest : make->host->buffer);
        link_one(make, levels[level + 1], "u_pyramidTex1", levels[level], nearest);
    }
    rw_pass coarser = levels[depth];
    for (uint32_t level = depth; level-- > 0;) {
        rw_pass finer = add_step(make, halved(size, level), level, depth, true);
        link_one(make, finer, "u_pyramidTex0", levels[level], level ? nearest : make->host->buffer);
        link_one(make, finer, "u_pyramidTex1", coarser, nearest);
        coarser = finer;
    }
    link_all(make, make->row->samplers, coarser, nearest);
}

static void add_flood(maker *make, rw_pass seeds, extent size) {
    uint32_t count = (uint32_t)CLAMP(ceil(log2(fmax(size.width, size.height))), 0, 16) + 1;
    for (uint32_t step = 0; step < count; step++) {
        rw_pass next = add_step(make, size, step, count, false);
        link_one(make, next, "u_floodSrc", seeds,
                 (rw_sampler){.filter = RW_FILTER_NEAREST, .repeats = true});
        seeds = next;
    }
    link_all(make, make->row->samplers, seeds, make->host->buffer);
}

// Both outputs are drawn from what both were before, so the second is copied before it changes.
static void add_second_output(maker *make, extent size) {
    rw_pass before = add_pass(make, "", "passes/copy.glsl", size, true);
    rw_pass second = add_pass(make, "", NULL, size, false);
    make->state->project->passes[second].output = 1;
    link_one(make, before, "original", second, make->host->buffer);
    link_all(make, make->row->samplers, before, make->host->buffer);
    link_all(make, make->row->image_samplers, RW_PASS_IMAGE, make->host->buffer);
}

static void add_postprocessed(maker *make, extent size) {
    rw_project *project = make->state->project;
    rw_pass_text *image = &project->passes[RW_PASS_IMAGE];
    rw_pass scene = add_pass(make, "", NULL, size, false);
    project->passes[scene].precision = RW_PRECISION_BYTE;
    link_all(make, make->row->samplers, scene, make->host->buffer);
    image->macros =
        rw_arena_printf(project->sources.arena, "%s#define RW_HOST_PASS\n#define %s 1\n",
                        image->macros, make->row->sign);
    rw_outline_pass(make->state, RW_PASS_IMAGE);
}

static void add_row(maker *make) {
    rw_host_pass_kind kind = make->row->kind;
    extent size = size_of(make);
    if (kind == RW_HOST_SECOND_OUTPUT || kind == RW_HOST_POSTPROCESSED) {
        (kind == RW_HOST_SECOND_OUTPUT ? add_second_output : add_postprocessed)(make, size);
        return;
    }
    // A plain buffer is drawn as Image is, as a flat sheet.
    g_autofree char *macros = g_strdup_printf(
        "#define %s 1\n%s", numbered(make, make->row->sign),
        g_str_has_prefix(make->row->sign, "BUFFER") ? "" : "#define RW_HOST_PASS\n");
    rw_pass pass = add_pass(make, macros, NULL, size, false);
    if (kind == RW_HOST_BUFFER) {
        link_all(make, make->row->samplers, pass, make->host->buffer);
    } else {
        (kind == RW_HOST_PYRAMID ? add_pyramid : add_flood)(make, pass, size);
    }
}

static bool is_asked_for(const maker *make) {
    const rw_outline *outline = &make->state->outlines[RW_PASS_IMAGE];
    GHashTable *names = make->row->kind == RW_HOST_SECOND_OUTPUT ? outline->used : outline->tested;
    g_auto(GStrv) signs = g_strsplit(numbered(make, make->row->sign), " ", -1);
    for (char **sign = signs; *sign; sign++) {
        if (g_hash_table_contains(names, *sign)) {
            return true;
        }
    }
    return false;
}

bool rw_add_host_passes(rw_hosting *state, const rw_host *host) {
    for (const rw_host_pass *row = host->passes; row && row->sign; row++) {
        maker make = {state, host, row, 0, false};
        for (; make.number < (strchr(row->sign, '%') ? 2 * RW_BUFFER_COUNT : 1) && !make.is_full;
             make.number++) {
            if (is_asked_for(&make)) {
                add_row(&make);
            }
        }
        if (make.is_full) {
            rw_log_error(
                state->log, RW_CODE_LIMIT, state->project->name,
                "the shader passes the limit of %d buffers, or of %d steps of pyramids and floods",
                RW_BUFFER_COUNT, RW_PASS_COUNT - RW_PASS_BUFFER_P - 1);
            return false;
        }
    }
    return true;
}
