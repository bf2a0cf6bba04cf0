// The live window. Its own thread only handles events and shows pictures: other threads compile,
// draw and probe, and send it what they make.
#ifndef RW_VIEW_VIEW_H
#define RW_VIEW_VIEW_H

#include "cli/paths.h"
#include "view/painter.h"

#include <SDL.h>
#include <SDL_ttf.h>

typedef struct view_slider {
    char *name;
    rw_uniform_info uniform;
    double lowest, highest;
    bool is_constant;
    bool is_moved; // so it keeps its values when the shader is loaded again
} view_slider;

enum {
    VIEW_PICKER_HEIGHT = 118
};

// Each is from 0 to 1. They are kept apart from the colour, which has no hue while it is grey.
typedef struct view_picker {
    double hue, saturation, brightness;
    bool holds_hue; // the drag began in the strip
} view_picker;

typedef struct view_panel {
    bool is_hidden, shows_constants, is_picking;
    uint32_t first_row; // that is in view
    uint32_t row;       // that is dragged, or whose colour is picked
    view_picker picker;
} view_panel;

typedef struct view_flight {
    bool is_on;
    uint32_t held; // a bit for each key that flies
    int64_t flown; // until when, in microseconds
} view_flight;

typedef enum view_drag {
    VIEW_DRAGS_NOTHING,
    VIEW_DRAGS_MOUSE, // the shader's
    VIEW_DRAGS_CAMERA,
    VIEW_DRAGS_PAN,
    VIEW_DRAGS_TIME,
    VIEW_DRAGS_SLIDER,
    VIEW_DRAGS_COLOUR
} view_drag;

typedef struct view_loading {
    GHashTable *stamps; // from a path to what it was like when it was last looked at
    bool has_changed;   // at the last look
    uint64_t number;    // of the latest load that was asked for
    bool is_under_way;
    bool is_drawn;         // a picture has come since the last load
    bool needs_tuning;     // a constant has changed since that was asked for
    bool may_improve;      // a longer compile would give quicker frames
    int64_t looked, ended; // in microseconds
    double buffer_scale;   // of the window; buffers cannot be resized without a load
    uint32_t slow_frames;
} view_loading;

typedef struct view_state {
    cli_context *context;
    SDL_Window *window;
    SDL_Renderer *screen;
    TTF_Font *font;
    int line_height, letter_width;
    GThreadPool *tasks;
    bool is_closing, needs_showing;

    view_loading loading;
    rw_renderer_info info; // without its pointers; of the last shader that compiled
    rw_vector up;
    rw_camera own_camera; // the scene's, as last drawn
    char *camera_path;
    bool is_still; // nothing in the picture changes with time
    view_painter *painter;
    view_wish wish;
    int64_t ticked; // in microseconds

    SDL_Texture *texture;
    view_picture picture; // without its pixels
    char *error;          // stays until it is mended
    char *notice;         // goes by itself
    int64_t notice_end;
    bool shows_help;
    GArray *sliders;
    view_drag drag;
    view_panel panel;
    view_flight flight;
} view_state;

// messages.c
// Runs `work` on another thread, and then `finish` on the window's, which frees the task.
void view_start_task(view_state *view, view_task *task);
void view_run_task(gpointer task, gpointer unused);
// Prints a log, and gives its errors as text, or NULL.
char *view_tell(view_state *view, const rw_log *log);
// Shows it for a few seconds.
void view_notify(view_state *view, const char *format, ...) RW_PRINTF(2);

// loading.c
// What the options describe, for this moment and this window.
rw_renderer_desc view_describe(const view_state *view);
void view_load(view_state *view);
// Loads again if a file has been saved, or if that would give better frames.
void view_keep_up(view_state *view);

// pictures.c
void view_take_picture(view_state *view, view_picture *picture);

// input.c
void view_handle(view_state *view, const SDL_Event *event);

// keys.c
void view_press(view_state *view, const SDL_KeyboardEvent *event);
char *view_list_keys(const view_state *view);

// camera.c
void view_swing(view_state *view, double round, double over, double retreat);
// The pointer has moved by so many pixels, and what is at the target's distance goes with it.
void view_pan(view_state *view, int right, int down);
void view_look(view_state *view, int right, int down);
// False if the key does not fly.
bool view_steer(view_state *view, SDL_Scancode key, bool is_down);
void view_fly(view_state *view);
// The camera, if there is one, and the values that were set.
void view_print_options(view_state *view);
void view_add_key_frame(view_state *view);

// sliders.c
GArray *view_new_sliders(void);
// Takes the uniforms of a new renderer, and gives it the values that were moved.
void view_renew_sliders(view_state *view, rw_renderer *renderer);
// Copies, as rw_setting, of what --set gave and of the constants that were moved, and if asked for
// of the uniforms that were.
GArray *view_list_settings(const view_state *view, bool has_uniforms);
void view_set_slider(view_state *view, view_slider *slider, const double *values);
// To that share of its range, or the nearest step.
void view_slide(view_state *view, view_slider *slider, size_t component, double share);
void view_reset_sliders(view_state *view);

// panel.c
// These two give false if the pointer is not theirs. The first may begin a drag.
bool view_grab_panel(view_state *view, SDL_Point point);
bool view_scroll_panel(view_state *view, SDL_Point point, int notches);
void view_drag_panel(view_state *view, SDL_Point point);
void view_show_panel(const view_state *view);

// picker.c
view_picker view_picker_of(const double colour[3]);
SDL_Colour view_colour_of(const double colour[3]);
void view_grab_picker(view_picker *picker, SDL_Rect box, SDL_Point point);
void view_move_picker(view_picker *picker, SDL_Rect box, SDL_Point point, double colour[3]);
void view_show_picker(const view_state *view, const view_picker *picker, SDL_Rect box);

// probing.c
void view_probe(view_state *view, SDL_Point point);

// screen.c
bool view_open_window(view_state *view);
void view_close_window(view_state *view);
void view_fill(const view_state *view, SDL_Rect box, SDL_Colour colour);
void view_write(const view_state *view, SDL_Point corner, const char *line);
int view_bar_height(const view_state *view);
void view_show(view_state *view);

#endif
