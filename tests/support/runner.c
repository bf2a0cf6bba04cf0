// Runs a program's tests, one or all, and lists them for ctest.
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>

static uint32_t rotation;

uint32_t next_rotation(void) {
    return rotation++;
}

bool tests_everything(void) {
    return g_getenv("RAYWALK_TEST_ALL") != NULL;
}

// A test's share of the back ends follows from its name, so it is the same alone and among others.
static bool passes(const struct CMUnitTest *test) {
    const struct CMUnitTest alone[] = {*test};
    g_autoptr(GRand) mixer = g_rand_new_with_seed(g_str_hash(test->name));
    rotation = g_rand_int(mixer) / 2;
    return cmocka_run_group_tests(alone, NULL, NULL) == 0;
}

int run_chosen_tests(const struct CMUnitTest *tests, size_t count, char *const *arguments) {
    const char *wanted = arguments[1];
    bool only_lists = g_strcmp0(wanted, "--list") == 0;
    size_t chosen = 0;
    size_t failed = 0;
    // Lavapipe takes far longer to compile a test's shader than to draw its few pixels. With four
    // lanes and no optimiser it takes a third to a sixth of that time.
    if (!tests_everything()) {
        g_setenv("LP_NATIVE_VECTOR_WIDTH", "128", FALSE);
        g_setenv("GALLIVM_PERF", "nopt", FALSE);
    }
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        if (only_lists) {
            puts(test->name);
        } else if (!wanted || g_pattern_match_simple(wanted, test->name)) {
            chosen++;
            failed += !passes(test);
        }
    }
    if (!only_lists) {
        print_error("%zu of %zu tests failed\n", failed, chosen);
    }
    return only_lists || (chosen && !failed) ? EXIT_SUCCESS : EXIT_FAILURE;
}

void add_named_test(GArray *tests, const char *name, CMUnitTestFunction function) {
    union {
        const char *text;
        void *state;
    } kept = {g_intern_string(name)};
    const struct CMUnitTest test = {
        .name = kept.text, .test_func = function, .initial_state = kept.state};
    g_array_append_val(tests, test);
}

void add_seeded_tests(GArray *tests, const char *kind, uint32_t count,
                      CMUnitTestFunction function) {
// Sanitizers make each compile slow, and see little that the first few programs do not show.
#ifdef RW_SANITIZED
    count = tests_everything() ? count : 2;
#else
    count = tests_everything() ? count : (count + 1) / 2;
#endif
    const char *range = g_getenv("RAYWALK_TEST_SEEDS");
    uint64_t first = range ? g_ascii_strtoull(range, NULL, 10) : 0;
    uint64_t end = range && strchr(range, ':') ? g_ascii_strtoull(strchr(range, ':') + 1, NULL, 10)
                                               : first + count;
    for (uint64_t seed = first; seed < end; seed++) {
        g_autofree char *name = g_strdup_printf("%s/%" G_GUINT64_FORMAT, kind, seed);
        add_named_test(tests, name, function);
    }
}

uint32_t seed_of(const char *name) {
    return (uint32_t)g_ascii_strtoull(strchr(name, '/') + 1, NULL, 10);
}
