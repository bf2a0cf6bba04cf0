// raywalk export
#include "cli/json.h"
#include "cli/paths.h"

static void print_json(const cli_context *context, const char *path, const rw_export *exported) {
    json_t *result = cli_verdict_as_json(context, exported);
    json_object_set_new(result, "files", json_pack("[o*]", exported ? cli_json_text(path) : NULL));
    if (exported) {
        json_object_set_new(result, "samples", json_integer(rw_export_describe(exported)->samples));
    }
    cli_print_json(result);
}

cli_status cli_export(cli_context *context) {
    const cli_options *options = &context->options;
    g_autofree char *path =
        options->output ? g_strdup(options->output) : cli_default_path(options, ".html");
    rw_export_desc desc = {.frame = options->frame};
    if (!rw_export_format_of_path(path, &desc.format, context->log)) {
        return CLI_BAD_USAGE;
    }
    rw_export *exported = rw_export_create(&options->renderer, &desc, context->log);
    bool is_done = cli_report(context) && exported && rw_export_save(exported, path, context->log);
    cli_report(context);
    if (options->wants_json) {
        print_json(context, path, is_done ? exported : NULL);
    }
    rw_export_destroy(exported);
    return is_done ? CLI_DONE : CLI_FAILED;
}
