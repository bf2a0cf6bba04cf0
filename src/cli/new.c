// raywalk new
#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

cli_status cli_new(cli_context *context) {
    const char *path = context->options.files[0];
    size_t size = 0;
    const char *text = rw_starter_scene(&size);
    if (g_str_equal(path, "-")) {
        return fwrite(text, 1, size, stdout) == size ? CLI_DONE : CLI_FAILED;
    }
    FILE *file = fopen(path, "wbx");
    bool is_written = file && fwrite(text, 1, size, file) == size;
    is_written &= file && fclose(file) == 0;
    if (is_written) {
        return CLI_DONE;
    }
    rw_log_error(context->log, RW_CODE_CANNOT_WRITE, path, "cannot write the file: %s",
                 errno == EEXIST ? "it exists already, and is not overwritten" : g_strerror(errno));
    if (file) {
        (void)remove(path);
    }
    return CLI_FAILED;
}
