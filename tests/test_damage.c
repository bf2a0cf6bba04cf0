// Damaged shaders end in a picture or a message: those that fuzzing found, and seeded new ones.
#include "support/support.h"
#include "support/survive.h"

enum {
    DAMAGED_COPIES = 12,
    LONGEST_SPLICE = 12
};

static void found_inputs_are_survived(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) files = project_files("tests/cases/fuzz");
    for (char **file = files; *file; file++) {
        g_autofree char *text = NULL;
        gsize size = 0;
        assert_true(g_file_get_contents(*file, &text, &size, NULL));
        survive_volume((const uint8_t *)text, size);
        survive_camera((const uint8_t *)text, size);
        survive_points((const uint8_t *)text, size);
        survive_loading(text, size);
        survive_picture((const uint8_t *)text, size);
        survive_front_end(text, size);
        assert_int_equal(survive_shader(text, size, RW_DEVICE_INTERP),
                         survive_shader(text, size, RW_DEVICE_AUTO));
    }
}

static gssize below(GRand *random, size_t limit) {
    return g_rand_int_range(random, 0, (gint32)limit);
}

// A piece of the text takes the place of another.
static void damaged_cases_are_survived(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) files = project_files("tests/cases/green/language");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t outcomes[2] = {0};
    for (char **file = files; *file; file++) {
        g_autofree char *whole = read_file(*file);
        for (uint32_t i = 0; i < DAMAGED_COPIES; i++) {
            g_autoptr(GString) text = g_string_new(whole);
            gssize from = below(random, text->len - LONGEST_SPLICE);
            gssize to = below(random, text->len - LONGEST_SPLICE);
            g_string_erase(text, to, below(random, LONGEST_SPLICE));
            g_string_insert_len(text, to, whole + from, below(random, LONGEST_SPLICE));
            outcomes[survive_shader(text->str, text->len, RW_DEVICE_INTERP)]++;
        }
    }
    assert_true(outcomes[false] > 0 && outcomes[true] > 0);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(found_inputs_are_survived),
        cmocka_unit_test(damaged_cases_are_survived),
    };
    return RUN_TESTS(tests, argv);
}
