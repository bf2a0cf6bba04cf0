// Marching, normals, shadows and occlusion, for the shader's distance function.
#pragma once

// raywalk defines this, to call the function that it found or that --sdf names.
float rw_distance(vec3 point);

float sceneDistance(vec3 point) {
    return rw_distance(point);
}

uniform float rw_step_scale;

struct Hit {
    bool found;
    float along; // the ray, from its origin
    int steps;
};

// Steps along a ray by the distance to the scene, which is always safe. The ray is a cone that is
// `width` wide at its origin and grows by `spread` for each unit, and it hits what comes within a
// quarter of that. A ray that runs out of steps is skimming a surface, and counts as a hit.
Hit march(vec3 origin, vec3 direction, float far, float spread, float width, int mostSteps) {
    float along = 0.0;
    float gap = 0.0;
    float lastGap = 0.0;
    int steps = 0;
    while (steps < mostSteps && along < far) {
        lastGap = gap;
        gap = sceneDistance(origin + along * direction);
        steps++;
        if (abs(gap) <= 0.25 * (width + spread * along) || (gap < 0.0 && along <= 0.0)) {
            break;
        }
        along += rw_step_scale * gap;
    }
    // The last two gaps say how steeply the ray closes in, and so where it lands.
    float closing = (lastGap - gap) / (rw_step_scale * lastGap);
    along += steps > 1 && steps < mostSteps && closing > 0.1 ? gap / closing : 0.0;
    return Hit(along < far, max(along, 0.0), steps);
}

// From an eye. `spread` is the width of a pixel at a distance of 1.
Hit march(vec3 origin, vec3 direction, float far, float spread) {
    return march(origin, direction, far, spread, 0.0, int(min(300.0 / rw_step_scale, 30000.0)));
}

// How fast the distance grows along each axis, by central differences over `reach` to each side.
vec3 sceneGradient(vec3 point, float reach) {
    // Any closer, and a float could not tell the two sides apart.
    reach = max(reach, 2e-5 * length(point));
    vec3 rise = vec3(0.0);
    for (int axis = 0; axis < 3; axis++) {
        vec3 unit = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
        rise += unit * (sceneDistance(point + reach * unit) - sceneDistance(point - reach * unit));
    }
    return rise / (2.0 * reach);
}

vec3 sceneNormal(vec3 point, float reach) {
    return normalize(sceneGradient(point, reach));
}

// How much of a lamp a point sees, from 0 to 1, looking at what lies between `near` and `far`.
// `softness` is the lamp's radius as an angle. What comes nearest to the ray, as an angle too,
// decides how much is hidden.
float softShadow(vec3 point, vec3 toLamp, float near, float far, float softness) {
    float clear = 1.0;
    float along = near;
    for (int i = 0; i < 64 && along < far && clear > 0.01; i++) {
        float gap = sceneDistance(point + along * toLamp);
        // What is nearly too far to count fades out, so that its shadow has no edge.
        clear = min(clear, max(gap / (softness * along), 0.0) + pow(along / far, 4.0));
        along += max(rw_step_scale * gap, 0.5 * softness * along);
    }
    return smoothstep(0.0, 1.0, clear);
}

// How open a surface is to the sky within `reach`, from 0 to 1. Above open ground the distance
// equals the height, and whatever stands nearby makes it less.
float occlusion(vec3 point, vec3 normal, float reach) {
    float open = 0.0;
    for (int i = 1; i <= 4; i++) {
        float height = reach * float(i * i) / 16.0;
        open += clamp(sceneDistance(point + height * normal) / height, 0.0, 1.0);
    }
    return open / 4.0;
}
