// The field is sampled a little way from the crease, in each direction in which one face rises
// above another. Whether the crease is convex or concave, each face then decides some sample.
#include "mesh/crease.h"

enum {
    MOST_SAMPLES = 1 + RW_MOST_FACES * (RW_MOST_FACES - 1),
    MOST_CORRECTIONS = 3
};

// In cells.
#define STEP 0.1
#define DEPTH 0.005
#define ON_SURFACE 0.002
#define LARGEST_CORRECTION 0.4
#define SMALL_CORRECTION 0.03 // which leaves an error that does not matter
#define LARGEST_MISS 0.01

bool rw_meet_planes(rw_crease *crease, double reach) {
    rw_vector start = crease->place;
    rw_quadric sum = {0};
    for (const rw_plane *plane = crease->planes; plane < crease->planes + crease->count; plane++) {
        const rw_quadric own = rw_plane_quadric(
            plane->normal, rw_scale(plane->normal, -rw_height_above(*plane, start)), 1);
        rw_add_quadric(&sum, &own);
    }
    const rw_symmetric inverse = rw_damped_inverse(sum.square, 1e-5);
    rw_vector way = rw_way_down(&sum, &inverse, (rw_vector){0});
    way = rw_add(way, rw_way_down(&sum, &inverse, way));
    crease->place = rw_add(start, way);
    return rw_square(way) < reach * reach &&
           rw_quadric_error(&sum, way) < LARGEST_MISS * LARGEST_MISS;
}

typedef struct {
    rw_vector points[MOST_SAMPLES]; // the crease itself is first
    rw_slope slopes[MOST_SAMPLES];
    uint32_t count;
    double tolerance; // of the squared difference between normals of one face
} survey;

static void look_around(const rw_volume *volume, const rw_crease *crease, survey *found) {
    found->points[0] = crease->place;
    found->count = 1;
    found->tolerance = INFINITY;
    // At a corner that is partly concave, a sample on the surface would be a tie between two faces.
    rw_vector centre = crease->place;
    for (uint32_t i = 0; crease->count > 2 && i < crease->count; i++) {
        centre = rw_subtract(centre, rw_scale(crease->planes[i].normal, DEPTH));
    }
    for (uint32_t i = 0; i < crease->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            rw_vector between = rw_subtract(crease->planes[i].normal, crease->planes[j].normal);
            rw_vector step = rw_scale(between, STEP / rw_length(between));
            found->points[found->count++] = rw_add(centre, step);
            found->points[found->count++] = rw_subtract(centre, step);
            found->tolerance = MIN(found->tolerance, rw_square(between) / 9);
        }
    }
    rw_sample_slopes(volume, found->points, found->slopes, found->count);
}

// Returns whether every face was seen.
static bool correct_planes(rw_crease *crease, const survey *found) {
    double misses[RW_MOST_FACES] = {found->tolerance, found->tolerance, found->tolerance,
                                    found->tolerance};
    const rw_crease old = *crease;
    uint32_t seen = 0;
    for (uint32_t i = 1; i < found->count; i++) {
        double steepness = rw_length(found->slopes[i].gradient);
        rw_vector normal = rw_scale(found->slopes[i].gradient, 1 / steepness);
        const rw_plane plane = {normal, rw_dot(normal, found->points[i]) -
                                            found->slopes[i].value / steepness};
        for (uint32_t face = 0; face < old.count; face++) {
            double miss = rw_square(rw_subtract(normal, old.planes[face].normal));
            if (miss < misses[face] &&
                fabs(rw_height_above(plane, old.place)) < LARGEST_CORRECTION) {
                misses[face] = miss;
                crease->planes[face] = plane;
                seen |= 1U << face;
            }
        }
    }
    return seen == (1U << old.count) - 1;
}

// The tip of a cone has no faces to see, but all around it is on one side of the surface.
static bool is_tip(const survey *found) {
    uint32_t inside = 0;
    double least = INFINITY;
    for (uint32_t i = 1; i < found->count; i++) {
        inside += found->slopes[i].value < 0;
        least = MIN(least, fabs(found->slopes[i].value));
    }
    return (inside == 0 || inside == found->count - 1) && isfinite(least) &&
           fabs(found->slopes[0].value) < least * LARGEST_MISS / STEP;
}

bool rw_confirm_crease(const rw_volume *volume, rw_crease *crease) {
    for (uint32_t i = 0; i < MOST_CORRECTIONS; i++) {
        survey found;
        look_around(volume, crease, &found);
        rw_crease corrected = *crease;
        if (!correct_planes(&corrected, &found)) {
            return crease->count > 2 && is_tip(&found);
        }
        if (!rw_meet_planes(&corrected, LARGEST_CORRECTION)) {
            return false;
        }
        double correction = rw_distance(corrected.place, crease->place);
        bool is_on_surface = fabs(found.slopes[0].value) <
                             (ON_SURFACE + volume->inset / 4) * rw_length(found.slopes[1].gradient);
        // Planes that were right are kept, since an exact distance is rounded beside a corner.
        *crease = is_on_surface && correction < DEPTH && crease->count > 2 ? *crease : corrected;
        if (is_on_surface && correction < SMALL_CORRECTION) {
            return true;
        }
    }
    return false;
}
