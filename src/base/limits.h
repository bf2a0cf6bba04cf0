// The limits on input. docs/limits.md explains each; a refusal names the one that was passed.
#ifndef RW_BASE_LIMITS_H
#define RW_BASE_LIMITS_H

enum {
    RW_MEBIBYTE = 1 << 20,
    RW_MAX_SOURCE_BYTES = 8 * RW_MEBIBYTE,
    RW_MAX_JSON_BYTES = 64 * RW_MEBIBYTE,
    RW_MAX_JSON_MEMORY = 768 * RW_MEBIBYTE, // once it is parsed
    RW_MAX_PIPED_MEDIA_BYTES = 1024 * RW_MEBIBYTE,
    RW_MAX_NESTING = 256,
    RW_MAX_NESTING_WITH_CALLS = 1024,
    RW_MAX_INCLUDE_DEPTH = 64,
    RW_MAX_OVERLOADS = 256,
    RW_MAX_PIXEL_BYTES = RW_MEBIBYTE,
    RW_MAX_SHARED_BYTES = 64 * RW_MEBIBYTE,
    RW_MAX_OPERATIONS = 1 << 21,
    RW_MAX_BULK = 400000, // LLVM can take twenty seconds for this
    RW_DEFAULT_LOOP_LIMIT = 1 << 24,
    RW_DEFAULT_GPU_LOOP_LIMIT = 1 << 20, // since one pixel cannot be sliced
    RW_MAX_TEXTURE_SIDE = 16384,
    RW_MAX_JPEG_SCANS = 100, // each goes over the whole picture
    RW_MAX_ERRORS = 20,      // of the compiler, in one pass
    RW_MAX_WARNINGS = 200,   // of one kind of check
};

#endif
