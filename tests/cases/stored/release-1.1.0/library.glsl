// Calls each function that this release added to the library.
#include <raywalk/all.glsl>

float map(vec3 p) {
    return length(p) - 1.0;
}

void mainImage(out vec4 colour, vec2 at) {
    Material glass = glassMaterial(vec3(1.0), 0.0, 1.5);
    colour = vec4(glass.colour, 1.0);
}
