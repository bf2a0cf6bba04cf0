// What comes before every dialect's wrapper: the values that raywalk supplies, and the variables
// that GLSL itself defines.
//
// In a wrapper, a uniform with a value is worked out from these. A uniform or an input X that the
// shader declares gets the first of these that the wrapper has:
//
//     X, rw_input_X             if the type is the same
//     rw_usual_X, rw_about_X    converted to its type, unless the user sets it
//     rw_any_x                  the same, where x is X in small letters, with no underscores, and
//                               with or without a prefix such as u or i
//
// The last three are worked out only for a shader that wants them, so nothing else may use them.
// A host's own macros are left out while RW_DETECTS is defined.

#define GL_ES 1
#define GL_FRAGMENT_PRECISION_HIGH 1
#define __FILE__ 0
#if __VERSION__ == 100
#define GL_OES_standard_derivatives 1
#endif

in vec2 rw_position; // of the sample, in pixels from the bottom left
uniform vec2 rw_size;
uniform float rw_time;
uniform float rw_fps;
uniform int rw_frame;
uniform vec4 rw_date;  // year, month from 0, day, seconds
uniform vec4 rw_mouse; // as Shadertoy's iMouse
uniform bool rw_has_mouse;
uniform int rw_zero; // which the compiler cannot see through

in vec4 gl_FragCoord = vec4(rw_position, 0.5, 1.0);
in vec4 rw_usual_centred = vec4(rw_position - 0.5, 0.5, 1.0); // as gl_FragCoord may be laid out
in vec4 rw_usual_inverted = vec4(rw_position.x, rw_size.y - rw_position.y, 0.5, 1.0);
in vec4 rw_usual_invertedcentred = vec4(rw_position.x - 0.5, rw_size.y - rw_position.y - 0.5, 0.5, 1.0);
in vec2 gl_PointCoord;
in bool gl_FrontFacing = true;
out vec4 gl_FragColor;
out vec4 gl_FragData[1];
float gl_FragDepth;

struct gl_DepthRangeParameters {
    float near;
    float far;
    float diff;
};
uniform gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);

// The least that GLSL ES 3.00 allows.
const int gl_MaxVertexAttribs = 16;
const int gl_MaxVertexUniformVectors = 256;
const int gl_MaxVertexOutputVectors = 16;
const int gl_MaxFragmentInputVectors = 15;
const int gl_MaxVaryingVectors = 15;
const int gl_MaxVertexTextureImageUnits = 16;
const int gl_MaxCombinedTextureImageUnits = 32;
const int gl_MaxTextureImageUnits = 16;
const int gl_MaxFragmentUniformVectors = 224;
const int gl_MaxDrawBuffers = 4;
const int gl_MinProgramTexelOffset = -8;
const int gl_MaxProgramTexelOffset = 7;
