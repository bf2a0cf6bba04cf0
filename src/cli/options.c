// The options, each a row of one table, so that they mean the same in every command.
#include "cli/options.h"

#include <math.h>
#include <string.h>

enum {
    MOST_RUNS = 100000,
    LONGEST_SOUND_SECONDS = 6 * 3600
};

static bool read_count(cli_argument *given, uint64_t least, uint64_t most, uint64_t *count) {
    guint64 value = 0;
    bool is_valid = g_ascii_string_to_unsigned(given->text, 10, least, most, &value, NULL);
    if (!is_valid) {
        given->advice = g_strdup_printf("it takes a whole number from %" G_GUINT64_FORMAT
                                        " to %" G_GUINT64_FORMAT,
                                        least, most);
    }
    *count = value;
    return is_valid;
}

static bool read_small_count(cli_argument *given, uint32_t least, uint32_t most, uint32_t *count) {
    uint64_t value = 0;
    bool is_valid = read_count(given, least, most, &value);
    *count = (uint32_t)value;
    return is_valid;
}

// Numbers with commas between them. NULL if one is not a number.
static GArray *read_list(const char *text) {
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    for (char **item = items; *item; item++) {
        char *end = NULL;
        double value = g_ascii_strtod(g_strstrip(*item), &end);
        if (g_str_equal(*item, "true") || g_str_equal(*item, "false")) {
            value = **item == 't';
        } else if (end == *item || *end || !isfinite(value)) {
            return NULL;
        }
        g_array_append_val(values, value);
    }
    return g_steal_pointer(&values);
}

static bool read_numbers(const cli_argument *given, uint32_t count, double *numbers) {
    g_autoptr(GArray) values = read_list(given->text);
    if (values && values->len == count) {
        memcpy(numbers, values->data, count * sizeof(double));
    }
    return values && values->len == count;
}

// One of some names, which end with NULL.
static bool read_choice(cli_argument *given, const char *const *names, uint32_t *choice) {
    rw_suggestion nearest = {.word = given->text};
    for (*choice = 0; names[*choice]; ++*choice) {
        if (g_ascii_strcasecmp(names[*choice], given->text) == 0) {
            return true;
        }
        rw_suggestion_offer(&nearest, names[*choice]);
    }
    g_autofree char *all = g_strjoinv(", ", (char **)names);
    given->advice = nearest.best ? g_strdup_printf("did you mean '%s'?", nearest.best)
                                 : g_strdup_printf("it takes one of %s", all);
    return false;
}

static bool read_path(const cli_argument *given, char **path) {
    g_free(*path);
    *path = g_strdup(given->text);
    return **path;
}

static bool parse_size(cli_argument *given) {
    static const char *const named[][2] = {
        {"720p", "1280x720"}, {"1080p", "1920x1080"}, {"4k", "3840x2160"}};
    const char *text = given->text;
    for (size_t i = 0; i < G_N_ELEMENTS(named); i++) {
        text = g_ascii_strcasecmp(text, named[i][0]) == 0 ? named[i][1] : text;
    }
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    guint64 width = 0;
    guint64 height = 0;
    bool is_valid = g_strv_length(sides) == 2 &&
                    g_ascii_string_to_unsigned(sides[0], 10, 1, UINT32_MAX, &width, NULL) &&
                    g_ascii_string_to_unsigned(sides[1], 10, 1, UINT32_MAX, &height, NULL);
    given->options->renderer.width = (uint32_t)width;
    given->options->renderer.height = (uint32_t)height;
    if (!is_valid) {
        given->advice = g_strdup("it takes a size such as 640x360, or 720p, 1080p or 4k");
    }
    return is_valid;
}

static bool parse_dialect(cli_argument *given) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (rw_dialect dialect = 0; rw_dialect_name(dialect); dialect++) {
        g_ptr_array_add(names, (gpointer)rw_dialect_name(dialect));
    }
    return read_choice(given, (const char *const *)names->pdata,
                       &given->options->renderer.shader.dialect);
}

static bool parse_device(cli_argument *given) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (rw_device_kind kind = 0; rw_device_kind_name(kind); kind++) {
        g_ptr_array_add(names, (gpointer)rw_device_kind_name(kind));
    }
    given->options->renderer.gpu = 0;
    if (g_ascii_strncasecmp(given->text, "gpu:", strlen("gpu:")) == 0) {
        cli_argument number = {.text = given->text + strlen("gpu:")};
        given->options->renderer.device = RW_DEVICE_GPU;
        bool is_valid = read_small_count(&number, 0, UINT32_MAX, &given->options->renderer.gpu);
        g_free(number.advice);
        given->advice =
            is_valid ? NULL : g_strdup("after 'gpu:' comes a number that 'raywalk devices' lists");
        return is_valid;
    }
    return read_choice(given, (const char *const *)names->pdata, &given->options->renderer.device);
}

static bool parse_set(cli_argument *given) {
    const char *equals = strchr(given->text, '=');
    GArray *values = equals && equals != given->text ? read_list(equals + 1) : NULL;
    if (values) {
        cli_setting setting = {g_strndup(given->text, (size_t)(equals - given->text)), values};
        g_array_append_val(given->options->settings, setting);
    }
    return values != NULL;
}

static bool parse_mouse(cli_argument *given) {
    double at[2] = {0};
    bool is_valid = read_numbers(given, 2, at);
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
    given->options->has_frame = read_small_count(given, 0, INT32_MAX, &number);
    given->options->frame.number = (int32_t)number;
    return given->options->has_frame;
}

static bool parse_time(cli_argument *given) {
    given->options->has_time = true;
    return read_numbers(given, 1, &given->options->frame.time);
}

static bool parse_define(cli_argument *given) {
    g_ptr_array_add(given->options->defines, g_strdup(given->text));
    return g_ascii_isalpha(*given->text) || *given->text == '_';
}

static bool parse_include(cli_argument *given) {
    g_ptr_array_add(given->options->include_folders, g_strdup(given->text));
    return *given->text;
}

static bool parse_output(cli_argument *given) {
    return read_path(given, &given->options->output);
}
static bool parse_expect(cli_argument *given) {
    return read_path(given, &given->options->expected);
}
static bool parse_start(cli_argument *given) {
    return read_numbers(given, 1, &given->options->start);
}
static bool parse_fps(cli_argument *given) {
    return read_numbers(given, 1, &given->options->renderer.fps) &&
           given->options->renderer.fps > 0;
}
static bool parse_samples(cli_argument *given) {
    return read_small_count(given, 1, RW_MAX_SAMPLES, &given->options->renderer.samples);
}
static bool parse_threads(cli_argument *given) {
    return read_small_count(given, 1, RW_MAX_THREADS, &given->options->renderer.threads);
}
static bool parse_loop_limit(cli_argument *given) {
    return read_count(given, 1, INT64_MAX, &given->options->renderer.loop_limit);
}
static bool parse_tolerance(cli_argument *given) {
    return read_small_count(given, 0, UINT8_MAX, &given->options->tolerance);
}
static bool parse_runs(cli_argument *given) {
    return read_small_count(given, 1, MOST_RUNS, &given->options->runs);
}
static bool parse_strict(cli_argument *given) {
    given->options->is_strict = true;
    return true;
}
static bool parse_json(cli_argument *given) {
    given->options->wants_json = true;
    return true;
}

static bool read_vector(cli_argument *given, rw_vector *vector, const rw_vector **field) {
    double numbers[3] = {0};
    bool is_valid = read_numbers(given, 3, numbers);
    *vector = (rw_vector){numbers[0], numbers[1], numbers[2]};
    *field = vector;
    return is_valid;
}

static rw_scene_desc *scene_of(const cli_argument *given) {
    return &given->options->renderer.scene;
}

static bool parse_eye(cli_argument *given) {
    return read_vector(given, &given->options->eye, &scene_of(given)->eye);
}
static bool parse_target(cli_argument *given) {
    return read_vector(given, &given->options->target, &scene_of(given)->target);
}
static bool parse_up(cli_argument *given) {
    return read_vector(given, &given->options->up, &scene_of(given)->up);
}
static bool parse_light(cli_argument *given) {
    return read_vector(given, &given->options->light, &scene_of(given)->light);
}
static bool parse_orbit(cli_argument *given) {
    return read_numbers(given, 1, &scene_of(given)->orbit);
}
static bool parse_step_scale(cli_argument *given) {
    return read_numbers(given, 1, &scene_of(given)->step_scale) && scene_of(given)->step_scale > 0;
}
static bool parse_sdf(cli_argument *given) {
    return read_path(given, &given->options->sdf);
}
static bool parse_camera(cli_argument *given) {
    return read_path(given, &given->options->camera);
}

static bool parse_fov(cli_argument *given) {
    scene_of(given)->fov = &given->options->fov;
    return read_numbers(given, 1, &given->options->fov);
}

static bool parse_zoom(cli_argument *given) {
    scene_of(given)->zoom = &given->options->zoom;
    return read_numbers(given, 1, &given->options->zoom);
}

static bool parse_shade(cli_argument *given) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (rw_shade shade = 0; rw_shade_name(shade); shade++) {
        g_ptr_array_add(names, (gpointer)rw_shade_name(shade));
    }
    return read_choice(given, (const char *const *)names->pdata, &scene_of(given)->shade);
}

// A marker is yellow unless its colour is given.
static bool parse_point(cli_argument *given) {
    double numbers[6] = {0, 0, 0, 1, 1, 0};
    bool is_valid = read_numbers(given, 3, numbers) || read_numbers(given, 6, numbers);
    rw_marker marker = {{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
    g_array_append_val(given->options->markers, marker);
    for (size_t i = 3; i < G_N_ELEMENTS(numbers); i++) {
        is_valid &= numbers[i] >= 0 && numbers[i] <= 1;
    }
    return is_valid;
}

static bool parse_id(cli_argument *given) {
    return read_path(given, &given->options->id);
}
static bool parse_media(cli_argument *given) {
    return read_path(given, &given->options->media);
}
static bool parse_accumulate(cli_argument *given) {
    return read_small_count(given, 1, INT32_MAX, &given->options->renderer.accumulate);
}
static bool parse_duration(cli_argument *given) {
    return read_numbers(given, 1, &given->options->duration) && given->options->duration > 0 &&
           given->options->duration <= LONGEST_SOUND_SECONDS;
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
    binding.path = g_string_chunk_insert(given->options->paths,
                                         given->text + (has_pass ? strlen(before) + 1 : 0));
    g_array_append_val(given->options->bindings, binding);
    return *binding.path;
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
    g_array_append_val(given->options->keys, key);
    return is_valid && key.down < key.up;
}

const cli_option cli_option_table[] = {
    {"output", 'o', CLI_OUTPUT, parse_output, "OUT",
     "The PNG or WAV to write, or - for a pipe (default: FILE's name with .png)"},
    {"size", 0, CLI_DRAWING, parse_size, "WxH", "Also 720p, 1080p or 4k (default: 1280x720)"},
    {"time", 0, CLI_DRAWING, parse_time, "T", "Draw the moment T seconds"},
    {"frame", 0, CLI_DRAWING, parse_frame, "N", "Draw frame N (default: 0)"},
    {"start", 0, CLI_DRAWING, parse_start, "T", "The time of frame 0 (default: 0)"},
    {"fps", 0, CLI_DRAWING, parse_fps, "F", "Frames a second, above 0 (default: 60)"},
    {"mouse", 0, CLI_DRAWING, parse_mouse, "X,Y",
     "Hold the button there, in pixels from the bottom left"},
    {"samples", 0, CLI_DRAWING, parse_samples, "N",
     "Samples for each pixel, to smooth edges (default: 1; 4 in the studio)"},
    {"set", 0, CLI_DRAWING, parse_set, "NAME=V[,V...]", "Set a uniform of the shader's own"},
    {"define", 'D', CLI_SOURCE, parse_define, "NAME[=V]", "Define a macro"},
    {"include", 'I', CLI_SOURCE, parse_include, "DIR", "Look for #include files here"},
    {"dialect", 0, CLI_SOURCE, parse_dialect, "D",
     "shadertoy, sandbox, wgld, glslviewer or twigl (default: detected)"},
    {"strict", 0, CLI_SOURCE, parse_strict, NULL, "Take warnings as errors"},
    {"shader", 0, CLI_EXPORT, parse_id, "ID", "One shader out of an export of many"},
    {"media", 0, CLI_EXPORT, parse_media, "DIR", "Where the files that the shader names are"},
    {"channel0", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH",
     "Set or replace an input, by default of Image"},
    {"channel1", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel1"},
    {"channel2", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel2"},
    {"channel3", 0, CLI_SOURCE, parse_channel, "[PASS=]PATH", "The same for iChannel3"},
    {"key", 0, CLI_DRAWING, parse_key, "CODE@FRAME[:END]",
     "Hold the key with this JavaScript code, from FRAME up to END"},
    {"accumulate", 0, CLI_DRAWING, parse_accumulate, "N",
     "Run all passes N times for each picture, while the time holds"},
    {"pass", 0, CLI_DRAWING, parse_pass, "NAME",
     "Show a buffer, such as buffer-a, in place of Image"},
    {"duration", 0, CLI_OUTPUT, parse_duration, "S",
     "Seconds of sound, up to six hours (default: 10)"},
    {"sdf", 0, CLI_SOURCE, parse_sdf, "NAME", "Draw this function of one vec3 as a scene"},
    {"shade", 0, CLI_DRAWING, parse_shade, "S",
     "studio, lambert, normals, depth, steps or slice (default: studio)"},
    {"eye", 0, CLI_DRAWING, parse_eye, "X,Y,Z",
     "Where a scene's camera is (default: where it frames the scene)"},
    {"target", 0, CLI_DRAWING, parse_target, "X,Y,Z", "What it looks at"},
    {"up", 0, CLI_DRAWING, parse_up, "X,Y,Z", "Which way is up (default: 0,1,0)"},
    {"fov", 0, CLI_DRAWING, parse_fov, "DEG", "The angle across the shorter side (default: 40)"},
    {"zoom", 0, CLI_DRAWING, parse_zoom, "Z", "The same as --fov 2 atan(0.5 / Z)"},
    {"orbit", 0, CLI_DRAWING, parse_orbit, "DEG",
     "Degrees a second about the up axis through the target"},
    {"camera", 0, CLI_DRAWING, parse_camera, "FILE", "Key frames for the camera, in JSON"},
    {"light", 0, CLI_DRAWING, parse_light, "X,Y,Z", "The direction towards the light"},
    {"point", 0, CLI_DRAWING, parse_point, "X,Y,Z[,R,G,B]",
     "A marker of radius 0.1, with a colour from 0 to 1; may be repeated"},
    {"step-scale", 0, CLI_DRAWING, parse_step_scale, "F",
     "Shortens a scene's steps, by a factor above 0 (default: 1)"},
    {"expect", 0, CLI_OUTPUT, parse_expect, "FILE",
     "Compare with this PNG, and fail if they differ"},
    {"tolerance", 0, CLI_OUTPUT, parse_tolerance, "N",
     "The difference that --expect allows, of 255 (default: 0)"},
    {"device", 0, CLI_DRAWING, parse_device, "D",
     "auto, cpu, gpu, gpu:N or interp (default: auto)"},
    {"threads", 0, CLI_DRAWING, parse_threads, "N",
     "Threads to draw with (default: one for each processor)"},
    {"loop-limit", 0, CLI_DRAWING, parse_loop_limit, "N",
     "Loop turns allowed for one pixel (default: 16777216; on a GPU 1048576)"},
    {"runs", 0, CLI_TIMING, parse_runs, "N", "Frames to time after the first (default: 9)"},
    {"json", 0, CLI_REPORT, parse_json, NULL, "Give the result as JSON"},
    {0},
};
