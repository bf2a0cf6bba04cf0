// What reading and writing OpenEXR share.
#ifndef RW_MEDIA_EXR_CHANNELS_H
#define RW_MEDIA_EXR_CHANNELS_H

#include "raywalk/render.h"

#include <glib.h>
#include <openexr.h>
#include <string.h>

// In the order of an rw_colour.
static const char *const rw_exr_channel_names[] = {"R", "G", "B", "A"};

// Points each channel that has one of those names at its place in some rows.
static inline void rw_exr_aim(exr_coding_channel_info_t *channels, int16_t count, rw_colour *rows,
                              uint32_t width) {
    for (exr_coding_channel_info_t *channel = channels; channel < channels + count; channel++) {
        channel->decode_to_ptr = NULL;
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        channel->user_pixel_stride = sizeof(rw_colour);
        channel->user_line_stride = (int32_t)(width * sizeof(rw_colour));
        for (size_t i = 0; i < G_N_ELEMENTS(rw_exr_channel_names); i++) {
            if (strcmp(channel->channel_name, rw_exr_channel_names[i]) == 0) {
                channel->decode_to_ptr = (uint8_t *)rows + i * sizeof(float);
            }
        }
    }
}

// Without one, the library prints.
static inline void rw_exr_ignore(G_GNUC_UNUSED exr_const_context_t context,
                                 G_GNUC_UNUSED exr_result_t code,
                                 G_GNUC_UNUSED const char *message) {
}

#endif
