// Functions on arrays, in the library and through `raywalk eval`.
#include "raywalk/raywalk.h"
#include "support/media.h"

#include <string.h>

#define EVAL "raywalk eval --device cpu "

static const char library[] =
    "uniform float gain = 1.0;\n"
    "float map(vec3 p) { return gain * (p.x + 10.0 * p.y + 100.0 * p.z) + iTime; }\n"
    "float twice(float x) { return 2.0 * x; }\n"
    "float over(float x) { return 1.0; }\nfloat over(vec2 x) { return 2.0; }\n"
    "int mixed(mat2 m, ivec2 n, bool flips, inout float total, out uvec2 sizes, out bool isOdd) {\n"
    "    total += m[0][1]; sizes = uvec2(n) * 2000000000u; isOdd = n.x % 2 == 1; return flips ? "
    "-n.y : n.y;\n}\n"
    "struct Ray { vec3 way; };\nfloat along(Ray ray) { return ray.way.x; }\n"
    "float endless(float x) { while (x > 2.5) x = x * x; return x; }\n";

static void every_kind_of_parameter_is_passed(G_GNUC_UNUSED void **state) {
    enum {
        ROWS = 1003
    };
    static int32_t counts[ROWS][3];
    static uint32_t flips[ROWS];
    static float totals[ROWS];
    EACH_BACK_END (where, COVER_SHARE) {
        int32_t results[ROWS];
        uint32_t rest[ROWS][3];
        for (int32_t i = 0; i < ROWS; i++) {
            memcpy(counts[i], (int32_t[]){i, 1, -1}, sizeof *counts);
            flips[i] = (uint32_t)i % 3;
            totals[i] = (float)i;
        }
        rw_renderer_desc shader = on_back_end(text_shader(library, 1, 1), &where);
        rw_function *function =
            rw_function_create(&shader, &(rw_function_desc){.name = "mixed"}, NULL);
        const rw_input_array inputs[] = {{.floats = (float[]){1, 0.5F, 3, 4}, .is_shared = true},
                                         {.ints = *counts, .stride = 3},
                                         {.uints = flips},
                                         {.floats = totals}};
        const rw_output_array outputs[] = {{.ints = results},
                                           {.floats = totals},
                                           {.uints = *rest, .stride = 3},
                                           {.uints = *rest + 2, .stride = 3}};
        rw_call call = {.row_count = ROWS,
                        .inputs = inputs,
                        .input_count = 4,
                        .outputs = outputs,
                        .output_count = 4};
        assert_true(rw_function_call(function, &call, NULL));
        for (uint32_t i = 0; i < ROWS; i++) {
            assert_int_equal(results[i], i % 3 ? -1 : 1);
            assert_within(totals[i], i + 0.5, 0);
            assert_memory_equal(rest[i], ((uint32_t[]){i * 2000000000U, 2000000000U, i % 2}),
                                sizeof *rest);
        }
        call.input_count = 3;
        assert_false(rw_function_call(function, &call, NULL));
        rw_function_destroy(function);
    }
}

static void a_large_grid_is_whole_on_each_device(G_GNUC_UNUSED void **state) {
    write_file("f.glsl", library);
    for (int is_gpu = 0; is_gpu <= TESTS_GPU; is_gpu++) {
        shell(
            "raywalk eval f.glsl --grid 10,10,3001 --bounds 0,0,0,9,9,3000 -o grid.npy --device %s",
            is_gpu ? "gpu" : "cpu");
        g_autofree char *file = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents("grid.npy", &file, &size, NULL));
        assert_int_equal(size, 128 + sizeof(float) * 300100);
        assert_memory_equal(file,
                            "\x93NUMPY\1\0\x76\0{'descr': '<f4', 'fortran_order': False, 'shape': "
                            "(10, 10, 3001), }",
                            76);
        for (uint32_t i = 0; i < 300100; i++) {
            uint32_t wanted = i / 30010 + i / 3001 % 10 * 10 + i % 3001 * 100;
            assert_within(((const float *)(file + 128))[i], wanted, 0);
        }
    }
}

static void results_are_printed_or_written(G_GNUC_UNUSED void **state) {
    write_file("f.glsl", library);
    expect_printed("321\n0.1", EVAL "f.glsl --at 1,2,3 --at 0.1,0,0");
    expect_printed("647 2 20 200", EVAL "f.glsl --at 1,2,3 --set gain=2 --time 5 --gradient");
    expect_printed("321,1,10,100", EVAL "f.glsl --at 1,2,3 --gradient -o a.csv && cat a.csv");
    expect_printed("-2\n0\n2", EVAL "f.glsl --function twice --grid 3 --bounds -1,1");
    expect_printed("2", EVAL "f.glsl --function 'over(vec2)' --at 0,0");
    expect_printed("-1 9.5 2000000000 2000000000 1",
                   EVAL "f.glsl --function mixed --at 0,0.5,0,0,1,1,1,9");
    expect_printed("-0.5 0 0 1 0 0 -1",
                   EVAL "f.glsl --function sdBox --at 0,0,0.5,2,2,1 --gradient");
    expect_printed("\"values\":[321.0]}",
                   EVAL "f.glsl --at 1,2,3 --json | tr -d ' \\n' | grep -o '\"values.*'");
    expect_printed("1",
                   EVAL "\"$PROJECT/glsl/raywalk/shapes.glsl\" --function sdSphere --at 3,0,0,2");
}

static void a_function_of_any_pass_has_its_inputs(G_GNUC_UNUSED void **state) {
    write_file("tabs/buffer-a.glsl",
               "void mainImage(out vec4 c, vec2 p) { c = vec4(3.0 * p.x + float(iFrame)); }");
    write_file("tabs/buffer-b.glsl",
               "#iChannel1 \"buffer-a\"\nfloat height(float x) { return texture(iChannel1, vec2(x "
               "/ 8.0, 0.5)).x; }\n"
               "void mainImage(out vec4 c, vec2 p) { c = vec4(height(p.x)); }");
    write_file("tabs/image.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(0); }");
    write_file("tabs/sound.glsl", "vec2 mainSound(int n, float t) { return vec2(n, t); }");
    expect_printed("14.5 3\n16 3",
                   EVAL "tabs --size 8x8 --frame 7 --function height --at 2.5 --at 3 --gradient");
    expect_printed("3 4", EVAL "tabs --function mainSound --at 3,4");
    expect_printed("3 3 3 3", EVAL "tabs --pass buffer-a --function mainImage --at 1,1");
    if (TESTS_GPU) {
        expect_printed(
            "16", "raywalk eval tabs --size 8x8 --frame 7 --function height --at 3 --device gpu");
        expect_shell("raywalk eval tabs --function height --at 3 --device gpu --gradient", 1,
                     "gradient of a texture");
    }
}

static void write_npy(const char *header, const void *numbers, size_t size) {
    g_autoptr(GString) file = g_string_new_len("\x93NUMPY\1\0\0\0", 10);
    file->str[8] = (char)strlen(header);
    g_string_append_len(g_string_append(file, header), numbers, (gssize)size);
    assert_true(g_file_set_contents("p.npy", file->str, (gssize)file->len, NULL));
}

#define NPY(type, order, shape, ...)                                                               \
    write_npy("{'descr': " type ", 'fortran_order': " order ", 'shape': " shape ", }\n",           \
              __VA_ARGS__, sizeof(__VA_ARGS__))

static void points_are_read_as_users_save_them(G_GNUC_UNUSED void **state) {
    static const char *const texts[] = {"1,2,3\n4,5,6.5",
                                        "\xEF\xBB\xBFx,y,z\r\n1,2,3\r\n4,5,6.5\r\n\r\n",
                                        "\"x\";\"y\";\"z\"\n1;2;3\n4;5;6,5\n",
                                        "sep=;\r1;2;3;\r4;5;6.5;\r;;\r",
                                        "# x y z\n 1.0e+00  2 3\n4 5 6.5\n",
                                        "1\t2\t3\n4\t5\t6,5\n",
                                        ",0,1,2\n0,1,2,3\n1,4,5,6.5\n",
                                        "\"1\", \"2\", \"3\"\n4, 5, 6.5\n"};
    write_file("f.glsl", library);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        write_file("p.csv", texts[i]);
        expect_printed("321\n704", EVAL "f.glsl --points p.csv");
    }
    expect_printed("321\n704", "cat p.csv | " EVAL "f.glsl --points -");
    NPY("'<f4'", "False", "(2, 3)", (float[]){1, 2, 3, 4, 5, 6.5F});
    expect_printed("321\n704", EVAL "f.glsl --points p.npy");
    NPY("'<f8'", "True", "(2, 1, 3)", (double[]){1, 4, 2, 5, 3, 6.5});
    expect_printed("321\n704", EVAL "f.glsl --points p.npy");
    expect_printed("(2, 1, 4)",
                   EVAL "f.glsl --points p.npy --gradient -o a.npy && grep -ao '([0-9, ]*)' a.npy");
    NPY("'>i2'", "False", "(3,)", (uint8_t[]){255, 255, 0, 2, 1, 0});
    expect_printed("25619", EVAL "f.glsl --points p.npy");
    expect_printed("-2\n4\n512", EVAL "f.glsl --points p.npy --function twice");
}

static void each_fault_is_named(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *words, *message;
        int status;
    } rows[] = {
        {"--function twise --at 1", "no function 'twise'; did you mean 'twice'?", 1},
        {"--function over --at 1", "'over' is overloaded; name one of 'over(float)', 'over(vec2)'",
         1},
        {"--function along --at 1", "'along' takes a Ray; only numbers", 1},
        {"--at 1,2", "'map(vec3 p)' takes 3 numbers, but each point has 2", 1},
        {"--function mixed --at 0,0,0,0,1.5,1,1,9", "1.5 is given for an int", 1},
        {"--function endless --at 1 --at 3",
         "f.glsl:11:26: error: this seems never to end: here the call on row 1,", 1},
        {"--points p.npy", "the array's shape is (3, 2), not (N, 3)", 1},
        {"--points cut.npy", "cut short: it has 5 of its 6 numbers", 1},
        {"--points stub.npy", "cut short", 1},
        {"--points objects.npy", "pickled", 1},
        {"--points pickle.npy", "a pickle", 1},
        {"--points ragged.csv", "ragged.csv:2:1: error: cannot read the points: this line has 2",
         1},
        {"--points word.csv", "field 2, 'two', is not a number", 1},
        {"--points p.npy --function twice -o p.npy", "one of the inputs", 1},
        {"", "the points are needed", 2},
        {"--grid 4,4,4", "--grid and --bounds go together", 2},
        {"--at 1,2,3 -o a.png", "A .npy or .csv", 2},
    };
    write_file("f.glsl", library);
    write_file("pickle.npy", "\x80\x04\x95");
    write_file("ragged.csv", "1,2,3\n4,5\n");
    write_file("word.csv", "1,two,3\n");
    NPY("'|O'", "False", "(3,)", "\x80\x04");
    shell("mv p.npy objects.npy");
    NPY("'<f4'", "False", "(3, 2)", (float[6]){0});
    shell("head -c -1 p.npy >cut.npy && head -c 20 p.npy >stub.npy");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *line = g_strconcat(EVAL "f.glsl ", rows[i].words, NULL);
        expect_shell(line, rows[i].status, rows[i].message);
    }
    expect_shell(
        TESTS_GPU ? "raywalk eval f.glsl --device gpu --function endless --grid 999 --bounds 0,4.99"
                  : EVAL "f.glsl --function endless --grid 999 --bounds 0,4.99",
        1, "on row 501,");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_kind_of_parameter_is_passed),
                                       IN_SCRATCH_FOLDER(a_large_grid_is_whole_on_each_device),
                                       IN_SCRATCH_FOLDER(results_are_printed_or_written),
                                       IN_SCRATCH_FOLDER(a_function_of_any_pass_has_its_inputs),
                                       IN_SCRATCH_FOLDER(points_are_read_as_users_save_them),
                                       IN_SCRATCH_FOLDER(each_fault_is_named)};
    return RUN_TESTS(tests, argv);
}
