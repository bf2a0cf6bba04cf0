// The options that say which frames are written, and to what kind of file.
#include "cli/options.h"

enum {
    LONGEST_SECONDS = 6 * 3600,
    BEST_QUALITY = 100
};

bool cli_parse_output(cli_argument *given) {
    return cli_read_path(given, &given->options->output);
}

static bool parse_frames(cli_argument *given) {
    uint32_t ends[2] = {0};
    bool is_valid = cli_read_pair(given, ":", INT32_MAX, ends) && ends[0] < ends[1];
    given->options->job.desc.frames = (rw_span){(int32_t)ends[0], (int32_t)ends[1]};
    return is_valid;
}

static bool parse_duration(cli_argument *given) {
    double *duration = &given->options->job.desc.duration;
    return cli_read_numbers(given, 1, duration) && *duration > 0 && *duration <= LONGEST_SECONDS;
}

static bool parse_shard(cli_argument *given) {
    uint32_t parts[2] = {0};
    bool is_valid = cli_read_pair(given, "/", INT32_MAX, parts) && parts[0] < parts[1];
    given->options->job.desc.shard = parts[0];
    given->options->job.desc.shard_count = parts[1];
    return is_valid;
}

static bool parse_bits(cli_argument *given) {
    given->options->job.desc.output.bits = g_str_equal(given->text, "16") ? 16 : 8;
    return g_str_equal(given->text, "16") || g_str_equal(given->text, "8");
}

static bool parse_ffmpeg(cli_argument *given) {
    g_auto(GStrv) words = NULL;
    bool is_valid = g_shell_parse_argv(given->text, NULL, &words, NULL);
    for (char **word = words; is_valid && *word; word++) {
        g_ptr_array_add(given->options->job.ffmpeg_options, g_strdup(*word));
    }
    return is_valid;
}

static bool parse_quality(cli_argument *given) {
    return cli_read_small_count(given, 1, BEST_QUALITY, &given->options->job.desc.output.quality);
}
static bool parse_alpha(cli_argument *given) {
    given->options->job.desc.output.has_alpha = true;
    return true;
}
static bool parse_linear(cli_argument *given) {
    given->options->job.desc.output.is_linear = true;
    return true;
}
static bool parse_loop(cli_argument *given) {
    given->options->job.desc.is_looped = true;
    return true;
}
static bool parse_resume(cli_argument *given) {
    given->options->job.desc.resumes = true;
    return true;
}
static bool parse_expect(cli_argument *given) {
    return cli_read_path(given, &given->options->job.expected);
}
static bool parse_tolerance(cli_argument *given) {
    return cli_read_small_count(given, 0, UINT8_MAX, &given->options->job.desc.tolerance);
}
static bool parse_sheet(cli_argument *given) {
    given->options->wants_sheet = true;
    return true;
}
static bool parse_columns(cli_argument *given) {
    return cli_read_small_count(given, 1, RW_MAX_SHEET_CELLS, &given->options->sheet_columns);
}

const cli_option cli_output_table[] = {
    {"output", 'o', CLI_OUTPUT, cli_parse_output, "OUT",
     "A .png, .jpg, .exr, .mp4, .webm, .mov, .gif, .y4m or .wav; f%04d.png for numbered frames; - "
     "for a pipe"},
    {"output", 'o', CLI_JOIN, cli_parse_output, "FILM",
     "A .mp4, .webm, .mov, .gif or .y4m; - for a pipe"},
    {"output", 'o', CLI_PAGE, cli_parse_output, "PAGE",
     "Write the report as a .html page; - for a pipe"},
    {"output", 'o', CLI_WEB, cli_parse_output, "OUT",
     "A .glsl to paste into Shadertoy, or a .html page; - for a pipe"},
    {"frames", 0, CLI_FILE, parse_frames, "A:B", "The frames from A up to, but not including, B"},
    {"duration", 0, CLI_OUTPUT, parse_duration, "S",
     "Seconds of film or sound, up to six hours (default: 10)"},
    {"loop", 0, CLI_OUTPUT, parse_loop, NULL,
     "Fade what follows the end into the start, so that it repeats with no jump"},
    {"shard", 0, CLI_OUTPUT, parse_shard, "I/N",
     "Draw only part I of N of the numbered frames; I counts from 0"},
    {"resume", 0, CLI_OUTPUT, parse_resume, NULL, "Keep the numbered frames that are finished"},
    {"bits", 0, CLI_FILE, parse_bits, "8|16", "For each channel (default: 8; for OpenEXR 32)"},
    {"alpha", 0, CLI_FILE, parse_alpha, NULL, "Keep the shader's alpha, or a scene's coverage"},
    {"linear", 0, CLI_OUTPUT, parse_linear, NULL,
     "Write OpenEXR in linear light, with premultiplied alpha and a scene's depth"},
    {"linear", 0, CLI_JOIN, parse_linear, NULL,
     "Take OpenEXR frames as linear light (default: all but raywalk's own)"},
    {"quality", 0, CLI_FILE, parse_quality, "Q",
     "Of a JPEG or a film, from 1 to 100 (default: 90)"},
    {"ffmpeg", 0, CLI_FILE, parse_ffmpeg, "'WORDS'", "Pass these options on to ffmpeg"},
    {"expect", 0, CLI_OUTPUT, parse_expect, "FILE",
     "Compare with this picture, and fail if they differ"},
    {"tolerance", 0, CLI_OUTPUT, parse_tolerance, "N",
     "The difference that --expect allows, of 255 (default: 0)"},
    {"sheet", 0, CLI_OUTPUT, parse_sheet, NULL,
     "Make a contact sheet of the files, or of moments; --size is then a cell's (default: "
     "320x180)"},
    {"columns", 0, CLI_OUTPUT, parse_columns, "N", "Of a sheet (default: about as many as rows)"},
    {0},
};
