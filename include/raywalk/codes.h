// What kind of thing a diagnostic says. Its words may change from release to release, and its code
// does not. docs/diagnostics.md describes each.
#ifndef RAYWALK_CODES_H
#define RAYWALK_CODES_H

#include "raywalk/api.h"

typedef enum rw_code {
    RW_CODE_OTHER,
    RW_CODE_USAGE,
    RW_CODE_NO_EFFECT,
    RW_CODE_CANNOT_READ,
    RW_CODE_CANNOT_WRITE,
    RW_CODE_BAD_JSON,
    RW_CODE_BAD_EXPORT,
    RW_CODE_BAD_CAMERA,
    RW_CODE_BAD_INPUT,
    RW_CODE_BAD_MEDIA,
    RW_CODE_CUT_SHORT,
    RW_CODE_STAND_IN,
    RW_CODE_EMPTY_CHANNEL,
    RW_CODE_PREPROCESSOR,
    RW_CODE_SYNTAX,
    RW_CODE_UNDECLARED,
    RW_CODE_REDECLARED,
    RW_CODE_TYPE,
    RW_CODE_SEMANTICS,
    RW_CODE_ENTRY_POINT,
    RW_CODE_NO_FUNCTION,
    RW_CODE_SCENE,
    RW_CODE_LARGE_LITERAL,
    RW_CODE_NOT_PORTABLE,
    RW_CODE_HAZARD,
    RW_CODE_EYE_INSIDE,
    RW_CODE_NOTHING_HIT,
    RW_CODE_LIMIT,
    RW_CODE_LOOP_LIMIT,
    RW_CODE_MEMORY,
    RW_CODE_TIMEOUT,
    RW_CODE_CANCELLED,
    RW_CODE_DEVICE,
    RW_CODE_CPU_FALLBACK,
    RW_CODE_SYSTEM,
    RW_CODE_PLAYBACK,
    RW_CODE_OTHER_JOB,
    RW_CODE_MISSING_FRAMES,
    RW_CODE_MIXED_DEVICES,
    RW_CODE_MISMATCH,
    RW_CODE_LEFT_OUT,
    RW_CODE_BAD_ARRAY,
    RW_CODE_UNFED,
    RW_CODE_UNSUPPORTED,
    RW_CODE_CORRECTED,
    RW_CODE_NO_SOLID,
    RW_CODE_ENDLESS,
    RW_CODE_THIN_WALL,
    RW_CODE_TOUCHES_BOUNDS,
} rw_code;

// As in JSON, such as "stand-in". NULL past the last one.
RW_API const char *rw_code_name(rw_code code);

#endif
