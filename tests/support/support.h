// What the tests share.
#ifndef RW_TESTS_SUPPORT_H
#define RW_TESTS_SUPPORT_H

#include "raywalk/output.h"
#include "support/back_ends.h"

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_log, rw_log_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_picture, rw_picture_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_renderer, rw_renderer_destroy)

// Fails the test, in a way that the compiler knows does not return.
_Noreturn void give_up(const char *format, ...) RW_PRINTF(1);

// What `main` returns. With no argument it runs every test, with a name or a pattern of * and ?
// those that match, and with --list it prints their names.
int run_chosen_tests(const struct CMUnitTest *tests, size_t count, char *const *arguments);
#define RUN_TESTS(tests, arguments) run_chosen_tests(tests, G_N_ELEMENTS(tests), arguments)
// Appends a CMUnitTest whose state is its name.
void add_named_test(GArray *tests, const char *name, CMUnitTestFunction function);
// Appends one for each seed below `count`, named KIND/SEED. Under sanitizers it takes only two,
// unless tests_everything(). RAYWALK_TEST_SEEDS=A:B gives others.
void add_seeded_tests(GArray *tests, const char *kind, uint32_t count, CMUnitTestFunction function);
uint32_t seed_of(const char *name);
// Whether RAYWALK_TEST_ALL is set, as by `make test-all`.
bool tests_everything(void);
// Counts up from a number that the running test's name gives.
uint32_t next_rotation(void);

rw_renderer_desc text_shader(const char *text, uint32_t width, uint32_t height);

// NULL if the shader is refused.
rw_picture *try_drawing(const rw_renderer_desc *desc, rw_frame frame, rw_log *log);
rw_picture *draw_with(rw_renderer *renderer, rw_frame frame, rw_log *log);
// Fails the test if the shader is refused.
rw_picture *draw(rw_renderer_desc desc, rw_frame frame);

// Counted from the bottom left.
rw_pixel pixel_at(const rw_picture *picture, uint32_t x, uint32_t y);
// A float whose bytes are the red and green of this pixel and the next, the lowest first.
float float_at(const rw_picture *picture, uint32_t x, uint32_t y);
void assert_same_picture(const rw_picture *got, const rw_picture *wanted, const char *what);
void assert_all_pixels(const rw_picture *picture, rw_pixel wanted, const char *what);
void assert_within(double got, double wanted, double tolerance);
// The log's first error, which it must have.
const rw_diagnostic *first_error(const rw_log *log, const char *what);
void assert_contains(const char *text, const char *part);

// The files in a folder of the project, sorted; there must be some.
GStrv project_files(const char *folder);

// For a cmocka fixture: the test runs in an empty folder, which is removed afterwards.
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define IN_SCRATCH_FOLDER(test)                                                                    \
    cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)
void write_file(const char *path, const char *text);
char *read_file(const char *path);

typedef struct outcome {
    int status; // or 128 and the number of the signal that ended it
    char *out, *err;
    bool says_flat; // many tests draw one colour, so that note is taken out of `err`
} outcome;

// Runs a line of sh, in which `raywalk` is the program under test.
outcome *run_shell(const char *line);
void outcome_free(outcome *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(outcome, outcome_free)
// Also checks the status, and that standard error holds `message`, or is empty if that is NULL.
void expect_shell(const char *line, int status, const char *message);

#endif
