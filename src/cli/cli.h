// The command-line program. It uses only the public interface.
#ifndef RW_CLI_CLI_H
#define RW_CLI_CLI_H

#include "raywalk/inspect.h"

#include <glib.h>
#include <stdio.h>

typedef enum cli_status {
    CLI_DONE = 0,
    CLI_FAILED = 1,
    CLI_BAD_USAGE = 2
} cli_status;

// The groups of options that a command takes.
typedef enum cli_groups {
    CLI_SOURCE = 1 << 0,
    CLI_DRAWING = 1 << 1,
    CLI_OUTPUT = 1 << 2,
    CLI_TIMING = 1 << 3,
    CLI_REPORT = 1 << 4,
    CLI_EXPORT = 1 << 5,
    CLI_FILE = 1 << 6,
    CLI_CHECK = 1 << 7,
    CLI_PROBE = 1 << 8,
    CLI_PAGE = 1 << 9,
    CLI_SCENE = 1 << 10,
    CLI_JOIN = 1 << 11,
    CLI_LIMITS = 1 << 12,
} cli_groups;

// The frames from the first up to the end.
typedef struct cli_span {
    int32_t first, end;
} cli_span;

typedef struct cli_options {
    cli_groups groups; // that the command takes
    GStrv files;
    rw_renderer_desc renderer; // for the first file
    rw_frame frame;
    double start;
    bool has_time, has_frame, has_fps;
    GPtrArray *defines, *include_folders;
    GArray *settings; // of rw_setting
    // What `renderer.scene` points to.
    rw_vector eye, target, up, light;
    double fov, zoom;
    GArray *markers;
    char *sdf, *camera;
    char *id, *media;
    char *cache_folder, *piped_shader;
    GArray *bindings, *keys;
    GStringChunk *paths;         // of the bindings
    cli_span frames;             // empty if not given
    double duration;             // 0 if not given
    uint32_t shard, shard_count; // 0 of 0 if not given
    bool is_looped, resumes;
    uint32_t bits, quality;
    bool has_alpha, is_linear;
    GPtrArray *ffmpeg_options;
    char *output, *expected;
    rw_budget_desc limits;
    uint32_t tolerance, runs;
    uint32_t pixel[2];
    GPtrArray *watched;
    bool has_pixel, checks_by_running, checks_for_browsers;
    bool is_strict, wants_json, wants_help;
} cli_options;

typedef struct cli_context {
    char **words;
    cli_options options;
    rw_budget *budget; // which the options' shader has too
    rw_log *log;
    size_t reported; // how many of the log's entries have been printed
    bool shows_bar;  // on the terminal's last line
} cli_context;

typedef struct cli_command {
    const char *name;
    const char *arguments;
    const char *summary;
    cli_groups groups;
    uint32_t fewest_files, most_files;
    cli_status (*run)(cli_context *context); // NULL for `view`
    const char *examples;                    // one on each line
} cli_command;

// The last row has no name.
extern const cli_command cli_commands[];

cli_status cli_render(cli_context *context);
cli_status cli_check(cli_context *context);
cli_status cli_bench(cli_context *context);
cli_status cli_devices(cli_context *context);
cli_status cli_new(cli_context *context);
cli_status cli_unpack(cli_context *context);
cli_status cli_join(cli_context *context);
cli_status cli_probe(cli_context *context);
cli_status cli_profile(cli_context *context);

// `words` start with the command's name. Each program has its own way to run `view`.
cli_status cli_run(char **words, cli_status (*view)(cli_context *context));

// `words` start with the command's name. Prints the help if that is asked for. Free the options
// even if this fails.
bool cli_parse_options(const cli_command *command, char **words, cli_options *options, rw_log *log);
void cli_free_options(cli_options *options);

// The first file, or the name of a scene that has only markers.
const char *cli_shader_name(const cli_options *options);

// Prints the log's new entries. Gives false if one is an error, or under --strict a warning.
bool cli_report(cli_context *context);
// Under --strict, a warning is an error.
rw_severity cli_severity_of(const cli_context *context, const rw_diagnostic *entry);
const char *cli_severity_name(rw_severity severity);
bool cli_has_colour(FILE *stream);
void cli_spell_diagnostic(GString *text, const rw_diagnostic *entry, rw_severity severity,
                          bool has_colour);
void cli_clear_bar(cli_context *context);
// Copies the errors of a log that is otherwise not shown.
void cli_take_errors(rw_log *log, const rw_log *from);

void cli_print_probe(const rw_probe *probe, uint32_t x, uint32_t y);
// Its colour and any fault, as a line or two.
char *cli_sum_up_probe(const rw_probe *probe, uint32_t x, uint32_t y);

// Reads standard input, if that is the shader, so that it can be compiled more than once.
void cli_hold_piped_shader(cli_options *options);
// Compiles the first file.
rw_renderer *cli_open_renderer(cli_context *context);
// Another for the same shader, whose warnings are not given twice.
rw_renderer *cli_open_companion(cli_context *context, rw_renderer_desc desc);

#endif
