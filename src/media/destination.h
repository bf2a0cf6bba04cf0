// A file that is written under another name, and takes its own only when it is whole.
#ifndef RW_MEDIA_DESTINATION_H
#define RW_MEDIA_DESTINATION_H

#include "raywalk/log.h"

typedef struct rw_destination {
    int file;         // -1 if it is not open
    char *name;       // as the user gave it
    char *path;       // with links followed
    char *unfinished; // NULL for a pipe or a device, which is written directly
    bool is_finished;
} rw_destination;

// The name "-" is standard output. Close it even if this fails.
bool rw_destination_open(rw_destination *destination, const char *name, rw_log *log);
void rw_destination_rename(rw_destination *destination, const char *name);
bool rw_destination_finish(rw_destination *destination, rw_log *log);
void rw_destination_close(rw_destination *destination);
// Logs why it cannot be written, and gives false.
bool rw_destination_fail(const rw_destination *destination, const char *cause, rw_log *log);

#endif
