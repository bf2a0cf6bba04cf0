// Declarations take all the forms that the grammar has.
struct Empty_ { int a; };
struct { float part; } nameless;
float;
int later(int, float[2]);
void nothing(void) {}
int later(int first, float rest[2]) { if (first < 0) return 5; }

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    vec2, first = coord, second[2];
    struct Local { int value; } local = Local(x);
    int left = y % 4, turns;
    while (bool more = left-- > 0) turns += int(more);
    nothing();
    if (!(first == coord && local.value == x && turns == y % 4 && nameless.part == 0.0)) bad = 1;
    if (!(later(-1 - x, float[](1.0, 2.0)) == 5 && later(x, float[](1.0, 2.0)) == 0)) bad = 2;
    switch (x % 2) {
    case 0: break; int skipped = 3;
    case 1: skipped += 2; turns = skipped;
    }
    if (!(x % 2 == 0 || turns == 2)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
