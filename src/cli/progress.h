// How far a job is: a bar on a terminal, and elsewhere an occasional line.
#ifndef RW_CLI_PROGRESS_H
#define RW_CLI_PROGRESS_H

#include "cli/cli.h"

typedef struct cli_progress {
    cli_context *context;
    const char *task;
    const char *unit; // of the total
    int64_t total;
    bool is_on_terminal;
    int64_t started, shown; // in microseconds
} cli_progress;

cli_progress cli_begin_progress(cli_context *context, const char *task, int64_t total);
void cli_show_progress(cli_progress *progress, double done);

#endif
