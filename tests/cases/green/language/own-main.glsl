// A Shadertoy shader that was given a main of its own still has the site's uniforms.
void mainImage(out vec4 color, in vec2 coord) {
    color = vec4(0, coord.x < iResolution.x && iTime == 0.0, 1, 1);
}

void main() {
    mainImage(gl_FragColor, gl_FragCoord.xy);
    gl_FragColor.b = 0.0;
}
