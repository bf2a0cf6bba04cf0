// For libFuzzer: exports, #iChannel lines, pictures, volumes, points and camera files.
#include "support/survive.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // BMP and GIF go to ffmpeg, which is not what is tried here.
    bool is_for_ffmpeg =
        size > 1 && ((data[0] == 'B' && data[1] == 'M') || (data[0] == 'G' && data[1] == 'I'));
    if (!is_for_ffmpeg) {
        survive_picture(data, size);
    }
    survive_loading((const char *)data, size);
    survive_volume(data, size);
    survive_points(data, size);
    if (size && (data[0] == '{' || data[0] == '[')) {
        survive_camera(data, size);
    }
    return 0;
}
