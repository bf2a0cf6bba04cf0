// A learner's slips: each is named, with its line, and with nothing that only follows from it.
#include "raywalk/inspect.h"
#include "support/media.h"

#define MISTAKES PROJECT_FOLDER "/tests/cases/mistakes/"

static bool names_line(const char *said, const char *line) {
    g_autofree char *place = g_strdup_printf(".glsl:%s:", line);
    return strstr(said, place) != NULL;
}

static void each_row_is_told(G_GNUC_UNUSED void **state) {
    g_autofree char *table = read_file(MISTAKES "EXPECTED.tsv");
    g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
    assert_int_equal(g_strv_length(rows), 8);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) columns = g_strsplit(*row, "\t", -1);
        g_auto(GStrv) wanted = g_strsplit(columns[1], ",", -1);
        g_autofree char *line =
            g_strdup_printf("raywalk check --run --size 64x36 '" MISTAKES "%s'", columns[0]);
        g_autoptr(outcome) result = run_shell(line);
        for (char **each = wanted; *each && **each != '-'; each++) {
            g_auto(GStrv) either = g_strsplit(*each, "|", -1);
            if (!names_line(result->err, either[0]) &&
                !(either[1] && names_line(result->err, either[1]))) {
                give_up("%s does not name line %s:\n%s", columns[0], *each, result->err);
            }
        }
        assert_contains(result->err, g_str_equal(columns[2], "-") ? columns[0] : columns[2]);
    }
    shell("raywalk check --run --size 64x36 '" MISTAKES "right.glsl'");
    shell("raywalk check --run --size 64x36 --step-scale 0.35 '" MISTAKES "twist-overshoots.glsl'");
}

static char *edited(const char *const *changes) {
    g_autofree char *right = read_file(MISTAKES "right.glsl");
    GString *text = g_string_new(right);
    for (; *changes; changes += 2) {
        assert_int_equal(g_string_replace(text, changes[0], changes[1], 1), 1);
    }
    return g_string_free(text, FALSE);
}

// As "line: message", one on each line.
static char *list(const rw_log *log, rw_severity severity) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < rw_log_count(log); i++) {
        const rw_diagnostic *entry = rw_log_entry(log, i);
        if (entry->severity == severity) {
            g_string_append_printf(text, "%u: %s\n", entry->line, entry->message);
        }
    }
    return g_string_free(text, FALSE);
}

static void other_slips_are_explained(G_GNUC_UNUSED void **state) {
    static const char *const slips[][3] = {
        {"        col =", "        vec3 col =", "35: this declares a new 'col', which hides"},
        {"hit = true", "bool hit = true", "26: this declares a new 'hit'"},
        {"t += d;\n        if (t > 30", "float t = t + d;\n        if (t > 30",
         "27: this declares"},
        {"        col =", "        col *=", "30: the 0 comes from here"},
        {"i < 100", "i > 100", "24: this test never passes"},
        {"0.0, 3.0)", "0.0, 0.5)", "26: this test always passes"},
        {"dot(n, l)", "-abs(dot(n, l))",
         "35: this is always 0, since what it limits only goes from -"},
        {"    fragColor", "    col = vec3(0);\n    fragColor",
         "35: the value that 'col' gets here is always replaced on line 37"},
        {"vec4(col,", "vec4(col * 255.0 + 2.0,", "37: the colour goes from 2 to"},
        {"vec4(col,", "vec4(col * iTime,", "37: this depends on the time"},
        {"vec4(col,", "vec4(col * float(int(t) / 100),", "37: this is always 0, since dividing"},
        {"-1.5", "-3 / 2",
         "21: -3 / 2 is -1, since dividing whole numbers drops the fraction; write -3.0 / 2.0"},
        {"return min(len", "return 3.0 * min(len", "1: 'map' is more than the distance"}};
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autofree char *text = edited((const char *const[]){slips[i][0], slips[i][1], NULL});
        g_autoptr(rw_log) log = rw_log_create();
        rw_renderer_desc desc = text_shader(text, 16, 9);
        desc.device = RW_DEVICE_INTERP;
        assert_true(rw_find_mistakes(&desc, &(rw_frame){0}, log));
        g_autofree char *notes = list(log, RW_SEVERITY_NOTE);
        assert_contains(notes, slips[i][2]);
    }
}

static void independent_errors_are_told_once(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *lines;
        const char *changes[7];
    } cases[] = {
        {"9 20 33",
         {"t = 0.0;", "t = 0.0", "0.0, 3.0);", "0.0, 3.0;", "normalAt(p);", "normalAt(q);"}},
        {"1 22 30",
         {"map(vec3", "map(vex3", "    float t = 0.0;\n    bool", "    flaot t = 0.0;\n    bool",
          "vec3 col", "vec2 col"}},
        {"10 26 35",
         {"        if (t > 10.0) break;\n    }", "        if (t > 10.0) break;\n",
          "if (d < 0.001) { hit", "if (d = 0.001) { hit", "l), 0.0)", "l))"}},
        {"5 31 34",
         {"vec2(0.001, 0.0)", "vec2(0.001 0.0)", "if (hit) {", "if (hit)", "-1.0, 2.0, 2.0",
          "-1.0, 2.0"}},
        {"21 21", {"normalize(vec3(uv,", "normalise(vec3(vu,"}},
        {"2 3",
         {"    return min(length(p) - 1.0, p.y + 1.0);\n}",
          "    return min(length(p) - ) ) ( 1.0, p.y @ 1.0);\n} int x = 1.5;"}}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = edited(cases[i].changes);
        g_autoptr(rw_log) log = rw_log_create();
        assert_false(rw_check(&(rw_shader_desc){.text = text}, log));
        g_autoptr(GString) lines = g_string_new(NULL);
        for (uint32_t line = 0; line < 40; line++) {
            for (size_t at = 0; at < rw_log_count(log); at++) {
                if (rw_log_entry(log, at)->line == line) {
                    g_string_append_printf(lines, "%s%u", lines->len ? " " : "", line);
                }
            }
        }
        if (!g_str_equal(lines->str, cases[i].lines)) {
            give_up("the lines should be %s:\n%s", cases[i].lines, list(log, RW_SEVERITY_ERROR));
        }
    }
}

// Whatever is struck out, checking ends, with an error or none, and says little.
static void any_small_damage_is_survived(G_GNUC_UNUSED void **state) {
    g_autofree char *right = read_file(MISTAKES "right.glsl");
    g_autoptr(GRand) chance = g_rand_new_with_seed(1);
    size_t refused = 0;
    size_t errors = 0;
    for (int round = 0; round < (tests_everything() ? 1500 : 150); round++) {
        g_autoptr(GString) text = g_string_new(right);
        for (int cut = 0; cut < 3; cut++) {
            g_string_erase(text, g_rand_int_range(chance, 0, (int)text->len - 4),
                           g_rand_int_range(chance, 1, 4));
        }
        g_autoptr(rw_log) log = rw_log_create();
        refused += !rw_check(&(rw_shader_desc){.text = text->str}, log);
        errors += rw_log_count(log);
    }
    assert_true(refused > 100 && errors > 3 * refused / 2 && errors < 3 * refused);
}

static void messages_say_what_to_write(G_GNUC_UNUSED void **state) {
    write_file("a.glsl", "#define SIZE 2.0\n#define TWICE(x) (x + x)\n"
                         "void mainImage(out vec4 c, vec2 at) {\n"
                         "    float3 a = vec3(lerp(0.0, size, PI));\n"
                         "    vec3 b = at * 2.0; c.x = TWICE(1.0, 2.0);\n}\n");
    static const char *const parts[] = {"in GLSL, write 'vec3'", "in GLSL, write 'mix'",
                                        "did you mean 'SIZE'?",  "const float PI = 3.14159265;",
                                        "takes 1 argument",      "\n             ^~~~~~~~\n"};
    g_autoptr(outcome) result = run_shell("raywalk check a.glsl --json");
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        assert_contains(result->err, parts[i]);
    }
    assert_contains(result->out, "\"end_column\": 22");
    write_file("b.glsl", "void mainImage(out vec4 c, vec2 at) { c = vec4(pow(at.x, 2) * -3); }");
    expect_shell("raywalk check --portable b.glsl", 0, "by themselves; write 2.0");
    expect_shell("raywalk check --portable b.glsl", 0, "by themselves; write -3.0");
    expect_shell("for i in $(seq 30); do echo \"int a$i = b$i;\"; done | raywalk check -", 1,
                 "the rest is not checked");
}

static void render_notes_a_flat_picture(G_GNUC_UNUSED void **state) {
    g_autoptr(outcome) flat =
        run_shell("raywalk render --strict --size 8x8 '" MISTAKES "looks-away.glsl'");
    g_autoptr(outcome) right = run_shell("raywalk render --size 8x8 '" MISTAKES "right.glsl'");
    assert_true(flat->says_flat && flat->status == 0 && !right->says_flat);
    expect_shell("raywalk render --strict --size 8x8 '" MISTAKES "entry-misspelt.glsl'", 0,
                 "did you mean to call it 'mainImage'?");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_row_is_told),
                                       cmocka_unit_test(other_slips_are_explained),
                                       cmocka_unit_test(independent_errors_are_told_once),
                                       cmocka_unit_test(any_small_damage_is_survived),
                                       IN_SCRATCH_FOLDER(messages_say_what_to_write),
                                       IN_SCRATCH_FOLDER(render_notes_a_flat_picture)};
    return RUN_TESTS(tests, argv);
}
