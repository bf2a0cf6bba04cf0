// The command-line program. It uses only the public interface.
#ifndef RW_CLI_CLI_H
#define RW_CLI_CLI_H

#include "raywalk/raywalk.h"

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
    CLI_EVAL = 1 << 13,
    CLI_MOMENT = 1 << 14, // what eval and mesh share of drawing
    CLI_DISTANCE = 1 << 15,
    CLI_MESH = 1 << 16,
    CLI_WEB = 1 << 17,
    CLI_SHOW = 1 << 18,
    CLI_SERVER = 1 << 19,
} cli_groups;

// What the shader's descriptor points to.
typedef struct cli_shader_storage {
    GPtrArray *defines, *include_folders;
    GArray *settings; // of rw_setting
    GArray *bindings, *keys, *markers;
    GStringChunk *paths; // of the bindings
    rw_scene_options *scene;
    char *sdf;
    char *id, *media;
    char *cache_folder, *piped_shader;
} cli_shader_storage;

// For `render` and `join`.
typedef struct cli_job_options {
    rw_job_desc desc; // but for what it points to
    GPtrArray *ffmpeg_options;
    char *expected;
    rw_job_sheet sheet;
    uint32_t cell_count;
} cli_job_options;

typedef struct cli_eval_options {
    char *function, *points_path;
    bool has_gradient;
    GArray *numbers; // of all the points that are given one by one
    size_t point_count, point_size;
    rw_grid grid;
    uint32_t bounded_axes;
} cli_eval_options;

typedef struct cli_mesh_options {
    rw_mesh_desc desc; // which points to the rest
    rw_box bounds;
    double deviation;
} cli_mesh_options;

typedef struct cli_probe_options {
    bool has_pixel;
    uint32_t pixel[2];
    GPtrArray *watched;
} cli_probe_options;

// `probe` has only the line.
typedef struct cli_show_options {
    rw_show desc;
    char *expression, *file;
} cli_show_options;

typedef struct cli_check_options {
    bool runs, is_for_browsers;
} cli_check_options;

typedef struct cli_bench_options {
    uint32_t runs;
} cli_bench_options;

typedef struct cli_options {
    cli_groups groups; // that the command takes
    GStrv files;
    char *output;
    bool is_strict, wants_json, wants_help;

    // For every command that runs a shader.
    rw_renderer_desc renderer; // for the first file
    cli_shader_storage storage;
    rw_frame frame;
    bool has_time, has_frame, has_fps;
    rw_budget_desc limits;

    // For one command each.
    bool wants_sheet;
    uint32_t sheet_columns;
    cli_job_options job;
    cli_eval_options eval;
    cli_mesh_options mesh;
    cli_probe_options probe;
    cli_show_options show;
    cli_check_options check;
    cli_bench_options bench;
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
bool cli_is_batch(const cli_options *options);
cli_status cli_render_batch(cli_context *context);
// With no listener. It points into the options.
rw_job_desc cli_describe_job(const cli_options *options, const char *path);
cli_status cli_eval(cli_context *context);
cli_status cli_mesh(cli_context *context);
cli_status cli_export(cli_context *context);
cli_status cli_lsp(cli_context *context);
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
// Under --strict, a warning is one too.
bool cli_is_error(const cli_context *context, const rw_diagnostic *entry);
// As the programs show it: with that severity, and settings have the names of
// their options. The caller frees the message.
rw_diagnostic cli_translate(const cli_context *context, const rw_diagnostic *entry);
bool cli_has_colour(FILE *stream);
void cli_spell_diagnostic(GString *text, const cli_context *context, const rw_diagnostic *entry,
                          bool has_colour);
void cli_clear_bar(cli_context *context);

void cli_print_probe(const rw_probe *probe, uint32_t x, uint32_t y);
// Its colour and any fault, as a line or two.
char *cli_sum_up_probe(const rw_probe *probe, uint32_t x, uint32_t y);

#endif
