// Ranges hold every value: those of single operations, of the analysis, and of a function on boxes.
#include "interp/interp.h"
#include "ir/passes/passes.h"
#include "ir/ranges/analysis.h"
#include "render/shader.h"
#include "support/random_function.h"
#include "support/support.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool holds(rw_ir_range range, rw_word value) {
    if (range.low.type == RW_IR_FLOAT) {
        return !isnan(range.low.number.f) && !isnan(range.high.number.f) &&
               (isnan(value.f) ? range.may_be_nan.number.u != 0
                               : range.low.number.f <= value.f && value.f <= range.high.number.f);
    }
    return range.low.type == RW_IR_INT
               ? range.low.number.i <= value.i && value.i <= range.high.number.i
               : range.low.number.u <= value.u && value.u <= range.high.number.u;
}

static rw_word random_word(GRand *random, rw_ir_type type) {
    static const float floats[] = {0,       -0.0F,    1,   0.5F, 2,  FLT_MAX,
                                   FLT_MIN, INFINITY, NAN, 3e9F, 128};
    static const int32_t ints[] = {0, 1, 2, 31, 1 << 15, 1 << 30, INT32_MAX, INT32_MIN};
    int32_t kind = g_rand_int_range(random, 0, 4);
    bool is_negative = g_rand_boolean(random);
    if (type == RW_IR_BOOL) {
        return (rw_word){is_negative ? RW_IR_TRUE : 0};
    }
    if (type == RW_IR_INT) {
        uint32_t size = kind ? g_rand_int(random) >> g_rand_int_range(random, 0, 32)
                             : (uint32_t)ints[g_rand_int_range(random, 0, G_N_ELEMENTS(ints))];
        return (rw_word){is_negative ? 0 - size : size};
    }
    double size = kind ? exp2(g_rand_double_range(random, -1, 1) * (kind == 1 ? 100 : 3))
                       : floats[g_rand_int_range(random, 0, G_N_ELEMENTS(floats))];
    return (rw_word){.f = (float)(is_negative ? -size : size)};
}

typedef struct {
    rw_ir_ranger ranger;
    rw_ir_range ranges[RW_IR_MAX_ARITY];
} given_ranges;

static rw_ir_range given_range(const rw_ir_ranger *ranger, const rw_ir_node *value) {
    return ((const given_ranges *)ranger)->ranges[value->index];
}

// Each operand's range is the hull of three values, and all their combinations are tried.
static void try_operation(GRand *random, rw_ir_op op, rw_ir_type any) {
    const rw_ir_op_info *info = &rw_ir_ops[op];
    given_ranges given = {.ranger.range_of = given_range};
    rw_ir_node inputs[RW_IR_MAX_ARITY] = {0};
    rw_ir_node *operands[RW_IR_MAX_ARITY] = {0};
    rw_word values[RW_IR_MAX_ARITY][3] = {0};
    for (uint32_t i = 0; i < info->arity; i++) {
        rw_ir_type type = info->operands[i] == 'T' ? any : rw_ir_type_of_letter(info->operands[i]);
        inputs[i] = (rw_ir_node){.op = RW_OP_PARAMETER, .type = type, .index = i};
        operands[i] = &inputs[i];
        given.ranges[i] = rw_ir_empty_range(type);
        for (uint32_t k = 0; k < 3; k++) {
            values[i][k] = k && g_rand_boolean(random) ? values[i][0] : random_word(random, type);
            const rw_ir_node value = {.type = type, .constant = values[i][k]};
            given.ranges[i] = rw_ir_hull(NULL, given.ranges[i], rw_ir_range_of(NULL, &value));
        }
    }
    const rw_ir_node node = {.op = op,
                             .type =
                                 *info->result == 'T' ? any : rw_ir_type_of_letter(*info->result),
                             .operands = {operands, info->arity, 0}};
    rw_ir_range range = rw_ir_range_of_operation(&given.ranger, &node);
    for (uint32_t pick = 0; pick < 27; pick++) {
        const rw_word chosen[] = {values[0][pick % 3], values[1][pick / 3 % 3],
                                  values[2][pick / 9]};
        rw_word result = rw_ir_evaluate(op, chosen);
        if (!holds(range, result)) {
            give_up("%s of %g, %g, %g (%d, %d) is %g (%d), outside %g to %g (%d to %d)", info->name,
                    chosen[0].f, chosen[1].f, chosen[2].f, chosen[0].i, chosen[1].i, result.f,
                    result.i, range.low.number.f, range.high.number.f, range.low.number.i,
                    range.high.number.i);
        }
    }
}

static void every_operation_stays_in_its_range(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t op = RW_OP_FADD; op <= RW_OP_FROM_BITS; op++) {
        for (uint32_t round = 0; round < 4000; round++) {
            rw_ir_type any = round % 2 ? RW_IR_INT : RW_IR_BOOL;
            try_operation(random, (rw_ir_op)op,
                          op == RW_OP_SELECT && round % 3 ? RW_IR_FLOAT : any);
        }
    }
}

static rw_ir_module *compile(rw_arena *arena, const char *text, const rw_ir_options *options) {
    const rw_shader_desc shader = {.text = text};
    rw_program *program = rw_compile_pass(
        rw_load_project(arena, &shader, NULL),
        &(rw_pass_request){.shader = &shader, .function = &(rw_function_request){.name = "map"}},
        NULL);
    assert_non_null(program);
    rw_ir_optimize(program->module, options);
    return program->module;
}

static void the_analysis_sees_through_noise(G_GNUC_UNUSED void **state) {
    static const char *const helpers =
        "float hash(float n) { return fract(sin(n) * 4321.0); }\n"
        "float bits(float x) { return float(floatBitsToUint(x) * 747796405u >> 8) / 16777216.0; }\n"
        "float fade(float f) { return f * f * (3.0 - 2.0 * f); }\n"
        "float fade5(float f) { return f * f * f * (f * (f * 6.0 - 15.0) + 10.0); }\n"
        "float sum(float x) { float s = 0.0, w = 0.5;\n"
        "    for (int i = 0; i < 9; i++) { s += w * hash(hash(hash(x))); x *= 2.0; w *= 0.5; }\n"
        "    return s; }\n";
    static const struct {
        const char *value;
        float low, high;
    } rows[] = {{"fade(fract(p.x))", 0, 1},
                {"fade5(p.x - floor(p.x))", 0, 1},
                {"mix(hash(p.x), hash(p.y), fade(fract(p.z)))", 0, 1},
                {"bits(p.x) + (bits(p.y) - bits(p.x)) * smoothstep(1.0, 2.0, p.z)", 0, 1},
                {"sum(p.x)", 0, 0.998F},
                {"p.x < 2.0 && p.x > 0.0 ? 2.0 * cos(p.y) : 3.0", -2, 3},
                {"min(length(p) - 0.5, 4.0)", -0.5F, 4}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(rows); i++) {
        g_autofree char *text =
            g_strdup_printf("%sfloat map(vec3 p) { return %s; }", helpers, rows[i / 2].value);
        rw_arena *arena = rw_arena_create();
        rw_ir_module *module = compile(arena, text, &(rw_ir_options){.contracts = i % 2});
        const rw_ir_fact *facts = rw_ir_facts_found(rw_ir_analyse(arena, module, INFINITY));
        rw_ir_range range =
            rw_ir_known_range(facts, module->entry->body->construct->results.items[0]);
        rw_arena_destroy(arena);
        if (!(fabsf(range.low.number.f - rows[i / 2].low) < 0.003F &&
              fabsf(range.high.number.f - rows[i / 2].high) < 0.003F)) {
            give_up("%s is given %g to %g", rows[i / 2].value, range.low.number.f,
                    range.high.number.f);
        }
    }
}

// On the interpreter, with all uniforms at zero.
static void run(const rw_kernel *kernel, const float *inputs, rw_word *outputs) {
    static const rw_word uniforms[1024];
    static const rw_cancel_flag never;
    rw_lane_values rows[16] = {0};
    g_autofree rw_word *scratch = g_new0(rw_word, kernel->scratch_size);
    for (uint32_t i = 0; i < kernel->input_count; i++) {
        rows[i][0].f = inputs[i];
    }
    kernel->run(kernel, &(rw_packet){.inputs = rows,
                                     .outputs = rows + 8,
                                     .uniforms = uniforms,
                                     .scratch = scratch,
                                     .lanes = 1,
                                     .turns_left = INT32_MAX,
                                     .cancel_flag = &never});
    for (uint32_t i = 0; i < MIN(kernel->output_count, 3); i++) {
        outputs[i] = rows[8 + i][0];
    }
}

static rw_ir_range range_in(const rw_kernel *kernel, const float *box) {
    rw_word words[3] = {0};
    run(kernel, box, words);
    return (rw_ir_range){rw_ir_float_bound(words[0].f), rw_ir_float_bound(words[1].f),
                         rw_ir_bool_bound(words[2].u)};
}

static void a_function_stays_in_the_range_of_its_box(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    g_autofree char *text = random_function(random);
    const rw_ir_options options = {.contracts = seed_of(*state) % 2, .validate = true};
    const rw_ir_target target = {.name = "test", .has_fma = options.contracts};
    rw_arena *arena = rw_arena_create();
    rw_ir_module *on_points = compile(arena, text, &options);
    rw_ir_module *on_boxes = rw_ir_extract(on_points, on_points->entry);
    const rw_ir_fact *facts = rw_ir_facts_found(rw_ir_analyse(arena, on_points, INFINITY));
    rw_ir_range anywhere =
        rw_ir_known_range(facts, on_points->entry->body->construct->results.items[0]);
    rw_ir_work_on_boxes(on_boxes, &options);
    rw_ir_choose_instructions(on_points, &target, &options);
    rw_ir_choose_instructions(on_boxes, &target, &options);
    const rw_kernel *points = rw_adopt_kernel(arena, rw_interp_create(on_points));
    const rw_kernel *boxes = rw_adopt_kernel(arena, rw_interp_create(on_boxes));
    for (uint32_t round = 0; round < 40; round++) {
        double size = exp2(g_rand_double_range(random, -14, 1));
        float box[6];
        for (size_t i = 0; i < 6; i++) {
            box[i] = i % 2 ? box[i - 1] + (float)size : (float)g_rand_double_range(random, -2, 1);
        }
        rw_ir_range range = range_in(boxes, box);
        for (uint32_t corner = 0; corner < 16; corner++) {
            float point[3];
            for (size_t axis = 0; axis < 3; axis++) {
                point[axis] = corner < 8 ? box[2 * axis + (corner >> axis & 1)]
                                         : (float)g_rand_double_range(random, box[2 * axis],
                                                                      box[2 * axis + 1]);
            }
            rw_word value[3] = {0};
            run(points, point, value);
            if (!holds(range, *value) || !holds(anywhere, *value)) {
                g_printerr("%s", text);
                give_up("at %.9g,%.9g,%.9g it is %.9g, outside %.9g to %.9g or %g to %g", point[0],
                        point[1], point[2], value->f, range.low.number.f, range.high.number.f,
                        anywhere.low.number.f, anywhere.high.number.f);
            }
        }
    }
    rw_arena_destroy(arena);
}

// A range that held everything would pass the test above.
static void ranges_shrink_with_their_boxes(G_GNUC_UNUSED void **state) {
    static const char text[] = "#include <raywalk/all.glsl>\n"
                               "float map(vec3 p) { float d = sdBox(p, vec3(0.5));\n"
                               "    for (int i = 0; i < 40; i++) { if (d < -5.0) break;\n"
                               "        d = opSmoothUnion(d, sdTorus(p - sin(float(i) * vec3(1, 2, "
                               "3)), 0.3, 0.1), 0.2); }\n"
                               "    return d + 0.1 * sin(3.0 * p.x); }";
    const rw_ir_options options = {.contracts = true, .validate = true};
    rw_arena *arena = rw_arena_create();
    rw_ir_module *module = compile(arena, text, &options);
    rw_ir_work_on_boxes(module, &options);
    const rw_kernel *kernel = rw_adopt_kernel(arena, rw_interp_create(module));
    for (int exponent = -3; exponent <= 1; exponent++) {
        float size = ldexpf(1, exponent);
        rw_ir_range range =
            range_in(kernel, (float[]){0.6F, 0.6F + size, 0.1F, 0.1F + size, 0, size});
        assert_within(range.high.number.f, range.low.number.f, 3 * size + 0.5F);
        assert_false(range.may_be_nan.number.u);
    }
    assert_true(range_in(kernel, (float[]){0, 1e30F, 0, 1, 0, 1}).may_be_nan.number.u);
    rw_arena_destroy(arena);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    add_named_test(tests, "operations", every_operation_stays_in_its_range);
    add_named_test(tests, "noise", the_analysis_sees_through_noise);
    add_named_test(tests, "shrinking", ranges_shrink_with_their_boxes);
    add_seeded_tests(tests, "boxes", 8, a_function_stays_in_the_range_of_its_box);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
