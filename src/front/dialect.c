#include "front/dialect.h"

#include "base/text.h"
#include "front/parse/parse.h"

#include <string.h>

static const rw_dialect_row dialects[] = {
    [RW_DIALECT_AUTO] = {.name = "auto"},
    [RW_DIALECT_SHADERTOY] = {"shadertoy", "dialects/shadertoy.glsl", RW_VERSION_300, false},
    [RW_DIALECT_SANDBOX] = {"sandbox", "dialects/sandbox.glsl", RW_VERSION_100, false},
    [RW_DIALECT_WGLD] = {"wgld", "dialects/wgld.glsl", RW_VERSION_100, false},
    [RW_DIALECT_GLSLVIEWER] = {"glslviewer", "dialects/glslviewer.glsl", RW_VERSION_100, false},
    [RW_DIALECT_TWIGL] = {"twigl", "dialects/twigl.glsl", RW_VERSION_300, true},
};

const rw_dialect_row *rw_dialect_row_of(rw_dialect dialect) {
    return &dialects[dialect];
}

const char *rw_dialect_name(rw_dialect dialect) {
    return (size_t)dialect < G_N_ELEMENTS(dialects) ? dialects[dialect].name : NULL;
}

static bool spells(const rw_token *token, const char *text) {
    return token->kind == RW_TOKEN_NAME && strcmp(token->name->text, text) == 0;
}

static void look_at_uniforms(rw_clues *clues, const rw_token *token) {
    clues->has_uniform = true;
    for (bool is_pair = false; token->kind == RW_TOKEN_NAME || token->kind == RW_TOKEN_COMMA;
         token++) {
        if (rw_keyword_of(token) == RW_KEYWORD_UNIFORM) {
            return;
        }
        is_pair |= spells(token, "vec2");
        clues->has_short_names |= is_pair && spells(token, "r");
        clues->has_u_names |=
            spells(token, "u_resolution") || spells(token, "u_time") || spells(token, "u_mouse");
    }
}

static void look_at_top_level(rw_clues *clues, const rw_token *token) {
    if (rw_keyword_of(token) == RW_KEYWORD_UNIFORM) {
        look_at_uniforms(clues, token + 1);
    }
    clues->has_output |= rw_keyword_of(token) == RW_KEYWORD_OUT;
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

rw_clues rw_find_clues(rw_tokens tokens) {
    rw_clues clues = {0};
    uint32_t depth = 0;
    for (const rw_token *token = tokens.items; token->kind != RW_TOKEN_END; token++) {
        depth += token->kind == RW_TOKEN_OPEN_BRACE || token->kind == RW_TOKEN_OPEN_PAREN;
        depth -=
            depth && (token->kind == RW_TOKEN_CLOSE_BRACE || token->kind == RW_TOKEN_CLOSE_PAREN);
        clues.has_twigl_names |=
            spells(token, "o") || spells(token, "FC") || spells(token, "gl_FragColor");
        // An entry point counts at any depth, so that a missing '}' is reported as what it is.
        if (depth == 0 || spells(token, "void")) {
            look_at_top_level(&clues, token);
        }
    }
    return clues;
}

rw_dialect rw_guess_dialect(rw_clues clues, const char *file_name) {
    if (clues.has_main_image && !clues.has_main) {
        return RW_DIALECT_SHADERTOY;
    }
    if (rw_has_extension(file_name, ".twigl")) {
        return RW_DIALECT_TWIGL;
    }
    if (!clues.has_main) {
        return clues.has_twigl_names && !clues.has_function ? RW_DIALECT_TWIGL
                                                            : RW_DIALECT_SHADERTOY;
    }
    if (clues.has_short_names) {
        return RW_DIALECT_WGLD;
    }
    return clues.has_u_names ? RW_DIALECT_GLSLVIEWER : RW_DIALECT_SANDBOX;
}
