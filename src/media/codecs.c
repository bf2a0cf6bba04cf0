#include "media/codecs.h"

#include <math.h>

#define ADD(...) g_strv_builder_add_many(words, __VA_ARGS__, NULL)
#define NUMBER(value) rw_arena_printf(encoder->arena, "%ld", lround(value))

// Browsers show a GIF's frame for a tenth of a second if it asks for less than two hundredths.
enum {
    QUICKEST_GIF = 50
};

static bool is_odd(const rw_output_desc *desc) {
    return (desc->width | desc->height) & 1;
}

// Each of these returns the pixel format.
static const char *add_vp9(rw_encoder *encoder, GStrvBuilder *words) {
    ADD("-c:v", "libvpx-vp9", "-crf", NUMBER(63 - 0.5 * encoder->desc.quality), "-b:v", "0",
        "-row-mt", "1", "-cpu-used", "4");
    return encoder->desc.has_alpha ? "yuva420p" : "yuv420p";
}

static const char *add_mp4(rw_encoder *encoder, GStrvBuilder *words) {
    ADD("-f", "mp4", "-movflags", "+faststart+write_colr", "-c:a", "aac", "-b:a", "256k");
    if (is_odd(&encoder->desc)) {
        encoder->warning = "H.264 for browsers cannot have an odd side, so this is VP9, which they "
                           "also play; some editors need even sides";
        return add_vp9(encoder, words);
    }
    ADD("-c:v", "libx264", "-crf", NUMBER(51 - 0.4 * encoder->desc.quality));
    return "yuv420p";
}

static const char *add_webm(rw_encoder *encoder, GStrvBuilder *words) {
    ADD("-f", "webm", "-c:a", "libopus", "-b:a", "192k");
    return add_vp9(encoder, words);
}

// The profiles are Proxy, LT, 422, HQ and 4444.
static const char *add_prores(rw_encoder *encoder, GStrvBuilder *words) {
    const rw_output_desc *desc = &encoder->desc;
    uint32_t profile = desc->has_alpha || is_odd(desc) ? 4 : desc->quality / 25;
    ADD("-f", "mov", "-movflags", "+write_colr", "-c:a", "pcm_s16le", "-c:v", "prores_ks",
        "-profile:v", NUMBER(profile));
    if (profile < 4) {
        return "yuv422p10le";
    }
    return desc->has_alpha ? "yuva444p10le" : "yuv444p10le";
}

// Each frame has its own palette: for a common one, ffmpeg would hold the whole film in memory.
static void add_gif(rw_encoder *encoder, GStrvBuilder *words, GString *filters) {
    if (encoder->desc.fps > QUICKEST_GIF) {
        encoder->warning = "browsers slow down a GIF of more than 50 frames a second";
    }
    ADD("-f", "gif");
    g_string_append_printf(filters,
                           "split[a][b];[a]palettegen=stats_mode=single:max_colors=%u[p];[b][p]"
                           "paletteuse=new=1:dither=bayer:bayer_scale=5",
                           MIN(4 + encoder->desc.quality * 14 / 5, 256));
}

// Shaders' colours are sRGB, whose primaries are BT.709's.
static void add_codec(rw_encoder *encoder, GStrvBuilder *words, GString *filters) {
    static const char *(*const adders[])(rw_encoder *, GStrvBuilder *) = {
        [RW_FORMAT_MP4] = add_mp4, [RW_FORMAT_WEBM] = add_webm, [RW_FORMAT_MOV] = add_prores};
    ADD("-pix_fmt", adders[encoder->desc.format](encoder, words), "-color_range", "tv",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1");
    g_string_append(
        filters,
        "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,"
        "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1");
}

// Given the rate, ffmpeg need not guess it from the first frames.
static void add_input(rw_encoder *encoder, GStrvBuilder *words) {
    rw_ratio rate = rw_ratio_of(encoder->desc.fps);
    ADD("-xerror", "-y", "-f", "nut", "-probesize", "32", "-r",
        rw_arena_printf(encoder->arena, "%u/%u", rate.above, rate.below), "-i", "pipe:0");
}

GStrv rw_video_arguments(rw_encoder *encoder) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();
    g_autoptr(GString) filters = g_string_new(NULL);
    // The user's filters go before ours, which they would otherwise replace.
    for (const char *const *word = encoder->desc.ffmpeg_options; word && *word; word++) {
        if (word[1] && (g_str_equal(*word, "-vf") || g_str_equal(*word, "-filter:v"))) {
            g_string_append_printf(filters, "%s,", *++word);
        } else {
            g_strv_builder_add(others, *word);
        }
    }
    add_input(encoder, words);
    (encoder->desc.format == RW_FORMAT_GIF ? add_gif : add_codec)(encoder, words, filters);
    ADD("-vf", filters->str, "-fps_mode", "passthrough");
    g_auto(GStrv) given = g_strv_builder_end(others);
    g_strv_builder_addv(words, (const char **)given);
    ADD("file:/dev/stdout");
    return g_strv_builder_end(words);
}
