// Many inputs at once.
#include "support/media.h"

#define RENDER "raywalk render --device cpu --size 16x8 "
#define LIST "find out -type f | LC_ALL=C sort | xargs"

static const char ramp[] =
    "void mainImage(out vec4 c, vec2 at) { c = vec4(at / 16.0, fract(iTime), 1); }";
static const char red[] = "void mainImage(out vec4 c, vec2 at) { c = vec4(1, 0, 0, 1); }";
static const char endless[] =
    "void mainImage(out vec4 c, vec2 at) { for (c = vec4(0); at.x > 0.0;) c.x += sin(c.x); }";
#define NO_LIMIT "--loop-limit 1000000000000 "

static void each_picture_is_that_of_its_own_command(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", ramp);
    write_file("in/b.c %d.frag", red);
    write_file("tabs/image.glsl", ramp);
    shell(RENDER "a.glsl in/* tabs/ --time 0.25 -o 'out/new/{name}.png'");
    expect_printed("out/new/a.png out/new/b.c %d.png out/new/tabs.png", LIST);
    shell(RENDER "a.glsl --time 0.25 --expect out/new/a.png");
    shell(RENDER "a.glsl tabs --time 0.25 --expect 'out/new/{name}.png' -o 'again/{name}.png'");
    expect_shell(RENDER "a.glsl tabs --expect 'out/new/{name}.png' -o 'again/{name}.png'", 1,
                 "2 of the 2 inputs failed");
    expect_printed("out/__/a.glsl.jpg",
                   "rm -r out; cd in; " RENDER "../a.glsl -o '../out/{path}.jpg'; cd ..; " LIST);
    expect_printed("out/a/0.png out/a/1.png out/tabs/0.png out/tabs/1.png",
                   "rm -r out; " RENDER "a.glsl tabs --frames 0:2 -o 'out/{name}/%%d.png'; " LIST);
}

static void failures_stop_nothing_else(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", ramp);
    write_file("other/a.frag", red);
    write_file("wrong.glsl", "void mainImage(out vec4 c, vec2 at) { c = ; }");
    write_file("endless.glsl", endless);
    write_file("z.glsl", red);
    write_file("out/wrong.png", "earlier");
    g_autoptr(outcome) result =
        run_shell(RENDER NO_LIMIT "wrong.glsl endless.glsl missing.glsl a.glsl other/a.frag z.glsl "
                                  "--timeout 2 --json -o 'out/{name}.png' >lines");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "wrong.glsl:1:43: error");
    assert_contains(result->err, "endless.glsl: error: timed out");
    assert_contains(result->err, "missing.glsl: error");
    assert_contains(result->err, "other/a.frag: error: this is left out, since out/a.png is "
                                 "already the name for a.glsl");
    assert_contains(result->err, "4 of the 6 inputs failed");
    expect_printed("wrong.glsl false null syntax\nendless.glsl false null timeout\n"
                   "missing.glsl false null cannot-read\na.glsl true false null\n"
                   "other/a.frag false null same-name\nz.glsl true true flat",
                   "while read -r line; do printf %%s \"$line\" | "
                   "jq -r '\"\\(.file) \\(.ok) \\(.flat) \\(.diagnostics[0].code)\"'; done <lines");
    expect_printed("out/a.png out/wrong.png out/z.png", LIST);
    expect_printed("earlier", "cat out/wrong.png");
    shell(RENDER "a.glsl --expect out/a.png");
}

static void a_line_tells_of_stand_ins(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", ramp);
    write_file("b.json",
               "{\"renderpass\": [{\"type\": \"image\", \"inputs\": [{\"channel\": 0, \"ctype\": "
               "\"webcam\"}], \"code\": \"void mainImage(out vec4 "
               "c, vec2 at) { c = texture(iChannel0, at / 16.0); }\"}]}");
    expect_printed("false true", RENDER "a.glsl b.json --json 2>said | jq .stand_ins | xargs");
    expect_shell(RENDER "a.glsl b.json --strict -o 'out/{name}.png'", 1, "1 of the 2");
    expect_printed("out/a.png", LIST);
}

// Runs two inputs, of which the first never ends, and does something once its file is open.
static outcome *disturb(const char *action) {
    write_file("endless.glsl", endless);
    write_file("z.glsl", ramp);
    g_autofree char *line = g_strdup_printf(
        "env --default-signal=INT " RENDER NO_LIMIT
        "endless.glsl z.glsl --threads 1 --timeout 60 -o 'out/{name}.png' & "
        "for i in $(seq 600); do ls out/.raywalk-* >/dev/null 2>&1 && break; sleep 0.05; done; "
        "worker=$(grep -ls \"^PPid:.$!\\$\" /proc/[0-9]*/status | cut -d/ -f3); %s; wait $!; s=$?; "
        "for i in $(seq 600); do grep -qs '^State:.[^Z]' /proc/$worker/status || exit $s; "
        "sleep 0.05; done",
        action);
    return run_shell(line);
}

static void a_crash_costs_one_input(G_GNUC_UNUSED void **state) {
    g_autoptr(outcome) result = disturb("kill -KILL $worker");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "endless.glsl: error: the process that was drawing this ended");
    expect_printed("out/z.png", LIST);
}

static void no_worker_or_unfinished_file_outlives_the_batch(G_GNUC_UNUSED void **state) {
    g_autoptr(outcome) interrupted = disturb("kill -INT $!");
    assert_int_equal(interrupted->status, 130);
    assert_contains(interrupted->err, "with 2 inputs to go; with --resume it goes on");
    expect_printed("", LIST);
    g_autoptr(outcome) killed = disturb("kill -KILL $!");
    assert_int_equal(killed->status, 137);
    expect_printed("", LIST);
}

static void it_is_sharded_and_resumed(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", ramp);
    shell("for name in b c d e; do cp a.glsl $name.glsl; done");
    expect_printed("out/b.png out/d.png", RENDER "?.glsl --shard 1/2 -o 'out/{name}.png'; " LIST);
    shell("cp out/d.png whole && truncate -s -20 out/d.png");
    expect_printed("false true false false false",
                   RENDER "?.glsl --resume --json -o 'out/{name}.png' | jq .kept | xargs");
    shell("cmp whole out/d.png");
    write_file("d.glsl", red);
    expect_shell(RENDER "?.glsl --resume -o 'out/{name}.png'", 1,
                 "out/d.png: error: cannot resume: this was made from another shader");
    expect_shell(RENDER "a.glsl --resume --time 3 -o 'out/{name}.png'", 1, "other options");
    shell("cmp whole out/d.png");
    expect_printed("false true", "for i in 1 2; do " RENDER "a.glsl --frames 0:2 --resume --json "
                                 "-o '{name}.y4m'; done | jq .kept | xargs");
}

static void a_sheet_has_a_cell_for_each(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", red);
    write_file("b.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(0, iTime, 0, 1); }");
    expect_shell(RENDER "a.glsl missing.glsl b.glsl --time 1 --sheet", 1, "missing.glsl: error");
    g_autoptr(rw_picture) sheet = rw_picture_read("sheet.png", NULL);
    uint32_t reds = 0;
    uint32_t greens = 0;
    for (const rw_pixel *pixel = sheet->pixels;
         pixel < sheet->pixels + (size_t)sheet->width * sheet->height; pixel++) {
        reds += pixel->red == 255 && !pixel->green;
        greens += pixel->green == 255 && !pixel->red;
    }
    assert_int_equal(reds, 16 * 8);
    assert_int_equal(greens, 16 * 8);
}

static void bad_usage_is_refused_before_any_work(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", ramp);
    expect_shell(RENDER "a.glsl a.glsl -o out/one.png", 2, "'out/{name}.png', or --sheet");
    expect_shell(RENDER "a.glsl -o 'out/{name}.xyz'", 2, "png");
    expect_shell(RENDER "a.glsl --duration 1 -o 'out/{name}.png'", 2, "many frames need a film");
    expect_shell(RENDER "a.glsl a.glsl --sheet --duration 1", 2, "one moment of each");
    expect_shell(RENDER "a.glsl a.glsl --sheet -o out.mp4", 2, "is one still");
    expect_printed("a.glsl", "ls");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(each_picture_is_that_of_its_own_command),
        IN_SCRATCH_FOLDER(failures_stop_nothing_else),
        IN_SCRATCH_FOLDER(a_line_tells_of_stand_ins),
        IN_SCRATCH_FOLDER(a_crash_costs_one_input),
        IN_SCRATCH_FOLDER(no_worker_or_unfinished_file_outlives_the_batch),
        IN_SCRATCH_FOLDER(it_is_sharded_and_resumed),
        IN_SCRATCH_FOLDER(a_sheet_has_a_cell_for_each),
        IN_SCRATCH_FOLDER(bad_usage_is_refused_before_any_work)};
    return RUN_TESTS(tests, argv);
}
