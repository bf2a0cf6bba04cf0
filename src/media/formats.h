// Finds the encoder for a format.
#ifndef RW_MEDIA_FORMATS_H
#define RW_MEDIA_FORMATS_H

#include "media/encoder.h"

rw_encoder_maker rw_start_encoder;

#endif
