// A camera with no matrices. It circles the origin and looks at one glowing point.

const vec3 point = vec3(1.0, 0.0, 0.0);
const float radius = 0.1;
const float zoom = 2.0; // how far ahead of the eye the screen stands; its shorter side is 1 long

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);

    vec3 eye = vec3(5.0 * sin(iTime), 3.0, 5.0 * cos(iTime));
    vec3 ahead = normalize(-eye);
    vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec3 above = cross(right, ahead);
    vec3 ray = normalize(screen.x * right + screen.y * above + zoom * ahead);

    // The ray comes nearest to the point this far along. It cannot go backwards.
    float along = max(dot(point - eye, ray), 0.0);
    float miss = distance(eye + along * ray, point);
    float glow = 1.0 - smoothstep(0.9 * radius, radius, miss);
    fragColor = vec4(glow, glow, 0.0, 1.0);
}
