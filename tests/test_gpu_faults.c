// Choosing a device, and what happens when Vulkan is missing or fails. See mock/vulkan.c.
#include "support/support.h"

#define MOCK                                                                                       \
    "export VK_ADD_DRIVER_FILES=none.json LD_LIBRARY_PATH='" MOCK_FOLDER "':$LD_LIBRARY_PATH; "
#define RENDER "raywalk render a.glsl --size 32x16 "
#define IS_ON(device) " --json | grep -q '\"device\": \"" device "\"'"
#define NOT_ON_GPU " --json | grep -Eq '\"device\": \"(cpu|interp)\"'"

static void write_shader(const char *before, const char *body) {
    g_autofree char *text =
        g_strconcat(before, "\nvoid mainImage(out vec4 c, vec2 p) {", body, "}", NULL);
    write_file("a.glsl", text);
}

static void auto_takes_only_hardware(G_GNUC_UNUSED void **state) {
    write_shader("", "c.g = 1.0;");
    expect_shell(gpu_is_software() ? MOCK RENDER NOT_ON_GPU : RENDER IS_ON("gpu"), 0, NULL);
    expect_shell(MOCK "MOCK_HARDWARE=1 " RENDER IS_ON("gpu"), 0, NULL);
    expect_shell(MOCK "MOCK_HARDWARE=1 raywalk devices | head -1 | grep -q '^gpu:0 '", 0, NULL);
    expect_shell(RENDER "--device gpu:0" IS_ON("gpu"), 0, NULL);
    expect_shell(RENDER "--device gpu:70", 1, "there is no gpu:70");
    expect_shell(RENDER "--device gpu:x", 2, "after 'gpu:' comes a number");
}

static void auto_leaves_a_driver_that_is_not_conformant(G_GNUC_UNUSED void **state) {
#define DOUBTFUL MOCK "export MOCK_HARDWARE=1 MOCK_NONCONFORMANT=1; "
    write_shader("", "c.g = 1.0;");
    expect_shell(DOUBTFUL RENDER NOT_ON_GPU, 0, NULL);
    expect_shell(DOUBTFUL RENDER "--device gpu --json | grep -q '\"conformant\": false'", 0, NULL);
    expect_shell(DOUBTFUL "raywalk devices | grep -q '^gpu:0 .*, not conformant$'", 0, NULL);
    expect_shell(DOUBTFUL "raywalk devices | head -1 | grep -Eq '^(cpu|interp) '", 0, NULL);
}

static void a_driver_over_another_interface_is_found(G_GNUC_UNUSED void **state) {
    write_shader("", "c.g = 1.0;");
    expect_shell(MOCK "MOCK_PORTABILITY=1 " RENDER "--device gpu" IS_ON("gpu"), 0, NULL);
}

static void what_is_missing_is_named(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"touch libvulkan.so.1; export LD_LIBRARY_PATH=.:$LD_LIBRARY_PATH; ",
         "the Vulkan loader (Debian's libvulkan1) is missing"},
        {"export VK_DRIVER_FILES=none.json VK_ICD_FILENAMES=none.json; ",
         "no Vulkan driver is installed"},
        {MOCK "export MOCK_HARDWARE=1 MOCK_NO_QUADS=1; ", "lacks quad operations"},
    };
    write_shader("", "c.g = 1.0;");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *asked = g_strconcat(rows[i][0], RENDER "--device gpu", NULL);
        g_autofree char *chosen = g_strconcat(rows[i][0],
                                              "VK_ADD_DRIVER_FILES=none.json " RENDER NOT_ON_GPU
                                              " && ! raywalk devices | grep -q gpu",
                                              NULL);
        expect_shell(asked, 1, rows[i][1]);
        expect_shell(chosen, 0, NULL);
    }
}

// Fails later and later, until the job is done.
static void expect_failures(const char *variable, const char *message) {
    write_file("a.png", "earlier");
    for (uint32_t count = 0;; count++) {
        g_autofree char *line = g_strdup_printf(
            MOCK "RAYWALK_DEBUG=layers %s=%u " RENDER "--device gpu", variable, count);
        g_autoptr(outcome) result = run_shell(line);
        if (result->status == 0) {
            assert_true(count > 5);
            return;
        }
        assert_int_equal(result->status, 1);
        assert_contains(result->err, message);
        expect_shell("test \"$(cat a.png)\" = earlier && test $(ls -A | wc -l) = 2", 0, NULL);
    }
}

static void failing_device_is_a_message(G_GNUC_UNUSED void **state) {
    write_shader("#iChannel0 \"self\"\n#iChannel1 \"keyboard\"",
                 "c = texture(iChannel0, p) + texture(iChannel1, p);");
    expect_failures("MOCK_MEMORY", "the GPU has not enough memory");
    expect_failures("MOCK_LOST", "the device was lost");
}

static void long_frame_goes_in_slices(G_GNUC_UNUSED void **state) {
    write_shader("", "c.rg = fract(p / 9.0);");
    expect_shell(RENDER "--device gpu --size 400x200 -o whole.png", 0, NULL);
    expect_shell(MOCK "MOCK_LONGEST=500 " RENDER "--device gpu --size 400x200 --expect whole.png",
                 0, NULL);
    expect_shell(MOCK "MOCK_LONGEST=20 " RENDER "--device gpu --size 400x200", 1,
                 "the device was lost");
}

static void what_a_gpu_cannot_take_goes_to_the_cpu(G_GNUC_UNUSED void **state) {
    write_shader("", "float a[20000]; a[int(p.x)] = 1.0; c.g = a[3];");
    expect_shell(RENDER "--device gpu", 1, "limit on a GPU of 64 KiB of arrays");
    expect_shell(MOCK "MOCK_HARDWARE=1 " RENDER NOT_ON_GPU, 0, "for one pixel, so the CPU runs it");
    write_shader("#iChannel0 \"self\"", "c = texture(iChannel0, p) + 0.5;");
    expect_shell(RENDER "--device gpu --size 65536x1", 1, "passes the GPU's limit of");
    expect_shell(MOCK "MOCK_HARDWARE=1 MOCK_MEMORY=1 " RENDER NOT_ON_GPU, 0,
                 "memory (Vulkan error -2), so the CPU runs it");
}

static void large_shaders_are_refused(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *leaf;
        uint32_t doublings;
        const char *message;
    } rows[] = {
        {"x = sin(x);", 24, "500000 instructions with every call written out"},
        {"for (int i = 0; i < iFrame; i++) x *= x;", 10, "1000 loops"},
        {"a[int(x)] += x; x += a[int(x) + 1];", 10, "3000 variable indices"},
        {"T(T(T(T(x = atan(x, iTime);)))) T(T(T(T(x = atan(iTime, x);))))", 0,
         "80000 instructions"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GString) calls = g_string_new("#define T(s) s s s s s s s\nfloat a[300];\n");
        g_string_append_printf(calls, "float f0(float x) { %s return x; }", rows[i].leaf);
        for (uint32_t k = 1; k <= rows[i].doublings; k++) {
            g_string_append_printf(calls, "float f%u(float x) { return f%u(f%u(x)); }", k, k - 1,
                                   k - 1);
        }
        g_autofree char *body = g_strdup_printf("c.g = f%u(p.x);", rows[i].doublings);
        write_shader(calls->str, body);
        expect_shell(RENDER "--device gpu", 1, rows[i].message);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(auto_takes_only_hardware),
        IN_SCRATCH_FOLDER(auto_leaves_a_driver_that_is_not_conformant),
        IN_SCRATCH_FOLDER(a_driver_over_another_interface_is_found),
        IN_SCRATCH_FOLDER(what_is_missing_is_named),
        IN_SCRATCH_FOLDER(failing_device_is_a_message),
        IN_SCRATCH_FOLDER(long_frame_goes_in_slices),
        IN_SCRATCH_FOLDER(what_a_gpu_cannot_take_goes_to_the_cpu),
        IN_SCRATCH_FOLDER(large_shaders_are_refused),
    };
    return RUN_TESTS(tests, argv);
}
