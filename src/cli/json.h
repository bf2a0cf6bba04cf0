// What the commands share of their JSON.
#ifndef RW_CLI_JSON_H
#define RW_CLI_JSON_H

#include "cli/cli.h"

#include <jansson.h>

json_t *cli_device_as_json(const rw_device *device);
json_t *cli_diagnostics_as_json(const cli_context *context, size_t first);
// "ok", and all the diagnostics.
json_t *cli_verdict_as_json(const cli_context *context, bool is_done);
json_t *cli_json_text(const char *text);
json_t *cli_number_as_json(double number);
json_t *cli_numbers_as_json(const double *numbers, size_t count);
json_t *cli_line_as_json(const rw_listed_line *line);
// Those that are finished. The job may be NULL.
json_t *cli_files_as_json(rw_job *job);
json_t *cli_job_as_json(const cli_context *context, rw_job *job, bool is_done);
void cli_dump_json(const json_t *value);
// Gives the command's result, and takes over the value.
void cli_print_json(json_t *value);

#endif
