// Passes, inputs and sound, through the program.
#include "base/stock.h"
#include "media/texture.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"
#define SHOW HEAD "c = texelFetch(iChannel0, ivec2(p), 0); }"
#define CASES "\"$PROJECT\"/tests/cases/green/inputs"

// Runs `raywalk render` with these words, and reads what it drew.
static rw_picture *render(const char *words, const char *warning) {
    g_autofree char *line = g_strconcat("raywalk render -o out.png ", words, NULL);
    g_autoptr(rw_log) log = rw_log_create();
    expect_shell(line, 0, warning);
    return rw_picture_read("out.png", log);
}

static void assert_renders(const char *words, const char *warning, rw_pixel wanted) {
    g_autofree char *small = g_strconcat("--size 2x2 ", words, NULL);
    g_autoptr(rw_picture) picture = render(small, warning);
    assert_all_pixels(picture, wanted, words);
}

static void tabs_run_in_order_with_feedback(G_GNUC_UNUSED void **state) {
    write_file("tabs/common.glsl", "vec4 old(sampler2D s) { return texelFetch(s, ivec2(0), 0); }");
    write_file("tabs/Buffer-A.GLSL",
               "#iChannel0 \"self\"\n" HEAD "c = old(iChannel0) + vec4(1, iTime, 0, 0); c.b = "
               "float(iFrame); if (iFrame == 99) discard; }");
    write_file("tabs/buffer-b.glsl", HEAD "while (p.x > 0.0) {} }");
    write_file("tabs/image.glsl",
               "#iChannel0 \"file://Buffer-A.GLSL\"\n#iChannel1 \"buffer-b\"\n" HEAD
               "c = old(iChannel0) / 255.0; }");
    assert_renders("tabs --frame 4 --fps 1 --start 10", NULL, (rw_pixel){5, 60, 4, 255});
    assert_renders("tabs/ --frame 1 --fps 1 --accumulate 7", NULL, (rw_pixel){14, 7, 13, 255});
    assert_renders("tabs --frame 99 --fps 99", NULL, (rw_pixel){99, 49, 98, 255});
    assert_renders("tabs --pass A", NULL, (rw_pixel){255, 0, 0, 255});
    expect_shell("raywalk render tabs --channel0 buffer-b --loop-limit 9", 1,
                 "tabs/buffer-b.glsl:2:1: error: this seems never to end");
    assert_renders("tabs --frame 4 --channel0 'Buffer A=keyboard'", NULL, (rw_pixel){1, 0, 4, 255});
}

static void earlier_frame_starts_again(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(
        "#iChannel0 \"self\"\n" HEAD "c = texture(iChannel0, p) + 1.0 / 255.0; }", 1, 1);
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    const int32_t frames[] = {5, 5, 9, 2, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        g_autoptr(rw_picture) picture = draw_with(renderer, (rw_frame){.number = frames[i]}, log);
        assert_int_equal(picture->pixels->red, frames[i] + 1);
    }
}

static void keys_are_held_pressed_and_toggled(G_GNUC_UNUSED void **state) {
    write_file(
        "keys.glsl",
        "#iChannel0 \"keyboard\"\n" HEAD
        "for (int row = 0; row < 3; row++) c[row] = texelFetch(iChannel0, ivec2(32, row), 0).r; }");
    const rw_pixel wanted[] = {{0, 0, 0, 255},   {255, 255, 255, 255}, {255, 0, 255, 255},
                               {0, 0, 255, 255}, {255, 255, 0, 255},   {255, 0, 0, 255}};
    for (size_t frame = 0; frame < G_N_ELEMENTS(wanted); frame++) {
        g_autofree char *words =
            g_strdup_printf("keys.glsl --key 32@1:3 --key 32@4 --frame %zu", frame);
        assert_renders(words, NULL, wanted[frame]);
    }
}

static void video_is_stepped_by_frame_time(G_GNUC_UNUSED void **state) {
    write_file("show.glsl", SHOW);
    expect_shell(
        "ffmpeg -v error -f lavfi -i 'nullsrc=s=4x4:r=10:d=1,format=gbrp,geq=r=20*N:g=7:b=9' -c:v "
        "png film.mov && mv film.mov './-i x:y%d.mov'",
        0, NULL);
    assert_renders("show.glsl --channel0 '-i x:y%d.mov' --time 0.08", NULL,
                   (rw_pixel){0, 7, 9, 255});
    assert_renders("show.glsl --channel0 '-i x:y%d.mov' --time 0.3", NULL,
                   (rw_pixel){60, 7, 9, 255});
    assert_renders("show.glsl --channel0 '-i x:y%d.mov' --time 7.55", NULL,
                   (rw_pixel){100, 7, 9, 255});
    expect_shell("cp ./-i* inner.mov; printf 'ffconcat version 1.0\\nfile inner.mov\\n' > "
                 "list.mov; raywalk render show.glsl --channel0 list.mov",
                 1, "list.mov: error: ffmpeg cannot read this");
    expect_shell("program=$(command -v raywalk); PATH=/nowhere $program render show.glsl "
                 "--channel0 inner.mov",
                 1, "need the programs ffmpeg and ffprobe");
}

#define TONE                                                                                       \
    "float wave(int n, int pitch) { return sin(6.28318531 * float(n * pitch % 44100) / 44100.0); " \
    "}\n"

// The numbers are those of Chromium's AnalyserNode, asked every 768 samples for the sixth time.
static void music_texture_agrees_with_the_browser(G_GNUC_UNUSED void **state) {
    static const struct {
        uint32_t x, y;
        int levels[12];
    } rows[] = {
        {40, 0, {42, 45, 49, 55, 77, 145, 176, 174, 138, 58, 26, 11}},
        {226, 0, {109, 115, 122, 130, 167, 235, 255, 255, 219, 143, 127, 119}},
        {0, 1, {146, 120, 98, 91, 103, 127, 153, 168, 164, 143, 116, 96}},
    };
    write_file("tone.glsl", TONE "vec2 mainSound(int n, float t) { return vec2(0.02 * wave(n, "
                                 "1000) + 0.3 * wave(n, 5003)); }");
    write_file("show.glsl", SHOW);
    expect_shell("raywalk render tone.glsl --duration 1 -o tone.wav", 0, NULL);
    g_autoptr(rw_picture) picture =
        render("show.glsl --channel0 tone.wav --size 512x2 --fps 57.421875 --frame 6", NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(rows); row++) {
        for (uint32_t i = 0; i < G_N_ELEMENTS(rows->levels); i++) {
            assert_in_range(
                abs(pixel_at(picture, rows[row].x + i, rows[row].y).red - rows[row].levels[i]), 0,
                1);
        }
    }
}

static void sound_follows_its_formula(G_GNUC_UNUSED void **state) {
    enum {
        COUNT = 7 * RW_SAMPLE_RATE
    };
    write_file("tabs/image.glsl", HEAD "}");
    write_file("tabs/common.glsl", TONE);
    write_file(
        "tabs/sound.glsl",
        "vec2 mainSound(int n, float t) { return vec2(0.5 * wave(n, 440), t / 3.0 - 1.0); }");
    write_file("old.glsl", "vec2 mainSound(float t) { return vec2(t); }");
    expect_shell("raywalk render old.glsl -o old.wav && ffprobe -v error -show_entries "
                 "format=duration -of csv old.wav | grep -q ,10.0000",
                 0, NULL);
    expect_shell("raywalk render tabs --duration 7 -o out.wav && ffmpeg -v error -i out.wav -f "
                 "f32le out.raw",
                 0, NULL);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    assert_true(g_file_get_contents("out.raw", &bytes, &size, NULL));
    assert_int_equal(size, COUNT * sizeof(rw_sample));
    for (size_t i = 0; i < COUNT; i++) {
        rw_sample got = ((const rw_sample *)bytes)[i];
        double time = (double)i / RW_SAMPLE_RATE;
        assert_true(fabs(got.left - 0.5 * sin(2 * G_PI * 440 * time)) < 5e-5 &&
                    fabs(got.right - fmin(time / 3 - 1, 1)) < 5e-5);
    }
}

static rw_picture *stand_in_for(const char *name) {
    const rw_stock *stock = rw_find_stock(&(rw_suggestion){.word = name});
    rw_picture *picture = rw_make_stand_in(stock, 0);
    double sum = 0;
    for (size_t i = 0; i < (size_t)stock->width * stock->height; i++) {
        sum += picture->pixels[i].red;
    }
    assert_true(fabs(sum / stock->width / stock->height - stock->mean[0]) < 3);
    return picture;
}

static void stand_ins_keep_what_shaders_rely_on(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_picture) noise = stand_in_for("RGBANoiseMedium");
    for (uint32_t i = 0; i < 256 * 256; i++) {
        rw_pixel moved = noise->pixels[(i / 256 + 17) % 256 * 256 + (i + 37) % 256];
        assert_true(moved.green == noise->pixels[i].red && moved.alpha == noise->pixels[i].blue);
    }
    g_autoptr(rw_picture) bayer = stand_in_for("Bayer");
    uint64_t ranks = 0;
    for (uint32_t i = 0; i < 64; i++) {
        ranks |= (uint64_t)1 << bayer->pixels[i].red / 4;
        assert_int_equal(bayer->pixels[i].red / 128, (i + i / 8) % 2);
    }
    assert_true(ranks == UINT64_MAX);
    static const char *const others[] = {"Wood", "Nyancat", "BlueNoise", "Font1"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        rw_picture_destroy(stand_in_for(others[i]));
    }
    write_file("show.glsl",
               HEAD "c = vec4(iChannelResolution[0].x / 255.0, texture(iChannel0, p).gb, 0); }");
    assert_renders("show.glsl --channel0 stock:GrayNoiseSmall", "put the site's /media/a/0a405623",
                   (rw_pixel){64, 0, 0, 255});
    assert_renders("show.glsl --channel0 stock:Music1", "so silence takes its place",
                   (rw_pixel){255, 0, 0, 255});
    assert_renders("show.glsl", "or add the line: #iChannel0 \"file://", (rw_pixel){0, 0, 0, 255});
    expect_shell("raywalk render show.glsl --channel0 webcam --strict", 1,
                 "takes the place of the webcam");
}

static void damaged_media_is_named(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"head -c 400 whole.jpg > cut.jpg; raywalk render show.glsl --channel0 cut.jpg",
         "cut.jpg: error: cannot read the picture"},
        {"ffmpeg -v error -f lavfi -i color=s=16400x2 -frames 1 wide.png; raywalk render show.glsl "
         "--channel0 wide.png",
         "wide.png: error: cannot read the picture: at 16400x2 it passes the limit of 16384"},
        {"head -c 99 " CASES
         "/media/block.bin > cut.bin; raywalk render show.glsl --channel1 cut.bin",
         "cut.bin: error: cannot read the volume: the file is cut short"},
        {"yes | head -c 99 > huge.bin; raywalk render show.glsl --channel1 huge.bin",
         "huge.bin: error: cannot read the volume: a side of it passes the limit"},
        {"raywalk render show.glsl --channel0 self --size 65536x65536", "needs 65536 MiB"},
        {"raywalk render show.glsl --channel0 stock:Wod", "did you mean 'Wood'?"},
        {"echo '#iChannel0 \"file://absent.png\"' | raywalk render -",
         "<stdin>:1:1: error: cannot use 'file://absent.png'"},
    };
    write_file("show.glsl", SHOW);
    expect_shell("ffmpeg -v error -f lavfi -i color=c=0x808080:s=512x512 -frames 1 whole.jpg", 0,
                 NULL);
    assert_renders("show.glsl --channel0 whole.jpg", NULL, (rw_pixel){128, 128, 128, 255});
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_shell(rows[i][0], 1, rows[i][1]);
    }
}

static void unpacked_exports_render_the_same(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) files = project_files("tests/cases/green/inputs");
    for (char **file = files; *file; file++) {
        g_autofree char *quoted = g_shell_quote(*file);
        g_autofree char *line =
            g_strdup_printf("rm -rf tabs; raywalk unpack %s tabs --media " CASES "/media", quoted);
        if (!g_str_has_suffix(*file, ".json")) {
            continue;
        }
        expect_shell(line, 0, NULL);
        g_autoptr(rw_picture) picture =
            draw((rw_renderer_desc){.shader.path = "tabs", .width = 64, .height = 36},
                 (rw_frame){.number = strstr(*file, "frames3") ? 2 : 0});
        assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, *file);
    }
    expect_shell("raywalk unpack " CASES "/keyboard.json tabs", 1, "the folder is not empty");
}

static void write_export(const char *code, const char *source) {
    g_autofree char *text = g_strdup_printf(
        "[{\"info\": {\"id\": \"one\", \"name\": \"\\u001b[2J\"}, \"renderpass\": [{\"type\": "
        "\"image\", \"code\": \"%s\\nvoid mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, "
        "p); }\",\n\"inputs\": [{\"type\": \"texture\", \"channel\": 0, \"filepath\": \"%s\"}]}]}, "
        "{\"info\": {\"id\": \"two\"}}]",
        code, source);
    write_file("theirs/export.json", text);
    expect_shell("rm -rf tabs", 0, NULL);
}

#define THEIRS " theirs/export.json --shader one"

static void export_reaches_only_its_own_folder(G_GNUC_UNUSED void **state) {
    write_file("secret.glsl", "float secret;");
    write_file("theirs/own.glsl", "float own;");
    expect_shell("cp " CASES "/media/grid.png secret.png; cp secret.png theirs/own.png; ln -s "
                 "../secret.glsl theirs/link.glsl",
                 0, NULL);
    write_export("#include \\\"own.glsl\\\"", "/media/a/own.png");
    expect_shell("raywalk render --size 2x2" THEIRS, 0, NULL);
    expect_shell("raywalk render theirs/export.json", 1,
                 "choose one with --shader ID\nraywalk: note: one  \uFFFD[2J\nraywalk: note: two");
    g_autofree char *absolute =
        g_strdup_printf("#include \\\"%s/secret.glsl\\\"", (const char *)*state);
    const char *const includes[] = {"#include \\\"../secret.glsl\\\"", "#include \\\"link.glsl\\\"",
                                    absolute};
    for (size_t i = 0; i < G_N_ELEMENTS(includes); i++) {
        write_export(includes[i], "own.png");
        expect_shell("raywalk render" THEIRS, 1, "can reach only its own folder");
        expect_shell("raywalk unpack" THEIRS " tabs && raywalk check tabs/image.glsl", 1,
                     "cannot include");
    }
    write_export("#iChannel0 \\\"file://../secret.png\\\"", "../secret.png");
    expect_shell("raywalk render" THEIRS, 1, "cannot find the input 'secret.png'");
    expect_shell("raywalk unpack" THEIRS " tabs && raywalk render tabs", 1,
                 "cannot use 'file://media/secret.png'");
    write_export("", "x\\\"\\n#include <secret.glsl>.glsl");
    expect_shell(
        "raywalk unpack" THEIRS
        " tabs && ! grep -q '^#include' tabs/image.glsl && test \"$(ls tabs)\" = image.glsl",
        0, "is missing");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(tabs_run_in_order_with_feedback),
        cmocka_unit_test(earlier_frame_starts_again),
        IN_SCRATCH_FOLDER(keys_are_held_pressed_and_toggled),
        IN_SCRATCH_FOLDER(video_is_stepped_by_frame_time),
        IN_SCRATCH_FOLDER(music_texture_agrees_with_the_browser),
        IN_SCRATCH_FOLDER(sound_follows_its_formula),
        IN_SCRATCH_FOLDER(stand_ins_keep_what_shaders_rely_on),
        IN_SCRATCH_FOLDER(damaged_media_is_named),
        IN_SCRATCH_FOLDER(unpacked_exports_render_the_same),
        IN_SCRATCH_FOLDER(export_reaches_only_its_own_folder),
    };
    return RUN_TESTS(tests, argv);
}
