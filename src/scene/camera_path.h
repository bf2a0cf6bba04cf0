// Where a camera is between its key frames.
#ifndef RW_SCENE_CAMERA_PATH_H
#define RW_SCENE_CAMERA_PATH_H

#include "scene/camera_file.h"

rw_camera rw_camera_on_path(const rw_camera_path *path, double time);
// With `holds`, they stay as at the last key until the next.
void rw_values_on_track(const rw_uniform_track *track, double period, double time, bool holds,
                        double *values);

// The cubic with these values and slopes at the shares 0 and 1.
static inline double rw_hermite(double from, double leaving, double to, double arriving,
                                double share) {
    double rest = 1 - share;
    return from + (to - from) * share * share * (3 - 2 * share) +
           share * rest * (leaving * rest - arriving * share);
}

// Carries the camera about an axis through its target.
rw_camera rw_orbit(rw_camera camera, rw_vector axis, double degrees);

#endif
