// The names of a batch's files.
#ifndef RW_BATCH_NAMES_H
#define RW_BATCH_NAMES_H

#include "base/log.h"

// NULL for a NULL pattern.
char *rw_name_for_input(const char *pattern, const char *input);

// Makes the folders that a file needs.
bool rw_make_room_for(const char *path, rw_log *log);

// Removes what a killed process left of this file.
void rw_remove_unfinished(const char *path);

#endif
