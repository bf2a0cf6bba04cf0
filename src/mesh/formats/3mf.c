// 3MF: XML in a zip. Colours are those of its extension for materials, which a reader may ignore.
#include "mesh/formats/formats.h"

#include <string.h>
#include <zip.h>

#define DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define PACKAGE "http://schemas.openxmlformats.org/package/2006/"
#define MODEL "http://schemas.microsoft.com/3dmanufacturing/"

enum {
    QUICK_DEFLATE = 2,
    FIRST_OF_JANUARY_1980 = 1 << 5 | 1 // so that one mesh always gives one file
};

static const char content_types[] =
    DECLARATION "<Types xmlns=\"" PACKAGE "content-types\">\n"
                "<Default Extension=\"rels\" "
                "ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\n"
                "<Default Extension=\"model\" "
                "ContentType=\"application/vnd.ms-package.3dmanufacturing-3dmodel+xml\"/>\n"
                "</Types>\n";

static const char relationships[] = DECLARATION
    "<Relationships xmlns=\"" PACKAGE "relationships\">\n"
    "<Relationship Id=\"model\" Target=\"/3D/3dmodel.model\" Type=\"" MODEL "2013/01/3dmodel\"/>\n"
    "</Relationships>\n";

// Gives the number of each corner's colour.
static const uint32_t *list_colours(rw_arena *arena, const rw_mesh_info *mesh, GString *model) {
    GHashTable *known = rw_arena_table(arena, g_int_hash, g_int_equal);
    uint32_t *numbers = RW_NEW_ARRAY(arena, uint32_t, 3 * mesh->triangle_count);
    g_string_append(model, "<m:colorgroup id=\"2\">\n");
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        const rw_pixel *colour = &mesh->colours[i];
        const uint32_t *earlier = g_hash_table_lookup(known, colour);
        numbers[i] = earlier ? *earlier : g_hash_table_size(known);
        if (!earlier) {
            g_hash_table_insert(known, (gpointer)colour, &numbers[i]);
            g_string_append_printf(model, "<m:color color=\"#%02X%02X%02X\"/>\n", colour->red,
                                   colour->green, colour->blue);
        }
    }
    g_string_append(model, "</m:colorgroup>\n");
    return numbers;
}

static GString *spell_model(rw_arena *arena, const rw_mesh_info *mesh) {
    static const char *const openings[] = {"<vertex x=\"", "\" y=\"", "\" z=\""};
    GString *model = g_string_new(
        DECLARATION "<model unit=\"millimeter\" xmlns=\"" MODEL "core/2015/02\" xmlns:m=\"" MODEL
                    "material/2015/02\">\n"
                    "<metadata name=\"Application\">raywalk</metadata>\n<resources>\n");
    const uint32_t *colours = mesh->colours ? list_colours(arena, mesh, model) : NULL;
    g_string_append_printf(model, "<object id=\"1\" type=\"model\"%s>\n<mesh>\n<vertices>\n",
                           colours ? " pid=\"2\" pindex=\"0\"" : "");
    for (size_t i = 0; i < 3 * mesh->vertex_count; i++) {
        rw_append_number(model, openings[i % 3], RW_EXACT_FLOAT, mesh->positions[i]);
        g_string_append(model, i % 3 == 2 ? "\"/>\n" : "");
    }
    g_string_append(model, "</vertices>\n<triangles>\n");
    for (size_t i = 0; i < 3 * mesh->triangle_count; i += 3) {
        g_string_append_printf(model, "<triangle v1=\"%u\" v2=\"%u\" v3=\"%u\"", mesh->triangles[i],
                               mesh->triangles[i + 1], mesh->triangles[i + 2]);
        if (colours) {
            g_string_append_printf(model, " pid=\"2\" p1=\"%u\" p2=\"%u\" p3=\"%u\"", colours[i],
                                   colours[i + 1], colours[i + 2]);
        }
        g_string_append(model, "/>\n");
    }
    return g_string_append(model, "</triangles>\n</mesh>\n</object>\n</resources>\n<build><item "
                                  "objectid=\"1\"/></build>\n</model>\n");
}

static bool add_member(zip_t *archive, const char *name, const char *text) {
    zip_source_t *source = zip_source_buffer(archive, text, strlen(text), 0);
    zip_int64_t index = source ? zip_file_add(archive, name, source, 0) : -1;
    if (index < 0) {
        zip_source_free(source);
    }
    return index >= 0 &&
           zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_DEFLATE, QUICK_DEFLATE) ==
               0 &&
           zip_file_set_dostime(archive, (zip_uint64_t)index, 0, FIRST_OF_JANUARY_1980, 0) == 0;
}

static bool read_back(zip_source_t *memory, GString *file) {
    zip_stat_t status;
    return zip_source_stat(memory, &status) == 0 && zip_source_open(memory) == 0 &&
           zip_source_read(memory, g_string_set_size(file, status.size)->str, status.size) ==
               (zip_int64_t)status.size;
}

const char *rw_encode_3mf(rw_arena *arena, const rw_mesh_info *mesh, GString *file) {
    g_autoptr(GString) model = spell_model(arena, mesh);
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *archive = memory ? zip_open_from_source(memory, ZIP_TRUNCATE, NULL) : NULL;
    if (archive) {
        zip_source_keep(memory);
    }
    bool is_zipped = archive && add_member(archive, "[Content_Types].xml", content_types) &&
                     add_member(archive, "_rels/.rels", relationships) &&
                     add_member(archive, "3D/3dmodel.model", model->str) && zip_close(archive) == 0;
    if (!is_zipped) {
        zip_discard(archive);
    }
    is_zipped = is_zipped && read_back(memory, file);
    zip_source_free(memory);
    return is_zipped ? NULL : "there is too little memory to compress it";
}
