#include "mesh/extract.h"

#include "base/arena.h"
#include "mesh/cubes.h"
#include "mesh/roots.h"

#include <string.h>

enum {
    BLOCK_SIDE = 4, // ranges are taken down to this many cells
    BLOCKS = RW_CHUNK_SIDE * RW_CHUNK_SIDE * RW_CHUNK_SIDE / (BLOCK_SIDE * BLOCK_SIDE * BLOCK_SIDE),
    ROW = RW_CHUNK_SIDE + 1,
    POINTS = ROW * ROW * ROW
};

// What is known of a point. The three lowest bits say which of its edges have a vertex.
enum {
    IS_SAMPLED = 1 << 3,
    IS_INSIDE = 1 << 4
};

typedef struct {
    uint32_t point; // its lowest
    uint32_t inside;
} cube;

struct rw_extractor {
    const rw_volume *volume;
    rw_arena *arena;
    rw_cube_case cases[RW_CUBE_CASES];
    rw_vector corner; // of the chunk
    rw_box blocks[BLOCKS];
    uint32_t block_count;
    uint8_t marks[POINTS];
    float values[POINTS];
    uint32_t numbers[POINTS][3]; // of the vertices on a point's edges
    RW_LIST(rw_vector) places;
    RW_LIST(uint32_t) points;
    RW_LIST(cube) cubes;
    RW_LIST(rw_crossing) crossings;
    RW_LIST(uint64_t) keys;
};

static const uint32_t strides[] = {1, ROW, ROW *ROW};

rw_extractor *rw_extractor_create(const rw_volume *volume) {
    rw_arena *arena = rw_arena_create();
    rw_extractor *extractor = RW_NEW(arena, rw_extractor);
    extractor->volume = volume;
    extractor->arena = arena;
    for (uint32_t inside = 0; inside < RW_CUBE_CASES; inside++) {
        extractor->cases[inside] = rw_find_cube_case(inside);
    }
    return extractor;
}

void rw_extractor_destroy(rw_extractor *extractor) {
    if (extractor) {
        rw_arena_destroy(extractor->arena);
    }
}

static uint32_t point_at(const rw_extractor *state, rw_vector place) {
    rw_vector own = rw_subtract(place, state->corner);
    return (uint32_t)(own.x + ROW * (own.y + ROW * own.z));
}

static rw_vector place_of(const rw_extractor *state, uint32_t point) {
    uint32_t row = point / ROW;
    uint32_t layer = row / ROW;
    return rw_add(state->corner, (rw_vector){point % ROW, row % ROW, layer});
}

static uint32_t corner_of(uint32_t point, uint32_t corner) {
    return point + (corner & 1) + (corner >> 1 & 1) * strides[1] + (corner >> 2) * strides[2];
}

// They come in Morton order, which keeps neighbouring triangles together.
static void find_blocks(rw_extractor *state, rw_box chunk) {
    rw_box parts[BLOCKS];
    rw_content contents[BLOCKS];
    state->blocks[0] = chunk;
    state->block_count = 1;
    for (uint32_t side = RW_CHUNK_SIDE; side > BLOCK_SIDE; side /= 2) {
        uint32_t count = 8 * state->block_count;
        for (uint32_t i = 0; i < count; i++) {
            parts[i] = rw_octant(state->blocks[i / 8], i % 8);
        }
        rw_classify_boxes(state->volume, parts, contents, count);
        state->block_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            if (contents[i] == RW_UNDECIDED) {
                state->blocks[state->block_count++] = parts[i];
            }
        }
    }
}

static void list_points(rw_extractor *state, rw_vector low) {
    uint32_t first = point_at(state, low);
    for (uint32_t z = 0; z <= BLOCK_SIDE; z++) {
        for (uint32_t y = 0; y <= BLOCK_SIDE; y++) {
            for (uint32_t x = 0; x <= BLOCK_SIDE; x++) {
                uint32_t point = first + x + y * strides[1] + z * strides[2];
                if (!state->marks[point]) {
                    state->marks[point] = IS_SAMPLED;
                    RW_PUSH(state->arena, state->points, point);
                    RW_PUSH(state->arena, state->places, rw_add(low, (rw_vector){x, y, z}));
                }
            }
        }
    }
}

// The point of each block that is nearest to the surface is also tried for a thin wall.
static void sample(rw_extractor *state, rw_findings *findings) {
    uint32_t ends[BLOCKS];
    rw_vector nearest[BLOCKS];
    memset(state->marks, 0, sizeof state->marks);
    state->points.count = state->places.count = 0;
    for (uint32_t i = 0; i < state->block_count; i++) {
        list_points(state, state->blocks[i].low);
        ends[i] = state->points.count;
    }
    g_autofree float *values = g_new(float, state->points.count);
    rw_sample_values(state->volume, state->places.items, values, state->places.count);
    for (uint32_t block = 0, i = 0; block < state->block_count; block++) {
        uint32_t best = i;
        for (; i < ends[block]; i++) {
            state->values[state->points.items[i]] = values[i];
            state->marks[state->points.items[i]] |= values[i] < 0 ? IS_INSIDE : 0;
            best = fabsf(values[i]) < fabsf(values[best]) ? i : best;
        }
        nearest[block] = state->places.items[best];
    }
    rw_find_thin_walls(state->volume, nearest, state->block_count, findings);
}

static void add_crossing(rw_extractor *state, uint32_t point, uint32_t axis) {
    rw_vector place = place_of(state, point);
    float near = state->values[point];
    float far = state->values[point + strides[axis]];
    state->marks[point] |= (uint8_t)(1 << axis);
    state->numbers[point][axis] = state->crossings.count;
    RW_PUSH(state->arena, state->crossings,
            near < 0 ? (rw_crossing){place, rw_axis(axis), near, far}
                     : (rw_crossing){rw_add(place, rw_axis(axis)), rw_scale(rw_axis(axis), -1), far,
                                     near});
    uint64_t key =
        ((uint64_t)place.x << RW_GRID_BITS | (uint64_t)place.y) << RW_GRID_BITS | (uint64_t)place.z;
    RW_PUSH(state->arena, state->keys, 4 * key + axis);
}

typedef struct {
    size_t centres, triangles;
} tally;

static void add_cube(rw_extractor *state, cube found, tally *needed) {
    const rw_cube_case *loops = &state->cases[found.inside];
    RW_PUSH(state->arena, state->cubes, found);
    for (const rw_cube_loop *loop = loops->loops; loop < loops->loops + loops->count; loop++) {
        needed->centres += loop->needs_centre;
        needed->triangles += loop->needs_centre ? loop->count : loop->count - 2U;
        for (uint32_t i = 0; i < loop->count; i++) {
            uint32_t point = corner_of(found.point, loop->edges[i] / 3);
            if (!(state->marks[point] >> loop->edges[i] % 3 & 1)) {
                add_crossing(state, point, loop->edges[i] % 3);
            }
        }
    }
}

// The bits of the four corners on a cube's lower side along x.
static uint32_t side_at(const rw_extractor *state, uint32_t point) {
    const uint8_t *marks = &state->marks[point];
    return (uint32_t)((marks[0] & IS_INSIDE) | (marks[strides[1]] & IS_INSIDE) << 2 |
                      (marks[strides[2]] & IS_INSIDE) << 4 |
                      (marks[strides[1] + strides[2]] & IS_INSIDE) << 6) /
           IS_INSIDE;
}

static tally find_cubes(rw_extractor *state) {
    tally needed = {0};
    state->cubes.count = state->crossings.count = state->keys.count = 0;
    for (uint32_t block = 0; block < state->block_count; block++) {
        uint32_t first = point_at(state, state->blocks[block].low);
        for (uint32_t row = 0; row < BLOCK_SIDE * BLOCK_SIDE; row++) {
            uint32_t point = first + row % BLOCK_SIDE * strides[1] + row / BLOCK_SIDE * strides[2];
            uint32_t lower = side_at(state, point);
            for (uint32_t x = 0; x < BLOCK_SIDE; x++, point++) {
                uint32_t upper = side_at(state, point + 1);
                uint32_t inside = lower | upper << 1;
                if (inside && inside != RW_CUBE_CASES - 1) {
                    add_cube(state, (cube){point, inside}, &needed);
                }
                lower = upper;
            }
        }
    }
    return needed;
}

static void add_triangle(rw_piece *piece, uint32_t a, uint32_t b, uint32_t c) {
    piece->triangles[piece->triangle_count++] = (rw_triangle){.vertices = {a, b, c}};
}

// A quadrilateral is cut along its shorter diagonal.
static void fill_loop(const rw_extractor *state, rw_piece *piece, uint32_t point,
                      const rw_cube_loop *loop) {
    uint32_t numbers[RW_LONGEST_LOOP + 1] = {0};
    rw_vector places[RW_LONGEST_LOOP];
    rw_vector sum = {0};
    for (uint32_t i = 0; i < loop->count; i++) {
        numbers[i] = state->numbers[corner_of(point, loop->edges[i] / 3)][loop->edges[i] % 3];
        places[i] = piece->vertices[numbers[i]].place;
        sum = rw_add(sum, places[i]);
    }
    numbers[loop->count] = numbers[0];
    if (loop->needs_centre) {
        for (uint32_t i = 0; i < loop->count; i++) {
            add_triangle(piece, piece->vertex_count, numbers[i], numbers[i + 1]);
        }
        piece->vertices[piece->vertex_count++] =
            (rw_vertex){.place = rw_scale(sum, 1.0 / loop->count), .is_unsure = true};
        return;
    }
    uint32_t tip = loop->count == 4 && rw_square(rw_subtract(places[1], places[3])) <
                                           rw_square(rw_subtract(places[0], places[2]));
    for (uint32_t i = tip + 1; i + 1 < loop->count + tip; i++) {
        add_triangle(piece, numbers[tip], numbers[i], numbers[i + 1]);
    }
}

rw_piece rw_extract(rw_extractor *extractor, rw_box chunk) {
    rw_piece piece = {.box = chunk};
    extractor->corner = chunk.low;
    find_blocks(extractor, chunk);
    if (!extractor->block_count) {
        return piece;
    }
    sample(extractor, &piece.findings);
    tally needed = find_cubes(extractor);
    piece.vertex_count = extractor->crossings.count;
    piece.vertices = g_new(rw_vertex, piece.vertex_count + needed.centres + 1);
    piece.triangles = g_new(rw_triangle, needed.triangles + 1);
    for (uint32_t i = 0; i < piece.vertex_count; i++) {
        piece.vertices[i] = (rw_vertex){.key = extractor->keys.items[i], .is_unsure = true};
    }
    piece.findings.is_cut = rw_find_roots(extractor->volume, extractor->crossings.items,
                                          piece.vertices, piece.vertex_count);
    RW_EACH (found, extractor->cubes) {
        const rw_cube_case *loops = &extractor->cases[found.inside];
        for (uint32_t i = 0; i < loops->count; i++) {
            fill_loop(extractor, &piece, found.point, &loops->loops[i]);
        }
    }
    return piece;
}
