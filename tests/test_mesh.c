// Meshes: sound whatever the field, true to the solid, and sharp.
#include "mesh/clash.h"
#include "raywalk/raywalk.h"
#include "support/surface.h"

#include <string.h>

#define SOLIDS PROJECT_FOLDER "/tests/cases/solids/"
#define FIELD(distance) "float map(vec3 p) { return " distance "; }\n"

static const rw_box unit_box = {{-1, -1, -1}, {1, 1, 1}};

static GStrv expected_rows(void) {
    g_autofree char *table = read_file(SOLIDS "EXPECTED.tsv");
    return g_strsplit(g_strchomp(strchr(table, '\n') + 1), "\n", -1);
}

static rw_mesh *known_solid(const char *name, rw_mesh_desc desc) {
    g_autofree char *path = g_strconcat(SOLIDS, name, NULL);
    g_autofree char *text = read_file(path);
    return mesh_of(text, desc);
}

static void a_known_solid_has_its_volume_and_topology(void **state) {
    g_auto(GStrv) rows = expected_rows();
    const char *name = strchr(*state, '/') + 1;
    char **row = rows;
    while (!g_str_has_prefix(*row, name)) {
        row++;
    }
    g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
    g_autoptr(rw_mesh) mesh =
        known_solid(name, (rw_mesh_desc){.cell = g_ascii_strtod(fields[1], NULL)});
    const rw_mesh_info *info = rw_mesh_describe(mesh);
    int64_t euler = assert_sound(info, name);
    assert_within(info->volume / g_ascii_strtod(fields[2], NULL), 1, 0.01);
    if (!g_str_equal(fields[3], "-")) {
        assert_int_equal(euler, g_ascii_strtoll(fields[3], NULL, 10));
    }
    if (!g_str_equal(fields[4], "-")) {
        assert_in_range(info->triangle_count, 4, g_ascii_strtoull(fields[4], NULL, 10));
    }
}

static double distance_to_a_vertex(const rw_mesh_info *mesh, rw_vector point) {
    double least = INFINITY;
    for (size_t corner = 0; corner < 3 * mesh->triangle_count; corner++) {
        least = fmin(least, rw_distance(corner_of(mesh, corner), point));
    }
    return least;
}

static rw_vector random_vector(GRand *random, double low, double high) {
    double x = g_rand_double_range(random, low, high);
    double y = g_rand_double_range(random, low, high);
    return (rw_vector){x, y, g_rand_double_range(random, low, high)};
}

static rw_quaternion random_turn(GRand *random) {
    rw_vector axis = rw_normalize(random_vector(random, -1, 1));
    return rw_turn(axis, g_rand_double_range(random, 0, 2 * G_PI));
}

static char *turned_point(rw_quaternion turn) {
    return g_strdup_printf("rotate(p, vec4(%.9f, %.9f, %.9f, %.9f))", -turn.x, -turn.y, -turn.z,
                           turn.w);
}

static void a_box_at_any_angle_has_its_corners(void **state) {
    const double cell = 0.04;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    rw_quaternion turn = random_turn(random);
    rw_vector half = random_vector(random, 0.15, 1);
    g_autofree char *point = turned_point(turn);
    g_autofree char *text =
        g_strdup_printf(FIELD("sdBox(%s, vec3(%.9f, %.9f, %.9f))"), point, half.x, half.y, half.z);
    g_autoptr(rw_mesh) mesh = mesh_of(text, (rw_mesh_desc){.cell = cell});
    assert_int_equal(assert_sound(rw_mesh_describe(mesh), text), 2);
    assert_in_range(rw_mesh_describe(mesh)->triangle_count, 12, 40);
    for (uint32_t i = 0; i < 8; i++) {
        rw_vector corner = {i & 1 ? half.x : -half.x, i & 2 ? half.y : -half.y,
                            i & 4 ? half.z : -half.z};
        assert_within(distance_to_a_vertex(rw_mesh_describe(mesh), rw_rotate(corner, turn)), 0,
                      cell / 100);
    }
}

// The last shape is a ball that nothing cuts, so there always is a solid.
static char *random_model(GRand *random) {
    static const char *const shapes[] = {"sdBox(q, s)",
                                         "sdSphere(q, s.x)",
                                         "sdCylinder(q, s.x, s.y)",
                                         "sdTorus(q, s.x, 0.3 * s.y)",
                                         "sdCone(q, s.x, 0.0, s.y)",
                                         "sdBox(q, s * vec3(1, 0.05, 1))",
                                         "sdOctahedron(q, s.x)"};
    GString *text = g_string_new("float map(vec3 p) {\n    float d = 1e9;\n    vec3 q, s;\n");
    for (uint32_t i = 0; i < 9; i++) {
        g_autofree char *point = turned_point(random_turn(random));
        rw_vector place = random_vector(random, -0.5, 0.5);
        rw_vector size = random_vector(random, 0.1, 0.7);
        const char *shape = shapes[g_rand_int_range(random, 0, G_N_ELEMENTS(shapes))];
        g_string_append_printf(text,
                               "    q = %s - vec3(%.1f, %.1f, %.1f); s = vec3(%.1f, %.1f, %.1f);\n",
                               g_rand_boolean(random) ? point : "p", place.x, place.y, place.z,
                               size.x, size.y, size.z);
        g_string_append_printf(
            text, i % 3 == 2 ? "    d = max(d, -%s);\n" : "    d = min(d, %s);\n", shape);
    }
    return g_string_free(g_string_append(text, "    return min(d, length(p) - 0.2);\n}\n"), FALSE);
}

static void a_random_model_is_sound_however_far_it_is_simplified(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed_of(*state));
    g_autofree char *text = random_model(random);
    g_autoptr(rw_mesh) usual = mesh_of(text, (rw_mesh_desc){.cell = 0.04});
    g_autoptr(rw_mesh) coarse = mesh_of(text, (rw_mesh_desc){.cell = 0.04, .triangles = 100});
    assert_sound(rw_mesh_describe(usual), text);
    assert_sound(rw_mesh_describe(coarse), text);
    assert_true(rw_mesh_describe(coarse)->triangle_count < rw_mesh_describe(usual)->triangle_count);
}

static void unruly_fields_give_sound_meshes(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *text;
        double volume, tolerance;
    } fields[] = {
        {FIELD("length(p) < 0.8 ? -1.0 : 1.0"), 2.1447, 0.02},
        {FIELD("1e12 * (length(p) - 0.8)"), 2.1447, 0.02},
        {FIELD("1e-12 * (length(p) - 0.8)"), 2.1447, 0.02},
        {FIELD("-sqrt(0.64 - dot(p, p))"), 2.1447, 0.02},
        {FIELD("log(max(length(p) - 0.8, 0.0)) + 50.0"), 2.1447, 0.02},
        {FIELD("min(length(p) - 0.8, 0.0)"), 2.1447, 0.02},
        {FIELD("mod(dot(floor(4.0 * p), vec3(1)), 2.0) - 0.5"), 4, 0.4},
        {FIELD("max(fract(dot(p, p.yzx + 7.0) * 913.7) - 0.5, length(p) - 0.4)"), 0.134, 0.1},
        {FIELD("p.x * p.y * p.z"), 4, 0.05},
        {FIELD("-1.0"), 8, 0.001}};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_autoptr(rw_mesh) mesh =
            mesh_of(fields[i].text, (rw_mesh_desc){.cell = 0.0625, .bounds = &unit_box});
        assert_sound(rw_mesh_describe(mesh), fields[i].text);
        assert_within(rw_mesh_describe(mesh)->volume, fields[i].volume, fields[i].tolerance);
    }
}

static void simplifying_keeps_the_volume_of_thin_tubes(G_GNUC_UNUSED void **state) {
    static const char text[] = FIELD(
        "min(sdTorus(p, 1.0, 0.03), sdCapsule(p, vec3(-0.3, -1, 0.2), vec3(0.4, 1, 0), 0.025))");
    g_autoptr(rw_mesh) full =
        mesh_of(text, (rw_mesh_desc){.cell = 0.02, .deviation = &(double){0}});
    g_autoptr(rw_mesh) usual = mesh_of(text, (rw_mesh_desc){.cell = 0.02});
    assert_int_equal(assert_sound(rw_mesh_describe(usual), text), 2);
    assert_true(1.5 * (double)rw_mesh_describe(usual)->triangle_count <
                (double)rw_mesh_describe(full)->triangle_count);
    assert_within(rw_mesh_describe(usual)->volume / rw_mesh_describe(full)->volume, 1, 0.005);
}

static void a_thin_tube_has_its_true_volume(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_mesh) mesh = mesh_of(FIELD("sdTorus(p, 1.0, 0.03)"), (rw_mesh_desc){.cell = 0.02});
    assert_within(rw_mesh_describe(mesh)->volume / (2 * G_PI * G_PI * 0.03 * 0.03), 1, 0.01);
}

static void the_surface_stays_within_the_deviation(G_GNUC_UNUSED void **state) {
    static const double deviations[] = {0.003, 0.03};
    size_t earlier = SIZE_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(deviations); i++) {
        g_autoptr(rw_mesh) mesh =
            known_solid("ring.glsl", (rw_mesh_desc){.cell = 0.03, .deviation = &deviations[i]});
        const rw_mesh_info *info = rw_mesh_describe(mesh);
        for (size_t corner = 0; corner < 3 * info->triangle_count; corner++) {
            rw_vector next = corner_of(info, corner % 3 == 2 ? corner - 2 : corner + 1);
            for (uint32_t half = 0; half < 2; half++) {
                rw_vector point = rw_between(corner_of(info, corner), next, half / 2.0);
                assert_within(hypot(hypot(point.x, point.z) - 1, point.y), 0.3, deviations[i]);
            }
        }
        assert_true(info->triangle_count < earlier / 2);
        earlier = info->triangle_count;
    }
}

static void a_number_of_triangles_is_met_with_the_same_holes(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_mesh) mesh =
        known_solid("drilled-cube.glsl", (rw_mesh_desc){.cell = 0.05, .triangles = 300});
    assert_int_equal(assert_sound(rw_mesh_describe(mesh), "the drilled cube"), -8);
    assert_in_range(rw_mesh_describe(mesh)->triangle_count, 298, 300);
    assert_within(rw_mesh_describe(mesh)->volume, 5.70815, 0.03);
}

static void borders_of_colours_stay_where_they_are(G_GNUC_UNUSED void **state) {
    static const char text[] =
        FIELD("sdBox(p, vec3(1))") "vec3 material(vec3 p) { return length(p.xy - 0.1) < 0.5 ? "
                                   "vec3(1, 0, 0) : vec3(0, 0, 1); }";
    g_autoptr(rw_mesh) mesh = mesh_of(text, (rw_mesh_desc){.cell = 0.04});
    const rw_mesh_info *info = rw_mesh_describe(mesh);
    assert_sound(info, text);
    assert_in_range(info->triangle_count, 50, 1000);
    double red_area = 0;
    for (size_t corner = 0; corner < 3 * info->triangle_count; corner++) {
        rw_vector first = corner_of(info, corner - corner % 3);
        rw_vector place = corner_of(info, corner);
        bool is_red = info->colours[corner].red;
        assert_memory_equal(&info->colours[corner],
                            (&(rw_pixel){255 * is_red, 0, 255 * !is_red, 255}), sizeof(rw_pixel));
        assert_true((is_red ? 1 : -1) * (hypot(place.x - 0.1, place.y - 0.1) - 0.5) < 0.008);
        if (corner % 3 == 2 && is_red) {
            red_area += rw_length(rw_cross(rw_subtract(corner_of(info, corner - 1), first),
                                           rw_subtract(place, first))) /
                        2;
        }
    }
    assert_within(red_area, G_PI / 2, 0.015);
}

static void shading_survives_on_a_flat_face(G_GNUC_UNUSED void **state) {
    static const char text[] =
        FIELD("sdBox(p, vec3(1))") "vec3 material(vec3 p) { return vec3(pow(0.9 - 0.3 * "
                                   "length(p.xy), 2.2)); }";
    g_autoptr(rw_mesh) mesh = mesh_of(text, (rw_mesh_desc){.cell = 0.04});
    const rw_mesh_info *info = rw_mesh_describe(mesh);
    assert_in_range(info->triangle_count, 40, 3000);
    for (size_t corner = 0; corner < 3 * info->triangle_count; corner += 3) {
        rw_vector middle =
            rw_scale(rw_add(rw_add(corner_of(info, corner), corner_of(info, corner + 1)),
                            corner_of(info, corner + 2)),
                     1.0 / 3);
        double shown = (info->colours[corner].red + info->colours[corner + 1].red +
                        info->colours[corner + 2].red) /
                       3.0;
        assert_within(shown, 255 * (0.9 - 0.3 * hypot(middle.x, middle.y)), 16);
    }
}

static void bounds_are_found_at_any_size_and_place(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *text;
        double cell, low, high; // along x
        size_t parts;
    } scenes[] = {
        {FIELD("length(p) - 0.002"), 1e-4, -0.002, 0.002, 1},
        {FIELD("length(p - vec3(900, 50, -300)) - 20.0"), 1, 880, 920, 1},
        {FIELD("min(length(p) - 1.0, length(p - vec3(9, 2, 1)) - 0.3)"), 0.05, -1, 9.3, 2},
        {FIELD("min(length(p - 3.0) - 0.5, 0.1)"), 0.03, 2.5, 3.5, 1},
        {FIELD("length(p - vec3(2, 1, 0)) < 0.3 ? -1.0 : 1.0"), 0.03, 1.7, 2.3, 1},
        {FIELD("p.x != p.x ? -1.0 : max(length(p) - 1.0, -0.1)"), 0.05, -1, 1, 1},
        {FIELD("min(length(p) - 1.0, sdCapsule(p, vec3(0), vec3(6, 0, 0), 0.1))"), 0.04, -1, 6.1,
         1}};
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(rw_mesh) mesh = mesh_of(scenes[i].text, (rw_mesh_desc){.cell = scenes[i].cell});
        const rw_mesh_info *info = rw_mesh_describe(mesh);
        assert_within(info->extent.low.x, scenes[i].low, scenes[i].cell / 2);
        assert_within(info->extent.high.x, scenes[i].high, scenes[i].cell / 2);
        assert_int_equal(info->part_count, scenes[i].parts);
        assert_false(info->touches_bounds || info->has_thin_walls);
    }
}

static bool stop_halfway(void *last, double share) {
    assert_true(share >= *(double *)last);
    *(double *)last = share;
    return share < 0.5;
}

static void progress_is_told_and_can_stop_the_work(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_log) log = rw_log_create();
    double last = 0;
    rw_renderer_desc shader = text_shader(FIELD("length(p) - 1.0"), 1, 1);
    shader.threads = 1;
    shader.progress = (rw_progress){stop_halfway, &last};
    assert_null(rw_mesh_create(&shader, &(rw_mesh_desc){.cell = 0.03}, log));
    assert_int_equal(first_error(log, "stopping")->code, RW_CODE_CANCELLED);
    assert_within(last, 0.6, 0.1);
}

static rw_facet random_facet(GRand *random, uint32_t first) {
    rw_facet facet = {.vertices = {first, first + 1, first + 2}};
    for (size_t i = 0; i < 3; i++) {
        facet.places[i] = random_vector(random, 0, 1);
    }
    return facet;
}

static void clashes_are_those_that_edges_show(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint32_t crossing = 0;
    for (uint32_t i = 0; i < 4000; i++) {
        rw_facet pair[] = {random_facet(random, 0), random_facet(random, 3)};
        if (i % 2) {
            pair[1].vertices[i % 3] = 1;
            pair[1].places[i % 3] = pair[0].places[1];
        }
        for (rw_facet *own = pair; own < pair + 2; own++) {
            own->normal = rw_cross(rw_subtract(own->places[1], own->places[0]),
                                   rw_subtract(own->places[2], own->places[0]));
        }
        bool do_cross = do_triangles_cross(pair[0].places, pair[1].places);
        assert_int_equal(rw_do_clash(&pair[0], &pair[1], 1e-9), do_cross);
        crossing += do_cross;
    }
    assert_in_range(crossing, 400, 2000);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest fixed[] = {
        cmocka_unit_test(unruly_fields_give_sound_meshes),
        cmocka_unit_test(simplifying_keeps_the_volume_of_thin_tubes),
        cmocka_unit_test(a_thin_tube_has_its_true_volume),
        cmocka_unit_test(the_surface_stays_within_the_deviation),
        cmocka_unit_test(a_number_of_triangles_is_met_with_the_same_holes),
        cmocka_unit_test(borders_of_colours_stay_where_they_are),
        cmocka_unit_test(shading_survives_on_a_flat_face),
        cmocka_unit_test(bounds_are_found_at_any_size_and_place),
        cmocka_unit_test(progress_is_told_and_can_stop_the_work),
        cmocka_unit_test(clashes_are_those_that_edges_show)};
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_array_append_vals(tests, fixed, G_N_ELEMENTS(fixed));
    g_auto(GStrv) rows = expected_rows();
    for (char **row = rows; *row; row++) {
        g_autofree char *name = g_strdup_printf("solid/%.*s", (int)strcspn(*row, "\t"), *row);
        add_named_test(tests, name, a_known_solid_has_its_volume_and_topology);
    }
    add_seeded_tests(tests, "box", 8, a_box_at_any_angle_has_its_corners);
    add_seeded_tests(tests, "random", 12, a_random_model_is_sound_however_far_it_is_simplified);
    return run_chosen_tests((const struct CMUnitTest *)tests->data, tests->len, argv);
}
