// One step of glslViewer's flood. A texel holds the place of a seed, or zero, and takes the nearest
// of the seeds that its eight neighbours hold, one jump away.

uniform sampler2D u_floodSrc;
uniform int u_floodIndex, u_floodTotal;
uniform vec2 u_resolution;

void main() {
    vec2 here = gl_FragCoord.xy / u_resolution;
    vec2 jump = exp2(float(u_floodTotal - 1 - u_floodIndex)) / u_resolution;
    float least = 1e9;
    for (int n = 0; n < 9; n++) {
        vec4 seed = textureLod(u_floodSrc, here + jump * vec2(n / 3 - 1, n % 3 - 1), 0.0);
        float away = distance(here, seed.xy);
        if (any(notEqual(seed.xy, vec2(0.0))) && away <= least) {
            least = away;
            gl_FragColor = seed;
        }
    }
}
