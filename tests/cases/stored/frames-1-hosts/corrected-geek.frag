uniform vec2 r;
uniform sampler2D backbuffer;
void main() { gl_FragColor = texture2D(backbuffer, r) + 0.001; }
