// `raywalk mesh`: its files, read back by their specifications, its summary and its refusals.
#include "base/srgb.h"
#include "support/media.h"
#include "support/surface.h"

#include <jansson.h>
#include <string.h>
#include <zip.h>

#define MESH "raywalk mesh "

// It stands from 0 to 3 on y. Its half beyond x = 0 is orange, and the other is blue.
static const char brick[] =
    "uniform float wide = 1.0;\n"
    "float map(vec3 p) { return sdBox(p - vec3(0, 1.5, iTime), vec3(wide, 1.5, 0.5)); }\n"
    "vec3 material(vec3 p) { return p.x > 0.0 ? vec3(1, 0.2, 0) : vec3(0, 0, 1); }\n";

typedef struct {
    float place[3], normal[3], colour[3]; // the colour in sRGB, from 0 to 1
} corner;

static GBytes *brick_as(const char *extension) {
    write_file("brick.glsl", brick);
    shell(MESH "brick.glsl --cell 0.1 --file-up y -o brick.%s >summary", extension);
    g_autofree char *name = g_strconcat("brick.", extension, NULL);
    char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(name, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static rw_vector vector_of(const float *numbers) {
    return (rw_vector){numbers[0], numbers[1], numbers[2]};
}

static void assert_is_brick(GArray *list, bool has_normals, bool has_colours) {
    const corner *corners = (const corner *)list->data;
    double volume = 0;
    assert_in_range(list->len, 36, 180);
    for (const corner *own = corners; own < corners + list->len; own += 3) {
        rw_vector first = vector_of(own[0].place);
        rw_vector normal = rw_cross(rw_subtract(vector_of(own[1].place), first),
                                    rw_subtract(vector_of(own[2].place), first));
        bool is_orange = own[0].place[0] + own[1].place[0] + own[2].place[0] > 0;
        volume += rw_dot(normal, first) / 6;
        for (size_t i = 0; i < 3; i++) {
            assert_true(!has_normals ||
                        rw_distance(vector_of(own[i].normal), rw_normalize(normal)) < 1e-3);
            assert_true(!has_colours || rw_distance(vector_of(own[i].colour),
                                                    (rw_vector){is_orange, is_orange * 124 / 255.0,
                                                                !is_orange}) < 1e-3);
        }
    }
    assert_within(volume, 6, 1e-3);
    g_array_unref(list);
}

static GArray *new_corners(void) {
    return g_array_new(FALSE, TRUE, sizeof(corner));
}

static uint32_t word_at(const char *bytes) {
    uint32_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static void stl_holds_the_solid(G_GNUC_UNUSED void **state) {
    g_autoptr(GBytes) file = brick_as("stl");
    const char *bytes = g_bytes_get_data(file, NULL);
    size_t count = word_at(bytes + 80);
    assert_false(g_str_has_prefix(bytes, "solid"));
    assert_int_equal(g_bytes_get_size(file), 84 + 50 * count);
    GArray *corners = g_array_set_size(new_corners(), (guint)(3 * count));
    for (size_t i = 0; i < 3 * count; i++) {
        const char *facet = bytes + 84 + 50 * (i / 3);
        memcpy(g_array_index(corners, corner, i).normal, facet, 12);
        memcpy(g_array_index(corners, corner, i).place, facet + 12 * (1 + i % 3), 12);
    }
    assert_is_brick(corners, true, false);
}

// The groups of every match, one after another.
static GArray *numbers_in(const char *text, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(float));
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        for (char **group = groups + 1; *group; group++) {
            float number = (float)(**group == '#' ? (double)g_ascii_strtoull(*group + 1, NULL, 16)
                                                  : g_ascii_strtod(*group, NULL));
            g_array_append_val(numbers, number);
        }
    }
    assert_true(numbers->len);
    return numbers;
}

static const float *row_of(const GArray *numbers, size_t width, size_t row) {
    assert_true(width * row < numbers->len);
    return &g_array_index(numbers, float, width *row);
}

static size_t index_at(const GArray *numbers, size_t place) {
    return (size_t)*row_of(numbers, 1, place);
}

static void ply_holds_the_solid(G_GNUC_UNUSED void **state) {
    g_autoptr(GBytes) file = brick_as("ply");
    const char *bytes = g_bytes_get_data(file, NULL);
    g_autoptr(GArray) counts = numbers_in(bytes, "^element \\w+ (\\d+)$");
    const char *vertices = strstr(bytes, "end_header\n") + strlen("end_header\n");
    const char *faces = vertices + 27 * index_at(counts, 0);
    assert_int_equal(g_bytes_get_size(file), (size_t)(faces - bytes) + 13 * index_at(counts, 1));
    GArray *corners = g_array_set_size(new_corners(), (guint)(3 * index_at(counts, 1)));
    for (size_t i = 0; i < corners->len; i++) {
        const char *vertex =
            vertices + 27 * (size_t)word_at(faces + 13 * (i / 3) + 1 + 4 * (i % 3));
        corner *own = memcpy(&g_array_index(corners, corner, i), vertex, 24);
        for (size_t channel = 0; channel < 3; channel++) {
            own->colour[channel] = (float)(uint8_t)vertex[24 + channel] / 255;
        }
    }
    assert_is_brick(corners, true, true);
}

static void obj_holds_the_solid(G_GNUC_UNUSED void **state) {
    g_autoptr(GBytes) file = brick_as("obj");
    const char *text = g_bytes_get_data(file, NULL);
    g_autoptr(GArray) points = numbers_in(text, "^v (\\S+) (\\S+) (\\S+) (\\S+) (\\S+) (\\S+)$");
    g_autoptr(GArray) normals = numbers_in(text, "^vn (\\S+) (\\S+) (\\S+)$");
    g_autoptr(GArray) faces = numbers_in(text, " (\\d+)//(\\d+)");
    GArray *corners = g_array_set_size(new_corners(), faces->len / 2);
    for (size_t i = 0; i < corners->len; i++) {
        corner *own = &g_array_index(corners, corner, i);
        memcpy(own->place, row_of(points, 6, index_at(faces, 2 * i) - 1), 12);
        memcpy(own->colour, row_of(points, 6, index_at(faces, 2 * i) - 1) + 3, 12);
        memcpy(own->normal, row_of(normals, 3, index_at(faces, 2 * i + 1) - 1), 12);
    }
    assert_is_brick(corners, true, true);
}

static char *member_of(const char *path, const char *name) {
    zip_t *archive = zip_open(path, ZIP_RDONLY | ZIP_CHECKCONS, NULL);
    zip_stat_t status;
    assert_int_equal(zip_stat(archive, name, 0, &status), 0);
    char *text = g_malloc0(status.size + 1);
    zip_file_t *member = zip_fopen(archive, name, 0);
    assert_int_equal(zip_fread(member, text, status.size), status.size);
    zip_fclose(member);
    zip_discard(archive);
    return text;
}

static void a_3mf_holds_the_solid(G_GNUC_UNUSED void **state) {
    g_bytes_unref(brick_as("3mf"));
    g_autofree char *relationships = member_of("brick.3mf", "_rels/.rels");
    g_autofree char *model = member_of("brick.3mf", "3D/3dmodel.model");
    assert_contains(relationships, "Target=\"/3D/3dmodel.model\"");
    assert_contains(model, "unit=\"millimeter\"");
    g_autoptr(GArray) points = numbers_in(model, "<vertex x=\"(.+?)\" y=\"(.+?)\" z=\"(.+?)\"");
    g_autoptr(GArray) colours = numbers_in(model, "<m:color color=\"(#.{6})\"");
    g_autoptr(GArray) ends = numbers_in(model, " v[123]=\"(\\d+)\"");
    g_autoptr(GArray) paints = numbers_in(model, " p[123]=\"(\\d+)\"");
    GArray *corners = g_array_set_size(new_corners(), ends->len);
    assert_int_equal(points->len / 3 - ends->len / 6, 2);
    for (size_t i = 0; i < corners->len; i++) {
        corner *own =
            memcpy(&g_array_index(corners, corner, i), row_of(points, 3, index_at(ends, i)), 12);
        for (size_t channel = 0; channel < 3; channel++) {
            own->colour[channel] =
                (float)(index_at(colours, index_at(paints, i)) >> (16 - 8 * channel) & 255) / 255;
        }
    }
    assert_is_brick(corners, false, true);
}

static size_t whole_in(const json_t *object, const char *key) {
    assert_true(json_is_integer(json_object_get(object, key)));
    return (size_t)json_integer_value(json_object_get(object, key));
}

static const json_t *item_of(const json_t *root, const char *list, size_t index) {
    return json_array_get(json_object_get(root, list), index);
}

static void glb_holds_the_solid(G_GNUC_UNUSED void **state) {
    g_autoptr(GBytes) file = brick_as("glb");
    const char *bytes = g_bytes_get_data(file, NULL);
    assert_memory_equal(bytes, "glTF\2\0\0", 8);
    assert_int_equal(word_at(bytes + 8), g_bytes_get_size(file));
    assert_int_equal(word_at(bytes + 12) % 4, 0);
    json_t *root = json_loadb(bytes + 20, word_at(bytes + 12), 0, NULL);
    const json_t *primitive = item_of(item_of(root, "meshes", 0), "primitives", 0);
    const char *names[] = {"indices", "POSITION", "NORMAL", "COLOR_0"};
    const char *arrays[4];
    for (size_t i = 0; i < 4; i++) {
        const json_t *accessor =
            item_of(root, "accessors",
                    whole_in(i ? json_object_get(primitive, "attributes") : primitive, names[i]));
        arrays[i] =
            bytes + 28 + word_at(bytes + 12) +
            whole_in(item_of(root, "bufferViews", whole_in(accessor, "bufferView")), "byteOffset");
    }
    GArray *corners = g_array_set_size(
        new_corners(),
        (guint)whole_in(item_of(root, "accessors", whole_in(primitive, "indices")), "count"));
    for (size_t i = 0; i < corners->len; i++) {
        size_t vertex = word_at(arrays[0] + 4 * i);
        corner *own = memcpy(&g_array_index(corners, corner, i), arrays[1] + 12 * vertex, 12);
        memcpy(own->normal, arrays[2] + 12 * vertex, 12);
        for (size_t channel = 0; channel < 3; channel++) {
            own->colour[channel] = rw_encode_srgb(
                (float)(uint16_t)word_at(arrays[3] + 8 * vertex + 2 * channel) / UINT16_MAX);
        }
    }
    json_decref(root);
    assert_is_brick(corners, true, true);
}

static json_t *summary_of(const char *options) {
    g_autofree char *line = g_strconcat(MESH "--json ", options, NULL);
    g_autoptr(outcome) result = run_shell(line);
    if (result->status) {
        give_up("%s\n%s", line, result->err);
    }
    return json_loads(result->out, 0, NULL);
}

static void options_place_the_solid(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *options;
        double extent[6];
    } runs[] = {{"", {-1, -0.5, 0, 1, 0.5, 3}},
                {"-o a.glb --time 2 --set wide=0.5", {-0.5, 0, 1.5, 0.5, 3, 2.5}},
                {"-o a.obj --file-up z --fit 30", {-10, -5, 0, 10, 5, 30}},
                {"-o a.3mf --up 0,0,1 --level -0.2", {-0.8, 0.2, -0.3, 0.8, 2.8, 0.3}},
                {"-o a.ply --up 0,-1,0 --bounds 0.25,-9,-9,9,1,9", {0.25, -1, -0.5, 1, 0, 0.5}}};
    write_file("brick.glsl", brick);
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *options = g_strconcat("brick.glsl --cell 0.1 ", runs[i].options, NULL);
        json_t *summary = summary_of(options);
        for (size_t end = 0; end < 6; end++) {
            assert_within(json_number_value(item_of(summary, "extent", end)), runs[i].extent[end],
                          2e-3);
        }
        assert_true(
            g_file_test(json_string_value(item_of(summary, "files", 0)), G_FILE_TEST_EXISTS));
        assert_int_equal(json_is_true(json_object_get(summary, "touches_bounds")),
                         strstr(options, "--bounds") != NULL);
        json_decref(summary);
    }
}

static void the_summary_measures_and_notes(G_GNUC_UNUSED void **state) {
    write_file("whole.glsl",
               "float shape(vec3 p) { return max(sdBox(p, vec3(1)), -sdBox(p, vec3(0.5))); }\n"
               "vec3 material(vec3 p) { return p; }\nvoid mainImage(out vec4 c, vec2 at) { c = "
               "vec4(shape(at.xyx)); }");
    expect_printed("size       2 x 2 x 2\nvolume     7\narea       30\ntriangles  24, from cells "
                   "of 0.1\nparts      2, of which 1 is a cavity",
                   MESH "whole.glsl --sdf shape --cell 0.1 --strict");
    write_file("thin.glsl",
               "float map(vec3 p) { return min(length(p) - 0.5, sdBox(p, vec3(1, 0.03, 1))); }");
    expect_shell(MESH "thin.glsl --cell 0.1 --strict --json | grep -q '\"thin_walls\": true'", 0,
                 "is thinner than a cell of 0.1");
    expect_shell(MESH "thin.glsl --cell 0.02 --bounds 0,-1,-1,2,1,1 --strict", 0,
                 "note: the solid touches --bounds");
    expect_shell(MESH "\"$PROJECT/tests/cases/solids/ring.glsl\" --cell 0.1 --triangles 4", 0,
                 "more triangles than --triangles asks");
}

static void any_number_of_threads_gives_one_file(G_GNUC_UNUSED void **state) {
    shell("for n in 1 2 7; do " MESH "\"$PROJECT/examples/solids/bracket.glsl\" --cell 0.5 "
          "--threads $n -o $n.3mf >summary || exit; done; "
          "cmp 1.3mf 2.3mf && cmp 1.3mf 7.3mf");
}

static void a_refusal_says_what_to_do_and_spares_the_old_file(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *distance, *options, *message;
        int status;
    } runs[] = {{"1.0", "", "nowhere below 0", 1},
                {"abs(length(p) - 1.0)", "--cell 0.1", "--level", 1},
                {"length(p) - 1.0", "--bounds 2,2,2,3,3,3", "nothing within --bounds", 1},
                {"p.y", "", "give --bounds", 1},
                {"length(mod(p, 2.0) - 1.0) - 0.3", "", "give --bounds", 1},
                {"length(p.xz) - 1.0", "", "give --bounds", 1},
                {"length(p) - 1.0", "--cell 1e-7", "give a --cell over", 1},
                {"length(p) - 1.0", "--cell 0.001 --max-memory 64M", "give a larger --cell", 1},
                {"length(p) - 1.0", "--cell 0.001 --timeout 0.5", "--timeout", 1},
                {"1.0; } float other(vec3 p) { while (p.x == p.x) p.x = sin(p.x); return p.x",
                 "--sdf other --loop-limit 99", "never to end", 1},
                {"p.y", "--cell 0", "--cell cannot be", 2},
                {"p.y", "--bounds 1,1,1,0,2,2", "--bounds cannot be", 2},
                {"p.y", "-o a.png", ".stl, .3mf", 2},
                {"p.y", "-o nowhere/a.stl", "nowhere/a.stl", 1}};
    write_file("a.glsl", "float shape(vec3 p) { return p.y; }");
    expect_shell(MESH "a.glsl", 1, "with --sdf");
    write_file("a.stl", "earlier");
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *text =
            g_strdup_printf("float map(vec3 p) { return %s; }", runs[i].distance);
        g_autofree char *line = g_strconcat(MESH "a.glsl ", runs[i].options, NULL);
        write_file("a.glsl", text);
        expect_shell(line, runs[i].status, runs[i].message);
        expect_printed("a.glsl a.stl earlier", "echo $(ls -A) $(cat a.stl)");
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(stl_holds_the_solid),
        IN_SCRATCH_FOLDER(ply_holds_the_solid),
        IN_SCRATCH_FOLDER(obj_holds_the_solid),
        IN_SCRATCH_FOLDER(a_3mf_holds_the_solid),
        IN_SCRATCH_FOLDER(glb_holds_the_solid),
        IN_SCRATCH_FOLDER(options_place_the_solid),
        IN_SCRATCH_FOLDER(the_summary_measures_and_notes),
        IN_SCRATCH_FOLDER(any_number_of_threads_gives_one_file),
        IN_SCRATCH_FOLDER(a_refusal_says_what_to_do_and_spares_the_old_file)};
    return RUN_TESTS(tests, argv);
}
