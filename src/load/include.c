#include "load/include.h"

#include "base/embedded.h"
#include "base/log.h"
#include "load/file.h"

#include <stdlib.h>

typedef struct {
    rw_includer includer;
    const rw_project *project;
    rw_sources *sources;
    const char *const *folders;
    GHashTable *found; // from a file's real path to its source
} finder;

// A file is read once, under the first of its names. Returns false if it is not there.
static bool try_file(finder *state, const char *folder, const char *name, const rw_source **source,
                     const char **problem) {
    bool stands_alone =
        g_path_is_absolute(name) || (g_str_equal(folder, ".") && !g_str_equal(name, "-"));
    g_autofree char *path = stands_alone ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (!rw_may_reach(state->project, path)) {
        *problem = state->project->is_export
                       ? "an export can reach only its own folder and `media_folder`"
                       : "a confined shader can reach only its own folder and `media_folder`";
        return false;
    }
    g_autofree char *real = realpath(path, NULL);
    if (!real) {
        return false;
    }
    *source = g_hash_table_lookup(state->found, real);
    if (!*source && !g_file_test(real, G_FILE_TEST_IS_REGULAR)) {
        *problem = "it is not a plain file";
    } else if (!*source) {
        *source = rw_read_overlaid(state->sources, state->project->overlays, path, problem);
        g_hash_table_insert(state->found, rw_arena_printf(state->sources->arena, "%s", real),
                            (gpointer)*source);
    }
    return true;
}

static const rw_source *find_embedded(finder *state, const char *name) {
    const rw_source *file = rw_find_embedded(name);
    if (file && !g_hash_table_contains(state->found, file->name)) {
        g_hash_table_insert(state->found, (gpointer)file->name,
                            (gpointer)rw_sources_add(state->sources, *file));
    }
    return file ? g_hash_table_lookup(state->found, file->name) : NULL;
}

static const rw_source *find(rw_includer *includer, const rw_source *from, const char *name,
                             bool is_quoted, const char **problem) {
    finder *state = (finder *)includer;
    g_autofree char *beside = g_path_get_dirname(from->name);
    g_autofree char *portable = g_strdelimit(g_strdup(name), "\\", '/');
    if (from->is_builtin) {
        g_autofree char *sibling = g_build_filename(beside, name, NULL);
        return find_embedded(state, is_quoted ? sibling : name);
    }
    const rw_source *source = NULL;
    if (is_quoted && try_file(state, beside, portable, &source, problem)) {
        return source;
    }
    for (const char *const *folder = state->folders; folder && *folder; folder++) {
        if (try_file(state, *folder, portable, &source, problem)) {
            return source;
        }
    }
    if (state->project->is_confined && state->project->media_folder &&
        try_file(state, state->project->media_folder, portable, &source, problem)) {
        return source;
    }
    if (!*problem) {
        *problem = is_quoted ? "there is no such file beside this one or in `include_folders`"
                             : "there is no such file in `include_folders`";
    }
    if (!g_str_has_prefix(portable, "raywalk/")) {
        return NULL;
    }
    source = find_embedded(state, portable);
    if (source) {
        return source;
    }
    rw_suggestion nearest = {.word = portable};
    for (const rw_source *file = rw_embedded_files; file->name; file++) {
        rw_suggestion_offer(&nearest, file->name);
    }
    *problem = rw_arena_printf(state->sources->arena, "the library has no such file%s",
                               rw_suggestion_text(state->sources->arena, &nearest));
    return NULL;
}

rw_includer *rw_includer_create(rw_project *project, const char *const *folders) {
    rw_sources *sources = &project->sources;
    finder *state = RW_NEW(sources->arena, finder);
    *state = (finder){
        {find}, project, sources, folders, rw_arena_table(sources->arena, g_str_hash, g_str_equal)};
    return &state->includer;
}
