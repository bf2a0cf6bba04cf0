#include "render/stage.h"

#include "base/geometry.h"

// The eye is measured for each band of each frame, one point at a time, so little compiling pays.
enum {
    USUAL_MEASUREMENTS = 16,
    USUAL_FOG_MEASUREMENTS = 1 << 17,
    MOST_PIXELS_AT_ONCE = 1 << 20
};

typedef struct {
    rw_field field;
    rw_graph *graph;
    const rw_frame *frame;
} posed_field;

bool rw_stage_compile(const rw_stage *stage, rw_log *log) {
    rw_graph *graph = stage->graph;
    const rw_scene *scene = graph->scene = stage->scene;
    if (!scene) {
        return true;
    }
    const rw_renderer_desc *settings = graph->settings;
    double frames = MAX(settings->frame_count, 1);
    double pixels = frames * settings->width * settings->height;
    const struct {
        size_t node;
        const char *name;
        double invocations;
        bool is_needed;
    } functions[] = {
        {RW_NODE_DISTANCE, "rw_gap", USUAL_MEASUREMENTS, scene->has_solid},
        {RW_NODE_SURVEY, "rw_survey", RW_SURVEY_CELLS, scene->needs_framing || scene->needs_floor},
        {RW_NODE_LAND, "rw_land", frames * RW_SURVEY_CELLS,
         scene->needs_floor || scene->shade == RW_SHADE_PATH},
        {RW_NODE_FOG, "rw_fog_density", frames * USUAL_FOG_MEASUREMENTS, scene->has_fog},
        {RW_NODE_DEPTH, "rw_depth", pixels, settings->measures_depth},
        {RW_NODE_GUIDE, "rw_guide", pixels, rw_is_denoised(settings)}};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (functions[i].is_needed &&
            !rw_graph_add_function(graph, &graph->nodes[functions[i].node], functions[i].name,
                                   functions[i].invocations, log)) {
            return false;
        }
    }
    return true;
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

static bool land(const rw_field *field, rw_point *starts, rw_landing *landings, size_t count) {
    const rw_column inputs[] = {COLUMN(starts, x), COLUMN(starts, y), COLUMN(starts, z)};
    const rw_column outputs[] = {COLUMN(landings, x), COLUMN(landings, y), COLUMN(landings, z),
                                 COLUMN(landings, side), COLUMN(landings, glow)};
    return measure(field, RW_NODE_LAND,
                   (rw_batch){.count = count, .inputs = inputs, .outputs = outputs});
}

static bool fog_at(const rw_field *field, rw_point *points, float *densities, size_t count) {
    const rw_column inputs[] = {COLUMN(points, x), COLUMN(points, y), COLUMN(points, z)};
    rw_word *words = (rw_word *)densities;
    return measure(field, RW_NODE_FOG,
                   (rw_batch){.count = count, .inputs = inputs, .outputs = &(rw_column){words, 1}});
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
    return (posed_field){{survey, land, fog_at, distance_at}, stage->graph, frame};
}

rw_camera rw_stage_camera(const rw_stage *stage, const rw_frame *frame) {
    rw_scene *scene = stage->scene;
    if (scene->needs_framing || scene->needs_floor) {
        const rw_frame framed = {.time = scene->framing_time, .mouse = frame->mouse};
        const posed_field posed = field_at(stage, &framed);
        rw_frame_scene(scene, &posed.field);
    }
    return frame->camera ? *frame->camera : rw_scene_camera(scene, frame->time);
}

static double scale_of(rw_camera camera) {
    return rw_distance(camera.eye, camera.target) * sin(rw_radians(camera.fov) / 2);
}

// Round what the scene's own camera sees, so that a live one can move with no new survey.
static void survey_frame(rw_stage *stage, const rw_frame *frame) {
    rw_scene *scene = stage->scene;
    rw_frame own = *frame;
    own.camera = NULL;
    rw_camera camera = rw_stage_camera(stage, &own);
    const rw_ball view = {camera.target, scale_of(camera)};
    const posed_field posed = field_at(stage, frame);
    if (scene->has_fog) {
        scene->fog = rw_find_fog(&posed.field, view);
    }
    if (scene->shade == RW_SHADE_PATH) {
        scene->glows = rw_find_glows(&posed.field, view);
    }
    stage->is_surveyed = true;
    stage->surveyed = own;
}

static const char *name_of(const rw_stage *stage) {
    return stage->scene->has_solid ? stage->graph->project->name : NULL;
}

void rw_stage_begin(rw_stage *stage, const rw_frame *frame, rw_log *log) {
    if (!stage->is_surveyed || !rw_is_same_frame(frame, &stage->surveyed)) {
        survey_frame(stage, frame);
    }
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

static void supply_world(rw_uniforms *uniforms, const rw_scene *scene) {
    rw_vector right = rw_upright((rw_vector){1, 0, 0}, scene->up);
    rw_vector back = rw_cross(right, scene->up);
    RW_SUPPLY(uniforms, "rw_upright", right.x, right.y, right.z, scene->up.x, scene->up.y,
              scene->up.z, back.x, back.y, back.z);
    RW_SUPPLY(uniforms, "rw_floor_height", scene->floor_height);
    supply_vector(uniforms, "rw_fog_low", scene->fog.low);
    supply_vector(uniforms, "rw_fog_high", scene->fog.high);
    const rw_glows *glows = &scene->glows;
    RW_SUPPLY(uniforms, "rw_glow_count", glows->count);
    rw_uniforms_supply(uniforms, "rw_glow_balls", (const double *)glows->balls,
                       RW_MAX_GLOWS * sizeof(rw_ball) / sizeof(double));
    rw_uniforms_supply(uniforms, "rw_glow_strengths", glows->strengths, RW_MAX_GLOWS);
}

void rw_supply_run(rw_uniforms *uniforms, uint32_t first, uint32_t count) {
    RW_SUPPLY(uniforms, "rw_first_sample", first);
    RW_SUPPLY(uniforms, "rw_sample_count", count);
}

void rw_supply_scene(rw_uniforms *uniforms, const rw_scene *scene, rw_camera camera) {
    double focus = rw_distance(camera.eye, camera.target);
    RW_SUPPLY(uniforms, "rw_orientation", camera.orientation.x, camera.orientation.y,
              camera.orientation.z, camera.orientation.w);
    RW_SUPPLY(uniforms, "rw_zoom", rw_zoom_of(camera.fov));
    RW_SUPPLY(uniforms, "rw_focus", focus);
    RW_SUPPLY(uniforms, "rw_scale", scale_of(camera));
    supply_world(uniforms, scene);
    rw_supply_run(uniforms, 0, 1);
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

void rw_stage_prepare(rw_stage *stage, const rw_frame *frame) {
    if (!stage->is_surveyed) {
        survey_frame(stage, frame);
    }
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

// Runs a function of a pixel's middle. Its results lie together, as `words` floats for each pixel.
static bool run_on_pixels(rw_stage *stage, rw_node *node, const rw_frame *frame, rw_rows rows,
                          rw_word *results, uint32_t words, rw_log *log) {
    rw_graph *graph = stage->graph;
    size_t width = graph->settings->width;
    size_t count = width * rows.count;
    g_autofree rw_sample_place *places = g_new(rw_sample_place, MIN(count, MOST_PIXELS_AT_ONCE));
    const rw_column inputs[] = {COLUMN(places, x), COLUMN(places, y)};
    rw_column outputs[sizeof(rw_guide) / sizeof(float)];
    for (size_t first = 0; first < count; first += MOST_PIXELS_AT_ONCE) {
        const rw_batch batch = {
            .count = MIN(count - first, MOST_PIXELS_AT_ONCE), .inputs = inputs, .outputs = outputs};
        for (size_t i = 0; i < batch.count; i++) {
            size_t y = graph->settings->height - 1 - rows.first - (first + i) / width;
            places[i] = (rw_sample_place){(float)((first + i) % width) + 0.5F, (float)y + 0.5F};
        }
        for (uint32_t i = 0; i < words; i++) {
            outputs[i] = (rw_column){results + first * words + i, words};
        }
        rw_outcome outcome = {0};
        if (!rw_graph_run(graph, node, frame, batch, &outcome, log)) {
            return false;
        }
        if (outcome.is_stuck) {
            rw_sample_place place = places[outcome.overrun.index];
            rw_report_overrun(
                &node->project->sources,
                (rw_overrun){(uint32_t)place.x, (uint32_t)place.y, 0, outcome.overrun.loop},
                graph->engine->loop_limit, log);
            return false;
        }
    }
    return true;
}

bool rw_stage_measure_depth(rw_stage *stage, const rw_frame *frame, rw_rows rows, float *depths,
                            rw_log *log) {
    rw_node *node = &stage->graph->nodes[RW_NODE_DEPTH];
    rw_supply_scene(&node->uniforms, stage->scene, rw_stage_camera(stage, frame));
    return run_on_pixels(stage, node, frame, rows, (rw_word *)depths, 1, log);
}

bool rw_stage_guide(rw_stage *stage, const rw_frame *frame, uint32_t samples, rw_guide *guides,
                    rw_log *log) {
    rw_node *node = &stage->graph->nodes[RW_NODE_GUIDE];
    rw_supply_scene(&node->uniforms, stage->scene, rw_stage_camera(stage, frame));
    rw_supply_run(&node->uniforms, 0, samples);
    return run_on_pixels(stage, node, frame, (rw_rows){.count = stage->graph->settings->height},
                         (rw_word *)guides->colour, sizeof *guides / sizeof(float), log);
}
