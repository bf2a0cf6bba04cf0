// Large arrays and structs are copied, passed, returned, chosen and compared whole.
struct Crowd { int size; vec2 places[40]; };
float[100] ramp(float first) {
    float values[100];
    for (int i = 0; i < 100; i++) values[i] = first + float(i);
    return values;
}
float spoil(float values[100], int at) { values[at] = -1.0; return values[at] + values[99]; }
void shift(inout Crowd crowd, out Crowd before) { before = crowd; crowd.places[crowd.size++] += 1.0; }

void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float values[100] = ramp(coord.x);
    if (!(spoil(values, y) == coord.x + 98.0 && values[y] == coord.x + float(y))) bad = 1;
    if (!(ramp(coord.x) == values && ramp(coord.x) != ramp(coord.x + 1.0) && ramp(zero)[x] == float(x))) bad = 2;
    Crowd crowd, before;
    crowd.size = y;
    shift(crowd, before);
    if (!(crowd.size == y + 1 && crowd.places[y] == vec2(1) && before.places[y] == vec2(0) && crowd != before)) bad = 3;
    Crowd made = Crowd(y, before.places);
    if (!(made == before && made.places.length() == 40)) bad = 4;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
