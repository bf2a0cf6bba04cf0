// No marcher is recognised. A step is two calls in a row of any function of a point, the second no
// further from the first than the first's value allows. With a true distance it cannot end inside.
#include "inspect/overshoot.h"

#include "base/geometry.h"

enum {
    LEAST_PIXELS = 8,
    MOST_SLOPES = 1 << 16
};

// A step that ends this deep, against its length, did not merely land on the surface.
#define DEEP 0.1
// Of the rays that come to a surface, the share whose steps go so deep. A shader with a marcher of
// its own may be content with that, so it takes far more.
#define SHARE_IN_A_SCENE 0.05
#define SHARE_IN_A_SHADER 0.4
#define STEEP_IN_A_SHADER 1.5

typedef struct {
    const rw_ir_function *function;
    rw_vector point, last_point;
    rw_vector heading;
    double first_value, last_value;
    // Of the pixel's first ray.
    uint32_t steps;
    bool has_ended, has_overshot, has_returned;
    uint32_t arrivals, overshoots; // in pixels
    GArray *slopes;
} field;

struct rw_marching {
    rw_observer observer;
    const rw_subject *subject;
    field *fields; // by function
    uint32_t count;
};

static bool takes_a_point(const rw_ir_function *function) {
    const rw_ir_construct *head = function->body->construct;
    bool fits = function->may_be_distance && head->parameters.count >= 3 && head->results.count &&
                function->body->location.at;
    for (uint32_t i = 0; fits && i < 3; i++) {
        fits = head->parameters.items[i]->type == RW_IR_FLOAT;
    }
    return fits && head->results.items[0]->type == RW_IR_FLOAT;
}

static void end_ray(field *own) {
    own->arrivals += own->steps && !own->has_ended && own->last_value < 0.02 * own->first_value;
    own->has_ended = own->steps > 0;
}

static void see_value(field *own, double value) {
    rw_vector stride = rw_subtract(own->point, own->last_point);
    double step = rw_length(stride);
    bool is_step = step > 0.05 * own->last_value && step < 1.01 * own->last_value &&
                   (!own->steps || rw_dot(stride, own->heading) > 0.999 * step);
    if (is_step && !own->has_ended) {
        double slope = fabs(value - own->last_value) / step;
        own->first_value = own->steps++ ? fmax(own->first_value, value) : own->last_value;
        own->heading = rw_scale(stride, 1 / step);
        own->has_overshot = value < -DEEP * step && step > 1e-4 * rw_length(own->point);
        g_array_append_vals(own->slopes, &slope, own->slopes->len < MOST_SLOPES && isfinite(slope));
    } else {
        // A marcher that steps back along the ray has made up for it.
        own->has_returned |= !own->has_ended && own->has_overshot &&
                             step > -0.05 * own->last_value &&
                             rw_dot(stride, own->heading) < -0.999 * step;
        end_ray(own);
    }
    own->last_point = own->point;
    own->last_value = value;
}

static void see(rw_observer *observer, const rw_event *event) {
    rw_marching *marching = (rw_marching *)observer;
    const rw_ir_node *node = event->node;
    for (field *own = marching->fields; !node && own < marching->fields + marching->count; own++) {
        bool counts = marching->subject->program->is_scene || !own->has_returned;
        end_ray(own);
        own->overshoots += own->has_overshot && counts;
        own->steps = 0;
        own->has_ended = own->has_overshot = own->has_returned = false;
        own->last_value = NAN;
    }
    if (node && node->op == RW_OP_CALL && marching->fields[node->construct->callee->id].function) {
        marching->fields[node->construct->callee->id].point =
            (rw_vector){rw_operand_cell(event, 0).word.f, rw_operand_cell(event, 1).word.f,
                        rw_operand_cell(event, 2).word.f};
    }
    for (uint32_t i = 0;
         node && node->op == RW_OP_EXIT && !node->target->region && i < marching->count; i++) {
        if (marching->fields[i].function && marching->fields[i].function->body == node->target) {
            see_value(&marching->fields[i], rw_operand_cell(event, 0).word.f);
        }
    }
}

rw_marching *rw_watch_marching(const rw_subject *subject) {
    rw_arena *arena = subject->graph->arena;
    const rw_ir_functions *functions = &subject->program->module->functions;
    rw_marching *marching = RW_NEW(arena, rw_marching);
    *marching = (rw_marching){
        {see}, subject, RW_NEW_ARRAY(arena, field, functions->count), functions->count};
    RW_EACH (function, *functions) {
        if (takes_a_point(function)) {
            marching->fields[function->id] =
                (field){.function = function,
                        .last_value = NAN,
                        .slopes = rw_arena_adopt(arena, g_array_new(FALSE, FALSE, sizeof(double)),
                                                 (GDestroyNotify)g_array_unref)};
        }
    }
    return marching;
}

rw_observer *rw_marching_observer(rw_marching *marching) {
    return &marching->observer;
}

static gint by_size(gconstpointer first, gconstpointer second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

// Of functions that do as much, the last is the outermost.
void rw_note_overshoot(const rw_marching *marching, rw_log *log) {
    const rw_subject *subject = marching->subject;
    const field *chosen = NULL;
    for (const field *own = marching->fields; own < marching->fields + marching->count; own++) {
        chosen =
            own->function && (!chosen || own->slopes->len >= chosen->slopes->len) ? own : chosen;
    }
    bool is_scene = subject->program->is_scene;
    if (!chosen || chosen->overshoots < (is_scene ? 2 : LEAST_PIXELS) ||
        chosen->overshoots < (is_scene ? SHARE_IN_A_SCENE : SHARE_IN_A_SHADER) * chosen->arrivals) {
        return;
    }
    g_array_sort(chosen->slopes, by_size);
    double slope =
        g_array_index(chosen->slopes, double, chosen->slopes->len - 1 - chosen->slopes->len / 500);
    if (slope < (is_scene ? 1.05 : STEEP_IN_A_SHADER)) {
        return;
    }
    double scale = fmax(floor(20 / slope), 1) / 20;
    rw_arena *arena = subject->graph->arena;
    rw_log_at(
        log, RW_SEVERITY_NOTE, RW_CODE_OVERSHOOT, &subject->graph->project->sources,
        chosen->function->body->location,
        rw_arena_printf(
            arena,
            "'%s' is more than the distance, with slopes of up to %.2g, so %.0f %% of the rays "
            "that reach a surface step into it or through it; %s%.2g",
            chosen->function->name, slope, 100.0 * chosen->overshoots / chosen->arrivals,
            is_scene ? "try `step-scale` "
                     : "try multiplying each step, as `step-scale` does for a scene, by ",
            scale));
}
