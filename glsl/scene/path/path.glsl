// The path tracer. A pixel gives the mean linear light of a run of samples, and raywalk sums those
// before it maps their tones.
//
// All the samples share one loop over bounces, in which a path that ends makes way for the next. So
// a pixel with short paths does not wait for its neighbours' long ones.
#include "random.glsl"
#include "trace.glsl"
#include "scatter.glsl"
#include "lights.glsl"

uniform int rw_first_sample;
uniform int rw_sample_count;

const float RW_LEAST_TILT = 2e-4;

struct rw_Path {
    vec3 origin, ray;
    float side;
    vec3 carried; // the share of the ray's light that reaches the eye
    int bounces;
    // The chance with which the ray was drawn, times the power of the lights that were tried from
    // its origin. RW_NOTHING if none was.
    float rivalry;
    // Light that glass or a mirror throws on a matte surface is found only by luck. So after a matte
    // bounce all is made a little rough, and what is then found is held to a limit. Both of these
    // fade as the samples go on.
    float leastTilt;
    bool isCaustic;
    float number;
};

vec4 rw_sum; // of the light, and of the paths that met something

rw_Path rw_begin_path(vec2 pixel, int number) {
    rw_begin_sample(pixel, number);
    vec4 choice = rw_random();
    vec3 ray = rw_aim(pixel + choice.xy);
#if RW_LENS
    ray = rw_bend(ray, choice.zw);
#endif
    return rw_Path(rw_origin, ray, 0.0, vec3(RW_EXPOSURE), 0, RW_NOTHING, RW_LEAST_TILT, false,
                   float(number));
}

// A NaN in the scene's own functions spoils one sample, and not the pixel.
void rw_add_light(rw_Path path, vec3 light) {
    light *= path.carried;
    float brightness = rw_brightness(light);
    float limit = path.isCaustic ? 2.0 * sqrt(sqrt(path.number + 16.0)) : RW_NOTHING;
    if (abs(brightness) < RW_NOTHING) {
        rw_sum.rgb += brightness > limit ? light * limit / brightness : light;
    }
}

#if RW_FLOOR && RW_ALPHA
vec3 rw_shadows; // the light that the floor gets, what it would get alone, and its samples

// Tries a light and the sky, as a matte surface would.
void rw_catch_shadow(vec3 point) {
    vec4 choice = rw_random();
    vec4 toLight = rw_draw_light(point, choice.xy);
    vec3 toSky = rw_frame_about(rw_up) * rw_matte_direction(choice.zw);
    for (int i = toLight.w > 0.0 ? rw_zero : 1; i < 2; i++) {
        vec3 ray = i == 0 ? toLight.xyz : toSky;
        float matteChance = max(dot(ray, rw_up), 0.0) / RW_PI;
        float lightChance = rw_expected_light(point, ray) / max(toLight.w, 1e-30);
        vec4 light = rw_light_from(point, ray, 1.0, choice.x);
        float weight = matteChance / max(matteChance + lightChance, 1e-30);
        rw_shadows.xy += weight * vec2(min(rw_brightness(light.rgb), light.w), light.w);
    }
    rw_shadows.z++;
}
#endif

// What only the eye's own ray does. Gives whether the path goes on.
bool rw_see_first(inout rw_Path path, rw_Spot spot) {
#if RW_POINTS
    rw_View marked = rw_View(vec3(0.0), spot.along);
    if (rw_mark(marked, path.ray) > 0.5) {
        rw_sum += vec4(4.0 * marked.colour * marked.colour, 1.0);
        return false;
    }
#endif
    if (spot.along == RW_NOTHING) {
        return RW_ALPHA == 0;
    }
#if RW_FLOOR && RW_ALPHA
    if (spot.isFloor) {
        rw_catch_shadow(spot.front);
        return false;
    }
#endif
    rw_sum.a++;
#if RW_HAZE
    float seen = exp(-RW_HAZE_DENSITY * spot.along);
    rw_add_light(path, (1.0 - seen) * rw_haze_light(path.ray));
    path.carried *= seen;
#endif
    return true;
}

#if RW_FOG
// Moves the spot into the fog, if that stops the ray first.
bool rw_stop_in_fog(rw_Path path, inout rw_Spot spot) {
    vec4 choice = rw_random();
    float along = rw_cross_fog(path.origin, path.ray, spot.side > 0.0 ? spot.along : 0.0,
                               -log(1.0 - choice.x), 1.02, choice.y).y;
    if (along < RW_NOTHING) {
        vec3 point = path.origin + along * path.ray;
        spot = rw_Spot(along, false, false, vec3(0.0), path.ray, point, point, 1.0,
                       Material(RW_FOG_COLOUR, 1.0, 0.0, vec3(0.0)));
    }
    return along < RW_NOTHING;
}

// About +z, the way that the ray was going.
rw_Bounce rw_bounce_in_fog(vec2 choice) {
    // The inverse of the phase function's integral, in a form that holds for even fog too.
    const float FORWARD = RW_ANISOTROPY;
    float divisor = 1.0 + FORWARD * (1.0 - 2.0 * choice.x);
    float drop = 2.0 * choice.x * (1.0 - FORWARD) * (1.0 - FORWARD) *
                 (1.0 + FORWARD * (1.0 - choice.x)) / (divisor * divisor);
    return rw_Bounce(rw_below_top(drop, choice.y), RW_FOG_COLOUR, rw_fog_phase(1.0 - drop), true);
}
#endif

// Adds the light of one direction that is drawn towards the lights, and gives their power.
float rw_try_light(rw_Path path, rw_Spot spot, rw_Lobes lobes, bool isInFog, vec3 choice) {
    vec4 toLight = rw_draw_light(spot.front, choice.xy);
    float chance = rw_expected_light(spot.front, toLight.xyz) / toLight.w;
    vec3 direction = toLight.xyz * lobes.frame;
    vec3 weight = rw_gather(lobes, direction, chance);
    bool crosses = rw_has_glass() && direction.z < 0.0 && !isInFog;
#if RW_FOG
    if (isInFog) {
        float phase = rw_fog_phase(direction.z);
        weight = RW_FOG_COLOUR * phase * rw_share(chance, phase) / chance;
    }
#endif
    if (chance > 0.0 && weight != vec3(0.0) && (spot.side > 0.0) != crosses) {
        vec3 light = rw_light_from(crosses ? spot.back : spot.front, toLight.xyz, 1.0, choice.z).rgb;
        rw_add_light(path, weight * light);
    }
    return toLight.w;
}

// Sends the path on from a surface or from the fog.
void rw_scatter(inout rw_Path path, rw_Spot spot, bool isInFog, vec3 choice) {
    vec4 more = rw_random();
    // Smooth glass can mirror a ray round and round inside itself. Growing rougher, it lets it out.
    float trapped = spot.side < 0.0 ? min(0.02 * float(path.bounces - 24), 0.5) : 0.0;
    rw_Lobes lobes = rw_make_lobes(spot, path.ray, max(path.leastTilt, trapped), more.zw);
    bool wasMatte = path.leastTilt > RW_LEAST_TILT;
    bool isShiny = lobes.tilt < 0.5 && (lobes.index > 0.0 || lobes.metalness > 0.5);
    path.isCaustic = path.isCaustic || (wasMatte && isShiny);
    float power = 0.0;
    if (RW_LAMPS + RW_HAS_SUN > 0 || RW_BACKGROUND == RW_PICTURED || rw_glow_count > 0) {
        power = rw_try_light(path, spot, lobes, isInFog, vec3(more.xy, choice.z));
    }

    // The eye sees what a dark surface mirrors best.
    float boost = path.bounces == 0 ? 3.0 - 2.0 * rw_brightness(lobes.colour) : 1.0;
    rw_Bounce bounce = rw_bounce(lobes, boost, choice);
    bool crosses = rw_has_glass() && bounce.direction.z < 0.0 && !isInFog;
#if RW_FOG
    if (isInFog) {
        bounce = rw_bounce_in_fog(choice.xy);
    }
#endif
    path.origin = crosses ? spot.back : spot.front;
    path.ray = normalize(lobes.frame * bounce.direction);
    path.side = crosses ? 0.0 : spot.side;
    path.carried *= bounce.weight;
    path.rivalry = power > 0.0 && (spot.side > 0.0) != crosses ? bounce.chance * power : RW_NOTHING;
    path.isCaustic = path.isCaustic || (wasMatte && !bounce.isMatte);
    if (bounce.isMatte || lobes.tilt > 0.1) {
        path.leastTilt = 0.4 * inversesqrt(sqrt(sqrt(path.number + 16.0)));
    }
    path.bounces++;
}

// Follows a path for one more bounce, and gives whether it goes on.
bool rw_extend(inout rw_Path path) {
    rw_Spot spot = rw_find_spot(path.origin, path.ray, path.side);
    bool isInFog = false;
#if RW_FOG
    isInFog = rw_stop_in_fog(path, spot);
#endif
    if (path.bounces == 0 && !rw_see_first(path, spot)) {
        return false;
    }
    if (rw_has_glass() && spot.side < 0.0) {
        vec3 within = rw_surface(path.origin + 0.5 * min(spot.along, 1e3 * rw_focus) * path.ray).material.colour;
        path.carried *= pow(clamp(within, 1e-20, 1.0), vec3(spot.along));
    }
    vec3 light = spot.along < RW_NOTHING ? spot.light : rw_background(path.ray);
    bool wasSought = rw_glow_count > 0 || !spot.isSolid;
    float expected = wasSought ? rw_expected_light(path.origin, path.ray) : 0.0;
    rw_add_light(path, light * rw_share(path.rivalry, expected));
    if (!(spot.isSolid || spot.isFloor || isInFog) || path.bounces >= RW_BOUNCES) {
        return false;
    }

    vec4 choice = rw_random();
    rw_scatter(path, spot, isInFog, choice.xyz);

    // A faint path is followed only sometimes, and then counts for more.
    float strength = max(path.carried.r, max(path.carried.g, path.carried.b)) / RW_EXPOSURE;
    float survival = min(strength * (path.bounces < 2 ? 16.0 : 2.0), 1.0);
    path.carried /= survival;
    return choice.w < survival;
}

vec4 rw_draw(vec2 place) {
    vec2 pixel = floor(place);
    int number = rw_first_sample;
    rw_Path path = rw_begin_path(pixel, number);
    while (number < rw_first_sample + rw_sample_count) {
        if (!rw_extend(path)) {
            number++;
            path = rw_begin_path(pixel, number);
        }
    }
#if RW_FLOOR && RW_ALPHA
    rw_sum.a += rw_shadows.y > 0.0 ? rw_shadows.z * (1.0 - rw_shadows.x / rw_shadows.y) : 0.0;
#endif
    return rw_sum / float(rw_sample_count);
}

// For the denoiser, and compiled by itself: the colour and the normal of the first thing in a pixel
// that is not a mirror or clear glass.
void rw_guide(vec2 pixel, out vec3 colour, out vec3 normal) {
    colour = vec3(0.0);
    normal = vec3(0.0);
    for (int number = 0; number < rw_sample_count; number++) {
        rw_Path path = rw_begin_path(pixel, number);
        for (vec3 carried = vec3(1.0);; path.bounces++) {
            rw_Spot spot = rw_find_spot(path.origin, path.ray, path.side);
#if RW_FOG
            rw_stop_in_fog(path, spot);
#endif
            vec4 choice = rw_random();
            rw_Lobes lobes = rw_make_lobes(spot, path.ray, RW_LEAST_TILT, choice.zw);
            bool isClear = lobes.tilt < 0.05 && (lobes.index > 0.0 || lobes.metalness > 0.9);
            if (!isClear || path.bounces == 8) {
                vec3 seen = spot.along < RW_NOTHING ? lobes.colour + spot.light : rw_sky(path.ray, 0.0);
                colour += clamp(carried * seen, 0.0, 1.0);
                normal += spot.isSolid || spot.isFloor ? spot.normal : vec3(0.0);
                break;
            }
            rw_Bounce bounce = rw_bounce(lobes, 1.0, choice.yzx);
            carried *= bounce.weight;
            path.origin = bounce.direction.z < 0.0 ? spot.back : spot.front;
            path.side = bounce.direction.z < 0.0 ? 0.0 : spot.side;
            path.ray = normalize(lobes.frame * bounce.direction);
        }
    }
    colour /= float(rw_sample_count);
    normal /= float(rw_sample_count);
}
