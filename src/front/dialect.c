#include "front/dialect.h"

#include "base/text.h"
#include "front/parse/parse.h"

#include <string.h>

static bool spells(const rw_token *token, const char *text) {
    return token->kind == RW_TOKEN_NAME && strcmp(token->name->text, text) == 0;
}

bool rw_uses_any(const rw_front *front, const char *names) {
    g_auto(GStrv) words = g_strsplit(names, " ", -1);
    for (char **word = words; *word; word++) {
        const rw_name *name = g_hash_table_lookup(front->names, *word);
        if (name && name->use_count) {
            return true;
        }
    }
    return false;
}

// An array's elements are listed if its size is a plain number.
static void list_sampler(rw_front *front, rw_clues *clues, const rw_token *type,
                         const rw_token *name) {
    rw_arena *arena = front->desc->sources->arena;
    const rw_token *size = (name[1].kind == RW_TOKEN_OPEN_BRACKET ? name : type) + 1;
    bool is_array = size->kind == RW_TOKEN_OPEN_BRACKET;
    uint64_t count = is_array ? g_ascii_strtoull(rw_token_spelling(size + 1), NULL, 0) : 1;
    for (uint32_t i = 0; i < MIN(count, RW_CHANNEL_COUNT + 1); i++) {
        RW_PUSH(arena, clues->samplers,
                (rw_declared_sampler){is_array
                                          ? rw_arena_printf(arena, "%s[%u]", name->name->text, i)
                                          : rw_arena_copy_text(arena, name->name->text),
                                      name->location, name->name->use_count > 1});
    }
}

static bool is_followed_by_name(const rw_token *token) {
    return rw_skip_brackets(token + 1)->kind == RW_TOKEN_NAME;
}

// The type is the last of the words that come before the first declarator.
static const rw_token *look_at_declaration(rw_front *front, rw_clues *clues, const rw_token *type) {
    while (type->kind == RW_TOKEN_NAME && type[1].kind == RW_TOKEN_NAME &&
           is_followed_by_name(type + 1)) {
        type++;
    }
    const rw_token *name = type->kind == RW_TOKEN_NAME ? rw_skip_brackets(type + 1) : type;
    while (rw_is_identifier(name)) {
        name->name->declared_as = type->name;
        if (g_str_has_prefix(type->name->text, "sampler")) {
            list_sampler(front, clues, type, name);
        }
        name = rw_skip_brackets(name + 1);
        if (name->kind != RW_TOKEN_COMMA) {
            break;
        }
        name++;
    }
    return name;
}

static void look_at_function(rw_clues *clues, const rw_token *token) {
    if (rw_is_identifier(token) && rw_is_identifier(token + 1) &&
        token[2].kind == RW_TOKEN_OPEN_PAREN) {
        clues->has_function = true;
        clues->has_main |= spells(token + 1, "main");
        clues->has_main_image |= spells(token + 1, "mainImage");
        for (const rw_token *word = token + 3;
             spells(token + 1, "mainSound") && word->kind == RW_TOKEN_NAME; word++) {
            clues->has_sample_number |= spells(word, "int");
        }
    }
}

rw_clues rw_find_clues(rw_front *front, rw_tokens tokens) {
    rw_clues clues = {0};
    for (const rw_token *token = tokens.items; token->kind != RW_TOKEN_END; token++) {
        if (token->kind == RW_TOKEN_NAME) {
            token->name->use_count++;
        }
    }
    uint32_t depth = 0;
    const rw_token *unseen = tokens.items;
    for (const rw_token *token = tokens.items; token->kind != RW_TOKEN_END; token++) {
        rw_keyword keyword = depth ? RW_KEYWORD_NONE : rw_keyword_of(token);
        depth += token->kind == RW_TOKEN_OPEN_BRACE || token->kind == RW_TOKEN_OPEN_PAREN;
        depth -=
            depth && (token->kind == RW_TOKEN_CLOSE_BRACE || token->kind == RW_TOKEN_CLOSE_PAREN);
        clues.has_uniform |= keyword == RW_KEYWORD_UNIFORM;
        clues.has_output |= keyword == RW_KEYWORD_OUT;
        if (token >= unseen && (keyword == RW_KEYWORD_UNIFORM || keyword == RW_KEYWORD_VARYING ||
                                keyword == RW_KEYWORD_IN || keyword == RW_KEYWORD_OUT)) {
            unseen = look_at_declaration(front, &clues, token + 1);
        }
        // An entry point counts at any depth, so that a missing '}' is reported as what it is.
        if (depth == 0 || spells(token, "void")) {
            look_at_function(&clues, token);
        }
    }
    clues.has_twigl_names = rw_uses_any(front, "o o0 FC gl_FragColor");
    clues.has_site_names = rw_uses_any(
        front, "iResolution iTime iGlobalTime iTimeDelta iFrame iMouse iDate iSampleRate "
               "iChannelResolution iChannel0 iChannel1 iChannel2 iChannel3");
    return clues;
}

static bool shows_sign(const rw_front *front, const char *sign) {
    const char *colon = strchr(sign, ':');
    const rw_name *name =
        g_hash_table_lookup(front->names, colon ? colon + 1 : sign + (*sign == '#'));
    if (name && *sign == '#') {
        return name->is_tested && !name->macro;
    }
    return name && name->declared_as &&
           (!colon || strncmp(name->declared_as->text, sign, (size_t)(colon - sign)) == 0);
}

static bool shows_any(const rw_front *front, const char *signs) {
    g_auto(GStrv) choices = g_strsplit(signs ? signs : "", " ", -1);
    bool is_shown = false;
    for (char **choice = choices; *choice && !is_shown; choice++) {
        g_auto(GStrv) parts = g_strsplit(*choice, "+", -1);
        is_shown = true;
        for (char **part = parts; *part; part++) {
            is_shown &= shows_sign(front, *part);
        }
    }
    return is_shown;
}

// Every other host has Sandbox's names too, so its signs only rule out their hints.
static rw_dialect find_host_of_main(const rw_front *front, const rw_clues *clues) {
    for (rw_dialect dialect = RW_DIALECT_SANDBOX + 1; rw_host_of(dialect); dialect++) {
        if (shows_any(front, rw_host_of(dialect)->signs)) {
            return dialect;
        }
    }
    bool is_plain = shows_any(front, rw_host_of(RW_DIALECT_SANDBOX)->signs);
    for (rw_dialect dialect = RW_DIALECT_SANDBOX + 1; !is_plain && rw_host_of(dialect); dialect++) {
        if (shows_any(front, rw_host_of(dialect)->hints)) {
            return dialect;
        }
    }
    return clues->is_desktop ? RW_DIALECT_DESKTOP : RW_DIALECT_SANDBOX;
}

rw_dialect rw_guess_dialect(rw_front *front, const rw_clues *clues) {
    if (clues->has_vscode_directive) {
        return RW_DIALECT_VSCODE;
    }
    if (clues->has_main_image && !clues->has_main) {
        return RW_DIALECT_SHADERTOY;
    }
    if (rw_has_extension(front->desc->source->name, ".twigl")) {
        return RW_DIALECT_TWIGL;
    }
    if (!clues->has_main) {
        return clues->has_twigl_names && !clues->has_function ? RW_DIALECT_TWIGL
                                                              : RW_DIALECT_SHADERTOY;
    }
    return find_host_of_main(front, clues);
}
