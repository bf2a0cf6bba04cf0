// Looks at the two ends of a file of media, to see whether it was cut short.
#include "base/io.h"
#include "media/track.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    TAIL_SIZE = 1 << 16, // more than an Ogg page
    // Some programs count the header in its own size, and those that write to a pipe give a huge
    // one.
    SIZE_SLACK = 16,
    UNKNOWN_SIZE = 0x7F000000,
    OGG_HEADER_SIZE = 27,
    GIF_SLACK = 64 // for what some programs put after the trailer
};

static bool is_short_of(uint32_t declared, off_t size) {
    return declared < UNKNOWN_SIZE && (off_t)declared + 8 > size + SIZE_SLACK;
}

// A page's header ends with the number of its segments, whose sizes follow.
static bool ends_within_page(const uint8_t *tail, size_t size) {
    for (size_t at = size - MIN(size, OGG_HEADER_SIZE) + 1; at-- > 0;) {
        if (size - at >= OGG_HEADER_SIZE && memcmp(tail + at, "OggS", sizeof "OggS") == 0) {
            size_t sizes = at + OGG_HEADER_SIZE;
            size_t end = sizes + tail[sizes - 1];
            for (size_t i = sizes; i < MIN(sizes + tail[sizes - 1], size); i++) {
                end += tail[i];
            }
            return end > size;
        }
    }
    return false;
}

static bool lacks_trailer(const uint8_t *tail, size_t size) {
    for (size_t at = size - MIN(size, GIF_SLACK); at + 1 < size; at++) {
        if (tail[at] == 0 && tail[at + 1] == ';') {
            return false;
        }
    }
    return true;
}

bool rw_lacks_ending(const char *path) {
    struct {
        char tag[4];
        uint32_t size;
    } head = {0};
    g_autofree uint8_t *tail = g_malloc(TAIL_SIZE);
    int file = rw_open(path, O_RDONLY | O_NONBLOCK);
    off_t size = lseek(file, 0, SEEK_END);
    ssize_t tail_size = size > 0 && pread(file, &head, sizeof head, 0) == sizeof head
                            ? pread(file, tail, TAIL_SIZE, MAX(size - TAIL_SIZE, 0))
                            : -1;
    close(file);
    if (tail_size < 0) {
        return false;
    }
    return (!memcmp(head.tag, "RIFF", 4) && is_short_of(GUINT32_FROM_LE(head.size), size)) ||
           (!memcmp(head.tag, "FORM", 4) && is_short_of(GUINT32_FROM_BE(head.size), size)) ||
           (!memcmp(head.tag, "OggS", 4) && ends_within_page(tail, (size_t)tail_size)) ||
           (!memcmp(head.tag, "GIF8", 4) && lacks_trailer(tail, (size_t)tail_size));
}
