// Each pass turns the IR of tests/cases/passes into what is written after it. And between the two
// stages, built-in functions can be recognised.
#include "ir/idioms.h"
#include "ir/passes/passes.h"
#include "render/shader.h"
#include "support/ir_text.h"
#include "support/support.h"

#include <string.h>

#define DIVIDER "\n=== after\n"

static const rw_ir_target gpu = {
    .name = "test", .has_fma = true, .has_math = true, .is_gpu = true, .turn_limit = 100};

static void run_pass(rw_ir_module *module, const char *name) {
    rw_ir_outlines outlines = {.splits_eagerly = true, .narrows_eagerly = true};
    const rw_ir_options eagerly = {.skipping = RW_SAVING_EAGER, .pruning = RW_SAVING_EAGER};
    module->most_nodes = SIZE_MAX;
#define RUN(pass, ...) (void)(g_str_equal(name, #pass) && rw_ir_##pass(__VA_ARGS__));
#define RUN_PLAIN(pass) RUN(pass, module)
#define RUN_FOR_TARGET(pass) RUN(pass, module, &gpu)
#define RUN_OUTLINING(pass) RUN(pass, module, &outlines)
#define RUN_SAVING(pass) RUN(pass, module, &gpu, &eagerly)
    RW_IR_PASSES(RUN_PLAIN)
    RW_IR_SAVING_PASSES(RUN_SAVING)
    RW_IR_TARGET_PASSES(RUN_FOR_TARGET)
    RW_IR_OUTLINING_PASSES(RUN_OUTLINING)
}

static void assert_valid(rw_ir_module *module, const char *what) {
    if (rw_ir_validate(module)) {
        give_up("%s: %s", what, rw_ir_validate(module));
    }
}

static void the_pass_gives_what_is_written(void **state) {
    g_autofree char *path =
        g_strdup_printf(PROJECT_FOLDER "/tests/cases/passes/%s.ir", (const char *)*state);
    g_autofree char *text = read_file(path);
    g_auto(GStrv) halves = g_strsplit(text, DIVIDER, 2);
    rw_arena *arena = rw_arena_create();
    rw_ir_module *module = read_ir(arena, halves[0]);
    g_autoptr(GString) before = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    assert_valid(module, "before");
    rw_ir_print(module, before);
    run_pass(module, *state);
    assert_valid(module, "after");
    rw_ir_print(module, after);
    rw_arena_destroy(arena);
    assert_string_not_equal(before->str, after->str);
    g_string_truncate(after, after->len - 1);
    if (g_strcmp0(halves[1], after->str) != 0) {
        g_printerr(DIVIDER "%s", after->str);
        give_up("[%s should end with that]", path);
    }
}

// The kind of the value that `float f(vec3 p, float k)` returns, and how many arguments it has.
static rw_ir_idiom idiom_of(const char *value, bool contracts) {
    g_autofree char *text = g_strdup_printf("float f(vec3 p, float k) { return %s; }", value);
    const rw_shader_desc shader = {.text = text};
    rw_arena *arena = rw_arena_create();
    rw_project *project = rw_load_project(arena, &shader, NULL);
    rw_program *program = rw_compile_pass(
        project,
        &(rw_pass_request){.shader = &shader, .function = &(rw_function_request){.name = "f"}},
        NULL);
    assert_non_null(program);
    rw_ir_optimize(program->module, &(rw_ir_options){.contracts = contracts});
    rw_ir_idiom found =
        rw_ir_find_idiom(rw_ir_operand(rw_ir_body(program->module->entry->body)->last, 0));
    for (uint32_t i = 0; i < found.count; i++) {
        const rw_ir_node *argument = found.arguments[i].value;
        found.arguments[i].number +=
            argument && argument->op == RW_OP_PARAMETER ? 100.0F + (float)argument->index : 0;
    }
    rw_arena_destroy(arena);
    return found;
}

static void built_in_functions_are_recognised_between_the_stages(G_GNUC_UNUSED void **state) {
    enum {
        X = 100,
        Y,
        Z,
        K
    }; // the parameters, and 0 for any other value
    static const struct {
        const char *value;
        rw_ir_idiom_kind kind;
        float arguments[RW_MOST_IDIOM_ARGUMENTS];
    } rows[] = {
        {"mix(p.x, p.y, k)", RW_IDIOM_MIX, {X, Y, K}},
        {"mix(2.0, p.y, k)", RW_IDIOM_MIX, {2, Y, K}},
        {"mix(p.x, -3.0, k)", RW_IDIOM_MIX, {X, -3, K}},
        {"mix(1.0, p.z, k)", RW_IDIOM_MIX, {1, Z, K}},
        {"mix(p.x, 1.0, k)", RW_IDIOM_MIX, {X, 1, K}},
        {"mod(p.x, k)", RW_IDIOM_MOD, {X, K}},
        {"mod(p.y, 2.0)", RW_IDIOM_MOD, {Y, 2}},
        {"mod(p.y, -7.0)", RW_IDIOM_MOD, {Y, -7}},
        {"mod(p.y, 1.0)", RW_IDIOM_MOD, {Y, 1}},
        {"p.x - k * floor(p.x / k)", RW_IDIOM_MOD, {X, K}},
        {"smoothstep(0.0, 1.0, k)", RW_IDIOM_SMOOTHSTEP, {K}},
        {"smoothstep(p.x, p.y, k)", RW_IDIOM_SMOOTHSTEP, {0}},
        {"length(vec4(p, k))", RW_IDIOM_LENGTH, {X, Y, Z, K}},
        {"length(vec3(p.xz, 3.0))", RW_IDIOM_LENGTH, {X, Z, 3}},
        {"p.x - k * floor(p.y / k)", RW_IDIOM_NONE, {0}},
        {"p.x - k * p.z + k * p.y", RW_IDIOM_NONE, {0}},
        {"sqrt(p.x * p.x - p.y * p.y)", RW_IDIOM_NONE, {0}},
        {"k * k * (3.0 - 2.0 * k)", RW_IDIOM_NONE, {0}},
    };
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(rows); i++) {
        rw_ir_idiom found = idiom_of(rows[i / 2].value, i % 2);
        // The components of a length come in any order.
        float balance = 0;
        for (uint32_t at = 0; at < RW_MOST_IDIOM_ARGUMENTS; at++) {
            float miss = found.arguments[at].number - rows[i / 2].arguments[at];
            balance += found.kind == RW_IDIOM_LENGTH ? miss : miss * miss;
        }
        if (found.kind != rows[i / 2].kind || balance != 0) {
            give_up("%s, %s, is taken for idiom %u", rows[i / 2].value,
                    i % 2 ? "fused" : "not fused", found.kind);
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
#define ADD(pass) add_named_test(tests, #pass, the_pass_gives_what_is_written);
    RW_IR_PASSES(ADD)
    RW_IR_SAVING_PASSES(ADD)
    RW_IR_TARGET_PASSES(ADD)
    RW_IR_OUTLINING_PASSES(ADD)
    add_named_test(tests, "idioms", built_in_functions_are_recognised_between_the_stages);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
