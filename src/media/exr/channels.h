// What reading and writing OpenEXR share.
#ifndef RW_MEDIA_EXR_CHANNELS_H
#define RW_MEDIA_EXR_CHANNELS_H

#include "raywalk/render.h"

#include <glib.h>
#include <openexr.h>
#include <string.h>

// The standard attribute that names a colour space. Only our linear files have it.
#define RW_EXR_COLOUR_SPACE "colorInteropID"

// In the order of an rw_colour.
static const char *const rw_exr_channel_names[] = {"R", "G", "B", "A"};

// Without one, the library prints.
static inline void rw_exr_ignore(G_GNUC_UNUSED exr_const_context_t context,
                                 G_GNUC_UNUSED exr_result_t code,
                                 G_GNUC_UNUSED const char *message) {
}

#endif
