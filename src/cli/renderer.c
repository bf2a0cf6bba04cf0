// Makes the renderer that the options describe.
#include "cli/cli.h"

#include <stdio.h>

rw_renderer *cli_open_renderer(cli_context *context) {
    const cli_options *options = &context->options;
    rw_renderer *renderer = rw_renderer_create(&options->renderer, context->log);
    bool is_ready = renderer != NULL;
    if (is_ready) {
        (void)fputs(rw_renderer_describe(renderer)->listing, stderr);
    }
    for (guint i = 0; is_ready && i < options->settings->len; i++) {
        const cli_setting *setting = &g_array_index(options->settings, cli_setting, i);
        is_ready =
            rw_renderer_set(renderer, setting->name, &g_array_index(setting->values, double, 0),
                            setting->values->len, context->log);
    }
    if (cli_report(context) && is_ready) {
        return renderer;
    }
    rw_renderer_destroy(renderer);
    return NULL;
}
