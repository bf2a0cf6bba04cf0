// What a numbered frame says of the job that made it, as JSON in its file's comment.
#ifndef RW_CLI_STAMP_H
#define RW_CLI_STAMP_H

#include "cli/cli.h"

typedef struct cli_stamp {
    rw_fingerprint fingerprint; // its settings take in the options that are not the renderer's
    int32_t frame;
    cli_span frames; // of all the shards
    double fps;
    bool has_sound;
    bool is_from_gpu;
} cli_stamp;

char *cli_spell_stamp(const cli_stamp *stamp);

typedef struct cli_found_frame {
    bool is_whole, has_stamp;
    cli_stamp stamp;
} cli_found_frame;

bool cli_examine_frame(const char *path, cli_found_frame *found, rw_log *log);
// The same from the file's start alone, so `is_whole` is left false.
bool cli_glance_at_frame(const char *path, cli_found_frame *found, rw_log *log);
// "another shader" or the like, or NULL if the two are of one job.
const char *cli_stamp_difference(const cli_stamp *first, const cli_stamp *second);

#endif
