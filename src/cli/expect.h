// Compares a picture with that of --expect.
#ifndef RW_CLI_EXPECT_H
#define RW_CLI_EXPECT_H

#include "cli/cli.h"

// As an 8-bit picture has it.
rw_pixel cli_as_shown(rw_colour colour);

// Compares a picture's rows with those of --expect, as they are drawn.
typedef struct cli_comparison {
    rw_picture *picture; // what is expected, turned into the difference row by row
    uint64_t misses;
    uint32_t worst, worst_x, worst_y;
} cli_comparison;

bool cli_begin_comparison(cli_context *context, const rw_renderer_info *info,
                          cli_comparison *comparison);
void cli_compare(const cli_context *context, cli_comparison *comparison, rw_rows rows);
// On a miss, writes the difference to the path given, says so, and gives false.
bool cli_judge(cli_context *context, const cli_comparison *comparison, const char *difference_path);

#endif
