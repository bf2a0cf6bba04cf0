// Finds a scene's object and frames it.
//
// Points at every scale, from a thousandth to ten thousand units out, slide down the field to the
// nearest surface. Those from afar land on the object's outermost parts. If they land far out
// themselves, the scene has no end.
#include "base/geometry.h"
#include "scene/scene.h"

// This many surface points beyond this distance make a scene endless. Fewer are strays.
enum {
    ENDLESS_COUNT = 8,
    ENDLESS_DISTANCE = 6000
};

static const double margin = 1.1;
static const double marker_radius = 0.1;
static const rw_vector three_quarters = {0.47, 0.36, 0.81};

typedef struct {
    rw_vector points[RW_SURVEY_CELLS + 2 * RW_MAX_MARKERS + 6];
    uint32_t count;
} cloud;

// Returns false if the scene has no end, or no open space around it.
static bool find_surface(const rw_field *field, cloud *found) {
    g_autofree rw_survey_cell *cells = g_new(rw_survey_cell, RW_SURVEY_CELLS);
    g_autofree rw_landing *landings = g_new0(rw_landing, RW_SURVEY_CELLS);
    for (uint32_t i = 0; i < RW_SURVEY_CELLS; i++) {
        uint32_t row = i / RW_SURVEY_DIRECTIONS;
        cells[i] = (rw_survey_cell){(float)(i % RW_SURVEY_DIRECTIONS) + 0.5F, (float)row + 0.5F};
    }
    if (!field->survey(field, cells, landings, RW_SURVEY_CELLS)) {
        return false;
    }
    uint32_t far = 0;
    uint32_t solid_far_out = 0;
    for (uint32_t i = 0; i < RW_SURVEY_CELLS; i++) {
        rw_landing landing = landings[i];
        rw_vector point = {landing.x, landing.y, landing.z};
        solid_far_out += i >= RW_SURVEY_CELLS - RW_SURVEY_DIRECTIONS && landing.side < 0;
        far += landing.side != 0 && rw_length(point) > ENDLESS_DISTANCE;
        if (landing.side != 0 && rw_length(point) <= ENDLESS_DISTANCE) {
            found->points[found->count++] = point;
        }
    }
    return far < ENDLESS_COUNT && solid_far_out < RW_SURVEY_DIRECTIONS / 2;
}

static rw_vector middle_of(const cloud *found) {
    rw_vector low = found->points[0];
    rw_vector high = low;
    for (const rw_vector *point = found->points; point < found->points + found->count; point++) {
        low = rw_least(low, *point);
        high = rw_greatest(high, *point);
    }
    return rw_scale(rw_add(low, high), 0.5);
}

static rw_ball ball_around(const cloud *found, rw_vector middle) {
    rw_ball ball = {middle, 1e-5 * rw_length(middle) + 1e-6};
    for (uint32_t i = 0; i < found->count; i++) {
        ball.radius = fmax(ball.radius, rw_distance(found->points[i], middle));
    }
    return ball;
}

// The middles of the faces of its box.
static void add_fog(const rw_field *field, cloud *found) {
    rw_fog_box box = rw_find_fog(field, found->count ? ball_around(found, middle_of(found))
                                                     : (rw_ball){.radius = 2});
    rw_vector middle = rw_scale(rw_add(box.low, box.high), 0.5);
    rw_vector half = rw_subtract(box.high, middle);
    for (int side = -1; box.is_found && !box.is_endless && side <= 1; side += 2) {
        found->points[found->count++] = rw_add(middle, (rw_vector){side * half.x, 0, 0});
        found->points[found->count++] = rw_add(middle, (rw_vector){0, side * half.y, 0});
        found->points[found->count++] = rw_add(middle, (rw_vector){0, 0, side * half.z});
    }
}

// A ball around it fits the picture, so it stays in view from every side.
static rw_camera view_of_object(const rw_scene *scene, cloud *found) {
    RW_EACH (marker, scene->markers) {
        const rw_vector corner = {marker_radius, marker_radius, marker_radius};
        found->points[found->count++] = rw_add(marker.place, corner);
        found->points[found->count++] = rw_subtract(marker.place, corner);
    }
    rw_vector target = scene->has_target ? scene->target : middle_of(found);
    double radius = ball_around(found, target).radius;
    bool is_slice = scene->shade == RW_SHADE_SLICE;
    rw_vector back =
        rw_upright(rw_normalize(is_slice ? (rw_vector){0, 0, 1} : three_quarters), scene->up);
    double distance = (is_slice ? 1.4 : margin) * radius / sin(rw_radians(scene->fov) / 2);
    return (rw_camera){.eye = rw_add(target, rw_scale(back, distance)), .target = target};
}

// The usual view, or the first of some others whose eye is in the open: a little aside for a
// lattice, nearer for a room or a tunnel, higher for a landscape.
static rw_camera view_of_endless_scene(const rw_scene *scene, const rw_field *field) {
    static const rw_vector eyes[] = {
        {3.6, 2.6, 6.2}, {3, 2, 6.5},  {4.3, 3.1, 5.6}, {2.5, 2.5, 6}, {1.6, 0.8, 2.8},
        {0.5, 0.1, 1.5}, {0, -0.4, 1}, {6, 7, 10},      {15, 20, 25},  {60, 80, 100}};
    const double clearance = 0.3;
    rw_camera camera = {.target = scene->target};
    if (scene->shade == RW_SHADE_SLICE) {
        camera.eye =
            rw_add(camera.target, rw_upright((rw_vector){0, 0, rw_length(eyes[0])}, scene->up));
        return camera;
    }
    camera.target = scene->has_target ? scene->target : rw_scale(scene->up, 0.4);
    double most_room = -INFINITY;
    for (size_t i = 0; i < G_N_ELEMENTS(eyes) && most_room < clearance; i++) {
        rw_vector eye = rw_add(camera.target, rw_upright(eyes[i], scene->up));
        double room = field->distance(field, eye);
        if (i == 0 || room > fmax(most_room, 0)) {
            camera.eye = eye;
            most_room = fmax(room, most_room);
        }
    }
    return camera;
}

void rw_frame_scene(rw_scene *scene, const rw_field *field) {
    g_autofree cloud *found = g_new0(cloud, 1);
    bool has_end = find_surface(field, found);
    if (scene->needs_floor && has_end && found->count) {
        scene->floor_height =
            rw_find_lowest(field, ball_around(found, middle_of(found)), scene->up);
    }
    scene->needs_floor = false;
    if (!scene->needs_framing) {
        return;
    }
    if (has_end && scene->has_fog) {
        add_fog(field, found);
    }
    rw_camera camera = has_end && found->count ? view_of_object(scene, found)
                                               : view_of_endless_scene(scene, field);
    camera.orientation = rw_look_along(rw_subtract(camera.target, camera.eye), scene->up);
    camera.fov = scene->fov;
    scene->path.keys.items[0].camera = camera;
    scene->needs_framing = false;
}
