// Stands in for Open Image Denoise. Its picture has the albedo in red, the normal's z in green, and
// the noisy colour in blue.
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC visibility push(default)

typedef struct {
    char *first;
    size_t stride;
} image;

typedef struct {
    image colour, albedo, normal, output;
    size_t count;
} filter;

static filter only;

filter *oidnNewDevice(void) {
    return &only;
}

filter *oidnNewFilter(void) {
    return &only;
}

int oidnGetDeviceError(void) {
    return 0;
}

void oidnSetSharedFilterImage(filter *own, const char *name, char *first, int format, size_t width,
                              size_t height, size_t offset, size_t stride) {
    image *chosen = strcmp(name, "color") == 0 ? &own->colour : &own->output;
    chosen = strcmp(name, "albedo") == 0 ? &own->albedo : chosen;
    chosen = strcmp(name, "normal") == 0 ? &own->normal : chosen;
    chosen->first = first;
    chosen->first += offset;
    chosen->stride = stride;
    own->count = format == 3 ? width * height : 0;
}

void oidnExecuteFilter(const filter *own) {
    const image *sources[] = {&own->albedo, &own->normal, &own->colour};
    for (size_t i = 0; i < own->count; i++) {
        for (size_t channel = 0; channel < 3; channel++) {
            memmove(own->output.first + i * own->output.stride + channel * sizeof(float),
                    sources[channel]->first + i * sources[channel]->stride + 2 * sizeof(float),
                    sizeof(float));
        }
    }
}

#define IGNORED(name)                                                                              \
    void oidn##name(void) {                                                                        \
    }

IGNORED(SetDeviceInt)
IGNORED(SetDeviceBool)
IGNORED(CommitDevice)
IGNORED(ReleaseDevice)
IGNORED(SetFilterBool)
IGNORED(SetFilterInt)
IGNORED(SetFilterProgressMonitorFunction)
IGNORED(CommitFilter)
IGNORED(ReleaseFilter)
