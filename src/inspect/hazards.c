// Finds the places whose result differs between GPUs. A first run notes where each is met. Then
// some of those pixels are run again with another result there, to see whether that shows.
#include "base/thread_pool.h"
#include "inspect/doubt.h"
#include "inspect/origin.h"
#include "raywalk/inspect.h"

#include <pthread.h>

enum {
    GRID_PIXELS = 1200,
    MOST_SPOILT_PIXELS = 64,
    SPOILT_STRIDE = 5,
    MOST_TRIES = 48,
    FEWEST_TRIES = 6,
    PIXELS_FOR_A_TRY = 16,
    SPARE_TURNS = 4096,
    // A try runs the whole shader, so the doubts that are tried times its nodes are kept within
    // this.
    MOST_EFFORT = 1 << 26
};

// Of one expression, the loads of each variable are one doubt.
typedef struct {
    rw_position at;
    const rw_ir_variable *variable;
} doubt_key;

typedef struct {
    doubt_key key;
    gint64 rank;  // the key as one number
    bool *is_met; // by pixel
} doubt;

typedef struct {
    rw_position at, declared_at;
    const char *text;
    rw_place pixel;
} finding;

typedef struct {
    rw_arena *arena;
    rw_subject subject;
    GArray *pixels;
    rw_run *runs; // by pixel
    atomic_uint next_pixel;
    pthread_mutex_t lock;
    doubt **doubt_of_node;
    RW_LIST(doubt *) doubts;
    GHashTable *doubt_of_key;
    GArray *findings;
} search;

typedef struct {
    rw_observer observer;
    search *all;
    uint32_t pixel;
    bool *has_met; // by node, in this pixel
} scout;

static rw_place pixel_at(const search *all, uint32_t index) {
    return g_array_index(all->pixels, rw_place, index);
}

static bool goes_on(const search *all) {
    return !rw_is_cancelled(all->subject.graph->budget);
}

static doubt *doubt_at(search *all, const rw_event *event) {
    doubt_key key = {event->at, event->node->op == RW_OP_LOAD ? event->node->variable : NULL};
    gint64 rank = (key.variable ? (gint64)key.variable->id + 1 : 0) << 32 | key.at;
    doubt *met = g_hash_table_lookup(all->doubt_of_key, &rank);
    if (!met) {
        met = RW_NEW(all->arena, doubt);
        *met = (doubt){key, rank, RW_NEW_ARRAY(all->arena, bool, all->pixels->len)};
        RW_PUSH(all->arena, all->doubts, met);
        g_hash_table_insert(all->doubt_of_key, &met->rank, met);
    }
    return met;
}

// A copy of what was unset is not reported again.
static void clear_mark(const rw_event *event) {
    if (event->node->op == RW_OP_LOAD) {
        event->result->mark = RW_NO_MARK;
    }
}

static void scout_event(rw_observer *observer, const rw_event *event) {
    scout *state = (scout *)observer;
    search *all = state->all;
    if (event->at && !state->has_met[event->node->id] && rw_is_in_doubt(event)) {
        state->has_met[event->node->id] = true;
        pthread_mutex_lock(&all->lock);
        doubt **met = &all->doubt_of_node[event->node->id];
        *met = *met ? *met : doubt_at(all, event);
        (*met)->is_met[state->pixel] = true;
        pthread_mutex_unlock(&all->lock);
    }
    clear_mark(event);
}

static gpointer scout_pixels(gpointer data) {
    search *all = data;
    g_autofree rw_word *scratch = rw_new_scratch(&all->subject);
    for (uint32_t i = all->next_pixel++; i < all->pixels->len && goes_on(all);
         i = all->next_pixel++) {
        g_autofree bool *has_met = g_new0(bool, all->subject.id_count);
        scout state = {{scout_event}, all, i, has_met};
        all->runs[i] = rw_run_pixel(&all->subject, scratch, pixel_at(all, i),
                                    all->subject.loop_limit, &state.observer);
        if (!all->runs[i].has_ended) {
            all->next_pixel = all->pixels->len;
        }
    }
    return NULL;
}

typedef struct {
    rw_observer observer;
    const search *all;
    const doubt *doubt;
    uint32_t guess;
    finding found;
} trial;

static void try_event(rw_observer *observer, const rw_event *event) {
    trial *state = (trial *)observer;
    const rw_ir_node *node = event->node;
    if (node->op == RW_OP_DECLARE && node->variable == state->doubt->key.variable) {
        state->found.declared_at = event->at;
    }
    if (state->all->doubt_of_node[node->id] == state->doubt && rw_is_in_doubt(event)) {
        state->found.text =
            state->found.text ? state->found.text : rw_describe_doubt(state->all->arena, event);
        rw_decide_otherwise(event, state->guess);
    }
    clear_mark(event);
}

// A picture shows only so much, but a buffer keeps all.
static bool differs(const rw_subject *subject, const rw_run *own, const rw_run *other) {
    bool is_different = !other->has_ended || own->is_discarded != other->is_discarded;
    for (uint32_t channel = RW_IR_RED; !own->is_discarded && channel < rw_kept_channels(subject);
         channel++) {
        float a = own->colour.channels[channel];
        float b = other->colour.channels[channel];
        if (!subject->node->texture) {
            a = fminf(fmaxf(a, 0), 1);
            b = fminf(fmaxf(b, 0), 1);
        }
        is_different |= !isnan(a) != !isnan(b) || fabsf(a - b) > fmaxf(fabsf(a), 1) / UINT8_MAX;
    }
    return is_different;
}

static void try_doubt(search *all, const doubt *met, rw_word *scratch) {
    g_autoptr(GArray) where = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < all->pixels->len; i++) {
        g_array_append_vals(where, &i, met->is_met[i]);
    }
    uint32_t tries = CLAMP(all->pixels->len / PIXELS_FOR_A_TRY, FEWEST_TRIES, MOST_TRIES);
    for (uint32_t guess = 0; where->len && guess < tries && goes_on(all); guess++) {
        // From the middle outwards, since that is where people look.
        uint32_t i = g_array_index(where, uint32_t,
                                   (where->len / 2 + guess * where->len / tries) % where->len);
        trial state = {
            {try_event}, all, met, guess, {.at = met->key.at, .pixel = pixel_at(all, i)}};
        rw_run other = rw_run_pixel(&all->subject, scratch, pixel_at(all, i),
                                    4 * all->runs[i].turns + SPARE_TURNS, &state.observer);
        if (differs(&all->subject, &all->runs[i], &other)) {
            g_array_append_val(all->findings, state.found);
            return;
        }
    }
}

static void trace_nans(search *all) {
    for (uint32_t i = 0, spoilt = 0; i < all->pixels->len && goes_on(all); i++) {
        rw_origin origin;
        bool is_spoilt = rw_is_spoilt(&all->subject, all->runs[i].colour, true);
        spoilt += is_spoilt;
        // Where many are spoilt, a sample of them will do.
        if (is_spoilt && (spoilt <= MOST_SPOILT_PIXELS || spoilt % SPOILT_STRIDE == 0) &&
            rw_find_origin(all->arena, &all->subject, pixel_at(all, i), true, &origin) &&
            origin.at) {
            finding found = {
                .at = origin.at,
                .pixel = pixel_at(all, i),
                .text = rw_arena_printf(
                    all->arena,
                    "%s, and a NaN reached the colour, which GPUs show in different ways",
                    origin.text)};
            g_array_append_val(all->findings, found);
        }
    }
}

// A NaN often lies on one line of pixels, which a grid would miss. Machine code can look at them
// all.
static bool add_spoilt_pixels(search *all, rw_log *log) {
    const rw_node *node = all->subject.node;
    g_autoptr(rw_budget) budget = rw_budget_part(all->subject.graph->budget);
    g_autofree rw_texel *texels =
        rw_draw_floats(&all->subject, node->pipeline, node->uniforms.words, budget, log);
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(rw_place));
    size_t width = node->shape.width;
    // One corner of each patch is enough.
    for (size_t i = 0; texels && i < width * node->shape.height; i++) {
        bool is_corner = rw_is_spoilt(&all->subject, texels[i], true) &&
                         (i % width == 0 || !rw_is_spoilt(&all->subject, texels[i - 1], true)) &&
                         (i < width || !rw_is_spoilt(&all->subject, texels[i - width], true));
        if (is_corner) {
            g_array_append_vals(corners, &(rw_place){(uint32_t)(i % width), (uint32_t)(i / width)},
                                1);
        }
    }
    for (guint i = 0; i < corners->len; i += corners->len / MOST_SPOILT_PIXELS + 1) {
        g_array_prepend_val(all->pixels, g_array_index(corners, rw_place, i));
    }
    return texels != NULL;
}

static gint by_place(gconstpointer first, gconstpointer second) {
    const finding *a = first;
    const finding *b = second;
    return (a->at > b->at) - (a->at < b->at);
}

static gint by_rank(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data) {
    gint64 a = (*(doubt *const *)first)->rank;
    gint64 b = (*(doubt *const *)second)->rank;
    return (a > b) - (a < b);
}

static void tell(const search *all, rw_log *log) {
    const rw_graph *graph = all->subject.graph;
    rw_pass pass = (rw_pass)(all->subject.node - graph->nodes);
    g_array_sort(all->findings, by_place);
    for (guint i = 0, told = 0; i < all->findings->len; i++) {
        const finding *found = &g_array_index(all->findings, finding, i);
        if ((i && found[-1].at == found->at) ||
            !rw_log_may_warn(log, graph->project->name, told++)) {
            continue;
        }
        rw_diagnostic *entry =
            rw_log_at(log, RW_SEVERITY_WARNING, RW_CODE_HAZARD, &graph->project->sources,
                      (rw_location){.at = found->at},
                      rw_arena_printf(all->arena, "%s; probe `pixel` %u,%u%s%s", found->text,
                                      found->pixel.x, found->pixel.y, pass ? " `pass` " : "",
                                      pass ? rw_pass_name(pass) : ""));
        rw_blame_pixel(entry, found->pixel.x, found->pixel.y);
        if (found->declared_at && found->declared_at != found->at) {
            rw_log_at(log, RW_SEVERITY_NOTE, RW_CODE_HAZARD, &graph->project->sources,
                      (rw_location){.at = found->declared_at},
                      "it is declared here, with no value");
        }
    }
}

static bool run_search(search *all, rw_log *log) {
    all->runs = RW_NEW_ARRAY(all->arena, rw_run, all->pixels->len);
    all->doubt_of_node = RW_NEW_ARRAY(all->arena, doubt *, all->subject.id_count);
    all->doubt_of_key = rw_arena_table(all->arena, g_int64_hash, g_int64_equal);
    rw_thread_pool *pool = rw_thread_pool_create(all->subject.graph->settings->threads);
    rw_thread_pool_run(pool, all->pixels->len, scout_pixels, all);
    rw_thread_pool_destroy(pool);
    for (uint32_t i = 0; i < all->pixels->len; i++) {
        if (!all->runs[i].has_ended) {
            rw_report_stuck(&all->subject, pixel_at(all, i), &all->runs[i], log);
            return false;
        }
    }
    g_autofree rw_word *scratch = rw_new_scratch(&all->subject);
    // The threads met them in any order.
    if (all->doubts.count) {
        g_qsort_with_data(all->doubts.items, (gint)all->doubts.count, sizeof(doubt *), by_rank,
                          NULL);
    }
    uint32_t tried = MIN(all->doubts.count, MOST_EFFORT / all->subject.id_count);
    for (uint32_t i = 0; i < tried; i++) {
        try_doubt(all, all->doubts.items[i], scratch);
    }
    if (tried < all->doubts.count) {
        rw_log_warning(log, RW_CODE_LEFT_OUT, all->subject.graph->project->name,
                       "the shader is so large that only %u of its %u doubtful places were tried",
                       tried, all->doubts.count);
    }
    trace_nans(all);
    tell(all, log);
    return true;
}

static bool search_pass(rw_renderer *renderer, rw_node *node, const rw_frame *frame, rw_log *log) {
    search all = {.arena = renderer->arena};
    if (!rw_pose(renderer, node, frame, log) ||
        !rw_load_subject(&all.subject, renderer, node, RW_NOTING_HAZARDS, log)) {
        return false;
    }
    rw_ready_subject(&all.subject);
    g_autoptr(GArray) pixels = rw_spread_pixels(&all.subject, GRID_PIXELS);
    g_autoptr(GArray) findings = g_array_new(FALSE, FALSE, sizeof(finding));
    all.pixels = pixels;
    all.findings = findings;
    pthread_mutex_init(&all.lock, NULL);
    bool has_run =
        (renderer->graph.engine->kind != RW_DEVICE_CPU || add_spoilt_pixels(&all, log)) &&
        run_search(&all, log);
    pthread_mutex_destroy(&all.lock);
    return has_run;
}

bool rw_find_hazards(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(frame, log)) {
        return false;
    }
    rw_log *said = rw_log_create();
    rw_renderer *renderer = rw_open_inspected(shader, false, said);
    bool has_run = renderer != NULL;
    for (rw_pass pass = RW_PASS_IMAGE; has_run && rw_pass_name(pass); pass++) {
        rw_node *node = &renderer->graph.nodes[pass];
        has_run =
            !node->is_needed || pass == RW_PASS_CUBE_A || search_pass(renderer, node, frame, said);
    }
    return rw_close_inspected(renderer, has_run, said, log);
}
