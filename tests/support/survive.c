#include "support/survive.h"

#include "support/support.h"

static void check_printable(const char *text) {
    g_assert_true(!text || g_utf8_validate(text, -1, NULL));
    for (; text && *text; text = g_utf8_next_char(text)) {
        g_assert_false(g_unichar_iscntrl(g_utf8_get_char(text)));
    }
}

bool survive_shader(const char *text, size_t size, rw_device_kind device) {
    rw_renderer_desc desc = {.shader = {.path = "fuzz.glsl", .text = text, .text_size = size},
                             .width = 2,
                             .height = 2,
                             .device = device,
                             .threads = 1,
                             .loop_limit = 100,
                             .debug = "validate"};
    g_autoptr(rw_log) log = rw_log_create();
    g_autoptr(rw_picture) picture = try_drawing(&desc, (rw_frame){0}, log);
    size_t errors = 0;
    for (size_t i = 0; i < rw_log_count(log); i++) {
        errors += rw_log_entry(log, i)->severity == RW_SEVERITY_ERROR;
        check_printable(rw_log_entry(log, i)->message);
        check_printable(rw_log_entry(log, i)->excerpt);
    }
    g_assert_true(errors == (picture ? 0 : 1));
    return picture != NULL;
}
