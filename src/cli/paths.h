// The names of outputs.
#ifndef RW_CLI_PATHS_H
#define RW_CLI_PATHS_H

#include "cli/cli.h"

char *cli_with_extension(const char *path, const char *extension);
// The shader's name with another extension, in the current folder.
char *cli_default_path(const cli_options *options, const char *extension);
bool cli_is_same_file(const char *first, const char *second);
// Says so if the path is that of a file that the renderer has read.
bool cli_spares_inputs(cli_context *context, const rw_renderer_info *info, const char *path);

// The name of numbered frames.
typedef struct cli_pattern {
    char *before, *after; // NULL if the name has no place for a number
    int digits;           // at least
} cli_pattern;

// The number is the last %04d or the like in a still's name, or a %d that no letter follows.
cli_pattern cli_find_pattern(const char *path);
void cli_free_pattern(cli_pattern *pattern);
char *cli_frame_path(const cli_pattern *pattern, int32_t number);
// Where the sound of these frames is kept.
char *cli_sound_path(const cli_pattern *pattern, cli_span frames);
// Whether a file's name, without its folder, is that of a frame.
bool cli_number_of_frame(const cli_pattern *pattern, const char *name, int32_t *number);
// The numbers of the frames that are there, in order, as int32_t.
GArray *cli_list_frames(const cli_pattern *pattern);

#endif
