// The cases of marching cubes, worked out from one rule: on a face, inside corners that are
// diagonally opposite stay apart.
//
// So the two cubes of a face agree, and the surface is a manifold. The loops of one cube then lie
// on different sides of a plane, wherever their vertices are. Each is filled with a cone, whose
// rays meet the cube's faces only once. So no two triangles cross.
#ifndef RW_MESH_CUBES_H
#define RW_MESH_CUBES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    RW_CUBE_CASES = 256,
    RW_LONGEST_LOOP = 9,
    RW_MOST_LOOPS = 4
};

// A cube's corner has a bit for each axis. An edge is 3 times its lower corner, and its axis.
typedef struct rw_cube_loop {
    uint8_t edges[RW_LONGEST_LOOP]; // anticlockwise from outside the solid
    uint8_t count;
    bool needs_centre; // for the cone's tip; otherwise the first edge has it
} rw_cube_loop;

typedef struct rw_cube_case {
    rw_cube_loop loops[RW_MOST_LOOPS];
    uint8_t count;
} rw_cube_case;

// `inside` has a bit for each corner.
rw_cube_case rw_find_cube_case(uint32_t inside);

#endif
