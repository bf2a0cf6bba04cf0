// What the programs do, a caller of the library can do, and it is spoken to in its own terms.
#include "raywalk/raywalk.h"
#include "support/media.h"

#include <string.h>

#define HEAD "void mainImage(out vec4 c, vec2 p) {\n"

static const char moving[] =
    "vec2 mainSound(int n, float t) { return vec2(sin(999.0 * t)); }\n" HEAD
    "c = vec4(p / 16.0, iTime, 1); }";

static bool run_job(rw_job *job) {
    bool is_done = rw_job_run(job, NULL);
    rw_job_destroy(job);
    return is_done;
}

static bool stop_after_two(G_GNUC_UNUSED void *listener, const rw_job_progress *progress) {
    return progress->done < 2;
}

static void a_film_is_sharded_resumed_and_joined(G_GNUC_UNUSED void **state) {
    rw_renderer_desc shader = text_shader(moving, 16, 16);
    rw_job_desc desc = {.output.path = "f%d.png",
                        .frames = {0, 8},
                        .is_looped = true,
                        .shard_count = 2,
                        .listener.report = stop_after_two};
    assert_false(run_job(rw_job_create(&shader, &desc, NULL)));
    expect_printed("f0.png f1.png fsound-0-8.wav", "echo *");
    desc.listener.report = NULL;
    desc.resumes = true;
    rw_job *job = rw_job_create(&shader, &desc, NULL);
    assert_true(rw_job_run(job, NULL));
    assert_int_equal(rw_job_describe(job)->kept_count, 2);
    assert_string_equal(rw_job_file(job, 0), "f2.png");
    assert_false(run_job(job));
    desc.shard = 1;
    assert_true(run_job(rw_job_create(&shader, &desc, NULL)));
    assert_true(
        run_job(rw_job_create_join("f%d.png", &(rw_job_desc){.output.path = "joined.y4m"}, NULL)));
    write_file("s.glsl", moving);
    shell("raywalk render s.glsl --device cpu --size 16x16 --frames 0:8 --loop -o - | cmp - "
          "joined.y4m");
}

static void a_texture_comes_from_memory_and_is_replaced(G_GNUC_UNUSED void **state) {
    EACH_BACK_END (where, COVER_DEVICE_KINDS) {
        rw_pixel pixels[] = {{1, 2, 3, 255}, {4, 5, 6, 255}};
        rw_picture picture = {1, 2, pixels, NULL};
        rw_renderer_desc desc = on_back_end(
            text_shader(HEAD "c = texelFetch(iChannel2, ivec2(p), 0); }", 1, 2), &where);
        const rw_binding binding = {.channel = 2, .picture = &picture};
        desc.shader.bindings = &binding;
        desc.shader.binding_count = 1;
        g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
        rw_fingerprint prints[2];
        for (int frame = 0; frame < 2; frame++) {
            g_autoptr(rw_picture) drawn = draw_with(renderer, (rw_frame){0}, NULL);
            assert_same_picture(drawn, &picture, where.debug);
            assert_true(rw_renderer_fingerprint(renderer, &prints[frame], NULL));
            pixels[1].green = 99;
            assert_true(rw_renderer_set_texture(renderer, &binding, NULL));
        }
        assert_string_not_equal(prints[0].shader, prints[1].shader);
        picture.height = 1;
        assert_false(rw_renderer_set_texture(renderer, &binding, NULL));
        assert_false(rw_renderer_set_texture(renderer, &(rw_binding){.picture = &picture}, NULL));
    }
}

// A job makes its renderers long after it was described.
static void nothing_that_a_descriptor_points_to_is_kept(G_GNUC_UNUSED void **state) {
    char text[] = "uniform float size; float map(vec3 p) { return length(p) - size * SCALE; }";
    char define[] = "SCALE=0.5";
    char path[] = "a.png";
    double size = 2;
    rw_vector eye = {0, 0, 5};
    rw_renderer_desc desc = text_shader(text, 16, 16);
    desc.shader.defines = (const char *const[]){define, NULL};
    desc.uniforms = &(rw_setting){"size", &size, 1};
    desc.uniform_count = 1;
    desc.scene = (rw_scene_desc){.eye = &eye, .shade = RW_SHADE_NORMALS};
    g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){0});
    rw_job *job = rw_job_create(&desc, &(rw_job_desc){.output.path = path}, NULL);
    *text = *define = *path = '!';
    size = eye.z = 9;
    assert_true(run_job(job));
    g_autoptr(rw_picture) got = rw_picture_read("a.png", NULL);
    rw_comparison comparison = {0};
    assert_true(rw_compare_rows(wanted, (rw_rows){.pixels = got->pixels, .count = 16}, &comparison,
                                NULL, NULL));
    assert_int_equal(comparison.miss_count, 0);
    got->pixels[17].red ^= 8;
    assert_true(rw_compare_rows(wanted, (rw_rows){.pixels = got->pixels, .count = 16}, &comparison,
                                NULL, NULL));
    assert_true(comparison.miss_count == 1 && comparison.worst == 8 && comparison.worst_x == 1 &&
                comparison.worst_y == 14);
}

static void a_camera_file_is_written_and_flown(G_GNUC_UNUSED void **state) {
    rw_camera camera = {.eye = {0, 0, 5}, .orientation.w = 1, .fov = 30};
    double time = 1;
    assert_int_equal(rw_camera_file_append("path.json", &camera, &time, NULL), 1);
    camera.eye.z = 7;
    assert_int_equal(rw_camera_file_append("path.json", &camera, &time, NULL), 2);
    assert_within(time, 3, 0);
    rw_renderer_desc desc = text_shader("float map(vec3 p) { return length(p) - 1.0; }", 1, 1);
    desc.scene = (rw_scene_desc){.camera_path = "path.json", .shade = RW_SHADE_DEPTH};
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, NULL);
    assert_true(rw_renderer_camera(renderer, &(rw_frame){.time = 3}, &camera));
    assert_within(camera.eye.z, 7, 1e-9);
    write_file("other.json", "{\"name\": 1}");
    assert_int_equal(rw_camera_file_append("other.json", &camera, &time, NULL), 0);
}

static void messages_name_settings_and_not_options(G_GNUC_UNUSED void **state) {
    rw_renderer_desc desc = text_shader(HEAD "for (;;) {} }", 1, 1);
    g_autoptr(rw_log) log = rw_log_create();
    assert_null(try_drawing(&desc, (rw_frame){0}, log));
    char text[300];
    size_t length = rw_diagnostic_spell(rw_log_entry(log, 0), false, text, sizeof text);
    assert_int_equal(length, strlen(text));
    assert_contains(text, "test.glsl:2:1: error: this seems never to end");
    assert_contains(text, "which `loop_limit` raises\nfor (;;) {} }\n^~~\n");
    expect_printed("", "cd \"$PROJECT/src\" && ! grep -rE '\"[^\"]*[ (]--[a-z]' --exclude-dir=cli "
                       "--exclude-dir=view --exclude-dir=manual .");
    // The programs have a name of their own for each.
    expect_printed("", "cd \"$PROJECT/src\" && for name in $(grep -rE '\"' . | grep -v '//' | grep "
                       "-oE '`[a-z_]+`' | tr -d '`' | sort -u); do "
                       "grep -q \"{\\\"$name\\\",\" cli/*.c || echo $name; done");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(a_film_is_sharded_resumed_and_joined),
        cmocka_unit_test(a_texture_comes_from_memory_and_is_replaced),
        IN_SCRATCH_FOLDER(nothing_that_a_descriptor_points_to_is_kept),
        IN_SCRATCH_FOLDER(a_camera_file_is_written_and_flown),
        cmocka_unit_test(messages_name_settings_and_not_options)};
    return RUN_TESTS(tests, argv);
}
