// Compiles the shader in the background, and again whenever one of its files is saved. The files
// are looked at by name, so it makes no difference if an editor saves by renaming.
#include "view/view.h"

#include <math.h>
#include <sys/stat.h>

enum {
    LOOK_MICROSECONDS = 40000,
    SETTLING_MICROSECONDS = 200000,
    IMPROVING_MICROSECONDS = 2000000,
    // More would take too long to find that a loop is endless.
    LOOP_LIMIT = 1 << 20
};

typedef struct {
    view_task task;
    uint64_t number;
    bool is_repeat; // of files that have not changed
    rw_renderer_desc desc;
    rw_renderer *renderer;
    rw_log *log;
    GArray *settings; // with the constants that were moved
    bool is_untuned;  // it did without them
} load;

static char *stamp_of(const char *path) {
    struct stat facts = {0};
    (void)stat(path, &facts);
    return g_strdup_printf("%ju %jd %jd %ld", (uintmax_t)facts.st_ino, (intmax_t)facts.st_size,
                           (intmax_t)facts.st_ctim.tv_sec, facts.st_ctim.tv_nsec);
}

// One that is watched already keeps its stamp, in case it was saved while it was being compiled.
static void watch(GHashTable *stamps, GHashTable *earlier, const char *path) {
    const char *known = g_hash_table_lookup(earlier, path);
    g_hash_table_insert(stamps, g_strdup(path), known ? g_strdup(known) : stamp_of(path));
}

// After an error the folders are watched too, since the cure may be a new file.
static void choose_watched(view_state *view, const load *done) {
    g_autoptr(GHashTable) earlier = g_steal_pointer(&view->loading.stamps);
    GHashTable *stamps = done->renderer
                             ? g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)
                             : g_hash_table_ref(earlier);
    view->loading.stamps = stamps;
    if (done->desc.shader.path) {
        watch(stamps, earlier, done->desc.shader.path);
    }
    for (const char *const *file = done->renderer ? rw_renderer_describe(done->renderer)->files
                                                  : NULL;
         file && *file; file++) {
        watch(stamps, earlier, *file);
    }
    for (size_t i = 0; !done->renderer && i < rw_log_count(done->log); i++) {
        const char *file = rw_log_entry(done->log, i)->file;
        g_autofree char *folder = file ? g_path_get_dirname(file) : NULL;
        if (file) {
            watch(stamps, earlier, file);
            watch(stamps, earlier, folder);
        }
    }
}

static bool is_refusal_of_setting(const rw_log *log) {
    return rw_log_count(log) && rw_log_entry(log, rw_log_count(log) - 1)->code == RW_CODE_USAGE;
}

// An edit may have taken away a constant that was moved. The sliders that are left are then found
// by compiling without any.
static void compile(view_task *task) {
    load *job = (load *)task;
    rw_renderer_desc tuned = job->desc;
    tuned.uniforms = (const rw_setting *)job->settings->data;
    tuned.uniform_count = job->settings->len;
    job->renderer = rw_renderer_create(&tuned, job->log);
    if (!job->renderer && !job->is_repeat && is_refusal_of_setting(job->log)) {
        rw_log_destroy(job->log);
        job->log = rw_log_create();
        job->is_untuned = true;
        job->renderer = rw_renderer_create(&job->desc, job->log);
    }
}

static void adopt(view_state *view, load *done) {
    choose_watched(view, done);
    view->loading.is_under_way = false;
    view->loading.ended = g_get_monotonic_time();
    view->needs_showing = true;
    g_free(view->error);
    view->error = done->is_repeat && done->renderer ? NULL : view_tell(view, done->log);
    if (view->error) {
        return;
    }
    view->info = *rw_renderer_describe(done->renderer);
    const rw_scene_desc *scene = rw_renderer_scene(done->renderer);
    view->up = scene->up ? *scene->up : (rw_vector){0, 1, 0};
    g_free(view->camera_path);
    view->camera_path = g_strdup(scene->camera_path);
    view->is_still = rw_renderer_is_still(done->renderer);
    view->loading.may_improve = done->desc.frame_count && view->info.device.kind == RW_DEVICE_CPU &&
                                !view->info.has_feedback;
    view->loading.slow_frames = 0;
    view->loading.is_drawn = false;
    view_renew_sliders(view, done->renderer);
    view->loading.needs_tuning |= done->is_untuned;
    view_give_renderer(view->painter, g_steal_pointer(&done->renderer));
}

static void finish(view_task *task, view_state *view) {
    load *done = (load *)task;
    if (done->number == view->loading.number && !view->is_closing) {
        adopt(view, done);
    }
    rw_renderer_destroy(done->renderer);
    rw_log_destroy(done->log);
    g_array_unref(done->settings);
    g_free(done);
}

static int64_t seconds_since_2000(void) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) then = g_date_time_new_utc(2000, 1, 1, 0, 0, 0);
    return (g_date_time_difference(now, then) + g_date_time_get_utc_offset(now)) /
           G_TIME_SPAN_SECOND;
}

rw_renderer_desc view_describe(const view_state *view) {
    rw_renderer_desc desc = view->context->options.renderer;
    bool is_coarse = view->info.has_buffers && (view->wish.is_playing || view->info.has_feedback);
    double scale = is_coarse ? view->loading.buffer_scale : 1;
    desc.width = (uint32_t)ceil(view->wish.width * scale);
    desc.height = (uint32_t)ceil(view->wish.height * scale);
    desc.samples = 1;
    desc.shutter = 0;
    desc.keeps_samples = true;
    desc.loop_limit =
        desc.loop_limit || desc.device == RW_DEVICE_GPU ? desc.loop_limit : LOOP_LIMIT;
    if (!g_getenv("SOURCE_DATE_EPOCH")) {
        desc.epoch = seconds_since_2000() - (int64_t)CLAMP(view->wish.time, INT32_MIN, INT32_MAX);
    }
    return desc;
}

// An edit or a tuned constant gets the quickest compile, and a better one follows if no other does.
static void begin_load(view_state *view, bool is_repeat) {
    load *job = g_new(load, 1);
    *job = (load){.task = {compile, finish},
                  .number = ++view->loading.number,
                  .is_repeat = is_repeat,
                  .desc = view_describe(view),
                  .log = rw_log_create(),
                  .settings = view_list_settings(view, false)};
    job->desc.frame_count = !is_repeat || view->loading.needs_tuning;
    view->loading.needs_tuning = false;
    view->loading.is_under_way = true;
    view->loading.may_improve = false;
    view_start_task(view, &job->task);
}

void view_load(view_state *view) {
    const char *path = view->context->options.renderer.shader.path;
    if (path) {
        watch(view->loading.stamps, view->loading.stamps, path);
    }
    begin_load(view, false);
}

static bool look_at_files(GHashTable *stamps) {
    bool has_changed = false;
    GHashTableIter each;
    gpointer path = NULL;
    gpointer stamp = NULL;
    for (g_hash_table_iter_init(&each, stamps); g_hash_table_iter_next(&each, &path, &stamp);) {
        char *now = stamp_of(path);
        has_changed |= !g_str_equal(now, stamp);
        g_hash_table_iter_replace(&each, now);
    }
    return has_changed;
}

// A file is read once it has stopped changing.
void view_keep_up(view_state *view) {
    view_loading *loading = &view->loading;
    int64_t now = g_get_monotonic_time();
    // A new renderer cancels the last one's drawing, so that must have had its time.
    bool is_drawn =
        view->error || loading->is_drawn || now - loading->ended > SETTLING_MICROSECONDS;
    if (loading->needs_tuning && !loading->is_under_way && is_drawn) {
        begin_load(view, true);
    }
    if (now - loading->looked < LOOK_MICROSECONDS) {
        return;
    }
    loading->looked = now;
    bool had_changed = loading->has_changed;
    loading->has_changed = look_at_files(loading->stamps);
    rw_renderer_desc wanted = view_describe(view);
    bool is_misfit = view->info.has_buffers &&
                     (wanted.width != view->info.width || wanted.height != view->info.height);
    if (had_changed && !loading->has_changed) {
        view_load(view);
    } else if (!loading->has_changed && !loading->is_under_way && !view->error &&
               (is_misfit || loading->may_improve) &&
               now - loading->ended >
                   (is_misfit ? SETTLING_MICROSECONDS : IMPROVING_MICROSECONDS)) {
        begin_load(view, true);
    }
}
