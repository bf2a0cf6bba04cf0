// The thread that draws. It draws what is wished for, as coarsely as keeps motion smooth, and while
// nothing changes it draws that again more finely.
#ifndef RW_VIEW_PAINTER_H
#define RW_VIEW_PAINTER_H

#include "raywalk/output.h"

// The time that a frame should take.
#define VIEW_FRAME_SECONDS (1.0 / 30)

struct view_state;

// Work for another thread, and what the window's thread then does with it.
typedef struct view_task {
    void (*work)(struct view_task *task);
    void (*finish)(struct view_task *task, struct view_state *view);
} view_task;

// Hands it to the window's thread.
void view_report_back(view_task *task);

// The counts only ever rise, so that nothing is missed between two frames.
typedef struct view_wish {
    uint64_t changes; // of anything here
    uint64_t ticks, restarts, presses, screenshots;
    uint32_t width, height;
    double time;
    bool is_playing;
    rw_mouse mouse; // in the window's pixels
    bool has_camera;
    rw_camera camera;
} view_wish;

// A frame's mouse, at the wish's places, for a picture of this size.
rw_mouse view_fit_mouse(const view_wish *wish, rw_mouse mouse, uint32_t width, uint32_t height);

typedef struct view_picture {
    view_task task;
    rw_picture image; // with no pixels if the drawing failed
    rw_log *log;
    uint32_t samples;
    rw_frame frame; // without its pointers
    rw_camera camera;
    bool is_camera_moved;
    double seconds; // that it took
    bool is_screenshot;
} view_picture;

typedef struct view_painter view_painter;

// `finish` takes each picture. `samples` are those of the finest, or 0 for as many as are usual.
view_painter *view_start_painter(int32_t first_frame, uint32_t samples,
                                 void (*finish)(view_task *, struct view_state *));
void view_stop_painter(view_painter *painter);
// Takes over the renderer, in place of the one before.
void view_give_renderer(view_painter *painter, rw_renderer *renderer);
void view_give_wish(view_painter *painter, const view_wish *wish);
// These two count from the next change of the wish.
void view_give_key(view_painter *painter, uint8_t code, bool is_down);
void view_give_uniform(view_painter *painter, const char *name, const rw_uniform_info *uniform);

#endif
