// Writes the page: the files of web/, and a description in JSON of what they are to draw.
#include "export/exporter.h"

#include <isa-l/igzip_lib.h>
#include <jansson.h>

enum {
    CHUNK_SIZE = 1 << 16,
    MOST_TEXTURE_MEBIBYTES = 256 // their text must fit a browser's longest string
};

// As few digits as the float needs.
static json_t *float_as_json(const rw_exporter *state, float value) {
    return json_real(g_ascii_strtod(rw_spell_float(state, value), NULL));
}

static json_t *uniform_as_json(const rw_exporter *state, const rw_symbol *symbol,
                               const rw_uniform *uniform) {
    json_t *values = json_array();
    for (uint32_t i = 0; i < uniform->size; i++) {
        rw_word word = state->node->uniforms.words[uniform->offset + i];
        json_int_t whole = uniform->base == RW_BASE_INT ? (json_int_t)word.i : (json_int_t)word.u;
        json_array_append_new(
            values, uniform->base == RW_BASE_FLOAT
                        ? float_as_json(state, word.f)
                        : json_integer(uniform->base == RW_BASE_BOOL ? whole != 0 : whole));
    }
    const rw_control *control = &uniform->control;
    return json_pack(
        "{s:s, s:s, s:s, s:o, s:b, s:o, s:o*}", "label", uniform->name, "name",
        RW_FORMAT(state, "%s%s", rw_name_of(state, symbol), uniform->name + symbol->name->length),
        "type", uniform->type_name, "values", values, "isColour", control->is_colour, "step",
        float_as_json(state, control->step), "range",
        control->has_range ? json_pack("[oo]", float_as_json(state, control->lowest),
                                       float_as_json(state, control->highest))
                           : NULL);
}

static json_t *uniforms_as_json(const rw_exporter *state) {
    json_t *all = json_array();
    RW_EACH (symbol, state->sliders) {
        RW_EACH (uniform, state->node->program->uniforms) {
            if (rw_is_part_of(state, &uniform, symbol)) {
                json_array_append_new(all, uniform_as_json(state, symbol, &uniform));
            }
        }
    }
    return all;
}

static size_t texel_size(const rw_texture_shape *shape) {
    return shape->is_float ? sizeof(rw_texel) : sizeof(rw_pixel);
}

// Every level, without a cube's borders. Each byte is given less the same byte of the texel
// before, which compresses a photograph far better.
static GByteArray *list_texels(const rw_texture *texture) {
    GByteArray *bytes = g_byte_array_new();
    size_t size = texel_size(&texture->shape);
    for (uint32_t number = 0; number < rw_level_count(&texture->shape); number++) {
        rw_level level = rw_level_of(&texture->shape, number);
        for (size_t row = 0; row < (size_t)level.depth * level.height; row++) {
            size_t first =
                level.first + row / level.height * level.layer + row % level.height * level.row;
            g_byte_array_append(bytes, (const uint8_t *)texture->bytes + first * size,
                                (guint)(level.width * size));
        }
    }
    for (size_t i = bytes->len; i-- > size;) {
        bytes->data[i] = (uint8_t)(bytes->data[i] - bytes->data[i - size]);
    }
    return bytes;
}

static json_t *texels_as_json(const rw_exporter *state, const rw_texture *texture) {
    g_autoptr(GByteArray) plain = list_texels(texture);
    g_autoptr(GByteArray) packed = g_byte_array_new();
    struct isal_zstream *stream = RW_NEW(state->arena, struct isal_zstream);
    uint8_t *chunk = RW_NEW_ARRAY(state->arena, uint8_t, CHUNK_SIZE);
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = RW_NEW_ARRAY(state->arena, uint8_t, ISAL_DEF_LVL1_DEFAULT);
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;
    // As for a PNG, a few bytes are flushed by themselves, so that every run gives the same.
    stream->next_in = plain->data;
    stream->avail_in = sizeof(rw_pixel);
    stream->flush = SYNC_FLUSH;
    while (stream->internal_state.state != ZSTATE_END) {
        stream->next_out = chunk;
        stream->avail_out = CHUNK_SIZE;
        if (isal_deflate(stream) != COMP_OK) {
            return NULL;
        }
        g_byte_array_append(packed, chunk, CHUNK_SIZE - stream->avail_out);
        stream->avail_in = plain->len - stream->total_in;
        stream->flush = NO_FLUSH;
        stream->end_of_stream = 1;
    }
    g_autofree char *letters = g_base64_encode(packed->data, packed->len);
    return json_string(letters);
}

// By WebGL's names.
static json_t *sampler_as_json(rw_sampler sampler) {
    bool is_nearest = sampler.filter == RW_FILTER_NEAREST;
    const char *far = is_nearest || sampler.snaps_far ? "NEAREST" : "LINEAR";
    const char *levels = sampler.snaps_level ? "_MIPMAP_NEAREST" : "_MIPMAP_LINEAR";
    const char *wrap = sampler.repeats ? "REPEAT" : "CLAMP_TO_EDGE";
    return json_pack("{s:s, s:s+, s:s}", "magnify",
                     is_nearest || sampler.snaps_near ? "NEAREST" : "LINEAR", "minify", far,
                     sampler.filter == RW_FILTER_MIPMAP ? levels : "", "wrap",
                     sampler.mirrors ? "MIRRORED_REPEAT" : wrap);
}

static json_t *channel_as_json(const rw_exporter *state, const rw_slot *slot) {
    static const char *const targets[] = {[RW_TEXTURE_2D] = "TEXTURE_2D",
                                          [RW_TEXTURE_CUBE] = "TEXTURE_CUBE_MAP",
                                          [RW_TEXTURE_3D] = "TEXTURE_3D"};
    const rw_feed *feed = rw_feed_of(state, slot);
    json_t *channel = json_pack("{s:i}", "number", (int)(slot - state->slots));
    if (!feed || !feed->is_read) {
        return channel;
    }
    const rw_texture_shape *shape = &feed->texture->shape;
    json_t *texture =
        json_pack("{s:s, s:[iii], s:i, s:b, s:b, s:o, s:o}", "target", targets[shape->kind], "size",
                  (int)shape->width, (int)shape->height, (int)shape->depth, "levels",
                  (int)rw_level_count(shape), "isFloat", shape->is_float, "isKeyboard",
                  feed->input.kind == RW_INPUT_KEYBOARD, "sampler",
                  sampler_as_json(state->node->program->channels[slot->channel].sampler), "texels",
                  texels_as_json(state, feed->texture));
    if (json_object_set_new(channel, "texture", texture) != 0) {
        json_decref(channel);
        return NULL;
    }
    return channel;
}

// NULL if they cannot be held.
static json_t *channels_as_json(const rw_exporter *state) {
    json_t *channels = json_array();
    size_t size = 0;
    for (const rw_slot *slot = state->slots; slot < state->slots + RW_CHANNEL_COUNT; slot++) {
        const rw_feed *feed = slot->type ? rw_feed_of(state, slot) : NULL;
        size += feed ? rw_texture_words(&feed->texture->shape) * sizeof(rw_word) : 0;
        if (size >> 20 >= MOST_TEXTURE_MEBIBYTES ||
            (slot->type && json_array_append_new(channels, channel_as_json(state, slot)) != 0)) {
            json_decref(channels);
            return NULL;
        }
    }
    return channels;
}

// iChannelResolution, which holds for a channel that is never sampled too.
static json_t *sizes_as_json(const rw_exporter *state) {
    json_t *sizes = json_array();
    for (uint32_t i = 0; i < RW_SITE_CHANNEL_COUNT; i++) {
        rw_texture_shape shape = state->node->program->channels[i].shape;
        json_array_append_new(
            sizes, json_pack("[iii]", (int)shape.width, (int)shape.height, (int)shape.depth));
    }
    return sizes;
}

static const char *describe(rw_exporter *state, const char *shader) {
    rw_text whole = rw_text_create(state->arena);
    rw_put_file(&whole, "page-head.glsl");
    rw_put_format(&whole, "\n%s", shader);
    json_t *description =
        json_pack("{s:s, s:s, s:i, s:f, s:b, s:b, s:o, s:o, s:o}", "title", state->title, "shader",
                  whole.bytes->str, "samples", (int)state->samples, "time", state->frame.time,
                  "hasCamera", state->has_camera, "isScene", state->renderer->info.is_scene,
                  "uniforms", uniforms_as_json(state), "channels", channels_as_json(state), "sizes",
                  sizes_as_json(state));
    if (!description) {
        rw_log_error(state->log, RW_CODE_LIMIT, state->node->project->name,
                     "its textures pass the limit of %d MiB for a page", MOST_TEXTURE_MEBIBYTES);
        return NULL;
    }
    char *text = rw_arena_adopt(
        state->arena, json_dumps(description, JSON_COMPACT | JSON_REAL_PRECISION(12)), free);
    json_decref(description);
    return text;
}

// With no '<' in it, nothing of the user's can end the element that holds it.
static void put_without_markup(rw_text *page, const char *json) {
    while (*json) {
        size_t plain = strcspn(json, "<");
        rw_put_bytes(page, json, plain);
        rw_put(page, json[plain] ? "\\u003c" : "");
        json += plain + (json[plain] != '\0');
    }
}

const char *rw_write_page(rw_exporter *state, const char *shader) {
    const char *description = describe(state, shader);
    if (!description) {
        return NULL;
    }
    rw_text frame = rw_text_create(state->arena);
    rw_text page = rw_text_create(state->arena);
    rw_put_file(&frame, "page.html");
    // Between two of these marks stands the name of what goes there.
    g_auto(GStrv) parts = g_strsplit(frame.bytes->str, "@@", -1);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0) {
            rw_put(&page, parts[i]);
        } else if (g_str_equal(parts[i], "description")) {
            put_without_markup(&page, description);
        } else {
            rw_put_file(&page, parts[i]);
        }
    }
    return page.bytes->str;
}
