// raywalk devices
#include "cli/json.h"

#include <stdio.h>

enum {
    MOST_DEVICES = 80
};

json_t *cli_device_as_json(const rw_device *device) {
    return json_pack("{s:s, s:o*, s:o*, s:o}", "device", rw_device_kind_name(device->kind),
                     "number", device->kind == RW_DEVICE_GPU ? json_integer(device->number) : NULL,
                     "conformant",
                     device->kind == RW_DEVICE_GPU ? json_boolean(!device->is_nonconformant) : NULL,
                     "description", cli_json_text(device->description));
}

cli_status cli_devices(cli_context *context) {
    json_t *list = json_array();
    rw_device devices[MOST_DEVICES];
    size_t count = rw_list_devices(devices, MOST_DEVICES);
    for (const rw_device *device = devices; device < devices + MIN(count, MOST_DEVICES); device++) {
        bool is_gpu = device->kind == RW_DEVICE_GPU;
        g_autofree char *name = is_gpu ? g_strdup_printf("gpu:%u", device->number)
                                       : g_strdup(rw_device_kind_name(device->kind));
        json_array_append_new(list, cli_device_as_json(device));
        if (!context->options.wants_json) {
            printf("%-8s %s%s%s\n", name, device->description,
                   is_gpu && device->is_software ? ", in software" : "",
                   device->is_nonconformant ? ", not conformant" : "");
        }
    }
    if (context->options.wants_json) {
        cli_print_json(json_pack("{s:O}", "devices", list));
    }
    json_decref(list);
    return CLI_DONE;
}
