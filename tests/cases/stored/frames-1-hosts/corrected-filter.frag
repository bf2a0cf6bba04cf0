uniform vec2 u_resolution;
uniform sampler2D u_tex0;
void main() { gl_FragColor = texture2D(u_tex0, gl_FragCoord.xy); }
