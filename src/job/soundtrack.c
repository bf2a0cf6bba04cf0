// The sound that goes with a job's frames: the Sound pass and the music input, as the site plays
// both.
#include "job/job.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_SAMPLES = 1 << 18
};

typedef struct {
    rw_renderer *pass;
    rw_loaded_sound *music;
    const char *music_path;
    rw_log *log;
} soundtrack;

static double samples_in(const rw_job *job, int32_t frames) {
    return (double)frames * RW_SAMPLE_RATE / job->file.fps;
}

uint32_t rw_count_samples(const rw_job *job, int32_t frames) {
    return (uint32_t)fmin(ceil(samples_in(job, frames)), UINT32_MAX);
}

// Before time 0 there is silence. The music repeats.
static bool play(const soundtrack *track, int64_t first, uint32_t count, rw_sample *samples) {
    uint32_t silent = (uint32_t)CLAMP(-first, 0, count);
    if (track->music && track->music->is_cut_short && count &&
        first + count > (int64_t)track->music->sound.count) {
        rw_log_error(track->log, RW_CODE_CUT_SHORT, track->music_path,
                     "the file is cut short: its sound ends at %.2f s, and more is needed",
                     (double)track->music->sound.count / RW_SAMPLE_RATE);
        return false;
    }
    memset(samples, 0, count * sizeof *samples);
    if (track->pass && silent < count &&
        !rw_renderer_play(track->pass, (uint32_t)MIN(first + silent, INT32_MAX), count - silent,
                          samples + silent, track->log)) {
        return false;
    }
    for (uint32_t i = silent; track->music && i < count; i++) {
        rw_sample music =
            track->music->sound.samples[(size_t)(first + i) % track->music->sound.count];
        samples[i] = (rw_sample){samples[i].left + music.left, samples[i].right + music.right};
    }
    return true;
}

static bool write_blocks(const rw_job *job, const soundtrack *track, rw_output *output,
                         uint32_t count) {
    double start = job->shader.start * RW_SAMPLE_RATE + samples_in(job, job->frames.first);
    int64_t first = llround(CLAMP(start, -0x1p40, 0x1p40));
    double fade = samples_in(job, job->fade);
    g_autofree rw_sample *samples = g_new(rw_sample, 2 * BLOCK_SAMPLES);
    rw_sample *sequel = samples + BLOCK_SAMPLES;
    for (uint32_t done = 0; done < count; done += BLOCK_SAMPLES) {
        uint32_t part = MIN(count - done, BLOCK_SAMPLES);
        uint32_t faded = (uint32_t)CLAMP(fade - done, 0, part);
        if (!rw_budget_check(job->budget, track->log) ||
            !play(track, first + done, part, samples) ||
            !play(track, first + count + done, faded, sequel)) {
            return false;
        }
        for (uint32_t i = 0; i < faded; i++) {
            float share = (float)(1 - (done + i) / fade);
            samples[i].left += share * (sequel[i].left - samples[i].left);
            samples[i].right += share * (sequel[i].right - samples[i].right);
        }
        if (!rw_output_write_sound(output, samples, part, track->log)) {
            return false;
        }
    }
    return true;
}

rw_loaded_sound *rw_read_sound(rw_job *job, const char *path) {
    rw_log *log = rw_log_create();
    rw_loaded_sound *sound = rw_load_sound(path, job->budget, log);
    rw_log_copy_errors(job->log, log);
    rw_log_destroy(log);
    return sound;
}

bool rw_write_soundtrack(rw_job *job, rw_output *output, uint32_t count) {
    const rw_renderer_info *info = rw_renderer_describe(job->info.renderer);
    soundtrack track = {.log = job->log};
    if (job->info.kind == RW_JOB_SOUND) {
        track.pass = job->info.renderer;
        return write_blocks(job, &track, output, count);
    }
    rw_renderer_desc desc = job->shader;
    desc.pass = RW_PASS_SOUND;
    desc.frame_count = 0;
    track.pass = info->has_sound ? rw_open_companion(job, desc) : NULL;
    track.music_path = info->music;
    track.music = info->music ? rw_read_sound(job, info->music) : NULL;
    bool is_written = (track.pass || !info->has_sound) && (track.music || !info->music) &&
                      write_blocks(job, &track, output, count);
    rw_renderer_destroy(track.pass);
    rw_sound_destroy((rw_sound *)track.music);
    return is_written;
}
