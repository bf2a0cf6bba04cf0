// The table of options.
#ifndef RW_CLI_OPTIONS_H
#define RW_CLI_OPTIONS_H

#include "cli/cli.h"

// What an option's parser is given. If it refuses the text, it may say why in `advice`.
typedef struct cli_argument {
    cli_options *options;
    const char *name; // of the option
    const char *text;
    char *advice;
} cli_argument;

typedef struct cli_option {
    const char *name;
    char letter;
    cli_groups group;
    bool (*parse)(cli_argument *given);
    const char *value; // how help shows it; NULL if it takes none
    const char *help;
} cli_option;

// The last row has no name.
extern const cli_option cli_option_table[];

#endif
