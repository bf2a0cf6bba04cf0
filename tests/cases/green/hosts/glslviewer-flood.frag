// Green: a flood brings every pixel the place of the one seed.
uniform vec2 u_resolution;
uniform sampler2D u_flood0;
varying vec2 v_texcoord;
void main() {
#ifdef FLOOD_0
    gl_FragColor = gl_FragCoord.xy == vec2(10.5, 20.5) ? vec4(v_texcoord, 0, 1) : vec4(0);
#else
    int bad = 0;
    if (!(distance(texture2D(u_flood0, v_texcoord).xy * u_resolution, vec2(10.5, 20.5)) < 0.1)) bad = 1;
    gl_FragColor = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
#endif
}
