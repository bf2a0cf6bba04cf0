// One step of glslViewer's pyramid, which fills what is clear from the colours around it. The
// weights are those of Farbman, Fattal and Lischinski's "Convolution Pyramids" for a boundary.

uniform sampler2D u_pyramidTex0, u_pyramidTex1;
uniform bool u_pyramidUpscaling;
uniform vec2 u_resolution;

// A separable filter, whose weights are for the middle and the two texels on each side.
vec4 blur(sampler2D layer, vec3 weights, float spacing) {
    vec4 sum = vec4(0.0);
    for (int n = 0; n < 25; n++) {
        ivec2 away = ivec2(n % 5, n / 5) - 2;
        vec2 place = (gl_FragCoord.xy + spacing * vec2(away)) / u_resolution;
        bool isInside = all(lessThan(abs(place - 0.5), vec2(0.5)));
        sum += float(isInside) * weights[abs(away.x)] * weights[abs(away.y)] * textureLod(layer, place, 0.0);
    }
    return sum;
}

void main() {
    const vec3 between = vec3(1.0334, 0.6836, 0.1507);
    const vec3 within = vec3(0.7753, 0.0312, 0.0);
    vec4 sum = u_pyramidUpscaling ? blur(u_pyramidTex0, within, 1.0) + 0.027 * blur(u_pyramidTex1, between, 2.0)
                                  : blur(u_pyramidTex0, between, 0.5);
    gl_FragColor = sum.a == 0.0 ? sum : sum / sum.a;
}
