// The options that say which frames are written, and to what kind of file.
#include "cli/options.h"

#include <string.h>

enum {
    LONGEST_SECONDS = 6 * 3600,
    BEST_QUALITY = 100,
    DEFAULT_GIF_FPS = 50 // the most that browsers play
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
    given->options->job.desc.output.bits = (uint32_t)g_ascii_strtoull(given->text, NULL, 10);
    return g_strv_contains((const char *const[]){"8", "16", "32", NULL}, given->text);
}

// Its extension, without the dot.
static const char *name_format(uint32_t choice) {
    const rw_format_info *format = rw_format_describe(RW_FORMAT_PNG + choice);
    return format ? format->extension + 1 : NULL;
}

static bool parse_format(cli_argument *given) {
    uint32_t choice = 0;
    bool is_valid = cli_read_choice(given, name_format, &choice);
    given->options->job.desc.output.format = RW_FORMAT_PNG + choice;
    return is_valid;
}

static bool parse_outliers(cli_argument *given) {
    double *share = &given->options->job.desc.outliers;
    g_autofree char *number =
        g_strndup(given->text, strlen(given->text) - (g_str_has_suffix(given->text, "%") ? 1 : 0));
    return cli_read_numbers(&(cli_argument){.text = number}, 1, share) && *share >= 0 &&
           *share <= 100;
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

const char *cli_settle_output(cli_options *options) {
    rw_format chosen = options->job.desc.output.format;
    rw_format named = rw_format_of_path(options->output);
    if (chosen && named && chosen != named) {
        return "--format and the extension of -o name different formats; give one of them";
    }
    if (g_strcmp0(options->output, "-") == 0 &&
        (chosen == RW_FORMAT_EXR || chosen == RW_FORMAT_MP4 || chosen == RW_FORMAT_MOV)) {
        return "OpenEXR, MP4 and ProRes are not written from start to end, so they cannot go to "
               "'-o -'; name a file, or choose npy, rgba or webm";
    }
    if (!options->has_fps && (chosen ? chosen : named) == RW_FORMAT_GIF) {
        options->renderer.fps = DEFAULT_GIF_FPS;
    }
    return cli_settle_sheet(options);
}

const cli_option cli_output_table[] = {
    {"output", 'o', CLI_OUTPUT, cli_parse_output, "OUT",
     "A .png, .jpg, .exr, .npy, .rgba, .mp4, .webm, .mov, .gif, .y4m or .wav; f%04d.png for "
     "numbered frames; - for a pipe"},
    {"output", 'o', CLI_JOIN, cli_parse_output, "FILM",
     "A .mp4, .webm, .mov, .gif, .y4m, .npy or .rgba; - for a pipe"},
    {"output", 'o', CLI_PAGE, cli_parse_output, "PAGE",
     "Write the report as a .html page; - for a pipe"},
    {"output", 'o', CLI_WEB, cli_parse_output, "OUT",
     "A .glsl to paste into Shadertoy, or a .html page; - for a pipe"},
    {"format", 0, CLI_FILE, parse_format, "F",
     "The format of a pipe, named as its extension is, such as rgba or npy (default: png, or for "
     "many frames y4m)"},
    {"frames", 0, CLI_FILE, parse_frames, "A:B", "The frames from A up to, but not including, B"},
    {"duration", 0, CLI_OUTPUT, parse_duration, "S",
     "Seconds of film or sound, up to six hours (default: 10)"},
    {"loop", 0, CLI_OUTPUT, parse_loop, NULL,
     "Fade what follows the end into the start, so that it repeats with no jump"},
    {"shard", 0, CLI_OUTPUT, parse_shard, "I/N",
     "Draw only part I of N of the numbered frames, or of the inputs; I counts from 0"},
    {"resume", 0, CLI_OUTPUT, parse_resume, NULL,
     "Keep the numbered frames, or the files of a batch, that are finished"},
    {"bits", 0, CLI_FILE, parse_bits, "8|16|32",
     "For each channel; 32 is unclamped floats (default: 8; for OpenEXR 32)"},
    {"alpha", 0, CLI_FILE, parse_alpha, NULL, "Keep the shader's alpha, or a scene's coverage"},
    {"linear", 0, CLI_OUTPUT, parse_linear, NULL,
     "Write OpenEXR in linear light, with premultiplied alpha and a scene's depth"},
    {"linear", 0, CLI_JOIN, parse_linear, NULL,
     "Take OpenEXR frames as linear light (default: all but raywalk's own)"},
    {"quality", 0, CLI_FILE, parse_quality, "Q",
     "Of a JPEG or a film, from 1 to 100 (default: 90)"},
    {"ffmpeg", 0, CLI_FILE, parse_ffmpeg, "'WORDS'", "Pass these options on to ffmpeg"},
    {"expect", 0, CLI_OUTPUT, parse_expect, "FILE",
     "Compare with this picture, or with frames such as good/%04d.png, and fail if they differ"},
    {"tolerance", 0, CLI_OUTPUT, parse_tolerance, "N",
     "The difference that --expect allows, of 255 (default: 0)"},
    {"outliers", 0, CLI_OUTPUT, parse_outliers, "PERCENT",
     "The share of pixels that may differ by more, from 0 to 100 (default: 0)"},
    {"sheet", 0, CLI_OUTPUT, cli_parse_sheet, NULL,
     "Make a contact sheet of the files, or of moments; --size is then a cell's (default: "
     "320x180)"},
    {"sweep", 0, CLI_OUTPUT, cli_parse_sweep, "NAME=A:B:N",
     "Make a sheet of N values, from A to B, of what --set can set"},
    {"cells", 0, CLI_OUTPUT, cli_parse_cells, "N",
     "The moments on a sheet (default: 20, or all of up to 30 frames)"},
    {"columns", 0, CLI_OUTPUT, cli_parse_columns, "N",
     "Of a sheet (default: about as many as rows)"},
    {0},
};
