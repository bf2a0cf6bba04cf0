// The host's side of a scene: its camera, light and markers.
#ifndef RW_SCENE_SCENE_H
#define RW_SCENE_SCENE_H

#include "scene/camera_file.h"
#include "scene/survey.h"

typedef struct rw_scene {
    rw_camera_path path;
    bool needs_framing;
    bool has_solid; // not only markers
    bool has_target;
    rw_vector target, up, light;
    double fov, orbit, framing_time;
    rw_shade shade;
    RW_LIST(rw_marker) markers;
    bool has_fog;
    bool needs_floor; // whose height is still to be found
    double floor_height;
    rw_fog_box fog;
    rw_glows glows;
} rw_scene;

// Checks the descriptor, and reads the camera's file. The scene lives in the arena of the sources.
rw_scene *rw_scene_create(rw_sources *sources, const rw_scene_desc *desc, bool has_solid,
                          rw_log *log);
// Whether any of the descriptor is set that only a scene can use.
bool rw_scene_is_asked_for(const rw_scene_desc *desc);
// It must have been framed, if it needs that.
rw_camera rw_scene_camera(const rw_scene *scene, double time);
// A direction given as if `up` were +y.
rw_vector rw_upright(rw_vector direction, rw_vector up);

// As glsl/scene/survey.glsl gives it.
typedef struct rw_landing {
    float x, y, z;
    float side; // that the point started on, as 1 or -1; 0 if it met no surface
    float glow; // only from `land`
} rw_landing;

typedef struct rw_point {
    float x, y, z;
} rw_point;

typedef struct rw_survey_cell {
    float direction, distance;
} rw_survey_cell;

// How framing measures a scene.
typedef struct rw_field {
    // False if it does not end.
    bool (*survey)(const struct rw_field *field, rw_survey_cell *cells, rw_landing *landings,
                   size_t count);
    bool (*land)(const struct rw_field *field, rw_point *starts, rw_landing *landings,
                 size_t count);
    bool (*fog)(const struct rw_field *field, rw_point *points, float *densities, size_t count);
    // NaN if it does not end.
    double (*distance)(const struct rw_field *field, rw_vector point);
} rw_field;

enum {
    RW_SURVEY_DIRECTIONS = 96,
    RW_SURVEY_DISTANCES = 16,
    RW_SURVEY_CELLS = RW_SURVEY_DIRECTIONS * RW_SURVEY_DISTANCES
};

// Finds the object, and gives the scene whichever it needs of a camera that shows it and a floor
// under it.
void rw_frame_scene(rw_scene *scene, const rw_field *field);

#endif
