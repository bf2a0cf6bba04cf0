#include "front/check/advice.h"

#include "base/embedded.h"
#include "front/lower/lower.h"

#include <string.h>

// From HLSL, C and Python.
static const char *const foreign_names[][2] = {
    {"float2", "vec2"},       {"float3", "vec3"},   {"float4", "vec4"},
    {"int2", "ivec2"},        {"int3", "ivec3"},    {"float2x2", "mat2"},
    {"float3x3", "mat3"},     {"float4x4", "mat4"}, {"lerp", "mix"},
    {"frac", "fract"},        {"fmod", "mod"},      {"atan2", "atan"},
    {"rsqrt", "inversesqrt"}, {"fabs", "abs"},      {"ddx", "dFdx"},
    {"ddy", "dFdy"},          {"tex2D", "texture"}, {"saturate", "clamp(x, 0.0, 1.0)"},
    {"True", "true"},         {"False", "false"}};

static const char *find_in_library(const char *name) {
    g_autofree char *pattern = g_strdup_printf("^(struct %s \\{|\\w+ %s\\()", name, name);
    for (const rw_source *file = rw_embedded_files; file->name; file++) {
        g_autofree char *text =
            g_str_has_prefix(file->name, "raywalk/") ? g_strndup(file->text, file->size) : NULL;
        if (text && strstr(text, name) &&
            g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0)) {
            return file->name;
        }
    }
    return NULL;
}

const char *rw_advice_on_name(const rw_front *front, rw_suggestion *nearest) {
    const char *word = nearest->word;
    RW_EACH (macro, front->macro_names) {
        if (!g_str_has_prefix(macro->text, "RW_")) {
            rw_suggestion_offer(nearest, macro->text);
        }
    }
    bool is_only_case = nearest->best && g_ascii_strcasecmp(nearest->best, word) == 0;
    for (size_t i = 0; !is_only_case && i < G_N_ELEMENTS(foreign_names); i++) {
        if (g_str_equal(word, foreign_names[i][0])) {
            return rw_arena_printf(front->arena, "; in GLSL, write '%s'", foreign_names[i][1]);
        }
    }
    const char *file = is_only_case || g_str_has_prefix(word, "rw_") ? NULL : find_in_library(word);
    if (file) {
        return rw_arena_printf(
            front->arena, "; raywalk's library has it, so put '#include <%s>' at the top", file);
    }
    if (!nearest->best && (g_ascii_strcasecmp(word, "pi") == 0 || g_str_equal(word, "M_PI"))) {
        return rw_arena_printf(front->arena,
                               "; GLSL has none, so put 'const float %s = 3.14159265;' at the top",
                               word);
    }
    return rw_suggestion_text(front->arena, nearest);
}

void rw_advise_on_literal(rw_front *front, uint32_t earlier, const rw_expression *value) {
    bool is_negated = value->kind == RW_EXPRESSION_PREFIX && value->operation == RW_TOKEN_MINUS;
    value = is_negated ? value->operands.items[0] : value;
    if (front->program->leniencies.count > earlier && value->kind == RW_EXPRESSION_LITERAL &&
        value->type == RW_TYPE(INT)) {
        rw_leniency *last = &RW_LAST(front->program->leniencies);
        last->what = rw_arena_printf(front->arena, "%s; write %s%d.0", last->what,
                                     is_negated ? "-" : "", value->literal.i);
    }
}

static bool constant_of(rw_checker *checker, const rw_expression *expression, int32_t *number) {
    const rw_value *value = expression->is_constant && expression->type == RW_TYPE(INT)
                                ? rw_fold(checker->lowerer, expression, RW_TYPE(INT))
                                : NULL;
    *number = value ? value->words[0]->constant.i : 0;
    return value != NULL;
}

// Whole numbers that have names are often divided on purpose, unless nothing is left.
static const rw_leniency *find_lost_fraction(rw_checker *checker, const rw_expression *chain) {
    const rw_expression *left = chain->operands.items[0];
    const rw_expression *right = chain->operands.items[1];
    int32_t above = 0;
    int32_t below = 0;
    if (right->link->operation != RW_TOKEN_SLASH || !constant_of(checker, left, &above) ||
        !constant_of(checker, right, &below) || below < 2 || above % below == 0 ||
        (above / below && (left->kind == RW_EXPRESSION_NAME || right->kind == RW_EXPRESSION_NAME ||
                           left->location.in_macro != 0 || right->location.in_macro != 0 ||
                           left->kind == RW_EXPRESSION_CHAIN))) {
        return NULL;
    }
    rw_leniency *slip = RW_NEW(checker->front->arena, rw_leniency);
    slip->location = right->link->location;
    slip->what = rw_arena_printf(checker->front->arena,
                                 "%d / %d is %d, since dividing whole numbers drops the fraction; "
                                 "write %d.0 / %d.0 for %.4g",
                                 above, below, above / below, above, below, (double)above / below);
    return slip;
}

void rw_take_as(rw_checker *checker, const rw_expression *value, const rw_type *wanted) {
    if (value->lost_fraction && rw_is_numeric(wanted) && wanted->base == RW_BASE_FLOAT) {
        RW_PUSH(checker->front->arena, checker->front->program->slips, *value->lost_fraction);
    }
}

void rw_follow_fraction(rw_checker *checker, rw_expression *expression) {
    rw_expression_kind kind = expression->kind;
    bool is_arithmetic = kind == RW_EXPRESSION_CHAIN || kind == RW_EXPRESSION_PREFIX;
    if (checker->front->desc->noting != RW_NOTING_HAZARDS || checker->scope == RW_SCOPE_WRAPPER) {
        return;
    }
    const rw_leniency *lost =
        kind == RW_EXPRESSION_CHAIN ? find_lost_fraction(checker, expression) : NULL;
    for (uint32_t i = 0; i < expression->operands.count; i++) {
        const rw_expression *part = expression->operands.items[i];
        if (is_arithmetic) {
            lost = lost ? lost : part->lost_fraction;
        } else if (kind == RW_EXPRESSION_CALL) {
            rw_take_as(checker, part, expression->function->parameters.items[i]->type);
        } else if (kind == RW_EXPRESSION_CONSTRUCT ||
                   (kind == RW_EXPRESSION_BUILTIN && expression->generic)) {
            rw_take_as(checker, part, expression->type);
        }
    }
    expression->lost_fraction = lost;
    RW_EACH (part, expression->operands) {
        if (is_arithmetic && expression->lost_fraction && part->type->base == RW_BASE_FLOAT) {
            rw_take_as(checker, expression, part->type);
            expression->lost_fraction = NULL;
        }
    }
}

static bool is_called(const rw_unit *unit, const rw_glsl_function *function) {
    bool has_caller = false;
    RW_EACH (caller, unit->functions) {
        RW_EACH (site, caller->calls) {
            has_caller |= site.callee == function;
        }
    }
    return has_caller;
}

static bool takes_a_pixel(const rw_glsl_function *function) {
    return function->parameters.count == 2 &&
           function->parameters.items[0]->type == RW_TYPE(VEC4) &&
           (function->parameters.items[0]->qualifiers & RW_QUALIFIER_OUT) &&
           function->parameters.items[1]->type == RW_TYPE(VEC2);
}

const rw_glsl_function *rw_find_near_entry(const rw_checker *checker, const char **meant) {
    RW_EACH (function, checker->unit->functions) {
        if (!function->body || function->result != RW_TYPE(VOID) ||
            rw_is_builtin(checker->front, function->location)) {
            continue;
        }
        rw_suggestion nearest = {.word = function->name->text};
        *meant = function->parameters.count ? "mainImage" : "main";
        rw_suggestion_offer(&nearest, *meant);
        if ((nearest.best || takes_a_pixel(function)) && !is_called(checker->unit, function)) {
            return function;
        }
    }
    return NULL;
}
