// The probe, the checks that run a shader or speak for a browser, and the profile.
#include "raywalk/inspect.h"
#include "support/media.h"

#include <math.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_probe, rw_probe_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_profile, rw_profile_destroy)

static const char ball[] = "float map(vec3 p) { return length(p) - 1.0; }\n"
                           "void slope(vec3 p, out vec3 normal) { normal = normalize(p); }\n"
                           "void mainImage(out vec4 colour, vec2 at) {\n"
                           "    vec3 ray = normalize(vec3(at - 50.5, -200)), normal;\n"
                           "    float along = 0.0, gap;\n"
                           "    for (int i = 0; i < 99; i++) {\n"
                           "        gap = map(vec3(0, 0, 3) + along * ray);\n"
                           "        if (gap < 1e-5) break;\n"
                           "        along += gap;\n"
                           "    }\n"
                           "    slope(vec3(0, 0, 3) + along * ray, normal);\n"
                           "    colour.rgb = vec3(max(dot(normal, vec3(0.6, 0, 0.8)), 0.0));\n"
                           "}\n";

static rw_probe *probe_at(rw_renderer_desc shader, rw_probe_desc desc) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_probe *probe = rw_probe_create(&shader, &desc, log);
    if (!probe) {
        give_up("%s", first_error(log, "the probe")->message);
    }
    return probe;
}

static const rw_probed *find(const rw_probe *probe, uint32_t line, const char *name) {
    for (const rw_probed *place = probe->places; place < probe->places + probe->place_count;
         place++) {
        if (probe->lines[place->line].number == line && g_str_equal(place->name, name)) {
            return place;
        }
    }
    give_up("line %u has no '%s'", line, name);
}

static void a_march_has_its_analytic_values(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_probe) probe =
        probe_at(text_shader(ball, 101, 101),
                 (rw_probe_desc){.x = 90, .y = 50, .watch = (const char *const[]){"gap", NULL}});
    double angle = atan(0.2);
    double along = 0;
    assert_true(probe->watched_count > 4);
    for (size_t turn = 0; turn < probe->watched_count; turn++) {
        double gap = hypot(along * sin(angle), 3 - along * cos(angle)) - 1;
        assert_int_equal(probe->watched[turn].turn, turn + 1);
        assert_within(probe->watched[turn].value.numbers[0], gap, 1e-6);
        along += gap;
    }
    along = 3 * cos(angle) - sqrt(1 - pow(3 * sin(angle), 2));
    const double *normal = find(probe, 11, "normal")->last.numbers;
    assert_within(normal[0], along * sin(angle), 2e-5);
    assert_within(normal[2], 3 - along * cos(angle), 2e-5);
    assert_within(find(probe, 12, "dot")->last.numbers[0],
                  0.6 * along * sin(angle) + 0.8 * (3 - along * cos(angle)), 2e-5);
    const rw_probed *loop = find(probe, 6, "loop");
    assert_true(loop->turns == probe->watched_count && loop->exit_line == 8 &&
                g_str_equal(loop->exit, "break"));
    assert_true(find(probe, 8, "if")->times == loop->turns &&
                find(probe, 8, "if")->times_true == 1);
    assert_string_equal(find(probe, 1, "return")->first.text, "2");
}

static void loops_say_how_they_ended(G_GNUC_UNUSED void **state) {
    static const char text[] = "struct Pair { ivec2 at; bool is; };\n"
                               "int seek(int most) {\n"
                               "    for (int i = 0; i < 3; i++)\n"
                               "        for (int j = 0; j < 4; j++) {\n"
                               "            switch (j) { case 0: break; }\n"
                               "            if (i * 4 + j == most) return i;\n"
                               "        }\n"
                               "    return -1;\n"
                               "}\n"
                               "void mainImage(out vec4 c, vec2 at) { Pair p = "
                               "Pair(ivec2(seek(99), seek(5)), true); p.at.y++; }\n";
    g_autoptr(rw_probe) probe = probe_at(text_shader(text, 1, 1), (rw_probe_desc){0});
    const rw_probed *inner = find(probe, 4, "loop");
    assert_true(inner->times == 5 && inner->turns == 18 && inner->last_turns == 2 &&
                inner->exit_line == 6);
    assert_string_equal(find(probe, 3, "loop")->exit, "return");
    assert_string_equal(find(probe, 10, "p")->last.text, "{(-1, 1), true}");
    assert_string_equal(find(probe, 10, "p.at")->last.text, "(-1, 2)");
}

static void assert_probed_as_drawn(rw_renderer_desc desc, rw_frame frame) {
    desc.samples = 1;
    desc.device = RW_DEVICE_CPU;
    g_autoptr(rw_picture) picture = draw(desc, frame);
    for (uint32_t i = 0; i < 2; i++) {
        g_autoptr(rw_probe) probe =
            probe_at(desc, (rw_probe_desc){.frame = frame, .x = 31 + 3 * i, .y = 15 + i});
        rw_pixel drawn = pixel_at(picture, 31 + 3 * i, 15 + i);
        assert_within(255 * fmin(fmax(probe->colour.red, 0), 1), drawn.red, 0.51);
        assert_within(255 * fmin(fmax(probe->colour.green, 0), 1), drawn.green, 0.51);
    }
}

static void the_colour_is_the_rendered_one(G_GNUC_UNUSED void **state) {
    static const char *const paths[] = {"bench/coral", "bench/mesas", "bench/bulb.glsl",
                                        "examples/dunes.twigl", "examples/tutorial/8-scene.glsl"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = g_build_filename(PROJECT_FOLDER, paths[i], NULL);
        rw_renderer_desc desc = {.shader.path = path, .width = 64, .height = 36, .frame_count = 1};
        assert_probed_as_drawn(desc, (rw_frame){.number = 3, .time = 0.05});
        if (i == 0) {
            desc.pass = RW_PASS_BUFFER_A;
            assert_probed_as_drawn(desc, (rw_frame){.number = 3, .time = 0.05});
        }
    }
    assert_probed_as_drawn(
        text_shader("void mainImage(out vec4 c, vec2 at) { float x = at.x * 12.9; float h = "
                    "fract(sin(x + at.y) * 43758.5); c = vec4(h, fwidth(h), 0, 1); }",
                    64, 36),
        (rw_frame){0});
}

static void a_fault_is_traced_to_its_first_line(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {{"sqrt(-at.x)", "sqrt(-0.5) gave NaN"},
                                           {"1.0 / (at.x - 0.5)", "1 / 0 gave inf"},
                                           {"log(at.x - 0.5)", "log(0) gave -inf"},
                                           {"pow(at.x - 2.0, 0.3)", "pow(-1.5, 0.3) gave NaN"},
                                           {"normalize(at - 0.5).x", "normalize((0, 0)) gave NaN"},
                                           {"exp(at.x * 400.0)", "exp(200) gave inf"},
                                           {"0.0 / 0.0", "this is NaN"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = g_strdup_printf(
            "float twice(float x) { return x + x; }\nvoid mainImage(out vec4 c, vec2 at) {\n  "
            "float forgiven = max(sqrt(-at.y), 0.0), kept[2];\n  kept[int(at.y)] = %s;\n  c.g = "
            "twice(kept[0]) * (forgiven + at.x);\n}\n",
            cases[i][0]);
        g_autoptr(rw_probe) probe = probe_at(text_shader(text, 1, 1), (rw_probe_desc){0});
        assert_true(probe->fault && probe->fault->line);
        assert_string_equal(probe->fault->text, cases[i][1]);
        assert_int_equal(probe->fault->line->number, 4);
    }
}

static void assert_warned_as_commented(const char *path, const rw_log *log) {
    g_autofree char *text = read_file(path);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (uint32_t number = 1; lines[number - 1]; number++) {
        const char *comment = strstr(lines[number - 1], " // ");
        const char *said = NULL;
        for (size_t i = 0; i < rw_log_count(log); i++) {
            const rw_diagnostic *entry = rw_log_entry(log, i);
            said = entry->line == number && entry->severity != RW_SEVERITY_NOTE ? entry->message
                                                                                : said;
        }
        if (comment ? !said || !strstr(said, comment + strlen(" // ")) : said != NULL) {
            give_up("%s:%u has the warning '%s'", path, number, said ? said : "");
        }
    }
}

static void planted_faults_are_found(G_GNUC_UNUSED void **state) {
    g_auto(GStrv) hazards = project_files("tests/cases/hazards");
    for (char **path = hazards; *path; path++) {
        g_autoptr(rw_log) log = rw_log_create();
        assert_true(
            rw_find_hazards(&(rw_renderer_desc){.shader.path = *path, .width = 128, .height = 72},
                            &(rw_frame){0}, log));
        assert_warned_as_commented(*path, log);
    }
    g_auto(GStrv) lenient = project_files("tests/cases/portable");
    for (char **path = lenient; *path; path++) {
        g_autoptr(rw_log) log = rw_log_create();
        assert_true(rw_check_portable(&(rw_shader_desc){.path = *path}, log));
        assert_warned_as_commented(*path, log);
    }
}

static void the_examples_get_no_report(G_GNUC_UNUSED void **state) {
    shell("cd \"$PROJECT\"/examples && raywalk check --run --strict --size %s --time 1 *.glsl "
          "*.twigl tutorial/* ../bench/coral",
          tests_everything() ? "64x36" : "32x18");
    shell("cd \"$PROJECT\"/examples && raywalk check --portable --strict *.twigl tutorial/[1-5]* "
          "../bench/*.glsl");
}

static void the_commands_show_it(G_GNUC_UNUSED void **state) {
    write_file("s.glsl", ball);
    expect_printed("> loop: 2 turns, and left by the break on line 8\n7 1 2 2\n7 2 0\npixel 50,50 "
                   "is (0.8, 0.8, 0.8, 0), shown as 204 204 204",
                   "raywalk probe s.glsl --size 101x101 --watch gap,along | grep -E '> loop|^ +7 "
                   "+[12] |^pixel' | xargs -L 1");
    expect_shell("raywalk probe s.glsl --watch alnog", 1, "did you mean 'along'?");
    expect_shell("raywalk probe s.glsl --pixel 1280,0", 1, "outside the picture");
    write_file("tabs/buffer-a.glsl", "void mainImage(out vec4 c, vec2 at) {\n c = vec4(0);\n c.a = "
                                     "at.x == 5.5 && at.y == 2.5 ? sqrt(-at.x) : 0.0; }");
    write_file("tabs/image.glsl", "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 c, vec2 at) { "
                                  "c = texelFetch(iChannel0, ivec2(at), 0).aaaa; }");
    expect_shell("raywalk check --run --size 99x99 tabs", 0, "probe --pixel 5,2 --pass buffer-a");
    shell("raywalk probe tabs --pixel 5,2 --pass buffer-a --json | grep -q '\"message\": "
          "\"sqrt(-5.5) gave NaN'");
    shell("raywalk probe tabs --pixel 5,2 | grep -q 'image.glsl:2:43: texelFetch(..., (5, 2), 0) "
          "gave NaN'");
    write_file("endless.glsl",
               "void mainImage(out vec4 c, vec2 at) { while (at.x > 0.0) c++; } // \033[2J");
    expect_shell("raywalk probe endless.glsl --loop-limit 99 >out; s=$?; grep -q 'did not end' out "
                 "&& ! grep -q $(printf '\\033') out && exit $s",
                 1, "never to end");
}

static void the_profile_finds_the_work(G_GNUC_UNUSED void **state) {
    static const char text[] =
        "#include <raywalk/noise.glsl>\n"
        "float heavy(float x, int turns) {\n"
        "    for (int i = 0; i < turns; i++)\n"
        "        x = noise(vec3(x));\n"
        "    return x;\n"
        "}\n"
        "void mainImage(out vec4 c, vec2 at) {\n"
        "    float unused = tan(at.x), steady = tan(iTime);\n"
        "    c = vec4(steady * heavy(at.x, at.y > 4.0 ? 10 * int(at.x) : 0));\n"
        "}\n";
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(text, 8, 8);
    g_autoptr(rw_profile) profile = rw_profile_create(&desc, &(rw_frame){0}, log);
    if (!profile) {
        give_up("%s", first_error(log, "the profile")->message);
    }
    assert_string_equal(profile->functions[0].name, "heavy");
    assert_true(profile->line_costs[3] > 0.9 * profile->cost && profile->line_costs[7] < 3);
    const float *costs = profile->pixel_costs;
    double sum = 0;
    for (size_t i = 0; i < 64; i++) {
        sum += costs[i];
    }
    assert_within(sum / 64, profile->cost, 1e-6);
    assert_true(costs[3] - costs[2] > 100 && costs[3] - costs[2] == costs[7] - costs[6] &&
                costs[63] < 100);
}

static void markup_stays_text_in_the_report(G_GNUC_UNUSED void **state) {
    write_file("<img src=x>'.glsl", "void mainImage(out vec4 c, vec2 at) { c = sin(at.xyxy); } // "
                                    "</table><script>alert(1)</script> \xFF\n");
    shell("raywalk profile ./*.glsl --size 8x8 -o report.html | grep -q '%%  mainImage'");
    g_autofree char *page = read_file("report.html");
    assert_true(g_utf8_validate(page, -1, NULL) && !strstr(page, "<script") &&
                !strstr(page, "<img src=x"));
    assert_contains(page, "&lt;/table&gt;&lt;script&gt;");
    assert_contains(page, "<h1>./&lt;img src=x&gt;");
    expect_printed("2", "grep -c 'data:image/png;base64,iVBOR' report.html");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_march_has_its_analytic_values),
                                       cmocka_unit_test(loops_say_how_they_ended),
                                       cmocka_unit_test(the_colour_is_the_rendered_one),
                                       cmocka_unit_test(a_fault_is_traced_to_its_first_line),
                                       cmocka_unit_test(planted_faults_are_found),
                                       cmocka_unit_test(the_examples_get_no_report),
                                       IN_SCRATCH_FOLDER(the_commands_show_it),
                                       cmocka_unit_test(the_profile_finds_the_work),
                                       IN_SCRATCH_FOLDER(markup_stays_text_in_the_report)};
    return RUN_TESTS(tests, argv);
}
