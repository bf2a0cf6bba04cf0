"""Small shaders that several tests use."""

BALL = "float map(vec3 p) { return length(p) - 1.0; }"
PLACE = "void mainImage(out vec4 c, vec2 at) { c = vec4(at, iTime, iFrame); }"
COPY = "void mainImage(out vec4 c, vec2 at) { c = texelFetch(iChannel0, ivec2(at), 0); }"
GAIN = """
uniform vec3 tint;
const float GAIN = 2.0;
void mainImage(out vec4 c, vec2 at) { c = vec4(GAIN * tint, 1); }
"""
# These never end while `spin` is 1.
SPIN = """
uniform float spin;
float wait(float x) { while (x * spin > 0.0) x = 2.0 + sin(x); return x; }
"""
SPINNING_PICTURE = SPIN + "void mainImage(out vec4 c, vec2 at) { c = vec4(wait(at.x)); }"
SPINNING_SOLID = SPIN + "float map(vec3 p) { return length(p) - wait(1.0 + abs(p.x)); }"
FOR_EVER = {"uniforms": {"spin": 1}, "loop_limit": 2**60}
