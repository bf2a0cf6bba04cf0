// Looks for the slips that leave a shader running, but with the wrong picture.
#include "inspect/flat.h"
#include "inspect/overshoot.h"
#include "raywalk/inspect.h"
#include "render/flatness.h"

// A quotient of whole numbers that is taken as a float, and that is 0 whatever is divided.
static void note_divisions(const rw_census *census, rw_log *log) {
    const rw_subject *subject = census->subject;
    const rw_sources *sources = &subject->graph->project->sources;
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    RW_EACH (slip, subject->program->slips) {
        rw_position at = slip.location.in_macro ? slip.location.in_macro : slip.location.at;
        if (g_hash_table_add(told, GUINT_TO_POINTER(at))) {
            rw_log_at(log, RW_SEVERITY_NOTE, RW_CODE_WHOLE_DIVISION, sources, slip.location,
                      slip.what);
        }
    }
    for (uint32_t id = 0; id < subject->id_count; id++) {
        const rw_ir_node *node = census->nodes[id];
        const rw_ir_node *quotient = node && node->op == RW_OP_STOF ? rw_ir_operand(node, 0) : NULL;
        if (!quotient || quotient->op != RW_OP_SDIV || !quotient->location.at) {
            continue;
        }
        rw_record own = rw_record_of(census, quotient);
        rw_record above = rw_record_of(census, rw_ir_operand(quotient, 0));
        if (rw_is_steady(own) && own.lowest == 0 && (above.lowest != 0 || above.highest != 0) &&
            g_hash_table_add(told, GUINT_TO_POINTER(quotient->location.at))) {
            rw_log_at(log, RW_SEVERITY_NOTE, RW_CODE_WHOLE_DIVISION, sources, quotient->location,
                      "this is always 0, since dividing whole numbers drops the fraction; write "
                      "float(...) round each side");
        }
    }
}

// A grid can miss something small, so every pixel is drawn.
static bool explain_if_flat(rw_renderer *renderer, const rw_census *census, const rw_frame *frame,
                            rw_log *log) {
    const rw_renderer_info *info = &renderer->info;
    rw_flatness flatness = {0};
    const uint32_t band = 64;
    for (uint32_t first = 0; first < info->height && !flatness.has_varied; first += band) {
        rw_rows rows;
        if (!rw_renderer_start(renderer, frame, first, MIN(band, info->height - first), log) ||
            !rw_renderer_collect(renderer, &rows, log)) {
            return false;
        }
        rw_judge_flatness(&flatness, rows, info->width);
    }
    if (rw_is_flat(&flatness)) {
        rw_log_note(log, RW_CODE_FLAT, renderer->graph.project->name,
                    "the picture is one flat colour, %s",
                    rw_name_flat_colour(renderer->arena, &flatness));
        rw_explain_flatness(census, log);
    }
    return true;
}

// A scene that shows nothing gets a warning when it is drawn. A pixel that does not end is for
// rw_find_hazards to report.
static bool examine(rw_renderer *renderer, const rw_frame *frame, rw_log *log) {
    rw_subject subject;
    rw_census census;
    if (!rw_pose(renderer, renderer->graph.shown, frame, log) ||
        !rw_load_subject(&subject, renderer, renderer->graph.shown, RW_NOTING_HAZARDS, log)) {
        return false;
    }
    rw_ready_subject(&subject);
    rw_marching *marching = rw_watch_marching(&subject);
    if (!rw_take_census(&census, &subject, rw_marching_observer(marching))) {
        return true;
    }
    note_divisions(&census, log);
    rw_note_overshoot(marching, log);
    if (renderer->stage.scene && census.is_flat) {
        rw_rows rows;
        return rw_renderer_start(renderer, frame, 0, renderer->info.height, log) &&
               rw_renderer_collect(renderer, &rows, log);
    }
    return !census.is_flat || explain_if_flat(renderer, &census, frame, log);
}

bool rw_find_mistakes(const rw_renderer_desc *shader, const rw_frame *frame, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(frame, log)) {
        return false;
    }
    rw_log *said = rw_log_create();
    rw_renderer *renderer = rw_open_inspected(shader, true, said);
    bool has_run = renderer && examine(renderer, frame, said);
    // What was only a warning of the drawing's is advice here.
    for (size_t i = 0; i < rw_log_count(said); i++) {
        rw_diagnostic *entry = (rw_diagnostic *)rw_log_entry(said, i);
        if (entry->code == RW_CODE_NOTHING_HIT || entry->code == RW_CODE_EYE_INSIDE) {
            entry->severity = RW_SEVERITY_NOTE;
        }
    }
    return rw_close_inspected(renderer, has_run, said, log);
}
