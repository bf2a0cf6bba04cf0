// A surface faces the way in which the distance grows. Red, green and blue show its x, y and z.

float ball(vec3 position) {
    return length(position) - 1.0;
}

vec3 normalAt(vec3 position) {
    vec3 rise;
    for (int axis = 0; axis < 3; axis++) {
        vec3 nudge = vec3(0.0);
        nudge[axis] = 0.001;
        rise[axis] = ball(position + nudge) - ball(position - nudge);
    }
    return normalize(rise);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    vec3 ray = normalize(vec3(screen, -0.87));

    vec3 position = vec3(0.0, 0.0, 3.0);
    for (int i = 0; i < 100; i++) {
        position += min(ball(position), 1.0) * ray;
    }

    fragColor = vec4(ball(position) < 0.001 ? 0.5 + 0.5 * normalAt(position) : vec3(0.0), 1.0);
}
