// Random programs give the same picture on every back end. RAYWALK_TEST_SEEDS=A:B runs more.
#include "support/random_program.h"
#include "support/support.h"

#include <string.h>

enum {
    SEEDS = 12,
    WIDTH = 11,
    HEIGHT = 9
};

// Given the same polynomials, lavapipe rounds as the interpreter does, but it keeps denormals.
// Hardware divides less exactly, so there the program only has to run.
static void compare_rounding_on_gpu(const char *text, const char *instructions, uint32_t seed) {
    g_autofree char *debug =
        g_strconcat("denormals,", instructions ? "isa=" : NULL, instructions, NULL);
    back_end gpu = gpu_with(debug);
    rw_renderer_desc desc = on_back_end(text_shader(text, WIDTH, HEIGHT), &gpu);
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){.number = 3});
    if (gpu_is_software() && instructions) {
        desc.device = RW_DEVICE_INTERP;
        g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){.number = 3});
        g_autofree char *what = g_strdup_printf("seed %u on gpu", seed);
        assert_same_picture(picture, wanted, what);
    }
}

// Lavapipe takes most of the time, so a quick run gives it every second program.
static void compare_back_ends(uint32_t seed, arithmetic kind) {
    g_autofree char *text = random_program(seed, kind);
    g_autoptr(rw_picture) wanted = NULL;
    const char *instructions = NULL;
    EACH_BACK_END (where, COVER_SHARE) {
        if (where.device == RW_DEVICE_GPU && (seed + kind) % 2 && !tests_everything()) {
            continue;
        }
        if (where.device == RW_DEVICE_GPU && kind == ARITHMETIC_ROUNDED) {
            compare_rounding_on_gpu(text, instructions, seed);
            continue;
        }
        instructions = where.instructions;
        g_autoptr(rw_picture) picture =
            draw(on_back_end(text_shader(text, WIDTH, HEIGHT), &where), (rw_frame){.number = 3});
        // Rounding may differ between instruction sets, and from the IR as it was lowered.
        if (!wanted || (kind == ARITHMETIC_ROUNDED && where.device == RW_DEVICE_INTERP)) {
            rw_picture_destroy(wanted);
            wanted = g_steal_pointer(&picture);
        } else {
            g_autofree char *what = g_strdup_printf("seed %u on %s with %s", seed,
                                                    rw_device_kind_name(where.device), where.debug);
            assert_same_picture(picture, wanted, what);
        }
    }
}

static void passes_and_jit_keep_exact_results(void **state) {
    compare_back_ends(seed_of(*state), ARITHMETIC_EXACT);
}

static void jit_rounds_as_the_interpreter_does(void **state) {
    compare_back_ends(seed_of(*state), ARITHMETIC_ROUNDED);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    // Lavapipe takes far longer to optimise a random program than to draw its few pixels.
    g_setenv("GALLIVM_PERF", "nopt", FALSE);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    add_seeded_tests(tests, "exact", SEEDS, passes_and_jit_keep_exact_results);
    add_seeded_tests(tests, "rounded", SEEDS, jit_rounds_as_the_interpreter_does);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
