// Runs the stages of the front end, and finds the dialect to run them for.
//
// The dialect shows only after preprocessing, since macros can make or hide an entry point, yet
// it decides what macros are predefined. So a text is first read as Shadertoy's, and read again if
// it turns out to be something else.
#include "base/embedded.h"
#include "front/builtins/sampling.h"
#include "front/check/check.h"
#include "front/check/portable.h"
#include "front/dialect.h"
#include "front/lower/lower.h"
#include "front/parse/parse.h"
#include "front/preprocess/preprocess.h"
#include "front/scene.h"

#include <string.h>

typedef struct {
    rw_dialect dialect;
    rw_version version;
} reading;

// One try at compiling the text.
typedef struct {
    reading as;
    bool may_change_dialect;
    rw_log *log;
    rw_program *program; // if it succeeded
    rw_position failed_at;
    rw_clues clues;
    reading better; // if this differs from `as`, the try stopped after preprocessing
} attempt;

static rw_tokens preprocess_embedded(rw_preprocessor *preprocessor, const char *name) {
    return rw_preprocess(
        preprocessor, rw_sources_add(preprocessor->front->desc->sources, *rw_find_embedded(name)));
}

static rw_tokens preprocess_ours(rw_preprocessor *preprocessor, const char *text) {
    rw_source source = {
        .name = "raywalk", .text = text, .size = (uint32_t)strlen(text), .is_builtin = true};
    return rw_preprocess(preprocessor, rw_sources_add(preprocessor->front->desc->sources, source));
}

static rw_tokens join(rw_front *front, rw_tokens first, rw_tokens second) {
    rw_token *both = RW_NEW_ARRAY(front->arena, rw_token, first.count + second.count);
    memcpy(both, first.items, first.count * sizeof *both);
    memcpy(both + first.count - 1, second.items, second.count * sizeof *both);
    return (rw_tokens){both, first.count - 1 + second.count};
}

static void apply_define(rw_preprocessor *preprocessor, const char *define) {
    rw_sources *sources = preprocessor->front->desc->sources;
    size_t length = strcspn(define, "=");
    char *line = rw_arena_printf(sources->arena, "#define %.*s %s", (int)length, define,
                                 define[length] ? define + length + 1 : "1");
    g_strdelimit(line, "\r\n", ' ');
    rw_preprocess(
        preprocessor,
        rw_sources_add(sources,
                       (rw_source){.name = "-D", .text = line, .size = (uint32_t)strlen(line)}));
}

static void check_tokens(rw_checker *checker, rw_tokens tokens) {
    rw_parser parser = {checker->front, tokens.items, tokens.items, 0};
    for (rw_statement *item = rw_parse_item(&parser); item; item = rw_parse_item(&parser)) {
        rw_stop_if_cancelled(checker->front);
        rw_check_item(checker, item);
    }
}

static reading better_reading(const attempt *try, const rw_preprocessor *preprocessor) {
    rw_dialect dialect = try->may_change_dialect
                             ? rw_guess_dialect(try->clues, preprocessor->front->desc->source->name)
                             : try->as.dialect;
    bool is_webgl2 = try->clues.has_output || preprocessor->declared_version >= RW_VERSION_300;
    return (reading){dialect, is_webgl2 ? RW_VERSION_300 : rw_dialect_row_of(dialect)->version};
}

static _Noreturn void refuse_without_entry(rw_checker *checker) {
    rw_front *front = checker->front;
    RW_EACH (function, checker->unit->functions) {
        rw_suggestion nearest = {.word = function->name->text};
        rw_suggestion_offer(&nearest, "mainImage");
        if (nearest.best) {
            rw_fail(front, RW_CODE_ENTRY_POINT, function->location,
                    "there is no entry point; did you mean to call this 'mainImage'?");
        }
    }
    rw_fail(front, RW_CODE_ENTRY_POINT, (rw_location){0},
            "there is no entry point: define 'void mainImage(out vec4 fragColor, in vec2 "
            "fragCoord)', 'void main()' or, for a scene, 'float map(vec3 p)'");
}

// Our library stands in the wrapper's scope, wherever it was included, so the shader's own names
// hide it without changing it.
static void check_library(rw_checker *checker, rw_preprocessor *preprocessor, bool may_be_scene) {
    rw_arena *arena = checker->front->desc->sources->arena;
    RW_EACH (library, preprocessor->libraries) {
        check_tokens(checker,
                     preprocess_ours(preprocessor,
                                     rw_arena_printf(arena, "#include <%s>\n", library->name)));
    }
    if (may_be_scene) {
        check_tokens(checker, preprocess_ours(preprocessor, rw_scene_prelude(checker->front)));
    }
}

static void check_shader(rw_checker *checker, rw_preprocessor *preprocessor, const attempt *try,
                         rw_tokens tokens) {
    rw_front *front = checker->front;
    bool is_bare = rw_dialect_row_of(try->as.dialect)->may_be_bare && !try->clues.has_main;
    // Any other pass must have its entry point, and its wrapper says so if it does not.
    bool has_entry = is_bare || try->clues.has_main_image || front->desc->pass != RW_PASS_IMAGE;
    bool may_be_scene = front->desc->sdf || !(has_entry || try->clues.has_main);
    const rw_glsl_function *wrapper_main = checker->unit->main;
    check_library(checker, preprocessor, may_be_scene);
    rw_open_scope(checker);
    if (is_bare) {
        rw_parser parser = {front, tokens.items, tokens.items, 0};
        rw_check_item(checker, rw_parse_bare_main(&parser));
    } else {
        check_tokens(checker, tokens);
    }
    if (checker->unit->main == wrapper_main && !has_entry) {
        checker->unit->main = NULL;
    }
    check_tokens(checker, preprocess_ours(preprocessor, rw_scene_glue(checker, may_be_scene)));
    rw_check_calls(checker);
    if (!checker->unit->main && !front->desc->allow_library) {
        refuse_without_entry(checker);
    }
}

static rw_tokens preprocess_shader(rw_preprocessor *preprocessor, rw_clues *clues) {
    rw_front *front = preprocessor->front;
    rw_tokens common =
        front->desc->common ? rw_preprocess(preprocessor, front->desc->common) : (rw_tokens){0};
    rw_tokens tokens = rw_preprocess(preprocessor, front->desc->source);
    tokens = common.count ? join(front, common, tokens) : tokens;
    *clues = rw_find_clues(tokens);
    const rw_macro *macro = rw_intern(front, "mainImage")->macro;
    if (!clues->has_main && !clues->has_main_image && macro && macro->parameters.count == 2) {
        tokens =
            join(front, tokens, preprocess_embedded(preprocessor, "dialects/macro-entry.glsl"));
        clues->has_main_image = true;
    }
    rw_forget_macros(preprocessor);
    return tokens;
}

// The main that calls a Shadertoy pass's entry point.
static const char *entry_for(rw_pass pass, rw_clues clues) {
    if (pass == RW_PASS_SOUND) {
        return clues.has_sample_number ? "passes/sound.glsl" : "passes/old-sound.glsl";
    }
    if (pass == RW_PASS_CUBE_A) {
        return "passes/cube.glsl";
    }
    return pass == RW_PASS_IMAGE ? "passes/image.glsl" : "passes/buffer.glsl";
}

// As vec2 mainSound(int, float), or the older vec2 mainSound(float).
static bool has_main_sound(const rw_checker *checker) {
    RW_EACH (function, checker->unit->functions) {
        uint32_t count = function->parameters.count;
        if (function->body && g_str_equal(function->name->text, "mainSound") &&
            function->result == RW_TYPE(VEC2) &&
            (count == 1 || (count == 2 && function->parameters.items[0]->type == RW_TYPE(INT))) &&
            function->parameters.items[count - 1]->type == RW_TYPE(FLOAT)) {
            return true;
        }
    }
    return false;
}

// Returns false if another reading is better.
static bool compile(rw_front *front, attempt *try) {
    rw_preprocessor *preprocessor = rw_preprocessor_create(front);
    const rw_front_desc *desc = front->desc;
    bool is_shadertoy = try->as.dialect == RW_DIALECT_SHADERTOY;
    front->program->dialect = try->as.dialect;
    front->program->has_byte_target = !is_shadertoy && try->as.dialect != RW_DIALECT_TWIGL;
    memcpy(front->program->channels, desc->channels, sizeof front->program->channels);
    front->program->channels[RW_BACKBUFFER_CHANNEL].sampler.filter =
        front->program->has_byte_target ? RW_FILTER_NEAREST : RW_FILTER_LINEAR;
    rw_tokens host = preprocess_embedded(preprocessor, "dialects/host.glsl");
    rw_tokens sampling = preprocess_ours(preprocessor, rw_sampling_prelude(front, !is_shadertoy));
    rw_tokens wrapper =
        preprocess_embedded(preprocessor, rw_dialect_row_of(try->as.dialect)->wrapper);
    for (const char *const *define = front->desc->defines; define && *define; define++) {
        apply_define(preprocessor, *define);
    }
    rw_tokens tokens = preprocess_shader(preprocessor, &try->clues);
    try->better = better_reading(try, preprocessor);
    if (try->better.dialect != try->as.dialect || try->better.version > try->as.version) {
        return false;
    }
    if (preprocessor->declared_version && try->as.dialect == RW_DIALECT_SHADERTOY) {
        rw_be_lenient(front, preprocessor->version_location,
                      "Shadertoy writes the #version line itself");
    }
    rw_checker *checker = rw_checker_create(front);
    check_tokens(checker, host);
    check_tokens(checker, sampling);
    check_tokens(checker, wrapper);
    if (is_shadertoy) {
        check_tokens(checker, preprocess_embedded(preprocessor, entry_for(desc->pass, try->clues)));
    }
    check_shader(checker, preprocessor, try, tokens);
    if (desc->finds_all_leniencies) {
        rw_find_leniencies(front, checker->unit, tokens);
    }
    rw_stop_if_cancelled(front);
    rw_lower_unit(checker->lowerer);
    front->program->has_discard = checker->unit->has_discard;
    front->program->has_sound = is_shadertoy && has_main_sound(checker);
    return true;
}

static bool compile_or_escape(rw_front *front, attempt *try) {
    if (setjmp(front->escape)) {
        return false;
    }
    return compile(front, try);
}

static attempt make_attempt(const rw_front_desc *desc, reading as, bool may_change_dialect) {
    attempt try = {
        .as = as, .better = as, .may_change_dialect = may_change_dialect, .log = rw_log_create()};
    rw_front *front = rw_front_create(desc, try.log);
    front->version = as.version;
    if (compile_or_escape(front, &try)) {
        try.program = front->program;
        return try;
    }
    try.failed_at = front->failed_at;
    rw_arena_destroy(front->arena);
    if (try.better.dialect == as.dialect && try.better.version <= as.version) {
        return try;
    }
    rw_log_destroy(try.log);
    return make_attempt(desc, try.better, false);
}

// A shader with a main of its own may still leave its uniforms for the site to declare.
static attempt retry_with_declarations(const rw_front_desc *desc, attempt first) {
    if (first.clues.has_uniform && !first.clues.has_main_image) {
        return first;
    }
    rw_dialect dialect = first.clues.has_main_image ? RW_DIALECT_SHADERTOY : RW_DIALECT_TWIGL;
    attempt second = make_attempt(desc, (reading){dialect, RW_VERSION_300}, false);
    bool is_better = second.program || second.failed_at > first.failed_at;
    rw_log_destroy(is_better ? first.log : second.log);
    return is_better ? second : first;
}

rw_program *rw_front_compile(const rw_front_desc *desc, rw_log *log) {
    bool detects = desc->dialect == RW_DIALECT_AUTO;
    rw_dialect dialect = detects ? RW_DIALECT_SHADERTOY : desc->dialect;
    attempt try =
        make_attempt(desc, (reading){dialect, rw_dialect_row_of(dialect)->version}, detects);
    if (!try.program && detects && try.as.dialect == RW_DIALECT_SANDBOX) {
        try = retry_with_declarations(desc, try);
    }
    rw_log_take(log, try.log);
    rw_log_destroy(try.log);
    return try.program;
}

void rw_program_destroy(rw_program *program) {
    if (program) {
        rw_arena_destroy(program->module->arena);
    }
}
