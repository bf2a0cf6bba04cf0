#include "job/stamp.h"

#include <jansson.h>

enum {
    FORMAT = 1
};

#define STAMP_FIELDS "{s:i, s:s, s:s, s:i, s:[i, i], s:f, s:b, s:b}"

char *rw_spell_stamp(const rw_stamp *stamp) {
    json_t *fields = json_pack(STAMP_FIELDS, "format", FORMAT, "shader", stamp->fingerprint.shader,
                               "options", stamp->fingerprint.settings, "frame", stamp->frame,
                               "frames", stamp->frames.first, stamp->frames.end, "fps", stamp->fps,
                               "sound", stamp->has_sound, "gpu", stamp->is_from_gpu);
    char *text = json_dumps(fields, JSON_COMPACT);
    json_decref(fields);
    return text;
}

static bool read_stamp(const char *path, const rw_still_survey *survey, rw_found_frame *found,
                       rw_log *log) {
    *found = (rw_found_frame){.is_whole = survey->is_whole};
    rw_stamp *stamp = &found->stamp;
    json_t *fields = json_loads(survey->comment, 0, NULL);
    int format = 0;
    const char *shader = "";
    const char *settings = "";
    int has_sound = 0;
    int is_from_gpu = 0;
    found->has_stamp = json_unpack(fields, STAMP_FIELDS, "format", &format, "shader", &shader,
                                   "options", &settings, "frame", &stamp->frame, "frames",
                                   &stamp->frames.first, &stamp->frames.end, "fps", &stamp->fps,
                                   "sound", &has_sound, "gpu", &is_from_gpu) == 0 &&
                       stamp->fps > 0 && stamp->frames.first >= 0 &&
                       stamp->frames.first < stamp->frames.end;
    g_strlcpy(stamp->fingerprint.shader, shader, sizeof stamp->fingerprint.shader);
    g_strlcpy(stamp->fingerprint.settings, settings, sizeof stamp->fingerprint.settings);
    stamp->has_sound = has_sound;
    stamp->is_from_gpu = is_from_gpu;
    json_decref(fields);
    // A damaged file may say anything.
    bool is_later = format > FORMAT && found->is_whole;
    found->has_stamp &= format <= FORMAT;
    if (is_later) {
        rw_log_error(log, RW_CODE_OTHER_JOB, path, "this frame was made by a later raywalk");
    }
    return !is_later;
}

bool rw_examine_frame(const char *path, rw_found_frame *found, rw_log *log) {
    rw_still_survey survey;
    return rw_survey_still(path, &survey, log) && read_stamp(path, &survey, found, log);
}

bool rw_glance_at_frame(const char *path, rw_found_frame *found, rw_log *log) {
    rw_still_survey survey;
    return rw_read_still_comment(path, &survey, log) && read_stamp(path, &survey, found, log);
}

const char *rw_stamp_difference(const rw_stamp *first, const rw_stamp *second) {
    if (!g_str_equal(first->fingerprint.shader, second->fingerprint.shader)) {
        return "another shader or other inputs";
    }
    return g_str_equal(first->fingerprint.settings, second->fingerprint.settings) ? NULL
                                                                                  : "other options";
}
