// The library works in a host that is unlike our programs: with signals, traps, NULLs or few
// threads.
#define _GNU_SOURCE // NOLINT: for feenableexcept
#include "base/processors.h"
#include "raywalk/raywalk.h"
#include "support/media.h"

#include <fenv.h>
#include <signal.h>
#include <sys/time.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"

static void ignore(G_GNUC_UNUSED int number) {
}

static void write_film(const rw_picture *picture, const char *path) {
    rw_output *output = rw_output_open(
        &(rw_output_desc){.path = path, .width = picture->width, .height = picture->height}, NULL);
    for (int frame = 0; frame < 20; frame++) {
        assert_true(rw_output_write(
            output, (rw_rows){.pixels = picture->pixels, .count = picture->height}, NULL));
    }
    assert_true(rw_output_finish(output, NULL));
    rw_output_destroy(output);
}

static void signals_do_not_make_calls_fail(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(HEAD "c = texture(iChannel0, p / 128.0); }", 128, 128);
    const rw_binding video = {.path = PROJECT_FOLDER "/tests/cases/media/whole.mp4"};
    desc.shader.bindings = &video;
    desc.shader.binding_count = 1;
    g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){.time = 100.5});
    write_film(wanted, "wanted.mp4");
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 1000}, {0, 1000}}, NULL);
    g_autoptr(rw_picture) got = draw(desc, (rw_frame){.time = 100.5});
    write_film(got, "got.mp4");
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    assert_same_picture(got, wanted, "under signals");
    shell("cmp got.mp4 wanted.mp4");
}

static void the_hosts_floating_point_mode_does_not_matter(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {
        HEAD
        "c = vec4(1.0 / floor(p.x), sqrt(1.0 - p.y), 1e39 * 0.0, 1) + fract(sin(p.x) * 1e5); }",
        "float map(vec3 p) { return length(p) - 1.0 + 0.0 * log(p.x * p.x); }"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        rw_renderer_desc desc = text_shader(texts[i], 16, 8);
        desc.device = RW_DEVICE_CPU;
        desc.scene.shade = i ? RW_SHADE_LAMBERT : desc.scene.shade;
        g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){0});
        fesetround(FE_UPWARD);
        feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
        int traps = fegetexcept();
        g_autoptr(rw_picture) got = draw(desc, (rw_frame){0});
        rw_probe_destroy(rw_probe_create(&desc, &(rw_probe_desc){0}, NULL));
        assert_true(rw_find_hazards(&desc, &(rw_frame){0}, NULL));
        bool is_restored = fegetexcept() == traps && fegetround() == FE_UPWARD;
        fesetenv(FE_DFL_ENV);
        assert_true(is_restored);
        assert_same_picture(got, wanted, texts[i]);
    }
}

static void null_arguments_are_refused(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_log *const logs[] = {log, NULL};
    for (rw_log *const *each = logs; each < logs + G_N_ELEMENTS(logs); each++) {
        const bool results[] = {rw_check(NULL, *each),
                                rw_check(&(rw_shader_desc){0}, *each),
                                rw_check(&(rw_shader_desc){.text = "float x = ;"}, *each),
                                rw_unpack(&(rw_shader_desc){.text = "{}"}, NULL, *each),
                                rw_renderer_create(NULL, *each),
                                rw_renderer_create(&(rw_renderer_desc){0}, *each),
                                rw_renderer_draw(NULL, NULL, (rw_rows){0}, *each),
                                rw_renderer_set(NULL, NULL, NULL, 0, *each),
                                rw_output_open(&(rw_output_desc){.width = 1, .height = 1}, *each),
                                rw_output_finish(NULL, *each),
                                rw_picture_read(NULL, *each),
                                rw_sound_read(NULL, *each),
                                rw_survey_still(NULL, &(rw_still_survey){0}, *each),
                                rw_save_file(NULL, "", 0, *each),
                                rw_probe_create(NULL, NULL, *each),
                                rw_profile_create(NULL, NULL, *each),
                                rw_find_hazards(NULL, NULL, *each),
                                rw_budget_create(NULL, *each)};
        assert_null(memchr(results, true, sizeof results));
        assert_int_equal(rw_log_count(log), G_N_ELEMENTS(results));
    }
}

static void processors_are_those_that_may_be_used(G_GNUC_UNUSED void **state) {
    write_file("a/cpu.max", "250000 100000\n");
    write_file("a/b/cpu.max", "max 100000\n");
    write_file("cpu,cpuacct/old/cpu.cfs_quota_us", "50000\n");
    write_file("cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
    assert_int_equal(rw_cgroup_quota("0::/a/b\n", "."), 3);
    assert_int_equal(rw_cgroup_quota("4:cpu,cpuacct:/old\n0::/\n", "."), 1);
    assert_int_equal(rw_cgroup_quota("0::/elsewhere\n", "."), UINT32_MAX);
    shell("taskset -c \"$(taskset -cp $$ | sed 's/.*[ ,-]//')\" raywalk devices | grep -q ' 1 "
          "thread'");
}

// A thread's stack is as large as the limit on the stack, and no such thread fits in the memory.
static void frames_are_drawn_when_no_thread_can_be_had(G_GNUC_UNUSED void **state) {
#ifdef RW_SANITIZED
    skip();
#endif
    write_file("s.glsl", HEAD "c = vec4(p / 64.0, iTime, 1); }");
    shell("raywalk render s.glsl --device cpu --size 64x64 --frames 0:3 -o free/%%d.png");
    shell("ulimit -s 8000000 && ulimit -v 4000000 && raywalk render s.glsl --device cpu --size "
          "64x64 --frames 0:3 -o held/%%d.png");
    shell("diff -r free held");
}

static void every_code_is_in_the_manual(G_GNUC_UNUSED void **state) {
    g_autofree char *page = read_file(PROJECT_FOLDER "/docs/diagnostics.md");
    for (rw_code code = 0; rw_code_name(code); code++) {
        g_autofree char *row = g_strdup_printf("| `%s` |", rw_code_name(code));
        assert_contains(page, row);
    }
    assert_string_equal(rw_code_name(RW_CODE_BAD_ARRAY), "bad-array");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(signals_do_not_make_calls_fail),
        cmocka_unit_test(the_hosts_floating_point_mode_does_not_matter),
        cmocka_unit_test(null_arguments_are_refused),
        IN_SCRATCH_FOLDER(processors_are_those_that_may_be_used),
        IN_SCRATCH_FOLDER(frames_are_drawn_when_no_thread_can_be_had),
        cmocka_unit_test(every_code_is_in_the_manual)};
    return RUN_TESTS(tests, argv);
}
