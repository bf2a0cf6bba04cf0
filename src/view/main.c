// The program `raywalk-view`, which `raywalk view` starts.
#include "view/view.h"

#include <errno.h>
#include <unistd.h>

enum {
    TICK_MICROSECONDS = G_USEC_PER_SEC / 60
};

static void take_picture(view_task *task, view_state *view) {
    view_take_picture(view, (view_picture *)task);
}

// Time stands still until there is a picture, and while it is dragged.
static void tick(view_state *view, int64_t now) {
    if (view->wish.is_playing && view->texture && view->drag != VIEW_DRAGS_TIME) {
        view->wish.time += (double)(now - view->ticked) / G_USEC_PER_SEC;
        view->wish.ticks++;
        view->wish.changes += !view->is_still;
    }
    view_fly(view);
    view->ticked = now;
    if (view->notice && now > view->notice_end) {
        g_clear_pointer(&view->notice, g_free);
        view->needs_showing = true;
    }
    view_give_wish(view->painter, &view->wish);
    view_keep_up(view);
    if (view->needs_showing) {
        view_show(view);
    }
}

static void run(view_state *view) {
    const cli_options *options = &view->context->options;
    view->painter =
        view_start_painter(options->frame.number,
                           options->renderer.show ? 1 : options->renderer.samples, take_picture);
    if (!view->painter) {
        rw_log_error(view->context->log, RW_CODE_SYSTEM, NULL,
                     "cannot start a thread to draw with");
        return;
    }
    view->tasks = g_thread_pool_new(view_run_task, NULL, -1, FALSE, NULL);
    view_give_wish(view->painter, &view->wish);
    view_load(view);
    SDL_Event event;
    while (!view->is_closing && rw_budget_check(view->context->budget, view->context->log)) {
        g_usleep((gulong)MAX(view->ticked + TICK_MICROSECONDS - g_get_monotonic_time(), 0));
        while (SDL_PollEvent(&event)) {
            view_handle(view, &event);
        }
        tick(view, g_get_monotonic_time());
    }
    SDL_HideWindow(view->window);
    view_stop_painter(view->painter);
    g_thread_pool_free(view->tasks, FALSE, TRUE);
    while (SDL_PollEvent(&event)) {
        view_handle(view, &event);
    }
}

static cli_status view_shader(cli_context *context) {
    const cli_options *options = &context->options;
    const char *path = options->renderer.shader.path;
    if (g_strcmp0(path, "-") == 0) {
        rw_log_error(context->log, RW_CODE_USAGE, NULL,
                     "'view' follows a file, so it cannot take standard input");
        return CLI_BAD_USAGE;
    }
    if (path && access(path, R_OK) != 0) {
        rw_log_error(context->log, RW_CODE_CANNOT_READ, path, "cannot read the file: %s",
                     g_strerror(errno));
        return CLI_FAILED;
    }
    view_state view = {
        .context = context,
        .needs_showing = true,
        .loading = {.stamps = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                    .buffer_scale = 1},
        .wish = {.changes = 1,
                 .width = options->renderer.width ? options->renderer.width : RW_DEFAULT_WIDTH,
                 .height = options->renderer.height ? options->renderer.height : RW_DEFAULT_HEIGHT,
                 .time = options->frame.time,
                 .is_playing = !options->has_time && !options->has_frame,
                 .mouse = options->frame.mouse},
        .sliders = view_new_sliders()};
    bool is_open = view_open_window(&view);
    if (is_open) {
        run(&view);
    }
    view_close_window(&view);
    g_hash_table_unref(view.loading.stamps);
    g_array_unref(view.sliders);
    g_free(view.camera_path);
    g_free(view.error);
    g_free(view.notice);
    return cli_report(context) && is_open ? CLI_DONE : CLI_FAILED;
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    argv[0] = (char[]){"view"};
    return (int)cli_run(argv, view_shader);
}
