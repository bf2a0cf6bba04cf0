// Arrays that are never changed can be indexed anywhere, with or without const.
struct Stop { float at; bvec2 flags; };
const Stop stops[3] = Stop[](Stop(0.5, bvec2(true, false)), Stop(1.5, bvec2(false)), Stop(2.5, bvec2(true)));
const int size = int(stops[2].at) + stops.length() + int(max(sqrt(4.0), 1.0));
int primes[] = int[](2, 3, 5, 7), changing[2] = int[2](1, 2);

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float sized[size];
    if (!(sized.length() == 7)) bad = 1;
    if (!(stops[x % 3].at == float(x % 3) + 0.5 && stops[x % 3].flags.x == (x % 3 != 1))) bad = 2;
    if (!(primes[x % 4] == (x % 4 == 0 ? 2 : x % 4 * 2 + 1) && ivec2[](ivec2(1, 2), ivec2(3, 4))[y % 2].y == 2 + y % 2 * 2)) bad = 3;
    changing[x % 2] = 9;
    if (!(changing[0] + changing[1] == 11 - x % 2)) bad = 4;
    if (!(float[](coord.x, coord.y)[x % 2] == coord[x % 2])) bad = 5;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
