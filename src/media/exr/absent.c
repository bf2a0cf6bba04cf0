// In a build without OpenEXR.
#include "media/encoder.h"
#include "media/reading.h"

static const char refusal[] = "this raywalk was built without OpenEXR";

rw_encoder *rw_start_exr(const rw_encoder *base) {
    rw_encoder *encoder = RW_NEW(base->arena, rw_encoder);
    *encoder = *base;
    encoder->cause = refusal;
    return encoder;
}

void rw_decode_exr(rw_reading *reading) {
    rw_reading_fail(reading, RW_CODE_BAD_MEDIA, "%s", refusal);
}
