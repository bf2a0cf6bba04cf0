// raywalk unpack
#include "cli/cli.h"

cli_status cli_unpack(cli_context *context) {
    bool is_done =
        rw_unpack(&context->options.renderer.shader, context->options.files[1], context->log);
    return cli_report(context) && is_done ? CLI_DONE : CLI_FAILED;
}
