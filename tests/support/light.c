#include "support/light.h"

#include "base/srgb.h"

rw_picture *draw_light(rw_renderer_desc desc) {
    g_autoptr(rw_log) log = rw_log_create();
    desc.values = RW_VALUES_UNCLAMPED;
    desc.keeps_light = true;
    desc.frame_count = 1;
    g_autoptr(rw_renderer) renderer = rw_renderer_create(&desc, log);
    size_t count = (size_t)desc.width * desc.height;
    rw_picture *picture = g_new(rw_picture, 1);
    *picture = (rw_picture){desc.width, desc.height, NULL, g_new0(rw_colour, count)};
    if (!renderer || !rw_renderer_draw(renderer, &(rw_frame){0},
                                       (rw_rows){NULL, picture->colours, 0, desc.height}, log)) {
        give_up("%s", first_error(log, "drawing")->message);
    }
    for (rw_colour *own = picture->colours; own < picture->colours + count; own++) {
        *own = (rw_colour){rw_decode_srgb(own->red), rw_decode_srgb(own->green),
                           rw_decode_srgb(own->blue), own->alpha};
    }
    return picture;
}

double light_at(const rw_picture *picture, uint32_t x, uint32_t y) {
    rw_colour own = picture->colours[(size_t)(picture->height - 1 - y) * picture->width + x];
    return (own.red + own.green + own.blue) / 3;
}

double mean_light(const rw_picture *picture) {
    double sum = 0;
    for (uint32_t i = 0; i < picture->width * picture->height; i++) {
        sum += light_at(picture, i % picture->width, i / picture->width);
    }
    return sum / picture->width / picture->height;
}
