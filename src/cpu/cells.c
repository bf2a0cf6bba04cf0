#include "cpu/cells.h"

#include "base/limits.h"
#include "cpu/choice.h"
#include "cpu/simd.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

enum {
    BITS_OF_LEVEL = 2,
    SIDE = 1 << BITS_OF_LEVEL,
    CHILDREN = SIDE * SIDE * SIDE,
    LEVELS = 32 / BITS_OF_LEVEL,
    // The origin lies a third of the way through its cell at every level, so a scene around it is
    // not cut into eight from the start.
    ORIGIN = 0x55555555,
    MOST_BYTES = 64 * RW_MEBIBYTE
};

// In instructions for one packet of the usual width. Dividing a cell saves a share of its work, but
// then packets touch more cells, and each of those has its cost.
enum {
    USUAL_LANES = 32,
    COST_OF_CELL = 90,
    CALLS_JUDGED = 4096,
    CALLS_OF_REST = 12 * CALLS_JUDGED,
    COST_OF_DIVIDING = 20 // times the cell's work
};

#define SHARE_SAVED 0.4F

typedef struct cell {
    _Atomic(struct cell *) children;
    const uint32_t *slots; // that are needed, in order
    uint32_t count;
    float work;
    _Atomic float saving; // that dividing it would have made so far; threads may lose each other's
    atomic_bool is_taken; // it is being divided, or will never be
} cell;

struct rw_cells {
    const rw_ir_field *field;
    const rw_kernel *terms;
    rw_ir_blend *blends;
    rw_word *uniforms; // those that the field lists, as they were
    bool is_prepared;
    cell root;
    pthread_mutex_t lock;
    rw_arena *arena;
    size_t bytes;
};

// What one thread has for one field.
typedef struct {
    rw_cells *cells;
    rw_word *steps;
    uint64_t *bits;
    cell *touched[RW_MAX_LANES]; // by the last packet, whose steps are still there
    uint32_t touched_count;
    uint32_t first_slot;
    // Where packets are spread so widely that looking costs more than it saves, it takes a rest.
    float balance;
    uint32_t calls, rest;
    // The way down to the last point, where the next usually starts.
    cell *path[LEVELS + 1];
    uint32_t depth, point[RW_FIELD_AXES];
} finder;

typedef struct {
    rw_locator locator;
    const rw_packet *packet;
    rw_arena *arena;
    finder *finders;
} locator;

static void destroy(gpointer data) {
    rw_cells *cells = data;
    rw_arena_destroy(cells->arena);
    pthread_mutex_destroy(&cells->lock);
}

rw_cells *rw_cells_create(rw_arena *arena, const rw_ir_field *field, const rw_kernel *terms) {
    rw_cells *cells = RW_NEW(arena, rw_cells);
    *cells = (rw_cells){.field = field,
                        .terms = terms,
                        .blends = RW_NEW_ARRAY(arena, rw_ir_blend, field->parts.count),
                        .uniforms = RW_NEW_ARRAY(arena, rw_word, field->uniforms.count),
                        .arena = rw_arena_create()};
    uint32_t *slots = RW_NEW_ARRAY(arena, uint32_t, field->slot_count);
    cells->root.slots = slots;
    for (uint32_t slot = 1; slot < field->slot_count; slot++) {
        slots[cells->root.count++] = slot;
    }
    RW_EACH (part, field->parts) {
        cells->root.work += part.slot ? part.work : 0;
    }
    pthread_mutex_init(&cells->lock, NULL);
    return rw_arena_adopt(arena, cells, destroy);
}

// With other uniforms a formula may be another kind of join than the code was written for, or none.
static rw_ir_blend measure(const rw_ir_part *part, const rw_word *uniforms) {
    rw_ir_blend blend = rw_ir_measure_blend(part->formula, uniforms);
    const rw_ir_blend *usual = &part->blend;
    bool is_alike = blend.sense == usual->sense && blend.signs[0] == usual->signs[0] &&
                    blend.changes_zero <= usual->changes_zero &&
                    !(usual->selectors[0] & ~blend.selectors[0]) &&
                    !(usual->selectors[1] & ~blend.selectors[1]);
    return is_alike ? blend : (rw_ir_blend){0};
}

void rw_cells_prepare(rw_cells *cells, const rw_word *uniforms) {
    const rw_ir_field *field = cells->field;
    bool is_same = cells->is_prepared && !field->reads_textures;
    for (uint32_t i = 0; i < field->uniforms.count; i++) {
        is_same &= cells->uniforms[i].u == uniforms[field->uniforms.items[i]].u;
        cells->uniforms[i] = uniforms[field->uniforms.items[i]];
    }
    if (is_same) {
        return;
    }
    const rw_ir_part *last = NULL;
    for (const rw_ir_part *part = field->parts.items;
         part < field->parts.items + field->parts.count; part++) {
        rw_ir_blend *blend = &cells->blends[part - field->parts.items];
        *blend = part->blend;
        if (part->formula) {
            *blend = last && rw_ir_is_same_formula(last->formula, part->formula)
                         ? cells->blends[last - field->parts.items]
                         : measure(part, uniforms);
            last = part;
        }
    }
    rw_arena_destroy(cells->arena);
    cells->arena = rw_arena_create();
    cells->bytes = 0;
    cells->root.children = NULL;
    cells->root.saving = 0;
    cells->root.is_taken = false;
    cells->is_prepared = true;
}

static uint32_t shift_at(uint32_t depth) {
    return (32 - depth * BITS_OF_LEVEL) % 32;
}

// A coordinate was cut towards zero, so its cell reaches one unit further.
static void list_boxes(const finder *state, rw_lane_values *boxes) {
    uint32_t shift = shift_at(state->depth + 1);
    for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
        int64_t corner = state->point[axis] >> shift >> BITS_OF_LEVEL << BITS_OF_LEVEL;
        for (uint32_t child = 0; child < CHILDREN; child++) {
            int64_t low = ((corner + (child >> axis * BITS_OF_LEVEL) % SIDE) << shift) - ORIGIN - 1;
            int64_t high = low + ((int64_t)1 << shift) + 1;
            boxes[2 * (size_t)axis][child].f =
                low < -RW_FIELD_REACH ? -INFINITY : (float)low * RW_FIELD_UNIT;
            boxes[2 * axis + 1][child].f =
                high > RW_FIELD_REACH ? INFINITY : (float)high * RW_FIELD_UNIT;
        }
    }
}

// NULL once the cells have all the memory that they may.
static cell *make_children(rw_cells *cells, const cell *parent, const rw_choice *choice) {
    size_t total = 0;
    for (uint32_t i = 0; i < parent->count; i++) {
        total += (size_t)__builtin_popcountll(choice->needs[parent->slots[i]]);
    }
    pthread_mutex_lock(&cells->lock);
    cells->bytes += CHILDREN * sizeof(cell) + total * sizeof(uint32_t);
    bool has_room = cells->bytes <= MOST_BYTES;
    cell *children = has_room ? RW_NEW_ARRAY(cells->arena, cell, CHILDREN) : NULL;
    uint32_t *slots = has_room ? RW_NEW_ARRAY(cells->arena, uint32_t, total) : NULL;
    pthread_mutex_unlock(&cells->lock);
    for (uint32_t child = 0; has_room && child < CHILDREN; child++) {
        children[child].slots = slots;
        children[child].work = choice->work[child];
        for (uint32_t i = 0; i < parent->count; i++) {
            if (choice->needs[parent->slots[i]] >> child & 1) {
                slots[children[child].count++] = parent->slots[i];
            }
        }
        slots += children[child].count;
    }
    return children;
}

// Of the cell at the end of the path.
static void divide(const finder *state, const rw_packet *packet) {
    rw_cells *cells = state->cells;
    cell *parent = state->path[state->depth];
    if (atomic_exchange(&parent->is_taken, true) || state->depth == LEVELS) {
        return;
    }
    rw_lane_values boxes[2 * RW_FIELD_AXES];
    list_boxes(state, boxes);
    g_autofree rw_lanes *needs = g_new0(rw_lanes, cells->field->slot_count);
    for (uint32_t i = 0; i < parent->count; i++) {
        needs[parent->slots[i]] = ~(rw_lanes)0;
    }
    rw_choice choice = {.field = cells->field,
                        .blends = cells->blends,
                        .terms = cells->terms,
                        .packet = {.uniforms = packet->uniforms,
                                   .textures = packet->textures,
                                   .turns_left = RW_DEFAULT_GPU_LOOP_LIMIT,
                                   .cancel_flag = packet->cancel_flag},
                        .boxes = (const rw_lane_values *)boxes,
                        .needs = needs};
    rw_choose_steps(&choice);
    atomic_store_explicit(&parent->children, make_children(cells, parent, &choice),
                          memory_order_release);
}

static cell *descend(finder *state, const uint32_t *point) {
    uint32_t moved = 0;
    for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
        moved |= point[axis] ^ state->point[axis];
        state->point[axis] = point[axis];
    }
    uint32_t depth = moved ? (uint32_t)__builtin_clz(moved) / BITS_OF_LEVEL : LEVELS;
    depth = MIN(depth, state->depth);
    cell *found = state->path[depth];
    for (cell *children;
         (children = atomic_load_explicit(&found->children, memory_order_acquire));) {
        uint32_t shift = shift_at(++depth);
        uint32_t child = (point[0] >> shift) % SIDE + (point[1] >> shift) % SIDE * SIDE +
                         (point[2] >> shift) % SIDE * SIDE * SIDE;
        found = &children[child];
        state->path[depth] = found;
    }
    state->depth = depth;
    return found;
}

// Of the lanes up to the last that is wanted, those in the cell at the end of the path.
static rw_lanes lanes_within(const finder *state, const rw_lane_values *places, rw_lanes wanted) {
    const rw_uint4 weights = {1, 2, 4, 8};
    uint32_t kept = state->depth ? UINT32_MAX << shift_at(state->depth) : 0;
    rw_lanes within = 0;
    for (uint32_t half = 0; half < 2 && wanted >> half * 32; half++) {
        uint32_t some = (uint32_t)(wanted >> half * 32);
        rw_uint4 bits = {0};
        rw_uint4 weight = weights;
        for (uint32_t lane = half * 32; some; lane += RW_SIMD_LANES, some >>= RW_SIMD_LANES) {
            rw_uint4 moved = {0};
            for (uint32_t axis = 0; axis < RW_FIELD_AXES; axis++) {
                moved |= (*(const rw_uint4 *)&places[axis][lane] + ORIGIN) ^ state->point[axis];
            }
            bits |= (rw_uint4)((moved & kept) == 0) & weight;
            weight <<= RW_SIMD_LANES;
        }
        within |= (rw_lanes)(bits[0] | bits[1] | bits[2] | bits[3]) << half * 32;
    }
    return within;
}

static void link_steps(finder *state) {
    uint32_t end = state->cells->field->slot_count;
    for (uint32_t slot = state->first_slot; slot != end;) {
        uint32_t next = state->steps[slot].u;
        state->steps[slot].u = 0;
        slot = next;
    }
    uint32_t *link = &state->first_slot;
    for (uint32_t i = 0; state->touched_count == 1 && i < state->touched[0]->count; i++) {
        *link = state->touched[0]->slots[i];
        link = &state->steps[*link].u;
    }
    for (uint32_t k = 0; state->touched_count > 1 && k < state->touched_count; k++) {
        const cell *one = state->touched[k];
        for (uint32_t i = 0; i < one->count; i++) {
            state->bits[one->slots[i] / 64] |= (uint64_t)1 << one->slots[i] % 64;
        }
    }
    for (uint32_t word = 0; state->touched_count > 1 && word <= end / 64; word++) {
        for (; state->bits[word]; state->bits[word] &= state->bits[word] - 1) {
            *link = word * 64 + (uint32_t)__builtin_ctzll(state->bits[word]);
            link = &state->steps[*link].u;
        }
    }
    *link = end;
}

static bool is_worth_dividing(const finder *state, cell *visited, float width) {
    if (atomic_load_explicit(&visited->is_taken, memory_order_relaxed)) {
        return false;
    }
    if (state->cells->field->is_eager) {
        return visited->work > 0 && state->depth + 2 < LEVELS;
    }
    float saving = atomic_load_explicit(&visited->saving, memory_order_relaxed);
    float more = SHARE_SAVED * visited->work * width - (float)(COST_OF_CELL * state->touched_count);
    if (saving > 0 || more > 0) {
        atomic_store_explicit(&visited->saving, saving + more, memory_order_relaxed);
    }
    return saving + more > COST_OF_DIVIDING * visited->work && more > 0;
}

static void keep_account(finder *state, float width) {
    float work = 0;
    for (uint32_t i = 0; i < state->touched_count; i++) {
        work = MAX(work, state->touched[i]->work);
    }
    state->balance +=
        width * (state->cells->root.work - work) - (float)(COST_OF_CELL * state->touched_count);
    if (++state->calls % CALLS_JUDGED) {
        return;
    }
    if (state->balance < 0 && !state->cells->field->is_eager) {
        state->rest = CALLS_OF_REST;
        state->touched[0] = &state->cells->root;
        state->touched_count = 1;
        link_steps(state);
    }
    state->balance = 0;
}

// A cell is judged by how many the packet before touched, which is usually as many.
static uint32_t locate(rw_locator *base, uint32_t field, const rw_lane_values *places,
                       rw_lanes lanes) {
    const locator *own = (const locator *)base;
    finder *state = &own->finders[field];
    if (state->rest) {
        state->rest--;
        return 0;
    }
    float width = lanes ? (float)(RW_MAX_LANES - __builtin_clzll(lanes)) / USUAL_LANES : 0;
    uint32_t count = 0;
    bool is_same = true;
    while (lanes) {
        uint32_t lane = (uint32_t)__builtin_ctzll(lanes);
        const uint32_t point[] = {places[0][lane].u + ORIGIN, places[1][lane].u + ORIGIN,
                                  places[2][lane].u + ORIGIN};
        cell *found = descend(state, point);
        if (is_worth_dividing(state, found, width)) {
            divide(state, own->packet);
            found = descend(state, point);
        }
        lanes &= ~lanes_within(state, places, lanes);
        is_same &= state->touched[count] == found;
        state->touched[count++] = found;
    }
    if (!is_same || count != state->touched_count) {
        state->touched_count = count;
        link_steps(state);
    }
    keep_account(state, width);
    return 0;
}

void rw_begin_locating(rw_packet *packet, rw_cells_list fields) {
    if (!fields.count) {
        return;
    }
    rw_arena *arena = rw_arena_create();
    locator *own = RW_NEW(arena, locator);
    const rw_word **steps = RW_NEW_ARRAY(arena, const rw_word *, fields.count);
    *own = (locator){{locate}, packet, arena, RW_NEW_ARRAY(arena, finder, fields.count)};
    for (uint32_t i = 0; i < fields.count; i++) {
        uint32_t count = fields.items[i]->field->slot_count;
        own->finders[i] = (finder){.cells = fields.items[i],
                                   .steps = RW_NEW_ARRAY(arena, rw_word, count + 1),
                                   .bits = RW_NEW_ARRAY(arena, uint64_t, count / 64 + 1),
                                   .first_slot = count,
                                   .path = {&fields.items[i]->root}};
        steps[i] = own->finders[i].steps;
    }
    packet->locator = &own->locator;
    packet->steps = steps;
}

void rw_end_locating(rw_packet *packet) {
    if (packet->locator) {
        rw_arena_destroy(((locator *)packet->locator)->arena);
    }
}
