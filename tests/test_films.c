// Films: their frames, colours and sound, and what is left when making one fails.
#include "support/media.h"

#include <math.h>
#include <stdlib.h>

#define RENDER "raywalk render --device cpu "
#define AS_RGB "-fps_mode passthrough -pix_fmt rgb24 -f rawvideo"

// Sixteen flat squares of 32 pixels, in other colours for each frame.
static const char squares[] =
    "void mainImage(out vec4 colour, vec2 at) {\n"
    "    ivec2 square = ivec2(at) / 32;\n"
    "    int number = square.x + 4 * square.y + 16 * iFrame;\n"
    "    colour = vec4(vec3(number % 4, number / 4 % 4, number / 16 % 4) / 3.0, 0.5);\n"
    "}\n";

static const char flash[] =
    "void mainImage(out vec4 colour, vec2 at) { colour = vec4(iTime >= 2.0 && iTime < 2.01); }\n";

static void frames_rate_size_and_colours_are_right(G_GNUC_UNUSED void **state) {
    static const char *const extensions[] = {"mp4", "webm", "mov", "gif", "y4m"};
    write_file("s.glsl", squares);
    shell(RENDER "s.glsl --size 128x128 --frames 0:4 -o f%%d.png");
    g_autoptr(GBytes) stills = decode_media("f%d.png", AS_RGB);
    const uint8_t *wanted = g_bytes_get_data(stills, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        g_autofree char *path = g_strconcat("film.", extensions[i], NULL);
        shell(RENDER "s.glsl --size 128x128 --fps 25 --duration 0.16 -o %s", path);
        g_autofree char *facts =
            probe_stream(path, "v", "width,height,r_frame_rate,nb_read_frames");
        assert_string_equal(facts, "128,128,25/1,4");
        g_autoptr(GBytes) film =
            decode_media(path, "-sws_flags accurate_rnd+full_chroma_int " AS_RGB);
        const uint8_t *got = g_bytes_get_data(film, NULL);
        for (size_t square = 0; square < 64; square++) {
            size_t at = 3 * ((square / 4 * 32 + 16) * 128 + square % 4 * 32 + 16);
            for (size_t byte = at; byte < at + 3; byte++) {
                if (abs(got[byte] - wanted[byte]) > 3) {
                    give_up("%s has %d for %d in square %zu", path, got[byte], wanted[byte],
                            square);
                }
            }
        }
    }
    g_autofree char *tags =
        probe_stream("film.mp4", "v",
                     "codec_name,pix_fmt,color_range,color_space,color_transfer,color_primaries");
    assert_string_equal(tags, "h264,yuv420p,tv,bt709,iec61966-2-1,bt709");
}

static void any_size_and_rate_is_kept(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", squares);
    expect_shell(RENDER "s.glsl --size 33x17 --fps 30000/1001 --frames 2:5 -o a.mp4", 0, "VP9");
    shell(RENDER "- --size 33x17 --fps 30000/1001 --frames 2:5 --alpha --bits 16 -o a.mov <s.glsl");
    shell(RENDER "s.glsl --size 33x17 --fps 30000/1001 --frames 2:5 -o - >a.y4m");
    for (const char *const *path = (const char *const[]){"a.mp4", "a.mov", "a.y4m", NULL}; *path;
         path++) {
        g_autofree char *facts =
            probe_stream(*path, "v", "width,height,r_frame_rate,nb_read_frames");
        assert_string_equal(facts, "33,17,30000/1001,3");
    }
    g_autoptr(GBytes) film = decode_media("a.mov", "-pix_fmt rgba -f rawvideo");
    assert_in_range(((const rw_pixel *)g_bytes_get_data(film, NULL))->alpha, 127, 128);
}

// The film is of 25 frames a second from time 1, so both belong on frame 25.
static void assert_in_sync(const char *path) {
    g_autoptr(GBytes) film =
        decode_media(path, "-vf scale=1:1 -fps_mode passthrough -pix_fmt gray -f rawvideo");
    size_t count = 0;
    const uint8_t *levels = g_bytes_get_data(film, &count);
    assert_int_equal(count, 40);
    assert_true(levels[24] < 10 && levels[25] > 240 && levels[26] < 10);
    g_autoptr(GBytes) sound =
        decode_media(path, "-af 'aresample=44100:async=1:first_pts=0,pan=mono|c0=c0' -f f32le");
    const float *samples = g_bytes_get_data(sound, &count);
    size_t click = 0;
    while (click < count / sizeof *samples && fabsf(samples[click]) < 0.2F) {
        click++;
    }
    assert_in_range(click, RW_SAMPLE_RATE - 50, RW_SAMPLE_RATE + 400);
    assert_in_range(count / sizeof *samples, 70560 - 50, 70560 + 1500);
}

static void a_click_and_a_flash_land_together(G_GNUC_UNUSED void **state) {
    static const char film[] = "--size 16x16 --fps 25 --start 1 --frames 0:40";
    write_file("tabs/image.glsl", flash);
    write_file("tabs/sound.glsl", "vec2 mainSound(int number, float time) { return vec2(time >= "
                                  "2.0 && time < 2.02 ? 0.8 * sin(9000.0 * time) : 0.0, 0.0); }");
    shell(RENDER "tabs %s -o a.mp4 && " RENDER "tabs %s -o a.webm", film, film);
    assert_in_sync("a.mp4");
    assert_in_sync("a.webm");

    shell(RENDER "tabs --duration 3 -o click.wav");
    write_file("music.glsl", flash);
    shell(RENDER "music.glsl --channel0 click.wav %s -o a.mov", film);
    assert_in_sync("a.mov");

    shell(RENDER "tabs %s -o 'f/%%02d.png' && raywalk join 'f/%%02d.png' -o joined.mp4", film);
    assert_in_sync("joined.mp4");
    expect_shell("rm f/sound-0-40.wav && raywalk join f/%02d.png -o joined.mp4", 1,
                 "sound is missing");
}

static void music_keeps_its_level_and_its_sides(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {{"0.5", "16384 16384"}, {"0.5|-0.25", "16384 -8192"}};
    write_file("s.glsl", flash);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell("ffmpeg -v error -y -f lavfi -i 'aevalsrc=%s:d=0.1' music.wav", cases[i][0]);
        expect_printed(cases[i][1], RENDER
                       "s.glsl --size 2x2 --channel0 music.wav --duration 0.5 -o a.mov && ffmpeg "
                       "-v error -i a.mov -f s16le - | tail -c 4 | od -An -td2 | xargs");
    }
}

// A buffer counts the frames, so what follows the end needs all those before it.
static void a_loop_has_no_jump(G_GNUC_UNUSED void **state) {
    write_file("tabs/buffer-a.glsl", "#iChannel0 \"self\"\nvoid mainImage(out vec4 count, vec2 at) "
                                     "{ count = texelFetch(iChannel0, ivec2(0), 0) + 1.0; }");
    write_file("tabs/image.glsl",
               "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 colour, vec2 at) { colour = "
               "(100.0 + 2.0 * texelFetch(iChannel0, ivec2(0), 0)) / 255.0; }");
    shell(RENDER "tabs --size 1x1 --fps 10 --frames 0:30 --loop -o f%%d.png");
    g_autoptr(GBytes) film = decode_media("f%d.png", AS_RGB);
    const uint8_t *levels = g_bytes_get_data(film, NULL);
    assert_int_equal(g_bytes_get_size(film), 3 * 30);
    assert_int_equal(levels[0], 162);
    for (size_t frame = 0; frame < 30; frame++) {
        assert_in_range(abs(levels[3 * frame] - levels[3 * ((frame + 1) % 30)]), 1, 6);
        assert_true(frame < 10 || levels[3 * frame] == 102 + 2 * frame);
    }
}

static void quality_and_options_reach_ffmpeg(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(fract(sin(at.x * at.y + "
                         "iTime) * 999.0)); }");
    shell(RENDER "s.glsl --size 64x64 --frames 0:3 --quality 20 -o small.mp4");
    shell(RENDER "s.glsl --size 64x64 --frames 0:3 --ffmpeg '-vf crop=64:62 -metadata title=\"a "
                 "b\"' -o large.mp4");
    shell("[ $(wc -c <large.mp4) -gt $((2 * $(wc -c <small.mp4))) ]");
    expect_printed("62,bt709\na b",
                   "ffprobe -v error -show_entries stream=height,color_space:format_tags=title -of "
                   "csv=p=0 large.mp4");
}

static void a_name_is_just_a_name(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", squares);
    shell(RENDER "s.glsl --size 8x8 --frames 0:2 -o '-a b:50%%d $x.mp4'");
    shell(RENDER "s.glsl --size 8x8 -o '100%%done.png'");
    shell(RENDER "s.glsl --size 8x8 --frames 0:2 -o '-5%%d/a: 5%%s %%03d.png'");
    shell("raywalk join -o 'pipe:1.webm' -- '-5%%d/a: 5%%s %%03d.png'");
    expect_printed("./-5%d/a: 5%s 000.png\n./-5%d/a: 5%s 001.png\n./-a b:50%d "
                   "$x.mp4\n./100%done.png\n./pipe:1.webm\n./s.glsl",
                   "find . -type f -size +0 | LC_ALL=C sort");
}

static void a_failure_leaves_no_film(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(fract(sin(at.x * at.y + "
                         "iTime) * 999.0)); }");
    write_file("a.mp4", "earlier");
    expect_shell("r=$(command -v raywalk); PATH=/nowhere $r render s.glsl --device cpu -o a.mp4", 1,
                 "needs the program ffmpeg");
    expect_shell(RENDER "s.glsl --frames 0:9 --ffmpeg '-c:v no-such-codec' -o a.mp4", 1,
                 "Unknown encoder 'no-such-codec'");
    for (const char *const *path = (const char *const[]){"a.mp4", "a.mov", "a.gif", "a.y4m",
                                                         "f%d.png", "f%d.jpg", "f%d.exr", NULL};
         *path; path++) {
        g_autofree char *line = g_strdup_printf(
            "ulimit -f 16; " RENDER "s.glsl --size 256x256 --frames 0:2 -o %s", *path);
        expect_shell(line, 1, "File too large");
    }
    expect_printed("a.mp4\ns.glsl\nearlier", "ls -A; cat a.mp4");
}

// The shell would have a job in the background ignore Ctrl-C, so the signal comes from there.
static void interrupt(const char *signal, int status, const char *message) {
    g_autofree char *line =
        g_strdup_printf("(until [ -n \"$(find . -name '.raywalk-*' -size +0)\" ] || ! kill -0 $$; "
                        "do sleep 0.05; done; kill -%s $$) & exec env --default-signal " RENDER
                        "tabs --size 64x64 --duration 100 --ffmpeg '-flush_packets 1' -o a.mp4",
                        signal);
    expect_shell(line, status, message);
}

static void an_interrupted_film_plays(G_GNUC_UNUSED void **state) {
    write_file("tabs/image.glsl", squares);
    write_file("tabs/sound.glsl", "vec2 mainSound(int number, float time) { return vec2(0); }");
    interrupt("TERM", 143, NULL);
    expect_printed("tabs", "ls -A");
    interrupt("INT", 130, "a.mp4: error: interrupted: this has the first");
    g_autofree char *count = probe_stream("a.mp4", "v", "nb_read_frames");
    g_autofree char *seconds = probe_stream("a.mp4", "a", "duration");
    assert_in_range(g_ascii_strtoull(count, NULL, 10), 1, 5999);
    assert_within(g_ascii_strtod(seconds, NULL), g_ascii_strtod(count, NULL) / 60, 0.25);
    shell("cp a.mp4 earlier");
    interrupt("INT", 130, "a.partial.mp4: error: interrupted");
    interrupt("INT $$; kill -INT", 130, "a.partial-2.mp4: error: interrupted");
    shell("cmp a.mp4 earlier && ffmpeg -v error -i a.partial.mp4 -f null - && rm a.*");
    interrupt("KILL", 137, NULL);
    expect_printed("earlier\ntabs", "ls");
}

static void what_cannot_be_is_bad_usage(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"--frames 0:9", "many frames need a film"},
        {"--frames 9:9 -o a.mp4", "cannot be '9:9'"},
        {"--frames 0:9 --duration 1 -o a.mp4", "both give the length"},
        {"--time 1 -o a.mp4", "choose one still"},
        {"--resume -o a.mp4", "need numbered frames"},
        {"--shard 2/2 -o f%d.png", "cannot be '2/2'"},
        {"--alpha -o a.mp4", "MP4 cannot keep --alpha"},
        {"--bits 16 -o a.jpg", "JPEG cannot have --bits 16"},
        {"--ffmpeg -an", "--ffmpeg has no use"},
        {"--shutter 2", "from 0 to 1"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat(RENDER "s.glsl ", cases[i][0], NULL);
        expect_shell(line, 2, cases[i][1]);
    }
    expect_shell("raywalk join f.png -o a.mp4", 2, "numbered frames");
    expect_shell("raywalk join f%d.png -o a.mp4", 1, "no frames with such names");
}

static void one_file_has_its_own_sound_to_the_last_sample(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "vec2 mainSound(int n, float t) { return vec2(0.5); }\n"
                         "void mainImage(out vec4 c, vec2 at) { c = vec4(iTime); }");
    shell(RENDER "s.glsl --size 16x16 --fps 24 --frames 0:49 -o a.mov");
    g_autoptr(GBytes) sound = decode_media("a.mov", "-f s16le");
    size_t size = 0;
    const int16_t *samples = g_bytes_get_data(sound, &size);
    assert_int_equal(size, sizeof *samples * 2 * 90038);
    assert_in_range(samples[size / sizeof *samples - 1], 16383, 16384);
}

static void settings_reach_a_films_sound(G_GNUC_UNUSED void **state) {
    shell("mkdir tabs");
    write_file("tabs/common.glsl", "const float A = 0.0;\n#define B 0.0\nuniform float c;");
    write_file("tabs/sound.glsl", "vec2 mainSound(int n, float t) { return vec2(A + B + c); }");
    write_file("tabs/image.glsl", "uniform float d; const float E = 0.0;\n"
                                  "void mainImage(out vec4 o, vec2 at) { o = vec4(d + E); }");
    shell(RENDER "tabs --frames 0:2 --set A=0.125 --set B=0.25 --set c=0.5 --set d=0.5 "
                 "--set E=0.25 -o a.mov");
    g_autoptr(GBytes) sound = decode_media("a.mov", "-f s16le");
    assert_in_range(*(const int16_t *)g_bytes_get_data(sound, NULL), 28671, 28672);
}

static void ffmpeg_may_end_a_film_early(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", squares);
    shell(RENDER "s.glsl --size 64x64 --duration 20000 --ffmpeg '-t 1' -o a.mp4");
    g_autofree char *count = probe_stream("a.mp4", "v", "nb_read_frames");
    assert_string_equal(count, "60");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(frames_rate_size_and_colours_are_right),
        IN_SCRATCH_FOLDER(any_size_and_rate_is_kept),
        IN_SCRATCH_FOLDER(a_click_and_a_flash_land_together),
        IN_SCRATCH_FOLDER(music_keeps_its_level_and_its_sides),
        IN_SCRATCH_FOLDER(a_loop_has_no_jump),
        IN_SCRATCH_FOLDER(quality_and_options_reach_ffmpeg),
        IN_SCRATCH_FOLDER(a_name_is_just_a_name),
        IN_SCRATCH_FOLDER(a_failure_leaves_no_film),
        IN_SCRATCH_FOLDER(an_interrupted_film_plays),
        IN_SCRATCH_FOLDER(what_cannot_be_is_bad_usage),
        IN_SCRATCH_FOLDER(one_file_has_its_own_sound_to_the_last_sample),
        IN_SCRATCH_FOLDER(settings_reach_a_films_sound),
        IN_SCRATCH_FOLDER(ffmpeg_may_end_a_film_early)};
    return RUN_TESTS(tests, argv);
}
