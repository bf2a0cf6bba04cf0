// The words that have ffmpeg make each kind of film.
#ifndef RW_MEDIA_CODECS_H
#define RW_MEDIA_CODECS_H

#include "media/encoder.h"

// It reads NUT on standard input, and writes the file that is its standard output. So no name of
// the user's reaches it. Sets any warning.
GStrv rw_video_arguments(rw_encoder *encoder);

#endif
