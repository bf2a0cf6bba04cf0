// raywalk render
#include "cli/cli.h"

#include <string.h>
#include <sys/stat.h>

// A picture is drawn and written in bands of about this many pixels, so its size needs no memory.
enum {
    BAND_PIXELS = 1 << 22,
    BAND_ALIGNMENT = 8,
    BLOCK_SAMPLES = 1 << 18
};

static char *with_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    bool has_extension = dot && dot > path && dot[-1] != '/' && !strchr(dot, '/');
    return g_strdup_printf("%.*s%s", (int)(has_extension ? (size_t)(dot - path) : strlen(path)),
                           path, extension);
}

// The shader's name with another extension, in the current folder.
static char *default_path(const cli_options *options, const char *extension) {
    const char *shader = options->renderer.shader.path ? options->renderer.shader.path : "points";
    g_autofree char *whole =
        g_canonicalize_filename(g_str_equal(shader, "-") ? "stdin" : shader, NULL);
    g_autofree char *name = g_path_get_basename(whole);
    return with_extension(name, extension);
}

static bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return second && stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool spares_inputs(cli_context *context, const rw_renderer_info *info, const char *path) {
    bool is_input = is_same_file(path, context->options.expected);
    for (const char *const *file = info->files; *file; file++) {
        is_input |= is_same_file(path, *file);
    }
    if (is_input) {
        rw_log_add(
            context->log, RW_SEVERITY_ERROR, path,
            "this is one of the inputs, so it is not overwritten; choose another name with -o");
    }
    return !is_input;
}

static bool draw_bands(cli_context *context, rw_renderer *renderer, rw_output *output,
                       cli_comparison *comparison) {
    const rw_renderer_info *info = rw_renderer_describe(renderer);
    uint32_t band = MIN(BAND_PIXELS / info->width / BAND_ALIGNMENT * BAND_ALIGNMENT, info->height);
    const rw_frame *frame = &context->options.frame;
    // The odd rows go in the first band, so that no later one splits a packet.
    uint32_t started = (info->height - 1) % band + 1;
    if (!rw_renderer_start(renderer, frame, 0, started, context->log)) {
        return false;
    }
    for (rw_rows rows = {0}; rows.first + rows.count < info->height; started += band) {
        if ((started < info->height &&
             !rw_renderer_start(renderer, frame, started, band, context->log)) ||
            !rw_renderer_collect(renderer, &rows, context->log) ||
            (output && !rw_output_write(output, rows, context->log))) {
            return false;
        }
        cli_compare(context, comparison, rows);
    }
    // Under --strict, a warning from the drawing leaves no picture.
    return cli_report(context) && (!output || rw_output_finish(output, context->log));
}

// Sets `is_written` once the picture has its name.
static bool draw_picture(cli_context *context, rw_renderer *renderer, const char *path,
                         bool *is_written) {
    const cli_options *options = &context->options;
    const rw_renderer_info *info = rw_renderer_describe(renderer);
    bool is_beside = path && g_str_has_suffix(path, ".png");
    g_autofree char *difference =
        is_beside ? with_extension(path, ".diff.png") : default_path(options, ".diff.png");
    cli_comparison comparison = {0};
    rw_output *output = NULL;
    bool is_drawn = (!path || spares_inputs(context, info, path)) &&
                    (!options->expected || spares_inputs(context, info, difference)) &&
                    cli_begin_comparison(context, info, &comparison);
    if (is_drawn && path) {
        output = cli_open_output(
            (rw_output_desc){.path = path, .width = info->width, .height = info->height},
            context->log);
        is_drawn = output != NULL;
    }
    is_drawn = is_drawn && draw_bands(context, renderer, output, &comparison);
    cli_close_output(output);
    *is_written = is_drawn && path;
    bool is_right = is_drawn && cli_judge(context, &comparison, difference);
    rw_picture_destroy(comparison.picture);
    return is_right;
}

static bool write_sound(cli_context *context, rw_renderer *renderer, const char *path,
                        bool *is_written) {
    uint32_t first = (uint32_t)CLAMP(context->options.start * RW_SAMPLE_RATE + 0.5, 0, INT32_MAX);
    uint32_t count = (uint32_t)MAX(context->options.duration * RW_SAMPLE_RATE + 0.5, 1);
    rw_output *output =
        spares_inputs(context, rw_renderer_describe(renderer), path)
            ? cli_open_output((rw_output_desc){.path = path, .sample_count = count}, context->log)
            : NULL;
    g_autofree rw_sample *samples = g_new(rw_sample, BLOCK_SAMPLES);
    bool is_going = output != NULL;
    for (uint32_t done = 0; is_going && done < count; done += BLOCK_SAMPLES) {
        uint32_t part = MIN(count - done, BLOCK_SAMPLES);
        is_going = rw_renderer_play(renderer, first + done, part, samples, context->log) &&
                   rw_output_write_sound(output, samples, part, context->log);
    }
    *is_written = is_going && rw_output_finish(output, context->log);
    cli_close_output(output);
    return *is_written;
}

static json_t *vector_as_json(rw_vector vector) {
    return json_pack("[f, f, f]", vector.x, vector.y, vector.z);
}

static json_t *frame_as_json(rw_renderer *renderer, const rw_frame *frame) {
    json_t *result = json_pack("{s:i, s:f}", "frame", frame->number, "time", frame->time);
    rw_camera camera;
    if (rw_renderer_camera(renderer, frame, &camera)) {
        rw_quaternion turn = camera.orientation;
        json_object_set_new(result, "camera",
                            json_pack("{s:o, s:o, s:[f, f, f, f], s:f}", "eye",
                                      vector_as_json(camera.eye), "target",
                                      vector_as_json(camera.target), "orientation", turn.x, turn.y,
                                      turn.z, turn.w, "fov", camera.fov));
    }
    return result;
}

static void print_result(const cli_context *context, rw_renderer *renderer, const char *written,
                         bool is_done) {
    json_t *result = json_pack("{s:b, s:[o*], s:o}", "ok", is_done, "files",
                               written ? cli_json_text(written) : NULL, "diagnostics",
                               cli_diagnostics_as_json(context, 0));
    if (renderer) {
        const rw_renderer_info *info = rw_renderer_describe(renderer);
        json_object_update_new(result, cli_device_as_json(&info->device));
        json_object_update_new(
            result, json_pack("{s:s, s:I, s:I, s:[o]}", "dialect", rw_dialect_name(info->dialect),
                              "width", (json_int_t)info->width, "height", (json_int_t)info->height,
                              "frames", frame_as_json(renderer, &context->options.frame)));
    }
    cli_print_json(result);
}

cli_status cli_render(cli_context *context) {
    cli_options *options = &context->options;
    const char *extension = options->output ? strrchr(options->output, '.') : NULL;
    if (extension && g_ascii_strcasecmp(extension, ".wav") == 0) {
        options->renderer.pass = RW_PASS_SOUND;
    }
    bool is_sound = options->renderer.pass == RW_PASS_SOUND;
    g_autofree char *path = options->output ? g_strdup(options->output)
                                            : default_path(options, is_sound ? ".wav" : ".png");
    // With `--expect shader.png` and no -o, only the comparison is wanted.
    if (!options->output && !is_sound && is_same_file(path, options->expected)) {
        g_clear_pointer(&path, g_free);
    }
    options->renderer.is_one_frame = true;
    rw_renderer *renderer = cli_open_renderer(context);
    bool is_written = false;
    bool is_done =
        renderer && (is_sound ? write_sound : draw_picture)(context, renderer, path, &is_written);
    is_done &= cli_report(context);
    if (options->wants_json) {
        print_result(context, renderer, is_written ? path : NULL, is_done);
    }
    rw_renderer_destroy(renderer);
    return is_done ? CLI_DONE : CLI_FAILED;
}
