// Counts where the work goes. Each line's share comes from a grid of pixels in the interpreter, and
// every pixel's total from a copy of the pass that counts as it runs.
#include "base/thread_pool.h"
#include "inspect/listing.h"
#include "ir/passes/passes.h"

#include <pthread.h>
#include <string.h>

enum {
    GRID_PIXELS = 2000
};

typedef struct {
    rw_profile profile;
    rw_arena *arena;
} kept_profile;

typedef struct {
    const rw_subject *subject;
    const rw_listing *listing;
    GArray *pixels;
    atomic_uint next_pixel;
    pthread_mutex_t lock;
    double *costs; // by line, and then for what is on none
} census;

typedef struct {
    rw_observer observer;
    const rw_listing *listing;
    uint32_t lane;
    rw_position last_place;
    size_t last_line;
    double *costs;
} counter;

static void count(rw_observer *observer, const rw_event *event) {
    counter *state = (counter *)observer;
    if (event->at != state->last_place) {
        state->last_place = event->at;
        state->last_line =
            event->at ? rw_find_line(state->listing, event->at) : state->listing->lines.count;
    }
    state->costs[state->last_line] +=
        event->lane == state->lane ? rw_ir_ops[event->node->op].cost : 0;
}

static gpointer count_pixels(gpointer data) {
    census *all = data;
    size_t lines = all->listing->lines.count;
    g_autofree rw_word *scratch = rw_new_scratch(all->subject);
    g_autofree double *costs = g_new0(double, lines + 1);
    counter state = {
        .observer = {count}, .listing = all->listing, .last_line = lines, .costs = costs};
    for (uint32_t i = all->next_pixel++;
         i < all->pixels->len && !rw_is_cancelled(all->subject->graph->budget);
         i = all->next_pixel++) {
        rw_place pixel = g_array_index(all->pixels, rw_place, i);
        state.lane = rw_lane_of(pixel);
        rw_run_pixel(all->subject, scratch, pixel, all->subject->graph->engine->loop_limit,
                     &state.observer);
    }
    pthread_mutex_lock(&all->lock);
    for (size_t i = 0; i <= lines; i++) {
        all->costs[i] += costs[i];
    }
    pthread_mutex_unlock(&all->lock);
    return NULL;
}

static void count_lines(kept_profile *kept, const rw_subject *subject, const rw_listing *listing) {
    g_autoptr(GArray) pixels = rw_spread_pixels(subject, GRID_PIXELS);
    size_t lines = listing->lines.count;
    census all = {.subject = subject,
                  .listing = listing,
                  .pixels = pixels,
                  .costs = RW_NEW_ARRAY(kept->arena, double, lines + 1)};
    pthread_mutex_init(&all.lock, NULL);
    rw_thread_pool *pool = rw_thread_pool_create(subject->graph->settings->threads);
    rw_thread_pool_run(pool, pixels->len, count_pixels, &all);
    rw_thread_pool_destroy(pool);
    pthread_mutex_destroy(&all.lock);
    for (size_t i = 0; i <= lines; i++) {
        all.costs[i] /= pixels->len;
        kept->profile.cost += all.costs[i];
    }
    kept->profile.line_costs = all.costs;
    kept->profile.own_cost = all.costs[lines];
}

static bool count_each_pixel(kept_profile *kept, rw_subject *subject, rw_log *log) {
    rw_engine *engine = subject->graph->engine;
    size_t width = subject->node->shape.width;
    size_t height = subject->node->shape.height;
    rw_ir_count_work(subject->program->module);
    rw_pipeline *pipeline =
        engine->compile(engine,
                        &(rw_pipeline_desc){.module = subject->program->module,
                                            .name = subject->graph->project->name,
                                            .channels = subject->program->channels,
                                            .invocations = (double)(width * height)},
                        log);
    rw_budget *budget = subject->graph->budget;
    g_autofree rw_texel *texels =
        pipeline ? rw_draw_floats(subject, pipeline, subject->uniforms, budget, log) : NULL;
    float *costs =
        texels ? rw_budget_allocate(budget, width * height * sizeof *costs, "the heat map", log)
               : NULL;
    rw_arena_adopt(kept->arena, costs, g_free);
    for (size_t i = 0; costs && i < width * height; i++) {
        costs[i] = texels[(height - 1 - i / width) * width + i % width].channels[RW_IR_RED];
    }
    kept->profile.pixel_costs = costs;
    return costs != NULL;
}

typedef struct {
    rw_function_cost function;
    size_t last_line;
} extent;

// Before any is inlined.
static GArray *find_functions(rw_arena *arena, const rw_subject *subject,
                              const rw_listing *listing) {
    GArray *extents = g_array_new(FALSE, FALSE, sizeof(extent));
    RW_EACH (function, subject->program->module->functions) {
        rw_position first = function->body->location.at;
        rw_position last = first;
        RW_IR_EACH_WITHIN (node, function->body) {
            last = MAX(last, node->location.at);
        }
        extent found = {{.name = rw_printable(arena, function->name, strlen(function->name)),
                         .line = rw_find_line(listing, first)},
                        rw_find_line(listing, last)};
        g_array_append_vals(extents, &found, first != 0);
    }
    return extents;
}

static gint by_cost(gconstpointer first, gconstpointer second) {
    const rw_function_cost *a = &((const extent *)first)->function;
    const rw_function_cost *b = &((const extent *)second)->function;
    return (a->cost < b->cost) - (a->cost > b->cost);
}

static void sum_functions(kept_profile *kept, GArray *extents) {
    rw_function_cost *functions = RW_NEW_ARRAY(kept->arena, rw_function_cost, extents->len);
    for (guint i = 0; i < extents->len; i++) {
        extent *one = &g_array_index(extents, extent, i);
        for (size_t line = one->function.line; line <= one->last_line; line++) {
            one->function.cost += kept->profile.line_costs[line];
        }
    }
    g_array_sort(extents, by_cost);
    for (guint i = 0; i < extents->len; i++) {
        functions[i] = g_array_index(extents, extent, i).function;
    }
    kept->profile.functions = functions;
    kept->profile.function_count = extents->len;
}

static bool draw_picture(kept_profile *kept, rw_renderer *renderer, const rw_frame *frame,
                         rw_log *log) {
    rw_picture *picture = RW_NEW(kept->arena, rw_picture);
    *picture = (rw_picture){.width = renderer->info.width, .height = renderer->info.height};
    size_t size = (size_t)picture->width * picture->height * sizeof(rw_pixel);
    picture->pixels = rw_arena_adopt(
        kept->arena, rw_budget_allocate(renderer->graph.budget, size, "the picture", log), g_free);
    kept->profile.picture = picture;
    return picture->pixels &&
           rw_renderer_draw(renderer, frame,
                            (rw_rows){.pixels = picture->pixels, .count = picture->height}, log);
}

static bool fill(kept_profile *kept, rw_renderer *renderer, const rw_frame *frame, rw_log *log) {
    rw_node *shown = renderer->graph.shown;
    rw_subject subject;
    if (!draw_picture(kept, renderer, frame, log) || !rw_pose(renderer, shown, frame, log) ||
        !rw_load_subject(&subject, renderer, shown, RW_NOTING_NOTHING, log)) {
        return false;
    }
    rw_listing listing = rw_list_sources(kept->arena, &subject);
    g_autoptr(GArray) extents = find_functions(kept->arena, &subject, &listing);
    kept->profile.lines = listing.lines.items;
    kept->profile.line_count = listing.lines.count;
    if (!rw_optimize_subject(&subject, log)) {
        return false;
    }
    rw_ready_subject(&subject);
    count_lines(kept, &subject, &listing);
    sum_functions(kept, extents);
    return count_each_pixel(kept, &subject, log);
}

rw_profile *rw_profile_create(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(frame, log)) {
        return NULL;
    }
    rw_log *said = rw_log_create();
    rw_renderer *renderer = rw_open_inspected(shader, false, said);
    rw_arena *arena = rw_arena_create();
    kept_profile *kept = RW_NEW(arena, kept_profile);
    kept->arena = arena;
    bool is_filled =
        rw_close_inspected(renderer, renderer && fill(kept, renderer, frame, said), said, log);
    if (!is_filled) {
        rw_arena_destroy(arena);
    }
    return is_filled ? &kept->profile : NULL;
}

void rw_profile_destroy(rw_profile *profile) {
    if (profile) {
        rw_arena_destroy(((kept_profile *)profile)->arena);
    }
}
