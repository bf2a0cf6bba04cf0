// The window, and what is shown in it: the picture, any messages over it, and a bar below.
#include "view/view.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

enum {
    FONT_SIZE = 14,
    MARGIN = 8,
    BAR_PADDING = 3
};

static TTF_Font *open_font(void) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"monospace");
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcPattern *found = FcFontMatch(NULL, wanted, &(FcResult){0});
    FcChar8 *path = NULL;
    TTF_Font *font =
        found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch && TTF_Init() == 0
            ? TTF_OpenFont((const char *)path, FONT_SIZE)
            : NULL;
    g_clear_pointer(&found, FcPatternDestroy);
    FcPatternDestroy(wanted);
    FcFini();
    return font;
}

// With no display, SDL takes a driver that shows nothing.
static bool has_display(void) {
    static const char *const blind[] = {"offscreen", "dummy", "evdev", NULL};
    return SDL_Init(SDL_INIT_VIDEO) == 0 && !g_strv_contains(blind, SDL_GetCurrentVideoDriver());
}

int view_bar_height(const view_state *view) {
    return view->line_height + 2 * BAR_PADDING;
}

bool view_open_window(view_state *view) {
    const cli_options *options = &view->context->options;
    rw_log *log = view->context->log;
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!has_display()) {
        rw_log_error(
            log, RW_CODE_SYSTEM, NULL,
            "there is no display to open a window on; 'raywalk render' draws a picture or a "
            "film without one");
        return false;
    }
    view->font = open_font();
    if (!view->font) {
        rw_log_error(log, RW_CODE_SYSTEM, NULL,
                     "the window needs a font, such as the package fonts-dejavu-core");
        return false;
    }
    TTF_SizeUTF8(view->font, "0", &view->letter_width, &view->line_height);
    g_autofree char *name = g_filename_display_basename(cli_shader_name(options));
    g_autofree char *title = g_strconcat(name, " - raywalk", NULL);
    view->window = SDL_CreateWindow(
        title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, (int)view->wish.width,
        (int)view->wish.height + view_bar_height(view), SDL_WINDOW_RESIZABLE);
    view->screen = view->window ? SDL_CreateRenderer(view->window, -1, 0) : NULL;
    if (!view->screen) {
        rw_log_error(log, RW_CODE_SYSTEM, NULL, "cannot open a window: %s", SDL_GetError());
        return false;
    }
    SDL_SetRenderDrawBlendMode(view->screen, SDL_BLENDMODE_BLEND);
    SDL_StopTextInput();
    return true;
}

void view_close_window(view_state *view) {
    g_clear_pointer(&view->texture, SDL_DestroyTexture);
    g_clear_pointer(&view->screen, SDL_DestroyRenderer);
    g_clear_pointer(&view->window, SDL_DestroyWindow);
    g_clear_pointer(&view->font, TTF_CloseFont);
    TTF_Quit();
    SDL_Quit();
}

void view_fill(const view_state *view, SDL_Rect box, SDL_Colour colour) {
    SDL_SetRenderDrawColor(view->screen, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(view->screen, &box);
}

void view_write(const view_state *view, SDL_Point corner, const char *line) {
    SDL_Surface *letters =
        TTF_RenderUTF8_Blended(view->font, line, (SDL_Colour){240, 240, 240, 255});
    if (letters) {
        SDL_Texture *texture = SDL_CreateTextureFromSurface(view->screen, letters);
        SDL_RenderCopy(view->screen, texture, NULL,
                       &(SDL_Rect){corner.x, corner.y, letters->w, letters->h});
        SDL_DestroyTexture(texture);
        SDL_FreeSurface(letters);
    }
}

// A line is broken at its last space that fits, if it has one.
static GPtrArray *wrap(const char *text, glong columns) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    while (*text) {
        size_t size = strcspn(text, "\n");
        size_t skipped = text[size] == '\n';
        if (g_utf8_strlen(text, (gssize)size) > columns) {
            size = (size_t)(g_utf8_offset_to_pointer(text, columns) - text);
            const char *space = g_strrstr_len(text, (gssize)size + 1, " ");
            skipped = space && space > text;
            size = skipped ? (size_t)(space - text) : size;
        }
        g_ptr_array_add(lines, g_strndup(text, size));
        text += size + skipped;
    }
    return lines;
}

// Shows it as a band that ends at `bottom`, and returns the band's top.
static int show_text(const view_state *view, const char *text, int bottom, SDL_Colour ground) {
    if (!text) {
        return bottom;
    }
    int width = (int)view->wish.width;
    g_autoptr(GPtrArray) lines = wrap(text, MAX((width - 2 * MARGIN) / view->letter_width, 1));
    int top = MAX(bottom - (int)lines->len * view->line_height - 2 * MARGIN, 0);
    view_fill(view, (SDL_Rect){0, top, width, bottom - top}, ground);
    for (int i = 0; i < (int)lines->len && top + i * view->line_height < bottom; i++) {
        view_write(view, (SDL_Point){MARGIN, top + MARGIN + i * view->line_height},
                   lines->pdata[i]);
    }
    return top;
}

static void show_bar(const view_state *view) {
    const view_picture *picture = &view->picture;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s %7.2f s  frame %d  %ux%u",
                    view->wish.is_playing ? "playing" : "paused ", view->wish.time,
                    picture->frame.number, picture->image.width, picture->image.height);
    if (view->wish.is_playing && view->texture) {
        g_string_append_printf(text, "  %2.0f ms", picture->seconds * 1000);
    } else if (picture->samples > 1) {
        g_string_append_printf(text, "  %u samples", picture->samples);
    }
    g_string_append_printf(text, "  %s%s%s: keys",
                           view->flight.is_on && view->info.has_camera ? "flying  " : "",
                           view->loading.is_under_way ? "compiling  " : "",
                           view->info.reads_keyboard ? "Ctrl-H" : "H");
    int top = (int)view->wish.height;
    view_fill(view, (SDL_Rect){0, top, (int)view->wish.width, view_bar_height(view)},
              (SDL_Colour){30, 31, 36, 255});
    view_write(view, (SDL_Point){MARGIN, top + BAR_PADDING}, text->str);
}

void view_show(view_state *view) {
    SDL_Rect whole = {0, 0, (int)view->wish.width, (int)view->wish.height};
    if (view->texture) {
        SDL_RenderCopy(view->screen, view->texture, NULL, &whole);
    } else {
        view_fill(view, whole, (SDL_Colour){0, 0, 0, 255});
    }
    view_show_panel(view);
    g_autofree char *keys = view->shows_help ? view_list_keys(view) : NULL;
    int bottom = show_text(view, view->error, whole.h, (SDL_Colour){110, 15, 20, 225});
    bottom = show_text(view, view->notice, bottom, (SDL_Colour){15, 45, 80, 225});
    show_text(view, keys, bottom, (SDL_Colour){0, 0, 0, 200});
    show_bar(view);
    SDL_RenderPresent(view->screen);
    view->needs_showing = false;
}
