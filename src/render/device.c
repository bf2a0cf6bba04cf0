#include "render/device.h"

#include "base/float_mode.h"
#include "cpu/cpu.h"

#include <string.h>

static const char *const kind_names[] = {[RW_DEVICE_AUTO] = "auto",
                                         [RW_DEVICE_CPU] = "cpu",
                                         [RW_DEVICE_GPU] = "gpu",
                                         [RW_DEVICE_INTERP] = "interp"};

const char *rw_device_kind_name(rw_device_kind kind) {
    return (size_t)kind < G_N_ELEMENTS(kind_names) ? kind_names[kind] : NULL;
}

// The first is what RW_DEVICE_AUTO chooses: it takes even the interpreter before a doubtful GPU.
static bool is_passed_over(const rw_device *device) {
    return device->kind == RW_DEVICE_GPU && !rw_is_dependable(device);
}

static gint default_first(gconstpointer first, gconstpointer second) {
    return is_passed_over(first) - is_passed_over(second);
}

size_t rw_list_devices(rw_device *devices, size_t capacity) {
    RW_USE_DEFAULT_FLOATS();
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(rw_device));
    rw_list_gpus(all);
    rw_list_processors(all);
    g_array_sort(all, default_first);
    for (size_t i = 0; i < MIN(capacity, all->len); i++) {
        devices[i] = g_array_index(all, rw_device, i);
    }
    return all->len;
}

static rw_engine *open_gpu(const rw_renderer_desc *settings, const rw_debug *debug, rw_log *log) {
    bool is_asked_for = settings->device == RW_DEVICE_GPU;
    rw_gpu_desc desc = {.number = is_asked_for ? settings->gpu : 0,
                        .is_automatic = !is_asked_for,
                        .loop_limit = settings->loop_limit,
                        .budget = settings->shader.budget,
                        .options = debug->options,
                        .debug = debug->gpu};
    desc.options.contracts |= !debug->names_instructions;
    desc.target = (rw_ir_target){.name = "spir-v",
                                 .has_fma = desc.options.contracts,
                                 .has_math = !debug->names_instructions,
                                 .is_gpu = true};
    return rw_gpu_open(&desc, log);
}

// Loading the Vulkan drivers takes longer than the rest of a start, so without a sign of a GPU they
// are left alone.
static bool may_have_gpu(void) {
    static const char *const files[] = {"/dev/dri", "/dev/nvidiactl", "/dev/dxg", "/dev/mali0",
                                        "/dev/kgsl-3d0"};
    static const char *const variables[] = {"VK_DRIVER_FILES", "VK_ADD_DRIVER_FILES",
                                            "VK_ICD_FILENAMES"};

#ifdef __linux__
    bool may = false;
#else
    bool may = true;
#endif

    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        may |= g_file_test(files[i], G_FILE_TEST_EXISTS);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        may |= g_getenv(variables[i]) != NULL;
    }
    return may;
}

rw_engine *rw_open_engine(rw_device_kind kind, const rw_renderer_desc *settings,
                          const rw_debug *debug, rw_log *log) {
    if (kind == RW_DEVICE_GPU) {
        return open_gpu(settings, debug, log);
    }
    rw_engine *gpu = NULL;
    if (kind == RW_DEVICE_AUTO && may_have_gpu()) {
        rw_log *unheard = rw_log_create();
        gpu = open_gpu(settings, debug, unheard);
        rw_log_destroy(unheard);
    }
    const rw_cpu_desc cpu = {.kind = kind == RW_DEVICE_AUTO ? rw_best_processor() : kind,
                             .instructions = debug->instructions,
                             .threads = settings->threads,
                             .loop_limit = settings->loop_limit,
                             .cache_folder = settings->cache_folder,
                             .budget = settings->shader.budget,
                             .options = debug->options,
                             .debug = debug->cpu};
    return gpu ? gpu : rw_cpu_open(&cpu);
}
