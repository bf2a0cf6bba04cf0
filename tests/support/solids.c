#include "support/solids.h"

enum {
    STARTS = 5,
    GUESSES = 400,
    REFINEMENTS = 1200
};

static double across(rw_vector p) {
    return hypot(p.x, p.z);
}
static double beyond(double value, double half) {
    return fmax(fabs(value) - half, 0);
}

static bool near_segment(rw_vector p, rw_vector a, rw_vector b, double radius) {
    rw_vector run = rw_normalize(rw_subtract(b, a));
    bool is_beside = rw_dot(rw_subtract(p, a), run) > 0 && rw_dot(rw_subtract(p, b), run) < 0;
    return rw_distance(p, a) < radius || rw_distance(p, b) < radius ||
           (is_beside && rw_length(rw_cross(rw_subtract(p, a), run)) < radius);
}

// From an arc about +y in the plane of x and y.
static double from_arc(double x, double y, double radius, double half_angle) {
    double angle = CLAMP(atan2(x, y), -half_angle, half_angle);
    return hypot(x - radius * sin(angle), y - radius * cos(angle));
}

// Counts the edges that a ray crosses. The corners alternate between two radii, from +y.
static bool in_star(double x, double y, int corners, double outer, double inner) {
    bool is_inside = false;
    for (int i = 0; i < corners; i++) {
        double from = i % 2 ? inner : outer;
        double to = i % 2 ? outer : inner;
        rw_vector a = {from * sin(2 * G_PI * i / corners), from * cos(2 * G_PI * i / corners), 0};
        rw_vector b = {to * sin(2 * G_PI * (i + 1) / corners),
                       to * cos(2 * G_PI * (i + 1) / corners), 0};
        is_inside ^= (a.y > y) != (b.y > y) && x < a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    }
    return is_inside;
}

static bool sphere(rw_vector p) {
    return rw_length(p) < 0.9;
}
static bool plane(rw_vector p) {
    return (3 * p.x + 4 * p.y) / 5 < 0.2;
}
static bool box(rw_vector p) {
    return fabs(p.x) < 1 && fabs(p.y) < 0.6 && fabs(p.z) < 0.8;
}
static bool round_box(rw_vector p) {
    return rw_length((rw_vector){beyond(p.x, 0.7), beyond(p.y, 0.3), beyond(p.z, 0.5)}) < 0.3;
}
static bool torus(rw_vector p) {
    return pow(rw_dot(p, p) + 0.64 - 0.09, 2) < 4 * 0.64 * pow(across(p), 2);
}
static bool horseshoe(rw_vector p) {
    return hypot(from_arc(p.x, p.z, 0.8, 2.3), p.y) < 0.3;
}
static bool chain_link(rw_vector p) {
    return hypot(hypot(beyond(p.x, 0.5), p.z) - 0.6, p.y) < 0.3;
}
static bool capsule(rw_vector p) {
    return near_segment(p, (rw_vector){-0.6, -0.4, 0.1}, (rw_vector){0.5, 0.4, 0}, 0.4);
}
static bool cylinder(rw_vector p) {
    return across(p) < 0.6 && fabs(p.y) < 0.8;
}
static bool cone(rw_vector p) {
    return across(p) < 0.5 - p.y * 0.625 && fabs(p.y) < 0.8;
}
static bool bowl(rw_vector p) {
    return from_arc(across(p), -p.y, 1, 1.4) < 0.2;
}
static bool ellipsoid(rw_vector p) {
    return rw_length((rw_vector){p.x, p.y / 0.4, p.z / 0.7}) < 1;
}
static bool prism(rw_vector p) {
    return fabs(p.y) < 0.5 && in_star(p.x, p.z, 5, 0.9, 0.9);
}
static bool octahedron(rw_vector p) {
    return fabs(p.x) + fabs(p.y) + fabs(p.z) < 1.2;
}
static bool tetrahedron(rw_vector p) {
    return fmax(fmax(-p.x - p.y - p.z, -p.x + p.y + p.z), fmax(p.x - p.y + p.z, p.x + p.y - p.z)) <
           0.8;
}
static bool pyramid(rw_vector p) {
    return p.y > -0.6 && fmax(fabs(p.x), fabs(p.z)) < (0.6 - p.y) * 0.75;
}
static bool circle(rw_vector p) {
    return hypot(p.x, p.y) < 0.7;
}
static bool rectangle(rw_vector p) {
    return fabs(p.x) < 1 && fabs(p.y) < 0.6;
}
static bool segment(rw_vector p) {
    return near_segment((rw_vector){p.x, p.y, 0}, (rw_vector){-0.8, -0.5, 0},
                        (rw_vector){0.7, 0.5, 0}, 0.2);
}
static bool triangle(rw_vector p) {
    return p.y > -0.5 && p.x > -1 && p.x + p.y < 0.5;
}
static bool rhombus(rw_vector p) {
    return fabs(p.x) + fabs(p.y) / 0.6 < 1;
}
static bool trapezoid(rw_vector p) {
    return fabs(p.y) < 0.5 && fabs(p.x) < 0.7 + 0.8 * p.y;
}
static bool polygon(rw_vector p) {
    return in_star(p.x, p.y, 7, 1, 1);
}
static bool star(rw_vector p) {
    return in_star(p.x, p.y, 10, 1.2, 0.5);
}
static bool arc(rw_vector p) {
    return from_arc(p.x, p.y, 0.9, 2.2) < 0.2;
}
static bool wide_pie(rw_vector p) {
    return hypot(p.x, p.y) < 1 && fabs(atan2(p.x, p.y)) < 2.3;
}
static bool thin_pie(rw_vector p) {
    return hypot(p.x, p.y) < 1.2 && fabs(atan2(p.x, p.y)) < 0.6;
}
static bool lens(rw_vector p) {
    return hypot(p.x - 0.75, p.y) < 1.25 && hypot(p.x + 0.75, p.y) < 1.25;
}
static bool slab(rw_vector p) {
    return rhombus(p) && fabs(p.z) < 0.4;
}
static bool ring(rw_vector p) {
    return fabs(across(p) - 0.8) < 0.3 && fabs(p.y) < 0.5;
}
static bool shell(rw_vector p) {
    return fabs(rw_length(p) - 0.9) < 0.2;
}

static bool gyroid(rw_vector p) {
    p = rw_scale(p, G_PI);
    return fabs(sin(p.x) * cos(p.y) + sin(p.y) * cos(p.z) + sin(p.z) * cos(p.x)) <
           0.1 * sqrt(3) * G_PI;
}

static bool box_frame(rw_vector p) {
    const rw_vector corner = {1, 0.6, 0.8};
    p = (rw_vector){fabs(p.x), fabs(p.y), fabs(p.z)};
    return near_segment(p, corner, (rw_vector){-1, 0.6, 0.8}, 0.25) ||
           near_segment(p, corner, (rw_vector){1, -0.6, 0.8}, 0.25) ||
           near_segment(p, corner, (rw_vector){1, 0.6, -0.8}, 0.25);
}

static double from_ball_at(rw_vector p, double share) {
    return hypot(across(p), p.y + 0.5 - share) - 0.7 + 0.4 * share;
}

// Narrows down which of the balls comes nearest.
static bool round_cone(rw_vector p) {
    double low = 0;
    for (double span = 1; span > 1e-4;) {
        span /= 2;
        low += from_ball_at(p, low + span + 1e-7) < from_ball_at(p, low + span) ? span : 0;
    }
    return fmin(from_ball_at(p, low), from_ball_at(p, 1)) < 0;
}

const solid solids[] = {
    {"sdSphere(p, 0.9)", sphere, EXACT},
    {"sdPlane(p, vec3(3, 4, 0), 0.2)", plane, EXACT},
    {"sdBox(p, vec3(1.0, 0.6, 0.8))", box, EXACT},
    {"sdRoundBox(p, vec3(1.0, 0.6, 0.8), 0.3)", round_box, EXACT},
    {"sdBoxFrame(p, vec3(1.0, 0.6, 0.8), 0.25)", box_frame, EXACT_OUTSIDE},
    {"sdTorus(p, 0.8, 0.3)", torus, EXACT},
    {"sdHorseshoe(p, 0.8, 0.3, 2.3)", horseshoe, EXACT},
    {"sdLink(p, 0.6, 0.3, 0.5)", chain_link, EXACT},
    {"sdCapsule(p, vec3(-0.6, -0.4, 0.1), vec3(0.5, 0.4, 0), 0.4)", capsule, EXACT},
    {"sdCylinder(p, 0.6, 0.8)", cylinder, EXACT},
    {"sdCone(p, 1.0, 0.0, 0.8)", cone, EXACT},
    {"sdRoundCone(p, 0.7, 0.3, 0.5)", round_cone, EXACT},
    {"sdBowl(p, 1.0, 0.2, 1.4)", bowl, EXACT},
    {"sdEllipsoid(p, vec3(1.0, 0.4, 0.7))", ellipsoid, BOUND},
    {"sdPrism(p, 5, 0.9, 0.5)", prism, EXACT},
    {"sdOctahedron(p, 1.2)", octahedron, EXACT},
    {"sdTetrahedron(p, 0.8)", tetrahedron, EXACT},
    {"sdPyramid(p, 0.9, 0.6)", pyramid, EXACT},
    {"sdGyroid(p, 2.0, 0.1)", gyroid, BOUND},
    {"sdCircle(p.xy, 0.7)", circle, EXACT},
    {"sdRectangle(p.xy, vec2(1.0, 0.6))", rectangle, EXACT},
    {"opRound(sdSegment(p.xy, vec2(-0.8, -0.5), vec2(0.7, 0.5)), 0.2)", segment, EXACT},
    {"sdTriangle(p.xy, vec2(-1, -0.5), vec2(1, -0.5), vec2(-1, 1.5))", triangle, EXACT},
    {"sdTriangle(p.xy, vec2(1, -0.5), vec2(-1, -0.5), vec2(-1, 1.5))", triangle, EXACT},
    {"sdRhombus(p.xy, vec2(1.0, 0.6))", rhombus, EXACT},
    {"sdTrapezoid(p.xy, 0.3, 1.1, 0.5)", trapezoid, EXACT},
    {"sdPolygon(p.xy, 7, 1.0)", polygon, EXACT},
    {"sdStar(p.xy, 5, 1.2, 0.5)", star, EXACT},
    {"sdArc(p.xy, 0.9, 2.2) - 0.2", arc, EXACT},
    {"sdPie(p.xy, 1.0, 2.3)", wide_pie, EXACT},
    {"sdPie(p.xy, 1.2, 0.6)", thin_pie, EXACT},
    {"sdLens(p.xy, vec2(0.5, 1.0))", lens, EXACT},
    {"opExtrude(sdRhombus(p.xy, vec2(1.0, 0.6)), p.z, 0.4)", slab, EXACT},
    {"sdRectangle(opRevolve(p, 0.8), vec2(0.3, 0.5))", ring, EXACT},
    {"opShell(sdSphere(p, 0.9), 0.2)", shell, EXACT},
    {0},
};

static rw_vector random_offset(GRand *random, double reach) {
    return (rw_vector){g_rand_double_range(random, -reach, reach),
                       g_rand_double_range(random, -reach, reach),
                       g_rand_double_range(random, -reach, reach)};
}

// Each start guesses all over, and then creeps nearer with ever smaller moves.
double brute_distance(const solid *shape, rw_vector from, GRand *random) {
    bool is_inside = shape->contains(from);
    double least = INFINITY;
    for (uint32_t start = 0; start < STARTS; start++) {
        rw_vector best = {1e9, 0, 0};
        for (uint32_t i = 0; i < GUESSES + REFINEMENTS; i++) {
            bool is_guess = i < GUESSES || best.x == 1e9;
            rw_vector tried =
                is_guess
                    ? random_offset(random, 1.6)
                    : rw_add(best, random_offset(random, 0.6 * pow(1e-3, (double)(i - GUESSES) /
                                                                             REFINEMENTS)));
            if (rw_distance(tried, from) < rw_distance(best, from) &&
                shape->contains(tried) != is_inside) {
                best = tried;
            }
        }
        least = fmin(least, rw_distance(best, from));
    }
    return is_inside ? -least : least;
}
