// The whole library, which a scene gets without asking.
#pragma once
#include "camera.glsl"
#include "march.glsl"
#include "noise.glsl"
#include "repeat.glsl"
#include "shapes.glsl"

// What a scene's `material` function gives. Colours are in linear light.
struct Material {
    vec3 colour;
    float roughness; // from 0, a mirror, to 1
    float metalness; // from 0 to 1
    vec3 emission;
};
