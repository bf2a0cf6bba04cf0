// The functions that are polynomials or formulas keep their stated precision, for each instruction
// set, against the C library in doubles.
#include "support/support.h"

#include <float.h>
#include <math.h>

enum {
    SIDE = 128
};

typedef struct {
    const char *expression; // of x and y
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
    double lowest, highest; // of x; spread by ratio if both are positive. y goes from -3 to 3.
    double absolute;        // the error may be this, or
    double ulps, ulps_per_x;
} claim;

static double inverse_root(double x) {
    return 1 / sqrt(x);
}
static double quotient(double x, double y) {
    return y / x;
}
static double angle(double x, double y) {
    return atan2(y, x);
}
static double seventh(double x) {
    return x / 7;
}
static double tenth(double x) {
    return x / 10;
}

static const claim claims[] = {
    {"sin(x)", sin, NULL, -7, 7, 0x1p-22, 0, 0},
    {"cos(x)", cos, NULL, -7, 7, 0x1p-22, 0, 0},
    {"sin(x)", sin, NULL, 1e-20, 1, 0, 3, 0},
    {"sin(x)", sin, NULL, -1e5, 1e5, 0x1p-16, 0, 0},
    {"cos(x)", cos, NULL, -1e5, 1e5, 0x1p-16, 0, 0},
    {"tan(x)", tan, NULL, -1.5, 1.5, 0, 64, 0},
    {"asin(x)", asin, NULL, -1, 1, 0x1p-20, 0, 0},
    {"acos(x)", acos, NULL, -1, 1, 0x1p-20, 0, 0},
    {"atan(x)", atan, NULL, 1e-10, 1e10, 0, 32, 0},
    {"atan(y, x)", NULL, angle, -3, 3, 0x1p-20, 0, 0},
    {"exp(x)", exp, NULL, -85, 85, 0, 3, 2},
    {"exp(x)", exp, NULL, -1, 1, 0, 3, 2},
    {"exp2(x)", exp2, NULL, -125, 127.99, 0, 3, 0},
    {"log(x)", log, NULL, 2, 1e38, 0, 3, 0},
    {"log(x)", log, NULL, 1e-37, 0.5, 0, 3, 0},
    {"log(x)", log, NULL, 0.5, 2, 0x1p-21, 0, 0},
    {"log2(x)", log2, NULL, 2, 100, 0, 3, 0},
    {"log2(x)", log2, NULL, 0.5, 2, 0x1p-21, 0, 0},
    {"pow(x, y)", NULL, pow, 0.01, 100, 0, 32, 0},
    {"inversesqrt(x)", inverse_root, NULL, 1e-30, 1e30, 0, 2, 0},
    {"y / x", NULL, quotient, 1e-10, 1e10, 0, 0.5, 0},
    {"x / 7.0", seventh, NULL, -1e3, 1e3, 0, 2.5, 0},
    {"x / 10.0", tenth, NULL, -1e3, 1e3, 0, 2.5, 0},
    {"clamp(x / 7.0, 0.0, 1.0)", seventh, NULL, 1e-3, 7, 0, 2.5, 0},
    {"sinh(x)", sinh, NULL, -10, 10, 0x1p-21, 8, 2},
    {"cosh(x)", cosh, NULL, -10, 10, 0, 8, 2},
    {"tanh(x)", tanh, NULL, -12, 12, 0x1p-21, 0, 0},
    {"asinh(x)", asinh, NULL, -100, 100, 0x1p-20, 4, 0},
    {"acosh(x)", acosh, NULL, 1.1, 100, 0x1p-20, 4, 0},
    {"atanh(x)", atanh, NULL, -0.99, 0.99, 0x1p-20, 4, 0},
};

// Vulkan promises less than this of the functions that a GPU has itself.
static const claim gpu_claims[] = {
    {"sin(x)", sin, NULL, -3.14, 3.14, 0x1p-11, 0, 0},
    {"cos(x)", cos, NULL, -3.14, 3.14, 0x1p-11, 0, 0},
    {"asin(x)", asin, NULL, -1, 1, 0x1p-20, 0, 0},
    {"acos(x)", acos, NULL, -1, 1, 0x1p-20, 0, 0},
    {"atan(y, x)", NULL, angle, -3, 3, 0x1p-20, 0, 0},
    {"exp(x)", exp, NULL, -85, 85, 0, 3, 2},
    {"exp2(x)", exp2, NULL, -125, 127, 0, 3, 2},
    {"log2(x)", log2, NULL, 2, 1e38, 0, 3, 0},
    {"log2(x)", log2, NULL, 0.5, 2, 0x1p-21, 0, 0},
    {"pow(x, y)", NULL, pow, 0.01, 100, 0, 128, 0},
    {"inversesqrt(x)", inverse_root, NULL, 1e-30, 1e30, 0, 2, 0},
    {"y / x", NULL, quotient, 1e-10, 1e10, 0, 2.5, 0},
};

// Each row of six pixels shows x, y and the result, two bytes in a pixel.
static const char shader[] =
    "uniform vec2 range;\n"
    "void mainImage(out vec4 colour, vec2 at) {\n"
    "    int column = int(at.x), number = column / 6 * 128 + int(at.y);\n"
    "    float share = float(number) / 16383.0;\n"
    "    ivec2 ends = floatBitsToInt(range);\n"
    "    float x = range.x > 0.0 ? intBitsToFloat(ends.x + (ends.y - ends.x) / 16383 * number) : "
    "mix(range.x, range.y, share);\n"
    "    float y = float(number * 7919 %% 601 - 300) / 100.0;\n"
    "    uint bits = floatBitsToUint(vec3(x, y, %s)[column %% 6 / 2]) >> 16 * (column %% 2);\n"
    "    colour = vec4(bits & 255u, bits >> 8 & 255u, 0, 0) / 255.0;\n"
    "}\n";

static void check_claim(const claim *row, const back_end *where) {
    g_autofree char *text = g_strdup_printf(shader, row->expression);
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = on_back_end(text_shader(text, 6 * SIDE, SIDE), where);
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    assert_true(renderer &&
                rw_renderer_set(renderer, "range", (double[]){row->lowest, row->highest}, 2, log));
    g_autoptr(rw_picture) picture = draw_with(renderer, (rw_frame){0}, log);
    assert_true(float_at(picture, 0, 0) == (float)row->lowest);
    for (uint32_t number = 0; number < SIDE * SIDE; number++) {
        double x = float_at(picture, number / SIDE * 6, number % SIDE);
        double y = float_at(picture, number / SIDE * 6 + 2, number % SIDE);
        double got = float_at(picture, number / SIDE * 6 + 4, number % SIDE);
        double wanted = row->of_one ? row->of_one(x) : row->of_two(x, y);
        double ulp = wanted == 0 ? 0 : ldexp(FLT_EPSILON, ilogb(wanted));
        if (!(fabs(got - wanted) <=
              fmax(row->absolute, (row->ulps + row->ulps_per_x * fabs(x)) * ulp))) {
            give_up("%s with %s at %.9g, %.9g is %.9g, not %.9g", row->expression, where->debug, x,
                    y, got, wanted);
        }
    }
}

static void functions_are_precise(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_INSTRUCTION_SETS) {
        for (size_t i = 0; where.device == RW_DEVICE_CPU && i < G_N_ELEMENTS(claims); i++) {
            check_claim(&claims[i], &where);
        }
        for (size_t i = 0; where.device == RW_DEVICE_GPU && i < G_N_ELEMENTS(gpu_claims); i++) {
            check_claim(&gpu_claims[i], &where);
        }
    }
}

// Green where a function gives the right value at the edge of its range. `one` hides the constants.
static void edges_are_exact(G_GNUC_UNUSED void **state) {
    static const char text[] =
        "void mainImage(out vec4 colour, vec2 at) {\n"
        "    float one = float(at.x > 0.0), zero = one - 1.0, endless = one / zero;\n"
        "    float minusZero = intBitsToFloat(int(one) << 31), nan = sqrt(-one);\n"
        "    colour.g = float(log2(zero) == -endless && log2(minusZero) == -endless\n"
        "        && log2(endless) == endless && isnan(log2(-one)) && isnan(log2(nan))\n"
        "        && log2(one) == 0.0 && log2(1024.0 * one) == 10.0\n"
        "        && exp2(endless) == endless && exp2(-endless) == 0.0 && isnan(exp2(nan))\n"
        "        && exp2(200.0 * one) == endless && exp2(-200.0 * one) == 0.0\n"
        "        && exp2(-3.0 * one) == 0.125 && pow(one, 7.3) == 1.0\n"
        "        && pow(zero, 0.3) == 0.0 && pow(minusZero, 0.3) == 0.0\n"
        "        && min(one, nan) == 1.0 && min(nan, one) == 1.0 && isnan(min(nan, -nan))\n"
        "        && max(-one, nan) == -1.0 && max(nan, -one) == -1.0 && min(one, -one) == -1.0);\n"
        "}\n";
    EACH_BACK_END (where, tests_everything() ? COVER_SHARE : COVER_INSTRUCTION_SETS) {
        if (where.instructions) {
            g_autoptr(rw_picture) picture =
                draw(on_back_end(text_shader(text, 4, 4), &where), (rw_frame){0});
            assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, where.debug);
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(functions_are_precise),
                                       cmocka_unit_test(edges_are_exact)};
    return RUN_TESTS(tests, argv);
}
