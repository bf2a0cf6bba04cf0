// Collapses edges while the sum of squared distances from the planes of the first triangles stays
// under a limit. That is Garland and Heckbert's measure. The new vertex is placed so that the
// volume stays as it is, as Lindstrom and Turk do.
//
// There is no priority queue, whose upkeep would take most of the time. In each pass a vertex takes
// part in one collapse at most, its cheapest, so that errors grow evenly everywhere.
#include "mesh/refine.h"

// In square cells.
#define LEAST_LIMIT 1e-6 // which rounding stays under
#define NO_ERROR 1e-4
#define ROUNDING 1e-7    // for each plane
#define LENGTH_COST 1e-5 // makes short edges go first on a flat face

#define STIFFNESS 3e-3
// As cosines.
#define WIDEST_TURN 0.5
#define NO_TURN 0.9999
// A triangle's height, as a share of its longest side.
#define THINNEST_CURVED 0.03
#define THINNEST_FLAT 0.002
#define TINY_HEIGHT 0.05 // in cells; the normal of such a triangle means little

typedef struct {
    rw_editor *editor;
    rw_piece *piece;
    double limit;
    uint32_t pass;
    uint32_t *last_passes; // in which each vertex moved
    uint32_t *unsure;      // for the next pass
    uint32_t unsure_count;
} simplifier;

typedef struct {
    rw_corner edge;
    double cost;
} choice;

static bool is_well_shaped(const simplifier *state, const rw_patch *patch, rw_vector centre,
                           rw_vector facing) {
    for (uint32_t i = 0; i < patch->count; i++) {
        rw_vector before = state->piece->vertices[patch->ends[i >= patch->first_part]].place;
        rw_vector old = rw_fan_normal(patch, i, before);
        rw_vector normal = rw_fan_normal(patch, i, centre);
        double side = rw_fan_side(patch, i, centre);
        double area = rw_square(normal);
        double old_area = rw_square(old);
        double along = rw_dot(normal, old);
        double turn = along * fabs(along);
        if (turn > WIDEST_TURN * WIDEST_TURN * area * old_area &&
            area > THINNEST_CURVED * THINNEST_CURVED * side * side &&
            rw_is_tall_enough(state->editor, normal, side)) {
            continue;
        }
        double old_side = rw_fan_side(patch, i, before);
        bool was_sliver = old_area < TINY_HEIGHT * TINY_HEIGHT * old_side;
        bool is_upright = turn > WIDEST_TURN * WIDEST_TURN * area * old_area ||
                          (was_sliver && rw_dot(normal, facing) > 0);
        double thinnest = turn > NO_TURN * area * old_area ? THINNEST_FLAT : THINNEST_CURVED;
        bool is_wide =
            area > thinnest * thinnest * side * side ||
            area * old_side * old_side >= old_area * side * side ||
            (was_sliver && rw_square(rw_subtract(centre, before)) < TINY_HEIGHT * TINY_HEIGHT);
        if (!is_upright || !is_wide || !rw_is_tall_enough(state->editor, normal, side)) {
            return false;
        }
    }
    return true;
}

static void doubt(simplifier *state, uint32_t number) {
    rw_vertex *vertex = &state->piece->vertices[number];
    if (!vertex->is_unsure && !vertex->is_pinned) {
        state->unsure[state->unsure_count++] = number;
    }
    vertex->is_unsure = true;
}

static bool try_centre(simplifier *state, const rw_patch *patch, const rw_quadric *sum,
                       rw_vector centre, rw_vector facing) {
    if (!(rw_quadric_error(sum, centre) <= state->limit) ||
        !is_well_shaped(state, patch, centre, facing) ||
        !rw_has_room(state->editor, patch, centre)) {
        return false;
    }
    rw_refill(state->editor, patch, centre);
    state->last_passes[patch->ends[0]] = state->pass;
    doubt(state, patch->ends[0]);
    for (uint32_t i = 0; i < patch->count; i++) {
        doubt(state, patch->rim[i]);
    }
    return true;
}

// Six times the volume, which grows with the centre's place along `facing`.
static double volume_gained(const rw_piece *piece, const rw_patch *patch, rw_vector centre,
                            rw_vector *facing) {
    rw_vector start = piece->vertices[patch->ends[0]].place;
    rw_vector halves[2] = {0};
    for (uint32_t i = 0; i < patch->count; i++) {
        halves[i >= patch->first_part] =
            rw_add(halves[i >= patch->first_part], rw_fan_normal(patch, i, start));
    }
    *facing = rw_add(halves[0], halves[1]);
    return rw_dot(*facing, rw_subtract(centre, start)) -
           rw_dot(halves[1], rw_subtract(piece->vertices[patch->ends[1]].place, start));
}

static bool try_collapse(simplifier *state, rw_corner edge) {
    const rw_vertex *start = rw_vertex_at(state->piece, edge);
    const rw_vertex *end = rw_vertex_at(state->piece, rw_next_corner(edge));
    rw_quadric sum = start->quadric;
    rw_add_quadric(&sum, &end->quadric);
    const rw_vector places[] = {rw_between(start->place, end->place, 0.5), end->place,
                                start->place};
    rw_vector best = places[0];
    double least = rw_quadric_error(&sum, best) - LEAST_LIMIT;
    for (uint32_t i = 1; i < 3; i++) {
        double error = rw_quadric_error(&sum, places[i]);
        best = error < least ? places[i] : best;
        least = MIN(error, least);
    }
    const rw_symmetric inverse = rw_damped_inverse(sum.square, STIFFNESS);
    best = rw_add(best, rw_way_down(&sum, &inverse, best));
    least = rw_quadric_error(&sum, best);
    rw_patch patch;
    if (least > state->limit ||
        (start->palette.count && !rw_can_mix_palettes(&start->palette, &end->palette)) ||
        !rw_patch_to_collapse(state->piece, edge, &patch)) {
        return false;
    }
    rw_vector facing = {0};
    double gain = volume_gained(state->piece, &patch, best, &facing);
    if (least > MIN(NO_ERROR, ROUNDING * (sum.square.xx + sum.square.yy + sum.square.zz))) {
        rw_vector way = rw_apply(&inverse, facing);
        best = rw_subtract(best, rw_scale(way, gain / rw_dot(way, facing)));
    }
    bool is_made = try_centre(state, &patch, &sum, best, facing);
    for (uint32_t i = 1; i < 3 && !is_made; i++) {
        is_made = rw_quadric_error(&sum, places[i]) <= NO_ERROR &&
                  try_centre(state, &patch, &sum, places[i], facing);
    }
    return is_made;
}

static uint32_t list_choices(const simplifier *state, const rw_vertex *vertex, choice *choices) {
    uint32_t count = 0;
    rw_corner edge = vertex->corner;
    do {
        const rw_vertex *end = rw_vertex_at(state->piece, rw_next_corner(edge));
        if (!end->is_pinned) {
            double cost = rw_quadric_error(&vertex->quadric, end->place) +
                          LENGTH_COST * rw_square(rw_subtract(end->place, vertex->place));
            choices[count++] = (choice){edge, cost};
        }
        edge = rw_turn_at(state->piece, edge);
    } while (edge != vertex->corner && count < RW_LONGEST_RIM);
    return count;
}

static choice take_cheapest(choice *choices, uint32_t count) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        best = choices[i].cost < choices[best].cost ? i : best;
    }
    choice taken = choices[best];
    choices[best] = choices[count - 1];
    return taken;
}

// It waits for a neighbour that has just moved, unless another is nearly as good.
static void try_vertex(simplifier *state, uint32_t number) {
    choice choices[RW_LONGEST_RIM];
    double patience = INFINITY;
    for (uint32_t count = list_choices(state, &state->piece->vertices[number], choices); count;
         count--) {
        choice next = take_cheapest(choices, count);
        if (next.cost > patience) {
            break;
        }
        if (state->last_passes[rw_index_at(state->piece, rw_next_corner(next.edge))] ==
            state->pass) {
            patience = MIN(patience, 4 * next.cost);
            doubt(state, number);
        } else if (try_collapse(state, next.edge)) {
            return;
        }
    }
}

static bool is_done(const simplifier *state, rw_goal goal) {
    return state->piece->triangle_count - state->piece->removed_count <= goal.triangles;
}

void rw_simplify(rw_editor *editor, rw_goal goal) {
    rw_piece *piece = &editor->piece;
    g_autofree uint32_t *memory = g_new0(uint32_t, 3 * (size_t)piece->vertex_count);
    uint32_t *lists[] = {memory + piece->vertex_count, memory + 2 * (size_t)piece->vertex_count};
    simplifier state = {editor, piece, MAX(goal.deviation * goal.deviation, LEAST_LIMIT),
                        .last_passes = memory, .unsure = lists[0]};
    for (uint32_t i = 0; i < piece->vertex_count; i++) {
        if (piece->vertices[i].is_unsure && !piece->vertices[i].is_pinned) {
            state.unsure[state.unsure_count++] = i;
        }
    }
    while (state.unsure_count && rw_solid_check(editor->volume->solid, NULL)) {
        const uint32_t *list = state.unsure;
        uint32_t count = state.unsure_count;
        state.unsure = lists[++state.pass % 2];
        state.unsure_count = 0;
        for (uint32_t i = 0; i < count && !is_done(&state, goal); i++) {
            piece->vertices[list[i]].is_unsure = false;
            if (!piece->vertices[list[i]].is_gone) {
                try_vertex(&state, list[i]);
            }
        }
    }
}
