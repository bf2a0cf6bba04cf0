#include "view/painter.h"

#include <glib.h>
#include <math.h>

enum {
    SCALE_STEPS = 16,
    SAMPLE_GROWTH = 4,
    LEAST_BAND_ROWS = 8,
    USUAL_SAMPLES = 16,
    USUAL_PATH_SAMPLES = 4096,
    MOST_NEW_PATHS = 64
};

typedef struct {
    uint8_t code;
    bool is_down;
} key_event;

struct view_painter {
    GThread *thread;
    void (*finish)(view_task *, struct view_state *);
    uint32_t given_samples;

    GMutex lock; // for these
    GCond has_news;
    view_wish wish;
    GArray *key_events;
    GHashTable *uniforms; // that are still to be set, by name
    rw_renderer *renderer, *successor;
    bool is_ending;

    view_wish drawn;
    rw_frame frame;
    GArray *keys;
    bool is_new;      // the renderer has drawn nothing yet
    uint32_t samples; // of the last picture; 0 if it was coarse
    double pixel_seconds;
};

static bool traces_paths(const view_painter *painter) {
    return rw_renderer_describe(painter->renderer)->is_scene &&
           rw_renderer_scene(painter->renderer)->shade == RW_SHADE_PATH;
}

static uint32_t finest_samples(const view_painter *painter) {
    uint32_t usual = traces_paths(painter) ? USUAL_PATH_SAMPLES : USUAL_SAMPLES;
    return painter->given_samples ? painter->given_samples : usual;
}

// A path tracer keeps its samples, so it can take small steps.
static uint32_t finer_samples(const view_painter *painter) {
    uint32_t samples = traces_paths(painter)
                           ? painter->samples + MIN(painter->samples, MOST_NEW_PATHS)
                           : painter->samples * SAMPLE_GROWTH;
    return CLAMP(samples, 1, finest_samples(painter));
}

static bool has_news(const view_painter *painter) {
    return painter->is_ending || painter->successor ||
           (painter->renderer && painter->wish.changes != painter->drawn.changes);
}

static void take_key_events(view_painter *painter) {
    int32_t now = painter->frame.number;
    for (guint i = 0; i < painter->key_events->len; i++) {
        key_event event = g_array_index(painter->key_events, key_event, i);
        for (guint held = 0; held < painter->keys->len; held++) {
            rw_key *key = &g_array_index(painter->keys, rw_key, held);
            key->up =
                key->code == event.code && key->up == INT32_MAX ? MAX(now, key->down + 1) : key->up;
        }
        g_array_append_vals(painter->keys, &(rw_key){event.code, now, INT32_MAX}, event.is_down);
    }
    g_array_set_size(painter->key_events, 0);
}

static void take_uniforms(view_painter *painter) {
    rw_log *unheard = rw_log_create();
    GHashTableIter each;
    gpointer name = NULL;
    gpointer value = NULL;
    for (g_hash_table_iter_init(&each, painter->uniforms);
         g_hash_table_iter_next(&each, &name, &value);) {
        const rw_uniform_info *uniform = value;
        rw_renderer_set(painter->renderer, name, uniform->values, uniform->count, unheard);
    }
    g_hash_table_remove_all(painter->uniforms);
    rw_log_destroy(unheard);
}

// With feedback a frame cannot be drawn twice, so any change brings the next, as on the site.
static void take_wish(view_painter *painter) {
    const view_wish *wish = &painter->wish;
    const view_wish *before = &painter->drawn;
    rw_frame *frame = &painter->frame;
    bool has_feedback = rw_renderer_describe(painter->renderer)->has_feedback;
    if (wish->restarts != before->restarts || (painter->is_new && has_feedback)) {
        frame->number = 0;
        g_array_set_size(painter->keys, 0);
    } else if (wish->ticks != before->ticks || wish->presses != before->presses ||
               painter->key_events->len || has_feedback) {
        frame->number += before->changes && frame->number < INT32_MAX - 1;
    }
    frame->rate = wish->is_playing && before->changes && wish->time > before->time
                      ? 1 / (wish->time - before->time)
                      : 0;
    frame->time = wish->time;
    frame->mouse.press_frame =
        wish->presses != before->presses ? frame->number : frame->mouse.press_frame;
    frame->mouse.is_down = wish->mouse.is_down || wish->presses != before->presses;
    take_key_events(painter);
    take_uniforms(painter);
    painter->is_new = false;
    painter->drawn = *wish;
}

rw_mouse view_fit_mouse(const view_wish *wish, rw_mouse mouse, uint32_t width, uint32_t height) {
    double across = (double)width / wish->width;
    double up = (double)height / wish->height;
    const rw_mouse *own = &wish->mouse;
    return (rw_mouse){own->is_known,         mouse.is_down,     own->x * across,  own->y * up,
                      own->press_x * across, own->press_y * up, mouse.press_frame};
}

static rw_frame frame_for(const view_painter *painter, const rw_picture *image) {
    const view_wish *wish = &painter->drawn;
    rw_frame frame = painter->frame;
    frame.mouse = view_fit_mouse(wish, frame.mouse, image->width, image->height);
    frame.keys = painter->keys->len ? &g_array_index(painter->keys, rw_key, 0) : NULL;
    frame.key_count = painter->keys->len;
    frame.camera = wish->has_camera ? &wish->camera : NULL;
    return frame;
}

static bool is_called_away(view_painter *painter) {
    g_mutex_lock(&painter->lock);
    bool is_called = has_news(painter);
    g_mutex_unlock(&painter->lock);
    return is_called;
}

// A picture that may be left is drawn in bands of about a frame's time. False if it is left.
static bool draw(view_painter *painter, view_picture *picture, bool may_be_left) {
    rw_picture *image = &picture->image;
    double row_seconds =
        painter->pixel_seconds * image->width *
        (picture->samples - (may_be_left && traces_paths(painter) ? painter->samples : 0));
    uint32_t band =
        may_be_left ? (uint32_t)CLAMP(VIEW_FRAME_SECONDS / row_seconds, LEAST_BAND_ROWS, UINT16_MAX)
                    : image->height;
    rw_frame frame = frame_for(painter, image);
    int64_t started = g_get_monotonic_time();
    image->pixels = g_new(rw_pixel, (size_t)image->width * image->height);
    bool is_drawn = rw_renderer_reshape(painter->renderer, image->width, image->height,
                                        picture->samples, picture->log);
    for (uint32_t first = 0; is_drawn && first < image->height; first += band) {
        if (may_be_left && is_called_away(painter)) {
            return false;
        }
        is_drawn = rw_renderer_draw(painter->renderer, &frame,
                                    (rw_rows){image->pixels + (size_t)first * image->width, NULL,
                                              first, MIN(band, image->height - first)},
                                    picture->log);
    }
    picture->seconds = (double)(g_get_monotonic_time() - started + 1) / G_USEC_PER_SEC;
    picture->frame = (rw_frame){
        .number = frame.number, .time = frame.time, .mouse = frame.mouse, .rate = frame.rate};
    if (is_drawn) {
        rw_renderer_camera(painter->renderer, &frame, &picture->camera);
        picture->is_camera_moved = frame.camera != NULL;
    } else {
        g_clear_pointer(&image->pixels, g_free);
    }
    return true;
}

static rw_picture choose_size(const view_painter *painter, bool is_coarse) {
    const rw_renderer_info *info = rw_renderer_describe(painter->renderer);
    const view_wish *wish = &painter->drawn;
    if (info->has_buffers) {
        return (rw_picture){.width = info->width, .height = info->height};
    }
    double affordable =
        sqrt(VIEW_FRAME_SECONDS / (painter->pixel_seconds * wish->width * wish->height));
    double scale =
        is_coarse ? CLAMP(round(affordable * SCALE_STEPS), 1, SCALE_STEPS) / SCALE_STEPS : 1;
    return (rw_picture){.width = (uint32_t)ceil(wish->width * scale),
                        .height = (uint32_t)ceil(wish->height * scale)};
}

// Returns false if the renderer has failed.
static bool paint(view_painter *painter, bool is_refining, bool is_screenshot) {
    view_picture *picture = g_new(view_picture, 1);
    *picture = (view_picture){.task.finish = painter->finish,
                              .image = choose_size(painter, !is_refining && !is_screenshot),
                              .log = rw_log_create(),
                              .samples = is_refining ? finer_samples(painter) : 1,
                              .is_screenshot = is_screenshot};
    picture->samples =
        is_screenshot ? MIN(SAMPLE_GROWTH, finest_samples(painter)) : picture->samples;
    const rw_picture *image = &picture->image;
    bool is_finished = draw(painter, picture, is_refining);
    bool has_failed = is_finished && !image->pixels;
    g_mutex_lock(&painter->lock);
    bool is_stale = painter->successor || painter->is_ending;
    g_mutex_unlock(&painter->lock);
    if (!is_finished || (is_stale && has_failed)) {
        g_free(image->pixels);
        rw_log_destroy(picture->log);
        g_free(picture);
        return !has_failed;
    }
    bool is_whole = image->width == painter->drawn.width ||
                    rw_renderer_describe(painter->renderer)->has_buffers;
    painter->samples = is_whole ? picture->samples : 0;
    if (!has_failed && picture->samples == 1) {
        painter->pixel_seconds =
            sqrt(painter->pixel_seconds * picture->seconds / image->width / image->height);
    }
    view_report_back(&picture->task);
    return !has_failed;
}

// Called with the lock, which is let go while the old one is destroyed.
static void replace_renderer(view_painter *painter, rw_renderer *successor) {
    rw_renderer *old = painter->renderer;
    painter->renderer = successor;
    painter->is_new = true;
    g_mutex_unlock(&painter->lock);
    rw_renderer_destroy(old);
    g_mutex_lock(&painter->lock);
}

static gpointer keep_painting(gpointer data) {
    view_painter *painter = data;
    g_mutex_lock(&painter->lock);
    while (!painter->is_ending) {
        bool is_moving = painter->renderer && (painter->is_new || has_news(painter));
        bool is_screenshot = painter->wish.screenshots != painter->drawn.screenshots;
        if (painter->successor) {
            replace_renderer(painter, g_steal_pointer(&painter->successor));
        } else if (is_moving ||
                   (painter->renderer &&
                    (!painter->drawn.is_playing || rw_renderer_is_still(painter->renderer)) &&
                    painter->samples < finest_samples(painter))) {
            if (is_moving) {
                take_wish(painter);
            }
            g_mutex_unlock(&painter->lock);
            bool is_well = paint(painter, !is_moving, is_screenshot);
            g_mutex_lock(&painter->lock);
            if (!is_well) {
                replace_renderer(painter, NULL);
            }
        } else {
            g_cond_wait(&painter->has_news, &painter->lock);
        }
    }
    g_mutex_unlock(&painter->lock);
    return NULL;
}

view_painter *view_start_painter(int32_t first_frame, uint32_t samples,
                                 void (*finish)(view_task *, struct view_state *)) {
    const double first_guess = 1e-6;
    view_painter *painter = g_new(view_painter, 1);
    *painter =
        (view_painter){.finish = finish,
                       .given_samples = samples,
                       .key_events = g_array_new(FALSE, FALSE, sizeof(key_event)),
                       .uniforms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .frame.number = first_frame,
                       .keys = g_array_new(FALSE, FALSE, sizeof(rw_key)),
                       .pixel_seconds = first_guess};
    g_mutex_init(&painter->lock);
    g_cond_init(&painter->has_news);
    painter->thread = g_thread_try_new("painter", keep_painting, painter, NULL);
    if (!painter->thread) {
        view_stop_painter(g_steal_pointer(&painter));
    }
    return painter;
}

// With none, the painter ends.
void view_give_renderer(view_painter *painter, rw_renderer *renderer) {
    g_mutex_lock(&painter->lock);
    rw_renderer *unused = painter->successor;
    painter->successor = renderer;
    painter->is_ending = !renderer;
    if (painter->renderer) {
        rw_renderer_cancel(painter->renderer);
    }
    g_cond_signal(&painter->has_news);
    g_mutex_unlock(&painter->lock);
    rw_renderer_destroy(unused);
}

void view_stop_painter(view_painter *painter) {
    view_give_renderer(painter, NULL);
    if (painter->thread) {
        g_thread_join(painter->thread);
    }
    rw_renderer_destroy(painter->renderer);
    g_array_unref(painter->key_events);
    g_array_unref(painter->keys);
    g_hash_table_unref(painter->uniforms);
    g_cond_clear(&painter->has_news);
    g_mutex_clear(&painter->lock);
    g_free(painter);
}

void view_give_wish(view_painter *painter, const view_wish *wish) {
    g_mutex_lock(&painter->lock);
    painter->wish = *wish;
    g_cond_signal(&painter->has_news);
    g_mutex_unlock(&painter->lock);
}

void view_give_key(view_painter *painter, uint8_t code, bool is_down) {
    g_mutex_lock(&painter->lock);
    g_array_append_vals(painter->key_events, &(key_event){code, is_down}, 1);
    g_mutex_unlock(&painter->lock);
}

void view_give_uniform(view_painter *painter, const char *name, const rw_uniform_info *uniform) {
    g_mutex_lock(&painter->lock);
    g_hash_table_insert(painter->uniforms, g_strdup(name), g_memdup2(uniform, sizeof *uniform));
    g_mutex_unlock(&painter->lock);
}
