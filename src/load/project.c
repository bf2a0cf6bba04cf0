// Tells a file, a folder of tabs and an export apart, and loads each.
#include "load/project.h"

#include "base/text.h"
#include "load/file.h"

#include <stdlib.h>
#include <string.h>

static const char *const pass_names[RW_PASS_COUNT] = {[RW_PASS_IMAGE] = "image",
                                                      [RW_PASS_BUFFER_A] = "buffer-a",
                                                      [RW_PASS_BUFFER_B] = "buffer-b",
                                                      [RW_PASS_BUFFER_C] = "buffer-c",
                                                      [RW_PASS_BUFFER_D] = "buffer-d",
                                                      [RW_PASS_CUBE_A] = "cube-a",
                                                      [RW_PASS_SOUND] = "sound",
                                                      "buffer-e",
                                                      "buffer-f",
                                                      "buffer-g",
                                                      "buffer-h",
                                                      "buffer-i",
                                                      "buffer-j",
                                                      "buffer-k",
                                                      "buffer-l",
                                                      "buffer-m",
                                                      "buffer-n",
                                                      "buffer-o",
                                                      "buffer-p"};

const char *rw_pass_name(rw_pass pass) {
    return (size_t)pass < RW_PASS_COUNT ? pass_names[pass] : NULL;
}

static bool is_inside(const char *folder, const char *path) {
    g_autofree char *root = folder ? g_canonicalize_filename(folder, NULL) : NULL;
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    return root && g_str_has_prefix(whole, root) &&
           (whole[strlen(root)] == '/' || g_str_equal(root, "/"));
}

// Both as it is written and with its links followed.
bool rw_may_reach(const rw_project *project, const char *path) {
    if (!project->is_confined) {
        return true;
    }
    const char *const roots[] = {project->has_no_folder ? NULL : project->folder,
                                 project->media_folder};
    g_autofree char *real = realpath(path, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        g_autofree char *real_root = roots[i] ? realpath(roots[i], NULL) : NULL;
        if (is_inside(roots[i], path) && (!real || is_inside(real_root, real))) {
            return true;
        }
    }
    return false;
}

void rw_add_buffer(rw_project *project, rw_pass pass) {
    RW_EACH (known, project->buffers) {
        if (known == pass) {
            return;
        }
    }
    RW_PUSH(project->sources.arena, project->buffers, pass);
}

static const rw_source *checked(const rw_source *source, const char *name, const char *problem,
                                rw_log *log) {
    if (!source) {
        rw_log_error(log, RW_CODE_CANNOT_READ, name, "cannot read the shader: %s", problem);
    } else if (!source->size) {
        rw_log_error(log, RW_CODE_CANNOT_READ, source->name, "the file is empty");
    }
    return source && source->size ? source : NULL;
}

static const rw_source *read_own(rw_project *project, const char *path, const char **problem) {
    if (!g_str_equal(path, "-") && !rw_may_reach(project, path)) {
        *problem = "it is a link that leads out of its folder, and the shader is confined";
        return NULL;
    }
    return rw_read_overlaid(&project->sources, project->overlays, path, problem);
}

// A tab's name may be in any letter case, and Common may be empty.
static bool read_tab(rw_project *project, const char *tab, const rw_source **source, rw_log *log) {
    g_autofree char *wanted = g_strconcat(tab, ".glsl", NULL);
    g_autoptr(GDir) listing = g_dir_open(project->folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (g_ascii_strcasecmp(name, wanted) == 0) {
            g_autofree char *path = g_build_filename(project->folder, name, NULL);
            const char *problem = "it is not a plain file";
            *source = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? read_own(project, path, &problem)
                                                                : NULL;
            return (*source && source == &project->common) || checked(*source, path, problem, log);
        }
    }
    return true;
}

static bool read_folder(rw_project *project, rw_log *log) {
    project->is_shadertoy = true;
    bool is_read = read_tab(project, "common", &project->common, log);
    for (rw_pass pass = RW_PASS_IMAGE; is_read && rw_pass_name(pass); pass++) {
        is_read = read_tab(project, pass_names[pass], &project->passes[pass].source, log);
    }
    if (is_read && !project->passes[RW_PASS_IMAGE].source &&
        !project->passes[RW_PASS_SOUND].source) {
        rw_log_error(log, RW_CODE_ENTRY_POINT, project->name,
                     "a folder is a shader only if it holds image.glsl");
        return false;
    }
    for (rw_pass pass = RW_PASS_IMAGE; is_read && rw_pass_name(pass); pass++) {
        is_read = !project->passes[pass].source ||
                  rw_read_directives(project, pass, project->passes[pass].source, log);
        if (project->passes[pass].source && rw_is_buffer(pass)) {
            rw_add_buffer(project, pass);
        }
    }
    return is_read;
}

static bool is_export(const rw_source *source) {
    return rw_looks_like_json(source->text, source->size) ||
           rw_has_extension(source->name, ".json");
}

static bool read_file(rw_project *project, const rw_shader_desc *desc, rw_log *log) {
    const char *problem = "no path or text is given";
    const rw_source *source = NULL;
    if (desc->text) {
        source = rw_copy_source(&project->sources, project->name, desc->text,
                                desc->text_size ? desc->text_size : strlen(desc->text), &problem);
    } else if (desc->path) {
        source = read_own(project, project->name, &problem);
    }
    if (!checked(source, project->name, problem, log) || !source) {
        return false;
    }
    project->name = source->name;
    if (is_export(source)) {
        return rw_read_export(project, source, desc->id, log);
    }
    project->passes[RW_PASS_IMAGE].source = source;
    return rw_read_directives(project, RW_PASS_IMAGE, source, log);
}

rw_project *rw_load_project(rw_arena *arena, const rw_shader_desc *desc, rw_log *log) {
    rw_project *project = RW_NEW(arena, rw_project);
    project->sources.arena = arena;
    project->desc = desc;
    project->overlays = rw_copy_overlays(arena, desc->overlays);
    project->sources.budget = rw_budget_part_in(arena, desc->budget);
    project->is_confined = desc->is_confined;
    project->has_no_folder = desc->is_confined && (desc->text || g_strcmp0(desc->path, "-") == 0);
    project->name = rw_arena_printf(arena, "%s", desc->path ? desc->path : "<shader>");
    project->media_folder =
        desc->media_folder ? rw_arena_printf(arena, "%s", desc->media_folder) : NULL;
    bool is_folder = !desc->text && desc->path && g_file_test(desc->path, G_FILE_TEST_IS_DIR);
    project->folder = is_folder ? project->name
                                : rw_arena_adopt(arena, g_path_get_dirname(project->name), g_free);
    if (desc->media_folder && !g_file_test(desc->media_folder, G_FILE_TEST_IS_DIR)) {
        rw_log_error(log, RW_CODE_CANNOT_READ, desc->media_folder,
                     "the media folder does not exist");
        return NULL;
    }
    return (is_folder ? read_folder(project, log) : read_file(project, desc, log)) &&
                   rw_apply_bindings(project, desc, log)
               ? project
               : NULL;
}
