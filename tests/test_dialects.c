// What each host gives its shaders, and what is said when nothing does.
#include "support/media.h"

#include <math.h>

#define CASES "tests/cases/green/hosts"
#define RENDER "raywalk render s.frag --size 4x4 --device interp "
#define DESKTOP "#version 430\nout vec4 c;\n"
#define PICTURE "\"$PROJECT/" CASES "/media/green8x4.png\""

static void case_is_green(void **state) {
    g_autofree char *path = g_build_filename(PROJECT_FOLDER, CASES, *state, NULL);
    g_autofree char *text = read_file(path);
    const char *options = strstr(g_strdelimit(text, "\n", '\0'), "Run with:");
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *drawn = g_build_filename(folder, "a.png", NULL);
    back_ends chosen = choose_back_ends(tests_everything() ? COVER_SHARE : COVER_DEVICE_KINDS);
    // What a host gives is the same on every device, so the cases take the devices in turn.
    if (!tests_everything()) {
        chosen.next = next_rotation() % chosen.count;
        chosen.count = chosen.next + 1;
    }
    for (back_end where; next_back_end(&chosen, &where);) {
        g_autofree char *line = g_strdup_printf(
            "cd \"$PROJECT/" CASES "\" && set -f && RAYWALK_DEBUG=%s raywalk render %s --size "
            "64x36 --strict --device %s -o '%s' %s",
            where.debug, (const char *)*state, rw_device_kind_name(where.device), drawn,
            options ? strchr(options, ':') + 1 : "");
        g_autoptr(outcome) result = run_shell(line);
        if (result->status) {
            give_up("%s\nsaid: %s", line, result->err);
        }
        g_autoptr(rw_picture) picture = rw_picture_read(drawn, NULL);
        assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, line);
    }
    shell("rm -r '%s'", folder);
}

static void hosts_are_detected(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"sandbox", "uniform float time; uniform sampler2D u_tex0; void main() {}"},
        {"wgld", "#version 300 es\nuniform vec2 resolution; uniform sampler2D backbuffer; out vec4 "
                 "outColor; void main() {}"},
        {"glslviewer", "uniform sampler2D u_tex0; void main() {}"},
        {"vscode", "void main() { gl_FragColor = vec4(iTime); }"},
        {"vscode", "void mainImage(out vec4 c, vec2 p) { c = iViewMatrix[0]; }"},
        {"shadertoy", "void mainImage(out vec4 c, vec2 p) { float iViewMatrix = iTime; }"},
        {"bonzomatic", "uniform float fGlobalTime; void main() {}"},
        {"desktop", DESKTOP "uniform float time; void main() {}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_file("s.frag", rows[i][1]);
        expect_printed(rows[i][0],
                       RENDER "--json | sed -n 's/.*\"dialect\": \"\\(.*\\)\".*/\\1/p'");
    }
}

// The columns are the shader, the note that it gets, and options with which it gets none.
static void what_nothing_feeds_gets_a_note(G_GNUC_UNUSED void **state) {
    static const char *const rows[][3] = {
        {DESKTOP "uniform float gain, idle; void main() { c.g = gain; }",
         "3:47: note: nothing feeds the uniform 'gain', so it is zero; give it a value with --set "
         "gain=V",
         "--set gain=1"},
        {DESKTOP "in vec3 tint; void main() { c.rgb = tint; }",
         "note: nothing feeds the input 'tint'", "--set tint=1,1,1"},
        {"uniform vec2 u_resolution; uniform sampler2D u_ink; void main() { gl_FragColor = "
         "texture2D(u_ink, vec2(0)); }",
         "note: nothing feeds the sampler 'u_ink', so it reads as black; give it a file with "
         "--texture u_ink=PATH",
         "--channel0 " PICTURE},
        {"uniform float time; uniform sampler2D last; void main() { gl_FragColor = texture2D(last, "
         "vec2(0)); }",
         "note: nothing feeds the sampler 'last', so it reads the previous frame",
         "--texture last=" PICTURE},
        {"uniform vec2 u_resolution; uniform sampler2D u_ink; // lost.png\nvoid main() { "
         "gl_FragColor = texture2D(u_ink, vec2(0)); }",
         "note: there is no file 'lost.png'", "--texture u_ink=" PICTURE},
        {DESKTOP "uniform float fGlobalTime; uniform sampler2D texNoise; void main() { c = "
                 "texture(texNoise, vec2(0)); }",
         "note: a stand-in takes the place of 'texNoise'", "--texture texNoise=" PICTURE}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_file("s.frag", rows[i][0]);
        expect_shell(RENDER "--strict", 0, rows[i][1]);
        shell(RENDER "%s", rows[i][2]);
    }
}

static void what_cannot_be_drawn_is_refused_by_name(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"/*{\n\"INPUTS\": [{\"NAME\": \"level\"}]\n}*/\nvoid main() { gl_FragColor = vec4(level * "
         "TIME); }",
         "this is an ISF shader"},
        {DESKTOP "in vec3 vNormal; void main() { c.rgb = vNormal; }",
         "needs a mesh, for its input 'vNormal'"},
        {"#iVertex \"file://v.glsl\"\nvoid main() {}", "needs a mesh"},
        {"void main() { gl_Position = vec4(0); }", "belongs in a vertex shader"},
        {"uniform vec2 u_resolution; uniform sampler2D u_sceneDepth; void main() { gl_FragColor = "
         "texture2D(u_sceneDepth, vec2(0)); }",
         "needs a mesh, to be drawn into 'u_sceneDepth'"},
        {DESKTOP "layout(std430) readonly buffer Data { float data[]; }; void main() {}",
         "needs a storage buffer"},
        {DESKTOP "layout(r32ui) uniform uimage2D[3] computeTex; void main() { c = "
                 "vec4(imageLoad(computeTex[0], ivec2(0))); }",
         "uses the image 'computeTex'"},
        {DESKTOP "uniform sampler2D many[17]; void main() { c = texture(many[0], vec2(0)); }",
         "past the limit of 16"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        write_file("s.frag", rows[i][0]);
        expect_shell(RENDER, 1, rows[i][1]);
    }
    write_file("s.frag",
               DESKTOP "uniform sampler2D paper; void main() { dvec2 a = dvec2(0.5lf); }");
    expect_shell(RENDER, 0, "warning: doubles are worked out as floats");
    expect_shell(RENDER "--texture papre=" PICTURE, 1,
                 "no sampler named 'papre'; did you mean 'paper'?");
    expect_shell(RENDER "--texture paper", 2, "NAME=PATH");
}

static void a_shader_has_more_than_four_buffers(G_GNUC_UNUSED void **state) {
    shell("echo 'void mainImage(out vec4 c, vec2 p) { c = vec4(1); }' >0.glsl; for n in $(seq 17); "
          "do printf '#iChannel0 \"%%d.glsl\"\\n"
          "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p) * 0.875; }' $((n - 1)) "
          ">$n.glsl; done; "
          "raywalk render 16.glsl --size 2x2 --device interp -o a.png");
    g_autoptr(rw_picture) picture = rw_picture_read("a.png", NULL);
    assert_int_equal(pixel_at(picture, 0, 0).red, lround(255 * pow(0.875, 16)));
    shell("raywalk render 16.glsl --size 2x2 --device interp --pass buffer-p");
    expect_shell("raywalk render 17.glsl", 1, "only 16 buffers");
}

static void a_saved_picture_replaces_an_address(G_GNUC_UNUSED void **state) {
    write_file("s.frag", "#iChannel0 \"https://example.com/a.png\"\nvoid main() { gl_FragColor = "
                         "texture(iChannel0, iResolution.xy); }");
    expect_shell(RENDER, 1, "fetches nothing");
    shell(RENDER "--channel0 " PICTURE);
}

// A sine of amplitude 0.25 in bin 64 has the size 0.5 there.
static void bonzomatic_gets_its_spectra(G_GNUC_UNUSED void **state) {
    shell("ffmpeg -v error -f lavfi -i 'aevalsrc=0.25*sin(2*PI*1378.125*t):s=44100:d=3' a.wav");
    rw_renderer_desc desc =
        text_shader(DESKTOP "uniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;\n#define "
                            "BIN(row, n) texelFetch(row, n, 0).r\n"
                            "void main() { c = vec4(BIN(texFFT, 64), BIN(texFFTSmoothed, 64), "
                            "BIN(texFFTIntegrated, 64), BIN(texFFT, 80)); }",
                    1, 1);
    desc.shader.music = "a.wav";
    desc.values = RW_VALUES_UNCLAMPED;
    desc.keeps_alpha = true;
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    static const int32_t frames[] = {120, 60, 10, 120};
    rw_colour got[G_N_ELEMENTS(frames)];
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        rw_frame frame = rw_renderer_frame(renderer, frames[i]);
        assert_true(
            rw_renderer_draw(renderer, &frame, (rw_rows){.colours = &got[i], .count = 1}, NULL));
    }
    assert_within(got[0].red, 0.5, 1e-3);
    assert_within(got[0].green, 0.5, 1e-3);
    assert_within(got[0].alpha, 0, 1e-3);
    assert_within(got[0].blue - got[1].blue, 60 * 0.5, 0.05);
    assert_within(got[2].green, 0.5 * (1 - pow(0.9, 9)), 0.01);
    assert_memory_equal(&got[0], &got[3], sizeof *got);
    assert_string_equal(rw_renderer_describe(renderer)->music, "a.wav");
}

static void a_live_camera_reaches_a_buffer(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader("uniform vec3 u_camera; uniform sampler2D u_buffer0; void main() {\n#ifdef "
                    "BUFFER_0\ngl_FragColor.rgb = u_camera / 5.0;\n"
                    "#else\ngl_FragColor = texture2D(u_buffer0, vec2(0));\n#endif\n}",
                    1, 1);
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    rw_camera camera;
    assert_true(rw_renderer_describe(renderer)->has_camera);
    assert_true(rw_renderer_camera(renderer, &(rw_frame){0}, &camera));
    g_autoptr(rw_picture) first = draw_with(renderer, (rw_frame){0}, NULL);
    camera = rw_camera_swing(camera, (rw_vector){0, 1, 0}, 90, 0, 1);
    g_autoptr(rw_picture) swung = draw_with(renderer, (rw_frame){.camera = &camera}, NULL);
    assert_all_pixels(first, (rw_pixel){0, 0, 102, 255}, "at first");
    assert_all_pixels(swung, (rw_pixel){102, 0, 0, 255}, "after a swing");
}

// Release 1.0.0 drew these frames. Those whose names start with "same" have the same picture today.
static void frames_of_the_first_release_resume_and_join(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) shaders = project_files("tests/cases/stored/frames-1-hosts");
    shell("cp -r \"$PROJECT\"/tests/cases/stored/frames-1-hosts/* .");
    for (char **path = shaders; *path; path++) {
        g_autofree char *name = g_path_get_basename(*path);
        if (!g_str_has_suffix(name, ".frag")) {
            continue;
        }
        bool is_same = g_str_has_prefix(name, "same");
        shell("raywalk join %s-%%d.png -o a.y4m", name);
        g_autofree char *line = g_strdup_printf("sh command %s --resume --json", name);
        g_autoptr(outcome) first = run_shell(line);
        assert_contains(first->out, is_same ? "\"kept\": 2" : "\"kept\": 0");
        assert_true(!strstr(first->err, "has been corrected") == is_same);
        g_autoptr(outcome) second = run_shell(line);
        assert_contains(second->out, "\"kept\": 2");
        shell("raywalk join %s-%%d.png -o a.y4m", name);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest others[] = {
        IN_SCRATCH_FOLDER(hosts_are_detected),
        IN_SCRATCH_FOLDER(what_nothing_feeds_gets_a_note),
        IN_SCRATCH_FOLDER(what_cannot_be_drawn_is_refused_by_name),
        IN_SCRATCH_FOLDER(a_shader_has_more_than_four_buffers),
        IN_SCRATCH_FOLDER(a_saved_picture_replaces_an_address),
        IN_SCRATCH_FOLDER(bonzomatic_gets_its_spectra),
        cmocka_unit_test(a_live_camera_reaches_a_buffer),
        IN_SCRATCH_FOLDER(frames_of_the_first_release_resume_and_join)};
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_array_append_vals(tests, others, G_N_ELEMENTS(others));
    g_auto(GStrv) files = project_files(CASES);
    for (char **file = files; *file; file++) {
        add_named_test(tests, strrchr(*file, '/') + 1, case_is_green);
    }
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
