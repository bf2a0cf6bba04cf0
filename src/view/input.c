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
    } else if (view_grab_panel(view, point)) {
        view_drag_panel(view, point);
    } else if (view->info.has_camera) {
        bool pans = (SDL_GetModState() & KMOD_SHIFT) && !view->flight.is_on;
        view->drag = pans ? VIEW_DRAGS_PAN : VIEW_DRAGS_CAMERA;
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
        if (view->flight.is_on) {
            view_look(view, motion->xrel, motion->yrel);
        } else {
            view_swing(view, -motion->xrel * degrees, motion->yrel * degrees, 1);
        }
        if (!view->info.is_scene) {
            move_mouse(view, point);
        }
        break;
    case VIEW_DRAGS_PAN:
        view_pan(view, motion->xrel, motion->yrel);
        break;
    case VIEW_DRAGS_TIME:
        view->wish.time = fmax(view->wish.time + motion->xrel * SECONDS_FOR_PIXEL, 0);
        view->wish.changes++;
        break;
    case VIEW_DRAGS_SLIDER:
    case VIEW_DRAGS_COLOUR:
        view_drag_panel(view, point);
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

static void roll_wheel(view_state *view, const SDL_MouseWheelEvent *wheel) {
    SDL_Point point;
    SDL_GetMouseState(&point.x, &point.y);
    if (!view_scroll_panel(view, point, wheel->y)) {
        view_swing(view, 0, 0, pow(RETREAT_FOR_NOTCH, wheel->preciseY));
    }
}

// The right and the middle button pan, unless the left is at work.
static void click(view_state *view, const SDL_MouseButtonEvent *event) {
    bool is_down = event->type == SDL_MOUSEBUTTONDOWN;
    bool pans = event->button == SDL_BUTTON_RIGHT || event->button == SDL_BUTTON_MIDDLE;
    if (event->button == SDL_BUTTON_LEFT && is_down) {
        press(view, (SDL_Point){event->x, event->y});
    } else if (event->button == SDL_BUTTON_LEFT ||
               (pans && !is_down && view->drag == VIEW_DRAGS_PAN)) {
        release(view);
    } else if (pans && is_down && view->drag == VIEW_DRAGS_NOTHING && view->info.has_camera) {
        view->drag = VIEW_DRAGS_PAN;
    }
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
        roll_wheel(view, &event->wheel);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        click(view, &event->button);
    }
}
