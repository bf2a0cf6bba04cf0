// Finds the shader that a document is a part of, and checks it.
#include "assist/document.h"
#include "base/float_mode.h"
#include "load/file.h"
#include "render/hosting.h"
#include "render/pragmas.h"

#include <string.h>

enum {
    MOST_SECONDS = 5 // for a text whose macros or includes multiply without end
};

// Notes which file each #include leads to. A text that cannot be preprocessed has no tree to tell.
typedef struct {
    rw_includer includer;
    rw_includer *inner;
    rw_analysis *analysis;
} recorder;

static const rw_source *record(rw_includer *includer, const rw_source *from, const char *name,
                               bool is_quoted, const char **problem) {
    recorder *state = (recorder *)includer;
    rw_analysis *analysis = state->analysis;
    const rw_source *found = state->inner->find(state->inner, from, name, is_quoted, problem);
    if (found && !from->is_builtin) {
        RW_PUSH(analysis->arena, analysis->inclusions,
                (rw_inclusion){from, found, rw_arena_copy_text(analysis->arena, name)});
    }
    return found;
}

bool rw_is_document(const rw_analysis *analysis, const rw_source *source) {
    return source && source->is_given && rw_is_same_file(source->name, analysis->path);
}

rw_shader_desc rw_copy_shader(rw_arena *arena, const rw_shader_desc *shader) {
    return (rw_shader_desc){
        .path = rw_arena_copy_text(arena, shader->path),
        .text = shader->text ? rw_arena_text(arena, shader->text, shader->text_size) : NULL,
        .text_size = shader->text_size,
        .dialect = rw_dialect_name(shader->dialect) ? shader->dialect : RW_DIALECT_AUTO,
        .sdf = rw_arena_copy_text(arena, shader->sdf),
        .defines = rw_arena_copy_texts(arena, shader->defines),
        .include_folders = rw_arena_copy_texts(arena, shader->include_folders),
        .media_folder = rw_arena_copy_text(arena, shader->media_folder),
        .is_confined = shader->is_confined,
        .overlays = rw_copy_overlays(arena, shader->overlays)};
}

static bool is_tab_named(const char *file, const char *tab) {
    size_t length = strlen(tab);
    return g_ascii_strncasecmp(file, tab, length) == 0 &&
           g_ascii_strcasecmp(file + length, ".glsl") == 0;
}

// NULL if the file is not a tab. An image.glsl with no other tab beside it may be of any dialect.
static const char *folder_of_tab(rw_arena *arena, const char *path) {
    g_autofree char *own = g_path_get_basename(path);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    bool is_listed = false;
    bool has_image = false;
    uint32_t count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        bool is_tab = is_tab_named(name, "common");
        for (rw_pass pass = RW_PASS_IMAGE; rw_pass_name(pass); pass++) {
            is_tab |= is_tab_named(name, rw_pass_name(pass));
        }
        is_listed |= is_tab && g_str_equal(name, own);
        has_image |= is_tab_named(name, "image") || is_tab_named(name, "sound");
        count += is_tab;
    }
    bool is_alone = count == 1 && is_tab_named(own, "image");
    return is_listed && has_image && !is_alone ? rw_arena_copy_text(arena, folder) : NULL;
}

// The document's own text comes first, so that it wins.
static const rw_overlay *add_overlay(const rw_analysis *analysis, const rw_overlay *others) {
    RW_LIST(rw_overlay) all = {0};
    RW_PUSH(analysis->arena, all, (rw_overlay){analysis->path, analysis->text, analysis->size});
    for (; others && others->path; others++) {
        RW_PUSH(analysis->arena, all, *others);
    }
    RW_PUSH(analysis->arena, all, (rw_overlay){0});
    return all.items;
}

static void check_pass(rw_analysis *analysis, rw_project *project, rw_pass pass,
                       const rw_look *look, rw_log *log) {
    rw_pass_request request = rw_request_without_media(project, &analysis->shader, pass);
    request.scene = look->density ? &(rw_scene_desc){.look = look} : NULL;
    request.keeps_tree = !analysis->tree;
    rw_front_desc *front = RW_NEW(analysis->arena, rw_front_desc);
    *front = rw_describe_pass(project, &request);
    recorder includer = {{record}, front->includer, analysis};
    front->includer = &includer.includer;
    uint32_t first = analysis->inclusions.count;
    rw_program *program = rw_arena_adopt(analysis->arena, rw_front_check(front, log),
                                         (GDestroyNotify)rw_program_destroy);
    const rw_source *own = rw_is_document(analysis, front->source) ? front->source : NULL;
    own = !own && rw_is_document(analysis, front->common) ? front->common : own;
    for (uint32_t i = first; !own && i < analysis->inclusions.count; i++) {
        const rw_source *found = analysis->inclusions.items[i].found;
        own = rw_is_document(analysis, found) ? found : NULL;
    }
    if (own && !analysis->tree) {
        analysis->source = own;
        analysis->pass = pass;
        analysis->tree = program && program->tree && program->tree->unit ? program->tree : NULL;
    }
}

// A pass's own text needs only that pass. Common and includes may mean something else in each.
static void check_passes(rw_analysis *analysis, rw_project *project, rw_log *log) {
    rw_renderer_desc settings = {.shader = analysis->shader};
    rw_obey_pragmas(project, &settings, log);
    rw_look *look = RW_NEW(analysis->arena, rw_look);
    look->density = settings.scene.look ? settings.scene.look->density : NULL;
    bool is_pass = false;
    for (size_t pass = 0; pass < RW_PASS_COUNT; pass++) {
        is_pass |= rw_is_document(analysis, project->passes[pass].source);
    }
    g_autoptr(GHashTable) told = rw_create_told_set();
    rw_log *own = rw_log_create();
    for (rw_pass pass = RW_PASS_IMAGE; pass < (rw_pass)RW_PASS_COUNT; pass++) {
        const rw_source *source = project->passes[pass].source;
        if (source && source->is_given && (!is_pass || rw_is_document(analysis, source))) {
            check_pass(analysis, project, pass, look, own);
            rw_log_take_new(log, own, told);
        }
    }
    rw_log_destroy(own);
}

// With no `root`, the document is the whole shader.
static rw_analysis *analyse_as(const rw_shader_desc *given, const char *root) {
    rw_arena *arena = rw_arena_create();
    rw_analysis *analysis = RW_NEW(arena, rw_analysis);
    rw_shader_desc *shader = &analysis->shader;
    *shader = rw_copy_shader(arena, given);
    analysis->arena = arena;
    analysis->path = shader->path;
    analysis->text = shader->text;
    analysis->size = shader->text_size;
    shader->overlays = add_overlay(analysis, shader->overlays);
    const char *folder = folder_of_tab(arena, root ? root : shader->path);
    if (folder || root) {
        shader->path = folder ? folder : rw_arena_copy_text(arena, root);
        shader->text = NULL;
        shader->text_size = 0;
    } else if (!shader->text_size) {
        // An empty file is refused, but one that has just been made deserves no error.
        shader->text = "\n";
        shader->text_size = 1;
    }
    rw_log *log = rw_log_create();
    shader->budget =
        rw_budget_create(&(rw_budget_desc){.seconds = MOST_SECONDS, .whole = given->budget}, log);
    rw_project *project = rw_load_project(arena, shader, log);
    analysis->sources = project ? &project->sources : NULL;
    if (project && rw_host_project(project, shader, RW_DEFAULT_WIDTH, RW_DEFAULT_HEIGHT, log)) {
        check_passes(analysis, project, log);
    }
    rw_list_problems(analysis, log);
    rw_log_destroy(log);
    g_clear_pointer(&shader->budget, rw_budget_destroy);
    return analysis;
}

rw_analysis *rw_analyse(const rw_document_desc *desc) {
    RW_USE_DEFAULT_FLOATS();
    if (desc->includer) {
        rw_analysis *analysis = analyse_as(&desc->shader, desc->includer);
        if (analysis->source) {
            return analysis;
        }
        rw_arena_destroy(analysis->arena);
    }
    return analyse_as(&desc->shader, NULL);
}
