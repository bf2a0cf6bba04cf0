// Green: the camera and the light follow the options, in a buffer too. Run with: --eye 3,0,0 --light 1,2,3 --fov 90
uniform vec2 u_resolution;
uniform vec3 u_camera, u_cameraTarget, u_light;
uniform mat4 u_viewMatrix, u_projectionMatrix, u_inverseViewMatrix;
uniform float u_cameraDistance;
uniform sampler2D u_doubleBuffer0;
void main() {
#ifdef DOUBLE_BUFFER_0
    gl_FragColor = u_projectionMatrix * u_viewMatrix * vec4(1, 2, 0, 1);
#else
    int bad = 0;
    vec4 clip = texture2D(u_doubleBuffer0, vec2(0.5));
    if (!(u_camera == vec3(3, 0, 0) && u_cameraTarget == vec3(0) && abs(u_cameraDistance - 3.0) < 1e-5)) bad = 1;
    if (!(u_light == vec3(1, 2, 3))) bad = 2;
    if (!(distance(u_inverseViewMatrix * vec4(0, 0, -1, 1), vec4(2, 0, 0, 1)) < 1e-5)) bad = 3;
    if (!(distance(clip.xyw, vec3(0, 2, 2)) < 1e-4)) bad = 4;
    gl_FragColor = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
#endif
}
