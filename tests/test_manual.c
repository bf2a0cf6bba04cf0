// The commands that the manual and the help show do work, and the manual's links lead somewhere.
#include "support/media.h"

// Pictures are made small, and the viewer gets as far as finding no display.
static const char preamble[] =
    "raywalk() { case $1 in "
    "render | profile | bench) command raywalk \"$@\" --size 16x8 ;; "
    "view) env -u DISPLAY -u WAYLAND_DISPLAY raywalk \"$@\"; [ $? = 1 ] ;; "
    "*) command raywalk \"$@\" ;; esac; }; ";

static void give_files(void) {
    shell("rm -rf ./* && printf '1,2,3\\n' >points.csv && ln -s \"$PROJECT/examples\" . && cp "
          "\"$PROJECT/tests/cases/green/inputs/buffer-order.frames3.json\" export.json");
    shell("cp examples/tutorial/8-scene.glsl model.glsl");
    write_file(
        "shader.glsl",
        "void mainImage(out vec4 c, vec2 at) { float gap = at.x + iTime; c = vec4(sin(gap)); }");
}

static uint32_t run_commands(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    uint32_t count = 0;
    give_files();
    for (char **line = lines; *line; line++) {
        if (g_regex_match_simple("^(build/)?raywalk [a-z]+( [^ ]*[-./%]|$)", *line, 0, 0)) {
            g_autoptr(GString) command = g_string_new(*line);
            g_string_replace(command, "build/raywalk", "raywalk", 0);
            g_autoptr(outcome) result = run_shell(g_string_prepend(command, preamble)->str);
            if (result->status) {
                give_up("%s\nended with %d and said:\n%s", *line, result->status, result->err);
            }
            count++;
        }
    }
    return count;
}

static void check_links(const char *path, const char *text) {
    g_autoptr(GRegex) link = g_regex_new("\\]\\(([^)#:]+)[)#]", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *folder = g_path_get_dirname(path);
    for (g_regex_match(link, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *target = g_build_filename(folder, name, NULL);
        if (!g_file_test(target, G_FILE_TEST_EXISTS)) {
            give_up("%s links to %s, which is not there", path, name);
        }
    }
}

static uint32_t try_page(const char *path) {
    g_autofree char *text = read_file(path);
    check_links(path, text);
    return run_commands(text);
}

static void the_manual_works(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) pages = project_files("docs");
    uint32_t count = try_page(PROJECT_FOLDER "/README.md");
    for (char **page = pages; *page; page++) {
        count += try_page(*page);
    }
    assert_true(count >= 12);
}

static void the_examples_in_the_help_work(G_GNUC_UNUSED void **state) {
    g_autoptr(outcome) help =
        run_shell("raywalk --help | awk '/^  [a-z]/ { print $1 }' | xargs -I {} raywalk {} --help");
    assert_true(run_commands(help->out) >= 13);
}

static void the_tutorial_shows_its_files(G_GNUC_UNUSED void **state) {
    g_autofree char *page = read_file(PROJECT_FOLDER "/docs/tutorial.md");
    g_auto(GStrv) steps = project_files("examples/tutorial");
    for (char **step = steps; *step; step++) {
        g_autofree char *code = read_file(*step);
        assert_contains(page, code);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(the_manual_works),
                                       cmocka_unit_test(the_tutorial_shows_its_files),
                                       IN_SCRATCH_FOLDER(the_examples_in_the_help_work)};
    return RUN_TESTS(tests, argv);
}
