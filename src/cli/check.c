// raywalk check
#include "cli/json.h"
#include "cli/watchdog.h"

// Each run would give the compiler's warnings again.
static void check_file(const cli_options *options, const rw_renderer_desc *desc, rw_log *log) {
    rw_log *own = rw_log_create();
    bool is_valid =
        (options->check.is_for_browsers ? rw_check_portable : rw_check)(&desc->shader, own);
    size_t compiled = rw_log_count(own);
    if (is_valid && options->check.runs && rw_find_hazards(desc, &options->frame, own)) {
        rw_find_mistakes(desc, &options->frame, own);
    }
    for (size_t i = 0; i < rw_log_count(own); i++) {
        const rw_diagnostic *entry = rw_log_entry(own, i);
        bool is_new = true;
        for (size_t earlier = 0; i >= compiled && earlier < i; earlier++) {
            const rw_diagnostic *other = rw_log_entry(own, earlier);
            is_new &= entry->line != other->line || entry->column != other->column ||
                      g_strcmp0(entry->file, other->file) != 0 ||
                      !g_str_equal(entry->message, other->message);
        }
        if (is_new) {
            rw_log_copy(log, entry);
        }
    }
    rw_log_destroy(own);
}

// Running compiles it a second time.
static void hold_piped_shader(cli_options *options) {
    enum {
        MOST_PIPED_BYTES = (64 << 20) + 1
    }; // past any limit on a shader
    rw_shader_desc *shader = &options->renderer.shader;
    if (g_strcmp0(shader->path, "-") == 0) {
        shader->path = "<stdin>";
        shader->text = options->storage.piped_shader = g_malloc0(MOST_PIPED_BYTES);
        shader->text_size = fread(options->storage.piped_shader, 1, MOST_PIPED_BYTES, stdin);
    }
}

cli_status cli_check(cli_context *context) {
    json_t *results = json_array();
    cli_keep_for_watchdog("shaders", NULL);
    if (context->options.check.runs) {
        hold_piped_shader(&context->options);
    }
    bool are_valid = true;
    for (char **file = context->options.files; *file; file++) {
        const cli_options *options = &context->options;
        rw_renderer_desc desc = options->renderer;
        size_t first = rw_log_count(context->log);
        if (file != options->files) {
            desc.shader.path = *file;
            desc.shader.text = NULL;
        }
        check_file(options, &desc, context->log);
        bool is_valid = cli_report(context);
        json_array_append_new(results, json_pack("{s:o, s:b, s:o}", "file", cli_json_text(*file),
                                                 "ok", is_valid, "diagnostics",
                                                 cli_diagnostics_as_json(context, first)));
        cli_keep_for_watchdog("shaders", json_array_get(results, json_array_size(results) - 1));
        are_valid &= is_valid;
        if (!is_valid && !rw_budget_check(context->budget, NULL)) {
            break;
        }
    }
    if (context->options.wants_json) {
        cli_print_json(json_pack("{s:b, s:O, s:o}", "ok", are_valid, "shaders", results,
                                 "diagnostics", cli_diagnostics_as_json(context, 0)));
    }
    json_decref(results);
    return are_valid ? CLI_DONE : CLI_FAILED;
}
