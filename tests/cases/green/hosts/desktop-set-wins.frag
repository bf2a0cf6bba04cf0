// Green: what the user sets wins over what the host gives, even if it is zero. Run with: --time 1 --set uTime=0 --set u_camera=1,2,3
uniform vec2 u_resolution;
uniform float uTime, elapsedTime;
uniform vec3 u_camera;
void main() {
    int bad = 0;
    if (!(uTime == 0.0 && elapsedTime == 1.0 && u_camera == vec3(1, 2, 3))) bad = 1;
    gl_FragColor = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
