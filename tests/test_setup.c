// What scripts/setup chooses to install, on a make-believe system whose installers only take notes.
#include "support/media.h"

#define SETUP "env -i PATH=\"$PWD/bin\" "

static void write_program(const char *name, const char *body) {
    g_autofree char *path = g_build_filename("bin", name, NULL);
    g_autofree char *text = g_strconcat("#!/bin/sh\n", body, "\n", NULL);
    write_file(path, text);
    shell("chmod +x %s", path);
}

// It has the shell's tools, and a user with this id.
static void make_system(const char *user) {
    shell(
        "mkdir bin && for tool in awk cat cut dirname echo env grep mkdir rm sed sort tail xargs; "
        "do ln -s \"$(which $tool)\" bin; done && "
        "cp -r \"$PROJECT/scripts\" \"$PROJECT/cmake\" \"$PROJECT/environment.yml\" .");
    g_autofree char *answer = g_strconcat("echo ", user, NULL);
    write_program("id", answer);
}

// Nothing is installed, and LLVM 17 is the only one to be had.
static void add_apt(void) {
    write_program("dpkg-query", "exit 1");
    write_program("apt-cache", "[ $2 != llvm-17-dev ] || echo 'Candidate: 1:17'");
    write_program("apt-get", "[ $1 != install ] || echo \" $* \" >asked");
}

static void apt_installs_the_llvm_that_there_is(G_GNUC_UNUSED void **state) {
    make_system("0");
    add_apt();
    expect_shell(SETUP "scripts/setup build", 0, "Installing the missing packages");
    expect_printed("llvm-17-dev", "grep -o 'llvm[^ ]*' asked");
    shell("grep -q ' libsdl2-dev ' asked && ! grep -q ffmpeg asked");

    write_file("headers/llvm-c/Core.h", "");
    write_program("llvm-config-20", "[ $1 = --version ] && echo 20.1.0 || echo headers");
    expect_shell(SETUP "scripts/setup build test", 0, "Installing the missing packages");
    shell("grep -q ' ffmpeg ' asked && ! grep -q llvm asked");
}

static void an_option_that_is_off_installs_nothing(G_GNUC_UNUSED void **state) {
    make_system("0");
    add_apt();
    write_file("build/CMakeCache.txt", "RAYWALK_EXR:BOOL=OFF\nRAYWALK_JIT:BOOL=ON\n");
    expect_shell(SETUP "CMAKE_OPTIONS='-DRAYWALK_JIT=0 -D RAYWALK_VIEWER:BOOL=off "
                       "-DRAYWALK_VULKAN=NO' scripts/setup build test",
                 0, "libglib2.0-dev");
    shell("! grep -E 'llvm|exr|sdl|font|xvfb|vulkan|spirv' asked");
}

static void without_root_it_uses_conda_or_says_how(G_GNUC_UNUSED void **state) {
    make_system("1000");
    add_apt();
    expect_shell(SETUP "scripts/setup build", 1, "Get micromamba");
    expect_shell(SETUP "scripts/setup build", 1, "Have root run: apt-get install cmake");
    expect_shell(SETUP "SETUP=none scripts/setup build", 0, NULL);

    write_program("micromamba", "mkdir -p .conda/conda-meta; echo \" $* \" >>made");
    expect_shell(SETUP "CMAKE_OPTIONS=-DRAYWALK_EXR=OFF scripts/setup build", 0, "conda-forge");
    shell("grep -q '^ create .* llvmdev' made && ! grep -E 'exr|ffmpeg' made && test ! -e asked");
    expect_shell(SETUP "scripts/setup build test", 0, "conda-forge");
    expect_shell(SETUP "scripts/setup build", 0, NULL);
    shell("test $(wc -l <made) = 2 && grep -q '^ install .* ffmpeg .* openexr' made");
    shell(SETUP "scripts/within true && grep -q '^ run .* true $' made");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(apt_installs_the_llvm_that_there_is),
        IN_SCRATCH_FOLDER(an_option_that_is_off_installs_nothing),
        IN_SCRATCH_FOLDER(without_root_it_uses_conda_or_says_how),
    };
    return RUN_TESTS(tests, argv);
}
