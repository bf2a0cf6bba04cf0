// The program `raywalk`. The window is another program's, so that a server needs no X libraries.
#include "cli/cli.h"

#include <errno.h>
#include <unistd.h>

#define VIEWER "raywalk-view"

static cli_status hand_over(cli_context *context) {
    g_autofree char *own = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = own ? g_path_get_dirname(own) : NULL;
    g_autofree char *viewer = folder ? g_build_filename(folder, VIEWER, NULL) : g_strdup(VIEWER);
    context->words[0] = viewer;
    execvp(viewer, context->words);
    rw_log_error(context->log, RW_CODE_SYSTEM, viewer,
                 "cannot start the viewer, which is the program and package raywalk-view: %s; "
                 "'raywalk render' draws with no window",
                 g_strerror(errno));
    return CLI_FAILED;
}

int main(int argc, char **argv) {
    return (int)cli_run(argv + MIN(argc, 1), hand_over);
}
