#include "render/feeds.h"

#include "base/io.h"
#include "media/reading.h"

#include <math.h>

enum {
    KEY_CODES = 256,
    HELD_ROW = 0,
    PRESSED_ROW,
    TOGGLED_ROW,
    RELEASED_ROW
};

// Of a keyboard or of music.
static rw_texture_shape shape_of_form(const rw_input *input) {
    rw_texture_shape shape = {.kind = RW_TEXTURE_2D,
                              .height = 1,
                              .depth = 1,
                              .has_levels = input->sampler.filter == RW_FILTER_MIPMAP};
    if (input->kind == RW_INPUT_KEYBOARD) {
        shape.width = KEY_CODES;
        shape.height = RELEASED_ROW + (input->form == RW_FORM_RELEASES);
    } else if (input->form == RW_FORM_SITE) {
        shape.width = RW_SPECTRUM_WIDTH;
        shape.height = 2;
    } else {
        shape.is_float = input->form != RW_FORM_SCOPE;
        shape.width = shape.is_float ? RW_BIN_COUNT : RW_SCOPE_WIDTH;
    }
    return shape;
}

static bool create_form(rw_feeds *feeds, rw_feed *feed, rw_log *log) {
    feed->texture = rw_texture_create(feeds->arena, feeds->budget, shape_of_form(&feed->input),
                                      feed->input.path, log);
    feed->sum =
        feed->input.form == RW_FORM_INTEGRATED ? RW_NEW(feeds->arena, rw_spectrum_sum) : NULL;
    return feed->texture != NULL;
}

static const rw_stock webcam = {.name = "webcam",
                                .kind = RW_INPUT_VIDEO,
                                .width = 640,
                                .height = 480,
                                .channels = 3,
                                .mean = {128, 128, 128}};

rw_texture_kind rw_input_texture_kind(const rw_input *input) {
    if (input->kind == RW_INPUT_CUBEMAP ||
        (input->kind == RW_INPUT_PASS && input->pass == RW_PASS_CUBE_A)) {
        return RW_TEXTURE_CUBE;
    }
    if (input->kind == RW_INPUT_NONE) {
        return RW_TEXTURE_NONE;
    }
    return input->kind == RW_INPUT_VOLUME ? RW_TEXTURE_3D : RW_TEXTURE_2D;
}

static bool has_levels(const rw_input *input) {
    return input->sampler.filter == RW_FILTER_MIPMAP;
}

static bool create_texture(rw_feeds *feeds, rw_feed *feed, const rw_picture *like, rw_log *log) {
    rw_texture_kind kind = rw_input_texture_kind(&feed->input);
    rw_texture_shape shape = {
        kind,         like->colours || feed->input.is_srgb,    like->width,
        like->height, kind == RW_TEXTURE_3D ? like->width : 1, has_levels(&feed->input)};
    feed->texture = rw_texture_create(feeds->arena, feeds->budget, shape, feed->input.path, log);
    return feed->texture != NULL;
}

// Flipping a cube also swaps its top and bottom. The site's grey pictures have only red.
static bool put_layer(rw_feeds *feeds, rw_feed *feed, rw_picture *picture, uint32_t layer,
                      const char *path, rw_log *log) {
    const rw_input *input = &feed->input;
    bool is_cube = input->kind == RW_INPUT_CUBEMAP;
    bool is_flipped = input->is_flipped && input->kind != RW_INPUT_VOLUME;
    if (!feed->texture && !create_texture(feeds, feed, picture, log)) {
        return false;
    }
    if (is_cube &&
        (picture->width != feed->texture->shape.width || picture->height != picture->width ||
         picture->height != feed->texture->shape.height)) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, path,
                     "the faces of a cubemap must be squares of one size, and this is %ux%u",
                     picture->width, picture->height);
        return false;
    }
    if (!input->is_srgb && feed->texture->shape.is_float != (picture->colours != NULL)) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, path,
                     "either all the faces of a cubemap are OpenEXR, or none is");
        return false;
    }
    for (size_t i = 0; picture->pixels && input->stock && input->stock->channels == 1 &&
                       i < (size_t)picture->width * picture->height;
         i++) {
        picture->pixels[i] = (rw_pixel){.red = picture->pixels[i].red, .alpha = UINT8_MAX};
    }
    rw_texture_fill(feed->texture, is_cube && is_flipped && layer / 2 == 1 ? layer ^ 1 : layer,
                    picture, is_flipped);
    return true;
}

// From the input's files, or with `stand_in` from that.
static bool open_layers(rw_feeds *feeds, rw_feed *feed, const rw_stock *stand_in, rw_log *log) {
    uint32_t layers = feed->input.kind == RW_INPUT_CUBEMAP ? RW_CUBE_FACES : 1;
    layers = stand_in && feed->input.kind == RW_INPUT_VOLUME ? stand_in->width : layers;
    bool is_open = true;
    for (uint32_t layer = 0; is_open && layer < layers; layer++) {
        const char *path = stand_in ? NULL : rw_face_path(feeds->arena, feed->input.path, layer);
        g_autoptr(rw_budget) decoding = rw_budget_part(feeds->budget);
        rw_picture *picture = stand_in ? rw_make_stand_in(stand_in, layer)
                                       : rw_load_picture(path, RW_DEPTH_FLOATS, decoding, log);
        is_open = picture && put_layer(feeds, feed, picture, layer, path, log);
        rw_picture_destroy(picture);
        if (path && layer) {
            RW_PUSH(feeds->arena, feeds->files, (rw_media_file){path, feed->input.is_hosts});
        }
    }
    return is_open;
}

static bool open_volume(rw_feeds *feeds, rw_feed *feed, rw_log *log) {
    g_autoptr(rw_budget) reading = rw_budget_part(feeds->budget);
    g_autoptr(GBytes) file = rw_load_file(feed->input.path, reading, log);
    feed->texture = file ? rw_parse_volume(feeds->arena, feeds->budget, file,
                                           has_levels(&feed->input), feed->input.path, log)
                         : NULL;
    return feed->texture != NULL;
}

static bool open_file(rw_feeds *feeds, rw_feed *feed, rw_log *log) {
    const char *path = feed->input.path;
    RW_PUSH(feeds->arena, feeds->files, (rw_media_file){path, feed->input.is_hosts});
    switch (feed->input.kind) {
    case RW_INPUT_VOLUME:
        return open_volume(feeds, feed, log);
    case RW_INPUT_MUSIC:
        return rw_read_music(feeds->arena, feeds->budget, path, &feed->music, log) &&
               create_form(feeds, feed, log);
    case RW_INPUT_VIDEO: {
        feed->video = rw_video_open(feeds->arena, feeds->budget, path, log);
        const rw_picture *first = feed->video ? rw_video_frame(feed->video, 0, log) : NULL;
        return first && create_texture(feeds, feed, first, log);
    }
    default:
        return open_layers(feeds, feed, NULL, log);
    }
}

static void warn_of_stand_in(const rw_feeds *feeds, const rw_project *project,
                             const rw_input *input, rw_log *log) {
    RW_EACH (other, feeds->all) {
        if (other->input.kind == input->kind && other->input.stock == input->stock &&
            !other->input.path && !other->input.binding) {
            return;
        }
    }
    if (input->stock) {
        rw_log_warning(
            log, RW_CODE_STAND_IN, project->name,
            "Shadertoy's %s is missing, so %s takes its place; put the site's /media/a/%s%s "
            "beside the shader or in `media_folder`",
            input->stock->name, input->kind == RW_INPUT_MUSIC ? "silence" : "a stand-in",
            input->stock->file, input->kind == RW_INPUT_CUBEMAP ? ", and its faces _1 to _5," : "");
    } else {
        rw_log_warning(log, RW_CODE_STAND_IN, project->name, "%s; put a file there with `bindings`",
                       input->kind == RW_INPUT_WEBCAM
                           ? "a still picture takes the place of the webcam"
                           : "silence takes the place of the microphone or streamed music");
    }
}

static bool open_feed(rw_feeds *feeds, const rw_project *project, rw_feed *feed, rw_log *log) {
    const rw_input *input = &feed->input;
    if (input->kind == RW_INPUT_KEYBOARD) {
        return create_form(feeds, feed, log);
    }
    if (input->binding) {
        feed->has_pixels = input->binding->picture->pixels != NULL;
        bool is_made = create_texture(feeds, feed, input->binding->picture, log);
        if (is_made) {
            rw_texture_fill(feed->texture, 0, input->binding->picture, input->is_flipped);
        }
        return is_made;
    }
    if (input->path) {
        return open_file(feeds, feed, log);
    }
    if (input->name && (!input->stock || input->stock->kind != input->kind)) {
        rw_log_error(log, RW_CODE_BAD_INPUT, project->name,
                     "cannot find the input '%s' beside the shader or in `media_folder`",
                     input->name);
        return false;
    }
    if (!input->is_hosts) {
        warn_of_stand_in(feeds, project, input, log);
    }
    if (input->kind == RW_INPUT_MUSIC || input->kind == RW_INPUT_MICROPHONE) {
        return create_form(feeds, feed, log);
    }
    return open_layers(feeds, feed, input->stock ? input->stock : &webcam, log);
}

rw_feed *rw_open_feed(rw_feeds *feeds, const rw_project *project, const rw_input *input,
                      rw_log *log) {
    RW_EACH (known, feeds->all) {
        const rw_input *other = &known->input;
        if (other->kind == input->kind && other->binding == input->binding &&
            other->form == input->form && other->is_srgb == input->is_srgb &&
            other->stock == input->stock && other->is_flipped == input->is_flipped &&
            has_levels(other) == has_levels(input) && !g_strcmp0(other->path, input->path) &&
            !g_strcmp0(other->name, input->name)) {
            return known;
        }
    }
    rw_feed *feed = RW_NEW(feeds->arena, rw_feed);
    feed->input = *input;
    if (!open_feed(feeds, project, feed, log)) {
        return NULL;
    }
    RW_PUSH(feeds->arena, feeds->all, feed);
    return feed;
}

bool rw_publish_feed(const rw_feeds *feeds, rw_feed *feed, rw_log *log) {
    rw_texture_complete(feed->texture);
    return !feeds->engine->upload ||
           feeds->engine->upload(feeds->engine, feed->texture, feed->input.path, log);
}

bool rw_replace_picture(const rw_feeds *feeds, rw_feed *feed, const rw_picture *picture,
                        rw_log *log) {
    const rw_texture_shape *shape = &feed->texture->shape;
    if (!rw_is_usable_picture(picture) || picture->width != shape->width ||
        picture->height != shape->height || !picture->pixels == feed->has_pixels) {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "the shader is compiled for %ux%u %s on this channel, so a new picture must "
                     "be the same",
                     shape->width, shape->height, feed->has_pixels ? "pixels" : "colours");
        return false;
    }
    rw_texture_fill(feed->texture, 0, picture, feed->input.is_flipped);
    return !feed->is_read || rw_publish_feed(feeds, feed, log);
}

static void press_keys(const rw_key *keys, size_t count, const rw_texture *texture, int32_t frame,
                       bool is_new) {
    rw_pixel *rows = texture->bytes;
    for (size_t i = 0; i < (size_t)texture->shape.height * KEY_CODES; i++) {
        rows[i] = (rw_pixel){.alpha = UINT8_MAX};
    }
    for (size_t i = 0; i < count; i++) {
        const rw_key *key = &keys[i];
        rows[HELD_ROW * KEY_CODES + key->code].red |=
            key->down <= frame && frame < key->up ? UINT8_MAX : 0;
        rows[PRESSED_ROW * KEY_CODES + key->code].red |=
            key->down == frame && is_new ? UINT8_MAX : 0;
        rows[TOGGLED_ROW * KEY_CODES + key->code].red ^= key->down <= frame ? UINT8_MAX : 0;
        if (texture->shape.height > RELEASED_ROW && key->up == frame && is_new) {
            rows[RELEASED_ROW * KEY_CODES + key->code].red = UINT8_MAX;
        }
    }
}

static void play_music(const rw_feeds *feeds, const rw_feed *feed, double time) {
    double fps = feeds->settings->fps;
    rw_music_frame frame = {&feed->music, time, fps,
                            (uint32_t)CLAMP(round(time * fps), 0, INT32_MAX)};
    rw_colour *bins = (rw_colour *)feed->texture->floats;
    if (feed->input.form == RW_FORM_SITE) {
        rw_analyse_music(frame, (rw_pixel(*)[RW_SPECTRUM_WIDTH])feed->texture->bytes);
    } else if (feed->input.form == RW_FORM_SCOPE) {
        rw_scope_music(frame, feed->texture->bytes);
    } else if (feed->input.form == RW_FORM_INTEGRATED) {
        rw_sum_spectrum(frame, feed->sum, feeds->budget, bins);
    } else {
        rw_smooth_spectrum(frame, feed->input.form == RW_FORM_SMOOTHED ? 0.9 : 0, bins);
    }
}

static double music_length(const rw_feed *feed) {
    return (double)feed->music.count / RW_SAMPLE_RATE;
}

static double time_within(const rw_feed *feed, double time) {
    rw_input_kind kind = feed->input.kind;
    if (feed->video) {
        return rw_video_time(feed->video, time);
    }
    if (feed->music.count) {
        return fmod(time, music_length(feed));
    }
    return kind == RW_INPUT_VIDEO || kind == RW_INPUT_MUSIC || kind == RW_INPUT_MICROPHONE ? time
                                                                                           : 0;
}

// A shader may follow a channel's clock and never sample it.
bool rw_advance_feed(const rw_feeds *feeds, rw_feed *feed, const rw_frame *frame, bool is_new,
                     rw_log *log) {
    rw_input_kind kind = feed->input.kind;
    feed->time = time_within(feed, frame->time);
    if (!feed->is_read) {
        return true;
    }
    if (kind == RW_INPUT_KEYBOARD) {
        press_keys(frame->keys ? frame->keys : feeds->settings->keys,
                   frame->keys ? frame->key_count : feeds->settings->key_count, feed->texture,
                   frame->number, is_new);
    } else if (kind == RW_INPUT_MUSIC || kind == RW_INPUT_MICROPHONE) {
        if (feed->music.is_cut_short && frame->time > music_length(feed)) {
            rw_refuse_cut(feed->input.path, music_length(feed), frame->time, log);
            return false;
        }
        play_music(feeds, feed, frame->time);
    } else if (feed->video) {
        const rw_picture *picture = rw_video_frame(feed->video, frame->time, log);
        if (!picture) {
            return false;
        }
        rw_texture_fill(feed->texture, 0, picture, feed->input.is_flipped);
    } else {
        return true;
    }
    return rw_publish_feed(feeds, feed, log);
}
