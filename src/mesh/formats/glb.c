// Binary glTF 2.0: one mesh, with each attribute in a view of its own.
#include "base/srgb.h"
#include "mesh/formats/formats.h"

#include <jansson.h>
#include <stdlib.h>

// The numbers that the format takes from OpenGL.
typedef enum component {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126
} component;

enum {
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963
};

typedef struct {
    GString *bytes;
    size_t described; // of those
    json_t *views, *accessors;
} buffer;

// For all that was appended since the last one.
static json_t *add_accessor(buffer *data, const char *type, component kind, size_t count) {
    json_t *accessor =
        json_pack("{s:I, s:i, s:I, s:s}", "bufferView", (json_int_t)json_array_size(data->views),
                  "componentType", kind, "count", (json_int_t)count, "type", type);
    json_array_append_new(data->accessors, accessor);
    json_array_append_new(data->views,
                          json_pack("{s:i, s:I, s:I, s:i}", "buffer", 0, "byteOffset",
                                    (json_int_t)data->described, "byteLength",
                                    (json_int_t)(data->bytes->len - data->described), "target",
                                    kind == UNSIGNED_INT ? INDEX_BUFFER : VERTEX_BUFFER));
    data->described = data->bytes->len;
    return accessor;
}

static uint16_t linear(uint8_t channel) {
    return (uint16_t)lroundf(UINT16_MAX * rw_decode_srgb((float)channel / UINT8_MAX));
}

static void fill_buffer(buffer *data, const rw_mesh_info *mesh, rw_wedges wedges) {
    g_string_append_len(data->bytes, (const char *)wedges.of_corners,
                        (gssize)(3 * mesh->triangle_count * sizeof(uint32_t)));
    add_accessor(data, "SCALAR", UNSIGNED_INT, 3 * mesh->triangle_count);
    for (uint32_t i = 0; i < wedges.count; i++) {
        rw_append_position(data->bytes, mesh, wedges.items[i].vertex);
    }
    rw_box box = mesh->extent;
    json_object_update_new(add_accessor(data, "VEC3", FLOAT, wedges.count),
                           json_pack("{s:[fff], s:[fff]}", "min", box.low.x, box.low.y, box.low.z,
                                     "max", box.high.x, box.high.y, box.high.z));
    for (uint32_t i = 0; i < wedges.count; i++) {
        RW_APPEND_BYTES(data->bytes, wedges.items[i].normal);
    }
    add_accessor(data, "VEC3", FLOAT, wedges.count);
    for (uint32_t i = 0; mesh->colours && i < wedges.count; i++) {
        rw_pixel colour = wedges.items[i].colour;
        const uint16_t channels[] = {linear(colour.red), linear(colour.green), linear(colour.blue),
                                     UINT16_MAX};
        RW_APPEND_BYTES(data->bytes, channels);
    }
    if (mesh->colours) {
        json_object_set_new(add_accessor(data, "VEC4", UNSIGNED_SHORT, wedges.count), "normalized",
                            json_true());
    }
}

// The default material would be a metal.
static char *describe(const buffer *data, bool has_colours) {
    json_t *primitive =
        json_pack("{s:i, s:i, s:{s:i, s:i, s:o*}}", "indices", 0, "material", 0, "attributes",
                  "POSITION", 1, "NORMAL", 2, "COLOR_0", has_colours ? json_integer(3) : NULL);
    json_t *root =
        json_pack("{s:{s:s, s:s}, s:i, s:[{s:[i]}], s:[{s:i}]}", "asset", "version", "2.0",
                  "generator", "raywalk", "scene", 0, "scenes", "nodes", 0, "nodes", "mesh", 0);
    json_object_set_new(root, "meshes", json_pack("[{s:[o]}]", "primitives", primitive));
    json_object_set_new(root, "materials",
                        json_pack("[{s:{s:i, s:f}}]", "pbrMetallicRoughness", "metallicFactor", 0,
                                  "roughnessFactor", 0.5));
    json_object_set_new(root, "accessors", data->accessors);
    json_object_set_new(root, "bufferViews", data->views);
    json_object_set_new(root, "buffers",
                        json_pack("[{s:I}]", "byteLength", (json_int_t)data->bytes->len));
    char *text = json_dumps(root, JSON_COMPACT);
    json_decref(root);
    return text;
}

static void append_chunk(GString *file, const char *type, const GString *content) {
    const uint32_t length = (uint32_t)content->len;
    RW_APPEND_BYTES(file, length);
    g_string_append_len(g_string_append_len(file, type, 4), content->str, length);
}

const char *rw_encode_glb(rw_arena *arena, const rw_mesh_info *mesh, GString *file) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    buffer data = {bytes, 0, json_array(), json_array()};
    fill_buffer(&data, mesh, rw_find_wedges(arena, mesh, true));
    g_autoptr(GString) text =
        g_string_new(rw_arena_adopt(arena, describe(&data, mesh->colours), free));
    g_string_append_len(text, "   ", (gssize)(-text->len % 4));
    size_t size = 7 * sizeof(uint32_t) + text->len + bytes->len;
    if (size > UINT32_MAX) {
        return "a glTF file holds at most 4 GiB";
    }
    const uint32_t header[] = {2, (uint32_t)size};
    g_string_append(file, "glTF");
    RW_APPEND_BYTES(file, header);
    append_chunk(file, "JSON", text);
    append_chunk(file, "BIN", bytes);
    return NULL;
}
