// Brass rings turn around a glowing pearl, above a dark polished table.

const vec3 CENTRE = vec3(0.0, 1.55, 0.0);
const vec3 LAMP = normalize(vec3(-0.6, 0.75, 0.35));
const vec3 PEARL_LIGHT = vec3(0.25, 0.75, 1.0);
const float TABLE = 0.0, BRASS = 1.0, PEARL = 2.0;

vec2 turned(vec2 point, float angle) {
    return cos(angle) * point + sin(angle) * vec2(-point.y, point.x);
}

// A ring about the y axis, whose section is a rectangle with soft corners.
float band(vec3 position, float radius, vec2 halfSection) {
    vec2 outside = abs(vec2(length(position.xz) - radius, position.y)) - halfSection;
    return length(max(outside, 0.0)) - 0.015;
}

// The distance to the nearest surface, and what that is made of.
vec2 nearest(vec3 position) {
    vec3 local = position - CENTRE;
    float brass = band(local.xzy, 1.3, vec2(0.04, 0.05));
    brass = min(brass, band(position - vec3(0.0, 0.03, 0.0), 0.0, vec2(0.62, 0.03)));
    brass = min(brass, band(position - vec3(0.0, 0.11, 0.0), 0.0, vec2(0.36, 0.03)));
    brass = min(brass, length(position - vec3(0.0, 0.14, 0.0)) - 0.15);

    // Each ring hangs in the one outside it, on an axle across that one's own.
    for (int ring = 1; ring <= 4; ring++) {
        float radius = 1.3 - 0.19 * float(ring);
        local.xz = turned(local.xz, 0.55 + 0.27 * float(ring) + 0.2 * iTime);
        brass = min(brass, band(local.xzy, radius, vec2(0.025, 0.045)));
        brass = min(brass, length(vec3(local.x, abs(local.y) - radius - 0.095, local.z)) - 0.062);
        local.xy = local.yx;
    }

    float pearl = length(local) - 0.3;
    vec2 found = brass < pearl ? vec2(brass, BRASS) : vec2(pearl, PEARL);
    return position.y < found.x ? vec2(position.y, TABLE) : found;
}

vec3 normalAt(vec3 position) {
    vec3 slope;
    for (int axis = 0; axis < 3; axis++) {
        vec3 nudge = mat3(0.001)[axis];
        slope[axis] = nearest(position + nudge).x - nearest(position - nudge).x;
    }
    return normalize(slope);
}

// How much of the lamp a point sees: the narrowest gap on the way there, as an angle.
float lampShare(vec3 position) {
    float narrowest = 1.0;
    for (float along = 0.03; along < 4.0 && narrowest > 0.002;) {
        float gap = nearest(position + along * LAMP).x;
        narrowest = min(narrowest, gap / along);
        along += clamp(gap, 0.015, 0.3);
    }
    return smoothstep(0.0, 0.07, narrowest);
}

// The room: a dusky wall, a large warm window and a cool strip light.
vec3 room(vec3 direction) {
    vec3 wall = mix(vec3(0.03, 0.04, 0.07), vec3(0.16, 0.15, 0.17), direction.y * direction.y);
    float window = smoothstep(0.55, 0.95, dot(direction, LAMP));
    float strip = smoothstep(0.75, 0.95, dot(direction, normalize(vec3(0.8, 0.15, 0.55))));
    return wall + window * vec3(4.0, 3.4, 2.7) + strip * vec3(0.9, 1.1, 1.5);
}

vec3 trace(vec3 position, vec3 ray) {
    vec3 light = vec3(0.0);
    vec3 carried = vec3(1.0);
    for (int bounce = 0; bounce < 4; bounce++) {
        float along = 0.0;
        vec2 found;
        for (int i = 0; i < 200 && along < 30.0; i++) {
            found = nearest(position + along * ray);
            if (found.x < 0.0003 * (1.0 + along)) {
                break;
            }
            along += found.x;
        }

        // The air glows where the ray passes near the pearl.
        vec3 closest = position + clamp(dot(CENTRE - position, ray), 0.0, along) * ray - CENTRE;
        light += carried * PEARL_LIGHT * 0.004 / pow(0.02 + dot(closest, closest), 2.0);
        if (along >= 30.0) {
            return light + carried * room(ray);
        }

        position += along * ray;
        vec3 normal = normalAt(position);
        float grazing = pow(1.0 - clamp(dot(-ray, normal), 0.0, 1.0), 5.0);
        if (found.y == PEARL) {
            return light + carried * (PEARL_LIGHT + 2.5 * pow(max(dot(-ray, normal), 0.0), 2.0));
        }

        vec3 toPearl = CENTRE - position;
        vec3 falling = vec3(2.2, 1.9, 1.5) * max(dot(normal, LAMP), 0.0) * lampShare(position);
        falling += PEARL_LIGHT * 1.2 * max(dot(normal, toPearl), 0.0) / pow(length(toPearl), 3.0);
        if (found.y == BRASS) {
            vec3 brass = vec3(0.95, 0.62, 0.24);
            light += carried * brass * (0.02 + 0.2 * falling);
            carried *= mix(0.75 * brass, vec3(1.0), grazing);
        } else {
            float pool = exp(-0.07 * dot(position, position));
            light += carried * vec3(0.05, 0.055, 0.07) * falling * pool;
            carried *= mix(0.12, 1.0, grazing);
        }
        position += 0.004 * normal;
        ray = reflect(ray, normal);
    }
    return light;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    vec3 eye = vec3(2.3, 2.5, 6.2);
    vec3 ahead = normalize(vec3(0.0, 1.25, 0.0) - eye);
    vec3 right = normalize(cross(ahead, vec3(0.0, 1.0, 0.0)));
    vec3 ray = normalize(screen.x * right + screen.y * cross(right, ahead) + 1.7 * ahead);

    vec3 light = trace(eye, ray) * (1.0 - 0.6 * dot(screen, screen) / (1.0 + dot(screen, screen)));
    fragColor = vec4(pow(1.0 - exp(-1.4 * light), vec3(1.0 / 2.2)), 1.0);
}
