// Finds the solid, builds its surface, and says what a maker should know of it.
#include "mesh/mesh.h"

#include "base/float_mode.h"
#include "base/log.h"
#include "mesh/extent.h"
#include "mesh/grid.h"
#include "mesh/octree.h"
#include "mesh/shells.h"

#include <inttypes.h>

enum {
    MOST_WIDENINGS = 3,
    FEW_SPECKS = 15 // any sharp edge may shed some
};

#define USUAL_DEVIATION 0.1 // in cells
#define LARGEST_NUMBER 1e18
#define SPARE_ROOM 0.1 // around the extent that was found, as a share of its longest side

typedef struct {
    const rw_mesh_desc *desc;
    const char *name;
    rw_progress progress;
    rw_volume volume;
    rw_box bounds; // in the scene
    rw_piece surface;
    rw_log *log;
} maker;

static bool is_length(double number) {
    return number == 0 || (number > 1 / LARGEST_NUMBER && number < LARGEST_NUMBER);
}

static bool is_box(rw_box box) {
    return box.low.x < box.high.x && box.low.y < box.high.y && box.low.z < box.high.z &&
           is_length(rw_longest_side(box));
}

static const char *find_fault(const rw_mesh_desc *desc, rw_vector up) {
    if (!is_length(desc->cell) || !is_length(desc->fit)) {
        return "`cell` and `fit` must be lengths above 0";
    }
    if (desc->deviation && !is_length(*desc->deviation)) {
        return "`deviation` must be a length, or 0";
    }
    if (!(fabs(desc->level) < LARGEST_NUMBER)) {
        return "`level` must be a number";
    }
    if (desc->bounds && !is_box(*desc->bounds)) {
        return "`bounds` must give the low end of each axis, and then the high end of each";
    }
    if (!(rw_length(up) > 0 && is_length(rw_length(up)))) {
        return "`up` is zero or too long, so it gives no direction";
    }
    return desc->up > RW_UP_Z ? "there is no such axis for up" : NULL;
}

static double deviation_of(const maker *state) {
    return state->desc->deviation ? *state->desc->deviation / state->volume.cell : USUAL_DEVIATION;
}

// For a number of triangles it starts fine, and the whole surface is then made coarser.
static bool build(maker *state, double cell) {
    rw_free_piece(&state->surface);
    return rw_lay_grid(&state->volume, state->bounds, cell, state->log) &&
           rw_build_surface(&state->volume,
                            state->desc->triangles ? MIN(deviation_of(state), USUAL_DEVIATION / 4)
                                                   : deviation_of(state),
                            state->progress, &state->surface, state->log);
}

static bool refuse_endless(const maker *state) {
    rw_log_error(state->log, RW_CODE_ENDLESS, state->name,
                 "the solid seems to have no end, as a floor or a repeated shape has none; give "
                 "`bounds` to cut a box out of it");
    return false;
}

static bool refuse_empty(const maker *state) {
    rw_log_error(state->log, RW_CODE_NO_SOLID, state->name,
                 "the distance is nowhere below %g, so there is no solid; a fractal or a sheet has "
                 "no inside until `level` is a little above 0, and a part that is small or far "
                 "away needs `bounds`",
                 state->desc->level);
    return false;
}

// The search may have missed a tip, which then shows as a cut.
static bool build_unbounded(maker *state) {
    rw_box extent = rw_find_extent(state->volume.solid, state->volume.level);
    if (!rw_solid_check(state->volume.solid, state->log)) {
        return false;
    }
    if (!(rw_longest_side(extent) > 0 && extent.low.x <= extent.high.x)) {
        return refuse_empty(state);
    }
    if (MAX(rw_largest(extent.low), rw_largest(extent.high)) > RW_FURTHEST_SOLID) {
        return refuse_endless(state);
    }
    double cell = state->desc->cell > 0 ? state->desc->cell : rw_default_cell(extent);
    state->bounds = rw_grow_box(extent, SPARE_ROOM * rw_longest_side(extent) + 2 * cell);
    for (uint32_t widenings = 0; build(state, cell); widenings++) {
        if (!state->surface.findings.is_cut) {
            return true;
        }
        if (widenings == MOST_WIDENINGS) {
            return refuse_endless(state);
        }
        state->bounds = rw_grow_box(state->bounds, rw_longest_side(state->bounds) / 4);
    }
    return false;
}

static bool build_surface(maker *state) {
    const rw_mesh_desc *desc = state->desc;
    state->bounds = desc->bounds ? *desc->bounds : state->bounds;
    if (!(desc->bounds ? build(state, desc->cell > 0 ? desc->cell : rw_default_cell(state->bounds))
                       : build_unbounded(state))) {
        return false;
    }
    if (!state->surface.triangle_count) {
        rw_log_error(state->log, RW_CODE_NO_SOLID, state->name,
                     "nothing%s is as thick as a cell of %g; give a smaller `cell`, or for a "
                     "fractal or a sheet a `level` of about %.2g",
                     desc->bounds ? " within `bounds`" : "", state->volume.cell,
                     desc->level + state->volume.cell);
    }
    return state->surface.triangle_count;
}

static bool coarsen(maker *state) {
    rw_piece *surface = &state->surface;
    rw_goal goal = {USUAL_DEVIATION / 4, state->desc->triangles, true};
    double most = state->desc->deviation
                      ? deviation_of(state)
                      : rw_longest_side(surface->box) * sqrt(surface->triangle_count);
    while (goal.triangles && surface->triangle_count > goal.triangles && goal.deviation < most &&
           rw_solid_check(state->volume.solid, NULL)) {
        goal.deviation = MIN(2 * goal.deviation, most);
        for (uint32_t i = 0; i < surface->vertex_count; i++) {
            surface->vertices[i].is_unsure = true;
        }
        rw_refine(&state->volume, surface, goal);
    }
    return rw_solid_check(state->volume.solid, state->log);
}

// Only a range that wrongly rules out a box could leave a hole.
static bool is_closed(const maker *state) {
    for (uint32_t i = 0; i < state->surface.vertex_count; i++) {
        if (state->surface.vertices[i].is_locked) {
            rw_vector place = rw_in_scene(&state->volume, state->surface.vertices[i].place);
            rw_log_error(state->log, RW_CODE_OTHER, state->name,
                         "the mesh has a hole near %g,%g,%g, which is a fault of raywalk's",
                         place.x, place.y, place.z);
            return false;
        }
    }
    return true;
}

static void give_notes(const maker *state, const rw_mesh_info *info) {
    const rw_findings *found = &state->surface.findings;
    if (found->thin_places) {
        rw_vector place = rw_in_scene(&state->volume, found->thin_place);
        rw_log_note(state->log, RW_CODE_THIN_WALL, state->name,
                    "a wall near %.4g,%.4g,%.4g is thinner than a cell of %g, so it may have holes "
                    "or be missing; thicken it, or give a smaller `cell`",
                    place.x, place.y, place.z, info->cell);
    }
    if (found->specks > FEW_SPECKS) {
        rw_log_note(state->log, RW_CODE_THIN_WALL, state->name,
                    "specks smaller than a cell were left out, %" PRIu64
                    " in all; a higher `level` would thicken them",
                    found->specks);
    }
    if (found->is_cut) {
        rw_log_note(state->log, RW_CODE_TOUCHES_BOUNDS, state->name,
                    "the solid touches `bounds`, and is closed with flat caps there");
    }
    if (state->desc->triangles && info->triangle_count > state->desc->triangles) {
        rw_log_note(state->log, RW_CODE_LIMIT, state->name,
                    "it has more triangles than `triangles` asks, since fewer would change its "
                    "holes, parts or colours%s; a larger `cell` gives fewer",
                    state->desc->deviation ? ", or pass `deviation`" : "");
    }
}

static rw_mesh *finish(maker *state, rw_vector up) {
    rw_arena *arena = rw_arena_create();
    rw_mesh *mesh = RW_NEW(arena, rw_mesh);
    rw_shell_count shells = rw_sort_out_shells(&state->surface);
    rw_compact_piece(&state->surface);
    *mesh = (rw_mesh){
        arena,
        {.part_count = shells.all,
         .cavity_count = shells.cavities,
         .cell = state->volume.cell,
         .bounds = state->bounds,
         .has_thin_walls = state->surface.findings.thin_places > 0,
         .touches_bounds = state->surface.findings.is_cut,
         .files = rw_arena_copy_texts(arena, rw_solid_describe(state->volume.solid)->files)}};
    rw_finish_mesh(mesh, &state->volume, &state->surface, state->desc, up);
    if (!rw_solid_check(state->volume.solid, state->log)) {
        rw_mesh_destroy(mesh);
        return NULL;
    }
    give_notes(state, &mesh->info);
    return mesh;
}

rw_mesh *rw_mesh_create(const rw_renderer_desc *shader, const rw_mesh_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    rw_vector up = shader->scene.up ? *shader->scene.up : rw_axis(1);
    if (find_fault(desc, up)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "%s", find_fault(desc, up));
        return NULL;
    }
    rw_solid *solid = rw_solid_create(shader, &desc->frame, log);
    if (!solid) {
        return NULL;
    }
    maker state = {desc,
                   rw_solid_describe(solid)->name,
                   shader->progress,
                   {.solid = solid, .level = (float)desc->level},
                   .log = log};
    rw_mesh *mesh =
        build_surface(&state) && is_closed(&state) && coarsen(&state) ? finish(&state, up) : NULL;
    rw_free_piece(&state.surface);
    rw_solid_destroy(solid);
    return mesh;
}

void rw_mesh_destroy(rw_mesh *mesh) {
    if (mesh) {
        rw_arena_destroy(mesh->arena);
    }
}

const rw_mesh_info *rw_mesh_describe(const rw_mesh *mesh) {
    return &mesh->info;
}
