// What was written against a release, or stored by it, works in this one.
#include "cpu/cpu.h"
#include "support/media.h"

#define LINK "-L'" BUILD_FOLDER "' -Wl,-rpath,'" BUILD_FOLDER "' -lraywalk"
#define AS_BEFORE " --size 48x27 --device %s --tolerance 2 -o a.png --expect "

// The first group of each match.
static GStrv find_all(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, group);
    }
    return g_strv_builder_end(found);
}

static char *read_old_headers(void) {
    shell("sed 's|//.*||; /^#/d; /RW_RESERVED/d' include/raywalk/*.h >headers");
    return read_file("headers");
}

static void show_struct(GString *program, const char *definition) {
    g_auto(GStrv) name = find_all("^typedef struct (\\w+)", definition);
    g_auto(GStrv) fields =
        find_all("(?|\\(\\*(\\w+)\\)[^;]*|(\\w+)(?:\\[\\w+\\])*\\s*[,;])", strchr(definition, '{'));
    g_string_append_printf(program, "SHOW(sizeof(%s)); SHOW(_Alignof(%s));\n", *name, *name);
    for (char **field = fields; *field; field++) {
        g_string_append_printf(program, "SHOW(offsetof(%s, %s)); SHOW(sizeof((%s *)0)->%s);\n",
                               *name, *field, *name, *field);
    }
}

// One program prints every size, place and value that the old headers name, under either headers.
static void structs_and_enums_are_as_they_were(G_GNUC_UNUSED void **state) {
    g_autofree char *headers = read_old_headers();
    g_auto(GStrv) structs = find_all("^(typedef struct \\w+ \\{[\\s\\S]*?^\\})", headers);
    g_auto(GStrv) enumerators = find_all("^    (RW_\\w+)(?: =|,|\\s*$)", headers);
    g_autoptr(GString) program =
        g_string_new("#include <raywalk/raywalk.h>\n#include <stdio.h>\n"
                     "#define SHOW(what) printf(\"%s: %ld\\n\", #what, (long)(what))\n"
                     "int main(void) {\n");
    for (char **definition = structs; *definition; definition++) {
        show_struct(program, *definition);
    }
    for (char **name = enumerators; *name; name++) {
        g_string_append_printf(program, "SHOW(%s);\n", *name);
    }
    write_file("show.c", g_string_append(program, "}\n")->str);
    shell("cc -Iinclude show.c -o old && cc -I\"$PROJECT/include\" show.c -o new && ./old >old.txt "
          "&& ./new | diff old.txt - >&2");
    shell("grep -q 'offsetof(rw_diagnostic, pixel_y)' old.txt && grep -q RW_SHADE_SLICE old.txt && "
          "[ $(wc -l <old.txt) -gt 500 ]");
}

// A prototype that differs from the new one is an error, and so is a symbol that has gone.
static void functions_are_as_they_were(G_GNUC_UNUSED void **state) {
    g_autofree char *headers = read_old_headers();
    g_auto(GStrv) prototypes = find_all("^(RW_API [^;]*;)", headers);
    g_auto(GStrv) names = find_all("^RW_API [^(]*\\b(\\w+)\\(", headers);
    g_autofree char *declarations = g_strjoinv("\n", prototypes);
    g_autofree char *list = g_strjoinv(", (any)", names);
    g_autofree char *program =
        g_strdup_printf("#include <raywalk/raywalk.h>\n%s\ntypedef void (*any)(void);\n"
                        "any all[] = {(any)%s};\nint main(void) {}\n",
                        declarations, list);
    assert_true(g_strv_length(names) > 50);
    write_file("all.c", program);
    shell("cc -Werror -I\"$PROJECT/include\" all.c " LINK " -o all && ./all");
}

static void an_old_program_runs(G_GNUC_UNUSED void **state) {
    shell("cc -Iinclude draw.c " LINK
          " -o draw && cp \"$PROJECT/examples/tutorial/3-march.glsl\" . && ./draw "
          "3-march.glsl drawn.png && "
          "raywalk render 3-march.glsl --size 640x360 --time 2.5 --expect drawn.png");
    expect_printed("bad.glsl:2:", "printf '\\n?' >bad.glsl; ./draw bad.glsl a.png | cut -c 1-11");
}

static void no_option_has_gone(G_GNUC_UNUSED void **state) {
    shell("while read -r command options; do raywalk $command --help >help || exit; "
          "tr ' =,' '\\n\\n\\n' <help >words; for option in $options; do echo \"$option\"; done | "
          "grep -vxFf words | sed \"s/^/$command /\" >&2; done <options");
}

static void no_glsl_function_has_gone(G_GNUC_UNUSED void **state) {
    shell("raywalk check --strict library.glsl >/dev/null");
}

static void camera_files_open(G_GNUC_UNUSED void **state) {
    shell("raywalk render scene.glsl --camera camera.json --time 1.5 --shade "
          "normals" AS_BEFORE "camera.png",
          rw_device_kind_name(rw_best_processor()));
}

static void unpacked_folders_open(G_GNUC_UNUSED void **state) {
    shell("for folder in unpacked/*/; do raywalk render $folder --frame 2 "
          "--strict" AS_BEFORE "${folder%%/}.png || exit; done",
          rw_device_kind_name(rw_best_processor()));
}

// The fingerprint covers a scene's pragmas, its look and the keys of a camera file.
static void frames_resume(G_GNUC_UNUSED void **state) {
    expect_printed("  \"kept\": 1", "sh frames/command --resume --json | grep kept");
}

// The state starts as the release's version.
static int enter_release(void **state) {
    const char *version = *state;
    int status = enter_scratch_folder(state);
    if (!status) {
        shell("cp -r \"$PROJECT\"/tests/cases/stored/release-%s/* .", version);
    }
    return status;
}

#define OF(version, test)                                                                          \
    {version "/" #test, test, enter_release, leave_scratch_folder, ((char[]){version})}
#define INTERFACE_OF(version)                                                                      \
    OF(version, structs_and_enums_are_as_they_were), OF(version, functions_are_as_they_were),      \
        OF(version, no_option_has_gone), OF(version, no_glsl_function_has_gone),                   \
        OF(version, camera_files_open)

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {INTERFACE_OF("1.0.0"), OF("1.0.0", an_old_program_runs),
                                       OF("1.0.0", unpacked_folders_open), INTERFACE_OF("1.1.0"),
                                       OF("1.1.0", frames_resume)};
    return RUN_TESTS(tests, argv);
}
