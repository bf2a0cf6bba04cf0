// Draws directions in which light is likely: towards the sun, the lamps, the bright parts of a
// panorama, and the balls that raywalk has put around the glowing parts of the scene.
//
// Each is chosen by the light that it sends, and a ray then takes whatever light it finds. So a ball
// that fits badly makes the picture noisier, and never wrong.

uniform int rw_glow_count;
uniform vec4 rw_glow_balls[8];
uniform float rw_glow_strengths[8];

// How far the edge of a cone lies below the top of the unit ball.
float rw_cone_drop(float sineSquared) {
    return sineSquared < 1.0 ? sineSquared / (1.0 + sqrt(1.0 - sineSquared)) : 2.0;
}

// The directions from a point that meet a light.
struct rw_Cone {
    vec3 axis;
    float drop;
    float strength;
};

rw_Cone rw_cone_of(vec4 ball, float strength, vec3 point) {
    vec3 towards = ball.xyz - point;
    float nearness = inversesqrt(max(dot(towards, towards), 1e-30));
    float sine = ball.w * nearness;
    return rw_Cone(towards * nearness, rw_cone_drop(sine * sine), strength);
}

#if RW_HAS_SUN
const float RW_SUN_DROP = 2.0 * sin(0.5 * RW_SUN_RADIUS) * sin(0.5 * RW_SUN_RADIUS);
const vec3 RW_SUN_DISC = 0.6 * RW_SUN / (sin(RW_SUN_RADIUS) * sin(RW_SUN_RADIUS));
#endif

rw_Cone rw_fixed_cone(int number, vec3 point) {
#if RW_LAMPS
    if (number < RW_LAMPS) {
        return rw_cone_of(RW_LAMP_BALLS[number], rw_brightness(RW_LAMP_COLOURS[number]), point);
    }
#endif
#if RW_HAS_SUN
    return rw_Cone(rw_light, RW_SUN_DROP, rw_brightness(RW_SUN_DISC));
#else
    return rw_Cone(rw_light, 0.0, 0.0);
#endif
}

rw_Cone rw_glow_cone(int number, vec3 point) {
    return rw_cone_of(rw_glow_balls[number], rw_glow_strengths[number], point);
}

float rw_power_of(rw_Cone cone) {
    return 2.0 * RW_PI * cone.drop * cone.strength;
}

// By the chord, which unlike the cosine is precise for a narrow cone.
float rw_strength_along(rw_Cone cone, vec3 ray) {
    return dot(ray - cone.axis, ray - cone.axis) <= 2.0 * cone.drop ? cone.strength : 0.0;
}

#if RW_BACKGROUND == RW_PICTURED
// Read in order, its red and green name each cell of the panorama as often as that is bright. Its
// blue is the strength of the cell itself, and its alpha the power of them all.
uniform sampler2D rw_panorama_table = RW_CHANNEL14;

vec3 rw_draw_from_panorama(vec2 choice) {
    vec2 size = vec2(textureSize(rw_panorama_table, 0));
    float row = choice.x * size.y;
    vec2 cell = texelFetch(rw_panorama_table, ivec2(min(vec2(fract(row) * size.x, row), size - 1.0)), 0).rg;
    vec2 rims = -cos(RW_PI * (cell.y + vec2(0.0, 1.0)) / size.y);
    float height = mix(rims.x, rims.y, choice.y);
    float around = 2.0 * RW_PI * ((cell.x + fract(choice.y * 233.0)) / size.x - 0.5);
    vec2 level = sqrt(max(1.0 - height * height, 0.0)) * vec2(sin(around), -cos(around));
    return rw_upright * vec3(level.x, height, level.y);
}
#endif

// How bright the lights are taken to be in a direction. Over their whole power, it is the chance of
// drawing that direction.
float rw_expected_light(vec3 point, vec3 ray) {
    float strength = 0.0;
    for (int i = 0; i < RW_LAMPS + RW_HAS_SUN; i++) {
        strength += rw_strength_along(rw_fixed_cone(i, point), ray);
    }
    for (int i = 0; i < rw_glow_count; i++) {
        strength += rw_strength_along(rw_glow_cone(i, point), ray);
    }
#if RW_BACKGROUND == RW_PICTURED
    ivec2 size = textureSize(rw_panorama_table, 0);
    strength += texelFetch(rw_panorama_table, min(ivec2(rw_place_in_panorama(ray) * vec2(size)), size - 1), 0).b;
#endif
    return strength;
}

// Keeps one of the cones so far, each with a chance that goes with its power. `choice` is stretched
// so that it can be used again.
void rw_consider(rw_Cone cone, inout rw_Cone chosen, inout float power, inout float choice) {
    power += rw_power_of(cone);
    float odds = rw_power_of(cone) / max(power, 1e-30);
    if (choice < odds) {
        chosen = cone;
    }
    choice = min(choice < odds ? choice / odds : (choice - odds) / (1.0 - odds), 0.9999999);
}

// A direction, and as w the power of all the lights.
vec4 rw_draw_light(vec3 point, vec2 choice) {
    rw_Cone chosen = rw_Cone(rw_up, -1.0, 0.0);
    float power = 0.0;
#if RW_BACKGROUND == RW_PICTURED
    power = texelFetch(rw_panorama_table, ivec2(0), 0).a;
#endif
    for (int i = 0; i < RW_LAMPS + RW_HAS_SUN; i++) {
        rw_consider(rw_fixed_cone(i, point), chosen, power, choice.x);
    }
    for (int i = 0; i < rw_glow_count; i++) {
        rw_consider(rw_glow_cone(i, point), chosen, power, choice.x);
    }
#if RW_BACKGROUND == RW_PICTURED
    if (chosen.drop < 0.0) {
        return vec4(rw_draw_from_panorama(choice), power);
    }
#endif
    return vec4(rw_frame_about(chosen.axis) * rw_below_top(choice.x * chosen.drop, choice.y), power);
}

vec3 rw_background(vec3 ray) {
    vec3 light = rw_sky(ray, 0.0);
#if RW_HAS_SUN
    light += RW_SUN_DISC * rw_strength_along(rw_Cone(rw_light, RW_SUN_DROP, 1.0), ray);
#endif
    return light;
}

// The light that comes straight along a ray, and as w how bright that would be with no scene in the
// way. A glowing surface counts only if raywalk found some.
vec4 rw_light_from(vec3 origin, vec3 ray, float side, float jitter) {
    rw_Prop prop = rw_meet_props(origin, ray);
    vec3 light = prop.along < RW_NOTHING ? prop.light : rw_background(ray);
    float unhindered = rw_brightness(light);
    rw_Trace trace = rw_trace(origin, ray, prop.along, side);
    if (trace.found || trace.side < 0.0) {
        light = vec3(0.0);
        prop.along = trace.along;
    }
    if (rw_glow_count > 0 && trace.found && trace.side > 0.0) {
        light = rw_surface(origin + trace.along * ray).material.emission;
    }
#if RW_FOG
    if (light != vec3(0.0)) {
        light *= rw_fog_clearness(origin, ray, prop.along, jitter);
    }
#endif
    return vec4(light, unhindered);
}
