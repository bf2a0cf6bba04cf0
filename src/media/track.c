#include "media/track.h"

#include "media/decoder.h"

#include <math.h>
#include <string.h>

// In seconds: how much longer than its frames or samples a file may say it is, by its codec's
// padding.
#define MOST_PADDING 0.1

enum {
    HIGH_DEFINITION = 720
};

static const char entries[] =
    "packet=pts_time,dts_time,duration_time,flags:packet_side_data=:"
    "stream=codec_name,width,height,sample_aspect_ratio,color_space,time_base,r_frame_rate:"
    "stream_tags=alpha_mode:stream_side_data=rotation:format=format_name,duration,nb_streams";

typedef struct {
    double first, last, end;
    uint64_t count;
} timeline;

typedef struct {
    GHashTable *facts;       // by name in lower case; those of packets are the latest packet's
    timeline shown, decoded; // by the two times that a packet may have
    uint64_t packet_count;
} report;

static const char *text_of(const report *said, const char *name) {
    const char *text = g_hash_table_lookup(said->facts, name);
    return text ? text : "";
}

// Also a ratio, with a colon or a slash. NaN if it is not there.
static double number_of(const report *said, const char *name) {
    const char *text = text_of(said, name);
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end == text) {
        return NAN;
    }
    return *end ? number / g_ascii_strtod(end + 1, NULL) : number;
}

static void extend(timeline *line, double time, double duration) {
    if (!isnan(time)) {
        *line = (timeline){fmin(line->first, time), fmax(line->last, time),
                           fmax(line->end, time + duration), line->count + 1};
    }
}

// Each line is such as packets.packet.7.flags="K_", and the flags come last in a packet. D marks
// one that an edit list hides.
static void take_line(report *said, char *line) {
    char *value = strchr(line, '=');
    if (!value) {
        return;
    }
    *value++ = '\0';
    const char *name = strrchr(line, '.') ? strrchr(line, '.') + 1 : line;
    g_hash_table_insert(said->facts, g_ascii_strdown(name, -1),
                        g_strdup(g_strstrip(g_strdelimit(value, "\"", ' '))));
    if (g_str_equal(name, "flags") && !strchr(value, 'D')) {
        extend(&said->shown, number_of(said, "pts_time"), number_of(said, "duration_time"));
        extend(&said->decoded, number_of(said, "dts_time"), number_of(said, "duration_time"));
        said->packet_count++;
    }
}

// Some containers give only some packets their times, and the last may have no duration.
static void measure(const report *said, rw_track *track) {
    const timeline *line = said->shown.count >= said->decoded.count ? &said->shown : &said->decoded;
    double count = (double)said->packet_count;
    if (line->count < said->packet_count) {
        track->length = count / number_of(said, "r_frame_rate");
    } else if (line->end > line->last) {
        track->length = line->end - line->first;
    } else {
        track->length = (line->last - line->first) * count / (count - 1);
    }
    track->length = isfinite(track->length) && track->length > 0 ? track->length : 1;
    // Frames are stored out of order, and the last packet may be only partly there.
    track->whole_end = fmin(said->decoded.last, said->shown.last) - line->first;
    track->packet_count = said->packet_count;
}

// As in a browser, the last frame stays until a longer sound has ended.
static void allow_for_sound(const report *said, rw_track *track) {
    bool counts_from_zero = strstr(text_of(said, "format_name"), "matroska") != NULL;
    double whole = number_of(said, "duration") - (counts_from_zero ? said->shown.first : 0);
    if (track->has_index && number_of(said, "nb_streams") > 1 &&
        whole > track->length + MOST_PADDING) {
        track->length = whole;
    }
}

static uint32_t to_side(double length) {
    return length >= 1 ? (uint32_t)fmin(round(length), UINT32_MAX) : 0;
}

// These choices are Chromium's. Pixels that are not square make a side longer, never shorter.
static void describe_picture(const report *said, rw_track *track) {
    double aspect = number_of(said, "sample_aspect_ratio");
    uint32_t width = to_side(number_of(said, "width") * (aspect > 1 ? aspect : 1));
    uint32_t height = to_side(number_of(said, "height") / (aspect > 0 && aspect < 1 ? aspect : 1));
    bool is_on_side = fabs(fmod(fabs(number_of(said, "rotation")), 180) - 90) < 1;
    track->width = is_on_side ? height : width;
    track->height = is_on_side ? width : height;
    track->tick = number_of(said, "time_base");
    const char *codec = text_of(said, "codec_name");
    if (g_str_equal(text_of(said, "color_space"), "unknown")) {
        bool is_modern =
            height >= HIGH_DEFINITION || g_str_equal(codec, "vp9") || g_str_equal(codec, "av1");
        track->matrix = is_modern ? "bt709" : "bt601";
    }
    // ffmpeg's own decoders for these drop the alpha.
    if (number_of(said, "alpha_mode") == 1 && g_str_has_prefix(codec, "vp")) {
        track->decoder = g_str_equal(codec, "vp8") ? "libvpx" : "libvpx-vp9";
    }
    track->is_gif = g_str_equal(text_of(said, "format_name"), "gif");
}

// MP3 and FLAC have no structure to be cut, but may give their length at their start.
static bool is_cut(const report *said, const char *warnings, const rw_track *track) {
    const char *format = text_of(said, "format_name");
    bool tells_length = (g_str_equal(format, "mp3") || g_str_equal(format, "flac")) &&
                        !strstr(warnings, "Estimating duration");
    return strstr(warnings, "partial file") || strstr(warnings, "File ended prematurely") ||
           (tells_length && number_of(said, "duration") > track->length + MOST_PADDING);
}

bool rw_probe_track(const char *path, rw_track_kind kind, rw_budget *budget, rw_track *track,
                    rw_log *log) {
    rw_decoder probe = {.path = path, .budget = budget};
    const char *const options[] = {"-v",
                                   "warning",
                                   "-select_streams",
                                   kind == RW_TRACK_VIDEO ? "v:0" : "a:0",
                                   "-show_entries",
                                   entries,
                                   "-of",
                                   "flat",
                                   NULL};
    if (!rw_decoder_start(&probe, "ffprobe", options, (const char *const[]){NULL}, log)) {
        return false;
    }
    g_autoptr(GHashTable) facts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    report said = {.facts = facts, .shown = {NAN, NAN, NAN, 0}, .decoded = {NAN, NAN, NAN, 0}};
    for (char *line = NULL; (line = rw_decoder_line(&probe, probe.output));) {
        take_line(&said, line);
    }
    g_autofree char *warnings = NULL;
    if (!rw_decoder_finish(&probe, &warnings, log)) {
        return false;
    }
    const char *format = text_of(&said, "format_name");
    *track = (rw_track){.has_index = strstr(format, "mp4") || strstr(format, "matroska")};
    measure(&said, track);
    track->is_cut = is_cut(&said, warnings ? warnings : "", track) || rw_lacks_ending(path);
    if (!said.packet_count) {
        rw_log_error(log, track->is_cut ? RW_CODE_CUT_SHORT : RW_CODE_BAD_MEDIA, path,
                     "%sit has no %s",
                     track->is_cut ? "the file is cut short: " : "ffmpeg cannot read this: ",
                     kind == RW_TRACK_VIDEO ? "picture" : "sound");
        return false;
    }
    if (kind == RW_TRACK_VIDEO) {
        allow_for_sound(&said, track);
        describe_picture(&said, track);
    }
    return true;
}
