// NaN, infinity and overflow give the results that docs/language.md lists.
void mainImage(out vec4 color, in vec2 coord) {
    float zero = min(coord.x, 0.0);
    int x = int(coord.x), y = int(coord.y);
    int bad = 0;
    float nan = zero / zero, inf = 1.0 / zero, two = 2.0 + zero;
    if (!(min(nan, two) == two && min(two, nan) == two && max(nan, two) == two && max(two, nan) == two)) bad = 1;
    if (!(clamp(nan, 0.25, 1.0) == 0.25 && min(0.5, nan) == 0.5 && isnan(min(nan, nan + two)))) bad = 2;
    if (!(int(nan) == 0 && int(inf) == 2147483647 && int(-inf) == -2147483647 - 1 && int(3e9 + zero) == 2147483647)) bad = 3;
    if (!(uint(nan) == 0u && uint(inf) == 0xFFFFFFFFu && uint(-two) == 0u)) bad = 4;
    if (!(isnan(pow(-two, two)) && isnan(pow(-two, 5.0)) && pow(-two, 3.0) == -8.0 && pow(zero, two) == 0.0)) bad = 5;
    if (!(pow(two, float(x % 20)) == float(1 << x % 20) && log2(float(1 << y % 30)) == float(y % 30))) bad = 6;
    if (!(log(zero) == -inf && log(inf) == inf && isnan(log(-two)) && isnan(log(nan)) && log(1.0 + zero) == 0.0)) bad = 7;
    if (!(exp(-inf) == 0.0 && exp(inf) == inf && isnan(exp(nan)) && exp(zero) == 1.0)) bad = 8;
    if (!(atan(zero, zero) == 0.0 && isnan(atan(nan, two)) && isnan(atan(two, nan)) && abs(atan(inf) - 1.5707963) < 1e-6)) bad = 9;
    if (!(round(2.5 + zero) == 2.0 && round(-3.5 + zero) == -4.0)) bad = 10;
    if (!(sin(zero) == 0.0 && cos(zero) == 1.0 && isnan(sin(nan)) && isnan(acos(two)) && acos(1.0 + zero) == 0.0)) bad = 11;
    if (!(abs(sin(1e9 * coord.x)) <= 1.0 && abs(cos(1e30 * coord.y)) <= 1.0)) bad = 12;
    if (!(sin(1.5707963 + (coord.x - 32.0 + coord.y / 36.0) * 2e-5) <= 1.0)) bad = 13;
    color = bad == 0 ? vec4(0, 1, 0, 1) : vec4(1, 0, float(bad) / 255.0, 1);
}
