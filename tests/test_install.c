// What is installed works from outside the checkout.
#include "support/media.h"

#define INSTALL "cmake --install '" BUILD_FOLDER "' --prefix \"$PWD/usr\" >/dev/null && "

// These are the commands of docs/c-api.md.
static void the_example_builds_each_way(G_GNUC_UNUSED void **state) {
    shell(
        INSTALL
        "cp usr/share/doc/raywalk/examples/library/* . && cp "
        "usr/share/doc/raywalk/examples/tutorial/3-march.glsl shader.glsl && "
        "usr/bin/raywalk render shader.glsl --size 640x360 --time 2.5 -o wanted.png && "
        "lib=$(dirname $(find $PWD/usr -name libraywalk.a)) && "
        "export PKG_CONFIG_PATH=$lib/pkgconfig CMAKE_PREFIX_PATH=$PWD/usr CMAKE_GENERATOR=Ninja && "
        "grep -E '^(cc|cmake) ' usr/share/doc/raywalk/docs/c-api.md | sh -e >/dev/null && "
        "build/draw shader.glsl 1.png && LD_LIBRARY_PATH=$lib ./draw shader.glsl 2.png && "
        "./draw-static shader.glsl 3.png && "
        "sed -i s/::raywalk/::static/ CMakeLists.txt && cmake --build build >/dev/null && "
        "rm $lib/libraywalk.so* && build/draw shader.glsl 4.png && "
        "for n in 1 2 3 4; do cmp $n.png wanted.png || exit; done");
}

static void the_programs_in_the_manual_run(G_GNUC_UNUSED void **state) {
    write_file("shader.glsl",
               "void mainImage(out vec4 c, vec2 p) { c = vec4(iTime / 255.0 * 2.0); }");
    expect_printed(
        "The top left pixel has 5 of red.\n-1 and 4",
        "awk '/^```/ { name = $0 == \"```c\" ? ++count \".c\" : \"\"; next } name { print >name }' "
        "\"$PROJECT/docs/c-api.md\" && for source in *.c; do cc -Wall -Werror "
        "-I\"$PROJECT/include\" $source "
        "-L'" BUILD_FOLDER "' -Wl,-rpath,'" BUILD_FOLDER "' -lraywalk && ./a.out || exit; done");
}

static void the_libraries_export_only_their_own_names(G_GNUC_UNUSED void **state) {
    shell(INSTALL "grep -h -A 1 '^RW_API' usr/include/raywalk/*.h | grep -oE '\\<rw_[a-z_]+\\(' | "
                  "tr -d '(' | sort -u >declared && "
                  "nm -D --defined-only $(find usr -name libraywalk.so) | cut -d ' ' -f 3 | sort | "
                  "diff - declared >&2");
    expect_printed("rw", "nm -g --defined-only $(find usr -name libraywalk.a) | awk 'NF == 3 { "
                         "print $3 }' | cut -d _ -f 1 | sort -u");
}

// A link in another folder may belong to a development package, which dpkg cannot depend on.
static void libraries_are_loaded_from_their_own_folders(G_GNUC_UNUSED void **state) {
    shell(INSTALL "ldd usr/bin/* $(find usr -name libraywalk.so) | awk '/=>/ { print $3 }' | "
                  "sort -u >loaded && grep -q libglib loaded && "
                  "xargs dirname <loaded | xargs realpath >searched && "
                  "xargs realpath <loaded | xargs dirname | diff searched - >&2");
}

static void the_manual_page_and_completion_know_the_options(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {{"pro", "probe profile"},
                                           {"render --sha", "--shard --shader --shade"},
                                           {"join --sha", ""},
                                           {"view --shade s", "studio steps slice"}};
    shell(INSTALL "grep -qF 'fB\\-\\-loop\\-limit' usr/share/man/man1/raywalk.1");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        expect_printed(
            cases[i][1],
            "bash -c '. usr/share/bash-completion/completions/raywalk; COMP_WORDS=(raywalk %s); "
            "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _raywalk; echo ${COMPREPLY[@]}'",
            cases[i][0]);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(the_example_builds_each_way),
        IN_SCRATCH_FOLDER(the_programs_in_the_manual_run),
        IN_SCRATCH_FOLDER(the_libraries_export_only_their_own_names),
        IN_SCRATCH_FOLDER(libraries_are_loaded_from_their_own_folders),
        IN_SCRATCH_FOLDER(the_manual_page_and_completion_know_the_options)};
    return RUN_TESTS(tests, argv);
}
