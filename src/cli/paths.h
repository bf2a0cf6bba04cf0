// The names of outputs.
#ifndef RW_CLI_PATHS_H
#define RW_CLI_PATHS_H

#include "cli/cli.h"

char *cli_with_extension(const char *path, const char *extension);
// The shader's name with another extension, in the current folder.
char *cli_default_path(const cli_options *options, const char *extension);
// The same for what `render` writes, by its options.
char *cli_default_output(const cli_options *options);
const char *cli_default_extension(const cli_options *options);
bool cli_is_same_file(const char *first, const char *second);

#endif
