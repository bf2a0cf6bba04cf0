// Two convex shapes are apart if they are along some axis. For triangles it is enough to try their
// normals, the normals of their edges, and the cross products of those edges.
#include "mesh/clash.h"

#define SHARPEST_FOLD 0.03 // as a sine

// A segment is a triangle whose last two points are one.
typedef struct {
    rw_vector points[3];
    rw_vector normal;
    uint32_t edge_count;
} shape;

static bool separates(rw_vector axis, const shape *a, const shape *b, double margin) {
    double own[3];
    double other[3];
    for (uint32_t i = 0; i < 3; i++) {
        own[i] = rw_dot(axis, a->points[i]);
        other[i] = rw_dot(axis, b->points[i]);
    }
    double above = MIN(MIN(own[0], own[1]), own[2]) - MAX(MAX(other[0], other[1]), other[2]);
    double below = MIN(MIN(other[0], other[1]), other[2]) - MAX(MAX(own[0], own[1]), own[2]);
    double gap = MAX(above, below);
    return gap > 0 && gap * gap > margin * margin * rw_square(axis);
}

static rw_vector edge_of(const shape *whole, uint32_t edge) {
    return rw_subtract(whole->points[(edge + 1) % 3], whole->points[edge]);
}

static bool are_apart(const shape *a, const shape *b, double margin) {
    for (uint32_t i = 0; i < a->edge_count; i++) {
        if (separates(rw_cross(a->normal, edge_of(a, i)), a, b, margin)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        if (separates(rw_cross(b->normal, edge_of(b, i)), a, b, margin)) {
            return true;
        }
    }
    if (separates(b->normal, a, b, margin) || separates(a->normal, a, b, margin)) {
        return true;
    }
    for (uint32_t i = 0; i < 3 * a->edge_count; i++) {
        rw_vector edge = edge_of(a, i / 3);
        if (separates(rw_cross(edge, edge_of(b, i % 3)), a, b, margin) ||
            (i % 3 == 0 && separates(rw_cross(edge, b->normal), a, b, margin))) {
            return true;
        }
    }
    return false;
}

static shape shape_of(const rw_facet *facet) {
    return (shape){{facet->places[0], facet->places[1], facet->places[2]}, facet->normal, 3};
}

// Triangles that share a vertex meet elsewhere only if the far edge of one meets the other.
static bool far_edge_meets(const rw_facet *own, uint32_t shared, const rw_facet *other,
                           double margin) {
    rw_vector end = own->places[(shared + 2) % 3];
    const shape edge = {{own->places[(shared + 1) % 3], end, end}, own->normal, 1};
    const shape triangle = shape_of(other);
    return !are_apart(&edge, &triangle, margin);
}

// Most such pairs are parted by the plane through that vertex that lies midway between them.
static bool lean_apart(const rw_facet *a, uint32_t own, const rw_facet *b, uint32_t other,
                       double margin) {
    const rw_vector ways[] = {rw_subtract(a->places[(own + 1) % 3], a->places[own]),
                              rw_subtract(a->places[(own + 2) % 3], a->places[own]),
                              rw_subtract(a->places[own], b->places[(other + 1) % 3]),
                              rw_subtract(a->places[own], b->places[(other + 2) % 3])};
    rw_vector axis = {0};
    for (uint32_t i = 0; i < 4; i++) {
        axis = rw_add(axis, rw_scale(ways[i], 1 / sqrtf((float)rw_square(ways[i]))));
    }
    double least = INFINITY;
    for (uint32_t i = 0; i < 4; i++) {
        least = MIN(least, rw_dot(axis, ways[i]));
    }
    return least > 0 && least * least > margin * margin * rw_square(axis);
}

// Those that share an edge do so only if one is folded flat onto the other.
static bool is_folded(const rw_facet *a, uint32_t tip, const rw_facet *b, double margin) {
    double edge = rw_square(rw_subtract(a->places[(tip + 1) % 3], a->places[(tip + 2) % 3]));
    double own = rw_square(a->normal);
    double other = rw_square(b->normal);
    double sine_squared = rw_square(rw_cross(a->normal, b->normal)) / (own * other);
    double height_squared = MIN(own, other) / edge;
    return sine_squared < SHARPEST_FOLD * SHARPEST_FOLD ||
           sine_squared * height_squared < margin * margin;
}

bool rw_do_clash(const rw_facet *a, const rw_facet *b, double margin) {
    uint32_t shared = 0;
    uint32_t own = 0; // the sum of those corners
    uint32_t other = 0;
    for (uint32_t i = 0; i < 3; i++) {
        for (uint32_t j = 0; j < 3; j++) {
            bool is_shared = a->vertices[i] == b->vertices[j];
            shared += is_shared;
            own += is_shared * i;
            other += is_shared * j;
        }
    }
    if (shared == 1) {
        return !lean_apart(a, own, b, other, margin) &&
               (far_edge_meets(a, own, b, margin) || far_edge_meets(b, other, a, margin));
    }
    if (shared) {
        return shared == 3 ||
               (rw_dot(a->normal, b->normal) < 0 && is_folded(a, 3 - own, b, margin));
    }
    const shape first = shape_of(a);
    const shape second = shape_of(b);
    return !are_apart(&first, &second, margin);
}
