// Finds the numbered frames of one job, and checks that all are there.
#ifndef RW_CLI_GATHER_H
#define RW_CLI_GATHER_H

#include "cli/paths.h"
#include "cli/stamp.h"

typedef struct cli_gathering {
    cli_span frames;
    double fps;     // 0 if no frame says
    GArray *sounds; // of cli_span: the frames that each file of sound goes with
} cli_gathering;

// The frames are those that --frames gives, or else all that their stamps speak of. `sounds` is to
// be freed even if this fails.
bool cli_gather(cli_context *context, const cli_pattern *pattern, cli_gathering *gathering);

#endif
