// raywalk unpack
#include "cli/cli.h"

cli_status cli_unpack(cli_session *session) {
    bool is_done =
        rw_unpack(&session->options.renderer.shader, session->options.files[1], session->log);
    return cli_report(session) && is_done ? CLI_DONE : CLI_FAILED;
}
