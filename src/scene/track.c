// Where a uniform is between its keys: on a cubic that never passes the values at either end.
#include "scene/camera_path.h"

#include <math.h>

// Past its ends a track repeats, or else its end keys stand in.
static rw_uniform_key key_at(const rw_uniform_track *track, double period, int64_t index) {
    int64_t count = track->keys.count;
    if (period == 0) {
        return track->keys.items[CLAMP(index, 0, count - 1)];
    }
    int64_t laps = (index + count) / count - 1;
    rw_uniform_key key = track->keys.items[index - laps * count];
    key.time += (double)laps * period;
    return key;
}

// The harmonic mean of the slopes on both sides, which is less than twice either.
static double slope_at(const rw_uniform_key around[3], uint32_t component) {
    double slopes[2];
    for (size_t i = 0; i < 2; i++) {
        slopes[i] = (around[i + 1].values[component] - around[i].values[component]) /
                    (around[i + 1].time - around[i].time);
    }
    slopes[0] = isnan(slopes[0]) ? slopes[1] : slopes[0];
    slopes[1] = isnan(slopes[1]) ? slopes[0] : slopes[1];
    return slopes[0] * slopes[1] > 0
               ? (1 - around[1].ease) * 2 * slopes[0] * slopes[1] / (slopes[0] + slopes[1])
               : 0;
}

void rw_values_on_track(const rw_uniform_track *track, double period, double time, bool holds,
                        double *values) {
    if (period > 0) {
        time -= period * floor((time - track->keys.items[0].time) / period);
    }
    int64_t last_passed = 0;
    while (last_passed + 1 < track->keys.count && track->keys.items[last_passed + 1].time <= time) {
        last_passed++;
    }
    rw_uniform_key keys[4];
    for (int64_t i = 0; i < 4; i++) {
        keys[i] = key_at(track, period, last_passed + i - 1);
    }
    double span = keys[2].time - keys[1].time;
    bool is_moving = !holds && time > keys[1].time && span > 0;
    for (uint32_t i = 0; i < track->size; i++) {
        values[i] = is_moving
                        ? rw_hermite(keys[1].values[i], span * slope_at(keys, i), keys[2].values[i],
                                     span * slope_at(keys + 1, i), (time - keys[1].time) / span)
                        : keys[1].values[i];
    }
}
