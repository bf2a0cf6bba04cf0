// What the pointer and the window do.
#include "view/view.h"

#include <math.h>

#define DEGREES_FOR_HEIGHT 180.0
#define SECONDS_FOR_PIXEL 0.02
#define RETREAT_FOR_NOTCH 0.9

// Shadertoy's mouse moves only while its button is down. The other sites' follows the pointer.
static void move_mouse(view_state *view, SDL_Point point) {
    rw_mouse *mouse = &view->wish.mouse;
    mouse->is_known = true;
    mouse->x = CLAMP(point.x, 0, (int)view->wish.width - 1);
    mouse->y = view->wish.height - 1.0 - CLAMP(point.y, 0, (int)view->wish.height - 1);
    view->wish.changes++;
}

static void press(view_state *view, SDL_Point point) {
    view_wish *wish = &view->wish;
    if (point.y >= (int)wish->height) {
        view->drag = VIEW_DRAGS_TIME;
    } else if (SDL_GetModState() & KMOD_CTRL) {
        view_probe(view, point);
    } else if (view_grab_slider(view, point)) {
        view->drag = VIEW_DRAGS_SLIDER;
        view_move_slider(view, point.x);
    } else if (view->info.has_camera) {
        view->drag = VIEW_DRAGS_CAMERA;
    } else {
        view->drag = VIEW_DRAGS_MOUSE;
        move_mouse(view, point);
        wish->mouse.is_down = true;
        wish->mouse.press_x = wish->mouse.x;
        wish->mouse.press_y = wish->mouse.y;
        wish->presses++;
    }
}

static void move(view_state *view, const SDL_MouseMotionEvent *motion) {
    SDL_Point point = {motion->x, motion->y};
    double degrees = DEGREES_FOR_HEIGHT / view->wish.height;
    switch (view->drag) {
    case VIEW_DRAGS_CAMERA:
        view_swing(view, -motion->xrel * degrees, motion->yrel * degrees, 1);
        if (!view->info.is_scene) {
            move_mouse(view, point);
        }
        break;
    case VIEW_DRAGS_TIME:
        view->wish.time = fmax(view->wish.time + motion->xrel * SECONDS_FOR_PIXEL, 0);
        view->wish.changes++;
        break;
    case VIEW_DRAGS_SLIDER:
        view_move_slider(view, point.x);
        break;
    default:
        if (view->drag == VIEW_DRAGS_MOUSE || (view->info.dialect != RW_DIALECT_SHADERTOY &&
                                               view->info.dialect != RW_DIALECT_VSCODE &&
                                               !view->info.is_scene && view->wish.is_playing)) {
            move_mouse(view, point);
        }
    }
}

static void release(view_state *view) {
    view->wish.changes += view->drag == VIEW_DRAGS_MOUSE;
    view->wish.mouse.is_down = false;
    view->drag = VIEW_DRAGS_NOTHING;
}

static void resize(view_state *view, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        view->wish.width = (uint32_t)MAX(event->data1, 1);
        view->wish.height = (uint32_t)MAX(event->data2 - view_bar_height(view), 1);
        view->wish.changes++;
    }
    view->needs_showing = true;
}

void view_handle(view_state *view, const SDL_Event *event) {
    if (event->type == SDL_USEREVENT) {
        view_task *task = event->user.data1;
        task->finish(task, view);
    } else if (event->type == SDL_QUIT || view->is_closing) {
        view->is_closing = true;
    } else if (event->type == SDL_WINDOWEVENT) {
        resize(view, &event->window);
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) {
        view_press(view, &event->key);
    } else if (event->type == SDL_MOUSEMOTION) {
        move(view, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL) {
        view_swing(view, 0, 0, pow(RETREAT_FOR_NOTCH, event->wheel.preciseY));
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        press(view, (SDL_Point){event->button.x, event->button.y});
    } else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT) {
        release(view);
    }
}
