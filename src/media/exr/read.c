// Reads the first part of an OpenEXR file, stored by rows or in tiles.
#include "base/limits.h"
#include "media/encoder.h"
#include "media/exr/channels.h"
#include "media/reading.h"

enum {
    ALPHA = 3,
    BARE_ATTRIBUTES = 9,
    MOST_CHUNK_BYTES = 1024 * RW_MEBIBYTE
};

typedef struct {
    rw_reading *reading;
    exr_context_t context;
    exr_attr_box2i_t data, display;
    bool is_tiled;
    int32_t chunk_width, chunk_height;
    int32_t sources[ALPHA + 1]; // the channel that gives each of a colour's, or -1
    float *planes;              // of one chunk, a plane for each channel
} decoder;

static int64_t read_bytes(G_GNUC_UNUSED exr_const_context_t context, void *data, void *bytes,
                          uint64_t size, uint64_t offset,
                          G_GNUC_UNUSED exr_stream_error_func_ptr_t complain) {
    const rw_reading *reading = data;
    offset = MIN(offset, reading->size);
    size = MIN(size, reading->size - offset);
    memcpy(bytes, reading->bytes + offset, size);
    return (int64_t)size;
}

static int64_t size_of(G_GNUC_UNUSED exr_const_context_t context, void *data) {
    return (int64_t)((const rw_reading *)data)->size;
}

static bool did(decoder *state, exr_result_t result) {
    return !result || rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA, "%s",
                                      exr_get_default_error_message(result));
}

static int64_t span(int32_t first, int32_t last) {
    return (int64_t)last - first + 1;
}

static bool read_header(decoder *state) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = rw_exr_ignore;
    setup.user_data = state->reading;
    setup.read_fn = read_bytes;
    setup.size_fn = size_of;
    setup.max_image_width = setup.max_image_height = RW_MAX_PICTURE_SIDE;
    setup.max_tile_width = setup.max_tile_height = RW_MAX_TEXTURE_SIDE;
    exr_storage_t storage = EXR_STORAGE_SCANLINE;
    if (!did(state, exr_start_read(&state->context, "input", &setup)) ||
        !did(state, exr_get_data_window(state->context, 0, &state->data)) ||
        !did(state, exr_get_display_window(state->context, 0, &state->display)) ||
        !did(state, exr_get_storage(state->context, 0, &storage))) {
        return false;
    }
    state->is_tiled = storage == EXR_STORAGE_TILED;
    state->chunk_width = (int32_t)span(state->data.min.x, state->data.max.x);
    if (state->is_tiled) {
        return did(state, exr_get_tile_sizes(state->context, 0, 0, 0, &state->chunk_width,
                                             &state->chunk_height));
    }
    return storage == EXR_STORAGE_SCANLINE
               ? did(state, exr_get_scanlines_per_chunk(state->context, 0, &state->chunk_height))
               : rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA, "it is deep OpenEXR");
}

static int32_t find_channel(const exr_attr_chlist_t *channels, const char *name) {
    for (int32_t i = 0; i < channels->num_channels; i++) {
        if (strcmp(channels->entries[i].name.str, name) == 0) {
            return i;
        }
    }
    return -1;
}

// Luminance alone is grey.
static bool choose_channels(decoder *state, const exr_attr_chlist_t *channels) {
    bool has_colour = false;
    for (size_t i = 0; i <= ALPHA; i++) {
        state->sources[i] = find_channel(channels, rw_exr_channel_names[i]);
        has_colour |= i < ALPHA && state->sources[i] >= 0;
    }
    for (size_t i = 0; !has_colour && i < ALPHA; i++) {
        state->sources[i] = find_channel(channels, "Y");
    }
    for (int32_t i = 0; i < channels->num_channels; i++) {
        if (channels->entries[i].x_sampling != 1 || channels->entries[i].y_sampling != 1) {
            return rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA,
                                   "its channel '%s' is subsampled; save it as RGB",
                                   channels->entries[i].name.str);
        }
    }
    return has_colour || state->sources[0] >= 0 ||
           rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA,
                           "it has no channel named R, G, B or Y; save one layer by itself");
}

// Our files without --linear are known by their comment, or else by their bare header, in
// which the channels come last. Other programs sort the attributes by name.
static bool is_linear(const decoder *state) {
    const char *text = NULL;
    int32_t length = 0;
    if (!exr_attr_get_string(state->context, 0, RW_EXR_COLOUR_SPACE, &length, &text)) {
        return true;
    }
    if (!exr_attr_get_string(state->context, 0, "comments", &length, &text)) {
        return !g_str_has_prefix(text, RW_COMMENT_MARK);
    }
    int32_t count = 0;
    const exr_attribute_t *last = NULL;
    exr_compression_t compression = EXR_COMPRESSION_NONE;
    exr_get_attribute_count(state->context, 0, &count);
    exr_get_attribute_by_index(state->context, 0, EXR_ATTR_LIST_FILE_ORDER, count - 1, &last);
    exr_get_compression(state->context, 0, &compression);
    return compression != EXR_COMPRESSION_ZIPS || count != BARE_ATTRIBUTES || !last ||
           !g_str_equal(last->name, "channels");
}

// What lies outside the data window stays clear, and what lies outside the display window is lost.
static void place_chunk(const decoder *state, const exr_chunk_info_t *chunk, int64_t left,
                        int64_t top) {
    const rw_picture *picture = state->reading->picture;
    size_t plane = (size_t)state->chunk_width * (size_t)state->chunk_height;
    left -= state->display.min.x;
    top -= state->display.min.y;
    for (int64_t y = MAX(top, 0); y < MIN(top + chunk->height, picture->height); y++) {
        for (int64_t x = MAX(left, 0); x < MIN(left + chunk->width, picture->width); x++) {
            const float *first = state->planes + (y - top) * chunk->width + (x - left);
            float values[] = {0, 0, 0, 1};
            for (size_t i = 0; i <= ALPHA; i++) {
                values[i] =
                    state->sources[i] < 0 ? values[i] : first[(size_t)state->sources[i] * plane];
            }
            picture->colours[y * picture->width + x] =
                (rw_colour){values[0], values[1], values[2], values[3]};
        }
    }
}

static bool unpack_chunk(decoder *state, const exr_chunk_info_t *chunk) {
    if (chunk->width > state->chunk_width || chunk->height > state->chunk_height) {
        return did(state, EXR_ERR_CORRUPT_CHUNK);
    }
    exr_decode_pipeline_t pipeline = {0};
    exr_result_t result = exr_decoding_initialize(state->context, 0, chunk, &pipeline);
    for (int64_t i = 0; !result && i < pipeline.channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline.channels[i];
        channel->decode_to_ptr =
            (uint8_t *)(state->planes + i * state->chunk_width * state->chunk_height);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(float);
        channel->user_line_stride = chunk->width * (int32_t)sizeof(float);
    }
    result = result ? result : exr_decoding_choose_default_routines(state->context, 0, &pipeline);
    result = result ? result : exr_decoding_run(state->context, 0, &pipeline);
    exr_decoding_destroy(state->context, &pipeline);
    // Such a file is not damaged, which is all that a check asks.
    if (result == EXR_ERR_FEATURE_NOT_IMPLEMENTED) {
        return state->reading->picture &&
               rw_reading_fail(
                   state->reading, RW_CODE_BAD_MEDIA,
                   "this OpenEXR library lacks its compression; save it with ZIP or PIZ");
    }
    return did(state, result);
}

static void read_chunks(decoder *state) {
    const exr_attr_box2i_t *data = &state->data;
    for (int64_t top = data->min.y; top <= data->max.y; top += state->chunk_height) {
        for (int64_t left = data->min.x; left <= data->max.x; left += state->chunk_width) {
            exr_chunk_info_t chunk = {0};
            exr_result_t result =
                state->is_tiled
                    ? exr_read_tile_chunk_info(
                          state->context, 0, (int)((left - data->min.x) / state->chunk_width),
                          (int)((top - data->min.y) / state->chunk_height), 0, 0, &chunk)
                    : exr_read_scanline_chunk_info(state->context, 0, (int)top, &chunk);
            if (result || rw_is_cancelled(state->reading->budget)) {
                rw_reading_fail(state->reading, RW_CODE_BAD_MEDIA,
                                "the file is cut short or damaged");
            }
            if (state->reading->has_failed || !unpack_chunk(state, &chunk)) {
                return;
            }
            if (state->reading->picture) {
                place_chunk(state, &chunk, left, top);
            }
        }
    }
}

static bool make_room(decoder *state, const exr_attr_chlist_t *channels) {
    rw_reading *reading = state->reading;
    const exr_attr_box2i_t *display = &state->display;
    double size =
        (double)state->chunk_width * state->chunk_height * channels->num_channels * sizeof(float);
    if (!(size > 0 && size <= MOST_CHUNK_BYTES)) {
        return rw_reading_fail(reading, RW_CODE_LIMIT, "a block of it passes the limit of %d MiB",
                               MOST_CHUNK_BYTES / RW_MEBIBYTE);
    }
    if (reading->picture &&
        !(choose_channels(state, channels) &&
          rw_reserve_picture(reading, (uint32_t)span(display->min.x, display->max.x),
                             (uint32_t)span(display->min.y, display->max.y), true))) {
        return false;
    }
    state->planes = rw_budget_allocate(reading->budget, (size_t)size, reading->path, reading->log);
    reading->has_failed |= !state->planes;
    return state->planes != NULL;
}

void rw_decode_exr(rw_reading *reading) {
    decoder state = {.reading = reading};
    const exr_attr_chlist_t *channels = NULL;
    if (read_header(&state) && did(&state, exr_get_channels(state.context, 0, &channels)) &&
        make_room(&state, channels)) {
        read_chunks(&state);
        reading->is_linear = is_linear(&state);
    }
    g_free(state.planes);
    exr_finish(&state.context);
}
