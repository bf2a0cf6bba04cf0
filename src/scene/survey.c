#include "scene/survey.h"

#include "base/geometry.h"
#include "scene/scene.h"

enum {
    FLOOR_POINTS = 1024,
    FLOOR_ROUNDS = 8,
    FIRST_GLOW_POINTS = 4096,
    LATER_GLOW_POINTS = 1024,
    GLOW_ROUNDS = 3,
    FOG_POINTS = 1 << 14,
    FOG_SCALES = 4
};

// An even sequence in the cube from -1 to 1, by the powers of the root of x^4 = x + 1.
static rw_vector spread(uint32_t number) {
    const double step = 0.8191725133961645;
    return (rw_vector){2 * fmod(0.5 + number * step, 1) - 1,
                       2 * fmod(0.5 + number * step * step, 1) - 1,
                       2 * fmod(0.5 + number * step * step * step, 1) - 1};
}

static rw_point narrowed(rw_vector point) {
    return (rw_point){(float)point.x, (float)point.y, (float)point.z};
}

static rw_vector point_of(rw_landing landing) {
    return (rw_vector){landing.x, landing.y, landing.z};
}

// Points from below land on the underside. Moved down and landed again, each slides to the bottom
// of its part.
double rw_find_lowest(const rw_field *field, rw_ball object, rw_vector up) {
    g_autofree rw_point *starts = g_new(rw_point, FLOOR_POINTS);
    g_autofree rw_landing *landings = g_new0(rw_landing, FLOOR_POINTS);
    double lowest = INFINITY;
    for (uint32_t round = 0; round < FLOOR_ROUNDS; round++) {
        for (uint32_t i = 0; i < FLOOR_POINTS; i++) {
            rw_vector from = landings[i].side != 0
                                 ? point_of(landings[i])
                                 : rw_add(object.middle, rw_scale(spread(i), object.radius));
            starts[i] = narrowed(rw_subtract(from, rw_scale(up, 2 * object.radius / (round + 1))));
        }
        bool has_landed = field->land(field, starts, landings, FLOOR_POINTS);
        for (uint32_t i = 0; has_landed && i < FLOOR_POINTS; i++) {
            rw_vector point = point_of(landings[i]);
            if (landings[i].side != 0 && rw_distance(point, object.middle) < 2 * object.radius) {
                lowest = fmin(lowest, rw_dot(point, up));
            }
        }
    }
    // Light that leaves glass needs a little room beneath it.
    return isfinite(lowest) ? lowest - 1e-3 * object.radius : 0;
}

// The first points start anywhere, and the later ones round those that found a glow.
static GArray *find_glowing_points(const rw_field *field, rw_ball view) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(rw_landing));
    g_autofree rw_point *starts = g_new(rw_point, FIRST_GLOW_POINTS);
    g_autofree rw_landing *landings = g_new(rw_landing, FIRST_GLOW_POINTS);
    for (uint32_t round = 0; round == 0 || (found->len && round < GLOW_ROUNDS); round++) {
        uint32_t count = round ? LATER_GLOW_POINTS : FIRST_GLOW_POINTS;
        for (uint32_t i = 0; i < count; i++) {
            static const double reaches[][4] = {{1, 1.5, 3, 12}, {0.01, 0.04, 0.16, 0.6}};
            rw_vector from =
                round ? point_of(g_array_index(found, rw_landing, i * found->len / count))
                      : view.middle;
            double reach = view.radius * reaches[round > 0][i % 4];
            starts[i] = narrowed(rw_add(from, rw_scale(spread(i + round * count), reach)));
        }
        bool has_landed = field->land(field, starts, landings, count);
        for (uint32_t i = 0; has_landed && i < count; i++) {
            if (landings[i].glow > 0 && isfinite(landings[i].glow)) {
                g_array_append_val(found, landings[i]);
            }
        }
    }
    return found;
}

// Each point belongs to the nearest seed. Gives the area that the balls show.
static double wrap_points(const GArray *points, const rw_vector *seeds, rw_glows *glows,
                          rw_vector *farthest) {
    rw_vector lows[RW_MAX_GLOWS];
    rw_vector highs[RW_MAX_GLOWS];
    uint32_t counts[RW_MAX_GLOWS] = {0};
    g_autofree uint8_t *owners = g_new0(uint8_t, points->len);
    double worst = -1;
    for (guint i = 0; i < points->len; i++) {
        rw_vector point = point_of(g_array_index(points, rw_landing, i));
        uint8_t own = 0;
        for (uint32_t other = 1; other < glows->count; other++) {
            own = rw_distance(point, seeds[other]) < rw_distance(point, seeds[own]) ? (uint8_t)other
                                                                                    : own;
        }
        lows[own] = counts[own] ? rw_least(lows[own], point) : point;
        highs[own] = counts[own]++ ? rw_greatest(highs[own], point) : point;
        glows->balls[own].middle = rw_scale(rw_add(lows[own], highs[own]), 0.5);
        *farthest = rw_distance(point, seeds[own]) > worst ? point : *farthest;
        worst = fmax(worst, rw_distance(point, seeds[own]));
        owners[i] = own;
    }
    for (guint i = 0; i < points->len; i++) {
        rw_landing landing = g_array_index(points, rw_landing, i);
        rw_ball *ball = &glows->balls[owners[i]];
        ball->radius = fmax(ball->radius, 1.05 * rw_distance(point_of(landing), ball->middle));
        glows->strengths[owners[i]] += 0.5 * landing.glow / counts[owners[i]];
    }
    double area = 0;
    for (uint32_t i = 0; i < glows->count; i++) {
        area += glows->balls[i].radius * glows->balls[i].radius;
    }
    return area;
}

// Each new seed is the point that is farthest from the others. More balls must be clearly tighter.
rw_glows rw_find_glows(const rw_field *field, rw_ball view) {
    g_autoptr(GArray) points = find_glowing_points(field, view);
    rw_vector seeds[RW_MAX_GLOWS + 1];
    rw_glows best = {0};
    double least = INFINITY;
    for (uint32_t count = 1; points->len && count <= RW_MAX_GLOWS; count++) {
        seeds[0] = point_of(g_array_index(points, rw_landing, 0));
        rw_glows glows = {.count = count};
        double area = wrap_points(points, seeds, &glows, &seeds[count]);
        if (area < 0.85 * least) {
            best = glows;
            least = area;
        }
    }
    for (uint32_t i = 0; i < best.count; i++) {
        best.balls[i].radius += 1e-3 * view.radius;
    }
    return best;
}

// Widens the box to the fog within another, and gives how far apart the samples were.
static rw_vector sample_fog(const rw_field *field, rw_vector low, rw_vector high, uint32_t count,
                            rw_fog_box *box) {
    g_autofree rw_point *places = g_new(rw_point, count);
    g_autofree float *densities = g_new(float, count);
    rw_vector half = rw_scale(rw_subtract(high, low), 0.5);
    for (uint32_t i = 0; i < count; i++) {
        rw_vector unit = spread(i);
        places[i] = narrowed(rw_add(
            low, (rw_vector){half.x * (unit.x + 1), half.y * (unit.y + 1), half.z * (unit.z + 1)}));
    }
    bool has_run = field->fog(field, places, densities, count);
    bool has_any = false;
    for (uint32_t i = 0; has_run && i < count; i++) {
        // What stops less light than this, all the way across, cannot be seen.
        if (densities[i] * rw_length(half) > 1e-3) {
            rw_vector point = {places[i].x, places[i].y, places[i].z};
            box->low = box->is_found ? rw_least(box->low, point) : point;
            box->high = box->is_found ? rw_greatest(box->high, point) : point;
            box->is_found = has_any = true;
        }
    }
    return rw_scale(half, has_any ? 2 / cbrt(count) : 0);
}

rw_fog_box rw_find_fog(const rw_field *field, rw_ball view) {
    rw_fog_box box = {0};
    rw_vector spacing = {0};
    double reach = 0;
    for (uint32_t scale = 0; scale < FOG_SCALES; scale++) {
        reach = view.radius * pow(3, scale);
        const rw_vector corner = {reach, reach, reach};
        spacing = rw_greatest(spacing, sample_fog(field, rw_subtract(view.middle, corner),
                                                  rw_add(view.middle, corner), FOG_POINTS, &box));
    }
    box.is_endless = rw_distance(box.low, box.high) > 1.8 * reach;
    // Twice, since the first look may have been far too coarse.
    for (int round = 0; box.is_found && !box.is_endless && round < 2; round++) {
        rw_vector margin = rw_scale(spacing, 2);
        spacing = sample_fog(field, rw_subtract(box.low, margin), rw_add(box.high, margin),
                             2 * FOG_POINTS, &box);
    }
    rw_vector margin = rw_scale(spacing, 2);
    box.low = rw_subtract(box.low, margin);
    box.high = rw_add(box.high, margin);
    return box;
}
