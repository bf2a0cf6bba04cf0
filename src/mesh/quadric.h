// A sum of squared distances from planes, as a function of a point.
#ifndef RW_MESH_QUADRIC_H
#define RW_MESH_QUADRIC_H

#include "base/geometry.h"

typedef struct rw_symmetric {
    double xx, xy, xz, yy, yz, zz;
} rw_symmetric;

// At p it is p·(square p) + 2 linear·p + constant.
typedef struct rw_quadric {
    rw_symmetric square;
    rw_vector linear;
    double constant;
} rw_quadric;

static inline rw_quadric rw_plane_quadric(rw_vector normal, rw_vector point, double weight) {
    rw_vector weighted = rw_scale(normal, weight);
    double offset = -rw_dot(normal, point);
    return (rw_quadric){{weighted.x * normal.x, weighted.x * normal.y, weighted.x * normal.z,
                         weighted.y * normal.y, weighted.y * normal.z, weighted.z * normal.z},
                        rw_scale(weighted, offset),
                        weight * offset * offset};
}

static inline void rw_add_quadric(rw_quadric *sum, const rw_quadric *more) {
    sum->square.xx += more->square.xx;
    sum->square.xy += more->square.xy;
    sum->square.xz += more->square.xz;
    sum->square.yy += more->square.yy;
    sum->square.yz += more->square.yz;
    sum->square.zz += more->square.zz;
    sum->linear = rw_add(sum->linear, more->linear);
    sum->constant += more->constant;
}

static inline rw_vector rw_apply(const rw_symmetric *m, rw_vector p) {
    return (rw_vector){m->xx * p.x + m->xy * p.y + m->xz * p.z,
                       m->xy * p.x + m->yy * p.y + m->yz * p.z,
                       m->xz * p.x + m->yz * p.y + m->zz * p.z};
}

static inline double rw_quadric_error(const rw_quadric *quadric, rw_vector point) {
    return rw_dot(point, rw_add(rw_apply(&quadric->square, point), rw_scale(quadric->linear, 2))) +
           quadric->constant;
}

// With a spring of that stiffness, as a share of the planes' weight, so that there always is one.
static inline rw_symmetric rw_damped_inverse(rw_symmetric m, double stiffness) {
    double spring = stiffness * (m.xx + m.yy + m.zz) + 1e-12;
    m.xx += spring;
    m.yy += spring;
    m.zz += spring;
    rw_vector first = {m.yy * m.zz - m.yz * m.yz, m.xz * m.yz - m.xy * m.zz,
                       m.xy * m.yz - m.xz * m.yy};
    double scale = 1 / rw_dot((rw_vector){m.xx, m.xy, m.xz}, first);
    return (rw_symmetric){first.x * scale,
                          first.y * scale,
                          first.z * scale,
                          (m.xx * m.zz - m.xz * m.xz) * scale,
                          (m.xy * m.xz - m.xx * m.yz) * scale,
                          (m.xx * m.yy - m.xy * m.xy) * scale};
}

// The way from a point to the least error, with the spring pulling back to that point.
static inline rw_vector rw_way_down(const rw_quadric *quadric, const rw_symmetric *inverse,
                                    rw_vector from) {
    return rw_scale(rw_apply(inverse, rw_add(rw_apply(&quadric->square, from), quadric->linear)),
                    -1);
}

#endif
