#include "media/denoise.h"

#include "base/limits.h"

#include <dlfcn.h>
#include <string.h>

#define LIBRARY "libOpenImageDenoise.so.2"

// From the library's oidn.h, which is not needed to build.
enum {
    DEVICE_CPU = 1,
    FORMAT_FLOAT3 = 3
};

enum {
    MOST_MEBIBYTES = 1024
};

typedef struct oidn_device oidn_device;
typedef struct oidn_filter oidn_filter;

struct rw_denoiser {
    rw_budget *budget;
    oidn_device *device;

    oidn_device *(*NewDevice)(int type);
    void (*SetDeviceInt)(oidn_device *device, const char *name, int value);
    void (*SetDeviceBool)(oidn_device *device, const char *name, bool value);
    void (*CommitDevice)(oidn_device *device);
    int (*GetDeviceError)(oidn_device *device, const char **message);
    void (*ReleaseDevice)(oidn_device *device);
    oidn_filter *(*NewFilter)(oidn_device *device, const char *type);
    void (*SetSharedFilterImage)(oidn_filter *filter, const char *name, float *first, int format,
                                 size_t width, size_t height, size_t offset, size_t pixel_stride,
                                 size_t row_stride);
    void (*SetFilterBool)(oidn_filter *filter, const char *name, bool value);
    void (*SetFilterInt)(oidn_filter *filter, const char *name, int value);
    void (*SetFilterProgressMonitorFunction)(oidn_filter *filter,
                                             bool (*goes_on)(rw_budget *budget, double share),
                                             rw_budget *budget);
    void (*CommitFilter)(oidn_filter *filter);
    void (*ExecuteFilter)(oidn_filter *filter);
    void (*ReleaseFilter)(oidn_filter *filter);
};

#define FUNCTION(name) {"oidn" #name, offsetof(rw_denoiser, name)}

static const struct {
    const char *name;
    size_t offset;
} functions[] = {FUNCTION(NewDevice),
                 FUNCTION(SetDeviceInt),
                 FUNCTION(SetDeviceBool),
                 FUNCTION(CommitDevice),
                 FUNCTION(GetDeviceError),
                 FUNCTION(ReleaseDevice),
                 FUNCTION(NewFilter),
                 FUNCTION(SetSharedFilterImage),
                 FUNCTION(SetFilterBool),
                 FUNCTION(SetFilterInt),
                 FUNCTION(SetFilterProgressMonitorFunction),
                 FUNCTION(CommitFilter),
                 FUNCTION(ExecuteFilter),
                 FUNCTION(ReleaseFilter)};

static bool is_well(const rw_denoiser *denoiser, rw_log *log) {
    const char *message = NULL;
    bool has_failed = denoiser->GetDeviceError(denoiser->device, &message) != 0;
    if (rw_budget_check(denoiser->budget, log) && has_failed) {
        rw_log_error(log, RW_CODE_SYSTEM, NULL, "Open Image Denoise failed: %s",
                     message ? message : "it gives no cause");
    }
    return !has_failed && !rw_is_cancelled(denoiser->budget);
}

static void release(gpointer item) {
    rw_denoiser *denoiser = item;
    if (denoiser->device) {
        denoiser->ReleaseDevice(denoiser->device);
    }
}

rw_denoiser *rw_denoiser_open(rw_arena *arena, uint32_t threads, rw_budget *budget, rw_log *log) {
    rw_denoiser *denoiser = rw_arena_adopt(arena, RW_NEW(arena, rw_denoiser), release);
    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_NODELETE);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *function = library ? dlsym(library, functions[i].name) : NULL;
        if (!function) {
            rw_log_error(log, RW_CODE_SYSTEM, NULL,
                         "`denoise` needs Open Image Denoise 2 (%s); get it from "
                         "openimagedenoise.org or as conda-forge's openimagedenoise, and name its "
                         "lib folder in LD_LIBRARY_PATH",
                         dlerror());
            return NULL;
        }
        memcpy((char *)denoiser + functions[i].offset, (const void *)&function, sizeof function);
    }
    denoiser->budget = budget;
    denoiser->device = denoiser->NewDevice(DEVICE_CPU);
    if (denoiser->device) {
        denoiser->SetDeviceInt(denoiser->device, "numThreads", (int)threads);
        denoiser->SetDeviceBool(denoiser->device, "setAffinity", false);
        denoiser->CommitDevice(denoiser->device);
    }
    return is_well(denoiser, log) ? denoiser : NULL;
}

static bool goes_on(rw_budget *budget, G_GNUC_UNUSED double share) {
    return !rw_is_cancelled(budget);
}

bool rw_denoise(rw_denoiser *denoiser, rw_picture *picture, rw_guide *guides, rw_log *log) {
    const struct {
        const char *name;
        float *first;
        size_t stride;
    } images[] = {{"color", &picture->colours->red, sizeof(rw_colour)},
                  {"output", &picture->colours->red, sizeof(rw_colour)},
                  {"albedo", guides->colour, sizeof *guides},
                  {"normal", guides->normal, sizeof *guides}};
    oidn_filter *filter = denoiser->NewFilter(denoiser->device, "RT");
    if (!filter) {
        return is_well(denoiser, log);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++) {
        denoiser->SetSharedFilterImage(filter, images[i].name, images[i].first, FORMAT_FLOAT3,
                                       picture->width, picture->height, 0, images[i].stride,
                                       images[i].stride * picture->width);
    }
    denoiser->SetFilterBool(filter, "hdr", true);
    denoiser->SetFilterInt(
        filter, "maxMemoryMB",
        (int)MIN(rw_budget_bytes_left(denoiser->budget) / RW_MEBIBYTE, MOST_MEBIBYTES));
    denoiser->SetFilterProgressMonitorFunction(filter, goes_on, denoiser->budget);
    denoiser->CommitFilter(filter);
    denoiser->ExecuteFilter(filter);
    bool is_done = is_well(denoiser, log);
    denoiser->ReleaseFilter(filter);
    return is_done;
}
