// Finds out, by sampling a scene's functions, where its floor belongs, where its fog is, and which
// of its parts glow.
#ifndef RW_SCENE_SURVEY_H
#define RW_SCENE_SURVEY_H

#include "raywalk/scene.h"

enum {
    RW_MAX_GLOWS = 8
};

typedef struct rw_ball {
    rw_vector middle;
    double radius;
} rw_ball;

typedef struct rw_glows {
    rw_ball balls[RW_MAX_GLOWS];
    double strengths[RW_MAX_GLOWS];
    uint32_t count;
} rw_glows;

typedef struct rw_fog_box {
    rw_vector low, high;
    bool is_found;
    bool is_endless; // so the box only holds what is near
} rw_fog_box;

struct rw_field;

// The height of the lowest point of an object that lies within the ball.
double rw_find_lowest(const struct rw_field *field, rw_ball object, rw_vector up);
// These two look most closely within the ball, and up to some 25 times as far.
rw_glows rw_find_glows(const struct rw_field *field, rw_ball view);
rw_fog_box rw_find_fog(const struct rw_field *field, rw_ball view);

#endif
