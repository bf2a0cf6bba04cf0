// Leaves no unfinished file behind when the program is ended.
#ifndef RW_CLI_INTERRUPT_H
#define RW_CLI_INTERRUPT_H

#include "cli/cli.h"

// Opens an output whose unfinished file is removed if a signal ends the program. Any thread may.
rw_output *cli_open_output(rw_output_desc desc, rw_log *log);
void cli_close_output(rw_output *output);
bool cli_write_picture(const rw_picture *picture, const char *path, rw_log *log);
// Makes an empty file that is removed in the same way. Its name ends like the pattern.
char *cli_create_temporary(const char *pattern, GError **error);
// Also frees the path.
void cli_remove_temporary(char *path);
// For a program that is about to end. Other threads can then open and close no more.
void cli_remove_unfinished(void);

// From now on, the first Ctrl-C only asks the program to stop.
void cli_be_patient(void);
bool cli_is_interrupted(void);

#endif
