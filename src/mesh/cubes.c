#include "mesh/cubes.h"

enum {
    EDGES = 24, // of which half are used
    FACES = 6
};

// Anticlockwise, from outside the cube.
static uint32_t corner_of_face(uint32_t face, uint32_t place) {
    static const uint32_t around[2][4] = {{0, 2, 3, 1}, {0, 1, 3, 2}};
    uint32_t axis = face / 2;
    uint32_t bits = around[face % 2][place % 4];
    return face % 2 << axis | bits % 2 << (axis + 1) % 3 | bits / 2 << (axis + 2) % 3;
}

static uint32_t edge_of_face(uint32_t face, uint32_t place) {
    uint32_t from = corner_of_face(face, place);
    uint32_t to = corner_of_face(face, place + 1);
    return 3 * (from & to) + (from ^ to) / 2;
}

// A tip on a face that the loop crosses twice would lay a triangle into that face.
static rw_cube_loop follow(const uint32_t *next, uint32_t start, uint32_t *left) {
    uint32_t own = 0;
    uint32_t crowded = 0;
    for (uint32_t edge = start; !(own >> edge & 1); edge = next[edge]) {
        own |= 1U << edge;
    }
    for (uint32_t face = 0; face < FACES; face++) {
        uint32_t edges = 0;
        for (uint32_t place = 0; place < 4; place++) {
            edges |= 1U << edge_of_face(face, place);
        }
        crowded |= (own & edges) == edges ? edges : 0;
    }
    *left &= ~own;
    rw_cube_loop loop = {.count = (uint8_t)__builtin_popcount(own), .needs_centre = own == crowded};
    uint32_t edge = loop.needs_centre ? start : (uint32_t)__builtin_ctz(own & ~crowded);
    for (uint32_t i = 0; i < loop.count; i++, edge = next[edge]) {
        loop.edges[i] = (uint8_t)edge;
    }
    return loop;
}

rw_cube_case rw_find_cube_case(uint32_t inside) {
    uint32_t next[EDGES] = {0};
    uint32_t left = 0;
    for (uint32_t i = 0; i < 4 * FACES; i++) {
        uint32_t face = i / 4;
        uint32_t last = i;
        while (!(inside >> corner_of_face(face, i) & 1) &&
               inside >> corner_of_face(face, last + 1) & 1) {
            last++;
        }
        if (last > i) {
            next[edge_of_face(face, i)] = edge_of_face(face, last);
            left |= 1U << edge_of_face(face, i);
        }
    }
    rw_cube_case found = {0};
    while (left) {
        found.loops[found.count++] = follow(next, (uint32_t)__builtin_ctz(left), &left);
    }
    return found;
}
