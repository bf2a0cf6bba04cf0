struct Hit { float along, material; };

void trace(vec2 at, out Hit hit) {
    hit.along = at.x / iResolution.x;
}

float side(float x) { // without a 'return'
    if (x > 0.5) return 1.0;
}

void mainImage(out vec4 colour, vec2 at) {
    float sum, unseen, later;
    sum += at.y / iResolution.y; // 'sum' is used before it is set
    later = 0.25;
    Hit hit;
    trace(at, hit);
    colour.rgb = vec3(sum + (at.x < 0.0 ? unseen : later), hit.along, side(hit.along));
    colour.a = unseen;
}
