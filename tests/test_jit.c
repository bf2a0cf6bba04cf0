// What is particular to the JIT: it runs no code that LLVM's verifier refuses, and it flushes
// denormals without leaving that mode behind.
#include "cpu/jit/jit.h"
#include "ir/passes/passes.h"
#include "render/shader.h"
#include "support/support.h"

#include <float.h>

// The instruction set names another intrinsic for turning floats into integers.
static void expect_refusal(const char *intrinsic, const char *words) {
    rw_instruction_set changed = *rw_instruction_set_at(0);
    changed.has_avx512 = false;
    changed.truncate = intrinsic;
    rw_renderer_desc desc =
        text_shader("void mainImage(out vec4 c, vec2 p) { c.r = float(int(p.x) & 5); }", 1, 1);
    rw_arena *arena = rw_arena_create();
    g_autoptr(rw_log) log = rw_log_create();
    rw_project *project = rw_load_project(arena, &desc.shader, log);
    assert_non_null(project);
    rw_program *program = rw_compile_pass(project, &(rw_pass_request){.shader = &desc.shader}, log);
    assert_non_null(program);
    rw_ir_optimize(program->module, &(rw_ir_options){0});
    rw_ir_lower(program->module, &(rw_ir_target){.name = "generic"}, &(rw_ir_options){0});
    assert_null(rw_jit_compile(
        program->module, &(rw_jit_desc){.instructions = &changed, .width = changed.lanes}, log));
    assert_contains(first_error(log, intrinsic)->message, "verifier of LLVM");
    assert_contains(first_error(log, intrinsic)->message, words);
    rw_arena_destroy(arena);
}

static void an_intrinsic_with_other_arguments_is_refused(G_GNUC_UNUSED void **state) {
    expect_refusal("llvm.x86.avx2.permd", "number of arguments");
}

static void an_unknown_intrinsic_is_refused(G_GNUC_UNUSED void **state) {
    expect_refusal("llvm.no.such.thing", "refuses the code");
}

static void denormals_are_flushed_only_while_drawing(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(
        "void mainImage(out vec4 c, vec2 p) { c.g = float(floatBitsToInt(1.5e-38 * p.x) != 0); }",
        1, 1);
    desc.threads = 1;
    g_autoptr(rw_picture) flushed = draw(desc, (rw_frame){0});
    assert_int_equal(flushed->pixels->green, 0);
    volatile float least = FLT_MIN;
    assert_true(least / 2 > 0);
    desc.debug = "denormals";
    g_autoptr(rw_picture) kept = draw(desc, (rw_frame){0});
    assert_int_equal(kept->pixels->green, UINT8_MAX);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_intrinsic_with_other_arguments_is_refused),
        cmocka_unit_test(an_unknown_intrinsic_is_refused),
        cmocka_unit_test(denormals_are_flushed_only_while_drawing),
    };
    return RUN_TESTS(tests, argv);
}
