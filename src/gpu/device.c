// Opens a device as an engine.
#include "gpu/device.h"

#include "base/limits.h"

// A device that has this extension must be opened with it. Only the beta header has its name.
#define PORTABILITY_SUBSET "VK_KHR_portability_subset"

enum {
    VENDOR_NVIDIA = 0x10DE,
    // Mesa's lavapipe ends loops in silence after 65,535 turns, counted for eight pixels together.
    LAVAPIPE_LOOP_LIMIT = 1 << 15,
    MOST_TURNS = INT32_MAX
};

static bool choose_adapter(rw_gpu *gpu, const rw_gpu_desc *desc, rw_log *log) {
    GArray *adapters = gpu->vk.adapters;
    if (desc->number >= adapters->len) {
        rw_log_error(log, RW_CODE_DEVICE, NULL, "there is no gpu:%u; the last is gpu:%u",
                     desc->number, adapters->len - 1);
        return false;
    }
    gpu->adapter = &g_array_index(adapters, rw_adapter, desc->number);
    if (desc->is_automatic && !rw_is_dependable(&gpu->adapter->device)) {
        rw_log_error(log, RW_CODE_DEVICE, NULL,
                     "the only Vulkan devices are software, or are not conformant");
        return false;
    }
    return true;
}

// A queue that only copies has hardware of its own, which works while the rest draws.
static bool choose_families(rw_gpu *gpu, rw_log *log) {
    VkQueueFamilyProperties families[16];
    uint32_t count = G_N_ELEMENTS(families);
    gpu->vk.GetPhysicalDeviceQueueFamilyProperties(gpu->adapter->handle, &count, families);
    uint32_t drawing = count;
    uint32_t copying = count;
    for (uint32_t i = count; i-- > 0;) {
        VkQueueFlags work = families[i].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT);
        if ((work & VK_QUEUE_COMPUTE_BIT) && ((work & VK_QUEUE_GRAPHICS_BIT) || !gpu->can_blit)) {
            drawing = i;
            gpu->can_blit = work & VK_QUEUE_GRAPHICS_BIT;
        } else if (!work && (families[i].queueFlags & VK_QUEUE_TRANSFER_BIT) &&
                   !gpu->debug.is_spartan) {
            copying = i;
        }
    }
    gpu->families[0] = drawing;
    gpu->families[1] = copying < count ? copying : drawing;
    return rw_vulkan_did(drawing < count ? VK_SUCCESS : VK_ERROR_FEATURE_NOT_PRESENT,
                         "compute on the GPU", log);
}

static bool can_keep_specials(const rw_gpu *gpu) {
    VkPhysicalDeviceFloatControlsProperties controls = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES};
    if (rw_adapter_has(&gpu->vk, gpu->adapter, VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME)) {
        gpu->vk.GetPhysicalDeviceProperties2(
            gpu->adapter->handle,
            &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &controls});
    }
    return controls.shaderSignedZeroInfNanPreserveFloat32;
}

static void find_features(rw_gpu *gpu) {
    VkFormatProperties floats;
    gpu->vk.GetPhysicalDeviceFormatProperties(gpu->adapter->handle, VK_FORMAT_R32G32B32A32_SFLOAT,
                                              &floats);
    if (floats.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT) {
        gpu->engine.sampling = RW_SAMPLING_UNIT;
    }
    gpu->features = (rw_gpu_features){
        .has_ballot = gpu->adapter->subgroup_operations & VK_SUBGROUP_FEATURE_BALLOT_BIT,
        .keeps_specials = can_keep_specials(gpu),
        .saturates = gpu->adapter->properties.vendorID == VENDOR_NVIDIA};
}

static bool create_device(rw_gpu *gpu, rw_log *log) {
    const float priority = 1;
    VkDeviceQueueCreateInfo queues[G_N_ELEMENTS(gpu->families)];
    for (size_t i = 0; i < G_N_ELEMENTS(queues); i++) {
        queues[i] = (VkDeviceQueueCreateInfo){.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                              .queueFamilyIndex = gpu->families[i],
                                              .queueCount = 1,
                                              .pQueuePriorities = &priority};
    }
    const char *extensions[2];
    uint32_t extension_count = 0;
    if (gpu->features.keeps_specials) {
        extensions[extension_count++] = VK_KHR_SHADER_FLOAT_CONTROLS_EXTENSION_NAME;
    }
    if (rw_adapter_has(&gpu->vk, gpu->adapter, PORTABILITY_SUBSET)) {
        extensions[extension_count++] = PORTABILITY_SUBSET;
    }
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount =
                                         gpu->families[0] == gpu->families[1] ? 1 : 2,
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount = extension_count,
                                     .ppEnabledExtensionNames = extensions};
    VkDevice device = VK_NULL_HANDLE;
    if (!rw_vulkan_did(gpu->vk.CreateDevice(gpu->adapter->handle, &info, NULL, &device),
                       "open the GPU", log)) {
        return false;
    }
    gpu->device = device;
    return rw_commands_create(gpu, &gpu->work, gpu->families[0], log) &&
           rw_commands_create(gpu, &gpu->readbacks[0].commands, gpu->families[1], log) &&
           rw_commands_create(gpu, &gpu->readbacks[1].commands, gpu->families[1], log);
}

static void allow_for_driver(rw_gpu *gpu, uint64_t loop_limit, rw_log *log) {
    bool is_lavapipe =
        gpu->adapter->properties.vendorID == VK_VENDOR_ID_MESA && gpu->adapter->device.is_software;
    gpu->features.forgets_zero_divisors = is_lavapipe;
    gpu->features.drops_loop_exits = g_str_has_prefix(gpu->adapter->driver.driverInfo, "Mesa");
    uint64_t usual = is_lavapipe ? LAVAPIPE_LOOP_LIMIT : RW_DEFAULT_GPU_LOOP_LIMIT;
    gpu->engine.loop_limit = MIN(loop_limit ? loop_limit : usual, MOST_TURNS);
    gpu->engine.target.turn_limit = (uint32_t)gpu->engine.loop_limit;
    gpu->engine.target.counts_sweeps_fully = is_lavapipe;
    if (is_lavapipe && loop_limit > usual) {
        rw_log_warning(
            log, RW_CODE_LOOP_LIMIT, NULL,
            "lavapipe itself ends loops after 65,535 turns, so with this `loop_limit` the "
            "picture may be wrong");
    }
}

static void destroy_device(rw_gpu *gpu) {
    gpu->vk.DeviceWaitIdle(gpu->device);
    RW_EACH (pipeline, gpu->pipelines) {
        rw_gpu_pipeline_destroy(gpu, pipeline);
    }
    RW_EACH (image, gpu->images) {
        rw_gpu_image_destroy(gpu, image);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(gpu->readbacks); i++) {
        rw_gpu_release(gpu, &gpu->readbacks[i].output);
        rw_commands_destroy(gpu, &gpu->readbacks[i].commands);
    }
    for (size_t i = 0; i < RW_MOST_LENT; i++) {
        rw_gpu_release(gpu, &gpu->lent[i]);
    }
    rw_gpu_release(gpu, &gpu->staging);
    rw_gpu_release(gpu, &gpu->means);
    rw_gpu_release(gpu, &gpu->inputs);
    rw_gpu_release(gpu, &gpu->outputs);
    rw_gpu_release(gpu, &gpu->passing);
    rw_commands_destroy(gpu, &gpu->work);
    gpu->vk.DestroyDevice(gpu->device, NULL);
}

static void destroy(rw_engine *engine) {
    rw_gpu *gpu = (rw_gpu *)engine;
    if (gpu->device) {
        destroy_device(gpu);
    }
    rw_vulkan_close(&gpu->vk);
    rw_arena_destroy(gpu->arena);
}

// A driver compiles an instruction in the time that a large card runs this many.
static double payback(G_GNUC_UNUSED const rw_engine *engine, double invocations) {
    const double cost_of_compiling = 1e9;
    return invocations / cost_of_compiling;
}

rw_engine *rw_gpu_open(const rw_gpu_desc *desc, rw_log *log) {
    rw_arena *arena = rw_arena_create();
    rw_gpu *gpu = RW_NEW(arena, rw_gpu);
    *gpu = (rw_gpu){.engine = {.kind = RW_DEVICE_GPU,
                               .sampling = RW_SAMPLING_BYTE_UNIT,
                               .options = desc->options,
                               .target = desc->target,
                               .budget = rw_budget_part_in(arena, desc->budget),
                               .compile = rw_gpu_compile,
                               .allocate = rw_gpu_allocate_texture,
                               .upload = rw_gpu_upload,
                               .clear = rw_gpu_clear,
                               .complete = rw_gpu_complete,
                               .run = rw_gpu_run,
                               .draw = rw_gpu_draw,
                               .payback = payback,
                               .shade = rw_gpu_shade_spots,
                               .show = rw_gpu_show,
                               .lend = rw_gpu_lend,
                               .settle = rw_gpu_settle,
                               .destroy = destroy},
                    .arena = arena,
                    .debug = desc->debug};
    bool is_open = rw_vulkan_open(&gpu->vk, desc->debug.has_layers, log) &&
                   choose_adapter(gpu, desc, log) && choose_families(gpu, log);
    if (is_open && !desc->debug.is_spartan) {
        find_features(gpu);
    }
    if (!is_open || !create_device(gpu, log)) {
        destroy(&gpu->engine);
        return NULL;
    }
    allow_for_driver(gpu, desc->loop_limit, log);
    return &gpu->engine;
}
