// Answers an editor's questions about names.
#include "assist/document.h"

#include <string.h>

static rw_meanings *answer_with(const rw_document *document, rw_meaning_list list,
                                rw_text_span word) {
    rw_meanings *answer = RW_NEW(document->scratch, rw_meanings);
    *answer = (rw_meanings){.items = list.items, .count = list.count, .word = word};
    return answer;
}

static rw_meanings *no_answer(const rw_document *document) {
    return RW_NEW(document->scratch, rw_meanings);
}

static const rw_meanings *explain_include(const rw_document *document, size_t offset) {
    const rw_analysis *latest = document->latest;
    RW_EACH (inclusion, latest->inclusions) {
        rw_text_span line =
            inclusion.from == latest->source ? rw_span_of_inclusion(&inclusion) : (rw_text_span){0};
        if (line.path && offset >= line.begin && offset <= line.end) {
            const rw_source *found = inclusion.found;
            rw_text_span file = {found->name, found->text, found->size, 0, 0, found->is_builtin};
            const char *name = rw_printable(document->scratch, found->name, strlen(found->name));
            rw_meaning_list list = {0};
            RW_PUSH(document->scratch, list,
                    (rw_meaning){.name = name,
                                 .kind = RW_NAME_MACRO,
                                 .declaration =
                                     rw_arena_printf(document->scratch, "#include \"%s\"", name),
                                 .place = file,
                                 .whole = file});
            return answer_with(document, list, line);
        }
    }
    return NULL;
}

const rw_meanings *rw_document_explain(rw_document *document, size_t offset) {
    rw_begin_question(document);
    const rw_meanings *file = document->latest ? explain_include(document, offset) : NULL;
    if (file || !document->known) {
        return file ? file : no_answer(document);
    }
    rw_text_span word = rw_word_at(document, offset);
    rw_entity entity = word.begin < word.end ? rw_entity_at(document, word) : (rw_entity){0};
    rw_meaning_list list = {0};
    if (entity.name) {
        rw_describe_entity(document, entity, &list);
    }
    rw_meanings *answer = answer_with(document, list, word);
    bool is_variable =
        entity.symbol && entity.symbol->kind == RW_SYMBOL_VARIABLE && !entity.symbol->is_input;
    answer->may_have_value = document->latest && document->latest->tree &&
                             !document->latest->has_errors &&
                             (is_variable || entity.function || entity.builtin);
    return answer;
}

static void offer_part(const rw_document *document, const rw_type *owner, const char *name,
                       rw_meaning_list *list) {
    const rw_type *part = rw_type_of_part(owner, name);
    if (part) {
        rw_describe_entity(document, (rw_entity){.name = name, .member = part, .owner = owner},
                           list);
    }
}

// There are hundreds of swizzles, so it offers the usual ones, and each way to go on from `typed`.
static void offer_parts(const rw_document *document, const rw_type *owner, const char *typed,
                        rw_meaning_list *list) {
    static const char *const usual[] = {"x",  "y",  "z",   "w",    "xy", "xz", "yz",
                                        "yx", "zw", "xyz", "xyzw", "r",  "g",  "b",
                                        "a",  "rg", "rgb", "rgba", NULL};
    if (owner->kind == RW_KIND_ARRAY) {
        RW_PUSH(document->scratch, *list,
                (rw_meaning){
                    .name = "length", .kind = RW_NAME_FUNCTION, .declaration = "int length()"});
    }
    RW_EACH (member, owner->members) {
        offer_part(document, owner, member.name ? member.name->text : "", list);
    }
    if (!rw_is_numeric(owner)) {
        return;
    }
    for (const char *const *name = usual; *name; name++) {
        offer_part(document, owner, *name, list);
    }
    for (const char *letter = "xyzwrgbastpq"; *typed && *letter; letter++) {
        const char *name = rw_arena_printf(document->scratch, "%s%c", typed, *letter);
        if (!g_strv_contains(usual, name)) {
            offer_part(document, owner, name, list);
        }
    }
}

static void offer_word(const rw_document *document, const char *word, rw_name_kind kind,
                       rw_meaning_list *list) {
    RW_PUSH(document->scratch, *list,
            (rw_meaning){.name = word, .kind = kind, .declaration = word});
}

#define KEYWORD_SPELLING(name, spelling) spelling,

static void offer_language(const rw_document *document, rw_meaning_list *list) {
    static const char *const keywords[] = {RW_KEYWORDS(KEYWORD_SPELLING)};
    for (size_t id = 0; id < RW_TYPE_COUNT; id++) {
        if (rw_builtin_types[id].version <= RW_VERSION_300) {
            offer_word(document, rw_builtin_types[id].name, RW_NAME_TYPE, list);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        offer_word(document, keywords[i], RW_NAME_KEYWORD, list);
    }
}

// The nearest come first, and each name once.
static void offer_scope(const rw_document *document, const rw_entities *scope,
                        rw_meaning_list *list) {
    GHashTable *offered = rw_arena_table(document->scratch, g_str_hash, g_str_equal);
    for (uint32_t i = scope->count; i-- > 0;) {
        rw_entity entity = scope->items[i];
        if (g_ascii_strncasecmp(entity.name, "rw_", strlen("rw_")) != 0 &&
            !g_str_equal(entity.name, "main") && g_hash_table_add(offered, (gpointer)entity.name)) {
            uint32_t before = list->count;
            rw_describe_entity(document, entity, list);
            list->count = before + 1;
        }
    }
}

const rw_meanings *rw_document_complete(rw_document *document, size_t offset) {
    rw_begin_question(document);
    if (!document->latest) {
        return no_answer(document);
    }
    offset = MIN(offset, document->latest->size);
    rw_text_span word = rw_word_at(document, offset);
    word.end = offset;
    bool is_in_comment = offset && document->code[offset - 1] == '\t';
    if (is_in_comment || (word.begin < offset && g_ascii_isdigit(document->code[word.begin]))) {
        return no_answer(document);
    }
    rw_entities scope =
        document->known ? rw_names_in_scope(document, word.begin) : (rw_entities){0};
    rw_meaning_list list = {0};
    if (!rw_follows_dot(document, word.begin)) {
        offer_scope(document, &scope, &list);
        offer_language(document, &list);
    } else if (document->known) {
        const rw_type *owner = rw_type_before_dot(document, &scope, word.begin);
        if (owner) {
            offer_parts(document, owner, rw_text_of(document, word), &list);
        }
    }
    return answer_with(document, list, word);
}

// Moves `offset` back to the bracket that is open there, and counts the commas since.
static bool find_open_bracket(const char *code, size_t *offset, size_t *commas) {
    *commas = 0;
    for (size_t depth = 0; *offset && !strchr(";{}", code[*offset - 1]);) {
        char byte = code[--*offset];
        if (byte == '(' || byte == '[') {
            if (!depth) {
                return true;
            }
            depth--;
        }
        depth += byte == ')' || byte == ']';
        *commas += byte == ',' && !depth;
    }
    return false;
}

static rw_meaning_list list_overloads(const rw_document *document, const rw_entities *scope,
                                      const char *name) {
    rw_meaning_list list = {0};
    GHashTable *listed = rw_arena_table(document->scratch, NULL, NULL);
    for (uint32_t i = scope->count; i-- > 0;) {
        rw_entity entity = scope->items[i];
        bool is_variable = entity.symbol && entity.symbol->kind != RW_SYMBOL_TYPE;
        if (!is_variable && g_str_equal(entity.name, name) &&
            (!entity.function || g_hash_table_add(listed, (gpointer)entity.function))) {
            rw_describe_entity(document, entity, &list);
        }
    }
    return list;
}

// The overload that the checker chose, or else the first that takes enough arguments.
static size_t choose_overload(const rw_document *document, const rw_meanings *call) {
    rw_meaning_list checked = {0};
    rw_entity callee = rw_entity_at(document, call->word);
    if (callee.function) {
        rw_describe_entity(document, callee, &checked);
    }
    size_t chosen = 0;
    for (size_t i = call->count; i-- > 0;) {
        if (call->items[i].parameter_count > call->parameter) {
            if (checked.count &&
                g_str_equal(checked.items->declaration, call->items[i].declaration)) {
                return i;
            }
            chosen = i;
        }
    }
    return chosen;
}

// Brackets that only group, and those of constructors such as vec3, give way to the call round
// them.
const rw_meanings *rw_document_signatures(rw_document *document, size_t offset) {
    rw_begin_question(document);
    if (!document->known) {
        return no_answer(document);
    }
    offset = MIN(offset, document->latest->size);
    rw_entities scope = rw_names_in_scope(document, offset);
    for (size_t commas = 0; find_open_bracket(document->code, &offset, &commas);) {
        rw_text_span word = rw_word_at(document, rw_skip_back(document, offset));
        rw_meaning_list list = list_overloads(document, &scope, rw_text_of(document, word));
        if (list.count && document->code[offset] == '(') {
            rw_meanings *answer = answer_with(document, list, word);
            answer->parameter = commas;
            answer->chosen = choose_overload(document, answer);
            return answer;
        }
    }
    return no_answer(document);
}

// An editor wants the whole to hold the name.
static void add_symbol(const rw_document *document, rw_entity entity, rw_text_span name,
                       rw_text_span whole, rw_meaning_list *list) {
    rw_describe_entity(document, entity, list);
    rw_meaning *added = &RW_LAST(*list);
    added->place = name.path ? name : added->place;
    added->whole = added->place;
    if (whole.path == added->place.path) {
        added->whole.begin = MIN(whole.begin, added->place.begin);
        added->whole.end = MAX(whole.end, added->place.end);
    }
    list->count -= added->place.path != document->latest->path;
}

static void add_declared(const rw_document *document, rw_mention mention, rw_meaning_list *list) {
    const rw_token *token = mention.token;
    RW_EACH (item, document->known->tree->items) {
        bool is_within =
            (uintptr_t)token >= (uintptr_t)item.first && (uintptr_t)token < (uintptr_t)item.end;
        if (is_within && (mention.function || (!item.function && !item.is_bare))) {
            const rw_token *last = item.end - 1;
            add_symbol(
                document,
                (rw_entity){.name = token->name->text,
                            .symbol = mention.symbol,
                            .function = mention.function},
                rw_span_of(document, token->location.at, token->location.at + token->name->length),
                rw_span_of(document, item.first->location.at,
                           last->location.at + rw_token_length(last)),
                list);
            return;
        }
    }
}

static gint by_place(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    size_t a = ((const rw_meaning *)first)->place.begin;
    size_t b = ((const rw_meaning *)second)->place.begin;
    return (a > b) - (a < b);
}

const rw_meanings *rw_document_symbols(rw_document *document) {
    rw_begin_question(document);
    const rw_analysis *known = document->known;
    if (!known) {
        return no_answer(document);
    }
    rw_meaning_list list = {0};
    RW_EACH (mention, known->tree->mentions) {
        if (mention.declares && (mention.symbol || mention.function) && mention.token->name &&
            rw_sources_find(known->sources, mention.token->location.at) == known->source) {
            add_declared(document, mention, &list);
        }
    }
    for (uint32_t i = 0; i < known->tree->pieces.count; i++) {
        const rw_piece *piece = &known->tree->pieces.items[i];
        if (piece->defined && piece->source == known->source) {
            add_symbol(document, (rw_entity){.name = piece->defined->text, .macro = piece},
                       (rw_text_span){0}, (rw_text_span){0}, &list);
        }
    }
    g_qsort_with_data(list.items, (gint)list.count, sizeof(rw_meaning), by_place, NULL);
    return answer_with(document, list, (rw_text_span){0});
}
