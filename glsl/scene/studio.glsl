// The default way of drawing a scene: a sun with soft shadows, a sky that occlusion shuts out,
// highlights and reflections. All is in linear light until rw_develop.

const vec3 RW_SUN = vec3(2.5, 2.2, 1.85);
const vec3 RW_ZENITH = vec3(0.12, 0.25, 0.55);
const vec3 RW_HORIZON = vec3(0.5, 0.58, 0.7);
const vec3 RW_GROUND = vec3(0.055, 0.06, 0.075);

float rw_far = rw_focus + 24.0 * rw_scale;

// `blur` goes from 0, for a mirror, to 1, for all that a surface sees.
vec3 rw_sky(vec3 direction, float blur) {
    float height = dot(direction, rw_up);
    vec3 sharp = height > 0.0 ? mix(RW_HORIZON, RW_ZENITH, height / (0.25 + 0.75 * height))
                              : mix(RW_HORIZON, RW_GROUND, 1.0 - pow(1.0 + height, 4.0) * (1.0 - 2.0 * height));
    vec3 even = mix(mix(RW_GROUND, RW_HORIZON, 0.3), mix(RW_ZENITH, RW_HORIZON, 0.45),
                    0.5 + 0.5 * height);
    return mix(sharp, even, blur);
}

// The share of light that a surface mirrors, which rises to all of it at a grazing angle.
vec3 rw_mirrored(Material material, float cosine) {
    vec3 headOn = mix(vec3(0.04), material.colour, material.metalness);
    float grazing = pow(1.0 - clamp(cosine, 0.0, 1.0), 5.0);
    return mix(headOn, max(headOn, 1.0 - material.roughness), grazing);
}

// The sun's highlight: how many tiny facets face halfway between it and the eye.
vec3 rw_highlight(Material material, vec3 normal, vec3 ray) {
    vec3 halfway = normalize(rw_light - ray);
    float tilt = max(pow(material.roughness, 4.0), 1e-4);
    float aligned = dot(normal, halfway);
    float facets = tilt / pow(1.0 - aligned * aligned * (1.0 - tilt), 2.0);
    float facing = max(dot(halfway, rw_light), 0.3);
    return rw_mirrored(material, facing) * facets / (4.0 * facing * facing);
}

// The light that leaves a surface, apart from what it mirrors. `open` is the occlusion. Shadows are
// only worth their cost if the surface will be seen clearly.
vec3 rw_light_surface(Material material, vec3 point, vec3 normal, vec3 ray, float width,
                      bool isClear, out float open) {
    float sun = max(dot(normal, rw_light), 0.0);
    open = 1.0;
    if (isClear) {
        // Many functions give less than the true distance, and are not to be darkened for it.
        float lift = width + 0.002 * rw_scale;
        vec3 above = point + lift * normal;
        float slope = clamp((sceneDistance(above) - sceneDistance(point)) / lift, 0.1, 1.0);
        open = min(occlusion(above, normal, 0.3 * rw_scale) / slope, 1.0);
        if (sun > 0.0) {
            sun *= softShadow(above, rw_light, 4.0 * lift, 3.0 * rw_scale, 0.09 * slope);
        }
    }
    vec3 scattered = material.colour * (1.0 - material.metalness);
    vec3 light = scattered * rw_sky(normal, 1.0) * open * open + material.emission;
    return light + RW_SUN * sun * (0.6 * scattered + rw_highlight(material, normal, ray));
}

// Bright light rolls off to white, and the result is encoded as sRGB.
vec3 rw_develop(vec3 light) {
    light = 1.15 * clamp(light, 0.0, 1e4);
    light *= inversesqrt(1.0 + light * light);
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light,
               lessThan(light, vec3(0.0031308)));
}

rw_View rw_shade_studio(vec3 ray) {
    const int BOUNCES = 3;
    vec3 light = vec3(0.0);
    vec3 carried = vec3(1.0); // the share of the ray's light that reaches the eye
    vec3 point = rw_origin;
    float depth = RW_NOTHING;
    float width = rw_width;
    float roughness = 0.0;
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        // A faint reflection is followed only a short way, and a faint blurred one not at all.
        float strength = max(carried.r, max(carried.g, carried.b));
        bool isClear = strength > 0.25;
        float visible = smoothstep(0.02, 0.04, strength * pow(1.0 - roughness, 4.0));
        if (visible == 0.0) {
            break;
        }
        float far = isClear ? rw_far : 0.6 * rw_scale;
        int mostSteps = int(min((isClear ? 300.0 : 16.0) / rw_step_scale, 30000.0));
        Hit hit = march(point, ray, far, rw_spread, width, mostSteps);
        if (!hit.found) {
            break;
        }
        depth = bounce == 0 ? hit.along : depth;
        point += hit.along * ray;
        width += rw_spread * hit.along;

        // Things fade into the sky with distance, and in a rough mirror they soon blur away.
        float near = bounce == 0 ? rw_focus + rw_scale : 0.0;
        float seen = pow(1.0 - clamp((hit.along - near) / (far - near), 0.0, 1.0), 2.0);
        seen /= 1.0 + 100.0 * roughness * roughness * hit.along / rw_scale;
        seen *= visible * (isClear ? 1.0 : 1.0 - float(hit.steps) / float(mostSteps));
        light += carried * (1.0 - seen) * rw_sky(ray, roughness);
        carried *= seen;

        // From just in front, since on a sheet with no inside the two sides would cancel.
        vec3 normal = sceneNormal(point - 0.5 * width * ray, 0.5 * width);
        normal = dot(normal, normal) > 0.5 ? normal : -ray;
        Material material = rw_surface(point).material;
        material.roughness = clamp(material.roughness, 0.0, 1.0);
        material.metalness = clamp(material.metalness, 0.0, 1.0);
        float open;
        light += carried * rw_light_surface(material, point, normal, ray, width, isClear, open);

        carried *= rw_mirrored(material, -dot(ray, normal)) * open;
        roughness = max(roughness, material.roughness);
        ray = reflect(ray, normal);
        point += (2.0 * width + 0.002 * rw_scale) * normal;
        if (!isClear) {
            break;
        }
    }
    return rw_View(rw_develop(light + carried * rw_sky(ray, roughness)), depth);
}
