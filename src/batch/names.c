#include "batch/names.h"

#include "raywalk/batch.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define NAME "{name}"
#define PATH "{path}"

bool rw_names_each_input(const char *path) {
    return path && (strstr(path, NAME) || strstr(path, PATH));
}

static void append_name(GString *text, const char *input) {
    g_autofree char *whole =
        g_canonicalize_filename(g_str_equal(input, "-") ? "stdin" : input, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    const char *dot = strrchr(name, '.');
    g_string_append_len(text, name, dot && dot > name ? dot - name : -1);
}

// It cannot lead out of the folder that the pattern names.
static void append_path(GString *text, const char *input) {
    g_auto(GStrv) parts = g_strsplit(input, "/", -1);
    const char *separator = "";
    for (char **part = parts; *part; part++) {
        if (**part && !g_str_equal(*part, ".")) {
            g_string_append(text, separator);
            g_string_append(text, g_str_equal(*part, "..") ? "__" : *part);
            separator = "/";
        }
    }
}

char *rw_name_for_input(const char *pattern, const char *input) {
    if (!pattern) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    while (*pattern) {
        if (g_str_has_prefix(pattern, NAME)) {
            append_name(text, input);
            pattern += strlen(NAME);
        } else if (g_str_has_prefix(pattern, PATH)) {
            append_path(text, input);
            pattern += strlen(PATH);
        } else {
            g_string_append_c(text, *pattern++);
        }
    }
    return g_string_free(text, FALSE);
}

bool rw_make_room_for(const char *path, rw_log *log) {
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        rw_log_error(log, RW_CODE_CANNOT_WRITE, folder, "cannot make the folder: %s",
                     g_strerror(errno));
        return false;
    }
    return true;
}

void rw_remove_unfinished(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *own = g_path_get_basename(path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        char name[FILENAME_MAX];
        if (rw_name_when_finished(entry, name, sizeof name) && g_str_equal(name, own)) {
            g_autofree char *left = g_build_filename(folder, entry, NULL);
            unlink(left);
        }
    }
}
