// The smallest ray marcher with light, in the dialect of GLSL Sandbox and wgld.org.
precision highp float;
uniform vec2 resolution;

const float fieldOfView = radians(60.0); // across the shorter side
const vec3 eye = vec3(0.0, 0.0, 3.0);
const vec3 towardsLight = normalize(vec3(-1.0, 2.0, 2.0));

float ball(vec3 position) {
    return length(position) - 1.0;
}

// How fast the distance grows in one direction.
float rise(vec3 position, vec3 nudge) {
    return ball(position + nudge) - ball(position - nudge);
}

void main() {
    vec2 screen = (2.0 * gl_FragCoord.xy - resolution) / min(resolution.x, resolution.y);
    vec3 ray = normalize(vec3(screen * tan(0.5 * fieldOfView), -1.0));

    // Nothing is nearer than the distance, so a step of that length is always safe.
    vec3 position = eye;
    for (int i = 0; i < 100; i++) {
        position += ray * min(ball(position), 1.0);
    }

    float brightness = 0.0;
    if (ball(position) < 0.001) {
        mat3 nudges = mat3(0.001);
        vec3 normal = normalize(
            vec3(rise(position, nudges[0]), rise(position, nudges[1]), rise(position, nudges[2])));
        brightness = clamp(dot(normal, towardsLight), 0.1, 1.0);
    }
    gl_FragColor = vec4(vec3(brightness), 1.0);
}
