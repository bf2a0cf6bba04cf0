// Judges a mesh as a slicer does, by its coordinates alone. None of this is the mesher's code.
#ifndef RW_TESTS_SURFACE_H
#define RW_TESTS_SURFACE_H

#include "base/geometry.h"
#include "raywalk/mesh.h"
#include "support/support.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_mesh, rw_mesh_destroy)

// Fails the test if it is refused.
rw_mesh *mesh_of(const char *text, rw_mesh_desc desc);
rw_vector corner_of(const rw_mesh_info *mesh, size_t corner);

// Whether an edge of one passes through the other, away from any corner that they share.
bool do_triangles_cross(const rw_vector *a, const rw_vector *b);
// Closed, manifold, of one orientation, with no flat triangle and none that cross. Gives the Euler
// characteristic.
int64_t assert_sound(const rw_mesh_info *mesh, const char *what);

#endif
