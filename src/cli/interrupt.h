// Leaves no unfinished file behind when the program is ended.
#ifndef RW_CLI_INTERRUPT_H
#define RW_CLI_INTERRUPT_H

#include "cli/cli.h"

// If a signal ends the program, these are removed. Both take NULL too, and the path must last until
// it is released.
void cli_guard_file(const char *path);
void cli_release_file(const char *path);
// So are this job's unfinished files, until there is another job or NULL.
void cli_guard_job(rw_job *job);
// For a program that is about to end. Gives the guarded job, or NULL.
rw_job *cli_remove_unfinished(void);
bool cli_write_picture(const rw_picture *picture, const char *path, rw_log *log);

// From now on, the first Ctrl-C only asks the program to stop.
void cli_be_patient(void);
bool cli_is_interrupted(void);

#endif
