// Pruning and skipping leave work out, and change no bit. RAYWALK_TEST_SEEDS=A:B runs more models.
#include "raywalk/function.h"
#include "support/random_function.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

enum {
    POINTS = 2048,
    NEIGHBOURS = 16
};

typedef struct {
    float x, y, z, w;
} quad;

// Neighbours share packets, so some are close together and some are not.
static void choose_points(GRand *random, quad *points) {
    static const float strange[] = {NAN, INFINITY, -INFINITY, 1e30F, -0.0F, 3e5F, 1e-40F};
    float centre[3] = {0};
    double spread = 0;
    for (size_t i = 0; i < POINTS; i++) {
        spread = i % NEIGHBOURS ? spread : exp2(g_rand_double_range(random, -6, 3));
        float *point = &points[i].x;
        for (size_t axis = 0; axis < 3; axis++) {
            centre[axis] = i % NEIGHBOURS ? centre[axis] : (float)g_rand_double_range(random, -8, 8);
            point[axis] = centre[axis] + (float)g_rand_double_range(random, -spread, spread);
            point[axis] = i < POINTS / 4 ? roundf(4 * point[axis]) / 4 : point[axis];
            if (g_rand_int_range(random, 0, 400) == 0) {
                point[axis] = strange[g_rand_int_range(random, 0, G_N_ELEMENTS(strange))];
            }
        }
    }
}

static rw_function *compile(const char *text, back_end where, const char *debug) {
    g_strlcat(where.debug, debug, sizeof where.debug);
    rw_renderer_desc shader = on_back_end(text_shader(text, 1, 1), &where);
    g_autoptr(rw_log) log = rw_log_create();
    rw_function *function = rw_function_create(&shader, &(rw_function_desc){.name = "map"}, log);
    if (!function) {
        give_up("%s\n%s", first_error(log, "a model")->message, text);
    }
    return function;
}

static void evaluate(rw_function *function, double width, const quad *points, quad *values) {
    rw_function_set(function, "k", &width, 1, NULL);
    assert_true(rw_function_call(
        function,
        &(rw_call){.row_count = POINTS,
                   .inputs = &(rw_input_array){.floats = &points->x, .stride = 4},
                   .input_count = 1,
                   .outputs = &(rw_output_array){.floats = &values->x, .stride = 4},
                   .output_count = 1,
                   .frame.time = 3 * width},
        NULL));
}

static bool is_same(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b);
}

// The function changes between calls, and so must its cells. With the last width it is no join.
static void compare(const char *text, const back_end *where, const char *debug, GRand *random) {
    static const double widths[] = {0.25, 1.5, -0.5};
    rw_function *plain = compile(text, *where, ",skip=off,prune=off");
    rw_function *saving = compile(text, *where, debug);
    g_autofree quad *points = g_new(quad, POINTS);
    g_autofree quad *wanted = g_new0(quad, POINTS);
    g_autofree quad *got = g_new0(quad, POINTS);
    for (size_t round = 0; round < G_N_ELEMENTS(widths); round++) {
        choose_points(random, points);
        evaluate(plain, widths[round], points, wanted);
        evaluate(saving, widths[round], points, got);
        for (size_t i = 0; i < POINTS; i++) {
            quad a = got[i];
            quad b = wanted[i];
            if (!is_same(a.x, b.x) || !is_same(a.y, b.y) || !is_same(a.z, b.z) || !is_same(a.w, b.w)) {
                g_printerr("%s", text);
                give_up("with %s%s and k = %g, at %.9g,%.9g,%.9g: %.9g %g %g %g, but it is "
                        "%.9g %g %g %g",
                        where->debug, debug, widths[round], points[i].x, points[i].y,
                        points[i].z, a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
            }
        }
    }
    rw_function_destroy(plain);
    rw_function_destroy(saving);
}

static void a_pruned_model_keeps_its_bits(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    g_autofree char *text = random_model(random);
    back_ends all = choose_back_ends(COVER_INSTRUCTION_SETS);
    uint32_t at = next_rotation();
    // The interpreter would take long over so many boxes.
    for (uint32_t tried = 0; tried < all.count; tried++, at++) {
        if (all.items[at % all.count].device == RW_DEVICE_CPU) {
            compare(text, &all.items[at % all.count], ",validate,prune=eager", random);
            return;
        }
    }
    skip();
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    add_seeded_tests(tests, "pruned", 10, a_pruned_model_keeps_its_bits);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
