// Reads music for a channel, and the sound for a film.
#include "base/float_mode.h"
#include "base/io.h"
#include "base/log.h"
#include "media/decode.h"
#include "media/decoder.h"
#include "media/track.h"

#include <math.h>

enum {
    LONGEST_MUSIC_SECONDS = 3600,
    LONGEST_SOUND_SECONDS = 6 * 3600
};

typedef struct {
    const char *path;
    uint32_t channels, most_seconds;
    rw_budget *budget;

    float *samples;
    size_t count, room; // in samples of all the channels
    bool is_cut;
} recording;

// Its packets foretell how long it is, but not exactly.
static bool make_room(recording *sound, double seconds, rw_log *log) {
    size_t size = sound->channels * sizeof(float);
    size_t more = (size_t)(seconds * RW_SAMPLE_RATE) + 1;
    if (!rw_budget_take(sound->budget, more * size, sound->path, log)) {
        return false;
    }
    float *larger = g_try_realloc_n(sound->samples, sound->room + more, size);
    if (!larger) {
        rw_log_error(log, RW_CODE_MEMORY, sound->path, "there is not enough memory for this sound");
        return false;
    }
    sound->samples = larger;
    sound->room += more;
    return true;
}

// As in Web Audio, two channels become one by averaging, and one becomes two at its own level.
static bool start(rw_decoder *ffmpeg, const recording *sound, rw_log *log) {
    bool is_mono = sound->channels == 1;
    g_autofree char *seconds = g_strdup_printf("%u", sound->most_seconds);
    g_autofree char *rate = g_strdup_printf("%d", RW_SAMPLE_RATE);
    const char *const options[] = {"-map",
                                   "0:a:0",
                                   "-t",
                                   seconds,
                                   "-ar",
                                   rate,
                                   is_mono ? "-ac" : "-af",
                                   is_mono ? "1" : "pan=stereo|FL<FL+FC+BL+SL|FR<FR+FC+BR+SR",
                                   "-rematrix_maxval",
                                   "1.0",
                                   "-f",
                                   G_BYTE_ORDER == G_LITTLE_ENDIAN ? "f32le" : "f32be",
                                   "pipe:1",
                                   NULL};
    return rw_decoder_start(ffmpeg, "ffmpeg", (const char *const[]){NULL}, options, log);
}

static bool decode(recording *sound, double seconds, char **said, rw_log *log) {
    rw_decoder ffmpeg = {.path = sound->path, .budget = sound->budget};
    size_t size = sound->channels * sizeof(float);
    if (!start(&ffmpeg, sound, log)) {
        return false;
    }
    while (sound->count == sound->room) {
        if (!make_room(sound, seconds, log)) {
            rw_decoder_kill(&ffmpeg);
            return false;
        }
        ssize_t got = rw_read_fully(ffmpeg.output, sound->samples + sound->count * sound->channels,
                                    (sound->room - sound->count) * size, sound->budget);
        sound->count += (size_t)MAX(got, 0) / size;
    }
    // If it fails part of the way, what came before is still good.
    sound->is_cut |= !rw_decoder_finish(&ffmpeg, said, sound->count ? NULL : log);
    return sound->count ? rw_budget_check(sound->budget, log) : !sound->is_cut;
}

static bool record(recording *sound, rw_log *log) {
    rw_track track;
    g_autofree char *said = NULL;
    if (!rw_probe_track(sound->path, RW_TRACK_SOUND, sound->budget, &track, log) ||
        !decode(sound, fmin(track.length, sound->most_seconds) + 1, &said, log)) {
        return false;
    }
    sound->is_cut |= track.is_cut;
    if (!sound->count) {
        rw_log_error(log, RW_CODE_BAD_MEDIA, sound->path,
                     "ffmpeg cannot read this: it has no sound");
    } else if (track.length > sound->most_seconds) {
        rw_log_note(log, RW_CODE_LIMIT, sound->path, "this is cut short at the limit of %u s",
                    sound->most_seconds);
        sound->is_cut = true;
    } else if (sound->is_cut) {
        rw_note_cut(sound->path, (double)sound->count / RW_SAMPLE_RATE, log);
    } else if (said) {
        rw_log_note(log, RW_CODE_BAD_MEDIA, sound->path,
                    "ffmpeg found damage, so some of the sound may be wrong: %.200s", said);
    }
    return sound->count > 0;
}

bool rw_read_music(rw_arena *arena, rw_budget *budget, const char *path, rw_music *music,
                   rw_log *log) {
    recording sound = {
        .path = path, .channels = 1, .most_seconds = LONGEST_MUSIC_SECONDS, .budget = budget};
    bool is_read = record(&sound, log);
    *music = (rw_music){rw_arena_adopt(arena, sound.samples, g_free), sound.count, sound.is_cut};
    return is_read;
}

rw_loaded_sound *rw_load_sound(const char *path, rw_budget *budget, rw_log *log) {
    recording sound = {.path = path,
                       .channels = 2,
                       .most_seconds = LONGEST_SOUND_SECONDS,
                       .budget = rw_budget_part(budget)};
    bool is_read = record(&sound, log);
    rw_loaded_sound *loaded = g_new(rw_loaded_sound, 1);
    *loaded =
        (rw_loaded_sound){{(rw_sample *)sound.samples, sound.count}, sound.is_cut, sound.budget};
    if (!is_read) {
        rw_sound_destroy(&loaded->sound);
        return NULL;
    }
    return loaded;
}

rw_sound *rw_sound_read(const char *path, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    return RW_IS_GIVEN(path, log) ? (rw_sound *)rw_load_sound(path, NULL, log) : NULL;
}

void rw_sound_destroy(rw_sound *sound) {
    if (sound) {
        rw_budget_destroy(((rw_loaded_sound *)sound)->budget);
        g_free(sound->samples);
        g_free(sound);
    }
}
