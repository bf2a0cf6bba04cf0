// Makes the renderer that the options describe.
#include "cli/cli.h"

#include <stdio.h>

static char *cache_folder(void) {
    const char *given = g_getenv("RAYWALK_CACHE");
    if (given && *given) {
        return g_str_equal(given, "off") ? NULL : g_strdup(given);
    }
    return g_build_filename(g_get_user_cache_dir(), "raywalk", NULL);
}

rw_renderer *cli_open_renderer(cli_context *context) {
    const cli_options *options = &context->options;
    g_autofree char *cache = cache_folder();
    rw_renderer_desc desc = options->renderer;
    desc.cache_folder = cache;
    rw_renderer *renderer = rw_renderer_create(&desc, context->log);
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
