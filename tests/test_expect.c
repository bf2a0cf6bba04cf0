// Comparing frames with those that were expected.
#include "support/media.h"

#define RENDER "raywalk render s.glsl --device interp --size 10x10 "

// In odd frames, so many pixels of the bottom row are white.
static const char shader[] = "const float wrong = 0.0;\nvoid mainImage(out vec4 c, vec2 at) {"
                             " c = iFrame % 2 == 1 && at.y < 1.0 && at.x < wrong"
                             " ? vec4(1) : vec4(at / 20.0, iTime, 1); }";

static void a_share_of_the_pixels_may_differ(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--frame 1 -o good.png");
    shell(RENDER
          "--frame 1 --set wrong=7 --expect good.png --outliers 7%% && test ! -e s.diff.png");
    expect_shell(RENDER "--frame 1 --set wrong=7 --expect good.png --outliers 6.9", 1,
                 "that is 7 %, and --outliers allows 6");
    shell("test -e s.diff.png");
    expect_shell(RENDER "--outliers 1", 2, "--outliers needs --expect");
    expect_shell(RENDER "--expect good.png --outliers 101", 2, "from 0 to 100");
}

static void every_frame_is_compared(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--frames 0:5 -o good/%%04d.png");
    shell(RENDER "--frames 0:5 --expect good/%%04d.png");
    expect_printed("good s.glsl", "ls | xargs");
    g_autoptr(outcome) result =
        run_shell(RENDER "--frames 0:8 --set wrong=3 --expect good/%04d.png");
    assert_int_equal(result->status, 1);
    assert_contains(result->err, "good/0003.png: error: 3 of 100 pixels differ");
    assert_contains(result->err, "2 of the 8 frames are not as expected: 1, 3\n");
    assert_contains(result->err, "3 of the 8 frames are absent: 5 to 7\n");
    expect_printed("s.diff-0001.png s.diff-0003.png", "ls *.png | xargs");
    g_autoptr(rw_picture) map = rw_picture_read("s.diff-0003.png", NULL);
    assert_true(pixel_at(map, 2, 0).red > 128 && pixel_at(map, 3, 0).red < 64);
    shell(RENDER "--frames 0:5 --set wrong=3 --outliers 3 --expect good/%%04d.png");
    shell(RENDER "--frame 4 --expect good/%%04d.png");
}

static void frames_that_miss_are_still_written(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--frames 0:3 -o good/%%d.png && echo damaged >good/0.png");
    expect_shell(RENDER "--frames 0:3 --set wrong=1 --expect good/%d.png -o new/%d.png", 1,
                 "not as expected: 0 to 1\n");
    expect_printed("0.png 1.diff.png 1.png 2.png", "ls new | xargs");
    expect_shell(RENDER "--frames 1:3 --set wrong=1 --expect good/%d.png -o a.rgba", 1,
                 "1 of the 2 frames is not as expected: 1\n");
    expect_printed("800", "wc -c <a.rgba");
}

static void expected_frames_are_never_replaced(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", shader);
    shell(RENDER "--frames 0:3 -o good/%%d.png && cp -r good copy");
    expect_shell(RENDER "--frames 0:3 --set wrong=9 --expect good/%d.png -o ./good/%d.png", 1,
                 "good/0.png");
    shell("diff -r good copy");
    expect_shell(RENDER "--frames 0:3 --expect good/0.png", 2, "such as good/%04d.png");
    expect_shell(RENDER "--frames 0:3 --expect good/%d.png --resume -o f%d.png", 2,
                 "cannot have --resume");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(a_share_of_the_pixels_may_differ),
                                       IN_SCRATCH_FOLDER(every_frame_is_compared),
                                       IN_SCRATCH_FOLDER(frames_that_miss_are_still_written),
                                       IN_SCRATCH_FOLDER(expected_frames_are_never_replaced)};
    return RUN_TESTS(tests, argv);
}
