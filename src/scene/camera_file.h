// The camera's key frames, and the file that holds them. docs/scenes.md gives its format.
#ifndef RW_SCENE_CAMERA_FILE_H
#define RW_SCENE_CAMERA_FILE_H

#include "base/log.h"
#include "raywalk/scene.h"

typedef struct rw_camera_key {
    double time;
    rw_camera camera;
    double ease; // how nearly it comes to rest here, from 0 to 1
} rw_camera_key;

enum {
    RW_MOST_KEYED_NUMBERS = 16
};

typedef struct rw_uniform_key {
    double time, ease;
    double values[RW_MOST_KEYED_NUMBERS];
} rw_uniform_key;

typedef struct rw_uniform_track {
    const char *name;
    uint32_t size; // in numbers
    RW_LIST(rw_uniform_key) keys;
} rw_uniform_track;

typedef struct rw_camera_path {
    RW_LIST(rw_camera_key) keys; // in the order of their times; none if it has only tracks
    RW_LIST(rw_uniform_track) tracks;
    bool is_smooth; // it is of version 2, and turns smoothly through its keys
    double period;  // after which it repeats; 0 if it does not
} rw_camera_path;

// `up` and `fov` are for keys that give none.
bool rw_read_camera_file(rw_sources *sources, const char *file, rw_vector up, double fov,
                         rw_camera_path *path, rw_log *log);

// For a shader that has no camera.
bool rw_read_uniform_keys(rw_sources *sources, const char *file, rw_camera_path *path, rw_log *log);

// Why no camera can be made of these, or NULL. Any may be missing.
const char *rw_camera_fault(const rw_vector *eye, const rw_vector *target, const rw_vector *up,
                            const double *fov, const double *zoom);

#endif
