// A point is in shadow if a second march, from it towards the light, hits something.
#include <raywalk/camera.glsl>
#include <raywalk/march.glsl>

const vec3 towardsLight = normalize(vec3(-1.0, 1.2, 0.6));

float map(vec3 position) {
    position.xz -= 3.0 * round(position.xz / 3.0);
    return min(length(position) - 1.0, position.y + 1.0);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    Camera camera = lookAt(vec3(4.0, 3.5, 7.5), vec3(0.0), vec3(0, 1, 0), zoomForAngle(45.0));
    vec3 ray = cameraRay(camera, fragCoord, iResolution.xy);
    Hit hit = march(camera.eye, ray, 60.0, pixelAngle(camera, iResolution.xy));

    float brightness = 0.0;
    if (hit.found) {
        vec3 position = camera.eye + hit.along * ray;
        vec3 normal = sceneNormal(position, 0.001);

        // Start a little above the surface, or it would shadow itself.
        float seen = softShadow(position + 0.02 * normal, towardsLight, 0.02, 10.0, 0.08);
        brightness = clamp(dot(normal, towardsLight) * seen, 0.1, 1.0) * (1.0 - hit.along / 60.0);
    }
    fragColor = vec4(vec3(brightness), 1.0);
}
