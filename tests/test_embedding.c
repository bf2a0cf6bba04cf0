// The library inside another program: threads, progress, cancelling, and the size of its structs.
#include "base/thread_pool.h"
#include "cpu/cpu.h"
#include "raywalk/raywalk.h"
#include "support/support.h"

#include <pthread.h>

static const rw_renderer_desc coral = {.shader.path = PROJECT_FOLDER "/bench/coral",
                                       .width = 70,
                                       .height = 40,
                                       .device = RW_DEVICE_CPU,
                                       .threads = 2,
                                       .frame_count = 1};

typedef struct {
    rw_renderer_desc desc;
    rw_picture *picture;
    rw_probe *probe;
} task;

static void *draw_alone(void *data) {
    task *job = data;
    g_autoptr(rw_log) log = rw_log_create();
    job->picture = try_drawing(&job->desc, (rw_frame){.number = 5}, log);
    job->probe = rw_probe_create(&job->desc, &(rw_probe_desc){0}, log);
    return NULL;
}

// This is the first test, so the two also start LLVM at once.
static void two_renderers_work_at_once(G_GNUC_UNUSED void **state) {
    task jobs[] = {{.desc = coral}, {.desc = coral}};
    jobs[1].desc.shader.path = PROJECT_FOLDER "/examples/tutorial/8-scene.glsl";
    jobs[1].desc.scene.shade = RW_SHADE_LAMBERT;
    pthread_t threads[G_N_ELEMENTS(jobs)];
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, draw_alone, &jobs[i]), 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
        pthread_join(threads[i], NULL);
        g_autoptr(rw_picture) together = jobs[i].picture;
        g_autoptr(rw_picture) alone = draw(jobs[i].desc, (rw_frame){.number = 5});
        assert_true(together && jobs[i].probe);
        assert_same_picture(together, alone, jobs[i].desc.shader.path);
        rw_probe_destroy(jobs[i].probe);
    }
}

static void threads_share_a_mesh(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = {.shader.path = PROJECT_FOLDER "/examples/solids/bracket.glsl",
                             .threads = 3};
    rw_mesh *mesh = rw_mesh_create(&desc, &(rw_mesh_desc){.cell = 1}, NULL);
    assert_non_null(mesh);
    assert_int_equal(rw_mesh_describe(mesh)->part_count, 1);
    assert_within(rw_mesh_describe(mesh)->volume, 14094, 30);
    rw_mesh_destroy(mesh);
}

typedef struct {
    double share, most;
    uint32_t reports;
} listener;

static bool listen(void *data, double share) {
    listener *heard = data;
    assert_true(share > heard->share && share <= 1);
    heard->share = share;
    heard->reports++;
    return share <= heard->most;
}

static void progress_rises_and_can_cancel(G_GNUC_UNUSED void **state) {
    listener heard = {.most = 0.5};
    rw_renderer_desc desc = coral;
    desc.progress = (rw_progress){listen, &heard};
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    rw_frame frame = rw_renderer_frame(renderer, 9);
    assert_true(frame.time == 9 / 60.0);
    assert_null(draw_with(renderer, frame, log));
    assert_contains(first_error(log, "cancelling")->message, "cancelled");
    assert_int_equal(heard.reports, 6);

    heard = (listener){.most = 1};
    g_autoptr(rw_picture) got = draw_with(renderer, frame, log);
    g_autoptr(rw_picture) wanted = draw(coral, frame);
    assert_true(heard.share == 1 && heard.reports == 3 + 5);
    assert_same_picture(got, wanted, "after cancelling");
}

// The pause lets the drawing get into its loop. The outcome is the same if it has not.
static void *cancel(void *renderer) {
    g_usleep(G_USEC_PER_SEC / 20);
    rw_renderer_cancel(renderer);
    return NULL;
}

// Left alone, its first pixel would never end.
static void another_thread_can_cancel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        "void mainImage(out vec4 c, vec2 p) { while (c.x < 2.0) c = sin(c + p.x); }", 64, 64);
    desc.loop_limit = UINT64_MAX;
    const rw_device_kind devices[] = {rw_best_processor(), RW_DEVICE_INTERP};
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++) {
        desc.device = devices[i];
        g_autoptr(rw_log) log = rw_log_create();
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
        pthread_t thread;
        assert_int_equal(pthread_create(&thread, NULL, cancel, renderer), 0);
        assert_null(draw_with(renderer, (rw_frame){0}, log));
        pthread_join(thread, NULL);
        assert_contains(first_error(log, "cancelling")->message, "cancelled");
    }
}

enum {
    LARGE_FRAME = 20 << 20,
    PAGE = 4096
};

static gpointer fill_stack(gpointer data) {
    volatile uint8_t frame[LARGE_FRAME];
    for (size_t at = sizeof frame; at; at -= PAGE) {
        frame[at - 1] = 1;
    }
    *(atomic_bool *)data = frame[PAGE - 1];
    return NULL;
}

static gpointer do_nothing(G_GNUC_UNUSED gpointer data) {
    return NULL;
}

// The helper that was started for the first job has too little, and so has this thread.
static void large_code_gets_the_stack_that_it_needs(G_GNUC_UNUSED void **state) {
    rw_thread_pool *pool = rw_thread_pool_create(2);
    rw_thread_pool_run(pool, 2, do_nothing, NULL);
    rw_thread_pool_reserve_stack(pool, LARGE_FRAME);
    for (uint32_t most = 1; most <= 2; most++) {
        atomic_bool has_run = false;
        rw_thread_pool_run(pool, most, fill_stack, &has_run);
        assert_true(has_run);
    }
    rw_thread_pool_destroy(pool);
}

// Programs that are already built have these sizes in them. A new field takes reserved room.
static void structs_keep_their_sizes(G_GNUC_UNUSED void **state) {
#define SIZE(type, bytes)                                                                          \
    {                                                                                              \
        #type, sizeof(type), bytes                                                                 \
    }
    static const struct {
        const char *name;
        size_t size, released;
    } structs[] = {
        SIZE(rw_device, 336),        SIZE(rw_binding, 48),
        SIZE(rw_shader_desc, 152),   SIZE(rw_key, 12),
        SIZE(rw_setting, 24),        SIZE(rw_scene_desc, 168),
        SIZE(rw_renderer_desc, 608), SIZE(rw_uniform_info, 88),
        SIZE(rw_fingerprint, 66),    SIZE(rw_frame, 160),
        SIZE(rw_camera, 88),         SIZE(rw_marker, 48),
        SIZE(rw_rows, 24),           SIZE(rw_output_desc, 128),
        SIZE(rw_still_survey, 1040), SIZE(rw_suggestion, 24),
        SIZE(rw_probe_desc, 208),    SIZE(rw_listed_line, 24),
        SIZE(rw_probed, 176),        SIZE(rw_watched, 64),
        SIZE(rw_function_cost, 40),
    };
    for (size_t i = 0; sizeof(void *) == 8 && i < G_N_ELEMENTS(structs); i++) {
        if (structs[i].size != structs[i].released) {
            give_up("%s has %zu bytes, not %zu", structs[i].name, structs[i].size,
                    structs[i].released);
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_renderers_work_at_once),
                                       cmocka_unit_test(threads_share_a_mesh),
                                       cmocka_unit_test(progress_rises_and_can_cancel),
                                       cmocka_unit_test(another_thread_can_cancel),
                                       cmocka_unit_test(large_code_gets_the_stack_that_it_needs),
                                       cmocka_unit_test(structs_keep_their_sizes)};
    return RUN_TESTS(tests, argv);
}
