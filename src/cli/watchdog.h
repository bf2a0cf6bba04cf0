// Ends the program soon after --timeout, even in work that the budget cannot cancel: LLVM's, a
// driver's, or waiting on a pipe.
#ifndef RW_CLI_WATCHDOG_H
#define RW_CLI_WATCHDOG_H

#include "cli/cli.h"

#include <jansson.h>

bool cli_start_watchdog(const cli_context *context);
// Waits longer, since there is now a film that must be closed or be lost.
void cli_extend_watchdog(void);
// Adds to a list in the JSON that the watchdog would give. With no item, it makes the list.
void cli_keep_for_watchdog(const char *list, json_t *item);
// Called before the result is given, so that only one is. If the watchdog has begun to give its
// own, this never returns.
void cli_claim_result(void);

#endif
