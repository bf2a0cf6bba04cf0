uniform vec2 u_resolution;
uniform sampler2D u_tex1; // picture.png
void main() { gl_FragColor = texture2D(u_tex1, vec2(0.2)); }
