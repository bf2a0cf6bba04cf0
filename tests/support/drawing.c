// Drawing shaders in tests, and judging the pictures.
#include "cpu/cpu.h"
#include "support/support.h"

#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);
    print_error("\n");
    fail();
    abort();
}

void assert_within(double got, double wanted, double tolerance) {
    if (!(fabs(got - wanted) <= tolerance)) {
        give_up("%.9g is not within %g of %.9g", got, tolerance, wanted);
    }
}

rw_renderer_desc text_shader(const char *text, uint32_t width, uint32_t height) {
    return (rw_renderer_desc){.shader = {.path = "test.glsl", .text = text},
                              .width = width,
                              .height = height,
                              .device = rw_best_processor(),
                              .debug = "validate"};
}

rw_picture *draw_with(rw_renderer *renderer, rw_frame frame, rw_log *log) {
    const rw_renderer_info *info = rw_renderer_describe(renderer);
    g_autoptr(rw_picture) picture = g_new(rw_picture, 1);
    *picture = (rw_picture){.width = info->width,
                            .height = info->height,
                            .pixels = g_new0(rw_pixel, (size_t)info->width * info->height)};
    return rw_renderer_draw(renderer, &frame, (rw_rows){picture->pixels, NULL, 0, info->height},
                            log)
               ? g_steal_pointer(&picture)
               : NULL;
}

// The files are numbered from 1.
static void validate_spirv(const char *folder, bool needs_one) {
    for (uint32_t number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s/%u.spv", folder, number);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            assert_true(number > 1 || !needs_one);
            return;
        }
        g_autofree char *quoted = g_shell_quote(path);
        g_autofree char *line = g_strconcat("spirv-val --target-env vulkan1.1 ", quoted, NULL);
        expect_shell(line, 0, NULL);
        g_remove(path);
    }
}

rw_picture *try_drawing(const rw_renderer_desc *desc, rw_frame frame, rw_log *log) {
    g_autofree char *folder =
        desc->device == RW_DEVICE_GPU ? g_dir_make_tmp("raywalk-spirv-XXXXXX", NULL) : NULL;
    g_autofree char *debug = folder ? g_strconcat("spirv=", folder, ",", desc->debug, NULL) : NULL;
    rw_renderer_desc watched = *desc;
    watched.debug = debug ? debug : desc->debug;
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&watched, log);
    rw_picture *picture = renderer ? draw_with(renderer, frame, log) : NULL;
    if (folder) {
        validate_spirv(folder, renderer != NULL);
        g_rmdir(folder);
    }
    return picture;
}

rw_picture *draw(rw_renderer_desc desc, rw_frame frame) {
    g_autoptr(rw_log) log = rw_log_create();
    rw_picture *picture = try_drawing(&desc, frame, log);
    if (!picture) {
        const rw_diagnostic *error = first_error(log, "drawing");
        give_up("%s:%u: %s\n%s", error->file, error->line, error->message,
                error->excerpt ? error->excerpt : "");
    }
    return picture;
}

rw_pixel pixel_at(const rw_picture *picture, uint32_t x, uint32_t y) {
    return picture->pixels[(size_t)(picture->height - 1 - y) * picture->width + x];
}

static void assert_pixel(const rw_picture *picture, uint32_t x, uint32_t y, rw_pixel wanted,
                         const char *what) {
    rw_pixel got = pixel_at(picture, x, y);
    if (memcmp(&got, &wanted, sizeof got) != 0) {
        give_up("%s: pixel %u,%u is (%u, %u, %u, %u), not (%u, %u, %u, %u)", what, x, y, got.red,
                got.green, got.blue, got.alpha, wanted.red, wanted.green, wanted.blue,
                wanted.alpha);
    }
}

void assert_same_picture(const rw_picture *got, const rw_picture *wanted, const char *what) {
    if (!got || !wanted || got->width != wanted->width || got->height != wanted->height) {
        give_up("%s: a picture is missing, or the sizes differ", what);
    }
    for (uint32_t y = 0; y < got->height; y++) {
        for (uint32_t x = 0; x < got->width; x++) {
            assert_pixel(got, x, y, pixel_at(wanted, x, y), what);
        }
    }
}

void assert_all_pixels(const rw_picture *picture, rw_pixel wanted, const char *what) {
    if (!picture) {
        give_up("%s: there is no picture", what);
    }
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            assert_pixel(picture, x, y, wanted, what);
        }
    }
}

const rw_diagnostic *first_error(const rw_log *log, const char *what) {
    for (size_t i = 0; i < rw_log_count(log); i++) {
        if (rw_log_entry(log, i)->severity == RW_SEVERITY_ERROR) {
            return rw_log_entry(log, i);
        }
    }
    give_up("%.300s: there is no error", what);
}

void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) {
        give_up("expected \"%s\" in: %s", part, text ? text : "nothing");
    }
}

float float_at(const rw_picture *picture, uint32_t x, uint32_t y) {
    rw_pixel low = pixel_at(picture, x, y);
    rw_pixel high = pixel_at(picture, x + 1, y);
    uint32_t bits =
        low.red | (uint32_t)low.green << 8 | (uint32_t)high.red << 16 | (uint32_t)high.green << 24;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}
