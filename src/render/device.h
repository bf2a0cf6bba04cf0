// Chooses a device, and opens its engine.
#ifndef RW_RENDER_DEVICE_H
#define RW_RENDER_DEVICE_H

#include "render/debug.h"

// `settings` have their defaults, and `kind` takes the place of their device.
rw_engine *rw_open_engine(rw_device_kind kind, const rw_renderer_desc *settings,
                          const rw_debug *debug, rw_log *log);

#endif
