// What stands around a scene: its background, floor and lamps, and the air in between.

const vec3 RW_ZENITH = vec3(0.12, 0.25, 0.55);
const vec3 RW_HORIZON = vec3(0.5, 0.58, 0.7);
const vec3 RW_GROUND = vec3(0.055, 0.06, 0.075);

#if RW_BACKGROUND == RW_PICTURED
uniform sampler2D rw_panorama = RW_CHANNEL15;
uniform sampler2D rw_panorama_blurs = RW_CHANNEL13; // four, one above the other

// The background is given as if +y were up, and this turns it upright.
uniform mat3 rw_upright;

// The middle of a panorama is towards -z, and +x is to the right of that.
vec2 rw_place_in_panorama(vec3 direction) {
    direction *= rw_upright;
    float around = atan(direction.x, -direction.z + 1e-20);
    return vec2(0.5 + 0.5 * around / RW_PI, 0.5 + atan(direction.y, length(direction.xz)) / RW_PI);
}

// One of the pictures in a texture, which repeats sideways but not across the poles.
vec3 rw_read_panorama(sampler2D pictures, float count, float number, vec2 place) {
    float margin = 0.5 * count / float(textureSize(pictures, 0).y);
    place.y = (number + clamp(place.y, margin, 1.0 - margin)) / count;
    return textureLod(pictures, place, 0.0).rgb;
}
#endif

// `blur` goes from 0, for a mirror, to 1, for all that a surface sees.
vec3 rw_sky(vec3 direction, float blur) {
#if RW_BACKGROUND == RW_PICTURED
    vec2 place = rw_place_in_panorama(direction);
    vec3 light = rw_read_panorama(rw_panorama, 1.0, 0.0, place);
    for (float level = 0.0; level < 4.0 && 4.0 * blur > level; level++) {
        vec3 blurred = rw_read_panorama(rw_panorama_blurs, 4.0, level, place);
        light = mix(light, blurred, min(4.0 * blur - level, 1.0));
    }
    return light;
#elif RW_BACKGROUND == RW_PLAIN
    return RW_BACKGROUND_COLOUR;
#else
    float height = dot(direction, rw_up);
    vec3 sharp = height > 0.0 ? mix(RW_HORIZON, RW_ZENITH, height / (0.25 + 0.75 * height))
                              : mix(RW_HORIZON, RW_GROUND, 1.0 - pow(1.0 + height, 4.0) * (1.0 - 2.0 * height));
    vec3 even = mix(mix(RW_GROUND, RW_HORIZON, 0.3), mix(RW_ZENITH, RW_HORIZON, 0.45),
                    0.5 + 0.5 * height);
    return mix(sharp, even, blur);
#endif
}

#if RW_HAZE
// What far things fade into. The details of a panorama must not show through them.
vec3 rw_haze_light(vec3 ray) {
    return rw_sky(ray, RW_BACKGROUND == RW_PICTURED ? 0.75 : 0.0);
}
#endif

#if RW_FLOOR
uniform float rw_floor_height;

const Material RW_FLOOR_MATERIAL = Material(RW_FLOOR_COLOUR, 1.0, 0.0, vec3(0.0));
#endif

// What a ray meets if the scene's own solid is not in the way.
struct rw_Prop {
    float along; // RW_NOTHING if that is the background
    bool isFloor;
    vec3 light; // of a lamp
};

rw_Prop rw_meet_props(vec3 origin, vec3 ray) {
    rw_Prop nearest = rw_Prop(RW_NOTHING, false, vec3(0.0));
#if RW_FLOOR
    // From below, the floor is not there.
    float height = dot(origin, rw_up) - rw_floor_height;
    float descent = -dot(ray, rw_up);
    if (height > -0.01 * rw_scale && descent > 0.0 && height < 1e5 * rw_focus * descent) {
        nearest = rw_Prop(max(height, 0.0) / descent, true, vec3(0.0));
    }
#endif
#if RW_LAMPS
    for (int i = 0; i < RW_LAMPS; i++) {
        vec4 ball = RW_LAMP_BALLS[i];
        float middle = dot(ball.xyz - origin, ray);
        vec3 miss = origin + middle * ray - ball.xyz;
        float within = ball.w * ball.w - dot(miss, miss);
        float halfChord = sqrt(max(within, 0.0));
        float along = middle > halfChord ? middle - halfChord : middle + halfChord;
        if (within > 0.0 && along > 0.0 && along < nearest.along) {
            nearest = rw_Prop(along, false, RW_LAMP_COLOURS[i]);
        }
    }
#endif
    return nearest;
}

float rw_brightness(vec3 light) {
    return dot(light, vec3(1.0 / 3.0));
}

// Bright light rolls off to white, and the result is encoded as sRGB. src/render/film.c does the
// same to the mean of a path tracer's samples.
vec3 rw_develop(vec3 light) {
    light = 1.15 * clamp(light, 0.0, 1e4);
    light *= inversesqrt(1.0 + light * light);
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light,
               lessThan(light, vec3(0.0031308)));
}
