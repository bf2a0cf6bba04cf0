// Spells the declaration of what a name stands for, and finds its comment.
#include "assist/document.h"
#include "base/embedded.h"
#include "front/builtins/builtins.h"

#include <string.h>

enum {
    LONGEST_DECLARATION = 400,
    MOST_COMMENT_LINES = 40
};

typedef RW_LIST(const char *) texts;

static const char *as_utf8(rw_arena *arena, const char *text, size_t length) {
    return rw_arena_adopt(arena, g_utf8_make_valid(text, (gssize)length), g_free);
}

static size_t start_of_line(const char *text, size_t offset) {
    while (offset && text[offset - 1] != '\n' && text[offset - 1] != '\r') {
        offset--;
    }
    return offset;
}

static char *strip_marks(const char *text, size_t length) {
    char *line = g_strstrip(g_strndup(text, length));
    if (g_str_has_suffix(line, "*/")) {
        line[strlen(line) - 2] = '\0';
    }
    size_t marks = strspn(line, "/*");
    memmove(line, line + marks, strlen(line + marks) + 1);
    return g_strstrip(line);
}

// The lines of comment that stand right above a line.
static char *comment_above(const char *text, size_t start) {
    GString *comment = g_string_new(NULL);
    bool is_in_block = false;
    for (uint32_t count = 0; start && count < MOST_COMMENT_LINES; count++) {
        size_t end = start - 1 - (start > 1 && text[start - 1] == '\n' && text[start - 2] == '\r');
        start = start_of_line(text, end);
        size_t mark = !start && g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0;
        g_autofree char *line = g_strstrip(g_strndup(text + start + mark, end - start - mark));
        bool is_plain = !is_in_block && g_str_has_prefix(line, "//");
        const char *opening = is_plain ? NULL : strstr(line, "/*");
        if ((!is_plain && !is_in_block && !g_str_has_suffix(line, "*/")) ||
            (opening && opening != line)) {
            break;
        }
        is_in_block = !is_plain && !opening;
        g_autofree char *words = strip_marks(line, strlen(line));
        g_string_prepend(g_string_prepend_c(comment, '\n'), words);
    }
    return g_strstrip(g_string_free(comment, FALSE));
}

// The comment at the end of a declaration's line, or else the one above it.
static const char *find_comment(rw_arena *arena, rw_text_span place, bool prefers_above) {
    size_t length = strcspn(place.text + place.end, "\r\n");
    const char *after = g_strstr_len(place.text + place.end, (gssize)length, "//");
    g_autofree char *beside = after ? strip_marks(after, strcspn(after, "\r\n")) : g_strdup("");
    g_autofree char *above = comment_above(place.text, start_of_line(place.text, place.begin));
    const char *comment = *above && (prefers_above || !*beside) ? above : beside;
    return *comment ? as_utf8(arena, comment, strlen(comment)) : NULL;
}

static const char *spell_qualifier(rw_qualifiers given, bool is_parameter) {
    bool is_in = given & RW_QUALIFIER_IN;
    if (given & (RW_QUALIFIER_CONST | RW_QUALIFIER_UNIFORM)) {
        return given & RW_QUALIFIER_CONST ? "const " : "uniform ";
    }
    if (given & RW_QUALIFIER_OUT) {
        return is_in ? "inout " : "out ";
    }
    return is_in && !is_parameter ? "in " : "";
}

static const char *spell_variable(rw_arena *arena, const rw_symbol *symbol, bool is_parameter) {
    const char *qualifier = spell_qualifier(symbol->qualifiers, is_parameter);
    return rw_arena_printf(arena, "%s%s%s%s", qualifier, symbol->type ? symbol->type->name : "?",
                           symbol->name ? " " : "", symbol->name ? symbol->name->text : "");
}

static void spell_call(rw_arena *arena, rw_meaning *meaning, const char *result, texts parameters) {
    meaning->parameter_count = parameters.count;
    RW_PUSH(arena, parameters, NULL);
    meaning->parameters = parameters.items;
    g_autofree char *list = g_strjoinv(", ", (char **)parameters.items);
    meaning->kind = RW_NAME_FUNCTION;
    meaning->declaration = rw_arena_printf(arena, "%s %s(%s)", result, meaning->name, list);
}

static void describe_function(rw_arena *arena, const rw_glsl_function *function,
                              rw_meaning *meaning) {
    texts parameters = {0};
    RW_EACH (parameter, function->parameters) {
        RW_PUSH(arena, parameters, spell_variable(arena, parameter, true));
    }
    spell_call(arena, meaning, function->result ? function->result->name : "?", parameters);
}

static void describe_struct(rw_arena *arena, const rw_type *type, rw_meaning *meaning) {
    meaning->kind = RW_NAME_TYPE;
    meaning->declaration = type ? type->name : meaning->name;
    if (!type || type->kind != RW_KIND_STRUCT) {
        return;
    }
    texts members = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    RW_EACH (member, type->members) {
        RW_PUSH(arena, members,
                rw_arena_printf(arena, "%s %s", member.type ? member.type->name : "?",
                                member.name ? member.name->text : ""));
        g_string_append_printf(text, " %s;", RW_LAST(members));
    }
    meaning->declaration = rw_arena_printf(arena, "struct %s {%s }", meaning->name, text->str);
    meaning->parameters = members.items;
    meaning->parameter_count = members.count;
}

static void describe_variable(rw_arena *arena, const rw_symbol *symbol, rw_meaning *meaning) {
    const rw_expression *value = symbol->initializer;
    bool is_constant = symbol->qualifiers & RW_QUALIFIER_CONST;
    g_autoptr(GString) text = g_string_new(spell_variable(arena, symbol, !symbol->is_global));
    if (is_constant && value && value->first && meaning->place.path) {
        const char *rest = meaning->place.text + meaning->place.end;
        size_t length = strcspn(rest, ";\r\n");
        bool is_whole =
            rest[length] == ';' && length < LONGEST_DECLARATION && rest[strspn(rest, " \t")] == '=';
        g_string_append_len(text, rest, is_whole ? (gssize)length : 0);
    }
    meaning->kind = is_constant ? RW_NAME_CONSTANT : RW_NAME_VARIABLE;
    meaning->declaration = as_utf8(arena, text->str, text->len);
}

// Gives the position of its name.
static rw_position describe_macro(rw_arena *arena, const rw_piece *piece, rw_meaning *meaning) {
    const char *start = piece->source->text + (piece->begin - piece->source->start);
    g_autofree char *line = g_strchomp(g_strndup(start, piece->end - piece->begin));
    const char *word = strstr(line, "define");
    const char *name = word ? strstr(word + strlen("define"), meaning->name) : NULL;
    const char *rest = name ? name + strlen(meaning->name) : "";
    char *comment = strstr(rest, "//");
    size_t length = comment ? (size_t)(comment - line) : strlen(line);
    meaning->kind = RW_NAME_MACRO;
    meaning->declaration =
        g_strchomp((char *)as_utf8(arena, line, MIN(length, LONGEST_DECLARATION)));
    if (*rest == '(') {
        g_auto(GStrv) names = g_strsplit(as_utf8(arena, rest + 1, strcspn(rest + 1, ")")), ",", -1);
        for (; names[meaning->parameter_count]; meaning->parameter_count++) {
            g_strstrip(names[meaning->parameter_count]);
        }
        meaning->parameters = rw_arena_copy_texts(arena, (const char *const *)names);
    }
    return piece->begin + (name ? (rw_position)(name - line) : 0);
}

static rw_position find_declaration(const rw_tree *tree, rw_entity entity) {
    if (!entity.member) {
        return entity.function ? entity.function->location.at : entity.symbol->location.at;
    }
    // Members are mentioned just before the struct that they belong to is.
    rw_position found = 0;
    RW_EACH (mention, tree->mentions) {
        const rw_symbol *symbol = mention.symbol;
        if (symbol && mention.declares && symbol->type == entity.owner) {
            return entity.owner->kind == RW_KIND_STRUCT ? found : 0;
        }
        if (!symbol && !mention.function && mention.token->name &&
            g_str_equal(mention.token->name->text, entity.name)) {
            found = mention.token->location.at;
        }
    }
    return 0;
}

// In the words of GLSL's specification, where genType is a float or a vector of them.
static const char *spell_pattern(rw_pattern pattern, const rw_type *generic, uint32_t domain) {
    static const char *const any_size[] = {"genType", "genIType", "genUType", "genBType"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    const rw_type *type = rw_pattern_type(pattern, generic);
    if (!type) {
        return "mat";
    }
    if (pattern >= RW_PATTERN_FLOAT || pattern == RW_PATTERN_SCALAR_T || !(domain & (domain - 1))) {
        return type->name;
    }
    if (rw_is_matrix(type)) {
        return "mat";
    }
    return domain & ~RW_VECTORS_OF(domain) & ~RW_MATRICES ? any_size[type->base]
                                                          : vectors[type->base];
}

static void describe_row(rw_arena *arena, const rw_builtin *row, uint32_t domain,
                         rw_meaning_list *list) {
    const rw_gloss *gloss = rw_find_gloss(row->name);
    g_auto(GStrv) names = g_strsplit(gloss && gloss->parameters ? gloss->parameters : "", " ", -1);
    const rw_type *generic = &rw_builtin_types[domain ? g_bit_nth_msf(domain, -1) : 0];
    rw_meaning meaning = {.name = row->name, .comment = gloss ? gloss->sentence : NULL};
    texts parameters = {0};
    for (uint32_t i = 0; i < rw_builtin_arity(row); i++) {
        bool is_named = i < g_strv_length(names);
        RW_PUSH(arena, parameters,
                rw_arena_printf(arena, "%s%s%s%s",
                                row->parameters[i] == RW_PATTERN_OUT_T ? "out " : "",
                                spell_pattern(row->parameters[i], generic, domain),
                                is_named ? " " : "", is_named ? names[i] : ""));
    }
    spell_call(arena, &meaning, spell_pattern(row->result, generic, domain), parameters);
    RW_PUSH(arena, *list, meaning);
}

static void describe_builtin(rw_arena *arena, const rw_builtin *row, rw_meaning_list *list) {
    static const uint32_t families[] = {RW_FLOATS, RW_INTS, RW_UINTS, RW_BOOLS, RW_MATRICES};
    for (; row; row = rw_next_overload(row)) {
        uint32_t before = list->count;
        for (size_t i = 0; i < G_N_ELEMENTS(families); i++) {
            if (row->domain & families[i]) {
                describe_row(arena, row, row->domain & families[i], list);
            }
        }
        if (list->count == before) {
            describe_row(arena, row, 0, list);
        }
    }
}

// The comments of a host's wrapper are for raywalk's developers, so the glossary speaks for it.
static void add_comment(rw_arena *arena, rw_entity entity, rw_meaning *meaning) {
    rw_text_span place = meaning->place;
    bool is_parameter = entity.symbol && !entity.symbol->is_global &&
                        (entity.symbol->qualifiers & (RW_QUALIFIER_IN | RW_QUALIFIER_OUT));
    if (place.path && !is_parameter &&
        (!place.is_builtin || g_str_has_prefix(place.path, "raywalk/"))) {
        meaning->comment = find_comment(arena, place, entity.function != NULL);
    }
    const rw_gloss *gloss = rw_find_gloss(entity.name);
    bool is_fed = entity.symbol && (entity.symbol->provider || entity.symbol->usual);
    if (!meaning->comment && gloss && !entity.member && (place.is_builtin || is_fed)) {
        meaning->comment = gloss->sentence;
    }
}

void rw_describe_entity(const rw_document *document, rw_entity entity, rw_meaning_list *list) {
    rw_arena *arena = document->scratch;
    if (entity.builtin) {
        describe_builtin(arena, entity.builtin, list);
        return;
    }
    rw_meaning meaning = {.name = entity.name};
    rw_position at = entity.macro ? describe_macro(arena, entity.macro, &meaning)
                                  : find_declaration(document->known->tree, entity);
    meaning.place = rw_span_of(document, at, at + (rw_position)strlen(entity.name));
    if (entity.function) {
        describe_function(arena, entity.function, &meaning);
    } else if (entity.symbol && entity.symbol->kind == RW_SYMBOL_TYPE) {
        describe_struct(arena, entity.symbol->type, &meaning);
    } else if (entity.symbol) {
        describe_variable(arena, entity.symbol, &meaning);
    } else if (entity.member) {
        meaning.kind = RW_NAME_MEMBER;
        meaning.declaration = rw_arena_printf(arena, "%s %s", entity.member->name, entity.name);
    }
    add_comment(arena, entity, &meaning);
    // A text that raywalk has made up, such as that of a definition by the caller, is in no file.
    const rw_source *source = rw_sources_find(document->known->sources, at);
    if (source && !source->is_given && !rw_find_embedded(source->name)) {
        meaning.place = (rw_text_span){0};
    }
    meaning.whole = meaning.place;
    RW_PUSH(arena, *list, meaning);
}
