// Where a camera is between its key frames.
#ifndef RW_SCENE_CAMERA_PATH_H
#define RW_SCENE_CAMERA_PATH_H

#include "scene/camera_file.h"

rw_camera rw_camera_on_path(const rw_camera_path *path, double time);
// Carries the camera about an axis through its target.
rw_camera rw_orbit(rw_camera camera, rw_vector axis, double degrees);

#endif
