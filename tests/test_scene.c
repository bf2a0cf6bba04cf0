// Scenes: their pictures against geometry worked out here, their cameras, and their messages.
#include "base/geometry.h"
#include "support/support.h"

#define BALL "float map(vec3 p) { return length(p) - 1.0; }\n"

// A camera's place and axes, written out.
typedef struct {
    rw_vector eye, right, above, ahead;
} view;

static const view views[] = {
    {{0, 0, 3}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}},
    {{0, 3, 0}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
    {{0, -3, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{4, 3, 0}, {0, 0, -1}, {-0.6, 0.8, 0}, {-0.8, -0.6, 0}},
    {{0, 0, -3}, {-1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
};
static const uint32_t sizes[][2] = {{96, 54}, {61, 110}};

static void assert_lambert(const view *from, uint32_t width, uint32_t height,
                           rw_device_kind device) {
    const rw_vector light = {2, 3, 6};
    const double fov = 60;
    rw_renderer_desc desc = text_shader(BALL, width, height);
    desc.device = device;
    desc.scene =
        (rw_scene_desc){.eye = &from->eye, .fov = &fov, .light = &light, .shade = RW_SHADE_LAMBERT};
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
    double pixel = 2 * tan(G_PI / 6) / MIN(width, height);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            rw_vector ray = rw_normalize(rw_add(
                from->ahead, rw_add(rw_scale(from->right, (x + 0.5 - width / 2.0) * pixel),
                                    rw_scale(from->above, (y + 0.5 - height / 2.0) * pixel))));
            double nearest = -rw_dot(from->eye, ray);
            double miss = rw_length(rw_cross(from->eye, ray));
            rw_vector normal =
                rw_add(from->eye, rw_scale(ray, nearest - sqrt(fmax(1 - miss * miss, 0))));
            double wanted = miss < 1 ? 255 * fmax(rw_dot(normal, light) / 7, 0.1) : 0;
            bool is_on_outline = fabs(miss - 1) < pixel * nearest;
            if (!is_on_outline && fabs(pixel_at(picture, x, y).blue - wanted) > 2) {
                give_up("from %g,%g,%g pixel %u,%u is %u, not %.1f", from->eye.x, from->eye.y,
                        from->eye.z, x, y, pixel_at(picture, x, y).blue, wanted);
            }
        }
    }
}

static void lambert_sphere_is_the_analytic_one(G_GNUC_UNUSED void **state) {
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(views); i++) {
        assert_lambert(&views[i / 2], sizes[i % 2][0], sizes[i % 2][1],
                       i ? RW_DEVICE_AUTO : RW_DEVICE_INTERP);
    }
}

// The middle of what is red and not blue, and as z its area.
static rw_vector find_marker(const rw_picture *picture) {
    rw_vector sum = {0};
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            sum =
                rw_add(sum, rw_scale((rw_vector){x + 0.5, y + 0.5, 1},
                                     (pixel_at(picture, x, y).red - pixel_at(picture, x, y).blue) /
                                         255.0));
        }
    }
    return (rw_vector){sum.x / sum.z, sum.y / sum.z, sum.z};
}

static rw_picture *draw_marker(const char *text, const view *from, rw_vector place,
                               const uint32_t size[2]) {
    const double zoom = 1.5;
    rw_renderer_desc desc = {.shader = text ? text_shader(text, 0, 0).shader : (rw_shader_desc){0},
                             .width = size[0],
                             .height = size[1]};
    desc.scene = (rw_scene_desc){.eye = &from->eye,
                                 .zoom = &zoom,
                                 .shade = RW_SHADE_LAMBERT,
                                 .markers = &(rw_marker){place, {1, 0, 0}},
                                 .marker_count = 1};
    return draw(desc, (rw_frame){0});
}

static void marker_lands_on_its_projection(G_GNUC_UNUSED void **state) {
    const rw_vector place = {0.5, 0.3, -0.4};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(views); i++) {
        const view *from = &views[i / 2];
        const uint32_t *size = sizes[i % 2];
        g_autoptr(rw_picture) picture = draw_marker(NULL, from, place, size);
        rw_vector offset = rw_subtract(place, from->eye);
        double scale = 1.5 * MIN(size[0], size[1]) / rw_dot(offset, from->ahead);
        rw_vector found = find_marker(picture);
        assert_true(hypot(found.x - size[0] / 2.0 - scale * rw_dot(offset, from->right),
                          found.y - size[1] / 2.0 - scale * rw_dot(offset, from->above)) < 0.5);
    }
}

static void marker_is_hidden_by_surfaces_and_behind_the_eye(G_GNUC_UNUSED void **state) {
    const double depths[] = {1.5, -1.5, 0, 3.5, 3.05};
    for (size_t i = 0; i < G_N_ELEMENTS(depths); i++) {
        g_autoptr(rw_picture) picture =
            draw_marker(BALL, &views[0], (rw_vector){0, 0, depths[i]}, sizes[0]);
        assert_int_equal(find_marker(picture).z > 0, i == 0);
    }
}

static void object_is_framed_at_any_size_and_place(G_GNUC_UNUSED void **state) {
    static const char *const shapes[] = {
        "length(p) - 0.005", "length(p) - 1000.0", "sdBox(p - vec3(30, -7, 2), vec3(0.5, 2, 1))",
        "0.3 * sdTorus(p, 200.0, 40.0)",
        "min(length(p - vec3(-0.01, 0.03, -0.01)) - 0.004, length(p + 0.01) - 0.008)"};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        g_autofree char *text = g_strdup_printf("float sdf(vec3 p) { return %s; }", shapes[i]);
        rw_renderer_desc desc = text_shader(text, sizes[i % 2][0], sizes[i % 2][1]);
        desc.scene.shade = RW_SHADE_LAMBERT;
        g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
        double reach = 0;
        for (uint32_t y = 0; y < desc.height; y++) {
            for (uint32_t x = 0; x < desc.width; x++) {
                reach =
                    pixel_at(picture, x, y).red
                        ? fmax(reach, hypot(2 * x + 1.0 - desc.width, 2 * y + 1.0 - desc.height) /
                                          MIN(desc.width, desc.height))
                        : reach;
            }
        }
        if (reach < 0.55 || reach > 0.98) {
            give_up("%s reaches %.2f of the way to the edge", shapes[i], reach);
        }
    }
}

static rw_renderer *with_scene(rw_scene_desc scene) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_renderer_desc desc = text_shader(BALL, 1, 1);
    desc.scene = scene;
    desc.device = RW_DEVICE_INTERP;
    rw_renderer *renderer = rw_renderer_create(&desc, log);
    assert_non_null(renderer);
    return renderer;
}

static rw_camera camera_at(rw_renderer *renderer, double time) {
    rw_camera camera;
    assert_true(rw_renderer_camera(renderer, &(rw_frame){.time = time}, &camera));
    return camera;
}

static void assert_near(rw_vector got, rw_vector wanted) {
    if (!(rw_distance(got, wanted) < 1e-6)) {
        give_up("%g,%g,%g is not %g,%g,%g", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z);
    }
}

static void orbit_turns_z_towards_x(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_renderer) renderer = with_scene((rw_scene_desc){
        .eye = &(rw_vector){1, 3, 5}, .target = &(rw_vector){1, 3, 0}, .orbit = 45});
    assert_near(camera_at(renderer, 2).eye, (rw_vector){6, 3, 0});
    assert_near(rw_ahead(camera_at(renderer, 2).orientation), (rw_vector){-1, 0, 0});
}

static void key_frames_loop_over_the_pole(G_GNUC_UNUSED void **state) {
    g_autoptr(rw_renderer) renderer =
        with_scene((rw_scene_desc){.camera_path = PROJECT_FOLDER "/examples/over-the-pole.json"});
    for (int step = -80; step < 170; step++) {
        rw_camera camera = camera_at(renderer, step / 10.0);
        assert_near(rw_rotate((rw_vector){1, 0, 0}, camera.orientation), (rw_vector){1, 0, 0});
        assert_near(rw_ahead(camera.orientation), rw_normalize(rw_scale(camera.eye, -1)));
        rw_vector bend = rw_subtract(rw_add(camera_at(renderer, (step - 1) / 10.0).eye,
                                            camera_at(renderer, (step + 1) / 10.0).eye),
                                     rw_scale(camera.eye, 2));
        assert_true(rw_length(bend) < 0.07);
    }
    assert_near(camera_at(renderer, 10).eye, (rw_vector){0, 5, 0});
    assert_near(rw_above(camera_at(renderer, 4).orientation), (rw_vector){0, -1, 0});
}

static void orientation_is_slerped(G_GNUC_UNUSED void **state) {
    write_file("pan.json",
               "\xEF\xBB\xBF[{\"time\": 1, \"eye\": [0, 0, 5], \"fov\": 20},\r\n{\"time\": 4, "
               "\"eye\": [0, 0, 5], \"orientation\": [0, -2, 0, -2], \"zoom\": 0.5}]");
    g_autoptr(rw_renderer) renderer = with_scene((rw_scene_desc){.camera_path = "pan.json"});
    assert_near(rw_ahead(camera_at(renderer, 2).orientation), (rw_vector){-0.5, 0, -sqrt(0.75)});
    assert_near(camera_at(renderer, 2).eye, (rw_vector){0, 0, 5});
    assert_near((rw_vector){camera_at(renderer, 0).fov, camera_at(renderer, 2.5).fov,
                            camera_at(renderer, 9).fov},
                (rw_vector){20, 55, 90});
}

static rw_pixel middle_pixel(const char *text, rw_scene_desc scene) {
    rw_renderer_desc desc = text_shader(text, 65, 65);
    desc.scene = scene;
    desc.scene.eye = &views[0].eye;
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
    return pixel_at(picture, 32, 32);
}

static void shades_show_what_they_say(G_GNUC_UNUSED void **state) {
    const char *steep = "float map(vec3 p) { return 2.5 * (abs(p.z - 0.1) - 0.05); }";
    assert_int_equal(middle_pixel(BALL, (rw_scene_desc){.shade = RW_SHADE_NORMALS}).blue, 255);
    assert_true(middle_pixel(BALL, (rw_scene_desc){.shade = RW_SHADE_DEPTH}).red > 200);
    assert_in_range(middle_pixel(BALL, (rw_scene_desc){.shade = RW_SHADE_STEPS}).blue, 70, 80);
    assert_true(middle_pixel(steep, (rw_scene_desc){.shade = RW_SHADE_SLICE}).green < 130);
    assert_true(middle_pixel("float map(vec3 p) { return p.z + 0.27; }",
                             (rw_scene_desc){.shade = RW_SHADE_SLICE})
                    .green > 130);
    assert_int_equal(middle_pixel(steep, (rw_scene_desc){.shade = RW_SHADE_LAMBERT}).red, 0);
    assert_true(
        middle_pixel(steep, (rw_scene_desc){.shade = RW_SHADE_LAMBERT, .step_scale = 0.3}).red >
        100);
}

#define WALL "float map(vec3 p) { return min(p.z, length(p - vec3(1, 0, 1)) - 0.5); }\n"

static void studio_has_shadows_materials_and_reflections(G_GNUC_UNUSED void **state) {
    rw_pixel lit = middle_pixel(WALL, (rw_scene_desc){.light = &(rw_vector){-1, 0, 1}});
    rw_pixel shaded = middle_pixel(WALL, (rw_scene_desc){.light = &(rw_vector){1, 0, 1}});
    assert_true(lit.red > shaded.red + 50 && shaded.red > 40);
    rw_pixel painted =
        middle_pixel(WALL "vec3 material(vec3 p) { return vec3(0, 1, 0); }", (rw_scene_desc){0});
    assert_true(painted.green > painted.red + 100);
    rw_pixel mirrored =
        middle_pixel("float map(vec3 p) { return min(p.z, distance(p, vec3(0, 0, 6)) - 2.0); "
                     "}\nMaterial material(vec3 p) { return p.z < 1.0 ? Material(vec3(1), 0.0, "
                     "1.0, vec3(0)) : Material(vec3(0), 1.0, 0.0, vec3(9, 0, 0)); }",
                     (rw_scene_desc){0});
    assert_true(mirrored.red > 240 && mirrored.green < 200);
}

#define RENDER "raywalk render --size 16x9 --device interp --samples 1 "

static void functions_are_found_and_faults_are_named(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *line, *message;
        int status;
    } rows[] = {
        {RENDER "ball.glsl --eye 1,2,3 --target 1,2,3", "the eye and the target are the same point",
         1},
        {RENDER "ball.glsl --up 0,0,0", "'up' is zero", 1},
        {RENDER "ball.glsl --fov 180", "must be between 0 and 180", 1},
        {RENDER "ball.glsl --fov 0", "must be between 0 and 180", 1},
        {RENDER "ball.glsl --zoom -1", "'zoom' must be above 0", 1},
        {RENDER "ball.glsl --light 0,0,0", "the light is zero", 1},
        {RENDER "ball.glsl --point 0,0,0,255,0,0", "a colour from 0 to 1", 2},
        {RENDER "ball.glsl --shade lambrt", "did you mean 'lambert'?", 2},
        {RENDER "ball.glsl --eye 0,0,0.5", "warning: the eye is inside the solid", 0},
        {RENDER "ball.glsl --eye 0,0,5 --target 0,0,9", "warning: no ray hit anything", 0},
        {RENDER "ball.glsl --sdf mab", "did you mean 'map'?", 1},
        {"echo '[{\"time\": 1, \"eye\": [0,0,5]}, {\"time\": 1, \"eye\": [0,1,5]}]' | " RENDER
         "ball.glsl --camera -",
         "key frame 2: its 'time' must be later", 1},
        {"echo '[{\"time\": 1, \"eye\": [0,5]}]' | " RENDER "ball.glsl --camera -",
         "key frame 1: 'eye' must be three numbers", 1},
        {"echo '[{\"time\": 1, \"eye\": [0,0,0]}]' | " RENDER "ball.glsl --camera -",
         "key frame 1: the eye and the target are the same", 1},
        {"echo '[{\"time\": 1, \"eye\": [0,0,5], \"taget\": 1}]' | " RENDER "ball.glsl --camera -",
         "did you mean 'target'?", 1},
        {"echo '[{\"time\": 1,]' | " RENDER "ball.glsl --camera -",
         "<stdin>:1:13: error: this is not valid JSON", 1},
        {"echo 'float DE(vec3 p) { return p.y; } float sdf(vec3 p) { return p.x; }' | " RENDER "-",
         "both 'DE' and 'sdf' could be the scene", 1},
        {"echo 'float DE(vec3 p) { return 1.0; } vec2 GetDist(vec3 p) { return vec2(length(p) - "
         "DE(p), 2); }' | " RENDER "-",
         NULL, 0},
        {"echo 'float scene(vec3 p) { return length(mod(p, 1.2) - 0.6) - 0.4; }' | " RENDER "-",
         NULL, 0},
        {"echo 'float sdSphere(vec3 p, float r) { return 9.0; } float map(vec3 p) { return "
         "sdSphere(p, 1.0); }' | " RENDER "-",
         "no ray hit anything", 0},
        {RENDER "whole.glsl --sdf shape",
         "whole.glsl:2:42: warning: 'size' is set only by mainImage", 0},
        {RENDER "whole.glsl --eye 1,2,3", "this shader draws itself", 0},
        {RENDER "--size 64x36 --point 1,0,0 && test -s points.png", NULL, 0},
        {"raywalk new first.glsl && " RENDER "first.glsl --json | grep -q orientation", NULL, 0},
        {"raywalk new ball.glsl || { grep -q 'length(p)' ball.glsl && exit 1; }",
         "it exists already", 1},
    };
    write_file("ball.glsl", BALL);
    write_file("whole.glsl", "float size = 1.0;\nfloat shape(vec3 p) { return length(p) - size; "
                             "}\nvoid mainImage(out vec4 c, vec2 p) { size = 2.0; }");
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_shell(rows[i].line, rows[i].status, rows[i].message);
    }
}

static void a_distance_is_found_in_a_buffer(G_GNUC_UNUSED void **state) {
    write_file("tabs/common.glsl", "const float radius = 0.5;");
    write_file("tabs/buffer-a.glsl",
               "#iChannel2 \"file://white.png\"\nfloat map(vec3 p) { return length(p) - radius - "
               "0.5 * texture(iChannel2, p.xy).r; }\nvoid mainImage(out vec4 c, vec2 p) { c = "
               "vec4(map(p.xyx)); }");
    write_file("tabs/image.glsl", "#iChannel0 \"buffer-a\"\nvoid mainImage(out vec4 c, vec2 p) { c "
                                  "= texture(iChannel0, p); }");
    write_file("white.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }");
    write_file("ball.glsl", "float map(vec3 p) { return length(p) - 1.0; }");
    expect_shell(RENDER "white.glsl -o tabs/white.png && " RENDER
                        "ball.glsl --shade depth --eye 0,0,4 && " RENDER
                        "tabs --sdf map --shade depth --eye 0,0,4 --expect ball.png --tolerance 1",
                 0, NULL);
}

static void parallel_rays_show_near_and_far_at_one_size(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader("float map(vec3 p) { return min(sdBox(p - vec3(-1, 0, 2), "
                                        "vec3(0.5)), sdBox(p - vec3(1, 0, -30), vec3(0.5))); }",
                                        64, 32);
    desc.scene = (rw_scene_desc){.eye = &(rw_vector){0, 0, 4},
                                 .zoom = &(double){2},
                                 .shade = RW_SHADE_NORMALS,
                                 .is_orthographic = true};
    g_autoptr(rw_picture) picture = draw(desc, (rw_frame){0});
    for (uint32_t y = 0; y < 32; y++) {
        for (uint32_t x = 0; x < 64; x++) {
            bool is_on_a_box = y >= 8 && y < 24 && x % 32 >= 8 && x % 32 < 24;
            assert_int_equal(pixel_at(picture, x, y).blue, is_on_a_box ? 255 : 0);
        }
    }
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lambert_sphere_is_the_analytic_one),
        cmocka_unit_test(marker_lands_on_its_projection),
        cmocka_unit_test(marker_is_hidden_by_surfaces_and_behind_the_eye),
        cmocka_unit_test(object_is_framed_at_any_size_and_place),
        cmocka_unit_test(parallel_rays_show_near_and_far_at_one_size),
        cmocka_unit_test(orbit_turns_z_towards_x),
        cmocka_unit_test(key_frames_loop_over_the_pole),
        IN_SCRATCH_FOLDER(orientation_is_slerped),
        cmocka_unit_test(shades_show_what_they_say),
        cmocka_unit_test(studio_has_shadows_materials_and_reflections),
        IN_SCRATCH_FOLDER(functions_are_found_and_faults_are_named),
        IN_SCRATCH_FOLDER(a_distance_is_found_in_a_buffer)};
    return RUN_TESTS(tests, argv);
}
