// Green: a key is released on the frame that ends its hold, and an include sets a channel. Run with: --key 65@0:2 --frame 2 --mouse 3,4
#iKeyboard
#include "media/sets-channel.glsl"
void mainImage(out vec4 colour, in vec2 at) {
    int bad = 0;
    if (!(isKeyReleased(Key_A) && !isKeyDown(Key_A) && isKeyToggled(Key_A) && !isKeyPressed(Key_A))) bad = 1;
    if (!(iGlobalFrame == 2 && iMouseButton == vec4(1, 0, 0, 0))) bad = 2;
    if (!(texture(iChannel2, at).g == 1.0)) bad = 3;
    colour = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
