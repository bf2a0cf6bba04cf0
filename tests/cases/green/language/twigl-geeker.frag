// A main that declares no uniforms gets those of twigl, and its helpers.
void main() {
    vec2 coord = gl_FragCoord.xy;
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    if (!(r == vec2(64, 36) && t == 0.0)) bad = 1;
    if (!(distance(rotate3D(PI / 2.0 + zero, vec3(0, 0, 2)) * vec3(1, 0, 3), vec3(0, 1, 3)) < 1e-5)) bad = 2;
    vec4 p = vec4(coord * 0.137, coord.yx * -0.211), step = vec4(1e-3);
    vec3 here = vec3(snoise2D(p.xy), snoise3D(p.xyz), snoise4D(p));
    vec3 there = vec3(snoise2D(p.xy + step.xy), snoise3D(p.xyz + step.xyz), snoise4D(p + step));
    if (!(all(lessThanEqual(abs(here), vec3(1.1))) && distance(here, there) < 0.03 && here != there)) bad = 3;
    if (!(fsnoise(coord) >= 0.0 && fsnoise(coord) < 1.0 && fsnoise(coord) != fsnoise(coord + 1.0))) bad = 4;
    gl_FragData[0] = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
