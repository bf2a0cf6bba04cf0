#iChannel0 "buffer-a"
#iChannel0::MinFilter "Nearest"
#iChannel0::WrapMode "Clamp"
#iChannel1 "buffer-c"
#iChannel1::MinFilter "Nearest"
#iChannel1::WrapMode "Clamp"
#iConfined // What follows can reach no file outside this folder.
void mainImage(out vec4 color, in vec2 coord) {
    #define AT(channel) texelFetch(channel, ivec2(coord), 0).r
    color = vec4(float(iFrame + 1) * coord.x, AT(iChannel0), AT(iChannel1), 0);
}
