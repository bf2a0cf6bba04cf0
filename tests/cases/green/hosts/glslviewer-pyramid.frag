// Green: a pyramid fills the picture from one patch, and postprocessing reads the result.
uniform vec2 u_resolution;
uniform sampler2D u_pyramid0, u_scene;
varying vec2 v_texcoord;
void main() {
#if defined(PYRAMID_0)
    gl_FragColor = vec4(1, 0, 0, 1) * float(distance(v_texcoord, vec2(0.5)) < 0.2);
#elif defined(POSTPROCESSING)
    gl_FragColor = texture2D(u_scene, v_texcoord).grba;
#else
    gl_FragColor = texture2D(u_pyramid0, v_texcoord);
#endif
}
