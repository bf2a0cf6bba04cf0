// Offsets, projection, samplers as parameters and a cube's seamless edges, set by #iChannel lines.
#iChannel0::MinFilter "Nearest"
#iChannel0 "file://media/grid.png"
#iChannel0::VFlip "false"
/* #iChannel1 "file://in a comment.png" */
#iChannel1 "file://cube.png"
#iChannel1::Type "CubeMap"
#iChannel1::MinFilter "Linear"
#iChannel2 "file://media/block.bin"
#iChannel3 "keyboard"
#iUniform float gain = 2.0 in {0.0, 5.0} step 0.1
#iUniform color3 tint = color3(0.5)

float red(vec4 texel) { return round(255.0 * texel.r); }
vec4 either(sampler2D a, sampler2D b, bool first) {
    return first ? texelFetch(a, ivec2(1, 0), 0) : texelFetch(b, ivec2(1, 0), 0);
}

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x) % 3, bad = 0;
    vec2 uv = vec2((float(x) + 0.5) / 4.0, 0.25), none = vec2(0);
    float here = float(20 + 60 * x), next = here + 60.0;
    const ivec2 right = ivec2(1, 0);
    if (!(red(textureOffset(iChannel0, uv, right)) == next && red(textureLodOffset(iChannel0, uv, 0.0, right)) == next)) bad = 1;
    if (!(red(textureProj(iChannel0, vec3(uv, 1) * 3.0)) == here && red(textureProjLod(iChannel0, vec4(uv, 9, 1) * 2.0, 0.0)) == here)) bad = 2;
    if (!(red(textureProjGradOffset(iChannel0, vec3(uv, 1) * 2.0, none, none, right)) == next && red(texture2D(iChannel0, uv)) == here)) bad = 3;
    if (!(red(texelFetchOffset(iChannel0, ivec2(x, 0), 0, right)) == next && texelFetch(iChannel0, ivec2(-1 - x, 0), 0) == vec4(0))) bad = 4;
    if (!(red(either(iChannel0, iChannel3, x == 0)) == (x == 0 ? 80.0 : 0.0) && red(texture(iCh0.sampler, uv)) == here && iCh0.size.x == 4.0)) bad = 5;
    // The faces +x and +z have a red of 10 and 170, and +y of 90.
    float tilt = 1.0 + 1e-4 * float(x - 1);
    if (!(abs(red(texture(iChannel1, vec3(tilt, 0, 1))) - 90.0) <= 1.0 && abs(red(texture(iChannel1, vec3(-tilt, 1, 0))) - 70.0) <= 1.0)) bad = 6;
    if (!(abs(red(texture(iChannel1, vec3(tilt, 1, 1))) - 90.0) <= 1.0)) bad = 7;
    if (!(red(textureLod(iChannel2, vec3(0.25, 0.5, 0.5), 1.0)) == 30.0 && textureSize(iChannel2, 1) == ivec3(2, 1, 1))) bad = 8;
    if (!(gain == 2.0 && tint == vec3(0.5))) bad = 9;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
