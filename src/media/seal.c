#include "media/seal.h"

#include "base/io.h"

#include <inttypes.h>
#include <isa-l/crc.h>
#include <string.h>
#include <unistd.h>

enum {
    SEAL_LENGTH = sizeof RW_BLANK_SEAL - 1,
    LENGTH_WITHOUT_CRC = SEAL_LENGTH - 8
};

const uint8_t *rw_find_in_head(const uint8_t *bytes, size_t size, const char *text) {
    for (size_t at = 0; at + strlen(text) <= MIN(size, RW_HEAD_SIZE); at++) {
        if (memcmp(bytes + at, text, strlen(text)) == 0) {
            return bytes + at;
        }
    }
    return NULL;
}

static char *spell_seal(uint64_t size, uint32_t crc) {
    return g_strdup_printf(RW_SEAL_LABEL "%012" PRIx64 " %08" PRIx32, size, crc);
}

bool rw_seal(int file) {
    uint8_t block[1 << 16];
    uint64_t size = 0;
    uint32_t crc = 0;
    off_t place = 0;
    ssize_t count = lseek(file, 0, SEEK_SET) < 0 ? -1 : 1;
    while (count > 0 && (count = rw_read_fully(file, block, sizeof block, NULL)) > 0) {
        if (!size) {
            const uint8_t *blank = rw_find_in_head(block, (size_t)count, RW_BLANK_SEAL);
            if (!blank) {
                return true;
            }
            place = blank - block;
        }
        crc = crc32_gzip_refl(crc, block, (uint64_t)count);
        size += (uint64_t)count;
    }
    g_autofree char *seal = spell_seal(size, crc);
    return count == 0 && lseek(file, place, SEEK_SET) >= 0 &&
           rw_write_fully(file, seal, SEAL_LENGTH);
}

rw_seal_state rw_check_seal(const uint8_t *bytes, size_t size) {
    const uint8_t *found = rw_find_in_head(bytes, size, RW_SEAL_LABEL);
    if (!found || (size_t)(found - bytes) + SEAL_LENGTH > size) {
        return RW_SEAL_ABSENT;
    }
    size_t before = (size_t)(found - bytes);
    uint32_t crc = crc32_gzip_refl(0, bytes, before);
    crc = crc32_gzip_refl(crc, (const uint8_t *)RW_BLANK_SEAL, SEAL_LENGTH);
    crc = crc32_gzip_refl(crc, found + SEAL_LENGTH, size - before - SEAL_LENGTH);
    g_autofree char *wanted = spell_seal(size, crc);
    if (memcmp(found, wanted, LENGTH_WITHOUT_CRC) != 0) {
        return RW_SEAL_ABSENT;
    }
    return memcmp(found, wanted, SEAL_LENGTH) == 0 ? RW_SEAL_INTACT : RW_SEAL_BROKEN;
}
