// Reads music for a channel, and the sound for a film.
#include "media/decode.h"
#include "media/decoder.h"

enum {
    LONGEST_MUSIC_SECONDS = 3600,
    LONGEST_SOUND_SECONDS = 6 * 3600
};

// As in Web Audio, two channels become one by averaging, and one becomes two at its own level.
static GArray *read_samples(const char *path, uint32_t channels, uint32_t most_seconds,
                            rw_log *log) {
    const char *format = G_BYTE_ORDER == G_LITTLE_ENDIAN ? "f32le" : "f32be";
    g_autofree char *seconds = g_strdup_printf("%u", most_seconds);
    g_autofree char *rate = g_strdup_printf("%d", RW_SAMPLE_RATE);
    rw_decoder ffmpeg = {0};
    if (!rw_decoder_start(
            &ffmpeg, path, "0",
            (const char *const[]){"-map", "0:a:0", "-t", seconds, "-ar", rate,
                                  channels == 1 ? "-ac" : "-af",
                                  channels == 1 ? "1" : "pan=stereo|FL<FL+FC+BL+SL|FR<FR+FC+BR+SR",
                                  "-rematrix_maxval", "1.0", "-f", format, NULL},
            log)) {
        return NULL;
    }
    size_t size = channels * sizeof(float);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, (guint)size);
    float block[4096];
    for (size_t count = 0; (count = fread(block, size, sizeof block / size, ffmpeg.output)) > 0;) {
        g_array_append_vals(samples, block, (guint)count);
    }
    if (!samples->len) {
        rw_decoder_complain(&ffmpeg, path, "it has no sound", log);
        return NULL;
    }
    if (!rw_decoder_stop(&ffmpeg, true, NULL)) {
        rw_log_add(log, RW_SEVERITY_WARNING, path,
                   "ffmpeg could read only the first %.1f seconds of this",
                   (double)samples->len / RW_SAMPLE_RATE);
    }
    return g_steal_pointer(&samples);
}

bool rw_read_music(rw_arena *arena, const char *path, rw_music *music, rw_log *log) {
    GArray *samples = read_samples(path, 1, LONGEST_MUSIC_SECONDS, log);
    if (samples) {
        rw_arena_adopt(arena, samples, (GDestroyNotify)g_array_unref);
        *music = (rw_music){&g_array_index(samples, float, 0), samples->len};
    }
    return samples != NULL;
}

rw_sound *rw_sound_read(const char *path, rw_log *log) {
    g_autoptr(GArray) samples = read_samples(path, 2, LONGEST_SOUND_SECONDS, log);
    rw_sound *sound = samples ? g_new(rw_sound, 1) : NULL;
    if (sound) {
        sound->samples = g_array_steal(samples, &sound->count);
    }
    return sound;
}

void rw_sound_destroy(rw_sound *sound) {
    if (sound) {
        g_free(sound->samples);
        g_free(sound);
    }
}
