// Files as editors and other systems save them give the same picture as clean ones.
#include "support/media.h"

static const char shader[] =
    "#iChannel0 \"self\"\n// A comment.\n#define TINT(x) \\\n    (0.5 * (x))\n"
    "void mainImage(out vec4 c, vec2 at) {\n    c = TINT(at.xyxy / 8.0) + texture(iChannel0, "
    "at);\n}\n";

static const char export[] = "{\n\"renderpass\": [{\n\"type\": \"image\", \"inputs\": [],\n"
                             "\"code\": \"// A comment.\\n#define A 8.0\\nvoid mainImage(out vec4 "
                             "c, vec2 at) { c = at.xyxy / A; }\"\n}]}\n";

static const char twigl[] = "// A comment.\no = FC / 8.0;\n";

static void assert_as_clean(const char *text, const char *extension) {
    static const char *const endings[][2] = {{"\r\n", "\\r\\n"}, {"\r", "\\r"}};
    g_autofree char *plain = g_strconcat("plain.", extension, NULL);
    g_autofree char *capitals = g_ascii_strup(extension, -1);
    write_file(plain, text);
    rw_renderer_desc desc = {
        .shader.path = plain, .width = 8, .height = 8, .device = RW_DEVICE_INTERP};
    g_autoptr(rw_picture) wanted = draw(desc, (rw_frame){.number = 1});
    assert_true(pixel_at(wanted, 7, 0).red > pixel_at(wanted, 0, 0).red);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(endings); i++) {
        g_autoptr(GString) saved = g_string_new(text);
        g_string_replace(saved, "\n", endings[i / 2][0], 0);
        g_string_replace(saved, "\\n", endings[i / 2][1], 0);
        g_string_prepend(saved, i % 2 ? "\xEF\xBB\xBF" : "");
        g_autofree char *path =
            g_strconcat("-a folder: 100% [\xE5\x85\x89\xFF]/it's #1 $HOME.", capitals, NULL);
        write_file(path, saved->str);
        desc.shader.path = path;
        g_autoptr(rw_picture) got = draw(desc, (rw_frame){.number = 1});
        assert_same_picture(got, wanted, saved->str);
    }
}

static void the_picture_is_the_same(G_GNUC_UNUSED void **state) {
    assert_as_clean(shader, "glsl");
    assert_as_clean(export, "json");
    assert_as_clean(twigl, "twigl");
}

// Some programs write every number with a point.
static void whole_numbers_may_have_points(G_GNUC_UNUSED void **state) {
    shell("sed -E 's/(\"(id|channel)\": [0-9]+)/\\1.0/' "
          "\"$PROJECT/tests/cases/green/inputs/buffer-samplers.json\" >points.json && grep -q "
          "'\"channel\": 1.0' points.json");
    g_autoptr(rw_picture) picture = draw(
        (rw_renderer_desc){
            .shader.path = "points.json", .width = 64, .height = 36, .device = RW_DEVICE_INTERP},
        (rw_frame){0});
    assert_all_pixels(picture, (rw_pixel){0, 255, 0, 255}, "with points");
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    const struct CMUnitTest tests[] = {IN_SCRATCH_FOLDER(the_picture_is_the_same),
                                       IN_SCRATCH_FOLDER(whole_numbers_may_have_points)};
    return RUN_TESTS(tests, argv);
}
