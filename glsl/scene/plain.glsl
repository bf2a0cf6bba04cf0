// The ways of drawing a scene that show one thing about it.

Hit rw_look(vec3 ray) {
    int mostSteps = int(min(300.0 / rw_step_scale, 30000.0));
    return march(rw_origin, ray, 1e4 * max(rw_focus, rw_scale), rw_spread, rw_width, mostSteps);
}

vec3 rw_normal_at(Hit hit, vec3 ray) {
    return sceneNormal(rw_origin + hit.along * ray, 0.25 * rw_spread * hit.along + 0.25 * rw_width);
}

rw_View rw_on_black(Hit hit, vec3 colour) {
    return hit.found ? rw_View(colour, hit.along) : rw_View(vec3(0.0), RW_NOTHING);
}

// For markers with no scene.
rw_View rw_shade_nothing(vec3 ray) {
    return rw_View(vec3(0.0), RW_NOTHING);
}

rw_View rw_shade_lambert(vec3 ray) {
    Hit hit = rw_look(ray);
    float lit = hit.found ? dot(rw_normal_at(hit, ray), rw_light) : 0.0;
    return rw_on_black(hit, vec3(clamp(lit, 0.1, 1.0)));
}

rw_View rw_shade_normals(vec3 ray) {
    Hit hit = rw_look(ray);
    return rw_on_black(hit, hit.found ? 0.5 + 0.5 * rw_normal_at(hit, ray) : vec3(0.0));
}

// Middle grey at the target; lighter nearer, darker beyond.
rw_View rw_shade_depth(vec3 ray) {
    Hit hit = rw_look(ray);
    float beyond = atan(2.0 * (hit.along - rw_focus) / rw_scale);
    return rw_on_black(hit, vec3(0.5 - beyond / radians(180.0)));
}

// The same two as numbers, for a file that can hold them.
rw_View rw_measure_normals(vec3 ray) {
    Hit hit = rw_look(ray);
    return rw_on_black(hit, hit.found ? rw_normal_at(hit, ray) : vec3(0.0));
}

rw_View rw_measure_depth(vec3 ray) {
    const uint INFINITE = 0x7F800000u;
    Hit hit = rw_look(ray);
    return hit.found ? rw_View(vec3(hit.along), hit.along)
                     : rw_View(vec3(uintBitsToFloat(INFINITE)), RW_NOTHING);
}

// For OpenEXR's Z, and compiled by itself. It has the floor and the lamps too.
float rw_depth(vec2 pixel) {
    vec3 ray = rw_aim(pixel);
    rw_View solid = rw_measure_depth(ray);
    rw_Prop prop = rw_meet_props(rw_origin, ray);
    return prop.along < solid.depth && !(prop.isFloor && RW_ALPHA == 1) ? prop.along : solid.colour.x;
}

// Black at 1 step, then blue at 4, red at 16, yellow at 64 and white at 256.
rw_View rw_shade_steps(vec3 ray) {
    const vec3 RAMP[] =
        vec3[](vec3(0), vec3(0.1, 0.15, 0.6), vec3(0.8, 0.15, 0.3), vec3(1, 0.8, 0.1), vec3(1));
    Hit hit = rw_look(ray);
    float heat = clamp(0.5 * log2(float(hit.steps)), 0.0, 3.999);
    vec3 colour = mix(RAMP[int(heat)], RAMP[int(heat) + 1], fract(heat));
    return rw_View(colour, hit.found ? hit.along : RW_NOTHING);
}

// The field on the plane through the target that faces the camera: sand outside, teal inside, the
// surface in black, and red stripes where the slope is above 1.
rw_View rw_shade_slice(vec3 ray) {
    float along = rw_focus / dot(ray, rotate(vec3(0, 0, -1), rw_orientation));
    vec3 point = rw_origin + along * ray;
    float pixel = rw_spread * rw_focus + rw_width;
    float gap = sceneDistance(point);
    float slope = length(sceneGradient(point, 0.5 * pixel));

    // Contours lie a power of ten apart, or half that.
    float spacing = pow(10.0, floor(log(0.25 * rw_focus / rw_zoom) / log(10.0)));
    spacing *= rw_focus / rw_zoom < 13.0 * spacing ? 0.5 : 1.0;
    float toContour = abs(gap - spacing * round(gap / spacing));
    float lineWidth = pixel * max(slope, 1e-3);

    vec3 colour = gap < 0.0 ? vec3(0.35, 0.72, 0.75) : vec3(0.95, 0.9, 0.78);
    colour *= 1.0 - 0.25 * exp(-abs(gap) / spacing);
    colour *= 0.7 + 0.3 * smoothstep(0.0, 1.2, toContour / lineWidth);
    // Rounding makes a slope of exactly 1 come out a little more or less.
    if (!(slope < 1.02)) {
        bool isStripe = mod(gl_FragCoord.x + gl_FragCoord.y, 8.0) < 4.0;
        colour = mix(colour, vec3(0.9, 0.05, 0.05), isStripe ? 0.85 : 0.5);
    }
    return rw_View(colour * smoothstep(0.6, 1.8, abs(gap) / lineWidth), along);
}
