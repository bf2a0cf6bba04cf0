// The options. Each is one row of a table, so that it means the same in every command. Where its
// help must differ between commands, it has several rows with one parser.
#ifndef RW_CLI_OPTIONS_H
#define RW_CLI_OPTIONS_H

#include "cli/cli.h"

// What an option's parser is given. If it refuses the text, it may say why in `advice`.
typedef struct cli_argument {
    cli_options *options;
    const char *name; // of the option
    const char *text;
    char *advice;
} cli_argument;

typedef struct cli_option {
    const char *name;
    char letter;
    cli_groups group;
    bool (*parse)(cli_argument *given);
    const char *value; // how help shows it; NULL if it takes none
    const char *help;
} cli_option;

// The last row of each has no name.
extern const cli_option cli_output_table[], cli_shader_table[], cli_scene_table[],
    cli_inspection_table[], cli_eval_table[], cli_mesh_table[], cli_limit_table[];

// Goes through all the tables, from NULL to NULL.
const cli_option *cli_next_option(const cli_option *previous);

bool cli_read_count(cli_argument *given, uint64_t least, uint64_t most, uint64_t *count);
bool cli_read_small_count(cli_argument *given, uint32_t least, uint32_t most, uint32_t *count);
// Two whole numbers, with one of the separators between them.
bool cli_read_pair(const cli_argument *given, const char *separators, uint32_t most,
                   uint32_t pair[2]);
// Numbers with commas between them. NULL if one is not a number.
GArray *cli_read_list(const char *text);
bool cli_read_numbers(const cli_argument *given, uint32_t count, double *numbers);
// NULL past the last.
typedef const char *cli_namer(uint32_t choice);
bool cli_read_choice(cli_argument *given, cli_namer *name_of, uint32_t *choice);
// The file that -o names.
bool cli_parse_output(cli_argument *given);
bool cli_read_path(const cli_argument *given, char **path);

bool cli_parse_sheet(cli_argument *given);
bool cli_parse_sweep(cli_argument *given);
bool cli_parse_columns(cli_argument *given);
bool cli_parse_cells(cli_argument *given);
// Once all the options are read, these give what is wrong with them, or NULL.
const char *cli_settle_sheet(cli_options *options);
const char *cli_settle_output(cli_options *options);

#endif
