// A grammar: in a rule's forms, $ and a letter stand for a random form of that rule.
#include "support/random_program.h"

#include <glib.h>
#include <stdbool.h>

enum {
    FUNCTIONS = 3,
    DEEPEST_EXPRESSION = 3,
    DEEPEST_STATEMENT = 3,
    MOST_CALLS = 3
};

typedef struct {
    GRand *random;
    GString *text;
    arithmetic kind;
    uint32_t function; // being written; it may call the earlier ones
    uint32_t calls, loops, expression_depth, statement_depth;
} writer;

#define FORMS(...)                                                                                 \
    (const char *const[]) {                                                                        \
        __VA_ARGS__, NULL                                                                          \
    }

static const char *const *const int_places =
    FORMS("a", "b", "c", "total", "list[$I & 3]", "list[2]", "pair.whole.x",
          "pair.whole[$I + total]", "ledger[($I + total) % 70]", "list[$K]");
static const char *const *const int_leaves =
    FORMS("a", "b", "c", "total", "pixel.x", "pixel.y", "iFrame", "$K", "$K", "0", "1", "-1", "3",
          "7", "100", "(-2147483647 - 1)");
static const char *const *const ints = FORMS(
    "$P", "$P", "($I + $I)", "($I - $I)", "($I * $I)", "($I / $I)", "($I % $I)", "($I ^ $I)",
    "($I & $I)", "($I | $I)", "($I << $I)", "($I >> $I)", "int(uint($I) >> $I)",
    "int(uint($I) / uint($I))", "int(uint($I) % uint($I))", "min($I, $I)",
    "int(max(uint($I), uint($I)))", "abs($I)", "sign($I)", "(~$I)", "($B ? $I : $I)",
    "($B ? $I : $B ? $I : $I)", "int($F)", "int(uint($F))", "int($B)", "table[$I + total]", "$C");
static const char *const *const bool_leaves =
    FORMS("(pixel.x % 2 == 0)", "(pixel.y > 2)", "(pixel.x < pixel.y)", "(iFrame > 1)",
          "(iFrame > 5)", "pair.flag", "true", "false");
static const char *const *const bools =
    FORMS("($I < $I)", "($I == $I)", "(($I & 1) == 0)", "(uint($I) >= uint($I))", "($F < $F)",
          "($F >= $F)", "($F != $F)", "($B && $B)", "($B || $B)", "($B ^^ $B)", "(!$B)",
          "($B && ++$P > 2)");
static const char *const *const float_leaves =
    FORMS("u", "pair.part", "float(pixel.x)", "float(pixel.y)", "float(iFrame)", "0.0", "1.0",
          "-2.0", "5.0");
static const char *const *const exact_floats = FORMS(
    "($F + $F)", "($F - $F)", "mod($F * $F + $F, 16.0)", "min($F, $F)", "max($F, $F)", "abs($F)",
    "floor($F / 4.0)", "float($I & 15)", "dFdx($F)", "dFdy($F)", "step($F, $F)", "($B ? $F : $F)");
static const char *const *const rounded_floats = FORMS(
    "($F + $F)", "($F - $F)", "($F * $F + $F)", "($F / $F)", "($F * 0.37)", "($F / 3.0)", "(- $F)",
    "min($F, $F)", "max($F, $F)", "clamp($F, -1.0, $F)", "sin($F)", "cos($F)", "tan($F)", "exp($F)",
    "log($F)", "sqrt($F)", "pow($F, $F)", "pow($F, 5.0)", "atan($F, $F)", "acos($F)", "tanh($F)",
    "fract($F)", "round($F)", "ceil($F)", "trunc($F)", "mix($F, $F, $F)", "smoothstep($F, $F, $F)",
    "float($I)", "float(uint($I))", "fwidth($F)", "normalize(vec2($F, $F)).y", "($B ? $F : $F)");
static const char *const *const plain_statements =
    FORMS("$P = $I;", "$P += $I;", "$P ^= $I;", "$P++;", "total = total * 31 + $I;", "u = $U;",
          "pair.part = $U;", "pair.flag = $B;", "pair.whole.yx = ivec2($I, $I);",
          "list = int[]($I, a, b, $I);",
          "{ int fresh[3]; fresh[($I + total) & 3] += $I; b += fresh[1]; }",
          "{ int copy[70] = ledger; copy[$I & 63] = $I; a += int(copy == ledger) + copy[5]; }",
          "c += $C;", "if ($B) $J", "if ($B) { $P = $I; $J }");
static const char *const *const nesting_statements = FORMS(
    "if ($B) { $S }", "if ($B) { $S } else { $S }", "if ($B) { $S $J } else { $S }",
    "if ($B) { $S } else if ($B) { $S } else { $S $J }", "if ($B) $J else $J", "$L", "$L", "$L",
    "$L", "switch ($I & 3) { case 0: $S case 1: $S break; default: if ($B) break; $S case 2: $S }");
// # is the loop's own counter.
static const char *const *const loops =
    FORMS("for (int # = 0; # < 3; #++) { $S }",
          "for (int # = 0; # < (pixel.x + pixel.y) % 4; #++) { $S }",
          "for (int # = min(iFrame, 0); # < 2 && $B; #++) { $S }",
          "{ int # = $I & 3; while (#-- > 0) { $S } }",
          "{ int # = 0; do { $S } while (++# < ($I & 3)); }",
          "for (int # = 0;; #++) { if (# > (pixel.x & 1) + 1) break; $S }");

static uint32_t below(writer *state, uint32_t limit) {
    return (uint32_t)g_rand_int_range(state->random, 0, (gint32)limit);
}

static void write_rule(writer *state, char rule);

static void write_form(writer *state, const char *form) {
    for (; *form; form++) {
        if (*form == '$') {
            write_rule(state, *++form);
        } else if (*form == '#') {
            g_string_append_printf(state->text, "k%u", state->loops);
        } else {
            g_string_append_c(state->text, *form);
        }
    }
}

static void write_one_of(writer *state, const char *const *forms) {
    write_form(state, forms[below(state, g_strv_length((char **)forms))]);
}

static void write_expression(writer *state, const char *const *leaves, const char *const *forms) {
    bool is_leaf = below(state, DEEPEST_EXPRESSION) < state->expression_depth;
    state->expression_depth++;
    write_one_of(state, is_leaf ? leaves : forms);
    state->expression_depth--;
}

static void write_statements(writer *state) {
    for (uint32_t count = 1 + below(state, 2); count > 0; count--) {
        bool nests = below(state, DEEPEST_STATEMENT + 1) > state->statement_depth;
        state->statement_depth++;
        write_one_of(state, nests ? nesting_statements : plain_statements);
        state->statement_depth--;
        g_string_append_c(state->text, '\n');
    }
}

static void write_call(writer *state) {
    if (state->function == 0 || state->loops > 1 || state->calls == MOST_CALLS) {
        write_rule(state, 'K');
        return;
    }
    state->calls++;
    g_string_append_printf(state->text, "function%u", below(state, state->function));
    write_form(state, "($I, $P, $P, $U)");
}

static void write_counter(writer *state) {
    // An inner counter may not be declared yet in its own head. For the first, a global stands in.
    if (state->loops > 1) {
        g_string_append_printf(state->text, "k%u", 1 + below(state, state->loops - 1));
    } else {
        g_string_append(state->text, state->loops ? "k1" : "2");
    }
}

static void write_rule(writer *state, char rule) {
    switch (rule) {
    case 'I':
        write_expression(state, int_leaves, ints);
        break;
    case 'B':
        write_expression(state, bool_leaves, bools);
        break;
    case 'F':
        write_expression(state, float_leaves,
                         state->kind == ARITHMETIC_EXACT ? exact_floats : rounded_floats);
        break;
    case 'U':
        write_form(state, state->kind == ARITHMETIC_EXACT ? "mod($F, 16.0)" : "$F");
        break;
    case 'P':
        write_one_of(state, int_places);
        break;
    case 'K':
        write_counter(state);
        break;
    case 'C':
        write_call(state);
        break;
    case 'S':
        write_statements(state);
        break;
    case 'J':
        write_one_of(state, state->loops
                                ? FORMS("break;", "break;", "continue;", "continue;", "return $I;")
                                : FORMS("return $I;", "c--;", "b++;"));
        break;
    default:
        state->loops++;
        write_one_of(state, loops);
        state->loops--;
    }
}

static const char prologue[] =
    "struct Pair { ivec2 whole; float part; bool flag; };\n"
    "const int table[5] = int[](3, -8, 21, 0, 77);\n"
    "ivec2 pixel; int total, ledger[70], k1; Pair pair;\n"
    "int bits(float v) { return isnan(v) || v == 0.0 ? 0 : floatBitsToInt(v); }\n";

static const char epilogue[] =
    "    for (int i = 0; i < 70; i++) sum = sum * 33 + ledger[i];\n"
    "    sum += total * 7 + pair.whole.x * 11 + pair.whole.y * 13 + bits(pair.part);\n"
    "    uint mixed = uint(sum + b * 17 + c * 19 + int(pair.flag)) * 0x9E3779B1u;\n"
    "    colour = vec4(uvec4(mixed) >> uvec4(8, 16, 24, 0) & 255u) / 255.0;\n"
    "}\n";

char *random_program(uint32_t seed, arithmetic kind) {
    writer state = {
        .random = g_rand_new_with_seed(seed), .text = g_string_new(prologue), .kind = kind};
    for (; state.function < FUNCTIONS; state.function++) {
        state.calls = 0;
        g_string_append_printf(state.text,
                               "int function%u(int a, inout int b, out int c, float u) {\n",
                               state.function);
        write_form(&state, "int list[4];\n$S$Sreturn a + list[0] + list[3] + bits(u);\n}\n");
    }
    g_string_append(state.text, "void mainImage(out vec4 colour, vec2 at) {\n    pixel = "
                                "ivec2(at);\n    int b = pixel.y, c, sum;\n");
    for (uint32_t i = 0; i < FUNCTIONS; i++) {
        g_string_append_printf(state.text,
                               "    sum = sum * 33 + function%u(pixel.x, b, c, %u.0);\n", i, i);
    }
    g_rand_free(state.random);
    return g_string_free(g_string_append(state.text, epilogue), FALSE);
}
