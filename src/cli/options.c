// The options that say which shader is drawn, and how.
#include "cli/options.h"

#include <string.h>

enum {
    MOST_RUNS = 100000
};

static bool parse_size(cli_argument *given) {
    static const char *const named[][2] = {
        {"720p", "1280x720"}, {"1080p", "1920x1080"}, {"4k", "3840x2160"}};
    const char *text = given->text;
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        text = g_ascii_strcasecmp(text, named[i][0]) == 0 ? named[i][1] : text;
    }
    uint32_t sides[2] = {0};
    bool is_valid = cli_read_pair(&(cli_argument){.text = text}, "xX", UINT32_MAX, sides) &&
                    sides[0] && sides[1];
    given->options->renderer.width = sides[0];
    given->options->renderer.height = sides[1];
    if (!is_valid) {
        given->advice = g_strdup("it takes a size such as 640x360, or 720p, 1080p or 4k");
    }
    return is_valid;
}

static bool parse_dialect(cli_argument *given) {
    return cli_read_choice(given, rw_dialect_name, &given->options->renderer.shader.dialect);
}

static bool parse_device(cli_argument *given) {
    given->options->renderer.gpu = 0;
    if (g_ascii_strncasecmp(given->text, "gpu:", strlen("gpu:")) == 0) {
        cli_argument number = {.text = given->text + strlen("gpu:")};
        given->options->renderer.device = RW_DEVICE_GPU;
        bool is_valid = cli_read_small_count(&number, 0, UINT32_MAX, &given->options->renderer.gpu);
        g_free(number.advice);
        given->advice =
            is_valid ? NULL : g_strdup("after 'gpu:' comes a number that 'raywalk devices' lists");
        return is_valid;
    }
    return cli_read_choice(given, rw_device_kind_name, &given->options->renderer.device);
}

static bool parse_set(cli_argument *given) {
    const char *equals = strchr(given->text, '=');
    GArray *values = equals && equals != given->text ? cli_read_list(equals + 1) : NULL;
    if (values) {
        size_t count = values->len;
        rw_setting setting = {g_strndup(given->text, (size_t)(equals - given->text)),
                              (const double *)g_array_free(values, FALSE), count};
        g_array_append_val(given->options->storage.settings, setting);
        return true;
    }
    return false;
}

static bool parse_mouse(cli_argument *given) {
    double at[2] = {0};
    bool is_valid = cli_read_numbers(given, 2, at);
    given->options->frame.mouse = (rw_mouse){.is_known = true,
                                             .is_down = true,
                                             .x = at[0],
                                             .y = at[1],
                                             .press_x = at[0],
                                             .press_y = at[1]};
    return is_valid;
}

static bool parse_frame(cli_argument *given) {
    uint32_t number = 0;
    given->options->has_frame = cli_read_small_count(given, 0, INT32_MAX, &number);
    given->options->frame.number = (int32_t)number;
    return given->options->has_frame;
}

static bool parse_time(cli_argument *given) {
    given->options->has_time = true;
    return cli_read_numbers(given, 1, &given->options->frame.time);
}

static bool parse_define(cli_argument *given) {
    g_ptr_array_add(given->options->storage.defines, g_strdup(given->text));
    return g_ascii_isalpha(*given->text) || *given->text == '_';
}

static bool parse_include(cli_argument *given) {
    g_ptr_array_add(given->options->storage.include_folders, g_strdup(given->text));
    return *given->text;
}

static bool parse_start(cli_argument *given) {
    return cli_read_numbers(given, 1, &given->options->renderer.start);
}
// Also as a ratio, such as 30000/1001.
static bool parse_fps(cli_argument *given) {
    double *fps = &given->options->renderer.fps;
    uint32_t ratio[2] = {0};
    given->options->has_fps = true;
    if (cli_read_pair(given, "/", UINT32_MAX, ratio) && ratio[1]) {
        *fps = (double)ratio[0] / ratio[1];
        return *fps > 0;
    }
    return cli_read_numbers(given, 1, fps) && *fps > 0;
}
static bool parse_shutter(cli_argument *given) {
    double *shutter = &given->options->renderer.shutter;
    return cli_read_numbers(given, 1, shutter) && *shutter >= 0 && *shutter <= 1;
}
static bool parse_samples(cli_argument *given) {
    return cli_read_small_count(given, 1, RW_MAX_SAMPLES, &given->options->renderer.samples);
}
static bool parse_adaptive(cli_argument *given) {
    return given->options->renderer.is_adaptive = true;
}
static bool parse_threads(cli_argument *given) {
    return cli_read_small_count(given, 1, RW_MAX_THREADS, &given->options->renderer.threads);
}
static bool parse_runs(cli_argument *given) {
    return cli_read_small_count(given, 1, MOST_RUNS, &given->options->bench.runs);
}
static bool parse_stdio(G_GNUC_UNUSED cli_argument *given) {
    return true;
}
static bool parse_strict(cli_argument *given) {
    given->options->is_strict = true;
    return true;
}
static bool parse_json(cli_argument *given) {
    given->options->wants_json = true;
    return true;
}

static bool parse_id(cli_argument *given) {
    return cli_read_path(given, &given->options->storage.id);
}
static bool parse_media(cli_argument *given) {
    return cli_read_path(given, &given->options->storage.media);
}
static bool parse_accumulate(cli_argument *given) {
    return cli_read_small_count(given, 1, INT32_MAX, &given->options->renderer.accumulate);
}
// "buffer-a", "Buffer A" or just "A".
static bool find_pass(const char *text, rw_pass *pass) {
    g_autofree char *name =
        g_strdelimit(g_strconcat(strlen(text) == 1 ? "buffer-" : "", text, NULL), " _", '-');
    for (*pass = RW_PASS_IMAGE; rw_pass_name(*pass); ++*pass) {
        if (g_ascii_strcasecmp(name, rw_pass_name(*pass)) == 0) {
            return true;
        }
    }
    *pass = RW_PASS_IMAGE;
    return false;
}

static bool parse_pass(cli_argument *given) {
    return find_pass(given->text, &given->options->renderer.pass);
}

static bool parse_channel(cli_argument *given) {
    g_autofree char *before = g_strndup(given->text, strcspn(given->text, "="));
    rw_binding binding = {.channel = (uint32_t)(given->name[strlen(given->name) - 1] - '0')};
    bool has_pass = given->text[strlen(before)] && find_pass(before, &binding.pass);
    binding.path = g_string_chunk_insert(given->options->storage.paths,
                                         given->text + (has_pass ? strlen(before) + 1 : 0));
    g_array_append_val(given->options->storage.bindings, binding);
    return *binding.path;
}

static bool parse_texture(cli_argument *given) {
    cli_shader_storage *storage = &given->options->storage;
    size_t length = strcspn(given->text, "=");
    if (!length || !given->text[length] || !given->text[length + 1]) {
        return false;
    }
    rw_binding binding = {
        .name = g_string_chunk_insert_len(storage->paths, given->text, (gssize)length),
        .path = g_string_chunk_insert(storage->paths, given->text + length + 1)};
    g_array_append_val(storage->bindings, binding);
    return true;
}

static bool parse_music(cli_argument *given) {
    given->options->renderer.shader.music =
        g_string_chunk_insert(given->options->storage.paths, given->text);
    return *given->text;
}

static bool parse_key(cli_argument *given) {
    g_auto(GStrv) parts = g_strsplit_set(given->text, "@:", 4);
    guint64 numbers[] = {0, 0, INT32_MAX};
    guint count = g_strv_length(parts);
    bool is_valid = (count == 2 || count == 3) && given->text[strlen(parts[0])] == '@';
    for (guint i = 0; is_valid && i < MIN(count, G_N_ELEMENTS(numbers)); i++) {
        is_valid = g_ascii_string_to_unsigned(parts[i], 10, 0, i ? INT32_MAX : UINT8_MAX,
                                              &numbers[i], NULL);
    }
    rw_key key = {(uint8_t)numbers[0], (int32_t)numbers[1], (int32_t)numbers[2]};
    g_array_append_val(given->options->storage.keys, key);
    return is_valid && key.down < key.up;
}

const cli_option cli_shader_table[] = {
    {"size", 0, CLI_DRAWING, parse_size, "WxH", "Also 720p, 1080p or 4k (default: 1280x720)"},
    {"time", 0, CLI_DRAWING, parse_time, "T", "Draw the moment T seconds"},
    {"frame", 0, CLI_DRAWING, parse_frame, "N", "Draw frame N (default: 0)"},
    {"start", 0, CLI_DRAWING | CLI_MOMENT, parse_start, "T", "The time of frame 0 (default: 0)"},
    {"fps", 0, CLI_DRAWING | CLI_MOMENT | CLI_FILE, parse_fps, "F",
     "Frames a second, above 0, such as 24 or 30000/1001 (default: 60; for a GIF 50)"},
    {"mouse", 0, CLI_DRAWING | CLI_MOMENT, parse_mouse, "X,Y",
     "Hold the button there, in pixels from the bottom left"},
    {"samples", 0, CLI_DRAWING, parse_samples, "N",
     "Samples for each pixel, to smooth edges (default: 1; 4 in the studio; 64 for paths)"},
    {"adaptive", 0, CLI_DRAWING, parse_adaptive, NULL,
     "Give each pixel only the samples that it needs; --samples is then the most (default: 16; "
     "1024 for paths)"},
    {"shutter", 0, CLI_DRAWING, parse_shutter, "F",
     "Blur motion over this part of a frame's time, from 0 to 1; samples then default to 16"},
    {"set", 0, CLI_DRAWING | CLI_MOMENT, parse_set, "NAME=V[,V...]",
     "Set a uniform, a global const or a numeric #define"},
    {"define", 'D', CLI_SOURCE | CLI_SERVER, parse_define, "NAME[=V]", "Define a macro"},
    {"include", 'I', CLI_SOURCE | CLI_SERVER, parse_include, "DIR", "Look for #include files here"},
    {"dialect", 0, CLI_SOURCE | CLI_SERVER, parse_dialect, "D",
     "shadertoy, sandbox, wgld, glslviewer, twigl, vscode, bonzomatic or desktop (default: "
     "detected)"},
    {"stdio", 0, CLI_SERVER, parse_stdio, NULL,
     "Talk on standard input and output, as it always does"},
    {"strict", 0, CLI_SOURCE, parse_strict, NULL, "Take warnings as errors"},
    {"shader", 0, CLI_EXPORT, parse_id, "ID", "One shader out of an export of many"},
    {"media", 0, CLI_EXPORT, parse_media, "DIR", "Where the files that the shader names are"},
    {"channel0", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH",
     "Set or replace an input, by default of Image"},
    {"channel1", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel1"},
    {"channel2", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel2"},
    {"channel3", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel3"},
    {"channel4", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel4"},
    {"channel5", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel5"},
    {"channel6", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel6"},
    {"channel7", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel7"},
    {"channel8", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel8"},
    {"channel9", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel9"},
    {"texture", 0, CLI_SOURCE, parse_texture, "NAME=PATH",
     "Put a file on the sampler of this name"},
    {"music", 0, CLI_SOURCE, parse_music, "FILE", "Play this for the shader's spectra"},
    {"key", 0, CLI_DRAWING, parse_key, "CODE@FRAME[:END]",
     "Hold the key with this JavaScript code, from FRAME up to END"},
    {"accumulate", 0, CLI_DRAWING, parse_accumulate, "N",
     "Run all passes N times for each picture, while the time holds"},
    {"pass", 0, CLI_DRAWING, parse_pass, "NAME",
     "Show a buffer, such as buffer-a, in place of Image"},
    {"device", 0, CLI_DRAWING | CLI_MOMENT, parse_device, "D",
     "auto, cpu, gpu, gpu:N or interp (default: auto)"},
    {"threads", 0, CLI_DRAWING, parse_threads, "N",
     "Threads to draw with (default: one for each processor)"},
    {"time", 0, CLI_MOMENT, parse_time, "T", "The moment, in seconds"},
    {"frame", 0, CLI_MOMENT, parse_frame, "N", "The moment of frame N (default: 0)"},
    {"size", 0, CLI_MOMENT, parse_size, "WxH", "What iResolution is (default: 1280x720)"},
    {"pass", 0, CLI_MOMENT, parse_pass, "NAME",
     "The pass that has the function (default: whichever has)"},
    {"threads", 0, CLI_MOMENT, parse_threads, "N",
     "Threads to run on (default: one for each processor)"},
    {"runs", 0, CLI_TIMING, parse_runs, "N", "Frames to time after the first (default: 9)"},
    {"json", 0, CLI_REPORT, parse_json, NULL, "Give the result as JSON"},
    {0},
};
