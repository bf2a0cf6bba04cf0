// Limits on time, memory and files, and cancelling. Each job here would take hours if it were not
// stopped, so none needs a clock to fail.
#include "raywalk/inspect.h"
#include "support/media.h"

#include "base/budget.h"

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"
#define UNLIMITED " --loop-limit 9000000000000000000 --device cpu "
#define RENDER "raywalk render --device cpu "
#define VIDEO "\"$PROJECT/tests/cases/media/whole.mp4\""

static const char endless[] = HEAD "while (c.r < 9.0) c = sin(c + p.x); }";
static const char endless_from_frame_3[] =
    HEAD "c.g = iTime; while (iFrame > 2 && c.r < 9.0) c = sin(c + p.x); }";

static void expect_json_error(const char *line, const char *code) {
    g_autoptr(outcome) result = run_shell(line);
    g_autofree char *field = g_strdup_printf("\"code\": \"%s\"", code);
    assert_int_equal(result->status, 1);
    assert_contains(result->out, "\"ok\": false");
    assert_contains(result->out, field);
    assert_contains(result->err, "error: ");
    assert_null(strstr(strstr(result->err, "error: ") + 1, "error: "));
}

static void every_command_times_out(G_GNUC_UNUSED void **state) {
    static const char *const commands[] = {"render", "bench", "probe", "profile -o a.html",
                                           "check --run s.glsl"};
    write_file("s.glsl", endless);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *line = g_strdup_printf(
            "TMPDIR=. raywalk %s s.glsl --timeout 0.3 --json" UNLIMITED, commands[i]);
        expect_json_error(line, "timeout");
    }
    expect_printed("s.glsl", "ls -A");
    expect_shell("raywalk render s.glsl --timeout 0", 2, "--timeout cannot be '0'");
}

static void waiting_on_a_pipe_times_out(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", HEAD "c = texture(iChannel0, p); }");
    shell("mkfifo pipe.png");
    expect_json_error(RENDER "pipe.png --timeout 0.1 --json -o a.png", "timeout");
    expect_json_error(RENDER "s.glsl --channel0 keyboard --timeout 0.5 --json -o pipe.png",
                      "timeout");
    expect_json_error("exec 3<>pipe.png; " RENDER "- --timeout 0.1 --json -o a.y4m <&3", "timeout");
    expect_printed("pipe.png\ns.glsl", "ls -A");
}

static void finished_frames_are_kept(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", endless_from_frame_3);
    expect_shell(RENDER "s.glsl --size 8x8 --timeout 3 --frames 0:9 -o %d.png" UNLIMITED
                        " --device interp",
                 1, "6 frames to go");
    expect_shell(RENDER "s.glsl --size 8x8 --timeout 3 -o a.mp4" UNLIMITED " --device interp", 1,
                 "a.mp4: note: this has the first 3 of the 600");
    expect_shell(RENDER "s.glsl --size 8x8 --loop-limit 99 -o b.mp4", 1,
                 "b.partial.mp4: note: this has the first 3");
    expect_shell(RENDER "s.glsl --size 8x8 --loop-limit 99 -o b.mp4", 1, "b.partial-2.mp4: note");
    expect_printed("0.png 1.png 2.png a.mp4 b.partial-2.mp4 b.partial.mp4 s.glsl",
                   "LC_ALL=C ls -A | xargs");
    g_autofree char *count = probe_stream("a.mp4", "v", "nb_read_frames");
    assert_string_equal(count, "3");
}

static void assert_timed_out(const rw_log *log, rw_budget *budget) {
    assert_int_equal(rw_log_count(log), 1);
    assert_int_equal(first_error(log, "a timeout")->code, RW_CODE_TIMEOUT);
    rw_budget_destroy(budget);
}

static void the_library_can_be_cancelled_anywhere(G_GNUC_UNUSED void **state) {
    enum {
        DRAW,
        PROBE,
        PROFILE,
        HAZARDS
    };
    for (int task = DRAW; task <= HAZARDS; task++) {
        g_autoptr(rw_log) log = rw_log_create();
        rw_renderer_desc desc = text_shader(endless, 8, 8);
        desc.loop_limit = INT64_MAX;
        desc.device = RW_DEVICE_CPU;
        desc.shader.budget = rw_budget_create(&(rw_budget_desc){.seconds = 0.2}, log);
        assert_false((task == DRAW && try_drawing(&desc, (rw_frame){0}, log)) ||
                     (task == PROBE && rw_probe_create(&desc, &(rw_probe_desc){0}, log)) ||
                     (task == PROFILE && rw_profile_create(&desc, &(rw_frame){0}, log)) ||
                     (task == HAZARDS && rw_find_hazards(&desc, &(rw_frame){0}, log)));
        assert_timed_out(log, desc.shader.budget);
    }
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_budget) budget = rw_budget_create(&(rw_budget_desc){0}, log);
    rw_budget_cancel(budget);
    assert_false(rw_check(&(rw_shader_desc){.text = endless, .budget = budget}, log));
    assert_int_equal(first_error(log, "cancelled")->code, RW_CODE_CANCELLED);
}

// This ffmpeg never answers. It holds a pipe open for as long as it lives.
static void no_ffmpeg_outlives_the_program(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", HEAD "c = texture(iChannel0, p); }");
    write_file("bin/ffmpeg", "#!/bin/sh\nexec >alive\nexec sleep 600\n");
    shell("chmod +x bin/ffmpeg && mkfifo alive");
    expect_shell("cat alive & PATH=$PWD/bin:$PATH " RENDER "s.glsl --timeout 2 --channel0 " VIDEO
                 "; status=$?; "
                 ": <>alive; wait; exit $status",
                 1, "timed out");
    shell("PATH=$PWD/bin:$PATH " RENDER "s.glsl --channel0 " VIDEO
          " & exec 3<alive; kill -KILL $!; cat <&3");
}

static void memory_is_refused_before_it_is_taken(G_GNUC_UNUSED void **state) {
    write_file("plain.glsl", HEAD "c = vec4(fract(p / 99.0), 0, 1); }");
    write_file("self.glsl", "#iChannel0 \"self\"\n" HEAD "c = texture(iChannel0, p); }");
    write_file("show.glsl", HEAD "c = texture(iChannel0, p); }");
    shell(RENDER
          "plain.glsl --size 2000x1000 -o free.png && " RENDER
          "plain.glsl --size 2000x1000 --max-memory 1MiB -o held.png && cmp free.png held.png");
    expect_json_error(RENDER "self.glsl --size 16000x16000 --max-memory 1g --json", "memory");
    expect_json_error(RENDER "show.glsl --channel0 free.png --max-memory 7M --json", "memory");
    expect_json_error(RENDER "plain.glsl --size 4k --max-memory 7M -o a.y4m --json", "memory");
    expect_json_error(RENDER "plain.glsl --max-memory 9000 --json", "memory");
    shell(RENDER "self.glsl --size 256x256 --max-memory 3M");
    expect_shell(RENDER "plain.glsl --max-memory lots", 2, "a size such as 512M");
}

static void confining_holds_a_shader_to_its_folder(G_GNUC_UNUSED void **state) {
    static const char *const reaches[] = {"#include \"../secret.glsl\"", "#include \"link.glsl\"",
                                          "#iChannel0 \"file://../secret.png\""};
    write_file("secret.glsl", "float secret;");
    write_file("in/own.glsl", "#include \"sub/part.glsl\"\n" HEAD "c = texture(iChannel0, p); }");
    write_file("in/sub/part.glsl", "float part;");
    shell("ln -s ../secret.glsl in/link.glsl && cp \"$PROJECT/tests/cases/media/portrait.png\" "
          "secret.png");
    shell(RENDER "in/own.glsl --size 2x2 --confine --channel0 secret.png");
    for (size_t i = 0; i < G_N_ELEMENTS(reaches); i++) {
        g_autofree char *text =
            g_strconcat(reaches[i], "\n" HEAD "c = texture(iChannel0, p); }", NULL);
        write_file("in/image.glsl", text);
        shell(RENDER "in/image.glsl --size 2x2 2>/dev/null");
        expect_shell(RENDER "in/image.glsl --size 2x2 --confine", 1, "error");
        expect_shell(RENDER "in --size 2x2 --confine", 1, "error");
    }
    expect_shell("cd in && " RENDER "- --confine <own.glsl", 1, "sub/part.glsl");
}

static void a_huge_export_is_refused_for_its_size(G_GNUC_UNUSED void **state) {
    shell("{ printf '['; yes '{},' | head -n 300000 | tr -d '\\n'; echo '{}]'; } >many.json");
    expect_json_error(RENDER "many.json --max-memory 16M --json", "memory");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(every_command_times_out),
                                       IN_SCRATCH_FOLDER(waiting_on_a_pipe_times_out),
                                       IN_SCRATCH_FOLDER(finished_frames_are_kept),
                                       cmocka_unit_test(the_library_can_be_cancelled_anywhere),
                                       IN_SCRATCH_FOLDER(no_ffmpeg_outlives_the_program),
                                       IN_SCRATCH_FOLDER(memory_is_refused_before_it_is_taken),
                                       IN_SCRATCH_FOLDER(confining_holds_a_shader_to_its_folder),
                                       IN_SCRATCH_FOLDER(a_huge_export_is_refused_for_its_size)};
    return RUN_TESTS(tests, argv);
}
