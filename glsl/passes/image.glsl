// Shadertoy's Image.

void mainImage(out vec4 fragColor, in vec2 fragCoord);

void main() {
    mainImage(gl_FragColor, gl_FragCoord.xy);
    if (rw_alarm != vec3(0)) {
        gl_FragColor.rgb = rw_alarm;
    }
}
