// raywalk check
#include "cli/cli.h"

cli_status cli_check(cli_session *session) {
    json_t *results = json_array();
    bool are_valid = true;
    for (char **file = session->options.files; *file; file++) {
        rw_shader_desc shader = session->options.renderer.shader;
        size_t first = rw_log_count(session->log);
        shader.path = *file;
        rw_check(&shader, session->log);
        bool is_valid = cli_report(session);
        json_array_append_new(results, json_pack("{s:o, s:b, s:o}", "file", cli_json_text(*file),
                                                 "ok", is_valid, "diagnostics",
                                                 cli_diagnostics_as_json(session, first)));
        are_valid &= is_valid;
    }
    if (session->options.wants_json) {
        cli_print_json(json_pack("{s:b, s:O}", "ok", are_valid, "shaders", results));
    }
    json_decref(results);
    return are_valid ? CLI_DONE : CLI_FAILED;
}
