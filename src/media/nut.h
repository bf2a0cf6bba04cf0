// NUT, ffmpeg's own container, for raw frames and their sound in one stream. So the sound ends
// exactly where the frames do, which ffmpeg's -shortest does not promise.
#ifndef RW_MEDIA_NUT_H
#define RW_MEDIA_NUT_H

#include "media/encoder.h"

typedef enum rw_nut_stream {
    RW_NUT_FRAMES, // of packed rows, timed in frames
    RW_NUT_SOUND   // as rw_put_samples gives it, timed in samples
} rw_nut_stream;

GByteArray *rw_nut_header(const rw_output_desc *desc);
// What goes before `size` bytes of a stream.
GByteArray *rw_nut_packet_header(const rw_output_desc *desc, rw_nut_stream stream, uint64_t time,
                                 uint64_t size);

#endif
