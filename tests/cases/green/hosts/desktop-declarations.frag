// Green: blocks, layouts and qualifiers. The picture is the output at location 0.
#version 450
#ifdef GL_ES
#error desktop GLSL does not define GL_ES
#endif
layout(early_fragment_tests) in;
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
in Vertex { noperspective vec2 place; } vertex;
layout(std140, binding = 0) uniform Frame { ivec2 screen_size; uint frameCount; };
layout(location = 1) out vec4 other;
layout(location = 0) out vec4 colour;
const float half = fma(float(frameCount), 2f, 0.5);
void main() {
    int bad = 0;
    precise vec2 pixel = floor(vertex.place * vec2(screen_size));
    other = vec4(1, 0, 0, 1);
    if (!(screen_size == ivec2(64, 36) && frameCount == 0u && half == 0.5)) bad = 1;
    if (!(gl_FragCoord.xy == vec2(pixel.x, 35.0 - pixel.y))) bad = 2;
    colour = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
