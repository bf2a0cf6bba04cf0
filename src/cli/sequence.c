// Gets ready to write numbered frames, of which some may be there already.
#include "cli/job.h"

#include <errno.h>
#include <unistd.h>

// Stored frames hold this hash, so what goes into it may not change.
static bool make_stamp(cli_job *job) {
    const cli_options *options = &job->context->options;
    const rw_renderer_info *info = rw_renderer_describe(job->renderer);
    cli_stamp *stamp = &job->stamp;
    *stamp = (cli_stamp){.frames = job->frames,
                         .fps = job->file.fps,
                         .has_sound = (info->has_sound || info->music) && !options->has_frame &&
                                      !options->has_time,
                         .is_from_gpu = info->device.kind == RW_DEVICE_GPU};
    if (!rw_renderer_fingerprint(job->renderer, &stamp->fingerprint, job->context->log)) {
        return false;
    }
    const rw_mouse *mouse = &options->frame.mouse;
    cli_span loop = options->is_looped ? job->frames : (cli_span){0};
    g_autofree char *text = g_strdup_printf(
        "%s %d %.17g %.17g %d %d %d %u %.17g%s", stamp->fingerprint.settings, mouse->is_known,
        mouse->x, mouse->y, loop.first, loop.end, options->bits == 16,
        job->file.format == RW_FORMAT_JPEG ? options->quality : 0,
        options->has_time ? options->frame.time : 0, options->is_linear ? " linear" : "");
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(stamp->fingerprint.settings, digits, sizeof stamp->fingerprint.settings);
    return true;
}

static bool is_own(const cli_job *job, int32_t number) {
    return number >= job->own.first && number < job->own.end;
}

static const char *difference_from_job(const cli_job *job, int32_t number,
                                       const cli_found_frame *found) {
    const char *difference = found->has_stamp ? cli_stamp_difference(&found->stamp, &job->stamp)
                                              : "something other than raywalk's numbered frames";
    return difference || found->stamp.frame == number ? difference : "a frame of another number";
}

// One that is damaged is drawn again, whoever made it. Other shards read their own through.
static bool consider_frame(cli_job *job, int32_t number, const char *path, bool *is_mixed) {
    rw_log *log = job->context->log;
    cli_found_frame found;
    if (!rw_budget_check(job->context->budget, log) || !cli_glance_at_frame(path, &found, log)) {
        return false;
    }
    if (is_own(job, number) || difference_from_job(job, number, &found)) {
        if (!cli_examine_frame(path, &found, log)) {
            return false;
        }
        if (!found.is_whole) {
            return true;
        }
    }
    const char *difference = difference_from_job(job, number, &found);
    if (difference) {
        rw_log_error(
            log, RW_CODE_OTHER_JOB, path,
            "cannot resume: this was made from %s; choose another -o, or leave out --resume "
            "to draw all the frames again",
            difference);
        return false;
    }
    *is_mixed |= found.stamp.is_from_gpu != job->stamp.is_from_gpu;
    if (is_own(job, number)) {
        g_hash_table_add(job->kept, GINT_TO_POINTER(number));
    }
    return true;
}

// A run that was killed leaves them. Those of other shards may still be being written.
static void remove_unfinished(const cli_job *job, const char *folder) {
    g_autofree char *sound_path = cli_sound_path(&job->pattern, job->frames);
    g_autofree char *sound = g_path_get_basename(sound_path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        char name[FILENAME_MAX];
        int32_t number = 0;
        if (rw_name_when_finished(entry, name, sizeof name) &&
            (cli_number_of_frame(&job->pattern, name, &number)
                 ? is_own(job, number)
                 : job->context->options.shard == 0 && g_str_equal(name, sound))) {
            g_autofree char *path = g_build_filename(folder, entry, NULL);
            unlink(path);
        }
    }
}

bool cli_prepare_sequence(cli_job *job) {
    cli_context *context = job->context;
    g_autofree char *folder = g_path_get_dirname(job->path);
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0) {
        rw_log_error(context->log, RW_CODE_CANNOT_WRITE, folder, "cannot write in the folder: %s",
                     g_strerror(errno));
        return false;
    }
    g_autoptr(GArray) numbers = cli_list_frames(&job->pattern);
    bool is_ready = make_stamp(job);
    bool is_mixed = false;
    for (guint i = 0; is_ready && i < numbers->len; i++) {
        int32_t number = g_array_index(numbers, int32_t, i);
        g_autofree char *path = cli_frame_path(&job->pattern, number);
        if (number >= job->frames.first && number < job->frames.end) {
            is_ready = cli_spares_inputs(context, rw_renderer_describe(job->renderer), path) &&
                       (!context->options.resumes || consider_frame(job, number, path, &is_mixed));
        }
    }
    if (is_ready) {
        remove_unfinished(job, folder);
    }
    if (is_mixed) {
        rw_log_warning(context->log, RW_CODE_MIXED_DEVICES, job->path,
                       "some frames were drawn on a %s, whose noise may differ; --device chooses",
                       job->stamp.is_from_gpu ? "CPU" : "GPU");
    }
    return is_ready && cli_report(context);
}
