// Finds a shader's distance function, and joins our library and scene engine to it.
#ifndef RW_FRONT_SCENE_H
#define RW_FRONT_SCENE_H

#include "front/check/check.h"

// GLSL that brings in the engine, to be checked before the shader.
const char *rw_scene_prelude(rw_front *front);

// GLSL that defines the prototypes of the library and the engine, to be checked after the shader.
// If `may_be_scene` and there is a distance function, the engine becomes the entry point. A
// function that is asked for comes before that.
const char *rw_scene_glue(rw_checker *checker, bool may_be_scene);

#endif
