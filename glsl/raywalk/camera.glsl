// Cameras. Unturned, one looks along -z, with +x to the right and +y up.
#pragma once
#include "quaternion.glsl"

struct Camera {
    vec3 eye;
    vec4 orientation;
    float zoom; // how far ahead of the eye the screen stands; its shorter side is 1 long
};

// The zoom that shows an angle, in degrees, across the shorter side.
float zoomForAngle(float angle) {
    return 0.5 / tan(0.5 * radians(angle));
}

// A pixel's place on the screen: (0, 0) is the middle, and the shorter side runs from -0.5 to 0.5.
vec2 screenPoint(vec2 pixel, vec2 size) {
    return (pixel - 0.5 * size) / min(size.x, size.y);
}

Camera lookAt(vec3 eye, vec3 target, vec3 up, float zoom) {
    vec3 back = normalize(eye - target);
    vec3 right = cross(normalize(up), back);
    if (length(right) < 1e-6) {
        // Looking along `up`, any side would do. This one is the nearest to +x.
        vec3 side = abs(back.x) < 0.9 ? vec3(1, 0, 0) : vec3(0, 0, -1);
        right = side - dot(side, back) * back;
    }
    right = normalize(right);
    return Camera(eye, quaternion(mat3(right, cross(back, right), back)), zoom);
}

// The direction from the eye through a pixel.
vec3 cameraRay(Camera camera, vec2 pixel, vec2 size) {
    mat3 axes = mat3(rotate(vec3(1, 0, 0), camera.orientation),
                     rotate(vec3(0, 1, 0), camera.orientation),
                     rotate(vec3(0, 0, 1), camera.orientation));
    return normalize(axes * vec3(screenPoint(pixel, size), -camera.zoom));
}

// How wide a pixel is at a distance of 1.
float pixelAngle(Camera camera, vec2 size) {
    return 1.0 / (camera.zoom * min(size.x, size.y));
}

// How near a ray comes to a point. The ray does not reach behind its origin.
float rayToPoint(vec3 origin, vec3 direction, vec3 point) {
    vec3 offset = point - origin;
    return dot(offset, direction) > 0.0 ? length(cross(offset, direction)) : length(offset);
}
