// glslViewer names its uniforms with u_, and gives the mouse in pixels.
uniform vec2 u_resolution, u_mouse;
uniform float u_time;
varying vec2 v_texcoord;

void main() {
    vec2 coord = gl_FragCoord.xy;
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    if (!(u_resolution == vec2(64, 36) && u_mouse == vec2(0) && u_time == 0.0)) bad = 1;
    if (!(distance(v_texcoord * u_resolution, coord) < 1e-4 && __VERSION__ == 100)) bad = 2;
    gl_FragColor = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
