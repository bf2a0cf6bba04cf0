// JPEG has no checksum, and OpenEXR has none for a row that does not compress. So a still of theirs
// that has a comment also has a seal near its start: the whole file's size and CRC-32, in hex.
#ifndef RW_MEDIA_SEAL_H
#define RW_MEDIA_SEAL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RW_SEAL_LABEL "raywalk seal "
// The CRC is of the file as it is with this in the seal's place.
#define RW_BLANK_SEAL RW_SEAL_LABEL "000000000000 00000000"

// A still's comment and its seal lie within this many bytes of its start.
enum {
    RW_HEAD_SIZE = 2048
};

// Fills in the blank seal of a finished file, if it has one. Sets errno if it fails.
bool rw_seal(int file);

typedef enum rw_seal_state {
    // Also for a file of another size, since a program that edits a picture may keep its comments.
    RW_SEAL_ABSENT,
    RW_SEAL_INTACT,
    RW_SEAL_BROKEN
} rw_seal_state;

rw_seal_state rw_check_seal(const uint8_t *bytes, size_t size);

// Where a text first stands in a file's head, or NULL.
const uint8_t *rw_find_in_head(const uint8_t *bytes, size_t size, const char *text);

#endif
