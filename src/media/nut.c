#include "media/nut.h"

#include <isa-l/crc.h>

#define MAIN_START UINT64_C(0x4E4D7A561F5F04AD)
#define STREAM_START UINT64_C(0x4E5311405BF2F9DB)
#define SYNCPOINT_START UINT64_C(0x4E4BE4ADEECA4569)

enum {
    VERSION = 3,
    MOST_DISTANCE = 32767,
    FRAME_CODES = 255 // all but 'N'
};

enum {
    IS_KEY = 1,
    HAS_TIME = 8,
    HAS_STREAM = 16,
    HAS_SIZE = 32,
    HAS_CHECKSUM = 64
};

#define PUT(bytes, ...)                                                                            \
    put_numbers(bytes, (const uint64_t[]){__VA_ARGS__},                                            \
                sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

// Seven bits to a byte, the highest first, with the eighth set in all but the last.
static void put_numbers(GByteArray *bytes, const uint64_t *numbers, size_t count) {
    for (const uint64_t *number = numbers; number < numbers + count; number++) {
        for (uint32_t group = (g_bit_storage(*number) + 6) / 7; group-- > 0;) {
            uint8_t byte = (uint8_t)((*number >> 7 * group & 0x7F) | (group ? 0x80 : 0));
            g_byte_array_append(bytes, &byte, 1);
        }
    }
}

// NUT's CRC neither starts from ones nor is inverted at the end, as ISA-L's is.
static void put_checksum(GByteArray *bytes, size_t from) {
    uint32_t crc = GUINT32_TO_BE(~crc32_ieee(UINT32_MAX, bytes->data + from, bytes->len - from));
    g_byte_array_append(bytes, (const uint8_t *)&crc, sizeof crc);
}

// Empties the body.
static void put_block(GByteArray *bytes, uint64_t start_code, GByteArray *body) {
    uint64_t start = GUINT64_TO_BE(start_code);
    put_checksum(body, 0);
    g_byte_array_append(bytes, (const uint8_t *)&start, sizeof start);
    PUT(bytes, body->len);
    g_byte_array_append(bytes, body->data, body->len);
    g_byte_array_set_size(body, 0);
}

// A stream's number is also that of its class and of its time base. Times are written whole.
static void begin_stream(GByteArray *body, rw_nut_stream stream, const char tag[4]) {
    PUT(body, stream, stream, 4);
    g_byte_array_append(body, (const uint8_t *)tag, 4);
    PUT(body, stream, 0, INT32_MAX, 0, 0, 0);
}

static uint32_t count_streams(const rw_output_desc *desc) {
    return desc->sample_count ? 2 : 1;
}

GByteArray *rw_nut_header(const rw_output_desc *desc) {
    static const uint8_t identifier[] = "nut/multimedia container";
    static const char layouts[2][2][4] = {{{'R', 'G', 'B', 24}, {'R', 'G', 'B', 'A'}},
                                          {{48, 'R', 'G', 'B'}, {64, 'R', 'B', 'A'}}};
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), identifier, sizeof identifier);
    g_autoptr(GByteArray) body = g_byte_array_new();
    rw_ratio rate = rw_ratio_of(desc->fps);
    PUT(body, VERSION, count_streams(desc), MOST_DISTANCE, count_streams(desc), rate.below,
        rate.above);
    if (desc->sample_count) {
        PUT(body, 1, RW_SAMPLE_RATE);
    }
    // Every frame code says that the packet's header spells out all its fields.
    PUT(body, IS_KEY | HAS_TIME | HAS_STREAM | HAS_SIZE | HAS_CHECKSUM, 6, 0, 1, 0, 0, 0,
        FRAME_CODES, 0);
    put_block(bytes, MAIN_START, body);
    begin_stream(body, RW_NUT_FRAMES, layouts[desc->bits > 8][desc->has_alpha]);
    PUT(body, desc->width, desc->height, 0, 0, 0);
    put_block(bytes, STREAM_START, body);
    if (desc->sample_count) {
        begin_stream(body, RW_NUT_SOUND, (const char[]){'P', 'S', 'D', 16});
        PUT(body, RW_SAMPLE_RATE, 1, 2);
        put_block(bytes, STREAM_START, body);
    }
    return bytes;
}

// A syncpoint must come soon before each packet, so each has its own.
GByteArray *rw_nut_packet_header(const rw_output_desc *desc, rw_nut_stream stream, uint64_t time,
                                 uint64_t size) {
    GByteArray *bytes = g_byte_array_new();
    g_autoptr(GByteArray) body = g_byte_array_new();
    PUT(body, time * count_streams(desc) + stream, 0);
    put_block(bytes, SYNCPOINT_START, body);
    size_t start = bytes->len;
    PUT(bytes, 0, stream, time + 1, size);
    put_checksum(bytes, start);
    return bytes;
}
