// Numbered frames that are drawn in shards, resumed and joined.
#include "support/media.h"

#define RENDER "raywalk render --device cpu --size 24x16 "
#define CORAL RENDER "\"$PROJECT/bench/coral\" --frames 2:9 "

static const char plain[] =
    "uniform float gain = 0.0;\nvoid mainImage(out vec4 colour, vec2 at) {\n    "
    "colour = vec4(at / 24.0, gain + iTime, 1);\n}\n";

static void shards_are_as_one_run(G_GNUC_UNUSED void **state) {
    static const char *const jobs[] = {
        CORAL, CORAL "--loop --shutter 1 --samples 3 ",
        RENDER
        "\"$PROJECT/examples/tutorial/8-scene.glsl\" --shade lambert --orbit 90 --frames 2:9 "};
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        shell("%s -o one/%%d.png && ! cmp -s one/7.png one/8.png", jobs[i]);
        shell("for i in 2 0 1; do %s -o many/%%d.png --shard $i/3 --threads 1; done", jobs[i]);
        expect_printed("2.png 3.png 4.png 5.png 6.png 7.png 8.png",
                       "diff -r one many && cd many && echo *");
        shell("rm many/3.png many/8.png && truncate -s -20 many/5.png && : >many/6.png");
        expect_printed("many/3.png many/5.png many/6.png many/8.png",
                       "%s -o many/%%d.png --resume --json | grep -o 'many/[0-9].png' | xargs",
                       jobs[i]);
        shell("diff -r one many && rm -r one many");
    }
}

static void a_gpu_writes_every_frame_and_band(G_GNUC_UNUSED void **state) {
    if (!TESTS_GPU) {
        skip();
    }
    write_file(
        "s.glsl",
        "void mainImage(out vec4 c, vec2 at) { c = vec4(iFrame, ivec2(at) % 256, 0) / 255.0; }");
    shell("for device in cpu gpu; do raywalk render s.glsl --device $device --size 900x1300 --bits "
          "16 --frames 0:3 -o $device/%%d.png && raywalk join $device/%%d.png -o $device.y4m; "
          "done; cmp cpu.y4m gpu.y4m");
}

static void another_job_is_refused(G_GNUC_UNUSED void **state) {
    static const char *const options[] = {
        "--size 24x18",   "--fps 30", "--start 1",     "--samples 2", "--shutter 0.5",
        "--set gain=0.1", "-D X",     "--mouse 1,1",   "--key 32@0",  "--alpha",
        "--bits 16",      "--loop",   "--accumulate 2"};
    write_file("s.glsl", plain);
    shell(RENDER "s.glsl --frames 0:4 --shard 0/2 -o f/%%d.png && cp -r f before");
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        g_autofree char *line = g_strconcat(
            RENDER "s.glsl --frames 0:4 --shard 1/2 --resume -o f/%d.png ", options[i], NULL);
        expect_shell(line, 1, "f/0.png: error: cannot resume: this was made from other options");
    }
    expect_shell("sed s/24.0/25.0/ s.glsl >t.glsl && " RENDER "t.glsl --resume -o f/%d.png", 1,
                 "another shader");
    shell("diff -r f before");
    shell("printf '\\357\\273\\277' >u.glsl && sed 's/$/\\r/' s.glsl >>u.glsl && " RENDER
          "u.glsl --frames 0:6 --resume --threads 1 -o f/%%d.png");
    expect_shell(RENDER "s.glsl -o f/1.png && " RENDER "s.glsl --resume -o f/%d.png", 1,
                 "something other than");

    shell(RENDER "s.glsl --channel0 f/0.png --frames 0:1 -o g%%d.png");
    expect_shell(RENDER "s.glsl --channel0 f/2.png --frames 0:1 --resume -o g%d.png", 1,
                 "other inputs");
    expect_shell(RENDER "s.glsl --channel0 f/2.png -o f/%d.png", 1, "one of the inputs");
}

static void join_names_what_is_missing(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", plain);
    shell("for i in 0 2; do " RENDER
          "s.glsl --fps 24 --frames 0:12 --shard $i/4 -o f%%02d.jpg; done; truncate -s -9 f01.jpg");
    expect_shell("raywalk join f%02d.jpg -o a.mp4", 1,
                 "f01.jpg: error: 7 of the 12 frames are damaged, missing or cut short: 1, 3 to 5, "
                 "9 to 11;");
    shell(
        "[ ! -e a.mp4 ] && " RENDER
        "s.glsl --fps 24 --frames 0:12 --resume -o f%%02d.jpg && raywalk join f%%02d.jpg -o a.mp4");
    g_autofree char *facts = probe_stream("a.mp4", "v", "width,height,r_frame_rate,nb_read_frames");
    assert_string_equal(facts, "24,16,24/1,12");
    expect_shell(RENDER "s.glsl --frame 4 -o f%02d.jpg && raywalk join f%02d.jpg -o a.mp4", 1,
                 "other options than f00.jpg");
}

static void every_kind_of_frame_joins_as_it_was_drawn(G_GNUC_UNUSED void **state) {
    static const char *const kinds[][2] = {{"png", ""}, {"png", "--bits 16"}, {"exr", ""}};
    write_file("s.glsl", plain);
    shell(RENDER "s.glsl --frames 0:3 --fps 7 -o direct.y4m");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        shell(RENDER "s.glsl --frames 0:3 --fps 7 -o %zu/%%d.%s %s", i, kinds[i][0], kinds[i][1]);
        shell("raywalk join %zu/%%d.%s -o - | cmp - direct.y4m", i, kinds[i][0]);
    }
    expect_shell("truncate -s -5 2/1.exr && raywalk join 2/%d.exr -o a.y4m", 1, "cut short: 1;");
}

static void stored_frames_still_resume_and_join(G_GNUC_UNUSED void **state) {
    shell("cp -r \"$PROJECT/tests/cases/stored/frames-1\" stored");
    for (const char *const *kind = (const char *const[]){"png", "jpg", "exr", NULL}; *kind;
         kind++) {
        expect_printed("  \"kept\": 1",
                       "cd stored && sh command -o %%d.%s --resume --json | grep kept", *kind);
        shell("raywalk join stored/%%d.%s -o a.y4m && grep -q 'W8 H4 F24:1' a.y4m", *kind);
    }
}

static void the_recipes_mend_a_killed_job(G_GNUC_UNUSED void **state) {
    static const char *const recipes[][2] = {
        {"film-parallel 2 'a b.glsl' --frames 0:4 -o 'out/f %d.png'",
         "out/f 0.png\nout/f 1.png\nout/f 2.png\nout/f 3.png"},
        {"thumbnails-parallel list out", "out/-c/a b.glsl.png\nout/a b.glsl.png"},
        {"film.sbatch 2 'a b.glsl' --frames 0:4 -o out/%d.png", "out/2.png\nout/3.png"},
        {"thumbnails.sbatch 2 list out", "out/-c/a b.glsl.png"}};
    write_file("a b.glsl", plain);
    write_file("-c/a b.glsl", plain);
    write_file("list", "a b.glsl\r\n-c/a b.glsl\r\n");
    write_file("bin/raywalk", "#!/bin/sh\nmkdir killed 2>/dev/null && kill -KILL "
                              "$$\nPATH=${PATH#*:} exec raywalk \"$@\"\n");
    for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
        expect_printed(recipes[i][1],
                       "chmod +x bin/raywalk; export HOME=$PWD PATH=$PWD/bin:$PATH "
                       "SLURM_ARRAY_TASK_ID=1; run() { \"$PROJECT\"/examples/farm/%s --size 8x8 "
                       "--device cpu; }; ! (run) 2>/dev/null && { (run) 2>said || ! cat said >&2; "
                       "} && find out -name '*.png' | LC_ALL=C sort && rm -r out killed",
                       recipes[i][0]);
    }
}

static void damaged_frames_are_drawn_again(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { c = fract(sin(at.xyxy * at.yxxy + "
                         "iTime) * 999.0); }");
    for (const char *const *kind = (const char *const[]){"png", "jpg", "exr", NULL}; *kind;
         kind++) {
        g_autofree char *draw = g_strdup_printf(
            RENDER "s.glsl --size 128x128 --frames 0:3 --resume -o f/%%d.%s", *kind);
        g_autofree char *join = g_strdup_printf("raywalk join f/%%d.%s -o a.y4m", *kind);
        shell("%s && cp -r f clean && dd if=/dev/zero of=f/1.%s bs=4096 seek=1 count=1 "
              "conv=notrunc status=none",
              draw, *kind);
        expect_shell(join, 1, "damaged, missing or cut short: 1;");
        shell(": >f/.raywalk-2.%s.AbCdEf && %s && diff -r f clean && rm -r f clean", *kind, draw);
    }
}

static void join_refuses_sound_that_is_cut_short(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "vec2 mainSound(int n, float t) { return vec2(0.5); }\n"
                         "void mainImage(out vec4 c, vec2 at) { c = vec4(iTime); }");
    shell(RENDER "s.glsl --frames 0:6 -o %%d.png && raywalk join %%d.png -o whole.mov && truncate "
                 "-s -400 sound-0-6.wav");
    expect_shell("raywalk join %d.png -o a.mov", 1,
                 "sound-0-6.wav: error: the frames' sound is cut short");
    shell("[ ! -e a.mov ]");
}

static void linear_exr_is_written_and_joined(G_GNUC_UNUSED void **state) {
    write_file("s.glsl",
               "void mainImage(out vec4 c, vec2 at) { c = vec4(vec3(128.0 / 255.0), 0.5); }");
    shell(RENDER "s.glsl --linear --alpha -o a.exr");
    g_autoptr(rw_picture) picture = rw_picture_read_fully("a.exr", NULL);
    assert_within(picture->colours[0].green, 0.21586 * 0.5, 1e-5);
    assert_within(picture->colours[0].alpha, 0.5, 0);
    shell(RENDER "s.glsl --frames 0:1 -o direct.y4m && " RENDER
                 "s.glsl --frames 0:1 --linear -o ours%%d.exr");
    shell("ffmpeg -v error -i ours0.exr -compression zip1 theirs0.exr && " RENDER
          "s.glsl -o still0.exr");
    shell("for name in ours theirs still; do raywalk join $name%%d.exr -o - | cmp - direct.y4m || "
          "exit; done");
    expect_shell(RENDER "s.glsl --frames 0:1 --resume -o ours%d.exr", 1, "other options");
    expect_shell(RENDER "s.glsl --linear -o a.png", 2, "--linear is for OpenEXR");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(shards_are_as_one_run),
                                       IN_SCRATCH_FOLDER(a_gpu_writes_every_frame_and_band),
                                       IN_SCRATCH_FOLDER(another_job_is_refused),
                                       IN_SCRATCH_FOLDER(join_names_what_is_missing),
                                       IN_SCRATCH_FOLDER(every_kind_of_frame_joins_as_it_was_drawn),
                                       IN_SCRATCH_FOLDER(stored_frames_still_resume_and_join),
                                       IN_SCRATCH_FOLDER(the_recipes_mend_a_killed_job),
                                       IN_SCRATCH_FOLDER(damaged_frames_are_drawn_again),
                                       IN_SCRATCH_FOLDER(join_refuses_sound_that_is_cut_short),
                                       IN_SCRATCH_FOLDER(linear_exr_is_written_and_joined)};
    return RUN_TESTS(tests, argv);
}
