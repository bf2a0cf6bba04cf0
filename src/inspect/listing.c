#include "inspect/listing.h"

#include <string.h>

static void list_source(rw_arena *arena, rw_listing *listing, const rw_source *source) {
    const char *name = rw_printable(arena, source->name, strlen(source->name));
    uint32_t number = 1;
    for (uint32_t begin = 0, end = 0; begin < source->size; begin = end) {
        while (end < source->size && !rw_source_line_ending(source, end)) {
            end++;
        }
        RW_PUSH(arena, listing->lines,
                (rw_listed_line){name, number++,
                                 rw_printable(arena, source->text + begin, end - begin)});
        RW_PUSH(arena, listing->starts, source->start + begin);
        end += rw_source_line_ending(source, end);
    }
}

rw_listing rw_list_sources(rw_arena *arena, const rw_subject *subject) {
    const rw_sources *sources = &subject->graph->project->sources;
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    RW_EACH (function, subject->program->module->functions) {
        for (const rw_ir_node *node = function->body; node;
             node = rw_ir_step(node, function->body)) {
            g_hash_table_add(used, (gpointer)rw_sources_find(sources, node->op == RW_OP_NOTE
                                                                          ? node->note->at
                                                                          : node->location.at));
        }
    }
    rw_listing listing = {0};
    RW_EACH (source, sources->all) {
        if (g_hash_table_contains(used, source)) {
            list_source(arena, &listing, source);
        }
    }
    return listing;
}

size_t rw_find_line(const rw_listing *listing, rw_position at) {
    size_t low = 0;
    for (size_t high = listing->starts.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(listing->starts.items[middle] <= at ? &low : &high) = middle;
    }
    return low;
}

uint32_t rw_find_column(const rw_listing *listing, rw_position at) {
    return at - listing->starts.items[rw_find_line(listing, at)] + 1;
}

static double append_word(GString *text, char letter, rw_word word) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    switch (letter) {
    case 'f':
        g_string_append(text, isnan(word.f)
                                  ? "NaN"
                                  : g_ascii_formatd(digits, sizeof digits, "%.6g", word.f + 0.0F));
        return word.f;
    case 'i':
        g_string_append_printf(text, "%d", word.i);
        return word.i;
    case 'u':
        g_string_append_printf(text, "%u", word.u);
        return word.u;
    default:
        g_string_append(text, word.u ? "true" : "false");
        return word.u != 0;
    }
}

rw_sighting rw_sight(rw_arena *arena, const char *layout, const rw_word *words) {
    g_autoptr(GString) text = g_string_new(NULL);
    RW_LIST(double) numbers = {0};
    for (; *layout; layout++) {
        if (g_ascii_isalpha(*layout)) {
            RW_PUSH(arena, numbers, append_word(text, *layout, *words++));
        } else {
            g_string_append_c(text, *layout);
        }
    }
    return (rw_sighting){rw_arena_text(arena, text->str, text->len), numbers.items, numbers.count};
}
