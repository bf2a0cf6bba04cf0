// Scenes: shaders that have only a distance function, and get their camera and light from raywalk.
#ifndef RAYWALK_SCENE_H
#define RAYWALK_SCENE_H

#include "raywalk/log.h"

enum {
    RW_MAX_MARKERS = 4096
};

typedef struct rw_vector {
    double x, y, z;
} rw_vector;

typedef struct rw_quaternion {
    double x, y, z, w;
} rw_quaternion;

typedef enum rw_shade {
    RW_SHADE_STUDIO,
    RW_SHADE_LAMBERT,
    RW_SHADE_NORMALS,
    RW_SHADE_DEPTH,
    RW_SHADE_STEPS,
    RW_SHADE_SLICE,
} rw_shade;

// NULL past the last one.
RW_API const char *rw_shade_name(rw_shade shade);

// A ball of radius 0.1 in one flat colour, whose channels go from 0 to 1.
typedef struct rw_marker {
    rw_vector place, colour;
} rw_marker;

// What is NULL gets its default. With no eye and no camera file, the scene is found and framed.
typedef struct rw_scene_desc {
    const rw_vector *eye, *target, *up;
    const double *fov;       // in degrees, across the shorter side; or
    const double *zoom;      // 0.5 / tan(fov / 2)
    const char *camera_path; // key frames, in place of the eye and the target
    double orbit;            // degrees a second, about the up axis through the target
    double framing_time;     // the moment at which a moving scene is framed
    const rw_vector *light;  // towards it
    rw_shade shade;
    double step_scale; // default 1
    // With markers, the shader may be left out.
    const rw_marker *markers;
    size_t marker_count;
    // Rays are parallel, and start from the plane of the eye. At the target, as much is in view as
    // without this.
    bool is_orthographic;
    RW_RESERVED(7);
} rw_scene_desc;

// Unturned, a camera looks along -z, with +x to the right and +y up.
typedef struct rw_camera {
    rw_vector eye, target;
    rw_quaternion orientation;
    double fov;
} rw_camera;

// Turns a camera about its target, by degrees: round the up axis, and then over the top, as far as
// upside down and beyond. Its distance is multiplied by `retreat`.
RW_API rw_camera rw_camera_swing(rw_camera camera, rw_vector up, double round, double over,
                                 double retreat);
// An `up` that gives the camera its orientation: the usual one if that does.
RW_API rw_vector rw_camera_up(const rw_camera *camera, rw_vector usual);

// Adds a key frame to the end of a camera file, which is made if it is not there. A time that is
// not after the last key's is changed to two seconds after it. Gives how many keys there are now,
// or 0.
RW_API size_t rw_camera_file_append(const char *path, const rw_camera *camera, double *time,
                                    rw_log *log);

// The text of a small scene to start from.
RW_API const char *rw_starter_scene(size_t *size);

#endif
