#include "render/solid.h"

#include "base/limits.h"
#include "cpu/cpu.h"
#include "render/renderer.h"

#include <pthread.h>

enum {
    MOST_COLUMNS = 6,
    SPARE_STACK = RW_MEBIBYTE,
    LARGEST_FOR_RANGES = 12000 // in instructions, as the front end leaves it
};

static const struct {
    size_t node;
    uint32_t inputs, outputs;
    double invocations; // in a usual mesh
} queries[RW_QUERY_COUNT] = {[RW_QUERY_DISTANCE] = {RW_PASS_IMAGE, 3, 1, 1e7},
                             [RW_QUERY_GRADIENT] = {RW_NODE_GRADIENT, 3, 4, 5e5},
                             [RW_QUERY_RANGE] = {RW_NODE_BOXES, 6, 3, 1e5},
                             [RW_QUERY_COLOUR] = {RW_NODE_COLOUR, 3, 3, 5e5}};

struct rw_solid {
    rw_renderer *renderer;
    rw_function_request request;
    rw_solid_info info;
    rw_drawing bound[RW_QUERY_COUNT];
    // Code that needs more stack than a caller has takes turns on the engine's own threads.
    bool needs_deep_stack;
    pthread_mutex_t turn;
    atomic_bool is_stuck;
    float stuck_point[3];
    rw_position stuck_loop;
};

static bool add_function(rw_graph *graph, rw_query query, rw_form form, rw_log *log) {
    rw_node *node = &graph->nodes[queries[query].node];
    bool is_added =
        rw_graph_add_function(graph, node, query == RW_QUERY_COLOUR ? RW_COLOUR_FUNCTION : NULL,
                              queries[query].invocations, log);
    node->form = form;
    return is_added;
}

static bool add_functions(rw_graph *graph, rw_log *log) {
    const rw_program *program = graph->shown->program;
    bool has_ranges =
        !graph->engine->takes_raw_ir && rw_ir_module_cost(program->module) <= LARGEST_FOR_RANGES;
    return add_function(graph, RW_QUERY_GRADIENT, RW_FORM_GRADIENT, log) &&
           (!has_ranges || add_function(graph, RW_QUERY_RANGE, RW_FORM_BOXES, log)) &&
           (!program->has_material || add_function(graph, RW_QUERY_COLOUR, RW_FORM_PLAIN, log));
}

static rw_batch batch_of(rw_query query, rw_word *rows, rw_word *answers, size_t count,
                         rw_column *columns) {
    uint32_t inputs = queries[query].inputs;
    uint32_t outputs = queries[query].outputs;
    for (uint32_t i = 0; i < inputs + outputs; i++) {
        columns[i] =
            i < inputs ? (rw_column){rows + i, inputs} : (rw_column){answers + i - inputs, outputs};
    }
    return (rw_batch){.count = count, .inputs = columns, .outputs = columns + inputs};
}

// An empty batch sets the uniforms, which then stay as they are.
static bool bind(rw_solid *solid, rw_query query, const rw_frame *step, rw_log *log) {
    rw_graph *graph = &solid->renderer->graph;
    rw_node *node = &graph->nodes[queries[query].node];
    if (!node->pipeline) {
        return true;
    }
    solid->info.answers[query] = true;
    solid->needs_deep_stack |= node->pipeline->stack_size > SPARE_STACK;
    solid->bound[query] = rw_node_drawing(node);
    return rw_graph_run(graph, node, step, (rw_batch){0}, &(rw_outcome){0}, log);
}

rw_solid *rw_solid_create(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log) {
    rw_solid *solid = g_new0(rw_solid, 1);
    pthread_mutex_init(&solid->turn, NULL);
    solid->request.looks_for_material = true;
    rw_renderer_desc desc = *shader;
    if (desc.device == RW_DEVICE_GPU) {
        rw_log_note(log, RW_CODE_NO_EFFECT, NULL,
                    "a mesh is made on the CPU, whatever `device` says");
    }
    desc.device = desc.device == RW_DEVICE_INTERP ? desc.device : rw_best_processor();
    desc.progress = (rw_progress){0};
    const rw_purpose purpose = {.function = &solid->request,
                                .invocations = queries[RW_QUERY_DISTANCE].invocations,
                                .add_functions = add_functions};
    rw_renderer *renderer = solid->renderer = rw_make_function_renderer(&desc, purpose, log);
    bool is_made = renderer && rw_graph_advance(&renderer->graph, frame, log);
    for (rw_query query = 0; is_made && query < RW_QUERY_COUNT; query++) {
        const rw_frame step = rw_graph_last_step(&renderer->graph, frame);
        is_made = bind(solid, query, &step, log);
    }
    if (!is_made) {
        rw_solid_destroy(solid);
        return NULL;
    }
    solid->info.name = renderer->graph.project->name;
    solid->info.files = renderer->info.files;
    solid->info.budget = renderer->graph.budget;
    solid->info.threads = renderer->settings.threads;
    return solid;
}

void rw_solid_destroy(rw_solid *solid) {
    if (solid) {
        rw_renderer_destroy(solid->renderer);
        pthread_mutex_destroy(&solid->turn);
        g_free(solid);
    }
}

const rw_solid_info *rw_solid_describe(const rw_solid *solid) {
    return &solid->info;
}

static bool run(rw_solid *solid, rw_batch *batch, rw_outcome *outcome) {
    rw_engine *engine = solid->renderer->graph.engine;
    batch->is_serial = !solid->needs_deep_stack;
    if (batch->is_serial) {
        return engine->run(engine, batch, outcome, NULL);
    }
    pthread_mutex_lock(&solid->turn);
    bool has_run = engine->run(engine, batch, outcome, NULL);
    pthread_mutex_unlock(&solid->turn);
    return has_run;
}

// A range whose loops do not end says nothing, which is no fault.
void rw_solid_query(rw_solid *solid, rw_query query, const float *rows, float *answers,
                    size_t count) {
    rw_column columns[2 * MOST_COLUMNS];
    rw_batch batch = batch_of(query, (rw_word *)rows, (rw_word *)answers, count, columns);
    batch.pipeline = solid->bound[query].pipeline;
    batch.uniforms = solid->bound[query].uniforms;
    batch.textures = solid->bound[query].textures;
    rw_outcome outcome = {0};
    if (!solid->is_stuck && run(solid, &batch, &outcome) && !outcome.is_stuck &&
        rw_solid_check(solid, NULL)) {
        return;
    }
    if (outcome.is_stuck && query != RW_QUERY_RANGE && !atomic_exchange(&solid->is_stuck, true)) {
        for (size_t axis = 0; axis < 3; axis++) {
            solid->stuck_point[axis] = rows[3 * outcome.overrun.index + axis];
        }
        solid->stuck_loop = outcome.overrun.loop;
    }
    for (size_t i = 0; i < count * queries[query].outputs; i++) {
        answers[i] = NAN;
    }
}

bool rw_solid_check(const rw_solid *solid, rw_log *log) {
    const rw_graph *graph = &solid->renderer->graph;
    if (!rw_budget_check(graph->budget, log)) {
        return false;
    }
    if (log && solid->is_stuck) {
        const float *point = solid->stuck_point;
        g_autofree char *message =
            g_strdup_printf("this seems never to end: here the call at %.6g,%.6g,%.6g passes the "
                            "limit of %" G_GUINT64_FORMAT " loop turns, which `loop_limit` raises",
                            point[0], point[1], point[2], graph->engine->loop_limit);
        rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_LOOP_LIMIT, &graph->shown->project->sources,
                  (rw_location){.at = solid->stuck_loop}, message);
    }
    return !solid->is_stuck;
}
