// A scene or a shader of one pass, rewritten for a browser.
#ifndef RAYWALK_EXPORT_H
#define RAYWALK_EXPORT_H

#include "raywalk/render.h"

typedef enum rw_export_format {
    RW_EXPORT_SHADERTOY, // the text of an Image pass
    RW_EXPORT_PAGE       // a WebGL 2 page that needs no other file
} rw_export_format;

// By its extension: .glsl or .frag, and .html or .htm. "-" is for Shadertoy.
RW_API bool rw_export_format_of_path(const char *path, rw_export_format *format, rw_log *log);

typedef struct rw_export_desc {
    rw_export_format format;
    rw_frame frame; // where a page starts, and whose values stand in for what a browser lacks
    RW_RESERVED(8);
} rw_export_desc;

typedef struct rw_export rw_export;

// What a browser cannot take is rewritten, or else refused at its line.
RW_API rw_export *rw_export_create(const rw_renderer_desc *shader, const rw_export_desc *desc,
                                   rw_log *log);
RW_API void rw_export_destroy(rw_export *exported);

typedef struct rw_export_info {
    const char *text; // UTF-8, with a zero byte after it
    size_t size;
    uint32_t samples;         // for each pixel
    const char *const *files; // that were read; ends with NULL
} rw_export_info;

RW_API const rw_export_info *rw_export_describe(const rw_export *exported);

// It never overwrites a file that was read. "-" is standard output.
RW_API bool rw_export_save(const rw_export *exported, const char *path, rw_log *log);

#endif
