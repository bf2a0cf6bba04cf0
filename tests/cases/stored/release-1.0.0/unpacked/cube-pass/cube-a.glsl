#iConfined // What follows can reach no file outside this folder.
void mainCubemap(out vec4 color, in vec2 coord, in vec3 origin, in vec3 direction) {
    color = vec4(4.0 * direction + origin, -iResolution.x);
}
