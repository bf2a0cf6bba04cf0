// The disk cache gives the picture that compiling would, whatever has happened to it.
#include "cpu/cpu.h"
#include "cpu/jit/cache.h"
#include "support/support.h"

#define RENDER "RAYWALK_CACHE=store raywalk render a.glsl --device cpu --size 40x20 "
#define AGAIN RENDER "--expect wanted.png -o a.png"
#define ENTRIES(count) " && test $(ls store/*.code | wc -l) = " #count

static void start(void) {
    if (rw_best_processor() != RW_DEVICE_CPU) {
        skip();
    }
    write_file("a.glsl",
               "#ifndef K\n#define K 3.0\n#endif\n"
               "void mainImage(out vec4 c, vec2 p) { c.rg = fract(sin(p * K + iTime)); }");
    expect_shell("raywalk render a.glsl --device cpu --size 40x20 -o wanted.png", 0, NULL);
}

// An entry that is written again is a new file.
static void code_is_used_again_only_if_it_is_the_same(G_GNUC_UNUSED void **state) {
    start();
    expect_shell(AGAIN ENTRIES(1) " && ln store/*.code first", 0, NULL);
    expect_shell(AGAIN " && " RENDER "--time 4" ENTRIES(1) " && test store/*.code -ef first", 0,
                 NULL);
    expect_shell(RENDER "-D K=4.0" ENTRIES(2), 0, NULL);
    expect_shell("RAYWALK_DEBUG=width=64 " AGAIN ENTRIES(3), 0, NULL);
    expect_shell("sed -i s/sin/cos/ a.glsl; " RENDER ENTRIES(4), 0, NULL);
}

static void damage_is_a_miss(G_GNUC_UNUSED void **state) {
    static const char *const harms[] = {
        ": > $entry",
        "truncate -s 64 $entry",
        "truncate -s -9 $entry",
        "echo more >> $entry",
        "printf harm | dd of=$entry bs=1 seek=200 conv=notrunc status=none",
        "cp other $entry",
    };
    start();
    expect_shell(RENDER "-D K=4.0 && mv store/*.code other && " AGAIN " && cp store/*.code whole",
                 0, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(harms); i++) {
        g_autofree char *line = g_strconcat("entry=$(ls store/*.code); ", harms[i],
                                            "; " AGAIN " && cmp $entry whole", NULL);
        expect_shell(line, 0, NULL);
    }
    expect_shell("rm -r store; echo mine > store; " AGAIN " && test $(cat store) = mine", 0, NULL);
}

static void processes_share_it(G_GNUC_UNUSED void **state) {
    start();
    expect_shell("seq 8 | RAYWALK_CACHE=store xargs -P 8 -I @ raywalk render a.glsl --device cpu "
                 "--size 40x20 --expect wanted.png -o @.png && test $(ls -A store | wc -l) = 1",
                 0, NULL);
}

static void oldest_entries_go_and_other_files_stay(G_GNUC_UNUSED void **state) {
    start();
    g_autofree char *line = g_strdup_printf(
        "mkdir store; old=store/$(printf %%064d 1).code; newer=store/$(printf %%064d 2).code; "
        "truncate -s %d $old $newer store/mine.code; touch -d 2001-01-01 $old store/mine.code; "
        "touch -d 2002-01-01 $newer; " AGAIN ENTRIES(3) " && test ! -e $old -a -e store/mine.code",
        RW_CACHE_BYTES / 2);
    expect_shell(line, 0, NULL);
}

static void its_place_follows_the_environment(G_GNUC_UNUSED void **state) {
    start();
    expect_shell(
        "export XDG_CACHE_HOME=$PWD/home; raywalk render a.glsl --device cpu --size 8x8 && "
        "test ! -e home -a ! -e off && unset RAYWALK_CACHE && "
        "raywalk render a.glsl --device cpu --size 8x8 && ls home/raywalk/*.code",
        0, NULL);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(code_is_used_again_only_if_it_is_the_same),
        IN_SCRATCH_FOLDER(damage_is_a_miss),
        IN_SCRATCH_FOLDER(processes_share_it),
        IN_SCRATCH_FOLDER(oldest_entries_go_and_other_files_stay),
        IN_SCRATCH_FOLDER(its_place_follows_the_environment),
    };
    return RUN_TESTS(tests, argv);
}
