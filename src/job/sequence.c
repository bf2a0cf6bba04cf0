// Gets ready to write numbered frames, of which some may be there already.
#include "job/job.h"

#include "render/fingerprint.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// Stored frames hold this hash, so what goes into it may not change.
static void add_job_settings(const rw_job *job, rw_fingerprint *fingerprint) {
    const rw_job_desc *desc = &job->desc;
    const rw_mouse *mouse = &desc->mouse;
    rw_span loop = desc->is_looped ? job->frames : (rw_span){0};
    g_autofree char *text = g_strdup_printf(
        "%s %d %.17g %.17g %d %d %d %u %.17g%s", fingerprint->settings, mouse->is_known, mouse->x,
        mouse->y, loop.first, loop.end, job->file.bits == 16,
        job->file.format == RW_FORMAT_JPEG ? job->file.quality : 0, desc->time ? *desc->time : 0,
        job->file.is_linear ? " linear" : "");
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_strlcpy(fingerprint->settings, digits, sizeof fingerprint->settings);
}

// What is found among the frames that are there.
typedef struct {
    rw_stamp former; // as release 1.0.0 stamped this job
    uint32_t corrected_count;
    bool is_mixed;
} findings;

static bool make_stamps(rw_job *job, rw_stamp *former) {
    const rw_renderer_info *info = rw_renderer_describe(job->info.renderer);
    job->stamp =
        (rw_stamp){.frames = job->frames,
                   .fps = job->file.fps,
                   .has_sound = (info->has_sound || info->music) && !job->desc.frame &&
                                !job->desc.time && !rw_format_describe(job->file.format)->is_raw,
                   .is_from_gpu = info->device.kind == RW_DEVICE_GPU};
    if (!rw_take_fingerprints(job->info.renderer, &job->stamp.fingerprint, &former->fingerprint,
                              job->log)) {
        return false;
    }
    add_job_settings(job, &job->stamp.fingerprint);
    add_job_settings(job, &former->fingerprint);
    return true;
}

static bool is_own(const rw_job *job, int32_t number) {
    return number >= job->own.first && number < job->own.end;
}

static const char *difference_from_job(const rw_job *job, int32_t number,
                                       const rw_found_frame *found) {
    const char *difference = found->has_stamp
                                 ? rw_stamp_difference(&found->stamp, &job->stamp)
                                 : "something other than raywalk's numbered frames or batches";
    return difference || found->stamp.frame == number ? difference : "a frame of another number";
}

// One that is damaged is drawn again, whoever made it. Other shards read their own through.
static bool consider_frame(rw_job *job, int32_t number, const char *path, findings *seen) {
    rw_log *log = job->log;
    rw_found_frame found;
    if (!rw_budget_check(job->budget, log) || !rw_glance_at_frame(path, &found, log)) {
        return false;
    }
    if (is_own(job, number) || difference_from_job(job, number, &found)) {
        if (!rw_examine_frame(path, &found, log)) {
            return false;
        }
        if (!found.is_whole) {
            return true;
        }
    }
    const char *difference = difference_from_job(job, number, &found);
    if (difference && found.has_stamp && found.stamp.frame == number &&
        !rw_stamp_difference(&found.stamp, &seen->former)) {
        seen->corrected_count += is_own(job, number);
        return true;
    }
    if (difference) {
        rw_log_error(
            log, RW_CODE_OTHER_JOB, path,
            "cannot resume: this was made from %s; choose another `output`, or leave out `resumes` "
            "to draw all the frames again",
            difference);
        return false;
    }
    seen->is_mixed |= found.stamp.is_from_gpu != job->stamp.is_from_gpu;
    if (is_own(job, number)) {
        g_hash_table_add(job->kept, GINT_TO_POINTER(number));
        job->info.kept_count++;
    }
    return true;
}

// A run that was killed leaves them. Those of other shards may still be being written.
static void remove_unfinished(const rw_job *job, const char *folder) {
    g_autofree char *sound_path = rw_sound_path(&job->pattern, job->frames);
    g_autofree char *sound = g_path_get_basename(sound_path);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing && (entry = g_dir_read_name(listing));) {
        char name[FILENAME_MAX];
        int32_t number = 0;
        if (rw_name_when_finished(entry, name, sizeof name) &&
            (rw_number_of_frame(&job->pattern, name, &number)
                 ? is_own(job, number)
                 : job->desc.shard == 0 && g_str_equal(name, sound))) {
            g_autofree char *path = g_build_filename(folder, entry, NULL);
            unlink(path);
        }
    }
}

bool rw_prepare_sequence(rw_job *job) {
    g_autofree char *folder = g_path_get_dirname(job->path);
    if (g_mkdir_with_parents(folder, 0777) != 0 || access(folder, W_OK) != 0) {
        rw_log_error(job->log, RW_CODE_CANNOT_WRITE, folder, "cannot write in the folder: %s",
                     g_strerror(errno));
        return false;
    }
    g_autoptr(GArray) numbers = rw_list_frames(&job->pattern);
    findings seen = {0};
    bool is_ready = make_stamps(job, &seen.former);
    for (guint i = 0; is_ready && i < numbers->len; i++) {
        int32_t number = g_array_index(numbers, int32_t, i);
        g_autofree char *path = rw_frame_path(&job->pattern, number);
        if (number >= job->frames.first && number < job->frames.end) {
            is_ready = rw_may_write(job, path) &&
                       (!job->desc.resumes || consider_frame(job, number, path, &seen));
        }
    }
    if (is_ready) {
        remove_unfinished(job, folder);
    }
    if (is_ready && seen.corrected_count) {
        rw_log_note(job->log, RW_CODE_CORRECTED, job->path,
                    "an earlier raywalk drew %u of these frames without all that the shader's host "
                    "gives it; the picture has been corrected, so they are drawn again",
                    seen.corrected_count);
    }
    if (seen.is_mixed) {
        rw_log_warning(job->log, RW_CODE_MIXED_DEVICES, job->path,
                       "some frames were drawn on a %s, whose noise may differ; `device` chooses",
                       job->stamp.is_from_gpu ? "CPU" : "GPU");
    }
    return is_ready && rw_job_is_clean(job);
}

bool rw_is_stamped_still(const rw_job *job) {
    rw_format format = job->file.format;
    return job->info.kind == RW_JOB_STILL &&
           (format == RW_FORMAT_PNG || format == RW_FORMAT_JPEG || format == RW_FORMAT_EXR);
}

bool rw_prepare_still(rw_job *job) {
    findings seen = {0};
    if (!make_stamps(job, &seen.former)) {
        return false;
    }
    job->stamp.frame = job->frames.first;
    job->file.comment = rw_arena_adopt(job->arena, rw_spell_stamp(&job->stamp), free);
    return !job->only_looks || consider_frame(job, job->frames.first, job->path, &seen);
}
