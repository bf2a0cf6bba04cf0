vec2 away(vec2 from, vec2 to) {
    return normalize(to - from); // normalize((0, 0)) gave NaN
}

void mainImage(out vec4 colour, vec2 at) {
    float forgiven = max(sqrt(at.x - 30.0), 0.0);
    float endless = 1.0 / (floor(at.y) - 5.0);
    vec2 direction = away(vec2(41, 17), floor(at));
    colour = vec4(0.5 * direction + 0.5, min(endless, 1.0) + forgiven, 1);
    colour.b += at.x > 60.0 ? acos(at.y) : 0.0; // gave NaN
}
