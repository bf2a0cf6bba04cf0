// Makes the renderer that the options describe.
#include "cli/cli.h"

#include <stdio.h>

enum {
    MOST_PIPED_BYTES = (64 << 20) + 1 // past any limit on a shader
};

void cli_hold_piped_shader(cli_options *options) {
    rw_shader_desc *shader = &options->renderer.shader;
    if (g_strcmp0(shader->path, "-") == 0) {
        shader->path = "<stdin>";
        shader->text = options->piped_shader = g_malloc0(MOST_PIPED_BYTES);
        shader->text_size = fread(options->piped_shader, 1, MOST_PIPED_BYTES, stdin);
    }
}

rw_renderer *cli_open_renderer(cli_context *context) {
    rw_renderer *renderer = rw_renderer_create(&context->options.renderer, context->log);
    if (renderer) {
        (void)fputs(rw_renderer_describe(renderer)->listing, stderr);
    }
    if (cli_report(context)) {
        return renderer;
    }
    rw_renderer_destroy(renderer);
    return NULL;
}

// The Sound pass need not have the uniforms that the pictures do.
rw_renderer *cli_open_companion(cli_context *context, rw_renderer_desc desc) {
    rw_log *log = rw_log_create();
    const rw_renderer_desc given = desc;
    desc.uniform_count = 0;
    rw_renderer *renderer = rw_renderer_create(&desc, log);
    if (!renderer) {
        cli_take_errors(context->log, log);
    }
    for (size_t i = 0; renderer && i < given.uniform_count; i++) {
        rw_renderer_set(renderer, given.uniforms[i].name, given.uniforms[i].values,
                        given.uniforms[i].count, log);
    }
    rw_log_destroy(log);
    return renderer;
}
