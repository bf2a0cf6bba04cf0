// Takes the painter's pictures: onto the screen, and for a screenshot into a file.
#include "cli/interrupt.h"
#include "view/view.h"

#include <math.h>

enum {
    MOST_SLOW_FRAMES = 8
};

#define LEAST_BUFFER_SCALE 0.2

static void upload(view_state *view, const rw_picture *image) {
    if (!view->texture || image->width != view->picture.image.width ||
        image->height != view->picture.image.height) {
        g_clear_pointer(&view->texture, SDL_DestroyTexture);
        view->texture =
            SDL_CreateTexture(view->screen, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING,
                              (int)image->width, (int)image->height);
        SDL_SetTextureScaleMode(view->texture, SDL_ScaleModeLinear);
    }
    SDL_UpdateTexture(view->texture, NULL, image->pixels, (int)(image->width * sizeof(rw_pixel)));
}

// It takes the first name that is free.
static void save(view_state *view, const rw_picture *image) {
    g_autofree char *path = NULL;
    for (uint32_t number = 1; !path || g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_autofree char *ending = g_strdup_printf("-%03u.png", number);
        g_free(path);
        path = cli_default_path(&view->context->options, ending);
    }
    rw_log *log = rw_log_create();
    cli_write_picture(image, path, log);
    g_autofree char *error = view_tell(view, log);
    view_notify(view, "%s%s", error ? error : "Saved ", error ? "" : path);
    rw_log_destroy(log);
}

// Smaller buffers start empty, so it takes several slow frames in a row to ask for them.
static void judge_buffers(view_state *view, const view_picture *picture) {
    view_loading *loading = &view->loading;
    bool is_slow = view->info.has_buffers && view->wish.is_playing && picture->samples == 1 &&
                   picture->seconds > 2 * VIEW_FRAME_SECONDS;
    loading->slow_frames = is_slow ? loading->slow_frames + 1 : 0;
    if (loading->slow_frames == MOST_SLOW_FRAMES) {
        loading->buffer_scale =
            fmax(loading->buffer_scale * sqrt(VIEW_FRAME_SECONDS / picture->seconds),
                 LEAST_BUFFER_SCALE);
    }
}

void view_take_picture(view_state *view, view_picture *picture) {
    char *error = view_tell(view, picture->log);
    if (error) {
        g_free(view->error);
        view->error = error;
    }
    if (picture->image.pixels) {
        upload(view, &picture->image);
        judge_buffers(view, picture);
        if (picture->is_screenshot) {
            save(view, &picture->image);
        }
        g_clear_pointer(&picture->image.pixels, g_free);
        view->picture = *picture;
        if (!picture->is_camera_moved) {
            view->own_camera = picture->camera;
        }
        view->loading.is_drawn = true;
    }
    view->needs_showing = true;
    rw_log_destroy(picture->log);
    g_free(picture);
}
