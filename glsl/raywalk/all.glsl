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

// Glass. White light has the colour `tint` once it has passed through one unit of it. The index of
// refraction is 1.33 for water, 1.5 for glass and 2.4 for diamond.
Material glassMaterial(vec3 tint, float roughness, float index) {
    // The index is kept where no metalness can be.
    return Material(tint, roughness, -1024.0 * max(index, 1.001), vec3(0.0));
}

bool rw_is_glass(Material material) {
    return material.metalness <= -1024.0;
}

float rw_index_of(Material glass) {
    return glass.metalness / -1024.0;
}
