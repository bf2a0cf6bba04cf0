// Runs the stages of the front end, and finds the dialect to run them for.
//
// The dialect shows only after preprocessing, since macros can make or hide an entry point, yet
// it decides what macros are predefined. So a text is first read as Shadertoy's, and read again if
// it turns out to be something else.
#include "base/embedded.h"
#include "front/builtins/sampling.h"
#include "front/check/advice.h"
#include "front/check/portable.h"
#include "front/desktop.h"
#include "front/dialect.h"
#include "front/lower/lower.h"
#include "front/parse/repair.h"
#include "front/preprocess/preprocess.h"
#include "front/scene.h"
#include "front/tuning.h"
#include "front/watch.h"

#include <string.h>

typedef struct {
    rw_dialect dialect;
    rw_version version;
} reading;

// How far a try goes.
typedef enum {
    TO_OUTLINE,
    TO_TREE,
    TO_IR
} extent;

// One try at compiling the text.
typedef struct {
    reading as;
    extent goes;
    bool may_change_dialect;
    bool detects; // so the host's own macros are not defined
    bool recovers;
    rw_log *log;
    rw_program *program; // if it succeeded, or recovered
    bool is_past_preprocessing;
    rw_position failed_at;
    const rw_preprocessor *reading_now; // while the shader's text is being preprocessed
    rw_clues clues;
    bool has_vscode_names;
    rw_outline outline;
    reading better; // if this differs from `as`, the try stopped after preprocessing
} attempt;

static reading usual_reading(rw_dialect dialect) {
    const rw_host *host = rw_host_of(dialect);
    return (reading){dialect, host->is_webgl2 ? RW_VERSION_300 : RW_VERSION_100};
}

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

static void check_item(rw_checker *checker, const rw_parser *parser, rw_statement *item,
                       bool is_bare) {
    rw_plant_watches(checker->front, item, parser->token);
    const rw_glsl_function *function = rw_check_item(checker, item);
    rw_keep_item(checker->front, (rw_item){item, function, item->first, parser->token, is_bare});
}

static void check_tokens(rw_checker *checker, rw_tokens tokens) {
    rw_parser parser = {checker->front, tokens.items, tokens.items, 0};
    rw_keep_run(checker->front, tokens);
    for (rw_statement *item = rw_parse_item(&parser); item; item = rw_parse_item(&parser)) {
        rw_stop_if_cancelled(checker->front);
        check_item(checker, &parser, item, false);
    }
}

// Nothing after the shader's own text is worth checking if that has errors.
static void check_on_past_errors(rw_checker *checker, rw_tokens tokens, bool is_bare) {
    rw_front *front = checker->front;
    rw_mender *mender = rw_begin_mending(front, tokens);
    rw_keep_run(front, tokens);
    do {
        checker->earlier_failures = front->failure_count;
        rw_statement *item = rw_parse_mending(mender, is_bare ? rw_parse_bare_main : rw_parse_item);
        if (!item) {
            break;
        }
        rw_stop_if_cancelled(front);
        check_item(checker, &mender->parser, item, is_bare);
    } while (!is_bare);
}

static reading better_reading(const attempt *try, const rw_preprocessor *preprocessor) {
    rw_dialect dialect = try->may_change_dialect
                             ? rw_guess_dialect(preprocessor->front, &try->clues)
                             : try->as.dialect;
    bool is_webgl2 = try->clues.has_output || preprocessor->declared_version >= RW_VERSION_300;
    return is_webgl2 ? (reading){dialect, RW_VERSION_300} : usual_reading(dialect);
}

static _Noreturn void refuse_without_entry(rw_checker *checker) {
    rw_front *front = checker->front;
    const char *meant = NULL;
    const rw_glsl_function *near = rw_find_near_entry(checker, &meant);
    if (near) {
        rw_fail(front, RW_CODE_ENTRY_POINT, near->location,
                "there is no entry point; did you mean to call this '%s'?", meant);
    }
    rw_fail(front, RW_CODE_ENTRY_POINT, (rw_location){0},
            "there is no entry point: define 'void mainImage(out vec4 fragColor, in vec2 "
            "fragCoord)', 'void main()' or, for a scene, 'float map(vec3 p)'");
}

static void note_near_entry(rw_checker *checker) {
    rw_front *front = checker->front;
    const char *meant = NULL;
    const rw_glsl_function *near = rw_find_near_entry(checker, &meant);
    if (near) {
        rw_advise(front, RW_CODE_ENTRY_POINT, near->location,
                  "nothing calls '%s', so the file is taken as a %s; did you mean to call it '%s'?",
                  near->name->text, front->program->is_scene ? "scene" : "library", meant);
    }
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
    bool is_bare = front->host->may_be_bare && !try->clues.has_main;
    // Any other pass must have its entry point, and its wrapper says so if it does not.
    bool has_entry = is_bare || try->clues.has_main_image || front->desc->pass != RW_PASS_IMAGE;
    bool may_be_scene = front->desc->sdf || !(has_entry || try->clues.has_main);
    const rw_glsl_function *wrapper_main = checker->unit->main;
    check_library(checker, preprocessor, may_be_scene);
    rw_open_scope(checker);
    if (try->recovers) {
        check_on_past_errors(checker, tokens, is_bare);
        return;
    }
    if (is_bare) {
        rw_parser parser = {front, tokens.items, tokens.items, 0};
        rw_keep_run(front, tokens);
        check_item(checker, &parser, rw_parse_bare_main(&parser), true);
    } else {
        check_tokens(checker, tokens);
    }
    if (checker->unit->main == wrapper_main && !has_entry) {
        checker->unit->main = NULL;
    }
    check_tokens(checker, preprocess_ours(preprocessor, rw_scene_glue(checker, may_be_scene)));
    rw_feed_lone_input(checker);
    rw_check_calls(checker);
    if (!checker->unit->main && !front->desc->allow_library) {
        refuse_without_entry(checker);
    }
    if (may_be_scene && !front->desc->sdf && !front->desc->function) {
        note_near_entry(checker);
    }
}

static rw_tokens preprocess_shader(rw_preprocessor *preprocessor, rw_clues *clues) {
    rw_front *front = preprocessor->front;
    rw_tokens common =
        front->desc->common ? rw_preprocess(preprocessor, front->desc->common) : (rw_tokens){0};
    rw_tokens tokens = rw_preprocess(preprocessor, front->desc->source);
    tokens = rw_tune_constants(front, common.count ? join(front, common, tokens) : tokens);
    *clues = rw_find_clues(front, tokens);
    clues->has_vscode_directive = preprocessor->has_vscode_directive;
    clues->is_desktop = preprocessor->is_desktop_version;
    const rw_macro *macro = rw_intern(front, "mainImage")->macro;
    if (!clues->has_main && !clues->has_main_image && macro && macro->parameters.count == 2) {
        tokens =
            join(front, tokens, preprocess_embedded(preprocessor, "dialects/macro-entry.glsl"));
        clues->has_main_image = true;
    }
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

static void take_outline(const rw_front *front, attempt *try) {
    rw_arena *arena = front->desc->sources->arena;
    rw_outline *outline = &try->outline;
    *outline = (rw_outline){.dialect = try->as.dialect,
                            .samplers = try->clues.samplers,
                            .pragmas = front->pragmas,
                            .is_desktop = try->clues.is_desktop,
                            .used = rw_arena_table(arena, g_str_hash, g_str_equal),
                            .tested = rw_arena_table(arena, g_str_hash, g_str_equal)};
    GHashTableIter names;
    g_hash_table_iter_init(&names, front->names);
    for (rw_name *name; g_hash_table_iter_next(&names, NULL, (gpointer *)&name);) {
        if (name->use_count) {
            g_hash_table_add(outline->used, (char *)rw_arena_copy_text(arena, name->text));
        }
        if (name->is_tested && (!name->macro || rw_is_builtin(front, name->macro->name.location))) {
            g_hash_table_add(outline->tested, (char *)rw_arena_copy_text(arena, name->text));
        }
    }
}

// All that comes before the shader's own text.
static rw_tokens preprocess_wrapper(rw_preprocessor *preprocessor, const attempt *try) {
    rw_front *front = preprocessor->front;
    const char *macros = front->desc->macros ? front->desc->macros : "";
    preprocess_ours(preprocessor, try->detects ? "#define RW_DETECTS" : macros);
    rw_tokens tokens = preprocess_embedded(preprocessor, "dialects/host.glsl");
    tokens = join(front, tokens, preprocess_ours(preprocessor, rw_sampling_prelude(front)));
    tokens = join(front, tokens, preprocess_embedded(preprocessor, front->host->wrapper));
    tokens = join(front, tokens, preprocess_ours(preprocessor, rw_sampler_descriptions(front)));
    for (const char *const *define = front->desc->defines; define && *define; define++) {
        apply_define(preprocessor, *define);
    }
    return tokens;
}

static rw_checker *check_wrapper(rw_preprocessor *preprocessor, const attempt *try,
                                 rw_tokens wrapper) {
    rw_front *front = preprocessor->front;
    uint32_t version = preprocessor->declared_version;
    bool is_shadertoy = try->as.dialect == RW_DIALECT_SHADERTOY;
    if (version && is_shadertoy) {
        rw_be_lenient(front, preprocessor->version_location,
                      "Shadertoy writes the #version line itself");
    }
    rw_checker *checker = rw_checker_create(front);
    check_tokens(checker, wrapper);
    front->is_desktop = front->host->is_desktop || try->clues.is_desktop;
    if (front->is_desktop) {
        rw_enter_desktop(checker);
    }
    if (front->is_desktop || version > RW_VERSION_300 ||
        (try->as.dialect == RW_DIALECT_GLSLVIEWER && !version)) {
        check_tokens(checker, preprocess_ours(preprocessor, rw_desktop_prelude(front)));
    }
    if (is_shadertoy ||
        (front->host->has_tabs && (!try->clues.has_main || front->desc->pass == RW_PASS_SOUND))) {
        check_tokens(checker,
                     preprocess_embedded(preprocessor, entry_for(front->desc->pass, try->clues)));
    }
    return checker;
}

// Returns false if another reading is better.
static bool compile(rw_front *front, attempt *try) {
    rw_preprocessor *preprocessor = rw_preprocessor_create(front);
    const rw_front_desc *desc = front->desc;
    front->host = rw_host_of(try->as.dialect);
    front->program->dialect = try->as.dialect;
    front->program->tree = desc->keeps_tree ? RW_NEW(front->arena, rw_tree) : NULL;
    memcpy(front->program->channels, desc->channels, sizeof front->program->channels);
    preprocessor->keeps_gl_es = try->detects || front->host->has_tabs;
    rw_tokens wrapper = preprocess_wrapper(preprocessor, try);
    try->reading_now = preprocessor;
    rw_tokens tokens = preprocess_shader(preprocessor, &try->clues);
    try->reading_now = NULL;
    try->better = better_reading(try, preprocessor);
    if (try->better.dialect != try->as.dialect || try->better.version > try->as.version) {
        return false;
    }
    try->has_vscode_names = rw_uses_any(front, rw_host_of(RW_DIALECT_VSCODE)->own_names) ||
                            (try->clues.has_site_names && !front->host->has_tabs);
    if (try->goes != TO_IR) {
        take_outline(front, try);
    }
    if (try->goes == TO_OUTLINE) {
        return true;
    }
    RW_EACH (name, preprocessor->defined_names) {
        RW_PUSH(front->arena, front->macro_names, name);
    }
    rw_forget_macros(preprocessor);
    try->is_past_preprocessing = true;
    rw_checker *checker = check_wrapper(preprocessor, try, wrapper);
    if (front->program->tree) {
        front->program->tree->unit = checker->unit;
        front->program->tree->version = front->version;
        front->program->tree->names = front->names;
    }
    check_shader(checker, preprocessor, try, tokens);
    if (try->recovers) {
        return true;
    }
    if (desc->finds_all_leniencies) {
        rw_find_leniencies(front, checker->unit, tokens);
    }
    rw_stop_if_cancelled(front);
    if (try->goes == TO_IR) {
        rw_lower_unit(checker->lowerer);
    }
    front->program->has_discard = checker->unit->has_discard;
    front->program->has_sound = front->host->has_tabs && has_main_sound(checker);
    return true;
}

static bool compile_or_escape(rw_front *front, attempt *try) {
    if (setjmp(front->escape)) {
        return false;
    }
    return compile(front, try);
}

// `how` has the reading to start with, and the fields that are not results.
static attempt make_attempt(const rw_front_desc *desc, attempt how) {
    attempt try = {.as = how.as,
                   .goes = how.goes,
                   .may_change_dialect = how.may_change_dialect,
                   .detects = how.detects,
                   .recovers = how.recovers,
                   .better = how.as,
                   .log = rw_log_create()};
    rw_front *front = rw_front_create(desc, try.log);
    front->version = try.as.version;
    front->recovers = try.recovers;
    if (compile_or_escape(front, &try) || (try.recovers && try.is_past_preprocessing)) {
        try.program = front->program;
        return try;
    }
    try.failed_at = front->failed_at;
    // A desktop shader may count on GL_ES being undefined, even to be preprocessed.
    bool needs_desktop = try.may_change_dialect && try.as.dialect == RW_DIALECT_SHADERTOY &&
                         try.reading_now && try.reading_now->is_desktop_version;
    rw_arena_destroy(front->arena);
    if (needs_desktop) {
        rw_log_destroy(try.log);
        return make_attempt(desc, (attempt){.as = usual_reading(RW_DIALECT_DESKTOP),
                                            .goes = try.goes,
                                            .may_change_dialect = true,
                                            .recovers = try.recovers});
    }
    if (try.better.dialect == try.as.dialect && try.better.version <= try.as.version) {
        return try;
    }
    rw_log_destroy(try.log);
    return make_attempt(desc, (attempt){.as = try.better,
                                        .goes = try.goes,
                                        .detects = try.detects,
                                        .recovers = try.recovers});
}

static void discard(attempt try) {
    rw_program_destroy(try.program);
    rw_log_destroy(try.log);
}

// A shader with a main of its own may still leave its uniforms for its host to declare. The last
// of the list is RW_DIALECT_AUTO.
static void list_alternatives(const attempt *first, rw_dialect *dialects) {
    bool is_plain =
        first->as.dialect == RW_DIALECT_SANDBOX || first->as.dialect == RW_DIALECT_DESKTOP;
    if (is_plain && (first->clues.has_main_image || !first->clues.has_uniform)) {
        *dialects++ = first->clues.has_main_image ? RW_DIALECT_SHADERTOY : RW_DIALECT_TWIGL;
    }
    if (first->has_vscode_names && first->as.dialect != RW_DIALECT_VSCODE) {
        *dialects++ = RW_DIALECT_VSCODE;
    }
    *dialects = RW_DIALECT_AUTO;
}

// The first reading that compiles, or else the one that gets furthest.
static attempt find_reading(const rw_front_desc *desc, extent goes, bool detects) {
    bool is_given = desc->dialect != RW_DIALECT_AUTO;
    attempt best = make_attempt(
        desc, (attempt){.as = usual_reading(is_given ? desc->dialect : RW_DIALECT_SHADERTOY),
                        .goes = goes,
                        .may_change_dialect = !is_given,
                        .detects = detects});
    rw_dialect alternatives[3] = {RW_DIALECT_AUTO};
    if (!is_given) {
        list_alternatives(&best, alternatives);
    }
    if (*alternatives && goes == TO_OUTLINE) {
        discard(best);
        return find_reading(desc, TO_TREE, detects);
    }
    for (const rw_dialect *dialect = alternatives; *dialect && !best.program; dialect++) {
        attempt other = make_attempt(
            desc, (attempt){.as = usual_reading(*dialect), .goes = goes, .detects = detects});
        bool is_better = other.program || other.failed_at > best.failed_at;
        discard(is_better ? best : other);
        best = is_better ? other : best;
    }
    return best;
}

rw_outline rw_front_outline(const rw_front_desc *desc, bool detects) {
    attempt try = find_reading(desc, TO_OUTLINE, detects);
    discard(try);
    return try.outline;
}

// A text is read again only once it has failed, so one that is right pays nothing for this. Gives
// what was checked, or NULL. An error that only the later stages find stays as it was.
static rw_program *find_other_errors(const rw_front_desc *desc, attempt *failed) {
    const rw_diagnostic *first = rw_log_first_error(failed->log);
    if (!first || first->code == RW_CODE_LIMIT || rw_is_cancelled(desc->sources->budget)) {
        return NULL;
    }
    attempt again = make_attempt(
        desc, (attempt){.as = failed->as,
                        .goes = TO_TREE,
                        .may_change_dialect = !failed->is_past_preprocessing && !desc->dialect,
                        .recovers = true});
    bool has_errors = rw_log_first_error(again.log) != NULL;
    rw_log_destroy(has_errors ? failed->log : again.log);
    failed->log = has_errors ? again.log : failed->log;
    return again.program;
}

// It opens with a comment that holds JSON, which declares what the text then uses.
static bool is_isf(const rw_source *source) {
    g_autofree char *text = g_strndup(source->text, source->size);
    return g_regex_match_simple("^\\W*/\\*\\s*\\{[^*]*\"(ISFVSN|INPUTS|CATEGORIES|PASSES)\"", text,
                                G_REGEX_RAW, 0);
}

rw_program *rw_front_compile(const rw_front_desc *desc, rw_log *log) {
    attempt try = find_reading(desc, TO_IR, false);
    if (!try.program && is_isf(desc->source)) {
        rw_log_clear(try.log);
        rw_log_error(
            try.log, RW_CODE_UNSUPPORTED, desc->source->name,
            "this is an ISF shader, whose inputs and passes raywalk does not read; declare its "
            "inputs as uniforms, with the names of another host for its time and size");
    } else if (!try.program) {
        rw_program_destroy(find_other_errors(desc, &try));
    }
    rw_log_take(log, try.log);
    rw_log_destroy(try.log);
    return try.program;
}

rw_program *rw_front_check(const rw_front_desc *desc, rw_log *log) {
    attempt try = find_reading(desc, TO_TREE, false);
    rw_program *program = try.program ? try.program : find_other_errors(desc, &try);
    rw_log_take(log, try.log);
    rw_log_destroy(try.log);
    return program;
}

void rw_program_destroy(rw_program *program) {
    if (program) {
        rw_arena_destroy(program->module->arena);
    }
}
