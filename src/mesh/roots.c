#include "mesh/roots.h"

enum {
    AT_ONCE = 512,
    MOST_STEPS = 40,
    // Later, every second step halves the bracket, which ends the search on any field.
    TRUSTING_STEPS = 6
};

// In cells.
#define LARGEST_MISS 0.02 // of a plane that the gradient gives
#define THIN 0.9

typedef struct {
    double low, high, at; // shares of the edge
    double inner, outer;
    double last_at, last_value;
} bracket;

static double halve(const bracket *root) {
    return (root->low + root->high) / 2;
}

// The secant through the last two values is exact on a flat face, whatever the far end's value is.
// Returns whether the search is over.
static bool narrow(bracket *root, double value, uint32_t step, double tolerance) {
    double secant = root->at - value * (root->at - root->last_at) / (value - root->last_value);
    double at = root->at;
    root->last_at = at;
    root->last_value = value;
    *(value < 0 ? &root->low : &root->high) = at;
    *(value < 0 ? &root->inner : &root->outer) = value;
    bool is_near = fabs(secant - at) < tolerance &&
                   fabs(value) < 1e-2 * (root->outer - root->inner + fabs(value)) + tolerance &&
                   isfinite(root->outer - root->inner);
    if (is_near) {
        return true;
    }
    bool is_usable =
        secant > root->low && secant < root->high && (step < TRUSTING_STEPS || step % 2);
    root->at = is_usable ? secant : halve(root);
    return root->high - root->low < tolerance;
}

static rw_vector point_on(const rw_crossing *crossing, double share) {
    return rw_add(crossing->inside, rw_scale(crossing->way, share));
}

static bracket begin(const rw_crossing *crossing) {
    double share = crossing->inner / ((double)crossing->inner - crossing->outer);
    bool is_nearer_inside = share < 0.5;
    return (bracket){0,
                     1,
                     share > 0.01 && share < 0.99 ? share : 0.5,
                     crossing->inner,
                     crossing->outer,
                     !is_nearer_inside,
                     is_nearer_inside ? crossing->inner : crossing->outer};
}

static void solve(const rw_volume *volume, const rw_crossing *crossings, bracket *roots,
                  uint32_t count) {
    uint32_t open[AT_ONCE];
    rw_vector points[AT_ONCE];
    float values[AT_ONCE];
    for (uint32_t i = 0; i < count; i++) {
        roots[i] = begin(&crossings[i]);
        open[i] = i;
    }
    for (uint32_t step = 0; step < MOST_STEPS && count; step++) {
        for (uint32_t i = 0; i < count; i++) {
            points[i] = point_on(&crossings[open[i]], roots[open[i]].at);
        }
        rw_sample_values(volume, points, values, count);
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            open[left] = open[i];
            left += !narrow(&roots[open[i]], values[i], step, volume->inset / 32);
        }
        count = left;
    }
}

// The normal is taken just inside, since on the surface itself many formulas have a corner.
bool rw_find_roots(const rw_volume *volume, const rw_crossing *crossings, rw_vertex *vertices,
                   uint32_t count) {
    bracket roots[AT_ONCE];
    rw_vector points[AT_ONCE];
    rw_slope slopes[AT_ONCE];
    bool is_cut = false;
    for (uint32_t first = 0; first < count; first += AT_ONCE) {
        uint32_t taken = MIN(count - first, AT_ONCE);
        solve(volume, crossings + first, roots, taken);
        for (uint32_t i = 0; i < taken; i++) {
            points[i] = point_on(&crossings[first + i], roots[i].at - volume->inset / 2);
        }
        rw_sample_slopes(volume, points, slopes, taken);
        for (uint32_t i = 0; i < taken; i++) {
            rw_vertex *vertex = &vertices[first + i];
            double steepness = rw_length(slopes[i].gradient);
            vertex->place = point_on(&crossings[first + i],
                                     CLAMP(roots[i].at, volume->inset, 1 - volume->inset));
            vertex->face_count =
                isfinite(steepness) &&
                fabs(slopes[i].value) < (LARGEST_MISS + volume->inset) * steepness &&
                rw_dot(slopes[i].gradient, crossings[first + i].way) > 0;
            double height =
                slopes[i].value + rw_dot(slopes[i].gradient, rw_subtract(vertex->place, points[i]));
            vertex->faces[0] = (rw_face){rw_narrow(rw_scale(slopes[i].gradient, 1 / steepness)),
                                         (float)(height / steepness)};
            is_cut |= slopes[i].is_cut;
        }
    }
    return is_cut;
}

// From the surface, a step of nearly a cell inwards comes out through a face that looks the other
// way.
void rw_find_thin_walls(const rw_volume *volume, const rw_vector *points, uint32_t count,
                        rw_findings *findings) {
    g_autofree rw_slope *slopes = g_new(rw_slope, 3 * (size_t)count + 1);
    g_autofree rw_vector *probes = g_new(rw_vector, 2 * (size_t)count + 1);
    rw_sample_slopes(volume, points, slopes, count);
    size_t near = 0;
    for (uint32_t i = 0; i < count; i++) {
        double steepness = rw_length(slopes[i].gradient);
        if (isfinite(steepness) && fabs(slopes[i].value) < steepness) {
            rw_vector normal = rw_scale(slopes[i].gradient, 1 / steepness);
            probes[2 * near] = rw_subtract(
                points[i], rw_scale(normal, slopes[i].value / steepness + 2 * LARGEST_MISS));
            probes[2 * near + 1] = rw_subtract(probes[2 * near], rw_scale(normal, THIN));
            slopes[near++].gradient = normal;
        }
    }
    const rw_slope *found = slopes + near;
    rw_sample_slopes(volume, probes, slopes + near, 2 * near);
    for (size_t i = 0; i < near; i++, found += 2) {
        if (found[0].value < 0 && found[1].value > 0 &&
            rw_dot(rw_normalize(found[1].gradient), slopes[i].gradient) < -0.9 &&
            !findings->thin_places++) {
            findings->thin_place = probes[2 * i];
        }
    }
}
