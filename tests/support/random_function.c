#include "support/random_function.h"

enum {
    FUNCTIONS = 3
};

// In these, # is any value, and @ a function that is defined earlier. Each keeps values near 1 so.
static const char *const leaves[] = {"p.x", "p.y", "p.z",    "a",
                                     "b",   "0.7", "shared", "kept[int(abs(a) * 3.0) % 5]"};
static const char *const operations[] = {"(# + #) * 0.6",
                                         "(# - #) * 0.6",
                                         "# * # * 0.7",
                                         "# / (1.5 + sin(#))",
                                         "sin(2.0 * #)",
                                         "cos(#)",
                                         "tan(0.7 * sin(#))",
                                         "abs(#)",
                                         "-(#)",
                                         "min(#, #)",
                                         "max(#, #)",
                                         "clamp(#, -0.5, 0.5)",
                                         "mix(#, #, 0.5 + 0.5 * sin(#))",
                                         "smoothstep(-1.0, 1.0, #)",
                                         "mod(#, 0.9)",
                                         "fract(#)",
                                         "floor(#) * 0.3",
                                         "sqrt(1.1 + sin(#))",
                                         "inversesqrt(1.5 + sin(#))",
                                         "exp(sin(#)) * 0.5",
                                         "log(1.5 + sin(#))",
                                         "pow(1.5 + sin(#), sin(#))",
                                         "acos(0.8 * sin(#)) * 0.5",
                                         "asin(0.8 * sin(#))",
                                         "atan(#, 1.5 + sin(#))",
                                         "tanh(#)",
                                         "length(vec3(#, #, 0.5))",
                                         "length(max(vec2(#, #), 0.0)) * 0.5",
                                         "normalize(vec3(#, #, 1.0)).x",
                                         "(# < # ? # : #)",
                                         "@(vec3(#, p.yx), b)"};
static const char loop[] = "for (int i = iFrame; i < 2 + int(min(abs(p.z), 9.0)); i++) "
                           "{ $ if (a > 0.8) break; a = 0.5 * a + 0.4 * sin(#); }";
static const char *const statements[] = {"a = #;",
                                         "b = #;",
                                         "p.xy = vec2(#, p.x);",
                                         "shared = #;",
                                         "kept[int(abs(b) * 3.0) % 5] = #;",
                                         "if (# < #) { $ } else { $ }",
                                         "if (# > 0.9) { return #; }",
                                         loop};

typedef struct {
    GRand *random;
    GString *text;
    int32_t function; // the number of the one that is being written
} author;

#define PICK(list) (list)[g_rand_int_range(state->random, 0, G_N_ELEMENTS(list))]

static void write_form(author *state, const char *form, int32_t depth) {
    for (; *form; form++) {
        if (*form == '#') {
            g_string_append_c(state->text, '(');
            write_form(state, depth > 0 ? PICK(operations) : PICK(leaves), depth - 1);
            g_string_append_c(state->text, ')');
        } else if (*form == '$') {
            write_form(state, depth > 0 ? PICK(statements) : statements[0], depth - 1);
        } else if (*form == '@') {
            g_string_append_printf(state->text, "f%d",
                                   g_rand_int_range(state->random, 0, state->function));
        } else {
            g_string_append_c(state->text, *form);
        }
    }
}

char *random_function(GRand *random) {
    author state = {
        random,
        g_string_new(
            "float shared;\nfloat f0(vec3 p, inout float b) { b *= 0.9; return p.x * p.y; }\n"),
        1};
    for (; state.function <= FUNCTIONS; state.function++) {
        g_string_append_printf(
            state.text, "float f%d(vec3 p, inout float b) {\nfloat a = p.x - p.z, kept[5];\n",
            state.function);
        write_form(&state, "$\n$\n$\nreturn # + 0.3 * (a + b);\n}\n", 3);
    }
    g_string_append_printf(
        state.text,
        "float map(vec3 p) { float b = p.y; return f%d(p, b) + f1(p.zxy, b) + shared; }\n",
        FUNCTIONS);
    return g_string_free(state.text, FALSE);
}
