// Finds a still's comment, and whether the file is whole. Checksums tell that where there are any,
// since for a long sequence they are far quicker than decoding.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/log.h"
#include "media/encoder.h"
#include "media/reading.h"
#include "media/seal.h"

#include <errno.h>
#include <isa-l/crc.h>
#include <png.h>

enum {
    PNG_SIGNATURE_SIZE = 8,
    FIELD_SIZE = 4, // of a chunk's length, of its type and of its CRC
    EMPTY_CHUNK_SIZE = 3 * FIELD_SIZE
};

static bool has_whole_chunks(const rw_reading *file) {
    for (size_t at = PNG_SIGNATURE_SIZE; at + EMPTY_CHUNK_SIZE <= file->size;) {
        size_t length = png_get_uint_32(file->bytes + at);
        const uint8_t *type = file->bytes + at + FIELD_SIZE;
        if (length > file->size - at - EMPTY_CHUNK_SIZE ||
            crc32_gzip_refl(0, type, FIELD_SIZE + length) !=
                png_get_uint_32(type + FIELD_SIZE + length)) {
            return false;
        }
        if (rw_holds_at(file, at + FIELD_SIZE, "IEND")) {
            return true;
        }
        at += EMPTY_CHUNK_SIZE + length;
    }
    return false;
}

// Other programs' JPEGs often have harmless flaws, and ours have none.
static bool is_whole(GBytes *bytes, bool is_ours) {
    rw_reading file = {.is_strict = is_ours};
    file.bytes = g_bytes_get_data(bytes, &file.size);
    if (rw_holds_at(&file, 0, RW_PNG_SIGNATURE "\r\n\x1A\n")) {
        return has_whole_chunks(&file);
    }
    rw_seal_state seal = rw_check_seal(file.bytes, file.size);
    if (seal != RW_SEAL_ABSENT) {
        return seal == RW_SEAL_INTACT;
    }
    if (rw_holds_at(&file, 0, RW_JPEG_SIGNATURE)) {
        rw_decode_jpeg(&file);
    } else if (rw_holds_at(&file, 0, RW_EXR_SIGNATURE)) {
        rw_decode_exr(&file);
    } else {
        return false;
    }
    return !file.has_failed;
}

static GBytes *read_comment(const char *path, size_t most, rw_still_survey *survey, rw_log *log) {
    if (!RW_IS_GIVEN(path, log) || !RW_IS_GIVEN(survey, log)) {
        return NULL;
    }
    *survey = (rw_still_survey){0};
    GBytes *file = rw_read_file(path, most, NULL);
    if (!file) {
        rw_log_error(log, RW_CODE_CANNOT_READ, path, "cannot read the file: %s", g_strerror(errno));
        return NULL;
    }
    const char *mark = (const char *)rw_find_in_head(g_bytes_get_data(file, NULL),
                                                     g_bytes_get_size(file), RW_COMMENT_MARK);
    const char *end = mark ? strchr(mark, '\n') : NULL;
    if (end) {
        mark += strlen(RW_COMMENT_MARK);
        g_strlcpy(survey->comment, mark, MIN(sizeof survey->comment, (size_t)(end - mark) + 1));
    }
    return file;
}

bool rw_read_still_comment(const char *path, rw_still_survey *survey, rw_log *log) {
    g_autoptr(GBytes) head = read_comment(path, RW_HEAD_SIZE, survey, log);
    return head != NULL;
}

bool rw_survey_still(const char *path, rw_still_survey *survey, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    g_autoptr(GBytes) file = read_comment(path, SSIZE_MAX, survey, log);
    if (file) {
        survey->is_whole = is_whole(file, *survey->comment);
    }
    return file != NULL;
}
