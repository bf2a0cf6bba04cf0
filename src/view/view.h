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
    bool is_moved; // so it keeps its values when the shader is loaded again
} view_slider;

typedef enum view_drag {
    VIEW_DRAGS_NOTHING,
    VIEW_DRAGS_MOUSE, // the shader's
    VIEW_DRAGS_CAMERA,
    VIEW_DRAGS_TIME,
    VIEW_DRAGS_SLIDER
} view_drag;

typedef struct view_loading {
    GHashTable *stamps; // from a path to what it was like when it was last looked at
    bool has_changed;   // at the last look
    uint64_t number;    // of the latest load that was asked for
    bool is_under_way;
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
    bool shows_help, hides_sliders;
    GArray *sliders;
    view_drag drag;
    uint32_t dragged_row; // of the sliders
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
void view_print_camera(view_state *view);
void view_add_key_frame(view_state *view);

// sliders.c
GArray *view_new_sliders(void);
// Takes the uniforms of a new renderer, and gives it the values that were moved.
void view_renew_sliders(view_state *view, rw_renderer *renderer);
// The values that differ from the shader's own, as rw_setting, which point into the sliders.
GArray *view_list_settings(const view_state *view);
bool view_grab_slider(view_state *view, SDL_Point point);
void view_move_slider(view_state *view, int x);
void view_show_sliders(const view_state *view);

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
