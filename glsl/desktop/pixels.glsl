// What desktop GLSL knows of a pixel and its neighbours. There is one triangle and one sample, and
// each pixel is a group of its own.

in int gl_PrimitiveID = 0, gl_Layer = 0, gl_ViewportIndex = 0, gl_SampleID = 0, gl_NumSamples = 1;
in bool gl_HelperInvocation = false;
in vec2 gl_SamplePosition = fract(rw_position);
in vec4 gl_Color = vec4(1.0);
in vec4 gl_TexCoord[1] = vec4[](vec4(rw_position / rw_size, 0.0, 1.0));

#define RW_PIXEL_FUNCTIONS(F)                                                                    \
    F dFdxFine(F value) { return dFdx(value); }                                                  \
    F dFdyFine(F value) { return dFdy(value); }                                                  \
    F fwidthFine(F value) { return fwidth(value); }                                              \
    F dFdxCoarse(F value) { return dFdx(value); }                                                \
    F dFdyCoarse(F value) { return dFdy(value); }                                                \
    F fwidthCoarse(F value) { return fwidth(value); }                                            \
    F interpolateAtCentroid(F value) { return value; }                                           \
    F interpolateAtSample(F value, int number) { return value; }                                 \
    F interpolateAtOffset(F value, vec2 by) { return value + by.x * dFdx(value) + by.y * dFdy(value); }
RW_PIXEL_FUNCTIONS(float)
RW_PIXEL_FUNCTIONS(vec2)
RW_PIXEL_FUNCTIONS(vec3)
RW_PIXEL_FUNCTIONS(vec4)

bool anyInvocation(bool value) { return value; }
bool allInvocations(bool value) { return value; }
bool allInvocationsEqual(bool value) { return true; }
