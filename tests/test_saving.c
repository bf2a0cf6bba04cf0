// Pruning and skipping leave work out, and change no bit. RAYWALK_TEST_SEEDS=A:B runs more models.
#include "cpu/cells.h"
#include "interp/interp.h"
#include "ir/stages.h"
#include "raywalk/function.h"
#include "render/shader.h"
#include "support/random_function.h"
#include "support/random_program.h"
#include "support/support.h"

#include <math.h>
#include <string.h>

enum {
    POINTS = 2048,
    NEIGHBOURS = 16
};

typedef struct {
    float x, y, z, w;
} quad;

// Neighbours share packets, so some are close together and some are not.
static void choose_points(GRand *random, quad *points) {
    static const float strange[] = {NAN, INFINITY, -INFINITY, 1e30F, -0.0F, 3e5F, 1e-40F};
    float centre[3] = {0};
    double spread = 0;
    for (size_t i = 0; i < POINTS; i++) {
        spread = i % NEIGHBOURS ? spread : exp2(g_rand_double_range(random, -6, 3));
        float *point = &points[i].x;
        for (size_t axis = 0; axis < 3; axis++) {
            centre[axis] =
                i % NEIGHBOURS ? centre[axis] : (float)g_rand_double_range(random, -8, 8);
            point[axis] = centre[axis] + (float)g_rand_double_range(random, -spread, spread);
            point[axis] = i < POINTS / 4 ? roundf(4 * point[axis]) / 4 : point[axis];
            if (g_rand_int_range(random, 0, 400) == 0) {
                point[axis] = strange[g_rand_int_range(random, 0, G_N_ELEMENTS(strange))];
            }
        }
    }
}

static rw_function *compile(const char *text, back_end where, const char *debug) {
    g_strlcat(where.debug, debug, sizeof where.debug);
    rw_renderer_desc shader = on_back_end(text_shader(text, 1, 1), &where);
    g_autoptr(rw_log) log = rw_log_create();
    rw_function *function = rw_function_create(&shader, &(rw_function_desc){.name = "map"}, log);
    if (!function) {
        give_up("%s\n%s", first_error(log, "a model")->message, text);
    }
    return function;
}

static void evaluate(rw_function *function, double width, const quad *points, quad *values) {
    rw_function_set(function, "k", &width, 1, NULL);
    assert_true(rw_function_call(
        function,
        &(rw_call){.row_count = POINTS,
                   .inputs = &(rw_input_array){.floats = &points->x, .stride = 4},
                   .input_count = 1,
                   .outputs = &(rw_output_array){.floats = &values->x, .stride = 4},
                   .output_count = 1,
                   .frame.time = 3 * width},
        NULL));
}

static bool is_same(float a, float b) {
    return isnan(a) ? isnan(b) : a == b && signbit(a) == signbit(b);
}

// The function changes between calls, and so must its cells. With the last width it is no join.
static void compare(const char *text, const back_end *where, const char *debug, GRand *random) {
    static const double widths[] = {0.25, 1.5, -0.5};
    rw_function *plain = compile(text, *where, ",skip=off,prune=off");
    rw_function *saving = compile(text, *where, debug);
    g_autofree quad *points = g_new(quad, POINTS);
    g_autofree quad *wanted = g_new0(quad, POINTS);
    g_autofree quad *got = g_new0(quad, POINTS);
    for (size_t round = 0; round < G_N_ELEMENTS(widths); round++) {
        choose_points(random, points);
        evaluate(plain, widths[round], points, wanted);
        evaluate(saving, widths[round], points, got);
        for (size_t i = 0; i < POINTS; i++) {
            quad a = got[i];
            quad b = wanted[i];
            if (!is_same(a.x, b.x) || !is_same(a.y, b.y) || !is_same(a.z, b.z) ||
                !is_same(a.w, b.w)) {
                g_printerr("%s", text);
                give_up("with %s%s and k = %g, at %.9g,%.9g,%.9g: %.9g %g %g %g, but it is "
                        "%.9g %g %g %g",
                        where->debug, debug, widths[round], points[i].x, points[i].y, points[i].z,
                        a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
            }
        }
    }
    rw_function_destroy(plain);
    rw_function_destroy(saving);
}

// The interpreter would take long over so many points and boxes.
static back_end some_generated(rw_device_kind wanted) {
    back_ends all = choose_back_ends(COVER_INSTRUCTION_SETS);
    uint32_t at = next_rotation();
    for (uint32_t tried = 0; tried < all.count; tried++, at++) {
        if (all.items[at % all.count].device == wanted) {
            return all.items[at % all.count];
        }
    }
    skip();
    abort();
}

static void a_pruned_model_keeps_its_bits(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    g_autofree char *text = random_model(random);
    back_end where = some_generated(RW_DEVICE_CPU);
    compare(text, &where,
            seed_of(*state) % 2 ? ",validate,prune=eager" : ",validate,prune=eager,skip=eager",
            random);
}

static void a_guarded_function_keeps_its_bits(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    g_autofree char *text = random_function(random);
    back_end where = some_generated(RW_DEVICE_CPU);
    compare(text, &where, ",validate,skip=eager", random);
}

static void a_guarded_program_keeps_its_picture(void **state) {
    g_autofree char *text = random_program(seed_of(*state), ARITHMETIC_ROUNDED);
    back_end plain = some_generated(RW_DEVICE_CPU);
    back_end saving = plain;
    g_strlcat(plain.debug, ",skip=off,prune=off", sizeof plain.debug);
    g_strlcat(saving.debug, ",validate,skip=eager,prune=eager", sizeof saving.debug);
    g_autoptr(rw_picture) wanted =
        draw(on_back_end(text_shader(text, 11, 9), &plain), (rw_frame){.number = 3});
    g_autoptr(rw_picture) got =
        draw(on_back_end(text_shader(text, 11, 9), &saving), (rw_frame){.number = 3});
    assert_same_picture(got, wanted, *state);
}

static const char noise[] =
    "uniform float k;\n"
    "float hash(vec2 p) { return fract(sin(dot(p, vec2(17.0, 91.0))) * 4321.0); }\n"
    "float noise(vec2 p) { vec2 c = floor(p), f = p - c; f = f * f * (3.0 - 2.0 * f);\n"
    "    return mix(mix(hash(c), hash(c + vec2(1, 0)), f.x), mix(hash(c + vec2(0, 1)), hash(c + "
    "1.0), f.x), f.y); }\n"
    "float fbm(vec2 p) { float s = 0.0, w = 0.5;\n"
    "    for (int i = 0; i < 5; i++) { s += w * noise(p); p *= 2.1; w *= 0.5; } return s; }\n"
    "vec3 tint(vec3 p) { return sin(p * 3.0) * cos(p.yzx) + p; }\n";

static void each_kind_of_guard_is_made_and_keeps_the_bits(G_GNUC_UNUSED void **state) {
    static const char *const bodies[] = {
        "return vec4(clamp(3.0 * fbm(p.xz) - p.y, 0.0, 1.0));",
        "return vec4(min(p.y, length(p) - 2.0 + 0.3 * noise(p.xy)));",
        "return vec4(opSmoothUnion(p.y, length(p) - 2.0 + 0.3 * noise(p.xy), 0.5));",
        "return vec4(p.y + noise(p.xz) < 0.5);",
        "vec3 c = tint(p); if (p.x < 0.0) c = p; return c.xyzz;",
        "return mix(p, tint(p), clamp(p.x, 0.0, 1.0)).xyzz;",
        "return mix(tint(p), p, step(k, 1.0)).xyzz;",
        "return vec4(max(mix(noise(p.xy) - p.z, p.x, clamp(k, 0.0, 1.0)), 0.0));"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        g_autofree char *text = g_strdup_printf(
            "#include <raywalk/operators.glsl>\n%svec4 map(vec3 p) { %s }", noise, bodies[i]);
        rw_function *function =
            compile(text, (back_end){.device = RW_DEVICE_INTERP}, "skip=eager,print=skip");
        if (!strstr(rw_function_describe(function)->shader->listing, "} else {")) {
            give_up("there is no guard in: %s", bodies[i]);
        }
        rw_function_destroy(function);
        back_end where = some_generated(i % 4 || !TESTS_GPU ? RW_DEVICE_CPU : RW_DEVICE_GPU);
        compare(text, &where, ",validate,skip=eager", random);
    }
}

// `open` has a side that its inner part lacks, so both its parts can count at once.
static void boxes_share_a_root_and_keep_the_bits(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *value;
        uint32_t roots;
    } rows[] = {{"min(min(box(p), box(p - k)), min(box(p.zxy + 2.0), box(p * k)))", 1},
                {"min(min(min(p.y + 4.0, box(p)), box(p - k)), box(p.zxy + 2.0))", 1},
                {"max(-0.7 * (box(p) - 0.25), -0.7 * (box(p - k) - 0.25))", 1},
                {"box(p) < box(p - k) ? box(p) : box(p - k)", 1},
                {"min(box(p) - 0.25, box(p - k))", 2},
                {"min(open(p), open(p - k))", 2}};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strdup_printf(
            "uniform float k;\n"
            "#define SHAPE(name, inner) float name(vec3 p) { vec3 q = abs(p) - vec3(2, 3, 4); "
            "return length(max(q, 0.0)) + min(inner, 0.0); }\n"
            "SHAPE(box, max(q.x, max(q.y, q.z))) SHAPE(open, max(q.x, q.y))\n"
            "vec4 map(vec3 p) { return vec4(%s); }",
            rows[i].value);
        rw_function *function =
            compile(text, (back_end){.device = RW_DEVICE_INTERP}, "skip=eager,print=lower");
        g_auto(GStrv) parts =
            g_strsplit(rw_function_describe(function)->shader->listing, "= sqrt", -1);
        assert_int_equal(g_strv_length(parts) - 1, rows[i].roots);
        rw_function_destroy(function);
        back_end where = some_generated(RW_DEVICE_CPU);
        compare(text, &where, ",validate,skip=eager", random);
    }
}

static size_t count_guards(const char *value) {
    g_autofree char *text = g_strdup_printf(
        "%svoid mainImage(out vec4 c, vec2 p) { p /= 100.0; c = vec4(%s); }", noise, value);
    rw_renderer_desc desc = text_shader(text, 1000, 1000);
    desc.device = RW_DEVICE_INTERP;
    desc.debug = "print=skip";
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    g_auto(GStrv) parts = g_strsplit(rw_renderer_describe(renderer)->listing, "} else {", -1);
    return g_strv_length(parts) - 1;
}

static void only_guards_that_skip_are_kept(G_GNUC_UNUSED void **state) {
    assert_int_equal(count_guards("max(noise(p) - p.y, 0.0)"), 1);
    assert_int_equal(count_guards("max(noise(p) + p.y, 0.0)"), 0);
}

// The work of one call near a corner of a grid of 400 spheres, once its cells are there.
static uint64_t work_of(const char *body, rw_ir_saving pruning) {
    static const rw_cancel_flag never;
    g_autofree char *text = g_strconcat("#include <raywalk/operators.glsl>\nfloat ball(vec3 p, int "
                                        "i) { return length(p - vec3(i % 20, 0, i / 20)) - 0.4; }\n"
                                        "vec2 map(vec3 p) { vec2 d = vec2(1e9, 0.0);",
                                        body, "return d; }", NULL);
    const rw_shader_desc shader = {.text = text};
    const rw_ir_options options = {
        .contracts = true, .pruning = pruning, .payback = 1, .validate = true};
    rw_arena *arena = rw_arena_create();
    rw_ir_module *module =
        rw_compile_pass(rw_load_project(arena, &shader, NULL),
                        &(rw_pass_request){.shader = &shader,
                                           .function = &(rw_function_request){.name = "map"}},
                        NULL)
            ->module;
    rw_ir_optimize(module, &options);
    rw_ir_lower(module, &(rw_ir_target){.name = "test", .has_fma = true}, &options);
    const rw_kernel *kernel = rw_adopt_kernel(arena, rw_interp_create(module));
    rw_word *uniforms = RW_NEW_ARRAY(arena, rw_word, module->uniform_size);
    rw_interp_run_setup(module, uniforms, NULL);
    rw_cells_list fields = {0};
    RW_EACH (field, module->fields) {
        RW_PUSH(
            arena, fields,
            rw_cells_create(arena, field, rw_adopt_kernel(arena, rw_interp_create(field->terms))));
        rw_cells_prepare(RW_LAST(fields), uniforms);
    }
    rw_lane_values values[5] = {{{.f = 18.2F}}, {{.f = 0.3F}}, {{.f = 18.7F}}};
    rw_packet packet = {.inputs = values,
                        .outputs = values + 3,
                        .uniforms = uniforms,
                        .scratch = RW_NEW_ARRAY(arena, rw_word, kernel->scratch_size),
                        .lanes = 1,
                        .turns_left = INT32_MAX,
                        .cancel_flag = &never};
    rw_ir_counts counts = {RW_NEW_ARRAY(arena, rw_ir_branch_count, rw_ir_number(module)), 0,
                           UINT64_MAX};
    rw_begin_locating(&packet, fields);
    for (uint32_t call = 0; call < 12; call++) {
        counts.work = 0;
        rw_interp_count(kernel, &packet, &counts);
    }
    rw_end_locating(&packet);
    rw_arena_destroy(arena);
    return counts.work;
}

// The nearest spheres come last, so the others can be left out only by looking back from there.
static void pruning_leaves_most_work_out(G_GNUC_UNUSED void **state) {
    static const char *const bodies[] = {
        "for (int i = 0; i < 400; i++) d.x = opSmoothUnion(d.x, ball(p, i), 0.2);",
        "for (int i = 0; i < 400; i++) { float b = ball(p, i); if (b < d.x) d = vec2(b, i); }",
        "d.x = p.y - 0.3; for (int i = 0; i < 400; i++) d.x = max(d.x, -ball(p, i));"};
    for (size_t i = 0; i < G_N_ELEMENTS(bodies); i++) {
        assert_in_range(work_of(bodies[i], RW_SAVING_EAGER), 1,
                        work_of(bodies[i], RW_SAVING_OFF) / 15);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    add_named_test(tests, "guards", each_kind_of_guard_is_made_and_keeps_the_bits);
    add_named_test(tests, "rehearsal", only_guards_that_skip_are_kept);
    add_named_test(tests, "roots", boxes_share_a_root_and_keep_the_bits);
    add_named_test(tests, "work", pruning_leaves_most_work_out);
    add_seeded_tests(tests, "pruned", 8, a_pruned_model_keeps_its_bits);
    add_seeded_tests(tests, "guarded", 4, a_guarded_function_keeps_its_bits);
    add_seeded_tests(tests, "drawn", 2, a_guarded_program_keeps_its_picture);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
