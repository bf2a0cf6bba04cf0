// A landscape whose heights all come from a texture: five filtered samples at every step of the
// march, and mipmapped ones for the rock.
#iChannel0 "file://noise.png"

float height(vec2 place) {
    float sum = 0.0;
    float strength = 0.55;
    vec2 at = place * 0.004;
    for (int octave = 0; octave < 5; octave++) {
        sum += strength * textureLod(iChannel0, at, 0.0).r;
        at = mat2(1.6, 1.2, -1.2, 1.6) * at;
        strength *= 0.45;
    }
    return 2.4 * smoothstep(0.25, 0.8, sum) + sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 screen = (2.0 * fragCoord - iResolution.xy) / iResolution.y;
    vec3 eye = vec3(3.0, 5.0, iTime);
    vec3 ray = normalize(vec3(screen.x, screen.y - 0.55, 1.7));
    float along = 1.0;
    for (int i = 0; i < 120 && along < 60.0; i++) {
        vec3 point = eye + along * ray;
        float gap = point.y - height(point.xz);
        if (gap < 0.002 * along) {
            break;
        }
        along += 0.4 * gap;
    }

    vec3 point = eye + min(along, 60.0) * ray;
    vec2 nudge = vec2(0.25, 0.0);
    vec3 normal = normalize(vec3(height(point.xz - nudge) - height(point.xz + nudge), 0.5,
                                 height(point.xz - nudge.yx) - height(point.xz + nudge.yx)));
    vec3 rock = vec3(0.75, 0.42, 0.25) * (0.7 + 0.3 * texture(iChannel0, point.xz * 0.05).g);
    rock *= 0.7 + 0.3 * texture(iChannel0, point.xy * vec2(0.002, 0.05)).b;
    vec3 colour = rock * (0.15 + max(dot(normal, normalize(vec3(-0.7, 0.5, 0.2))), 0.0));
    colour = mix(colour, vec3(0.62, 0.7, 0.85), smoothstep(5.0, 55.0, along));
    fragColor = vec4(sqrt(colour), 1.0);
}
