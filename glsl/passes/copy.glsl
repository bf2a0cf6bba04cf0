// Keeps a pass's picture while the pass draws its next.

uniform sampler2D original;

void main() {
    gl_FragColor = texelFetch(original, ivec2(gl_FragCoord.xy), 0);
}
