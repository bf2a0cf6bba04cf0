// raywalk check
#include "cli/cli.h"

cli_status cli_check(cli_context *context) {
    json_t *results = json_array();
    bool are_valid = true;
    for (char **file = context->options.files; *file; file++) {
        rw_shader_desc shader = context->options.renderer.shader;
        size_t first = rw_log_count(context->log);
        shader.path = *file;
        rw_check(&shader, context->log);
        bool is_valid = cli_report(context);
        json_array_append_new(results, json_pack("{s:o, s:b, s:o}", "file", cli_json_text(*file),
                                                 "ok", is_valid, "diagnostics",
                                                 cli_diagnostics_as_json(context, first)));
        are_valid &= is_valid;
    }
    if (context->options.wants_json) {
        cli_print_json(json_pack("{s:b, s:O}", "ok", are_valid, "shaders", results));
    }
    json_decref(results);
    return are_valid ? CLI_DONE : CLI_FAILED;
}
