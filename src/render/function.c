// A function of a shader that is called on arrays. It is a renderer whose shown pass is the
// function.
#include "raywalk/function.h"
#include "render/renderer.h"

struct rw_function {
    rw_renderer *renderer; // in whose arena it lives
    rw_function_request request;
    rw_function_info info;
};

typedef RW_LIST(rw_value_info) value_list;

static value_list describe_ports(rw_arena *arena, rw_ports ports, size_t *numbers, size_t *floats) {
    value_list values = {0};
    RW_EACH (port, ports) {
        RW_PUSH(arena, values,
                (rw_value_info){.name = port.name,
                                .type_name = port.type_name,
                                .kind = rw_kind_of_base(port.base),
                                .count = port.size});
        *numbers += port.size;
        *floats += port.base == RW_BASE_FLOAT ? port.size : 0;
    }
    return values;
}

static bool describe(rw_function *function, rw_log *log) {
    rw_renderer *renderer = function->renderer;
    const rw_program *program = renderer->graph.shown->program;
    rw_function_info *info = &function->info;
    size_t directions = 0;
    size_t floats = 0;
    value_list inputs =
        describe_ports(renderer->arena, program->inputs, &info->input_size, &directions);
    value_list outputs =
        describe_ports(renderer->arena, program->outputs, &info->output_size, &floats);
    if (function->request.has_gradient) {
        RW_PUSH(renderer->arena, outputs,
                (rw_value_info){
                    .name = "gradient", .type_name = "float", .count = floats * directions});
        info->output_size += floats * directions;
    }
    info->name = program->function_name;
    info->inputs = inputs.items;
    info->input_count = inputs.count;
    info->outputs = outputs.items;
    info->output_count = outputs.count;
    info->shader = &renderer->info;
    if (function->request.has_gradient && !(floats && directions)) {
        rw_log_error(log, RW_CODE_USAGE, renderer->graph.project->name,
                     "'%s' %s no floats, so it has no gradient", info->name,
                     floats ? "takes" : "gives");
        return false;
    }
    return true;
}

rw_function *rw_function_create(const rw_renderer_desc *shader, const rw_function_desc *desc,
                                rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_function *function = g_new(rw_function, 1);
    *function = (rw_function){
        .request = {.name = g_strdup(desc->name), .has_gradient = desc->has_gradient}};
    function->renderer = rw_make_function_renderer(
        shader,
        (rw_purpose){.function = &function->request,
                     .invocations = desc->row_count ? (double)desc->row_count : (double)INFINITY},
        log);
    if (!function->renderer || !describe(function, log)) {
        rw_function_destroy(function);
        return NULL;
    }
    return function;
}

void rw_function_destroy(rw_function *function) {
    if (function) {
        rw_renderer_destroy(function->renderer);
        g_free((char *)function->request.name);
        g_free(function);
    }
}

const rw_function_info *rw_function_describe(const rw_function *function) {
    return &function->info;
}

bool rw_function_set(rw_function *function, const char *name, const double *values, size_t count,
                     rw_log *log) {
    return RW_IS_GIVEN(function, log) &&
           rw_renderer_set(function->renderer, name, values, count, log);
}

bool rw_function_set_texture(rw_function *function, const rw_binding *binding, rw_log *log) {
    return RW_IS_GIVEN(function, log) && rw_renderer_set_texture(function->renderer, binding, log);
}

static bool add_columns(GArray *columns, const rw_value_info *value, rw_column first, rw_log *log) {
    if (!first.words) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the array for '%s' is NULL", value->name);
        return false;
    }
    for (size_t i = 0; i < value->count; i++, first.words++) {
        g_array_append_val(columns, first);
    }
    return true;
}

static bool list_columns(const rw_function_info *info, const rw_call *call, GArray *columns,
                         rw_log *log) {
    if (call->input_count != info->input_count || call->output_count != info->output_count) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "'%s' has %zu inputs and %zu outputs, but the call has %zu and %zu",
                     info->name, info->input_count, info->output_count, call->input_count,
                     call->output_count);
        return false;
    }
    bool is_well =
        (!call->input_count || RW_IS_GIVEN(call->inputs, log)) && RW_IS_GIVEN(call->outputs, log);
    for (size_t i = 0; is_well && i < call->input_count; i++) {
        const rw_input_array *array = &call->inputs[i];
        size_t stride = array->stride ? array->stride : info->inputs[i].count;
        is_well =
            add_columns(columns, &info->inputs[i],
                        (rw_column){(rw_word *)array->uints, array->is_shared ? 0 : stride}, log);
    }
    for (size_t i = 0; is_well && i < call->output_count; i++) {
        const rw_output_array *array = &call->outputs[i];
        is_well = add_columns(columns, &info->outputs[i],
                              (rw_column){(rw_word *)array->uints,
                                          array->stride ? array->stride : info->outputs[i].count},
                              log);
    }
    return is_well;
}

static void report_overrun(const rw_graph *graph, size_t row, rw_position loop, rw_log *log) {
    g_autofree char *message =
        g_strdup_printf("this seems never to end: here the call on row %zu, counted from 0, passes "
                        "the limit of %" G_GUINT64_FORMAT " loop turns, which `loop_limit` raises",
                        row, graph->engine->loop_limit);
    rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_LOOP_LIMIT, &graph->shown->project->sources,
              (rw_location){.at = loop}, message);
}

bool rw_function_call(rw_function *function, const rw_call *call, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(function, log) || !RW_IS_GIVEN(call, log)) {
        return false;
    }
    if (!call->row_count) {
        return true;
    }
    rw_graph *graph = &function->renderer->graph;
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(rw_column));
    if (!list_columns(&function->info, call, columns, log) ||
        !rw_graph_advance(graph, &call->frame, log)) {
        return false;
    }
    const rw_column *inputs = &g_array_index(columns, rw_column, 0);
    const rw_batch batch = {
        .count = call->row_count, .inputs = inputs, .outputs = inputs + function->info.input_size};
    const rw_frame step = rw_graph_last_step(graph, &call->frame);
    rw_outcome outcome = {0};
    if (!rw_graph_run(graph, graph->shown, &step, batch, &outcome, log)) {
        return false;
    }
    if (outcome.is_stuck) {
        report_overrun(graph, call->first_row + outcome.overrun.index, outcome.overrun.loop, log);
    }
    return !outcome.is_stuck;
}
