#include "render/stage.h"

#include "base/geometry.h"

// The eye is measured for each band of each frame, one point at a time, so little compiling pays.
enum {
    USUAL_MEASUREMENTS = 16
};

typedef struct {
    rw_field field;
    rw_graph *graph;
    const rw_frame *frame;
} posed_field;

bool rw_stage_compile(const rw_stage *stage, rw_log *log) {
    rw_graph *graph = stage->graph;
    graph->scene = stage->scene;
    return !stage->scene || !stage->scene->has_solid ||
           (rw_graph_add_function(graph, &graph->nodes[RW_NODE_DISTANCE], NULL, USUAL_MEASUREMENTS,
                                  log) &&
            (!stage->scene->needs_framing ||
             rw_graph_add_function(graph, &graph->nodes[RW_NODE_SURVEY], "rw_survey",
                                   RW_SURVEY_CELLS, log)));
}

// A device that fails here fails again in the drawing, which says why.
static bool measure(const rw_field *field, size_t node, rw_batch batch) {
    const posed_field *posed = (const posed_field *)field;
    rw_outcome outcome = {0};
    return rw_graph_run(posed->graph, &posed->graph->nodes[node], posed->frame, batch, &outcome,
                        NULL) &&
           !outcome.is_stuck;
}

#define COLUMN(array, field) {(rw_word *)&(array)->field, sizeof *(array) / sizeof(rw_word)}

static bool survey(const rw_field *field, rw_survey_cell *cells, rw_landing *landings,
                   size_t count) {
    const rw_column inputs[] = {COLUMN(cells, direction), COLUMN(cells, distance)};
    const rw_column outputs[] = {COLUMN(landings, x), COLUMN(landings, y), COLUMN(landings, z),
                                 COLUMN(landings, side)};
    return measure(field, RW_NODE_SURVEY,
                   (rw_batch){.count = count, .inputs = inputs, .outputs = outputs});
}

static double distance_at(const rw_field *field, rw_vector point) {
    rw_word place[] = {{.f = (float)point.x}, {.f = (float)point.y}, {.f = (float)point.z}};
    rw_word distance;
    const rw_column inputs[] = {{&place[0], 0}, {&place[1], 0}, {&place[2], 0}};
    return measure(field, RW_NODE_DISTANCE,
                   (rw_batch){.count = 1, .inputs = inputs, .outputs = &(rw_column){&distance, 0}})
               ? distance.f
               : NAN;
}

static posed_field field_at(const rw_stage *stage, const rw_frame *frame) {
    return (posed_field){{survey, distance_at}, stage->graph, frame};
}

rw_camera rw_stage_camera(const rw_stage *stage, const rw_frame *frame) {
    rw_scene *scene = stage->scene;
    if (frame->camera) {
        return *frame->camera;
    }
    if (scene->needs_framing) {
        const rw_frame framed = {.time = scene->framing_time, .mouse = frame->mouse};
        const posed_field posed = field_at(stage, &framed);
        rw_frame_scene(scene, &posed.field);
    }
    return rw_scene_camera(scene, frame->time);
}

static const char *name_of(const rw_stage *stage) {
    return stage->scene->has_solid ? stage->graph->project->name : NULL;
}

void rw_stage_check_eye(rw_stage *stage, const rw_frame *frame, rw_log *log) {
    rw_vector eye = rw_stage_camera(stage, frame).eye;
    const posed_field posed = field_at(stage, frame);
    if (!stage->has_warned_of_eye && stage->scene->has_solid &&
        stage->scene->shade != RW_SHADE_SLICE && distance_at(&posed.field, eye) < 0) {
        rw_log_warning(
            log, RW_CODE_EYE_INSIDE, name_of(stage),
            "the eye is inside the solid at %.4g,%.4g,%.4g, where the distance is negative; "
            "move it with `eye`",
            eye.x, eye.y, eye.z);
        stage->has_warned_of_eye = true;
    }
}

static void supply_vector(rw_uniforms *uniforms, const char *name, rw_vector vector) {
    RW_SUPPLY(uniforms, name, vector.x, vector.y, vector.z);
}

void rw_supply_scene(rw_uniforms *uniforms, const rw_scene *scene, rw_camera camera) {
    double focus = rw_distance(camera.eye, camera.target);
    RW_SUPPLY(uniforms, "rw_orientation", camera.orientation.x, camera.orientation.y,
              camera.orientation.z, camera.orientation.w);
    RW_SUPPLY(uniforms, "rw_zoom", rw_zoom_of(camera.fov));
    RW_SUPPLY(uniforms, "rw_focus", focus);
    RW_SUPPLY(uniforms, "rw_scale", focus * sin(rw_radians(camera.fov) / 2));
    supply_vector(uniforms, "rw_eye", camera.eye);
    supply_vector(uniforms, "rw_up", scene->up);
    supply_vector(uniforms, "rw_light", scene->light);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));
    RW_EACH (marker, scene->markers) {
        const double row[] = {marker.place.x,  marker.place.y,  marker.place.z,
                              marker.colour.x, marker.colour.y, marker.colour.z};
        g_array_append_vals(numbers, row, G_N_ELEMENTS(row));
    }
    if (numbers->len) {
        rw_uniforms_supply(uniforms, "rw_points", &g_array_index(numbers, double, 0), numbers->len);
    }
}

void rw_stage_prepare(const rw_stage *stage, const rw_frame *frame) {
    rw_supply_scene(&stage->graph->shown->uniforms, stage->scene, rw_stage_camera(stage, frame));
}

void rw_stage_note_rows(rw_stage *stage, rw_rows rows, bool has_hit, rw_log *log) {
    if (rows.first == 0) {
        stage->rows_without_a_hit = 0;
    }
    stage->rows_without_a_hit += has_hit ? 0 : rows.count;
    if (stage->rows_without_a_hit == stage->graph->settings->height &&
        !stage->has_warned_of_nothing) {
        rw_log_warning(log, RW_CODE_NOTHING_HIT, name_of(stage), "no ray hit anything: %s",
                       stage->scene->has_solid ? "the object is out of view, or its distance never "
                                                 "comes to zero (`shade` slice shows it)"
                                               : "no point is in view");
        stage->has_warned_of_nothing = true;
    }
}
