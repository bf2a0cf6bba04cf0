// The default way of drawing a scene: a sun and lamps with soft shadows, a sky that occlusion shuts
// out, highlights and reflections. All is in linear light until rw_develop.

float rw_far = rw_focus + 24.0 * rw_scale;

// The share of light that a surface mirrors, which rises to all of it at a grazing angle.
vec3 rw_mirrored(Material material, float cosine) {
    vec3 headOn = mix(vec3(0.04), material.colour, material.metalness);
    float grazing = pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
    return mix(headOn, max(headOn, 1.0 - material.roughness), grazing);
}

// A light's highlight: how many tiny facets face halfway between it and the eye.
vec3 rw_highlight(Material material, vec3 normal, vec3 ray, vec3 toLight) {
    vec3 halfway = normalize(toLight - ray);
    float tilt = max(pow(material.roughness, 4.0), 1e-4);
    float aligned = dot(normal, halfway);
    float facets = tilt / pow(1.0 - aligned * aligned * (1.0 - tilt), 2.0);
    float facing = max(dot(halfway, toLight), 0.3);
    return rw_mirrored(material, facing) * facets / (4.0 * facing * facing);
}

// All that a matte surface sees of the sky, and of the floor.
vec3 rw_ambient(vec3 normal) {
    vec3 light = rw_sky(normal, 1.0);
#if RW_FLOOR
    vec3 onFloor = rw_sky(rw_up, 1.0) + 0.6 * RW_SUN * max(dot(rw_up, rw_light), 0.0);
    light = mix(light, 0.6 * RW_FLOOR_COLOUR * onFloor, 0.5 - 0.5 * dot(normal, rw_up));
#endif
    return light;
}

#if RW_LAMPS
// With a `slope` of 0 they cast no shadows.
vec3 rw_lamplight(Material material, vec3 above, vec3 normal, vec3 ray, float lift, float slope) {
    vec3 light = vec3(0.0);
    for (int i = rw_zero; i < RW_LAMPS; i++) {
        vec4 ball = RW_LAMP_BALLS[i];
        float away = max(distance(ball.xyz, above), ball.w);
        vec3 toLamp = (ball.xyz - above) / away;
        float size = ball.w / away;
        float lit = size * size * max(dot(normal, toLamp), 0.0);
        if (slope > 0.0 && lit > 0.0) {
            lit *= softShadow(above, toLamp, 4.0 * lift, away, clamp(0.5 * size, 0.01, 0.1) * slope);
        }
        // A large lamp has a broad highlight.
        Material broad = material;
        broad.roughness = max(material.roughness, sqrt(0.5 * size));
        light += RW_LAMP_COLOURS[i] * lit *
                 (material.colour * (1.0 - material.metalness) + rw_highlight(broad, normal, ray, toLamp));
    }
    return light;
}
#endif

// The light that leaves a surface, apart from what it mirrors. `open` is the occlusion. Shadows are
// only worth their cost if the surface will be seen clearly.
vec3 rw_light_surface(Material material, vec3 point, vec3 normal, vec3 ray, float width,
                      bool isClear, bool isFloor, out float open) {
    float sun = RW_HAS_SUN == 1 ? max(dot(normal, rw_light), 0.0) : 0.0;
    float lift = width + 0.002 * rw_scale;
    vec3 above = point + lift * normal;
    float slope = 0.0;
    open = 1.0;
    if (isClear) {
        // Many functions give less than the true distance, and are not to be darkened for it.
        slope = clamp((sceneDistance(above) - sceneDistance(point)) / lift, 0.1, 1.0);
        slope = isFloor ? 1.0 : slope;
        open = min(occlusion(above, normal, 0.3 * rw_scale) / slope, 1.0);
        if (sun > 0.0) {
            sun *= softShadow(above, rw_light, 4.0 * lift, 3.0 * rw_scale, RW_SUN_RADIUS * slope);
#if RW_FOG
            sun *= rw_fog_clearness(above, rw_light, RW_NOTHING, hash(gl_FragCoord.xy));
#endif
        }
    }
    vec3 scattered = material.colour * (1.0 - material.metalness);
    vec3 light = scattered * rw_ambient(normal) * open * open + material.emission;
#if RW_LAMPS
    light += rw_lamplight(material, above, normal, ray, lift, slope);
#endif
    return light + RW_SUN * sun * (0.6 * scattered + rw_highlight(material, normal, ray, rw_light));
}

// Takes a ray through glass and out again. Gives the share of its light that is left.
vec3 rw_pass_through(Material glass, inout vec3 point, inout vec3 ray, vec3 normal, float width) {
    float index = rw_index_of(glass);
    float skin = max(0.25 * width, 2e-4 * rw_scale);
    float travelled = 0.0;
    ray = refract(ray, normal, 1.0 / index);
    point -= (sceneDistance(point) + skin) * normal;
    for (int turns = rw_zero; turns < 6; turns++) {
        float depth = -sceneDistance(point);
        for (int i = rw_zero; i < 100 && depth > 0.0; i++) {
            float stride = max(rw_step_scale * depth, skin);
            point += stride * ray;
            travelled += stride;
            depth = -sceneDistance(point);
        }
        normal = sceneNormal(point, skin);
        vec3 leaving = refract(ray, -normal, index);
        if (leaving != vec3(0.0) || turns == 5) {
            ray = leaving != vec3(0.0) ? leaving : ray;
            break;
        }
        ray = reflect(ray, normal);
        point += (depth - skin) * normal;
    }
    point += 4.0 * skin * normal;
    return pow(clamp(glass.colour, 1e-20, 1.0), vec3(travelled));
}

#if RW_FOG
// The light of the fog before `far`, and as w the share that it lets through. Fog is lit by the sky
// and the sun. Light that it scatters many times is guessed, as sunlight that gets further in.
vec4 rw_light_fog(vec3 ray, float far) {
    vec2 span = rw_fog_span(rw_origin, ray, far);
    float jitter = hash(gl_FragCoord.xy);
    float phase = RW_PI * rw_fog_phase(dot(ray, rw_light));
    vec3 ambient = 0.5 * (rw_ambient(rw_up) + rw_ambient(-rw_up));
    vec4 fog = vec4(0.0, 0.0, 0.0, 1.0);
    float stride = rw_fog_step;
    for (float along = span.x; along < span.y && fog.w > 0.002; stride *= 1.02) {
        float crossed = min(stride, span.y - along);
        vec3 point = rw_origin + (along + jitter * crossed) * ray;
        float stopped = fog.w * (1.0 - exp(-rw_fog_density(point) * crossed));
        if (stopped > 0.0) {
            float depth = RW_HAS_SUN == 1 ? rw_cross_fog(point, rw_light, RW_NOTHING, 30.0, 1.6, jitter).x : 0.0;
            vec3 sun = 0.6 * RW_SUN * (phase * exp(-depth) + 0.45 * RW_FOG_COLOUR * exp(-0.2 * depth));
            fog += stopped * vec4(RW_FOG_COLOUR * (ambient + sun), -1.0);
        }
        along += stride;
    }
    return fog;
}
#endif

// The share of a surface that shows through the air. Unless the scene has its own haze, things fade
// with distance, and in a rough mirror they soon blur away.
float rw_seen_through_air(float along, bool isFirst, float far, float roughness) {
#if RW_HAZE
    float seen = exp(-RW_HAZE_DENSITY * along);
#else
    float near = isFirst ? rw_focus + rw_scale : 0.0;
    float seen = pow(1.0 - clamp((along - near) / (far - near), 0.0, 1.0), 2.0);
#endif
    return seen / (1.0 + 100.0 * roughness * roughness * along / rw_scale);
}

// A ray on its way from the eye.
struct rw_Sight {
    vec3 point, ray;
    float width;
    float roughness; // of what has mirrored it
    vec3 carried;    // the share of its light that reaches the eye
    vec3 light;      // so far
};

void rw_meet_glass(inout rw_Sight sight, Material glass, vec3 normal) {
    float roughness = clamp(glass.roughness, 0.0, 1.0);
    Material shine = Material(vec3(0.0), roughness, 0.0, glass.emission);
    float open;
    float mirrored = rw_fresnel(-dot(sight.ray, normal), rw_index_of(glass));
    sight.light += sight.carried *
                   (mirrored * rw_sky(reflect(sight.ray, normal), roughness) +
                    rw_light_surface(shine, sight.point, normal, sight.ray, sight.width, false, false, open));
    sight.carried *= (1.0 - mirrored) * rw_pass_through(glass, sight.point, sight.ray, normal, sight.width);
    sight.roughness = max(sight.roughness, roughness);
}

void rw_meet_opaque(inout rw_Sight sight, Material material, vec3 normal, bool isClear, bool isFloor) {
    material.roughness = clamp(material.roughness, 0.0, 1.0);
    material.metalness = clamp(material.metalness, 0.0, 1.0);
    float open;
    sight.light += sight.carried * rw_light_surface(material, sight.point, normal, sight.ray,
                                                    sight.width, isClear, isFloor, open);
    sight.carried *= rw_mirrored(material, -dot(sight.ray, normal)) * open;
    sight.roughness = max(sight.roughness, material.roughness);
    sight.ray = reflect(sight.ray, normal);
    sight.point += (2.0 * sight.width + 0.002 * rw_scale) * normal;
}

void rw_meet_surface(inout rw_Sight sight, bool isClear, bool isFloor) {
    // From just in front, since on a sheet with no inside the two sides would cancel.
    vec3 normal = sceneNormal(sight.point - 0.5 * sight.width * sight.ray, 0.5 * sight.width);
    normal = dot(normal, normal) > 0.5 ? normal : -sight.ray;
    Material material = rw_surface(sight.point).material;
#if RW_FLOOR
    if (isFloor) {
        normal = rw_up;
        material = RW_FLOOR_MATERIAL;
    }
#endif
    if (rw_has_glass() && rw_is_glass(material)) {
        rw_meet_glass(sight, material, normal);
    } else {
        rw_meet_opaque(sight, material, normal, isClear, isFloor);
    }
}

#if RW_FLOOR && RW_ALPHA
// The share of the floor's light that the scene takes away.
float rw_shadow_at(vec3 point, vec3 ray, float width) {
    float open;
    vec3 alone = rw_light_surface(RW_FLOOR_MATERIAL, point, rw_up, ray, width, false, true, open);
    vec3 shaded = rw_light_surface(RW_FLOOR_MATERIAL, point, rw_up, ray, width, true, true, open);
    return clamp(1.0 - rw_brightness(shaded) / max(rw_brightness(alone), 1e-20), 0.0, 1.0);
}
#endif

// Gives the light, and as w the depth.
vec4 rw_follow(vec3 ray) {
    rw_Sight sight = rw_Sight(rw_origin, ray, rw_width, 0.0, vec3(1.0), vec3(0.0));
    float depth = RW_NOTHING;
    for (int bounce = 0; bounce < (rw_has_glass() ? 6 : 3); bounce++) {
        // A faint reflection is followed only a short way, and a faint blurred one not at all.
        float strength = max(sight.carried.r, max(sight.carried.g, sight.carried.b));
        bool isClear = strength > 0.25;
        float visible = smoothstep(0.02, 0.04, strength * pow(1.0 - sight.roughness, 4.0));
        if (visible == 0.0) {
            break;
        }
        float far = isClear ? rw_far : 0.6 * rw_scale;
        far *= RW_HAZE == 1 && isClear ? 100.0 : 1.0;
        int mostSteps = int(min((isClear ? 300.0 : 16.0) / rw_step_scale, 30000.0));
        Hit hit = march(sight.point, sight.ray, far, rw_spread, sight.width, mostSteps);
        bool isFloor = false;
#if RW_FLOOR || RW_LAMPS
        // A mirror has a lamp's highlight already.
        rw_Prop prop = rw_meet_props(sight.point, sight.ray);
        if (prop.along < (hit.found ? hit.along : RW_NOTHING) && (prop.isFloor || bounce == 0)) {
            if (!prop.isFloor) {
                return vec4(prop.light, prop.along);
            }
            hit = Hit(true, prop.along, 0);
            isFloor = true;
            far = rw_far;
        }
#endif
        if (!hit.found) {
            break;
        }
        sight.point += hit.along * sight.ray;
        sight.width += rw_spread * hit.along;
#if RW_FLOOR && RW_ALPHA
        if (isFloor && bounce == 0) {
            rw_veil = rw_shadow_at(sight.point, sight.ray, sight.width);
            return vec4(0.0, 0.0, 0.0, RW_NOTHING);
        }
#endif
        depth = bounce == 0 ? hit.along : depth;
        float seen = rw_seen_through_air(hit.along, bounce == 0, far, sight.roughness);
        seen *= visible * (isClear ? 1.0 : 1.0 - float(hit.steps) / float(mostSteps));
#if RW_HAZE
        sight.light += sight.carried * (1.0 - seen) * rw_haze_light(sight.ray);
#else
        sight.light += sight.carried * (1.0 - seen) * rw_sky(sight.ray, sight.roughness);
#endif
        sight.carried *= seen;
        rw_meet_surface(sight, isClear, isFloor);
        if (!isClear) {
            break;
        }
    }
    return vec4(sight.light + sight.carried * rw_sky(sight.ray, sight.roughness), depth);
}

rw_View rw_shade_studio(vec3 ray) {
#if RW_LENS
    // The samples of a pixel are spread over it evenly, and so they are over the lens.
    ray = rw_bend(ray, fract(fract(gl_FragCoord.yx) + hash3(vec3(floor(gl_FragCoord.xy), 0.0)).xy));
#endif
    vec4 seen = rw_follow(ray);
#if RW_FOG
    vec4 fog = rw_light_fog(ray, seen.w);
    bool standsAlone = RW_ALPHA == 1 && seen.w == RW_NOTHING;
    rw_veil = 1.0 - fog.w * (1.0 - rw_veil);
    seen.rgb = standsAlone ? fog.rgb / max(rw_veil, 1e-6) : fog.rgb + fog.w * seen.rgb;
#endif
    return rw_View(rw_develop(RW_EXPOSURE * seen.rgb), seen.w);
}
