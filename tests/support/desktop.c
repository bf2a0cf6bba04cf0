#include "support/desktop.h"

#include <X11/XWDFile.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PAUSE_MICROSECONDS = 10000,
    MOST_PAUSES = 6000,
    TOLERANCE = 3
};

static GPid server, viewer;
static GMappedFile *screen;

static GPid start(const char *line, int *output) {
    g_autofree char *whole =
        g_strdup_printf("PATH='%s':$PATH RAYWALK_CACHE=off exec %s", PROGRAM_FOLDER, line);
    GPid process = 0;
    assert_true(g_spawn_async_with_pipes_and_fds(
        NULL, (const char *const[]){"/bin/sh", "-c", whole, NULL}, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
        NULL, NULL, -1, -1, -1, NULL, NULL, 0, &process, NULL, output, NULL, NULL));
    return process;
}

static void end_process(GPid *process, int signal) {
    if (*process) {
        kill(*process, signal);
        waitpid(*process, NULL, 0);
    }
    *process = 0;
}

int start_desktop(void **state) {
    int status = enter_scratch_folder(state);
    int output = -1;
    char display[16] = ":";
    server =
        start("Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 640x480x24 -fbdir . 2>/dev/null",
              &output);
    assert_true(read(output, display + 1, sizeof display - 2) > 0);
    g_setenv("DISPLAY", g_strchomp(display), TRUE);
    g_setenv("SDL_VIDEODRIVER", "x11", TRUE);
    g_setenv("SDL_RENDER_DRIVER", "software", TRUE);
    g_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", TRUE);
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    await_shell("xdotool getdisplaygeometry");
    close(output);
    screen = g_mapped_file_new("Xvfb_screen0", FALSE, NULL);
    return screen ? status : -1;
}

int stop_desktop(void **state) {
    end_process(&viewer, SIGKILL);
    end_process(&server, SIGTERM);
    g_clear_pointer(&screen, g_mapped_file_unref);
    return leave_scratch_folder(state);
}

void xdotool(const char *words) {
    await_shell("xdotool search --onlyvisible --class raywalk >window");
    g_autoptr(GString) line = g_string_new(words);
    g_string_replace(line, "%1", "$(cat window)", 0);
    shell("xdotool %s", line->str);
}

void open_viewer(const char *arguments) {
    g_autofree char *line =
        g_strdup_printf("raywalk view --device cpu --size 320x200 %s >out 2>err", arguments);
    viewer = start(line, NULL);
    xdotool("windowmove --sync %1 0 0 windowfocus --sync %1");
}

void await_viewer(void) {
    int status = -1;
    for (uint32_t i = 0; i < MOST_PAUSES && waitpid(viewer, &status, WNOHANG) == 0; i++) {
        g_usleep(PAUSE_MICROSECONDS);
    }
    viewer = status == -1 ? viewer : 0;
    if (status != 0) {
        give_up("the viewer's status is %d, and it said:\n%s", status, read_file("err"));
    }
}

// The file is an XWD picture, whose header's words have their high bytes first.
rw_pixel screen_pixel(uint32_t x, uint32_t y) {
    const uint8_t *bytes = (const uint8_t *)g_mapped_file_get_contents(screen);
    const XWDFileHeader *header = (const XWDFileHeader *)bytes;
    const uint8_t *pixel = bytes + GUINT32_FROM_BE(header->header_size) +
                           GUINT32_FROM_BE(header->ncolors) * sizeof(XWDColor) +
                           (size_t)y * GUINT32_FROM_BE(header->bytes_per_line) + (size_t)4 * x;
    return (rw_pixel){pixel[2], pixel[1], pixel[0], UINT8_MAX};
}

void await_pixel(uint32_t x, uint32_t y, rw_pixel wanted) {
    rw_pixel got = {0};
    for (uint32_t i = 0; i < MOST_PAUSES; i++) {
        got = screen_pixel(x, y);
        if (abs(got.red - wanted.red) <= TOLERANCE && abs(got.green - wanted.green) <= TOLERANCE &&
            abs(got.blue - wanted.blue) <= TOLERANCE) {
            return;
        }
        g_usleep(PAUSE_MICROSECONDS);
    }
    give_up("the screen at %u,%u stays %u,%u,%u, not %u,%u,%u; the viewer said:\n%s", x, y, got.red,
            got.green, got.blue, wanted.red, wanted.green, wanted.blue, read_file("err"));
}

void await_shell(const char *line) {
    for (uint32_t i = 0; i < MOST_PAUSES / 5; i++) {
        g_autoptr(outcome) result = run_shell(line);
        if (result->status == 0) {
            return;
        }
        g_usleep((gulong)4 * PAUSE_MICROSECONDS);
    }
    give_up("this never succeeded: %s", line);
}
