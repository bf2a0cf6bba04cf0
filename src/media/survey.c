// Looks at the two ends of a still's file, which for a long sequence is far quicker than decoding.
#include "media/encoder.h"
#include "media/reading.h"

#include <errno.h>
#include <string.h>

enum {
    HEAD_SIZE = 2048
};

static bool ends_with(FILE *file, const char *ending) {
    char found[16] = "";
    size_t size = strlen(ending);
    return fseek(file, -(long)size, SEEK_END) == 0 && fread(found, size, 1, file) == 1 &&
           memcmp(found, ending, size) == 0;
}

static bool is_whole(FILE *file, rw_format format) {
    if (format == RW_FORMAT_EXR) {
        return rw_exr_is_whole(file);
    }
    return ends_with(file, format == RW_FORMAT_JPEG ? "\xFF\xD9" : "IEND\xAE\x42\x60\x82");
}

bool rw_survey_still(const char *path, rw_still_survey *survey, rw_log *log) {
    *survey = (rw_still_survey){0};
    char head[HEAD_SIZE + 1] = "";
    FILE *file = fopen(path, "rbe");
    size_t size = file ? fread(head, 1, HEAD_SIZE, file) : 0;
    bool is_read = file && !ferror(file);
    if (is_read) {
        survey->is_whole = is_whole(file, rw_format_of_path(path));
    } else {
        rw_log_add(log, RW_SEVERITY_ERROR, path, "cannot read the file: %s", g_strerror(errno));
    }
    if (file) {
        (void)fclose(file);
    }
    for (const char *text = head; text < head + size; text += strlen(text) + 1) {
        const char *mark = strstr(text, RW_COMMENT_MARK);
        const char *end = mark ? strchr(mark, '\n') : NULL;
        if (end) {
            mark += strlen(RW_COMMENT_MARK);
            g_strlcpy(survey->comment, mark, MIN(sizeof survey->comment, (size_t)(end - mark) + 1));
        }
    }
    return is_read;
}
