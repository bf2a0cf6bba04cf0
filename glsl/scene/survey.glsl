// Finds a scene's surface, so that raywalk can frame it. rw_survey is compiled by itself.

// The cell's column is a direction, and its row a distance from the origin: from 2^-10 in the
// first row, and three times as far in each of the next.
vec3 rw_survey_start(vec2 cell) {
    const float DIRECTIONS = 96.0;
    float height = 1.0 - 2.0 * cell.x / DIRECTIONS;
    vec2 around = rotate(vec2(sqrt(1.0 - height * height), 0.0), 2.3999632 * cell.x + cell.y);
    return vec3(around, height).xzy * pow(3.0, floor(cell.y)) / 1024.0;
}

// Slides a point down the field. If it comes to a surface, gives that place and the side that it
// started on, as 1 or -1, and otherwise 0.
vec4 rw_find_surface(vec3 point) {
    const int STEPS = 64;
    float side = 0.0;
    for (int i = 1; i <= STEPS; i++) {
        float gap = sceneDistance(point);
        side = i == 1 ? sign(gap) : side;
        float grain = 1e-5 * length(point) + 1e-7;
        // A hair has no inside, and the point circles it. Rays will hit it all the same.
        if (abs(gap) < (i < STEPS ? 4.0 : 300.0) * grain) {
            return vec4(point, side < 0.0 ? -1.0 : 1.0);
        }
        // Written as a loop that cannot be unrolled, to keep this code small.
        vec3 rise = vec3(0.0);
        for (int axis = rw_zero; axis < 3; axis++) {
            vec3 unit = vec3(equal(ivec3(axis), ivec3(0, 1, 2)));
            rise += unit * (sceneDistance(point + max(0.05 * abs(gap), grain) * unit) - gap);
        }
        // A shallow field is followed further than it says, and a steep one less far.
        float slope = length(rise) / max(0.05 * abs(gap), grain);
        point -= normalize(rise) * gap / max(slope, 0.5);
        if (!(length(point) < 1e6)) {
            break;
        }
    }
    return vec4(0.0);
}

vec4 rw_survey(vec2 cell) {
    return rw_find_surface(rw_survey_start(cell));
}

// For the floor and the path tracer, and compiled by itself: the same from any point, with how
// brightly the surface glows there.
vec4 rw_land(vec3 start, out float glow) {
    vec4 landing = rw_find_surface(start);
    glow = landing.w != 0.0 ? rw_brightness(rw_surface(landing.xyz).material.emission) : 0.0;
    return landing;
}

// For the camera, and compiled by itself.
float rw_gap(vec3 point) {
    return sceneDistance(point);
}
