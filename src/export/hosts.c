// Where the values of uniforms and inputs come from, and which of them Shadertoy has.
#include "export/exporter.h"

static const struct {
    const char *name, *type;
} site_uniforms[] = {{"iResolution", "vec3"},
                     {"iTime", "float"},
                     {"iTimeDelta", "float"},
                     {"iFrameRate", "float"},
                     {"iFrame", "int"},
                     {"iMouse", "vec4"},
                     {"iDate", "vec4"},
                     {"iSampleRate", "float"},
                     {"iChannelTime", "float[4]"},
                     {"iChannelResolution", "vec3[4]"}};

// Those of glsl/dialects/host.glsl, from which every wrapper works out its own.
static const struct {
    const char *name, *value;
} host_values[] = {{"rw_size", "iResolution.xy"},
                   {"rw_time", "iTime"},
                   {"rw_fps", "iFrameRate"},
                   {"rw_frame", "iFrame"},
                   {"rw_date", "iDate"},
                   {"rw_mouse", "iMouse"},
                   {"rw_has_mouse", "(iMouse != vec4(0.0))"},
                   {"iGlobalTime", "iTime"},
                   {"rw_first_sample", "rw_traced_first"},
                   {"rw_sample_count", "rw_traced_count"}};

bool rw_is_site_name(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(site_uniforms); i++) {
        if (g_str_equal(name, site_uniforms[i].name)) {
            return true;
        }
    }
    return g_str_has_prefix(name, "iCh") &&
           g_regex_match_simple("^(iChannel[0-9]+|iCh[0-3])$", name, 0, 0);
}

static bool is_site_uniform(const rw_symbol *symbol) {
    for (size_t i = 0; i < G_N_ELEMENTS(site_uniforms); i++) {
        if (g_str_equal(symbol->name->text, site_uniforms[i].name)) {
            return g_str_equal(symbol->type->name, site_uniforms[i].type);
        }
    }
    return false;
}

const char *rw_stand_in(const rw_exporter *state, const rw_symbol *symbol) {
    if (symbol->kind != RW_SYMBOL_VARIABLE || !symbol->is_global) {
        return NULL;
    }
    const char *name = symbol->name->text;
    if (!rw_is_ours(state, symbol->location)) {
        return is_site_uniform(symbol) && rw_feeder_of(state, symbol) ? name : NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(host_values); i++) {
        if (g_str_equal(name, host_values[i].name)) {
            return host_values[i].value;
        }
    }
    if (g_str_equal(name, "rw_position")) {
        return state->jitters ? "rw_sample_position" : "gl_FragCoord.xy";
    }
    // A page that reads iFrame is taken to be moving.
    if (g_str_equal(name, "rw_zero")) {
        return state->is_page ? "rw_page_zero" : "min(iFrame, 0)";
    }
    bool is_same =
        is_site_uniform(symbol) || (g_str_equal(name, "gl_FragCoord") && !state->jitters);
    return is_same ? name : NULL;
}

bool rw_is_part_of(const rw_exporter *state, const rw_uniform *uniform, const rw_symbol *symbol) {
    return g_str_has_prefix(uniform->name, symbol->name->text) &&
           strchr(".[", uniform->name[symbol->name->length]) &&
           uniform->is_host == rw_is_ours(state, symbol->location);
}

static const rw_uniform *first_part(const rw_exporter *state, const rw_symbol *symbol) {
    const rw_program *program = state->node->program;
    for (uint32_t i = 0; symbol->is_input && i < program->uniforms.count; i++) {
        if (rw_is_part_of(state, &program->uniforms.items[i], symbol)) {
            return &program->uniforms.items[i];
        }
    }
    return NULL;
}

const rw_word *rw_words_of(const rw_exporter *state, const rw_symbol *symbol) {
    const rw_uniform *uniform = first_part(state, symbol);
    return uniform ? state->node->uniforms.words + uniform->offset : NULL;
}

const rw_symbol *rw_feeder_of(const rw_exporter *state, const rw_symbol *input) {
    if (!input->usual) {
        return input->provider;
    }
    const rw_uniform *uniform = first_part(state, input);
    return !uniform || rw_is_left_to_host(&state->node->uniforms, uniform) ? input->usual : NULL;
}

const rw_expression *rw_first_value(const rw_exporter *state, const rw_symbol *symbol) {
    if (!rw_is_ours(state, symbol->location) || rw_stand_in(state, symbol)) {
        return NULL;
    }
    const rw_expression *value = symbol->initializer;
    bool is_passed_on = value && value->kind == RW_EXPRESSION_NAME &&
                        g_str_has_prefix(value->symbol->name->text, "rw_input_");
    return is_passed_on ? rw_first_value(state, value->symbol) : value;
}
