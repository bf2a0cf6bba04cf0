#include "cli/stamp.h"
#include "cli/json.h"

enum {
    FORMAT = 1
};

#define STAMP_FIELDS "{s:i, s:s, s:s, s:i, s:[i, i], s:f, s:b, s:b}"

char *cli_spell_stamp(const cli_stamp *stamp) {
    json_t *fields = json_pack(STAMP_FIELDS, "format", FORMAT, "shader", stamp->fingerprint.shader,
                               "options", stamp->fingerprint.settings, "frame", stamp->frame,
                               "frames", stamp->frames.first, stamp->frames.end, "fps", stamp->fps,
                               "sound", stamp->has_sound, "gpu", stamp->is_from_gpu);
    char *text = json_dumps(fields, JSON_COMPACT);
    json_decref(fields);
    return text;
}

bool cli_examine_frame(const char *path, cli_found_frame *found, rw_log *log) {
    rw_still_survey survey;
    if (!rw_survey_still(path, &survey, log)) {
        return false;
    }
    *found = (cli_found_frame){.is_whole = survey.is_whole};
    cli_stamp *stamp = &found->stamp;
    json_t *fields = json_loads(survey.comment, 0, NULL);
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
    if (format > FORMAT) {
        rw_log_add(log, RW_SEVERITY_ERROR, path, "this frame was made by a later raywalk");
    }
    return format <= FORMAT;
}

const char *cli_stamp_difference(const cli_stamp *first, const cli_stamp *second) {
    if (!g_str_equal(first->fingerprint.shader, second->fingerprint.shader)) {
        return "another shader or other inputs";
    }
    return g_str_equal(first->fingerprint.settings, second->fingerprint.settings) ? NULL
                                                                                  : "other options";
}
