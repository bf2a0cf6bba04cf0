// The command-line program. It uses only the public interface.
#ifndef RW_CLI_CLI_H
#define RW_CLI_CLI_H

#include "raywalk/inspect.h"

#include <glib.h>
#include <jansson.h>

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
} cli_groups;

// The frames from the first up to the end.
typedef struct cli_span {
    int32_t first, end;
} cli_span;

typedef struct cli_options {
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
    char *cache_folder;
    GArray *bindings, *keys;
    GStringChunk *paths;         // of the bindings
    cli_span frames;             // empty if not given
    double duration;             // 0 if not given
    uint32_t shard, shard_count; // 0 of 0 if not given
    bool is_looped, resumes;
    uint32_t bits, quality;
    bool has_alpha;
    GPtrArray *ffmpeg_options;
    char *output, *expected;
    uint32_t tolerance, runs;
    uint32_t pixel[2];
    GPtrArray *watched;
    bool has_pixel, checks_by_running, checks_for_browsers;
    bool is_strict, wants_json;
} cli_options;

typedef struct cli_context {
    char **words;
    cli_options options;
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

// `words` start with the command's name. Free the options even if this fails.
bool cli_parse_options(const cli_command *command, char **words, cli_options *options, rw_log *log);
void cli_free_options(cli_options *options);

// Prints the log's new entries. Gives false if one is an error, or under --strict a warning.
bool cli_report(cli_context *context);
bool cli_has_colour(FILE *stream);
void cli_spell_diagnostic(GString *text, const rw_diagnostic *entry, rw_severity severity,
                          bool has_colour);
void cli_clear_bar(cli_context *context);
// Copies the errors of a log that is otherwise not shown.
void cli_take_errors(rw_log *log, const rw_log *from);
json_t *cli_diagnostics_as_json(const cli_context *context, size_t first);
json_t *cli_json_text(const char *text);
json_t *cli_camera_as_json(const rw_camera *camera);
json_t *cli_line_as_json(const rw_listed_line *line);
// Takes over the value.
void cli_print_json(json_t *value);

void cli_print_probe(const rw_probe *probe, uint32_t x, uint32_t y);
// Its colour and any fault, as a line or two.
char *cli_sum_up_probe(const rw_probe *probe, uint32_t x, uint32_t y);

// Reads standard input, if that is the shader, so that it can be compiled more than once.
char *cli_hold_piped_shader(rw_shader_desc *shader);
// Compiles the first file.
rw_renderer *cli_open_renderer(cli_context *context);
// Another for the same shader, whose warnings are not given twice.
rw_renderer *cli_open_companion(cli_context *context, rw_renderer_desc desc);
json_t *cli_device_as_json(const rw_device *device);

// Opens an output whose unfinished file is removed if a signal ends the program. Any thread may.
rw_output *cli_open_output(rw_output_desc desc, rw_log *log);
void cli_close_output(rw_output *output);
bool cli_write_picture(const rw_picture *picture, const char *path, rw_log *log);
// From now on, the first Ctrl-C only asks the program to stop.
void cli_be_patient(void);
bool cli_is_interrupted(void);

// As an 8-bit picture has it.
rw_pixel cli_as_shown(rw_colour colour);

// Compares a picture's rows with those of --expect, as they are drawn.
typedef struct cli_comparison {
    rw_picture *picture; // what is expected, turned into the difference row by row
    uint64_t misses;
    uint32_t worst, worst_x, worst_y;
} cli_comparison;

bool cli_begin_comparison(cli_context *context, const rw_renderer_info *info,
                          cli_comparison *comparison);
void cli_compare(const cli_context *context, cli_comparison *comparison, rw_rows rows);
// On a miss, writes the difference to the path given, says so, and gives false.
bool cli_judge(cli_context *context, const cli_comparison *comparison, const char *difference_path);

#endif
