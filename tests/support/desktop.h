// A real window of the viewer's, on a screen of its own from Xvfb, worked by xdotool.
#ifndef RW_TESTS_DESKTOP_H
#define RW_TESTS_DESKTOP_H

#include "support/media.h"

// For a cmocka fixture. The test also runs in an empty folder.
int start_desktop(void **state);
int stop_desktop(void **state);
#define ON_DESKTOP(test) cmocka_unit_test_setup_teardown(test, start_desktop, stop_desktop)

// The window is at the screen's corner. The viewer's output goes to the files `out` and `err`.
void open_viewer(const char *arguments);
// Waits for it to end by itself, with status 0.
void await_viewer(void);
// `%1` stands for the window.
void xdotool(const char *words);

// From the top left.
rw_pixel screen_pixel(uint32_t x, uint32_t y);
// These wait for it, and fail the test if it never comes.
void await_pixel(uint32_t x, uint32_t y, rw_pixel wanted);
void await_shell(const char *line);

#endif
