// The viewer's keys, and those that go to the shader.
#include "view/view.h"

#include <math.h>

static void toggle_playing(view_state *view) {
    view->wish.is_playing = !view->wish.is_playing;
    view->wish.changes++;
}

static void skip(view_state *view, double seconds) {
    view->wish.time = fmax(view->wish.time + seconds, 0);
    view->wish.changes++;
}

static void step(view_state *view) {
    view->wish.is_playing = false;
    view->wish.ticks++;
    skip(view, 1 / view->context->options.renderer.fps);
}

static void go_back(view_state *view) {
    skip(view, -1);
}

static void go_on(view_state *view) {
    skip(view, 1);
}

static void restart(view_state *view) {
    view->wish.time = view->context->options.renderer.start;
    view->wish.restarts++;
    view->wish.changes++;
    if (view->error) {
        view_load(view);
    }
}

static void take_screenshot(view_state *view) {
    view->wish.screenshots++;
    view->wish.changes++;
}

static void reset_camera(view_state *view) {
    view->wish.has_camera = false;
    view->wish.changes++;
}

static void toggle_sliders(view_state *view) {
    view->panel.is_hidden = !view->panel.is_hidden;
}

static void toggle_constants(view_state *view) {
    guint count = view->sliders->len;
    view->panel.shows_constants = !view->panel.shows_constants || view->panel.is_hidden;
    view->panel.is_hidden = false;
    if (!count || !g_array_index(view->sliders, view_slider, count - 1).is_constant) {
        view_notify(view, "The shader has no global const and no numeric #define");
    }
}

static void toggle_flying(view_state *view) {
    view->flight = (view_flight){.is_on = !view->flight.is_on};
}

static void toggle_help(view_state *view) {
    view->shows_help = !view->shows_help;
}

static void quit(view_state *view) {
    view->is_closing = true;
}

static const struct {
    SDL_Keycode key;
    bool repeats, needs_camera;
    void (*act)(view_state *view);
    const char *help;
} commands[] = {
    {SDLK_SPACE, false, false, toggle_playing, "pause or play"},
    {SDLK_PERIOD, true, false, step, "step one frame"},
    {SDLK_LEFT, true, false, go_back, "back a second; or drag along the bar"},
    {SDLK_RIGHT, true, false, go_on, "on a second"},
    {SDLK_r, false, false, restart, "restart"},
    {SDLK_s, false, false, take_screenshot, "save a screenshot"},
    {SDLK_u, false, false, toggle_sliders, "hide or show the sliders"},
    {SDLK_t, false, false, toggle_constants, "show or hide those of constants; the wheel scrolls"},
    {SDLK_BACKSPACE, false, false, view_reset_sliders, "put the sliders back"},
    {SDLK_c, false, false, view_print_options, "print the camera and tuned values, for render"},
    {SDLK_f, false, true, toggle_flying, "fly, or orbit again"},
    {SDLK_k, false, true, view_add_key_frame, "add the camera as a key frame"},
    {SDLK_HOME, false, true, reset_camera, "put the camera back"},
    {SDLK_h, false, false, toggle_help, "hide or show this list"},
    {SDLK_q, false, false, quit, "quit"},
};

// As JavaScript numbers them; 0 if it has no number.
static uint8_t code_of(SDL_Keycode key) {
    static const struct {
        SDL_Keycode key;
        uint8_t code;
    } codes[] = {{SDLK_BACKSPACE, 8},     {SDLK_TAB, 9},         {SDLK_RETURN, 13},
                 {SDLK_KP_ENTER, 13},     {SDLK_LSHIFT, 16},     {SDLK_RSHIFT, 16},
                 {SDLK_LCTRL, 17},        {SDLK_RCTRL, 17},      {SDLK_LALT, 18},
                 {SDLK_RALT, 18},         {SDLK_CAPSLOCK, 20},   {SDLK_ESCAPE, 27},
                 {SDLK_SPACE, 32},        {SDLK_PAGEUP, 33},     {SDLK_PAGEDOWN, 34},
                 {SDLK_END, 35},          {SDLK_HOME, 36},       {SDLK_LEFT, 37},
                 {SDLK_UP, 38},           {SDLK_RIGHT, 39},      {SDLK_DOWN, 40},
                 {SDLK_INSERT, 45},       {SDLK_DELETE, 46},     {SDLK_KP_0, 96},
                 {SDLK_KP_MULTIPLY, 106}, {SDLK_KP_PLUS, 107},   {SDLK_KP_MINUS, 109},
                 {SDLK_KP_PERIOD, 110},   {SDLK_KP_DIVIDE, 111}, {SDLK_SEMICOLON, 186},
                 {SDLK_EQUALS, 187},      {SDLK_COMMA, 188},     {SDLK_MINUS, 189},
                 {SDLK_PERIOD, 190},      {SDLK_SLASH, 191},     {SDLK_BACKQUOTE, 192},
                 {SDLK_LEFTBRACKET, 219}, {SDLK_BACKSLASH, 220}, {SDLK_RIGHTBRACKET, 221},
                 {SDLK_QUOTE, 222}};
    static const struct {
        SDL_Keycode first, last;
        uint8_t code;
    } runs[] = {{SDLK_a, SDLK_z, 'A'},
                {SDLK_0, SDLK_9, '0'},
                {SDLK_KP_1, SDLK_KP_9, 97},
                {SDLK_F1, SDLK_F12, 112}};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        if (key >= runs[i].first && key <= runs[i].last) {
            return (uint8_t)(runs[i].code + key - runs[i].first);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        if (codes[i].key == key) {
            return codes[i].code;
        }
    }
    return 0;
}

// A shader that reads the keyboard gets the plain keys, and the viewer's then need Ctrl. In flight
// six keys steer, and their commands need Ctrl too.
void view_press(view_state *view, const SDL_KeyboardEvent *event) {
    bool is_down = event->type == SDL_KEYDOWN;
    bool steers = view->flight.is_on && view->info.has_camera &&
                  (!is_down || !(event->keysym.mod & KMOD_CTRL));
    if (steers && view_steer(view, event->keysym.scancode, is_down) && is_down) {
        return;
    }
    bool is_command = is_down && (!view->info.reads_keyboard || (event->keysym.mod & KMOD_CTRL));
    for (size_t i = 0; is_command && i < G_N_ELEMENTS(commands); i++) {
        if (commands[i].key == event->keysym.sym) {
            if ((commands[i].repeats || !event->repeat) &&
                (view->info.has_camera || !commands[i].needs_camera)) {
                commands[i].act(view);
            }
            view->needs_showing = true;
            return;
        }
    }
    uint8_t code = code_of(event->keysym.sym);
    if (view->info.reads_keyboard && code && !event->repeat) {
        view_give_key(view->painter, code, is_down);
        view->wish.changes += code != code_of(SDLK_LCTRL);
    }
}

char *view_list_keys(const view_state *view) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *name = g_strconcat(view->info.reads_keyboard ? "Ctrl-" : "",
                                            SDL_GetKeyName(commands[i].key), NULL);
        if (view->info.has_camera || !commands[i].needs_camera) {
            g_string_append_printf(text, "%-*s %s\n", view->info.reads_keyboard ? 14 : 11, name,
                                   commands[i].help);
        }
    }
    g_string_append(text,
                    view->info.has_camera
                        ? "W A S D     in flight: move; Q and E sink and rise, Shift hastens\n"
                          "Drag        orbit, or in flight look round; the wheel zooms\n"
                          "Right-drag  pan; or the middle button, or Shift-drag\n"
                        : "");
    g_string_append(text, "Ctrl-click  probe a pixel, into the terminal\n");
    return g_string_free(text, FALSE);
}
