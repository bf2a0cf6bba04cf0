// The formats that can be written.
#include "media/formats.h"
#include "base/text.h"

#include <string.h>

// clang-format off
static const struct {
    rw_format_info info;
    rw_encoder_maker *start;
} formats[] = {
    //                                                          8      16     alpha  quality sound  ffmpeg 32     raw
    [RW_FORMAT_PNG]  = {{"PNG",     ".png",  RW_MEDIUM_STILL, true,  true,  true,  false,  false, false, false, false}, rw_start_png},
    [RW_FORMAT_JPEG] = {{"JPEG",    ".jpg",  RW_MEDIUM_STILL, true,  false, false, true,   false, false, false, false}, rw_start_jpeg},
    [RW_FORMAT_EXR]  = {{"OpenEXR", ".exr",  RW_MEDIUM_STILL, false, true,  true,  false,  false, false, true,  false}, rw_start_exr},
    [RW_FORMAT_MP4]  = {{"MP4",     ".mp4",  RW_MEDIUM_FILM,  true,  false, false, true,   true,  true,  false, false}, rw_start_video},
    [RW_FORMAT_WEBM] = {{"WebM",    ".webm", RW_MEDIUM_FILM,  true,  false, true,  true,   true,  true,  false, false}, rw_start_video},
    [RW_FORMAT_MOV]  = {{"ProRes",  ".mov",  RW_MEDIUM_FILM,  true,  true,  true,  true,   true,  true,  false, false}, rw_start_video},
    [RW_FORMAT_GIF]  = {{"GIF",     ".gif",  RW_MEDIUM_FILM,  true,  false, true,  true,   false, true,  false, false}, rw_start_video},
    [RW_FORMAT_Y4M]  = {{"Y4M",     ".y4m",  RW_MEDIUM_FILM,  true,  false, false, false,  false, false, false, false}, rw_start_y4m},
    [RW_FORMAT_WAV]  = {{"WAV",     ".wav",  RW_MEDIUM_SOUND, false, true,  false, false,  true,  false, false, false}, rw_start_wave},
    [RW_FORMAT_NPY]  = {{"NumPy",   ".npy",  RW_MEDIUM_STILL, true,  true,  true,  false,  false, false, true,  true},  rw_start_npy},
    [RW_FORMAT_RGBA] = {{"RGBA",    ".rgba", RW_MEDIUM_STILL, true,  true,  true,  false,  false, false, true,  true},  rw_start_raw},
};
// clang-format on

const rw_format_info *rw_format_describe(rw_format format) {
    return format != RW_FORMAT_AUTO && (size_t)format < G_N_ELEMENTS(formats)
               ? &formats[format].info
               : NULL;
}

rw_format rw_format_of_path(const char *path) {
    if (!path) {
        return RW_FORMAT_AUTO;
    }
    for (rw_format format = RW_FORMAT_PNG; rw_format_describe(format); format++) {
        if (rw_has_extension(path, formats[format].info.extension)) {
            return format;
        }
    }
    return rw_has_extension(path, ".jpeg") ? RW_FORMAT_JPEG : RW_FORMAT_AUTO;
}

rw_encoder *rw_start_encoder(const rw_encoder *base) {
    return formats[base->desc.format].start(base);
}
