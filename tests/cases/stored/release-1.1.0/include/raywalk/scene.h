// Scenes: shaders that have only a distance function, and get their camera and light from raywalk.
#ifndef RAYWALK_SCENE_H
#define RAYWALK_SCENE_H

#include "raywalk/log.h"

enum {
    RW_MAX_MARKERS = 4096,
    RW_MAX_LAMPS = 64,
    RW_MAX_BOUNCES = 1024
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
    RW_SHADE_PATH,
} rw_shade;

// NULL past the last one.
RW_API const char *rw_shade_name(rw_shade shade);

// A ball of radius 0.1 in one flat colour, whose channels go from 0 to 1.
typedef struct rw_marker {
    rw_vector place, colour;
} rw_marker;

// A ball that glows, as one whose material has this colour as its emission.
typedef struct rw_lamp {
    rw_vector place;
    double radius;
    rw_vector colour;
} rw_lamp;

// A scene's light and lens. Colours are in linear light. What is NULL or zero is left to the
// scene's own `#pragma raywalk` lines, and then to its default. docs/scenes.md describes each.
typedef struct rw_look {
    const rw_lamp *lamps;
    size_t lamp_count;
    const rw_vector *sun_colour; // of a white matte surface that faces it
    const double *sun_size;      // in degrees, across
    // Either takes the place of the sky, and of the sun too unless something of that is given.
    const rw_vector *background;
    const char *background_path; // a panorama
    bool has_floor;              // under the object; either of the next two also gives one
    const double *floor_height;
    const rw_vector *floor_colour;
    const double *aperture; // the diameter of the lens
    const double *focus;    // the distance that is sharp; default: the target's
    const double *exposure; // in stops
    const double *haze;     // the share of light that a unit of air replaces with the background's
    const char *density;    // the function that gives the density of fog
    const rw_vector *fog_colour;
    const double *anisotropy; // of the fog
    uint32_t bounces;         // the most, for the path tracer
    bool is_panoramic;        // the picture shows all directions
    bool is_denoised;
    bool ignores_pragmas;
    bool has_shade, has_orbit; // the descriptor's are meant even if they are zero
    RW_RESERVED(16);
} rw_look;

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
    const rw_look *look;
    RW_RESERVED(6);
} rw_scene_desc;

// Makes a descriptor from names and values as the command line and `#pragma raywalk` spell them,
// such as "lamp" and "0,3,0,0.5,9,9,9". A setting that takes no value is given NULL.
typedef struct rw_scene_options rw_scene_options;

RW_API rw_scene_options *rw_scene_options_create(void);
RW_API void rw_scene_options_destroy(rw_scene_options *options);
RW_API bool rw_scene_options_set(rw_scene_options *options, const char *name, const char *text,
                                 rw_log *log);
// What it points to lives as long as the options.
RW_API rw_scene_desc rw_scene_options_describe(const rw_scene_options *options);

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
// Turns a camera about its eye, by degrees: to the left round the up axis, and then upwards.
RW_API rw_camera rw_camera_turn(rw_camera camera, rw_vector up, double left, double upwards);
// Moves the eye and the target along the camera's own axes. A step of 1 is as long as the distance
// between them, so it suits a scene of any scale.
RW_API rw_camera rw_camera_shift(rw_camera camera, rw_vector step);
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
