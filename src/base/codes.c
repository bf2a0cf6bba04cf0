// The names of the diagnostics' codes. Scripts depend on them, so none may change.
#include "raywalk/codes.h"

#include <glib.h>

static const char *const names[] = {
    [RW_CODE_OTHER] = "other",
    [RW_CODE_USAGE] = "usage",
    [RW_CODE_NO_EFFECT] = "no-effect",
    [RW_CODE_CANNOT_READ] = "cannot-read",
    [RW_CODE_CANNOT_WRITE] = "cannot-write",
    [RW_CODE_BAD_JSON] = "bad-json",
    [RW_CODE_BAD_EXPORT] = "bad-export",
    [RW_CODE_BAD_CAMERA] = "bad-camera",
    [RW_CODE_BAD_INPUT] = "bad-input",
    [RW_CODE_BAD_MEDIA] = "bad-media",
    [RW_CODE_CUT_SHORT] = "cut-short",
    [RW_CODE_STAND_IN] = "stand-in",
    [RW_CODE_EMPTY_CHANNEL] = "empty-channel",
    [RW_CODE_PREPROCESSOR] = "preprocessor",
    [RW_CODE_SYNTAX] = "syntax",
    [RW_CODE_UNDECLARED] = "undeclared",
    [RW_CODE_REDECLARED] = "redeclared",
    [RW_CODE_TYPE] = "type",
    [RW_CODE_SEMANTICS] = "semantics",
    [RW_CODE_ENTRY_POINT] = "entry-point",
    [RW_CODE_NO_FUNCTION] = "no-function",
    [RW_CODE_SCENE] = "scene",
    [RW_CODE_LARGE_LITERAL] = "large-literal",
    [RW_CODE_NOT_PORTABLE] = "not-portable",
    [RW_CODE_HAZARD] = "hazard",
    [RW_CODE_EYE_INSIDE] = "eye-inside",
    [RW_CODE_NOTHING_HIT] = "nothing-hit",
    [RW_CODE_LIMIT] = "limit",
    [RW_CODE_LOOP_LIMIT] = "loop-limit",
    [RW_CODE_MEMORY] = "memory",
    [RW_CODE_TIMEOUT] = "timeout",
    [RW_CODE_CANCELLED] = "cancelled",
    [RW_CODE_DEVICE] = "device",
    [RW_CODE_CPU_FALLBACK] = "cpu-fallback",
    [RW_CODE_SYSTEM] = "system",
    [RW_CODE_PLAYBACK] = "playback",
    [RW_CODE_OTHER_JOB] = "other-job",
    [RW_CODE_MISSING_FRAMES] = "missing-frames",
    [RW_CODE_MIXED_DEVICES] = "mixed-devices",
    [RW_CODE_MISMATCH] = "mismatch",
    [RW_CODE_LEFT_OUT] = "left-out",
    [RW_CODE_BAD_ARRAY] = "bad-array",
    [RW_CODE_UNFED] = "unfed",
    [RW_CODE_UNSUPPORTED] = "unsupported",
    [RW_CODE_CORRECTED] = "corrected",
};

const char *rw_code_name(rw_code code) {
    return (size_t)code < G_N_ELEMENTS(names) ? names[code] : NULL;
}
