// Files and programs in tests.
#include "support/support.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static gint by_name(gconstpointer a, gconstpointer b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv project_files(const char *folder) {
    g_autofree char *path = g_build_filename(PROJECT_FOLDER, folder, NULL);
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    GPtrArray *files = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(path, name, NULL);
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(files, g_steal_pointer(&file));
        }
    }
    if (!files->len) {
        give_up("%s has no files", path);
    }
    g_ptr_array_sort(files, by_name);
    return (GStrv)g_ptr_array_free(files, FALSE);
}

int enter_scratch_folder(void **state) {
    *state = g_dir_make_tmp("raywalk-test-XXXXXX", NULL);
    return *state ? chdir(*state) : -1;
}

int leave_scratch_folder(void **state) {
    g_autofree char *folder = *state;
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *line = g_strconcat("rm -r ", quoted, NULL);
    assert_int_equal(chdir(PROJECT_FOLDER), 0);
    expect_shell(line, 0, NULL);
    return 0;
}

void write_file(const char *path, const char *text) {
    g_autofree char *folder = g_path_get_dirname(path);
    assert_int_equal(g_mkdir_with_parents(folder, 0700), 0);
    assert_true(g_file_set_contents(path, text, -1, NULL));
}

char *read_file(const char *path) {
    char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL)) {
        give_up("cannot read %s", path);
    }
    return text;
}

// True if there were any.
static bool remove_lines(char **text, const char *pattern) {
    g_autoptr(GRegex) lines = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *before = *text;
    *text = g_regex_replace_literal(lines, before, -1, 0, "", 0, NULL);
    return !g_str_equal(before, *text);
}

outcome *run_shell(const char *line) {
    g_autofree char *path = g_strconcat(PROGRAM_FOLDER ":", g_getenv("PATH"), NULL);
    g_auto(GStrv) environment = g_environ_setenv(
        g_environ_setenv(g_environ_setenv(g_get_environ(), "RAYWALK_CACHE", "off", TRUE), "PATH",
                         path, TRUE),
        "PROJECT", PROJECT_FOLDER, TRUE);
    g_auto(GStrv) arguments = g_strdupv((char **)(const char *[]){"/bin/sh", "-c", line, NULL});
    outcome *result = g_new0(outcome, 1);
    int ending = 0;
    assert_true(g_spawn_sync(NULL, arguments, environment, G_SPAWN_DEFAULT, NULL, NULL,
                             &result->out, &result->err, &ending, NULL));
    result->status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
    result->says_flat = remove_lines(
        &result->err, "^.*: note: the picture is one flat colour.*looks for the cause\n");
    // Whether progress is reported depends on how busy the machine is.
    remove_lines(&result->err, "^raywalk: .*, \\d+:\\d\\d:\\d\\d left\n");
    return result;
}

void outcome_free(outcome *result) {
    g_free(result->out);
    g_free(result->err);
    g_free(result);
}

void expect_shell(const char *line, int status, const char *message) {
    g_autoptr(outcome) result = run_shell(line);
    bool says_it = message ? strstr(result->err, message) != NULL : !*result->err;
    if (result->status != status || !says_it || strstr(result->err, "Sanitizer")) {
        give_up("%s\nshould end with %d and say \"%s\", but ended with %d and said:\n%s", line,
                status, message ? message : "", result->status, result->err);
    }
}
