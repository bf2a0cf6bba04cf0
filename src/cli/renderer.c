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

static rw_renderer *create(rw_renderer_desc desc, rw_log *log) {
    g_autofree char *cache = cache_folder();
    desc.cache_folder = cache;
    return rw_renderer_create(&desc, log);
}

static bool set_uniforms(const cli_options *options, rw_renderer *renderer, rw_log *log) {
    bool are_set = true;
    for (guint i = 0; i < options->settings->len; i++) {
        const cli_setting *setting = &g_array_index(options->settings, cli_setting, i);
        are_set &=
            rw_renderer_set(renderer, setting->name, &g_array_index(setting->values, double, 0),
                            setting->values->len, log);
    }
    return are_set;
}

rw_renderer *cli_open_renderer(cli_context *context) {
    rw_renderer *renderer = create(context->options.renderer, context->log);
    if (renderer) {
        (void)fputs(rw_renderer_describe(renderer)->listing, stderr);
    }
    bool is_ready = renderer && set_uniforms(&context->options, renderer, context->log);
    if (cli_report(context) && is_ready) {
        return renderer;
    }
    rw_renderer_destroy(renderer);
    return NULL;
}

// The Sound pass need not have the uniforms that the pictures do.
rw_renderer *cli_open_companion(cli_context *context, rw_renderer_desc desc) {
    rw_log *log = rw_log_create();
    rw_renderer *renderer = create(desc, log);
    if (renderer) {
        set_uniforms(&context->options, renderer, log);
    } else {
        cli_take_errors(context->log, log);
    }
    rw_log_destroy(log);
    return renderer;
}
