// Prints pieces of the sources with their edits, and with the comments and layout between them.
#include "export/exporter.h"

typedef struct {
    const rw_exporter *state;
    rw_text *text;
    const rw_patches *patches;   // NULL if macros are expanded and directives left out
    const rw_token *first, *end; // if only these tokens are wanted
    bool eats_line;              // the rest of this line belongs to something that was left out
    bool eats_blanks, follows_removed;
} printer;

typedef struct {
    const char *begin, *end;
} stretch;

static stretch gap_of(const rw_piece *piece) {
    const rw_source *source = piece->source;
    return (stretch){source->text + (piece->gap - source->start),
                     source->text + (MAX(piece->gap, piece->begin) - source->start)};
}

static void put_stretch(const printer *out, stretch part) {
    rw_put_bytes(out->text, part.begin, (size_t)(part.end - part.begin));
}

static bool starts_with(stretch part, const char *two) {
    return part.end - part.begin >= 2 && part.begin[0] == two[0] && part.begin[1] == two[1];
}

// The start of the next line that is not within a comment, or NULL.
static const char *next_line(stretch gap) {
    for (bool is_in_block = false, is_in_line = false; gap.begin < gap.end; gap.begin++) {
        if (!is_in_block && (*gap.begin == '\n' || *gap.begin == '\r')) {
            return gap.begin + 1 + starts_with(gap, "\r\n");
        }
        if (is_in_line && *gap.begin == '\\' && gap.end - gap.begin > 1 &&
            !(gap.begin[-1] & 0x80)) {
            gap.begin += 1 + starts_with((stretch){gap.begin + 1, gap.end}, "\r\n");
        } else if (!is_in_line && starts_with(gap, is_in_block ? "*/" : "/*")) {
            is_in_block = !is_in_block;
            gap.begin++;
        } else if (!is_in_block && starts_with(gap, "//")) {
            is_in_line = true;
        }
    }
    return NULL;
}

static bool is_blank(stretch part) {
    while (part.begin < part.end && g_ascii_isspace(*part.begin)) {
        part.begin++;
    }
    return part.begin == part.end;
}

// Where the comment starts that stands directly above a piece. What opens a file is about the file.
static const char *start_of_comment(stretch gap, bool opens_file) {
    const char *start = opens_file ? NULL : next_line(gap);
    const char *line = gap.begin;
    for (const char *next; (next = next_line((stretch){line, gap.end})); line = next) {
        start = is_blank((stretch){line, next}) ? next : start;
    }
    return start ? start : gap.end;
}

static void put_gap(printer *out, stretch gap) {
    const char *next = next_line(gap);
    if (out->eats_line && next) {
        rw_end_line(out->text);
        gap.begin = next;
        while (rw_is_between_paragraphs(out->text) && (next = next_line(gap)) &&
               is_blank((stretch){gap.begin, next})) {
            gap.begin = next;
        }
    } else if (out->eats_blanks && !next) {
        gap.begin = gap.end;
    }
    out->eats_line = out->eats_blanks = false;
    put_stretch(out, gap);
}

static const char *spell_piece(const printer *out, const rw_piece *piece) {
    const rw_token *first = piece->tokens.items;
    if (!first) {
        return "";
    }
    const rw_token *end = first + piece->tokens.count;
    return rw_spell_tokens(out->state, out->first ? MAX(first, out->first) : first,
                           out->first ? MIN(end, out->end) : end);
}

static void print_directive(printer *out, const rw_piece *piece) {
    if (out->patches || !piece->follows_skipped) {
        put_gap(out, gap_of(piece));
    }
    if (out->patches) {
        rw_put_directive(out->state, out->text, out->patches, piece);
    }
    const char *declaration = spell_piece(out, piece);
    if (*declaration) {
        rw_end_line(out->text);
        rw_put(out->text, declaration);
    }
    if (g_str_equal(piece->word, "include") && piece[1].depth > piece->depth) {
        rw_end_line(out->text);
    }
    out->eats_line = !out->patches;
}

static void print_code(printer *out, const rw_piece *piece, stretch gap) {
    bool stays = piece->kind == RW_PIECE_MACRO_USE && out->patches &&
                 !rw_must_expand(out->state, out->patches, piece);
    const char *spelling = stays ? NULL : spell_piece(out, piece);
    bool is_removed = !stays && !*spelling;
    if (is_removed && (out->follows_removed || (!next_line(gap) && gap.begin < gap.end))) {
        return;
    }
    put_gap(out, gap);
    out->eats_blanks = is_removed;
    if (!stays) {
        // A macro's name may have stood against its neighbour.
        const GString *bytes = out->text->bytes;
        bool may_join = piece->kind == RW_PIECE_MACRO_USE && bytes->len && *spelling &&
                        strchr("+-", *spelling) && bytes->str[bytes->len - 1] == *spelling;
        rw_put_format(out->text, "%s%s", may_join ? " " : "", spelling);
        return;
    }
    const rw_token *first = piece->tokens.items;
    rw_put(out->text, first ? rw_find_edit(out->state, first)->outer_before : NULL);
    rw_put_patched(out->text, out->patches, piece);
    rw_put(out->text,
           first ? rw_find_edit(out->state, first + piece->tokens.count - 1)->outer_after : NULL);
}

static bool is_removed(const printer *out, const rw_piece *piece) {
    return piece->kind == RW_PIECE_TOKEN && piece->tokens.count &&
           rw_find_edit(out->state, piece->tokens.items)->is_removed;
}

static void print_piece(printer *out, const rw_piece *piece) {
    if (piece->kind == RW_PIECE_ARGUMENT) {
        return;
    }
    if (piece->kind == RW_PIECE_DIRECTIVE) {
        print_directive(out, piece);
    } else if (piece->kind == RW_PIECE_END) {
        put_gap(out, gap_of(piece));
        rw_end_line(out->text);
        out->eats_line = piece->depth > 1;
    } else {
        out->follows_removed &= is_removed(out, piece);
        print_code(out, piece, gap_of(piece));
    }
    out->follows_removed = is_removed(out, piece);
    out->text->place = piece->begin;
}

static const rw_piece *after(const rw_piece *piece) {
    do {
        piece++;
    } while (piece->kind == RW_PIECE_ARGUMENT);
    return piece;
}

void rw_print_our_item(const rw_exporter *state, rw_text *text, const rw_item *item) {
    printer out = {.state = state, .text = text, .first = item->first, .end = item->end};
    const rw_piece *first = rw_piece_of(state->tree, item->first);
    const rw_piece *last = rw_piece_of(state->tree, item->end - 1);
    stretch comment = gap_of(first);
    comment.begin = first->tokens.items == item->first
                        ? start_of_comment(comment, first->gap == first->source->start)
                        : comment.end;
    bool stands_apart = item->function || item->statement->declaration->type.members.count;
    if (stands_apart || !is_blank(comment)) {
        rw_end_paragraph(text);
    }
    put_stretch(&out, comment);
    if (rw_is_redeclared(state, item)) {
        rw_put(text, rw_find_edit(state, item->first)->text);
    } else {
        print_code(&out, first, (stretch){comment.end, comment.end});
        for (const rw_piece *piece = first + 1; piece <= last; piece++) {
            print_piece(&out, piece);
        }
    }
    stretch remark = gap_of(after(last));
    remark.end = next_line(remark);
    if (remark.end) {
        put_stretch(&out, remark);
    }
    (stands_apart ? rw_end_paragraph : rw_end_line)(text);
    text->place = 0;
}

// Whether the directives among some pieces matter to what follows them.
static bool have_lasting_directives(const rw_piece *first, const rw_piece *last) {
    int32_t depth = 0;
    for (const rw_piece *piece = first; piece <= last; piece++) {
        if (piece->kind != RW_PIECE_DIRECTIVE) {
            continue;
        }
        depth += g_str_has_prefix(piece->word, "if");
        if (!depth || g_str_equal(piece->word, "define") || g_str_equal(piece->word, "undef")) {
            return true;
        }
        depth -= g_str_equal(piece->word, "endif");
    }
    return depth != 0;
}

// A function takes its comment with it. Gives the item's last piece.
static const rw_piece *leave_out(printer *out, const rw_item *item) {
    const rw_piece *first = rw_piece_of(out->state->tree, item->first);
    const rw_piece *last = rw_piece_of(out->state->tree, item->end - 1);
    stretch gap = gap_of(first);
    bool opens_file = first->gap == first->source->start;
    bool starts_line = opens_file || next_line(gap) || out->eats_line;
    gap.end = item->function ? start_of_comment(gap, opens_file) : gap.end;
    put_gap(out, gap);
    bool keeps_directives = out->patches && have_lasting_directives(first, last);
    for (const rw_piece *piece = first; keeps_directives && piece <= last; piece++) {
        if (piece->kind == RW_PIECE_DIRECTIVE) {
            rw_end_line(out->text);
            rw_put_directive(out->state, out->text, out->patches, piece);
            rw_end_line(out->text);
        }
    }
    out->eats_line = starts_line;
    out->follows_removed = false;
    return last;
}

// From the first piece of each item that is left out, if it shares none with its neighbours.
static GHashTable *find_left_out(const rw_exporter *state) {
    GHashTable *items = rw_arena_table(state->arena, NULL, NULL);
    for (uint32_t i = 0; i < state->tree->items.count; i++) {
        const rw_item *item = &state->tree->items.items[i];
        if (rw_is_reached(state, item)) {
            continue;
        }
        const rw_piece *first = rw_piece_of(state->tree, item->first);
        rw_tokens last = rw_piece_of(state->tree, item->end - 1)->tokens;
        if (first->kind != RW_PIECE_DIRECTIVE && first->tokens.items == item->first &&
            last.items + last.count == item->end) {
            g_hash_table_insert(items, (gpointer)first, (gpointer)item);
        }
    }
    return items;
}

// The last piece of an included file that its guard skips whole, or else the #include itself.
static const rw_piece *pass_idle_include(const rw_piece *include) {
    const rw_piece *last = include;
    for (; last[1].depth > include->depth; last++) {
        if (last[1].tokens.count || last[1].defined ||
            (last[1].word && g_str_equal(last[1].word, "undef") && !last[1].follows_skipped)) {
            return include;
        }
    }
    return last;
}

void rw_print_users_text(const rw_exporter *state, rw_text *text, bool is_flat) {
    printer out = {
        .state = state, .text = text, .patches = is_flat ? NULL : rw_find_patches(state)};
    GHashTable *left_out = find_left_out(state);
    const rw_piece *end = state->tree->pieces.items + state->tree->pieces.count;
    for (const rw_piece *piece = state->tree->pieces.items; piece < end; piece++) {
        const rw_item *item = g_hash_table_lookup(left_out, piece);
        if (piece->source->is_builtin) {
            continue;
        }
        if (item) {
            piece = leave_out(&out, item);
            continue;
        }
        print_piece(&out, piece);
        if (piece->kind == RW_PIECE_DIRECTIVE && pass_idle_include(piece) != piece) {
            piece = pass_idle_include(piece);
            out.eats_line = true;
        }
    }
    text->place = 0;
}
