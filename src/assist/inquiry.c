// Probes one pixel of a document's shader, and says what a name held there.
#include "assist/document.h"
#include "raywalk/inspect.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    DEFAULT_SECONDS = 3,
    DEFAULT_LOOP_LIMIT = 100000,
    MOST_BYTES = 1 << 30
};

struct rw_inquiry {
    rw_arena *arena;
    rw_budget *budget; // it has no timer, since the time counts only from the start of the run
    double seconds;
    rw_renderer_desc renderer;
    rw_probe_desc pixel;
    rw_probe *probe;
    const char *failure;
};

rw_inquiry *rw_inquiry_create(const rw_document *document, const rw_inquiry_desc *desc,
                              rw_log *log) {
    if (!RW_IS_GIVEN(document, log) || !RW_IS_GIVEN(desc, log) ||
        !RW_IS_GIVEN(document->latest, log)) {
        return NULL;
    }
    rw_arena *arena = rw_arena_create();
    rw_inquiry *inquiry = RW_NEW(arena, rw_inquiry);
    rw_pass pass = document->latest->pass;
    uint32_t width = desc->width ? desc->width : RW_DEFAULT_WIDTH;
    uint32_t height = desc->height ? desc->height : RW_DEFAULT_HEIGHT;
    double frame = isfinite(desc->time) ? round(desc->time * RW_DEFAULT_FPS) : 0;
    *inquiry = (rw_inquiry){
        .arena = arena,
        .budget = rw_budget_create(&(rw_budget_desc){.bytes = MOST_BYTES}, log),
        .seconds = desc->seconds > 0 ? desc->seconds : DEFAULT_SECONDS,
        .renderer = {.shader = rw_copy_shader(arena, &document->latest->shader),
                     .width = width,
                     .height = height,
                     .pass = rw_pass_name(pass) ? pass : RW_PASS_IMAGE,
                     .loop_limit = desc->loop_limit ? desc->loop_limit : DEFAULT_LOOP_LIMIT},
        .pixel = {.frame = {.number = (int32_t)CLAMP(frame, 0, INT32_MAX), .time = desc->time},
                  .x = desc->has_pixel ? desc->x : width / 2,
                  .y = desc->has_pixel ? desc->y : height / 2}};
    rw_budget_forbid_programs(inquiry->budget);
    return inquiry;
}

void rw_inquiry_destroy(rw_inquiry *inquiry) {
    if (inquiry) {
        rw_probe_destroy(inquiry->probe);
        rw_budget_destroy(inquiry->budget);
        rw_arena_destroy(inquiry->arena);
    }
}

void rw_inquiry_cancel(rw_inquiry *inquiry) {
    rw_budget_cancel(inquiry->budget);
}

void rw_inquiry_run(rw_inquiry *inquiry) {
    rw_log *log = rw_log_create();
    rw_renderer_desc renderer = inquiry->renderer;
    renderer.shader.budget = rw_budget_create(
        &(rw_budget_desc){.seconds = inquiry->seconds, .whole = inquiry->budget}, log);
    inquiry->probe =
        renderer.shader.budget ? rw_probe_create(&renderer, &inquiry->pixel, log) : NULL;
    const rw_diagnostic *error = rw_log_first_error(log);
    inquiry->failure = error ? rw_arena_copy_text(inquiry->arena, error->message) : NULL;
    rw_budget_destroy(renderer.shader.budget);
    rw_log_destroy(log);
}

// The positions of a place's line in the tree's sources. Both are 0 if it is in none of them.
static rw_line find_line(const rw_document *document, const rw_listed_line *line) {
    const rw_analysis *known = document->known;
    for (uint32_t i = 0; i <= known->sources->all.count; i++) {
        // Each pass has its own copy of an include, so the document's is tried first.
        const rw_source *source = i ? known->sources->all.items[i - 1] : known->source;
        if (source->is_given &&
            g_str_equal(rw_printable(document->scratch, source->name, strlen(source->name)),
                        line->file)) {
            size_t start = rw_line_start(source->text, source->size, line->number);
            return (rw_line){line->number, source->start + (uint32_t)start,
                             source->start +
                                 (uint32_t)(start + strcspn(source->text + start, "\r\n"))};
        }
    }
    return (rw_line){0};
}

static bool is_on(rw_line line, rw_position position) {
    return position >= line.begin && position < line.end;
}

static bool is_mentioned_on(const rw_tree *tree, const rw_symbol *symbol, rw_line line) {
    RW_EACH (mention, tree->mentions) {
        if (mention.symbol == symbol && is_on(line, mention.token->location.at)) {
            return true;
        }
    }
    return is_on(line, symbol->location.at);
}

// A call on this line; or a variable's last write up to this line, and for a global else its first.
static const rw_probed *find_place(const rw_document *document, const rw_probe *probe,
                                   rw_entity entity, rw_position position) {
    const rw_probed *found = NULL;
    for (const rw_probed *place = probe->places; place < probe->places + probe->place_count;
         place++) {
        if (place->kind != (entity.symbol ? RW_PROBED_VARIABLE : RW_PROBED_CALL) ||
            !g_str_has_prefix(place->name, entity.name) ||
            rw_is_word_byte(place->name[strlen(entity.name)])) {
            continue;
        }
        rw_line line = find_line(document, &probe->lines[place->line]);
        if (!entity.symbol) {
            found = is_on(line, position) ? place : found;
        } else if (is_mentioned_on(document->known->tree, entity.symbol, line) &&
                   (line.begin <= position || (!found && entity.symbol->is_global))) {
            found = place;
        }
    }
    return found;
}

// The probe leaves out a call that only repeats what its line writes or returns.
static const rw_probed *find_taker(const rw_document *document, const rw_probe *probe,
                                   rw_position position) {
    uint32_t number = rw_source_line(document->known->source, position).number;
    for (size_t i = probe->place_count; i-- > 0;) {
        const rw_probed *place = &probe->places[i];
        const rw_listed_line *line = &probe->lines[place->line];
        if ((place->kind == RW_PROBED_VARIABLE || place->kind == RW_PROBED_RETURN) &&
            line->number == number && is_on(find_line(document, line), position)) {
            return place;
        }
    }
    return NULL;
}

static const char *tell(rw_arena *arena, const rw_inquiry *inquiry, const rw_probed *place) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "At pixel %u,%u, line %u: %s = %s", inquiry->pixel.x, inquiry->pixel.y,
                    inquiry->probe->lines[place->line].number, place->name, place->last.text);
    if (place->times > 1 && place->has_varied) {
        g_string_append_printf(text, ", the last of %" PRIu64 " times; at first %s", place->times,
                               place->first.text);
    } else if (place->times > 1) {
        g_string_append_printf(text, ", all %" PRIu64 " times", place->times);
    }
    if (!inquiry->probe->has_ended) {
        g_string_append(text, ". The pixel was stopped in a loop that did not end");
    }
    return rw_arena_copy_text(arena, text->str);
}

const char *rw_document_value(rw_document *document, const rw_inquiry *inquiry, size_t offset) {
    // It adds to the last answer, which so stays alive.
    if (!document->scratch) {
        rw_begin_question(document);
    }
    if (!document->known || document->known != document->latest) {
        return NULL;
    }
    rw_text_span word = rw_word_at(document, offset);
    rw_entity entity = rw_entity_at(document, word);
    rw_position position = rw_position_of(document, word.begin);
    const rw_probe *probe = entity.name ? inquiry->probe : NULL;
    const rw_probed *place = probe ? find_place(document, probe, entity, position) : NULL;
    bool is_call = entity.builtin || (entity.function && entity.function->location.at != position);
    if (probe && !place && is_call) {
        place = find_taker(document, probe, position);
    }
    if (place) {
        return tell(document->scratch, inquiry, place);
    }
    if (!entity.symbol || (entity.symbol->qualifiers & RW_QUALIFIER_CONST)) {
        return NULL;
    }
    return inquiry->failure ? rw_arena_printf(document->scratch, "No value: %s", inquiry->failure)
                            : rw_arena_printf(document->scratch,
                                              "At pixel %u,%u, nothing has written it up to here",
                                              inquiry->pixel.x, inquiry->pixel.y);
}
