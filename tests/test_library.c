// The GLSL library, on seeded random points.
#include "raywalk/function.h"
#include "support/solids.h"
#include "support/support.h"

#include <string.h>

enum {
    POINTS = 160,
    SIDE = 96
};

#define POINT_FOR(key) "(hash3(vec3(" key ")) * 2.0 - 1.0)"

// Half the points are near the middle.
static void evaluate_solid(const solid *shape, GRand *random, float points[POINTS][3],
                           float *distances) {
    g_autofree char *text = g_strdup_printf("float map(vec3 p) { return %s; }", shape->distance);
    for (uint32_t i = 0; i < 3 * POINTS; i++) {
        points[i / 3][i % 3] =
            (float)(g_rand_double_range(random, -1, 1) * (i / 3 % 2 ? 0.8 : 1.5));
    }
    rw_output_array output = {0};
    output.floats = distances;
    rw_renderer_desc shader = text_shader(text, 1, 1);
    rw_function *function = rw_function_create(&shader, &(rw_function_desc){0}, NULL);
    assert_true(rw_function_call(function,
                                 &(rw_call){.row_count = POINTS,
                                            .inputs = &(rw_input_array){.floats = *points},
                                            .input_count = 1,
                                            .outputs = &output,
                                            .output_count = 1},
                                 NULL));
    rw_function_destroy(function);
}

static void check_solid(const solid *shape, GRand *random) {
    const double tolerance = 2e-3;
    float points[POINTS][3];
    float distances[POINTS];
    evaluate_solid(shape, random, points, distances);
    uint32_t inside = 0;
    for (uint32_t row = 0; row < POINTS; row++) {
        rw_vector p = {points[row][0], points[row][1], points[row][2]};
        double got = distances[row];
        double wanted = brute_distance(shape, p, random);
        bool is_bound = shape->claim == BOUND || (shape->claim == EXACT_OUTSIDE && wanted < 0);
        // The search can only err on the long side, so it is repeated while it disagrees.
        for (uint32_t again = 0; again < 8 && !is_bound && fabs(wanted) > fabs(got) + tolerance;
             again++) {
            wanted = copysign(fmin(fabs(wanted), fabs(brute_distance(shape, p, random))), wanted);
        }
        bool is_right = got * wanted >= 0 && fabs(got) <= fabs(wanted) + 1e-5 &&
                        (is_bound || fabs(got - wanted) <= tolerance);
        if (!is_right) {
            give_up("%s at %.5f, %.5f, %.5f is %.5f, but brute force finds %.5f", shape->distance,
                    p.x, p.y, p.z, got, wanted);
        }
        inside += got < 0;
    }
    assert_in_range(inside, 1, POINTS - 1);
}

static void shapes_agree_with_brute_force(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (const solid *shape = solids; shape->distance; shape++) {
        check_solid(shape, random);
    }
}

// Red where the sign changes within the distance given, down the slope or in a random direction.
static const char probing[] =
    "#include <raywalk/all.glsl>\n"
    "float a(vec3 p) { return sdBox(p, vec3(0.9, 0.4, 0.3)); }\n"
    "float b(vec3 p) { return sdSphere(p - vec3(0.6, 0.4, 0.1), 0.6); }\n"
    "float own(vec3 p, vec3 cell) { return sdSphere(p - 0.28 * (2.0 * hash3(cell) - 1.0), 0.2); }\n"
    "float neighbours(vec3 p, vec3 spacing, int count) {\n"
    "    float gap = neighbourLimit(p, spacing);\n"
    "    for (int i = 0; i < count; i++) {\n"
    "        vec3 cell = neighbourCell(p, spacing, i);\n"
    "        gap = min(gap, own(p - cell * spacing, cell));\n"
    "    }\n"
    "    return gap;\n"
    "}\n"
    "float map(vec3 p) { return %s; }\n"
    "void mainImage(out vec4 colour, vec2 at) {\n"
    "    vec3 p = 2.2 * " POINT_FOR(
        "at, 0") ";\n"
                 "    float gap = map(p);\n"
                 "    for (int i = iFrame; i < 96; i++) {\n"
                 "        vec3 way = i < 16 ? -gap * sceneGradient(p, 0.001) : " POINT_FOR(
                     "at, i") ";\n"
                              "        float share = i < 16 ? float(i + 1) / 16.0 : 1.0;\n"
                              "        if (map(p + normalize(way) * abs(gap) * share * 0.999) * "
                              "sign(gap) < -1e-5) colour.r = 1.0;\n"
                              "    }\n"
                              "    colour.g = float(gap < 0.0);\n"
                              "}\n";

static bool overshoots(const char *distance) {
    g_autofree char *text = g_strdup_printf(probing, distance);
    g_autoptr(rw_picture) picture = draw(text_shader(text, SIDE, SIDE), (rw_frame){0});
    rw_pixel any = {0};
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        any = (rw_pixel){.red = any.red | picture->pixels[i].red,
                         .green = any.green | picture->pixels[i].green};
    }
    assert_true(any.green);
    return any.red;
}

static void bounds_never_overshoot(G_GNUC_UNUSED void **state) {
    static const char *const bounds[] = {
        "opUnion(a(p), b(p))",
        "opIntersection(a(p), b(p))",
        "opDifference(a(p), b(p))",
        "opSmoothUnion(a(p), b(p), 0.5)",
        "opSmoothUnion(a(p), b(p), 0.0)",
        "opSmoothIntersection(a(p), b(p), 0.3)",
        "opSmoothDifference(a(p), b(p), 0.3)",
        "opShell(a(p), 0.1)",
        "opRound(a(p), 0.2)",
        "b(opElongate(p, vec3(0.3, 0.1, 0)))",
        "twistBound(a(opTwist(p, 3.0)), p, 3.0, 0.95)",
        "bendBound(a(opBend(p, -1.2)), p, -1.2, 1.0)",
        "a(opRepeat(p, vec3(2, 1, 0)))",
        "a(opRepeatLimited(p, vec3(2, 1, 1), vec3(0, -1, 0), vec3(1)))",
        "b(opRepeatMirrored(p, vec3(1.5, 1.1, 0)))",
        "sdSphere(opRepeatPolar(p, 7) - vec3(1.5, 0, 0), 0.5)",
        "neighbours(p, vec3(1), 8)",
        "neighbours(p, vec3(1, 0, 1), 4)",
        "sdEllipsoid(p, vec3(2.0, 0.2, 0.7))",
        "sdGyroid(p, 1.3, 0.03)",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
        if (overshoots(bounds[i])) {
            give_up("%s overshoots", bounds[i]);
        }
    }
    // The same test finds the faults that these functions are there to mend.
    assert_true(overshoots("a(opTwist(p, 3.0))"));
    assert_true(overshoots("a(opBend(p, -1.2))"));
    assert_true(overshoots("own(opRepeat(p, vec3(1)), repeatCell(p, vec3(1)))"));
}

static void every_function_is_in_the_manual_and_every_shape_is_tested(G_GNUC_UNUSED void **state) {
    g_autofree char *manual = read_file(PROJECT_FOLDER "/docs/library.md");
    g_autoptr(GRegex) definition =
        g_regex_new("^\\w+ (?!rw_)(\\w+)\\(", G_REGEX_MULTILINE, 0, NULL);
    g_auto(GStrv) files = project_files("glsl/raywalk");
    for (char **file = files; *file; file++) {
        g_autofree char *text = read_file(*file);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(definition, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            g_autofree char *entry = g_strconcat("`", name, "(", NULL);
            g_autofree char *picture =
                g_strconcat(PROJECT_FOLDER "/docs/pictures/shapes/", name, ".png", NULL);
            bool is_tested = false;
            for (const solid *shape = solids; shape->distance; shape++) {
                is_tested |= strstr(shape->distance, entry + 1) != NULL;
            }
            if (!strstr(manual, entry) ||
                (g_str_has_prefix(name, "sd") &&
                 !(is_tested && g_file_test(picture, G_FILE_TEST_EXISTS)))) {
                give_up("%s lacks its entry, picture or test", name);
            }
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_agree_with_brute_force),
        cmocka_unit_test(bounds_never_overshoot),
        cmocka_unit_test(every_function_is_in_the_manual_and_every_shape_is_tested),
    };
    return RUN_TESTS(tests, argv);
}
