// raywalk devices
#include "cli/cli.h"

#include <stdio.h>

json_t *cli_device_as_json(const rw_device *device) {
    return json_pack("{s:s, s:o}", "device", rw_device_kind_name(device->kind), "description",
                     cli_json_text(device->description));
}

cli_status cli_devices(cli_context *context) {
    json_t *list = json_array();
    rw_device device;
    for (size_t i = 0; rw_device_at(i, &device); i++) {
        json_array_append_new(list, cli_device_as_json(&device));
        if (!context->options.wants_json) {
            printf("%-8s %s\n", rw_device_kind_name(device.kind), device.description);
        }
    }
    if (context->options.wants_json) {
        cli_print_json(json_pack("{s:O}", "devices", list));
    }
    json_decref(list);
    return CLI_DONE;
}
