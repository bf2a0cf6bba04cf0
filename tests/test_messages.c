// Each fault gets its own message at its own place, and glslang agrees on what is a fault.
#include "support/support.h"

#include <string.h>

typedef struct {
    GString *text;
    uint32_t line, column;
} faulty_shader;

static faulty_shader expand_row(const char *row) {
    faulty_shader shader = {.text = g_string_new(NULL), .line = 1};
    if (g_str_has_prefix(row, "top: ")) {
        g_string_printf(shader.text, "%s\n", row + strlen("top: "));
    } else {
        g_string_printf(shader.text, "void f() {\n%s\n}\n", row);
    }
    g_string_replace(shader.text, "\\n", "\n", 0);
    for (const char *at = shader.text->str; *at != '`'; at++) {
        shader.line += *at == '\n';
        shader.column = *at == '\n' ? 0 : shader.column + 1;
    }
    shader.column++;
    g_string_replace(shader.text, "`", "", 1);
    return shader;
}

static bool glslang_accepts(const char *header, const char *text, const char *footer) {
    g_autofree char *whole = g_strconcat(header, text, footer, NULL);
    write_file("oracle.frag", whole);
    g_autoptr(outcome) result = run_shell("glslangValidator -l oracle.frag 2>&1");
    // Anything else means that it did not run.
    assert_true(result->status == 0 || strstr(result->out, "ERROR"));
    return result->status == 0;
}

static void check_row(const char *row, const char *words) {
    faulty_shader shader = expand_row(row);
    g_autoptr(GString) text = shader.text;
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(text->str, 0, 0);
    rw_check(&desc.shader, log);
    const rw_diagnostic *error = first_error(log, row);
    assert_contains(error->message, words);
    if (error->line != shader.line || error->column != shader.column) {
        give_up("%s: the caret is at %u:%u, not %u:%u", row, error->line, error->column,
                shader.line, shader.column);
    }
    // This tests the table itself. glslang sees recursion only in what main calls.
    if (tests_everything() &&
        glslang_accepts("#version 300 es\nprecision highp float;\n", text->str,
                        strstr(words, "itself") ? "void main() { f(); }\n" : "void main() {}\n")) {
        give_up("%s: glslang accepts this", row);
    }
}

static void faults_are_named_and_placed(G_GNUC_UNUSED void **state) {
    g_autofree char *table = read_file(PROJECT_FOLDER "/tests/cases/messages.txt");
    g_auto(GStrv) rows = g_strsplit(strstr(g_strchomp(table), "\n\n") + 2, "\n", -1);
    assert_true(glslang_accepts("#version 300 es\n", "", "void main() {}\n"));
    for (char **row = rows; *row; row++) {
        g_auto(GStrv) columns = g_strsplit(*row, " => ", 2);
        check_row(columns[0], columns[1]);
    }
}

static const char *const types[] = {"float", "int",   "uint",  "bool", "vec2", "vec3",
                                    "ivec2", "uvec3", "bvec2", "mat2", "mat3", "mat2x3"};

// Sets a flag for each line that glslang refuses. It goes on after an error.
static void find_refused_lines(const char *version, const char *lines, bool *is_refused,
                               size_t count) {
    g_autofree char *whole =
        g_strdup_printf("#version %s\nprecision highp float;\n#line 0\n%s", version, lines);
    write_file("oracle.frag", whole);
    g_autoptr(outcome) result = run_shell("glslangValidator -C oracle.frag 2>&1");
    for (const char *at = result->out; (at = strstr(at, "ERROR: 0:")); at++) {
        uint64_t line = g_ascii_strtoull(at + strlen("ERROR: 0:"), NULL, 10);
        assert_true(line < count);
        is_refused[line] = true;
    }
}

// Over every pair of types, we take all that GLSL ES 3.00 takes and nothing that 4.60 refuses.
static void compare_with_glslang(const char *expression) {
    enum {
        KINDS = G_N_ELEMENTS(types),
        PAIRS = KINDS * KINDS
    };
    g_autoptr(GString) lines = g_string_new(NULL);
    bool we_accept[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        g_autofree char *line = g_strdup_printf("void f%zu(%s a, %s b) { %s; }\n", i,
                                                types[i / KINDS], types[i % KINDS], expression);
        g_autoptr(rw_log) log = rw_log_create();
        // With an entry point, the scene library is not read each time.
        g_autofree char *whole = g_strconcat(line, "void mainImage(out vec4 c, vec2 p) {}", NULL);
        rw_renderer_desc desc = text_shader(whole, 0, 0);
        we_accept[i] = rw_check(&desc.shader, log);
        g_string_append(lines, line);
    }
    bool refused_in_es[PAIRS] = {false};
    bool refused_on_desktop[PAIRS] = {false};
    find_refused_lines("300 es", lines->str, refused_in_es, PAIRS);
    find_refused_lines("460", lines->str, refused_on_desktop, PAIRS);
    for (size_t i = 0; i < PAIRS; i++) {
        if (we_accept[i] ? refused_in_es[i] && refused_on_desktop[i] : !refused_in_es[i]) {
            give_up("we %s %s with %s a and %s b", we_accept[i] ? "accept" : "refuse", expression,
                    types[i / KINDS], types[i % KINDS]);
        }
    }
}

static void types_agree_with_glslang(G_GNUC_UNUSED void **state) {
    static const char *const expressions[] = {
        "a + b",
        "a * b",
        "a % b",
        "a << b",
        "a & b",
        "a < b",
        "a == b",
        "a && b",
        "a = b",
        "a *= b",
        "a >>= b",
        "a[b]",
        "true ? a : b",
        "-a, ~b",
        "a++, !b",
        "vec3(a, b)",
        "mat2(a, b)",
        "mat3(a), uvec2(b)",
        "min(a, b)",
        "mod(a, b)",
        "step(a, b)",
        "mix(a, a, b)",
        "clamp(a, b, b)",
        "dot(a, b)",
        "lessThan(a, b)",
        "equal(a, b)",
        "abs(a), any(b)",
        "outerProduct(a, b)",
        "inverse(a), transpose(b)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expressions); i += tests_everything() ? 1 : 3) {
        compare_with_glslang(expressions[i]);
    }
}

static void caret_counts_cells_and_text_stays_text(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader("\t/* 光 \033[2J \xFF */ float x = y;", 0, 0);
    assert_false(rw_check(&desc.shader, log));
    assert_string_equal(first_error(log, "wide")->excerpt,
                        "    /* 光 \uFFFD[2J \uFFFD */ float x = y;");
    assert_int_equal(first_error(log, "wide")->caret, strlen("    /* WW ?[2J ? */ float x = "));
}

static void fault_in_a_macro_shows_the_macro(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader("#define BAD 1.0 + \\\n  missing\nfloat x = BAD;", 0, 0);
    assert_false(rw_check(&desc.shader, log));
    assert_int_equal(rw_log_count(log), 2);
    assert_int_equal(rw_log_entry(log, 1)->severity, RW_SEVERITY_NOTE);
    assert_string_equal(rw_log_entry(log, 1)->excerpt, "  missing");
}

static void wrong_entry_points_are_explained(G_GNUC_UNUSED void **state) {
    static const char *const rows[][2] = {
        {"void mainImage(out vec3 c, vec2 p) {}",
         "must be defined as void mainImage(out vec4 fragColor, in vec2 fragCoord)"},
        {"void mainImage(vec4 c, vec2 p) {}", "must be 'out'"},
        {"void mainimage(out vec4 c, vec2 p) {}", "did you mean to call this 'mainImage'?"},
        {"int main() { return 0; }", "main must be declared as 'void main()'"},
        {"float f(); void main() { f(); }", "'f' is declared on line 1, but never defined"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(rw_log) log = rw_log_create();
        rw_renderer_desc desc = text_shader(rows[i][0], 0, 0);
        assert_null(rw_renderer_create(&desc, log));
        assert_contains(first_error(log, rows[i][0])->message, rows[i][1]);
        assert_string_equal(first_error(log, rows[i][0])->excerpt, rows[i][0]);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(faults_are_named_and_placed),
        IN_SCRATCH_FOLDER(types_agree_with_glslang),
        cmocka_unit_test(caret_counts_cells_and_text_stays_text),
        cmocka_unit_test(fault_in_a_macro_shows_the_macro),
        cmocka_unit_test(wrong_entry_points_are_explained),
    };
    return RUN_TESTS(tests, argv);
}
