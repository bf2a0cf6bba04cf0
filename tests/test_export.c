// An export is portable Shadertoy, draws what the shader does, and keeps the shader's text.
#include "raywalk/export.h"
#include "support/media.h"

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"
#define SANDBOX "precision mediump float;\nuniform vec2 resolution;\n"
#define BALL "float map(vec3 p) { return length(p - vec3(0.3, 0, 0)) - 1.0; }\n"
#define PICTURE PROJECT_FOLDER "/tests/cases/media/portrait.png"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_export, rw_export_destroy)

enum {
    WIDTH = 32,
    HEIGHT = 18
};

static const rw_frame moment = {.number = 90, .time = 1.5};

static char *export_as(const rw_renderer_desc *desc, rw_export_format format) {
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_export) exported =
        rw_export_create(desc, &(rw_export_desc){.format = format, .frame = moment}, log);
    if (!exported) {
        give_up("it is refused: %s", first_error(log, "an export")->message);
    }
    return g_strdup(rw_export_describe(exported)->text);
}

static void assert_lacks(const char *text, const char *part) {
    if (strstr(text, part)) {
        give_up("'%s' is in:\n%s", part, text);
    }
}

// Rounding may differ, which can move an edge across a sample.
static void assert_alike(const rw_picture *got, const rw_picture *wanted, const char *text) {
    rw_comparison comparison = {.tolerance = 2};
    assert_true(rw_compare_rows(wanted, (rw_rows){.pixels = got->pixels, .count = got->height},
                                &comparison, NULL, NULL));
    if (comparison.miss_count > WIDTH * HEIGHT / 100) {
        give_up("%s\n%u pixels differ, by up to %u", text, (unsigned)comparison.miss_count,
                comparison.worst);
    }
}

static rw_picture *draw_as_site(const char *text, const rw_binding *binding, rw_frame frame) {
    rw_renderer_desc site = text_shader(text, WIDTH, HEIGHT);
    site.shader.dialect = RW_DIALECT_SHADERTOY;
    site.shader.bindings = binding;
    site.shader.binding_count = binding != NULL;
    site.device = RW_DEVICE_INTERP;
    g_autoptr(rw_log) log = rw_log_create();
    rw_check_portable(&site.shader, log);
    for (size_t i = 0; i < rw_log_count(log); i++) {
        if (rw_log_entry(log, i)->code != RW_CODE_EMPTY_CHANNEL) {
            give_up("%s\nis not portable: %s", text, rw_log_entry(log, i)->message);
        }
    }
    return draw(site, frame);
}

// Gives the export's text.
static char *round_trip(rw_renderer_desc desc, const rw_binding *on_site) {
    desc.device = RW_DEVICE_INTERP;
    char *text = export_as(&desc, RW_EXPORT_SHADERTOY);
    g_autoptr(rw_picture) wanted = draw(desc, moment);
    g_autoptr(rw_picture) got = draw_as_site(text, on_site, moment);
    assert_alike(got, wanted, text);
    return text;
}

static rw_renderer_desc file_shader(const char *path) {
    return (rw_renderer_desc){.shader.path = path, .width = WIDTH, .height = HEIGHT};
}

static void the_examples_draw_the_same(G_GNUC_UNUSED void **state) {
    static const char *const folders[] = {"examples", "examples/tutorial", "examples/solids"};
    uint32_t count = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_auto(GStrv) files = project_files(folders[i]);
        for (char **file = files; *file; file++) {
            if (g_regex_match_simple("\\.(glsl|frag|twigl)$", *file, 0, 0)) {
                rw_renderer_desc desc = file_shader(*file);
                desc.samples = 1;
                g_free(round_trip(desc, NULL));
                count++;
            }
        }
    }
    assert_true(count >= 13);
}

// Each is a shader, something that its export has, and something that it has not.
static const char *const rewrites[][3] = {
    {SANDBOX "uniform float time;\nvarying vec2 surfacePosition;\n"
             "void main() { gl_FragColor = vec4(surfacePosition, time / resolution.y, 1); }",
     "time = iTime;", "mediump"},
    {"uniform vec2 u_resolution;\nuniform vec3 u_camera;\n#ifdef GLSLVIEWER\nconst float k = 0.3;\n"
     "#endif\nvoid main() { gl_FragColor = vec4(gl_FragCoord.xy / u_resolution, k * u_camera.z, "
     "1); }",
     "#if 1 // #ifdef GLSLVIEWER", "uniform"},
    {"uniform vec2 r;\nuniform float t;\nvoid main() { gl_FragColor.rg = gl_FragCoord.xy / r / t; "
     "}",
     "r = iResolution.xy;", "gl_FragColor"},
    {"o.rgb += hsv(FC.x / r.x + t, 1., 1.);", "void mainImage(out vec4 o, ", "snoise"},
    {"#version 410 core\nuniform float fGlobalTime;\nuniform vec2 v2Resolution;\n"
     "layout(location = 0) out vec4 out_color;\nvoid paint(double sample) { out_color.r = sample; "
     "}\n"
     "void main() { paint(fma(gl_FragCoord.x / v2Resolution.x, 1f, 0.1lf * fGlobalTime)); }",
     "// #version 410 core", "double"},
    {"#version 410 core\nuniform sampler1D texFFT;\nout vec4 c;\n"
     "void main() { c = vec4(texture(texFFT, 0.1).r + 0.5); }",
     "// iChannel0 (texFFT): leave it empty.", "sampler1D"},
    {"#version 330\nlayout(origin_upper_left) in vec4 gl_FragCoord;\nin V { vec2 at; } v;\nout "
     "vec3 c;\n"
     "uniform Block { float unset; };\nvoid main() { c = vec3(v.at.x, gl_FragCoord.y / 18, unset); "
     "}",
     "float unset = 0.0;", "layout"},
    {"#iUniform color3 paint = color3(0.2, 0.4, 0.6)\n"
     "void main() { gl_FragColor = vec4(paint * iTime, 1); }",
     "vec3 paint = vec3(0.2, 0.4, 0.6);", "\n#iUniform"},
    {"#define N 3\n#define HALF(x) (x / 2)\n" HEAD
     "int i = int(p.x); c = vec4(HALF(p.y) / N / 3, i / N * 0.1, max(i, 9.5) / 40, 1); c.b += -1 / "
     "4; }",
     "HALF(p.y) / float(N) / 3.0, float(i / N) * 0.1", "(x / 2)"},
    {"#define HALF(x) (x / 2)\n" HEAD "c = vec4(HALF(p.x) / 16., HALF(int(p.y)) == 3, 0, 1); }",
     "(p.x / 2.0) / 16., HALF(int(p.y))", "HALF(p.x)"},
    {"float phase = iTime * 0.2, both[] = float[](phase, 0.5);\n" HEAD
     "const float x = p.x / 32.; c = vec4(both[0], both[1], x, 1); }",
     "float phase, both[2];", "const float"},
    {HEAD "vec2 v[] = {{p.x, 1}, p,}; float s = v[0].x / 32.; c = s.xxxx / v[1].length(); }",
     "vec4(s) / float(2)", "{{"},
    {"#define GLUE(a, b) a##b\n#if MISSING\n#error\n#endif\n" HEAD "c = GLUE(vec, 4)(p.x / 32.); }",
     "#if 0 // #if MISSING", "GLUE(vec"},
    {SANDBOX
     "struct S { float flat; };\nfloat round(float x) { float x = 0.5 * x; return x; }\n"
     "void main() { S uint = S(round(gl_FragCoord.x)); float iTime = uint.flat / resolution.y;"
     " gl_FragColor = vec4(iTime); }",
     "round_(", ".flat "},
    {"float f(float x);\nfloat f(in const float x) { return x; };\n" HEAD
     "c = vec4(f(p.x / 32.)); }",
     "float f(const in float x) { return x; }\n", "};"},
    {"struct S { float x; };\nfloat n;\nS make(float x) { n += 0.25; return S(x); }\n"
     "S pick(bool b) { return b ? make(0.1) : make(0.9); }\n" HEAD
     "S s = p.x < 9. ? make(1.0) : pick(p.y < 9.); c = vec4(s.x, n, 0, 1); }",
     "if (b) return make(0.1); else return make(0.9);", "b ?"},
    {SANDBOX "void a() { gl_FragColor.r = 1.0; }\nvoid main() { a(), gl_FragColor.g = 0.5; }",
     "{ a(); ", "a(),"},
    {"#include <raywalk/camera.glsl>\nfloat rotate(float x) { return x; }\n" HEAD
     "c.rgb = cameraRay(Camera(vec3(0), vec4(0, 0, 0, 1), rotate(1.)), p, iResolution.xy); }",
     "vec3 rw_rotate(", "lookAt"},
    {SANDBOX "uniform float time;\n#define iTime time\n#define time (time * 2)\n"
             "void main() { gl_FragColor = vec4(0.1 * iTime, 0.1 * time, 0, 1); }",
     "#undef iTime", "uniform"},
    {"#define texture2D 0\nfloat k = 0.2;\n#define k (k * N)\n#define N 2\n" HEAD
     "c = vec4(k) + vec4(N / 5); }",
     "(k * 2.0)", "#define"},
    {"#define mainImage(c, p) c = vec4(p / iResolution.xy, 0, 1)\n", "void mainImage(", "uniform"},
    {HEAD "c = vec4(0.5); st_assert(p.x < 9., 1); }", "rw_st_assert(p.x", "uniform"},
};

static void what_a_browser_refuses_is_rewritten(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        g_autofree char *text = round_trip(text_shader(rewrites[i][0], WIDTH, HEIGHT), NULL);
        assert_contains(text, rewrites[i][1]);
        assert_lacks(text, rewrites[i][2]);
    }
}

static void a_shadertoy_shader_loses_only_what_it_does_not_use(G_GNUC_UNUSED void **state) {
#define OPENING                                                                                    \
    "// Mine.\n\n#define A 1 // one\n#if A\nconst float k = .5;\n#else\nnonsense\n#endif\n\n"
#define ENDING "/* The entry. */\n" HEAD "    c = vec4( k ,A,0,1 );  // \xC3\xA9\n}\n"
    g_autofree char *text = round_trip(
        text_shader(OPENING
                    "// Unused.\nfloat f() {\n#if A\n    return 1.;\n#endif\n} // f\n\n" ENDING,
                    WIDTH, HEIGHT),
        NULL);
    assert_string_equal(strstr(text, "\n\n") + 2, OPENING ENDING);
}

static void includes_defines_and_settings_count(G_GNUC_UNUSED void **state) {
    write_file("part.glsl",
               "#ifndef PART\n#define PART\n// Caf\xE9\r\nfloat part() { return SIZE; }\n#endif");
    write_file("whole.glsl", "#include \"part.glsl\"\n#include \"part.glsl\"\n"
                             "struct Lamp { float power[2]; };\nuniform Lamp lamp;\n" HEAD
                             "c = vec4(part(), lamp.power[1], 0, 1); }");
    rw_renderer_desc desc = file_shader("whole.glsl");
    desc.shader.defines = (const char *const[]){"SIZE=0.25", NULL};
    desc.uniforms = &(rw_setting){"lamp.power", (double[]){0, 0.75}, 2};
    desc.uniform_count = 1;
    g_autofree char *text = round_trip(desc, NULL);
    assert_contains(text, "#define SIZE 0.25\n");
    assert_contains(text, "Lamp lamp = Lamp(float[2](0.0, 0.75));");
    assert_true(g_utf8_validate(text, -1, NULL));
    assert_ptr_equal(strstr(text, "float part()"), g_strrstr(text, "float part()"));
}

static void samples_are_placed_and_mixed_as_in_a_render(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader("float count, seen[2];\nfloat edge(vec2 p) { if (p.y > 15.3) discard; return "
                    "fract(p.x); }\n" HEAD "count += 0.4; seen[1] += 0.2; c = vec4(edge(p), count "
                    "+ seen[1], fract(gl_FragCoord.y), 1); }",
                    WIDTH, HEIGHT);
    desc.samples = 5;
    g_autofree char *text = round_trip(desc, NULL);
    assert_contains(text, "const int RW_SAMPLES = 5;");
    g_autofree char *studio = round_trip(text_shader(BALL, WIDTH, HEIGHT), NULL);
    assert_contains(studio, "const int RW_SAMPLES = 4;");
}

static void a_traced_scene_is_developed_after_its_mean(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader("#pragma raywalk shade path floor\n" BALL, WIDTH, HEIGHT);
    g_autofree char *usual = export_as(&desc, RW_EXPORT_SHADERTOY);
    g_autofree char *page = export_as(&desc, RW_EXPORT_PAGE);
    assert_contains(usual, "const int RW_SAMPLES = 16;");
    assert_contains(page, "\"samples\":64");
    desc.samples = 3;
    g_autofree char *text = round_trip(desc, NULL);
    assert_contains(text, "// #pragma raywalk");
}

static void the_camera_follows_time_and_the_mouse(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(BALL, WIDTH, HEIGHT);
    desc.scene = (rw_scene_desc){.shade = RW_SHADE_NORMALS,
                                 .orbit = 25,
                                 .camera_path = PROJECT_FOLDER "/examples/over-the-pole.json",
                                 .markers = &(rw_marker){{0, 1.2, 0}, {1, 1, 0}},
                                 .marker_count = 1};
    g_free(round_trip(desc, NULL));

    desc.scene = (rw_scene_desc){.shade = RW_SHADE_NORMALS, .eye = &(rw_vector){0, 0, 4}};
    g_autofree char *text = round_trip(desc, NULL);
    g_autoptr(rw_picture) swung = draw_as_site(
        text, NULL, (rw_frame){.mouse = {.is_known = true, .x = WIDTH / 4.0, .y = HEIGHT / 3.0}});
    desc.scene.eye = &(rw_vector){3.4641016, 2, 0};
    g_autoptr(rw_picture) wanted = draw(desc, moment);
    assert_alike(swung, wanted, text);
}

static void a_named_sampler_becomes_a_channel(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader(SANDBOX "uniform sampler2D texture;\n#define READ(at) texture2D(texture, at)\n"
                            "void main() { gl_FragColor = READ(gl_FragCoord.xy / resolution); }",
                    WIDTH, HEIGHT);
    desc.shader.bindings = &(rw_binding){.name = "texture", .path = PICTURE};
    desc.shader.binding_count = 1;
    g_autofree char *text = round_trip(desc, &(rw_binding){.path = PICTURE});
    assert_contains(text, "// iChannel0 (texture): \"portrait.png\", filter ");
    assert_contains(text, "#define READ(at) texture(iChannel0, at)");
}

static void expect_refusal(rw_renderer_desc desc, rw_export_format format, const char *words) {
    g_autoptr(rw_log) log = rw_log_create();
    assert_null(rw_export_create(&desc, &(rw_export_desc){.format = format}, log));
    assert_contains(first_error(log, words)->message, words);
    assert_int_equal(first_error(log, words)->line, 3);
}

static void what_cannot_be_rewritten_is_refused_at_its_line(G_GNUC_UNUSED void **state) {
    static const char *const faults[][2] = {
        {HEAD "\nfloat a[2][2];\nc = vec4(a[1][1]); }", "arrays of arrays"},
        {"void f(out int i) { i = 1; }\n" HEAD "f(c.x); }", "'out' parameter"},
        {"void f() {}\n" HEAD "p.x < 1. ? f() : f(); }", "write an 'if'"},
        {"void f() {}\n" HEAD "c = (f(), vec4(1)); }", "no ','"},
        {"\n" HEAD "c = vec4(mix(1, 2, p.x < 1.)); }", "'mix' takes only floats"},
        {"#iChannel0 \"self\"\n" HEAD "c = texture(iChannel0, p) + 0.1; }", "one pass"},
        {"uniform sampler2D s[2];\nuniform int i;\nvoid main() { gl_FragColor = texture2D(s[i], "
         "vec2(0)); }",
         "plain number"},
        {"uniform sampler2D s[5];\n#define T(n) texture(s[n], p)\nvoid mainImage(out vec4 c, vec2 "
         "p) {"
         "c = T(0) + texture(iChannel1, p) + texture(iChannel2, p) + texture(iChannel3, p) + "
         "texture(iChannel4, p); }\n#iChannel4 \"file://" PICTURE "\"\n#iChannel0 \"file://" PICTURE
         "\"",
         "one more than the 4"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        expect_refusal(text_shader(faults[i][0], WIDTH, HEIGHT), RW_EXPORT_SHADERTOY, faults[i][1]);
    }
    rw_renderer_desc desc = text_shader("\n" HEAD "c = texture(iChannel0, p); }", WIDTH, HEIGHT);
    desc.shader.binding_count = 1;
    desc.shader.bindings = &(rw_binding){.path = PROJECT_FOLDER "/tests/cases/media/whole.mp4"};
    expect_refusal(desc, RW_EXPORT_PAGE, "video or sound");
    desc.shader.bindings =
        &(rw_binding){.picture = &(rw_picture){1, 1, .colours = &(rw_colour){0}}};
    expect_refusal(desc, RW_EXPORT_SHADERTOY, "in memory");
    g_autofree char *page = export_as(&desc, RW_EXPORT_PAGE);
    assert_contains(page, "\"isFloat\":true");
}

static void a_page_has_controls_and_no_markup_of_the_shaders(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc =
        text_shader("#iUniform float size = 0.5 in {-1, 2.5} step 0.1\n#iUniform color3 paint\n"
                    "// </script><b>\n" HEAD "c = vec4(size * paint, 1); }",
                    WIDTH, HEIGHT);
    desc.shader.path = "<i>.glsl";
    g_autofree char *page = export_as(&desc, RW_EXPORT_PAGE);
    assert_contains(page, "\"values\":[0.5],\"isColour\":false,\"step\":0.1,\"range\":[-1.0,2.5]");
    assert_contains(page, "\\u003c/script>\\u003cb>");
    assert_lacks(page, "<b>");
    assert_lacks(page, "<i>");

    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    rw_uniform_info size;
    rw_uniform_info paint;
    assert_true(rw_renderer_uniform(renderer, 0, &size) &&
                rw_renderer_uniform(renderer, 1, &paint));
    assert_true(size.has_range && size.lowest == -1 && size.highest == 2.5F && size.step == 0.1F);
    assert_true(paint.is_colour && !paint.has_range && !size.is_colour);
}

static void the_command_names_its_output_and_spares_its_inputs(G_GNUC_UNUSED void **state) {
    write_file("part.glsl", BALL);
    write_file("ball.glsl", "#include \"part.glsl\"\n");
    shell("raywalk export ball.glsl && grep -q '<canvas' ball.html");
    shell("raywalk export - -o - <part.glsl | raywalk check --portable --strict -");
    expect_printed("true out.glsl 4", "raywalk export ball.glsl -o out.glsl --json | jq -r "
                                      "'[.ok, .files[0], .samples] | join(\" \")'");
    expect_shell("raywalk export ball.glsl -o ball.glsl", 1, "one of the inputs");
    expect_shell("raywalk export ball.glsl -o part.glsl", 1, "one of the inputs");
    expect_shell("raywalk export ball.glsl -o ball.png", 2, "must end with .glsl");
    expect_shell("raywalk export ball.glsl --shutter 0.5 --strict -o blur.glsl", 1, "motion blur");
    shell("test ! -e blur.glsl && grep -q length part.glsl");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_examples_draw_the_same),
        cmocka_unit_test(what_a_browser_refuses_is_rewritten),
        cmocka_unit_test(a_shadertoy_shader_loses_only_what_it_does_not_use),
        IN_SCRATCH_FOLDER(includes_defines_and_settings_count),
        cmocka_unit_test(samples_are_placed_and_mixed_as_in_a_render),
        cmocka_unit_test(a_traced_scene_is_developed_after_its_mean),
        cmocka_unit_test(the_camera_follows_time_and_the_mouse),
        cmocka_unit_test(a_named_sampler_becomes_a_channel),
        cmocka_unit_test(what_cannot_be_rewritten_is_refused_at_its_line),
        cmocka_unit_test(a_page_has_controls_and_no_markup_of_the_shaders),
        IN_SCRATCH_FOLDER(the_command_names_its_output_and_spares_its_inputs),
    };
    return RUN_TESTS(tests, argv);
}
