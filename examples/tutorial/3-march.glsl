// Marching finds a shape that is known only by its distance. The grey shows the steps it took.

const float fieldOfView = radians(60.0); // across the shorter side

float ball(vec3 position) {
    return length(position) - 1.0;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    float zoom = 0.5 / tan(0.5 * fieldOfView);
    vec3 ray = normalize(vec3(screen, -zoom));

    vec3 position = vec3(0.0, 0.0, 3.0);
    int steps = 0;
    while (steps < 40 && ball(position) > 0.001 && ball(position) < 10.0) {
        position += ball(position) * ray;
        steps++;
    }

    vec3 tint = ball(position) <= 0.001 ? vec3(0.9, 0.4, 0.1) : vec3(0.0);
    fragColor = vec4(tint + float(steps) / 40.0, 1.0);
}
