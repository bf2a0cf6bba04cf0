// The options of contact sheets, and what they ask of a job.
#include "cli/options.h"

#include <string.h>

bool cli_parse_sheet(cli_argument *given) {
    given->options->wants_sheet = true;
    return true;
}

bool cli_parse_columns(cli_argument *given) {
    return cli_read_small_count(given, 1, RW_MAX_SHEET_CELLS, &given->options->sheet_columns);
}

bool cli_parse_cells(cli_argument *given) {
    return cli_read_small_count(given, 1, RW_MAX_SHEET_CELLS, &given->options->job.cell_count);
}

bool cli_parse_sweep(cli_argument *given) {
    cli_options *options = given->options;
    rw_job_sheet *sheet = &options->job.sheet;
    if (sheet->swept) {
        given->advice = g_strdup("a sheet sweeps only one name; --set gives others their values");
        return false;
    }
    size_t length = strcspn(given->text, "=");
    g_auto(GStrv) parts = g_strsplit(given->text + length + (given->text[length] != 0), ":", -1);
    if (!length || g_strv_length(parts) != 3 ||
        !cli_read_numbers(&(cli_argument){.text = parts[0]}, 1, &sheet->first) ||
        !cli_read_numbers(&(cli_argument){.text = parts[1]}, 1, &sheet->last)) {
        return false;
    }
    cli_argument count = {.text = parts[2]};
    if (!cli_read_small_count(&count, 2, RW_MAX_SHEET_CELLS, &sheet->count)) {
        g_free(count.advice);
        given->advice =
            g_strdup_printf("its last number counts the values, from 2 to %d", RW_MAX_SHEET_CELLS);
        return false;
    }
    sheet->swept = g_string_chunk_insert_len(options->storage.paths, given->text, (gssize)length);
    options->wants_sheet = true;
    return true;
}

const char *cli_settle_sheet(cli_options *options) {
    cli_job_options *job = &options->job;
    if (!options->wants_sheet) {
        return options->sheet_columns || job->cell_count ? "--columns and --cells need --sheet"
                                                         : NULL;
    }
    if (job->sheet.swept && job->cell_count) {
        return "--sweep and --cells both count the cells; leave out --cells";
    }
    job->sheet.columns = options->sheet_columns;
    job->sheet.count = job->sheet.swept ? job->sheet.count : job->cell_count;
    job->desc.sheet = &job->sheet;
    return NULL;
}
