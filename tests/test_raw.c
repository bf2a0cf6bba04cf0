// Frames as NumPy arrays and as raw RGBA.
#include "raywalk/job.h"
#include "support/media.h"

#define RENDER "raywalk render s.glsl --device interp --size 7x5 "
#define AS_RAW "ffmpeg -v error -i %s -f rawvideo -pix_fmt %s - "

enum {
    HEADER_SIZE = 128
};

static const char shader[] = "void mainImage(out vec4 c, vec2 at) {"
                             " c = vec4(at / 7.0, 10.0 * iTime, 0.25); }";

static void expect_array(const char *path, const char *type, const char *shape, size_t size) {
    g_autofree char *bytes = NULL;
    size_t length = 0;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    assert_int_equal(length, HEADER_SIZE + size);
    assert_memory_equal(bytes, "\x93NUMPY\x01\x00\x76\x00", 10);
    g_autofree char *header = g_strndup(bytes + 10, HEADER_SIZE - 10);
    g_autofree char *wanted =
        g_strdup_printf("{'descr': '<%s', 'fortran_order': False, 'shape': %s, }", type, shape);
    assert_string_equal(g_strchomp(header), wanted);
}

static void an_array_has_the_pngs_pixels(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *options, *layout, *type, *shape;
        size_t size;
    } cases[] = {{"", "rgb24", "u1", "(5, 7, 3)", 105},
                 {"--alpha", "rgba", "u1", "(5, 7, 4)", 140},
                 {"--bits 16", "rgb48le", "u2", "(5, 7, 3)", 210},
                 {"--bits 16 --alpha", "rgba64le", "u2", "(5, 7, 4)", 280}};
    write_file("s.glsl", shader);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell("for f in a.png a.npy; do " RENDER "--frame 2 %s -o $f; done", cases[i].options);
        expect_array("a.npy", cases[i].type, cases[i].shape, cases[i].size);
        shell(AS_RAW "| cmp -i 0:128 - a.npy", "a.png", cases[i].layout);
    }
}

static void floats_are_not_clamped(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(at, -2, 0.25); }");
    shell(RENDER "--bits 32 --alpha -o a.npy && " RENDER "--bits 32 -o a.rgba");
    expect_array("a.npy", "f4", "(5, 7, 4)", 560);
    expect_printed("0.5 4.5 -2 0.25", "od -An -tf4 -j128 -N16 a.npy | xargs");
    expect_printed("6.5 0.5 -2 1", "od -An -tf4 -j544 a.rgba | xargs");
}

static void many_frames_are_one_array_or_numbered(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell("for f in a.npy f%%d.npy f%%d.png; do " RENDER "--frames 1:4 -o $f; done");
    expect_array("a.npy", "u1", "(3, 5, 7, 3)", 315);
    expect_array("f2.npy", "u1", "(5, 7, 3)", 105);
    shell("tail -qc 105 f1.npy f2.npy f3.npy | cmp -i 0:128 - a.npy");
    shell(RENDER "--frames 1:4 --format npy -o - | cmp - a.npy");
    shell("raywalk join f%%d.png --format npy -o - | cmp - a.npy");
    expect_shell(RENDER "--frames 1:4 --resume -o f%d.npy", 2, "do not say what made them");
    expect_shell("raywalk join f%d.npy -o a.y4m", 2, "NumPy frames cannot be joined");
}

static bool stop_after_two(G_GNUC_UNUSED void *listener, const rw_job_progress *progress) {
    return progress->done < 2;
}

static void an_interrupted_array_has_the_right_header(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(shader, 7, 5);
    desc.device = RW_DEVICE_INTERP;
    rw_job *job = rw_job_create(&desc,
                                &(rw_job_desc){.output.path = "a.npy",
                                               .frames = {0, 2000000000},
                                               .listener.report = stop_after_two},
                                log);
    assert_false(rw_job_run(job, log));
    rw_job_destroy(job);
    assert_int_equal(first_error(log, "the job")->code, RW_CODE_CANCELLED);
    expect_array("a.npy", "u1", "(2, 5, 7, 3)", 210);
}

static void ffmpeg_reads_piped_rgba(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    for (const char *const *alpha = (const char *const[]){"", "--alpha", NULL}; *alpha; alpha++) {
        shell(RENDER "%s --frames 0:3 --format rgba -o - | ffmpeg -v error -y -f rawvideo "
                     "-pix_fmt rgba -s 7x5 -i - -start_number 0 piped%%d.png",
              *alpha);
        shell(RENDER "%s --frames 0:3 -o own%%d.png", *alpha);
        for (int i = 0; i < 3; i++) {
            g_autofree char *own = g_strdup_printf("own%d.png", i);
            g_autofree char *piped = g_strdup_printf("piped%d.png", i);
            g_autoptr(rw_picture) wanted = rw_picture_read(own, NULL);
            g_autoptr(rw_picture) got = rw_picture_read(piped, NULL);
            assert_memory_equal(got->pixels, wanted->pixels, 140);
            assert_int_equal(got->pixels->alpha, **alpha ? 64 : 255);
        }
    }
}

static void a_pipe_has_the_format_that_is_named(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "-o - >still && " RENDER "--frames 0:2 -o - >film");
    expect_printed("PNG YUV4MPEG2", "echo $(head -c 4 still | tail -c 3) $(head -c 9 film)");
    expect_printed("140", RENDER "--format rgba -o - | wc -c");
    shell(RENDER "--format jpg && " RENDER "--format jpg -o - | cmp - s.jpg");
    expect_shell(RENDER "--format rgba -o a.png", 2, "different formats");
    expect_shell(RENDER "--format rgb -o -", 2, "did you mean 'rgba'");
    expect_shell(RENDER "--format mp4 -o -", 2, "cannot go to '-o -'");
    expect_shell(RENDER "--bits 32 -o a.png", 2, "PNG cannot have --bits 32");
}

static void a_loop_fades_with_the_constants_that_are_set(G_GNUC_UNUSED void **state) {
    write_file("s.glsl",
               "const float RED = 0.0;\n"
               "void mainImage(out vec4 c, vec2 at) { c = vec4(RED, at.x > 3.0, 0, 1); }");
    shell(RENDER "--set RED=1 --frames 0:6 --loop -o looped.rgba");
    shell(RENDER "--set RED=1 --frames 0:6 --format rgba -o - | cmp - looped.rgba");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(an_array_has_the_pngs_pixels),
        IN_SCRATCH_FOLDER(floats_are_not_clamped),
        IN_SCRATCH_FOLDER(many_frames_are_one_array_or_numbered),
        IN_SCRATCH_FOLDER(an_interrupted_array_has_the_right_header),
        IN_SCRATCH_FOLDER(ffmpeg_reads_piped_rgba),
        IN_SCRATCH_FOLDER(a_pipe_has_the_format_that_is_named),
        IN_SCRATCH_FOLDER(a_loop_fades_with_the_constants_that_are_set)};
    return RUN_TESTS(tests, argv);
}
