// Gradients agree with differences that are taken in doubles, on seeded random programs.
#include "raywalk/function.h"
#include "render/shader.h"
#include "support/doubles.h"
#include "support/random_function.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

#ifdef RW_SANITIZED
#define SEEDS 2
#else
#define SEEDS (tests_everything() ? 40 : 6)
#endif

enum {
    POINTS = 50
};

typedef struct {
    float value, slopes[3];
} sample;

// False near a jump or a kink, where rounding may put the floats on its other side.
static bool take_differences(rw_ir_module *module, const float *point, double *slopes) {
    const double steps[] = {1e-7, 1e-4};
    uint64_t path = run_in_doubles(module, (double[]){point[0], point[1], point[2]}).path;
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(steps); i++) {
        double_run ends[2];
        for (int side = 0; side < 2; side++) {
            double moved[] = {point[0], point[1], point[2]};
            moved[i % 3] += side ? steps[i / 3] : -steps[i / 3];
            ends[side] = run_in_doubles(module, moved);
        }
        slopes[i % 3] = i < 3 ? (ends[1].result - ends[0].result) / (2 * steps[0]) : slopes[i % 3];
        if (ends[0].path != path || ends[1].path != path) {
            return false;
        }
    }
    return true;
}

static void evaluate(rw_renderer_desc shader, bool has_gradient, const float *points,
                     sample *samples) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_function *function =
        rw_function_create(&shader, &(rw_function_desc){.has_gradient = has_gradient}, log);
    const rw_output_array outputs[] = {{.floats = &samples->value, .stride = 4},
                                       {.floats = samples->slopes, .stride = 4}};
    if (!function || !rw_function_call(function,
                                       &(rw_call){.row_count = POINTS,
                                                  .inputs = &(rw_input_array){.floats = points},
                                                  .input_count = 1,
                                                  .outputs = outputs,
                                                  .output_count = 1U + has_gradient},
                                       log)) {
        give_up("%s\n%s", first_error(log, "a gradient")->message, shader.shader.text);
    }
    rw_function_destroy(function);
}

static void gradients_agree_with_differences(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)g_ascii_strtoull(*state, NULL, 10));
    g_autofree char *text = random_function(random);
    rw_renderer_desc shader = text_shader(text, 1, 1);
    rw_arena *arena = rw_arena_create();
    rw_program *program = rw_compile_pass(
        rw_load_project(arena, &shader.shader, NULL),
        &(rw_pass_request){.shader = &shader.shader, .function = &(rw_function_request){0}}, NULL);
    assert_non_null(program);
    float points[POINTS][3];
    double wanted[POINTS][3];
    for (size_t found = 0, tried = 0; found < POINTS; tried++) {
        assert_true(tried < (size_t)4 * POINTS);
        for (size_t axis = 0; axis < 3; axis++) {
            points[found][axis] = (float)g_rand_double_range(random, -1.5, 1.5);
        }
        found += take_differences(program->module, points[found], wanted[found]);
    }
    rw_arena_destroy(arena);
    EACH_BACK_END (where, COVER_SHARE) {
        sample plain[POINTS];
        sample got[POINTS];
        evaluate(on_back_end(shader, &where), true, *points, got);
        evaluate(on_back_end(shader, &where), false, *points, plain);
        for (size_t i = 0; i < (size_t)3 * POINTS; i++) {
            double slope = wanted[i / 3][i % 3];
            if (!(fabs(got[i / 3].slopes[i % 3] - slope) <= 1e-3 * (1 + fabs(slope))) ||
                got[i / 3].value != plain[i / 3].value) {
                give_up("with %s, slope %zu is %g, not %g, in\n%s", where.debug, i,
                        got[i / 3].slopes[i % 3], slope, text);
            }
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    // Lavapipe takes far longer to optimise a random program than to run it.
    g_setenv("GALLIVM_PERF", "nopt", FALSE);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    for (int seed = 0; seed < SEEDS; seed++) {
        g_autofree char *name = g_strdup_printf("%d", seed);
        add_named_test(tests, name, gradients_agree_with_differences);
    }
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
