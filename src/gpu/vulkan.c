#include "gpu/vulkan.h"

#include <dlfcn.h>
#include <string.h>

#ifdef __APPLE__
#define LOADER "libvulkan.1.dylib"
#else
#define LOADER "libvulkan.so.1"
#endif

#define FIND(vk, name) ((PFN_vk##name)(vk)->find((vk)->instance, "vk" #name))
#define FIND_MEMBER(name) vk->name = FIND(vk, name);

static const char *cause_of(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return "there is not enough memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return "the GPU has not enough memory";
    case VK_ERROR_DEVICE_LOST:
        return "the device was lost, as when its driver resets it; a lower `loop_limit` or "
               "`device` cpu may help";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
        return "no Vulkan driver is installed";
    case VK_ERROR_LAYER_NOT_PRESENT:
        return "the validation layers are not installed";
    default:
        return "the driver refused";
    }
}

bool rw_vulkan_did(VkResult result, const char *what, rw_log *log) {
    if (result < VK_SUCCESS) {
        bool is_full =
            result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
        rw_log_error(log, is_full ? RW_CODE_MEMORY : RW_CODE_DEVICE, NULL,
                     "cannot %s: %s (Vulkan error %d)", what, cause_of(result), result);
    }
    return result >= VK_SUCCESS;
}

static VkBool32 on_message(G_GNUC_UNUSED VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                           G_GNUC_UNUSED VkDebugUtilsMessageTypeFlagsEXT type,
                           const VkDebugUtilsMessengerCallbackDataEXT *data,
                           G_GNUC_UNUSED void *user) {
    g_error("Vulkan validation: %s", data->pMessage);
    return VK_FALSE;
}

static bool lists(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(extensions[i].extensionName, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool loader_has(const rw_vulkan *vk, const char *extension) {
    uint32_t count = 0;
    FIND(vk, EnumerateInstanceExtensionProperties)(NULL, &count, NULL);
    g_autofree VkExtensionProperties *extensions = g_new0(VkExtensionProperties, count);
    FIND(vk, EnumerateInstanceExtensionProperties)(NULL, &count, extensions);
    return extensions && lists(extensions, count, extension);
}

bool rw_adapter_has(const rw_vulkan *vk, const rw_adapter *adapter, const char *extension) {
    uint32_t count = 0;
    vk->EnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, NULL);
    g_autofree VkExtensionProperties *extensions = g_new0(VkExtensionProperties, count);
    vk->EnumerateDeviceExtensionProperties(adapter->handle, NULL, &count, extensions);
    return extensions && lists(extensions, count, extension);
}

static bool create_instance(rw_vulkan *vk, bool has_layers, rw_log *log) {
    const char *extensions[3];
    uint32_t extension_count = 0;
    if (has_layers) {
        extensions[extension_count++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[extension_count++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    // Without this, the loader hides drivers that are laid over another interface, such as Metal.
    bool has_portability = loader_has(vk, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (has_portability) {
        extensions[extension_count++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
    const VkValidationFeaturesEXT checks = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = has_layers ? &checks : NULL,
        .flags = has_portability ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .pEngineName = "raywalk",
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledLayerCount = has_layers,
        .ppEnabledLayerNames = (const char *const[]){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = extension_count,
        .ppEnabledExtensionNames = extensions};
    VkInstance instance = VK_NULL_HANDLE;
    if (!rw_vulkan_did(FIND(vk, CreateInstance)(&info, NULL, &instance), "use a GPU", log)) {
        return false;
    }
    vk->instance = instance;
    RW_VULKAN_FUNCTIONS(FIND_MEMBER)
    const VkDebugUtilsMessengerCreateInfoEXT listening = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = on_message};
    return !has_layers || rw_vulkan_did(FIND(vk, CreateDebugUtilsMessengerEXT)(
                                            instance, &listening, NULL, &vk->messenger),
                                        "listen to the validation layers", log);
}

// Fills `driver`, unless the driver is too old to describe itself.
static bool describe_driver(const rw_vulkan *vk, rw_adapter *adapter) {
    adapter->driver.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES;
    if (!rw_adapter_has(vk, adapter, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME)) {
        return false;
    }
    vk->GetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &adapter->driver});
    return true;
}

// What a device lacks, or NULL.
static const char *examine(const rw_vulkan *vk, rw_adapter *adapter) {
    vk->GetPhysicalDeviceProperties(adapter->handle, &adapter->properties);
    if (adapter->properties.apiVersion < VK_API_VERSION_1_1) {
        return "Vulkan 1.1";
    }
    VkPhysicalDeviceSubgroupProperties subgroups = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    vk->GetPhysicalDeviceProperties2(
        adapter->handle,
        &(VkPhysicalDeviceProperties2){.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &subgroups});
    adapter->subgroup_operations = subgroups.supportedOperations;
    // A driver that has passed no version of Khronos's tests gives the version 0.
    bool is_nonconformant =
        describe_driver(vk, adapter) && adapter->driver.conformanceVersion.major == 0;
    adapter->device =
        (rw_device){.kind = RW_DEVICE_GPU,
                    .is_software = adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
                    .is_nonconformant = is_nonconformant};
    g_strlcpy(adapter->device.description, adapter->properties.deviceName,
              sizeof adapter->device.description);
    return (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) &&
                   (subgroups.supportedOperations & VK_SUBGROUP_FEATURE_QUAD_BIT)
               ? NULL
               : "quad operations in compute shaders";
}

static int merit_of(const rw_adapter *adapter) {
    if (adapter->device.is_software) {
        return 0;
    }
    if (adapter->device.is_nonconformant) {
        return 1;
    }
    return adapter->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU ? 3 : 2;
}

static gint best_first(gconstpointer first, gconstpointer second) {
    return merit_of(second) - merit_of(first);
}

static bool find_adapters(rw_vulkan *vk, rw_log *log) {
    VkPhysicalDevice handles[64];
    uint32_t count = G_N_ELEMENTS(handles);
    // A loader whose drivers find no hardware gives an error.
    count = vk->EnumeratePhysicalDevices(vk->instance, &count, handles) < VK_SUCCESS ? 0 : count;
    g_autoptr(GString) faults = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        rw_adapter adapter = {.handle = handles[i]};
        const char *lack = examine(vk, &adapter);
        if (lack) {
            g_string_append_printf(faults, "%s%s lacks %s", faults->len ? "; " : "",
                                   adapter.properties.deviceName, lack);
        } else {
            g_array_append_val(vk->adapters, adapter);
        }
    }
    g_array_sort(vk->adapters, best_first);
    for (guint i = 0; i < vk->adapters->len; i++) {
        g_array_index(vk->adapters, rw_adapter, i).device.number = i;
    }
    if (!vk->adapters->len) {
        rw_log_error(log, RW_CODE_DEVICE, NULL, "cannot use a GPU: %s",
                     count ? faults->str : "the Vulkan drivers that are installed find no device");
    }
    return vk->adapters->len;
}

bool rw_vulkan_open(rw_vulkan *vk, bool has_layers, rw_log *log) {
    *vk = (rw_vulkan){.library = dlopen(LOADER, RTLD_NOW | RTLD_NODELETE),
                      .adapters = g_array_new(FALSE, FALSE, sizeof(rw_adapter))};
    void *find = vk->library ? dlsym(vk->library, "vkGetInstanceProcAddr") : NULL;
    if (!find) {
        rw_log_error(log, RW_CODE_DEVICE, NULL,
                     "cannot use a GPU: the Vulkan loader (Debian's libvulkan1) is missing: %s",
                     dlerror());
        return false;
    }
    memcpy(&vk->find, &find, sizeof find);
    return create_instance(vk, has_layers, log) && find_adapters(vk, log);
}

// Drivers and layers are unloaded with their last instance, and NVIDIA's driver can be loaded only
// a few dozen times in a process. So the first instance to be closed stays, and the first with
// layers.
static bool stays_open(const rw_vulkan *vk) {
    static VkInstance kept[2];
    return g_atomic_pointer_compare_and_exchange(&kept[vk->messenger != VK_NULL_HANDLE], NULL,
                                                 vk->instance);
}

void rw_vulkan_close(rw_vulkan *vk) {
    if (vk->messenger) {
        FIND(vk, DestroyDebugUtilsMessengerEXT)(vk->instance, vk->messenger, NULL);
    }
    if (vk->instance && !stays_open(vk)) {
        vk->DestroyInstance(vk->instance, NULL);
    }
    if (vk->library) {
        dlclose(vk->library);
    }
    g_array_unref(vk->adapters);
}

void rw_list_gpus(GArray *devices) {
    rw_vulkan vk;
    rw_log *unheard = rw_log_create();
    rw_vulkan_open(&vk, false, unheard);
    for (guint i = 0; i < vk.adapters->len; i++) {
        g_array_append_val(devices, g_array_index(vk.adapters, rw_adapter, i).device);
    }
    rw_vulkan_close(&vk);
    rw_log_destroy(unheard);
}
