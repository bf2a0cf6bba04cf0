// Macros expand as in C, and directives work inside their arguments.
#define twice(v) (2 * (v))
#define apply(f, v) f(v)
#define self self + 1
#define nothing()
#define later twice
#define spare(a, b,) a - b
#define has_twice defined(twice)
#pragma anything at all
#if 0
it's "not GLSL" @ all
#unknown
#if garbage (
#endif
#elif (1 << 4 | 1) % 5 == 2 && !defined missing && -1 < 0 && (1 || 1 / 0) && has_twice
const int chosen = 1;
#else
const int chosen = 2;
#endif
#line 100
const int line = __LINE__;

void mainImage(out vec4 color, in vec2 coord) {
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    if (!(apply(twice, twice(x)) == 4 * x && later(y) nothing() == 2 * y && spare(x, y) == x - y)) bad = 1;
    if (!(chosen == 1 && line == 100)) bad = 2;
    int twice = twice(
    #ifdef twice
        3
    #else
        4
    #endif
    );
    if (!(twice == 6)) bad = 3;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
