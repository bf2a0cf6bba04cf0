// A scene's look: its options and pragmas, in the studio and for paths.
#include "base/geometry.h"
#include "support/light.h"
#include "support/media.h"

#define BALL "float map(vec3 p) { return length(p) - 1.0; }\n"
#define RENDER "raywalk render --size 32x24 --device cpu "

static const char *const shades[] = {"studio", "path"};

static rw_picture *render(const char *format, ...) RW_PRINTF(1);

static rw_picture *render(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *options = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    shell(RENDER "%s -o out.png", options);
    return rw_picture_read("out.png", NULL);
}

static void pragmas_are_options_and_options_win(G_GNUC_UNUSED void **state) {
    write_file("plain.glsl", BALL);
    write_file("stated.glsl",
               "\xEF\xBB\xBF#pragma raywalk --eye 0, 1, 5 fov=30 floor -1.5 // wide\r\n"
               "#pragma raywalk lamp 2,3,2,.5,9,4,1 background 0.1,0.2,0.3 floor-colour "
               "1,0,0\r\n#if 0\r\n#pragma raywalk exposure 3\r\n#endif\r\n" BALL);
    shell(RENDER "plain.glsl --eye 0,1,5 --fov 30 --floor -1.5 --lamp 2,3,2,.5,9,4,1 --background "
                 "0.1,0.2,0.3 --floor-colour 1,0,0 -o a.png && " RENDER
                 "stated.glsl --expect a.png -o b.png");
    shell(RENDER "--floor plain.glsl --eye 0,1,5 --zoom 2 --lamp 0,3,0,1,1,1,1 --background "
                 "0.1,0.2,0.3 --floor-colour 1,0,0 -o a.png && " RENDER
                 "stated.glsl --zoom 2 --floor --lamp 0,3,0,1,1,1,1 --expect a.png -o b.png");
    shell(RENDER "plain.glsl -o a.png && " RENDER
                 "stated.glsl --no-pragmas --expect a.png -o b.png");
    write_file("sized.glsl", "#pragma raywalk size 12x10 shade normals samples 1\n" BALL);
    shell("raywalk render sized.glsl --shade studio -o a.png && raywalk render plain.glsl --size "
          "12x10 --expect a.png -o b.png");
}

static void names_of_its_own_ask_for_nothing(G_GNUC_UNUSED void **state) {
    write_file("plain.glsl", BALL);
    write_file("own.glsl", "float density(vec3 p) { return 9.0; }\nvec3 camera = vec3(9);\n"
                           "vec3 background(vec3 p) { return p; }\n"
                           "float glassMaterial(float x) { return x; }\n" BALL);
    shell(RENDER "plain.glsl -o a.png && " RENDER "own.glsl --expect a.png -o b.png");
}

static void faults_are_named(G_GNUC_UNUSED void **state) {
    static const char *const pragmas[][2] = {
        {"apperture 1", "s.glsl:2:1: error: a scene has no setting 'apperture'; did you mean"},
        {"lamp 1,2,3", "'lamp' cannot be '1,2,3'; it takes X,Y,Z,RADIUS"},
        {"background 1,1", "three numbers of 0 or more, or the file"},
        {"background \"no sky.hdr\"", "'no sky.hdr'; there is no such file"},
        {"exposure", "it takes stops"},
        {"density fogg", "no function 'fogg' for --density; did you mean 'fog'?"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pragmas); i++) {
        g_autofree char *text = g_strdup_printf(
            BALL "#pragma raywalk %s\nfloat fog(vec3 p) { return 1.0; }", pragmas[i][0]);
        write_file("s.glsl", text);
        expect_shell(i % 2 ? "raywalk check s.glsl" : RENDER "s.glsl", 1, pragmas[i][1]);
    }
    write_file("s.glsl", BALL);
    expect_shell(RENDER "s.glsl --lamp 0,0,0,0,1,1,1", 2, "a radius above 0");
    expect_shell(RENDER "s.glsl --ortho --panorama", 1, "give one of them");
    expect_shell(RENDER "s.glsl --background s.glsl", 1, "cannot read the picture");
}

static void the_floor_lies_under_the_object_and_is_not_framed(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "float map(vec3 p) { return length(p - vec3(3, 7, 0)) - 2.0; }");
    shell(RENDER "s.glsl --json | grep -o '\"camera.*' >a && " RENDER
                 "s.glsl --floor --json | grep -o '\"camera.*' | cmp - a");
    rw_renderer_desc desc =
        text_shader("#pragma raywalk floor eye 9,8,0 target 9,0,0\n"
                    "float map(vec3 p) { return length(p - vec3(3, 7, 0)) - 2.0; }",
                    1, 1);
    desc.measures_depth = true;
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    float depth = 0;
    assert_true(rw_renderer_measure_depth(renderer, &(rw_frame){0}, 0, 1, &depth, NULL));
    assert_within(depth, 3, 0.01);
}

static void with_alpha_the_floor_is_only_its_shadow(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#pragma raywalk eye 0,9,0 fov 50 ortho light 1,1,0 floor\n" BALL);
    for (size_t i = 0; i < G_N_ELEMENTS(shades); i++) {
        g_autoptr(rw_picture) picture = render("s.glsl --alpha --shade %s", shades[i]);
        rw_pixel shadow = pixel_at(picture, 11, 12);
        assert_int_equal(pixel_at(picture, 16, 12).alpha, 255);
        assert_true(pixel_at(picture, 16, 12).red > 100);
        assert_true(shadow.alpha > 130 && shadow.alpha < 250 && shadow.red == 0);
        assert_true(pixel_at(picture, 31, 23).alpha < 4);
    }
}

static void lamps_haze_fog_glass_and_lens_show_in_both_shades(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#pragma raywalk eye 0,0,4 background 0,0,0.2 lamp 3,0,3,0.5,60,0,0\n" BALL
                         "float mist(vec3 p) { return float(length(p) < 1.5); }\n"
                         "#ifdef CLEAR\nMaterial material(vec3 p) {\n"
                         "    return glassMaterial(vec3(1), 0.0, 1.5);\n}\n#endif\n");
    for (size_t i = 0; i < G_N_ELEMENTS(shades); i++) {
        g_autoptr(rw_picture) lit = render("s.glsl --shade %s", shades[i]);
        assert_true(pixel_at(lit, 20, 12).red > 180 && pixel_at(lit, 9, 12).red < 30);
        assert_true(pixel_at(lit, 0, 0).red == 0 && pixel_at(lit, 0, 0).blue > 120);
        g_autoptr(rw_picture) hazy = render("s.glsl --shade %s --haze 1", shades[i]);
        assert_true(pixel_at(hazy, 20, 12).red < 90 && pixel_at(hazy, 20, 12).blue > 120);
        g_autoptr(rw_picture) foggy =
            render("s.glsl --shade %s --density mist --fog-colour 0,0,0", shades[i]);
        assert_true(pixel_at(foggy, 26, 12).blue < pixel_at(lit, 26, 12).blue - 30);
        g_autoptr(rw_picture) clear = render("s.glsl --shade %s -DCLEAR", shades[i]);
        assert_within(pixel_at(clear, 14, 12).blue, pixel_at(lit, 0, 0).blue, 4);
        g_autoptr(rw_picture) blurred =
            render("s.glsl --shade %s --aperture 1 --focus 2", shades[i]);
        assert_true(pixel_at(lit, 26, 12).red == 0 && pixel_at(blurred, 26, 12).red > 60);
    }
}

// A Radiance file of 8 by 4: one row with runs, one in the older form, and two plain.
static void write_radiance(void) {
    g_autoptr(GString) file = g_string_new("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n");
    static const char runs[] = "\2\2\0\10\210\200\210\100\204\0\4\0\0\0\0\210\201";
    g_string_append_len(file, runs, sizeof runs - 1);
    g_string_append_len(file, "\0\200\0\200\1\1\1\7", 8);
    for (int i = 0; i < 16; i++) {
        const char texel[] = {(char)(i % 8 * 16), 0, 64, (char)128};
        g_string_append_len(file, texel, sizeof texel);
    }
    assert_true(g_file_set_contents("sky.hdr", file->str, (gssize)file->len, NULL));
}

static void a_panorama_comes_back_as_it_went_in(G_GNUC_UNUSED void **state) {
    write_radiance();
    g_autoptr(rw_picture) sky = rw_picture_read_fully("sky.hdr", NULL);
    assert_true(sky->colours[3].red == 1 && sky->colours[3].green == 0.5F);
    assert_true(sky->colours[15].green == 0.5F && sky->colours[19].red == 0.1875F);
    g_autoptr(rw_picture) seen = draw_light(text_shader(
        "#pragma raywalk shade path panorama background sky.hdr eye 0,3,90 target 0,0,0\n"
        "float map(vec3 p) { return length(p) - 0.01; }",
        72, 36));
    for (size_t i = 0; i < 32; i++) {
        rw_colour got = seen->colours[(i / 8 * 9 + 4) * 72 + i % 8 * 9 + 4];
        assert_within(got.red, sky->colours[i].red, 0.03);
        assert_within(got.green, sky->colours[i].green, 0.03);
    }
    write_file("s.glsl", BALL);
    g_autoptr(rw_picture) studio = render("s.glsl --background sky.hdr --eye 0,5,0");
    assert_true(pixel_at(studio, 16, 12).red > 2 * pixel_at(studio, 16, 12).blue);
    expect_shell("head -c 60 sky.hdr >cut.hdr && " RENDER "s.glsl --background cut.hdr", 1,
                 "cut short");
}

static void a_linear_exr_has_the_light_and_the_depth(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#pragma raywalk eye 0,0,4 background 30,30,30\n" BALL);
    shell(RENDER "s.glsl --shade path --samples 2 --linear -o light.exr");
    g_autoptr(rw_picture) light = rw_picture_read_fully("light.exr", NULL);
    assert_within(light->colours->red, 30, 1e-3);
    // Renamed, the depth is the only one of the colours that is read.
    shell(RENDER "s.glsl --linear -o z.exr && " RENDER "s.glsl --shade depth -o depth.exr");
    shell("LC_ALL=C sed -i 's/R\\x00\\x02\\x00/H\\x00\\x02\\x00/; "
          "s/Z\\x00\\x02\\x00/R\\x00\\x02\\x00/' z.exr");
    g_autoptr(rw_picture) depth = rw_picture_read_fully("depth.exr", NULL);
    g_autoptr(rw_picture) z = rw_picture_read_fully("z.exr", NULL);
    assert_within(z->colours[12 * 32 + 16].red, 3, 0.01);
    for (size_t i = 0; i < (size_t)32 * 24; i++) {
        assert_true(z->colours[i].red == depth->colours[i].red);
    }
}

static void the_denoiser_gets_albedo_and_normals(G_GNUC_UNUSED void **state) {
    write_file("s.glsl",
               "#pragma raywalk shade path eye 0,0,4 background 3,3,3\n" BALL
               "Material material(vec3 p) { return Material(vec3(0.25), 1., 0., vec3(0)); }");
    shell("LD_LIBRARY_PATH='" BUILD_FOLDER "/tests/denoiser' " RENDER
          "s.glsl --denoise --linear -o a.exr");
    g_autoptr(rw_picture) picture = rw_picture_read_fully("a.exr", NULL);
    rw_colour middle = picture->colours[12 * 32 + 16];
    assert_within(middle.red, 0.25, 1e-3);
    assert_within(middle.green, 1, 0.02);
    assert_within(middle.blue, 0.75, 0.02);
    expect_shell("echo >libOpenImageDenoise.so.2 && LD_LIBRARY_PATH=. " RENDER "s.glsl --denoise",
                 1, "get it from openimagedenoise.org");
}

static void the_look_counts_in_resuming(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", BALL);
    shell(RENDER "s.glsl --frames 0:1 --haze 0.1 -o f%%d.png");
    expect_shell(RENDER "s.glsl --frames 0:1 --haze 0.2 --resume -o f%d.png", 1, "cannot resume");
    shell(RENDER "s.glsl --frames 0:1 --haze 0.1 --resume -o f%%d.png");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(pragmas_are_options_and_options_win),
        IN_SCRATCH_FOLDER(names_of_its_own_ask_for_nothing),
        IN_SCRATCH_FOLDER(faults_are_named),
        IN_SCRATCH_FOLDER(the_floor_lies_under_the_object_and_is_not_framed),
        IN_SCRATCH_FOLDER(with_alpha_the_floor_is_only_its_shadow),
        IN_SCRATCH_FOLDER(lamps_haze_fog_glass_and_lens_show_in_both_shades),
        IN_SCRATCH_FOLDER(a_panorama_comes_back_as_it_went_in),
        IN_SCRATCH_FOLDER(a_linear_exr_has_the_light_and_the_depth),
        IN_SCRATCH_FOLDER(the_denoiser_gets_albedo_and_normals),
        IN_SCRATCH_FOLDER(the_look_counts_in_resuming),
    };
    return RUN_TESTS(tests, argv);
}
