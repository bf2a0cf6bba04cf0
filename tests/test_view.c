// The viewer, in a real window.
#include "support/desktop.h"

#define COLOUR(red, green, blue) ((rw_pixel){red, green, blue, UINT8_MAX})
#define SHADER(body) "void mainImage(out vec4 c, vec2 at) { " body " }\n"

// The band that shows an error, over black and over green.
#define ERROR_ON_BLACK COLOUR(97, 13, 18)
#define ERROR_ON_GREEN COLOUR(97, 43, 18)

static void quit(void) {
    xdotool("key ctrl+q");
    await_viewer();
}

static void it_follows_edits_through_errors(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#include \"tint.glsl\"\n" SHADER("c = TINT;"));
    open_viewer("s.glsl");
    await_pixel(2, 197, ERROR_ON_BLACK);
    write_file("tint.glsl", "#define TINT vec4(1, 0, 0, 1)\n");
    await_pixel(2, 197, COLOUR(255, 0, 0));
    shell("echo '#define TINT vec4(0, 1, 0, 1)' >tint.glsl");
    await_pixel(2, 2, COLOUR(0, 255, 0));

    write_file("s.glsl", SHADER("c = tnit;"));
    await_pixel(2, 197, ERROR_ON_GREEN);
    await_pixel(2, 2, COLOUR(0, 255, 0));
    await_shell("grep -q \"s.glsl:1:.*'tnit' is not declared\" err");

    write_file("blue.glsl", SHADER("c = vec4(0, 0, 1, 1);"));
    write_file("grey.glsl", SHADER("c = vec4(0.4);"));
    shell("raywalk render blue.glsl --size 2x2 -o t.png");
    write_file("s.glsl", "#iChannel0 \"t.png\"\n" SHADER("c = texture(iChannel0, at);"));
    await_pixel(2, 197, COLOUR(0, 0, 255));
    shell("raywalk render grey.glsl --size 2x2 -o t.png");
    await_pixel(2, 197, COLOUR(102, 102, 102));
    quit();
}

static void an_endless_loop_leaves_it_alive(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", SHADER("c = vec4(0, 1, 0, 1);"));
    open_viewer("s.glsl");
    await_pixel(2, 197, COLOUR(0, 255, 0));
    write_file("s.glsl", SHADER("while (at.x > 0.0) { c = sin(c + at.x); }"));
    await_pixel(2, 197, ERROR_ON_GREEN);
    await_shell("grep -q 'never to end' err");

    // Each pixel of this ends, but a picture would take minutes.
    write_file("s.glsl", SHADER("for (int i = 0; i < 900000; i++) { c = sin(c + at.x); }"));
    await_pixel(2, 197, COLOUR(0, 255, 0));
    xdotool("key h");
    await_pixel(2, 197, COLOUR(0, 55, 0));
    write_file("s.glsl", SHADER("c = vec4(0, 0, 1, 1);"));
    await_pixel(2, 197, COLOUR(0, 0, 55));
    quit();
}

static void time_mouse_and_size_reach_the_shader(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", SHADER("c = at.x < 20.0 ? vec4(iTime * 10.0, iResolution.xy / 2.0, 0) / "
                                "255.0 : vec4(iMouse.xy, iMouse.z > 0.0 ? 200 : 0, 0) / 255.0;"));
    open_viewer("s.glsl --time 3 --fps 1");
    await_pixel(2, 2, COLOUR(30, 160, 100));
    xdotool("key Right Right Left period");
    await_pixel(2, 2, COLOUR(50, 160, 100));
    xdotool("mousemove 10 210 mousedown 1 mousemove 110 210 mouseup 1");
    await_pixel(2, 2, COLOUR(70, 160, 100));
    xdotool("key r mousemove 50 100 mousedown 1 mousemove 70 49");
    await_pixel(2, 2, COLOUR(0, 160, 100));
    await_pixel(99, 2, COLOUR(70, 150, 200));
    xdotool("mouseup 1 mousemove 200 20");
    await_pixel(99, 2, COLOUR(70, 150, 0));
    xdotool("key s");
    write_file("shown.glsl",
               SHADER("c = (at.x < 20.0 ? vec4(0, 160, 100, 0) : vec4(70, 150, 0, 0)) / 255.0;"));
    await_shell("test -e s-001.png");
    shell("raywalk render shown.glsl --size 320x200 --expect s-001.png -o a.png");
    xdotool("windowsize %1 400 323");
    await_pixel(2, 290, COLOUR(0, 200, 150));
    write_file("s.glsl", SHADER("c = vec4(iTime > 0.2 && iFrame > 3, 1, 0, 1);"));
    await_pixel(2, 290, COLOUR(0, 255, 0));
    xdotool("key space");
    await_pixel(2, 290, COLOUR(255, 255, 0));
    quit();
}

static void keys_and_sliders_reach_the_shader(G_GNUC_UNUSED void **state) {
    write_file("tabs/buffer-a.glsl", "#iChannel0 \"self\"\n#iChannel1 \"keyboard\"\n" SHADER(
                                         "c = texelFetch(iChannel0, ivec2(0), 0) + 0.2 * "
                                         "texelFetch(iChannel1, ivec2(82, 1), 0);"));
    static const char image[] =
        "#iChannel0 \"buffer-a\"\n#iChannel1 \"keyboard\"\nuniform float gain;\n" SHADER(
            "c = vec4(texelFetch(iChannel0, ivec2(0), 0).x, texelFetch(iChannel1, ivec2(37, 0), "
            "0).x, gain, 1);");
    write_file("tabs/image.glsl", image);
    open_viewer("tabs --set gain=0.2");
    await_pixel(2, 99, COLOUR(0, 0, 51));
    xdotool("key r sleep 0.3 keydown Left");
    await_pixel(2, 99, COLOUR(51, 255, 51));
    xdotool("keyup Left key r mousemove 180 15 mousedown 1 mousemove 284 40 mouseup 1");
    await_pixel(2, 99, COLOUR(102, 0, 204));
    write_file("tabs/image.glsl", image);
    await_pixel(2, 99, COLOUR(0, 0, 204));
    xdotool("mousemove 30 99 keydown ctrl click 1 keyup ctrl");
    await_shell("grep -q 'pixel 30,100 is (0, 0, 0.8, 1)' out");
    quit();
}

// The colour in the middle is the normal there, which points at the eye.
static void a_scene_orbits_over_the_pole(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "float map(vec3 p) { return length(p) - 1.0; }");
    open_viewer("s.glsl --shade normals --eye 0,0,4 --time 0");
    await_pixel(160, 100, COLOUR(128, 128, 255));
    await_pixel(160, 10, COLOUR(0, 0, 0));
    xdotool("key k mousemove 200 50 mousedown 1 mousemove 100 50 mouseup 1");
    await_pixel(160, 100, COLOUR(255, 128, 128));
    xdotool("mousedown 1 mousemove 100 150 mouseup 1");
    await_pixel(160, 100, COLOUR(128, 255, 128));
    xdotool("mousemove 100 50 mousedown 1 mousemove 100 150 mouseup 1 click 4 click 4");
    await_pixel(160, 100, COLOUR(0, 128, 128));
    xdotool("key c k s");
    await_shell("grep -q -e '--eye -3.24,' out && [ -e s-001.png ]");
    shell("r='raywalk render s.glsl --shade normals --size 320x200 --samples 4 --expect s-001.png "
          "--tolerance 40 -o a.png'; $r $(cat out) && $r --camera s.camera.json --time 2");
    xdotool("key Home");
    await_pixel(160, 100, COLOUR(128, 128, 255));
    quit();
}

// A wall stands to the right of a ball. The colours are normals.
static void a_scene_is_panned_and_flown_through(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "float map(vec3 p) { return min(length(p) - 2.0, 6.0 - p.x); }");
    open_viewer("s.glsl --shade normals --eye 0,0,4 --fov 90 --time 0");
    await_pixel(160, 100, COLOUR(128, 128, 255));
    xdotool("mousemove 200 50 mousedown 3 mousemove 150 50 mouseup 3");
    await_pixel(110, 100, COLOUR(185, 128, 242));
    xdotool("key c");
    await_shell("grep -q -e '--eye 2,0,4 --target 2,0,0 ' out");

    // Home takes effect before the next picture. In flight S goes back, however short the press,
    // and saves no screenshot. A drag then turns the eye to the wall.
    xdotool("key --delay 0 Home f s c");
    await_shell("tail -1 out | grep -qE -e '--eye 0,0,([4-9]\\.[0-9]+) --target 0,0,[0-9.]{3,} '");
    xdotool("mousemove 50 50 mousedown 1 mousemove 250 50 mouseup 1");
    await_pixel(160, 100, COLOUR(0, 128, 128));
    xdotool("keydown w sleep 0.3 keyup w key e q c");
    await_shell("tail -1 out | grep -qE -e '--eye [0-9]\\.[0-9]+,' && ! [ -e s-001.png ]");
    quit();
}

static void sliders_keep_their_ranges_and_colours_are_picked(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "#iUniform float level = 20.0 in {10.0, 110.0} step 25.0\n"
                         "#iUniform color3 tint = color3(1.0, 0.0, 0.0)\n" SHADER(
                             "c = vec4(at.x < 20.0 ? vec3(level / 255.0) : tint, 1);"));
    open_viewer("s.glsl --time 0");
    await_pixel(2, 99, COLOUR(20, 20, 20));
    xdotool("mousemove 250 15 click 1");
    await_pixel(2, 99, COLOUR(60, 60, 60));
    xdotool("mousedown 1 mousemove 319 15 mouseup 1");
    await_pixel(2, 99, COLOUR(110, 110, 110));
    xdotool("mousemove 242 35 click 1 mousemove 242 156 click 1");
    await_pixel(30, 99, COLOUR(0, 255, 255));
    xdotool("mousemove 242 80 mousedown 1 mousemove 242 0 mouseup 1");
    await_pixel(30, 99, COLOUR(128, 255, 255));
    xdotool("key c");
    await_shell("grep -qx -e '--set level=110 --set tint=0.5,1,1' out");
    quit();
}

static void constants_are_tuned(G_GNUC_UNUSED void **state) {
    static const char body[] = SHADER("float a[COUNT]; c = vec4(a.length(), 0, last, 0) / 255.0;");
    g_autoptr(GString) text = g_string_new("#define COUNT 2\n");
    for (int i = 0; i < 40; i++) {
        g_string_append_printf(text, "#define SPARE%d 0.5\n", i);
    }
    g_string_append_printf(text, "const float last = 30.0;\n%s", body);
    write_file("s.glsl", text->str);
    open_viewer("s.glsl --time 0");
    await_pixel(180, 15, COLOUR(2, 0, 30));
    xdotool("key t mousemove 270 15 click 1");
    await_pixel(2, 99, COLOUR(7, 0, 30));
    xdotool("click --repeat 12 --delay 1 5 mousemove 284 185 click 1");
    await_pixel(2, 99, COLOUR(7, 0, 80));
    xdotool("key c");
    await_shell("grep -qx -e '--set COUNT=7 --set last=80' out");

    // One of the two is edited away.
    g_autofree char *edited = g_strconcat("#define COUNT 2\nfloat last = 9.0;\n", body, NULL);
    write_file("s.glsl", edited);
    await_pixel(2, 99, COLOUR(7, 0, 9));
    xdotool("key BackSpace");
    await_pixel(2, 99, COLOUR(2, 0, 9));
    quit();
}

static void an_expression_is_shown(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", SHADER("float side = at.x / iResolution.x - 0.5; c = vec4(0);"));
    open_viewer("s.glsl --show 'sign(side)'");
    await_pixel(2, 2, COLOUR(208, 244, 255));
    await_pixel(310, 2, COLOUR(255, 244, 200));
    quit();
}

// The sum of the differences between neighbours, along a row through the ball's shadowed side.
static int measure_noise(void) {
    int noise = 0;
    for (uint32_t x = 130; x < 190; x++) {
        noise += abs(screen_pixel(x, 120).red - screen_pixel(x + 1, 120).red);
    }
    return noise;
}

static void a_traced_scene_refines_as_it_rests(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", "float map(vec3 p) { return length(p) - 1.0; }");
    open_viewer("s.glsl --shade path --eye 0,0,4 --bounces 2");
    int most = 0;
    int64_t end = g_get_monotonic_time() + 30 * G_TIME_SPAN_SECOND;
    for (int noise = 0; most < 200 || noise > most / 3; g_usleep(2000)) {
        noise = measure_noise();
        most = MAX(most, noise);
        if (g_get_monotonic_time() > end) {
            give_up("the noise stays at %d, and was at most %d", noise, most);
        }
    }
    quit();
}

static void with_no_display_it_points_to_render(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", SHADER(""));
    expect_shell("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER raywalk view s.glsl", 1,
                 "no display to open a window on; 'raywalk render'");
    expect_shell("raywalk view nothing.glsl", 1, "No such file");
    expect_shell("raywalk view s.glsl --szie 1x1", 2, "did you mean --size?");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {ON_DESKTOP(it_follows_edits_through_errors),
                                       ON_DESKTOP(an_endless_loop_leaves_it_alive),
                                       ON_DESKTOP(time_mouse_and_size_reach_the_shader),
                                       ON_DESKTOP(keys_and_sliders_reach_the_shader),
                                       ON_DESKTOP(a_scene_orbits_over_the_pole),
                                       ON_DESKTOP(a_scene_is_panned_and_flown_through),
                                       ON_DESKTOP(sliders_keep_their_ranges_and_colours_are_picked),
                                       ON_DESKTOP(constants_are_tuned),
                                       ON_DESKTOP(an_expression_is_shown),
                                       ON_DESKTOP(a_traced_scene_refines_as_it_rests),
                                       IN_SCRATCH_FOLDER(with_no_display_it_points_to_render)};
    return RUN_TESTS(tests, argv);
}
