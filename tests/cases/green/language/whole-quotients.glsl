// A division that should give a whole number does, also by a constant.
// Exempt from a hardware GPU: Vulkan lets a division be inexact.
void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float n = float(x + 64 * y), d = float(y + 1);
    if (!(n * d / d == n)) bad = 1;
    if (!(n * 3.0 / 3.0 == n && n * 7.0 / 7.0 == n && n * 10.0 / 10.0 == n && n * 41.0 / 41.0 == n && n * 255.0 / 255.0 == n)) bad = 2;
    if (!(mod(n * 49.0, 49.0) == 0.0 && floor(0.3 / 0.1) == 3.0)) bad = 3;
    if (!(clamp(min(n + 41.0, 41.0) / 41.0, 0.0, 1.0) == 1.0 && clamp(max(-47.0 - n, -47.0) / -47.0, 0.0, 1.0) == 1.0)) bad = 4;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
