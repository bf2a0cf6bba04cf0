// Follows a ray to the scene's solid, from outside or from within glass.
//
// A ray stops a little short of the surface, and never steps further than the distance allows. So
// it cannot cross a wall, however thin.

float rw_fineness = 0.5 * min(2e-4, 0.25 / min(rw_size.x, rw_size.y)) * rw_scale;

// About how far short a ray stops.
float rw_skin(vec3 point) {
    return rw_fineness * (1.0 + distance(point, rw_eye) / rw_focus) + 4e-6 * length(point);
}

struct rw_Trace {
    bool found;
    float along;
    float gap;  // to the surface, at the end
    float side; // 1 outside the solid, and -1 inside
};

// With a `side` of 0, the ray is on whichever side it starts.
//
// Steps are longer than is safe, by as much as the slope so far suggests. One is kept only if the
// empty balls at its two ends overlap. That nearly halves their number.
rw_Trace rw_trace(vec3 origin, vec3 ray, float far, float side) {
    int mostSteps = int(min(400.0 / rw_step_scale, 30000.0));
    float firstSkin = rw_skin(origin);
    float widening = rw_fineness / rw_focus;
    far = min(far, 1e3 * rw_focus);
    float along = 0.0;
    float room = -RW_NOTHING; // the gap there
    float safe = 0.0;
    float stride = 0.0;
    for (int i = 0; i < mostSteps; i++) {
        float reach = along + stride;
        float field = sceneDistance(origin + reach * ray);
        side = side != 0.0 ? side : field < 0.0 ? -1.0 : 1.0;
        float gap = side * rw_step_scale * field;
        float skin = firstSkin + widening * reach;
        bool holds = stride <= safe || stride <= safe + gap - skin;
        bool arrives = holds && gap < 2.0 * skin && gap <= room;
        float slope = clamp((gap - room) / stride, -1.0, 0.8);
        along = holds ? reach : along;
        room = holds ? gap : room;
        safe = holds ? max(gap - skin, max(0.5 * abs(gap), 0.01 * skin)) : safe;
        stride = holds && i > 0 ? safe * (0.2 + 1.6 / (1.0 - slope)) : safe;
        if (arrives || !(along + safe < far)) {
            return rw_Trace(arrives && along < far, min(along, far), room / rw_step_scale, side);
        }
    }
    // It is skimming a surface.
    return rw_Trace(true, along, room / rw_step_scale, side);
}

// From four points, at alternate corners of a cube. The loop is kept, since its body is large.
vec3 rw_slope_at(vec3 point, float reach) {
    vec3 rise = vec3(0.0);
    for (int i = rw_zero; i < 4; i++) {
        vec3 corner = vec3(ivec3(9, 10, 12) >> i & 1) * 2.0 - 1.0;
        rise += corner * sceneDistance(point + reach * corner);
    }
    return rise / (4.0 * reach);
}

// A ray inside glass may pass into an opaque part with no surface in between. This finds how far
// along it does so.
float rw_find_end_of_glass(vec3 origin, vec3 ray, float beyond) {
    float within = 0.0;
    for (int i = rw_zero; i < 24 && beyond - within > rw_skin(origin); i++) {
        float middle = 0.5 * (within + beyond);
        bool isGlass = rw_is_glass(rw_surface(origin + middle * ray).material);
        within = isGlass ? middle : within;
        beyond = isGlass ? beyond : middle;
    }
    return beyond;
}

// Where a ray ends, and what is there.
struct rw_Spot {
    float along; // RW_NOTHING at the background
    bool isSolid, isFloor;
    vec3 light;  // that it gives off
    vec3 normal; // which faces the ray
    vec3 front;  // where a ray that is turned back starts
    vec3 back;   // and one that passes through
    float side;
    Material material;
};

void rw_examine_solid(inout rw_Spot spot, vec3 origin, vec3 ray, rw_Trace trace) {
    spot.material = rw_surface(origin + trace.along * ray).material;
    bool isBuried = rw_has_glass() && trace.side < 0.0 && !rw_is_glass(spot.material);
    if (isBuried) {
        trace.along = rw_find_end_of_glass(origin, ray, trace.along);
        spot.material = rw_surface(origin + trace.along * ray).material;
    } else if (!trace.found) {
        return;
    }
    vec3 point = origin + trace.along * ray;
    float skin = rw_skin(point);
    vec3 slope = rw_slope_at(point, 0.55 * (isBuried ? skin : clamp(abs(trace.gap), skin, 4.0 * skin)));
    float steepness = length(slope);
    vec3 normal = steepness > 1e-6 && steepness < RW_NOTHING ? slope / steepness : -ray;
    normal = dot(normal, ray) < 0.0 ? normal : -normal;

    // A step of a steep field can end beneath the surface.
    float height = trace.gap / clamp(steepness, 0.05, 20.0);
    float lift = trace.gap > 0.0 ? min(trace.gap * rw_step_scale, height) : skin - 1.5 * height;
    spot.front = point + (isBuried ? 6.0 * skin : lift) * normal;
    spot.back = point - (max(height, 0.0) + 0.5 * skin) * normal;
    spot.along = trace.along;
    spot.isSolid = true;
    spot.isFloor = false;
    spot.light = spot.material.emission;
    spot.normal = normal;
}

rw_Spot rw_find_spot(vec3 origin, vec3 ray, float side) {
    rw_Prop prop = rw_meet_props(origin, ray);
    rw_Trace trace = rw_trace(origin, ray, prop.along, side);
    rw_Spot spot = rw_Spot(prop.along, false, prop.isFloor, prop.light, rw_up, origin, origin,
                           trace.side, Material(vec3(0.0), 1.0, 0.0, vec3(0.0)));
    if (trace.found || (rw_has_glass() && trace.side < 0.0)) {
        rw_examine_solid(spot, origin, ray, trace);
    }
#if RW_FLOOR
    if (spot.isFloor) {
        spot.front = origin + prop.along * ray;
        spot.front += (rw_floor_height - dot(spot.front, rw_up)) * rw_up;
        spot.material = RW_FLOOR_MATERIAL;
    }
#endif
    return spot;
}
