// One ball becomes a field of them. The camera, the march and the normal now come from the library.
#include <raywalk/camera.glsl>
#include <raywalk/march.glsl>

const vec3 towardsLight = normalize(vec3(-1.0, 1.2, 0.6));

float map(vec3 position) {
    // Measure from the middle of the nearest cell, and every cell has the ball.
    position.xz -= 3.0 * round(position.xz / 3.0);
    return min(length(position) - 1.0, position.y + 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    Camera camera = lookAt(vec3(4.0, 3.5, 7.5), vec3(0.0), vec3(0, 1, 0), zoomForAngle(45.0));
    vec3 ray = cameraRay(camera, fragCoord, iResolution.xy);
    Hit hit = march(camera.eye, ray, 60.0, pixelAngle(camera, iResolution.xy));

    float brightness = 0.0;
    if (hit.found) {
        vec3 normal = sceneNormal(camera.eye + hit.along * ray, 0.001);
        brightness = clamp(dot(normal, towardsLight), 0.1, 1.0) * (1.0 - hit.along / 60.0);
    }
    fragColor = vec4(vec3(brightness), 1.0);
}
