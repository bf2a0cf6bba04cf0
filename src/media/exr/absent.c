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

void rw_decode_exr(G_GNUC_UNUSED FILE *file, rw_reading *reading) {
    g_strlcpy(reading->cause, refusal, sizeof reading->cause);
}

bool rw_exr_is_whole(G_GNUC_UNUSED FILE *file) {
    return false;
}
