// A Vulkan loader that passes calls on to the real one, and misbehaves as its environment says:
//
//     MOCK_HARDWARE      every device claims to be a graphics card
//     MOCK_NONCONFORMANT none has passed the conformance tests
//     MOCK_PORTABILITY   each is hidden unless portability is asked for, and needs that extension
//     MOCK_NO_QUADS      none has quad operations
//     MOCK_MEMORY=N      only the first N allocations succeed
//     MOCK_LOST=N        the device is lost after N submissions
//     MOCK_LONGEST=N     a workgroup takes a millisecond, and a submission of more than N is lost
#define VK_NO_PROTOTYPES
#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <vulkan/vulkan_core.h>

#define PORTABILITY_SUBSET "VK_KHR_portability_subset"
#define REAL(name) ((PFN_vk##name)find_real(last_instance, "vk" #name))

static PFN_vkGetInstanceProcAddr find_real;
static VkInstance last_instance;
static guint64 allocations, submissions, workgroups;

static bool passes(const char *variable, guint64 count) {
    return g_getenv(variable) && count > g_ascii_strtoull(g_getenv(variable), NULL, 10);
}

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties) {
    REAL(GetPhysicalDeviceProperties)(device, properties);
    if (g_getenv("MOCK_HARDWARE")) {
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    }
}

static void get_more_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties) {
    REAL(GetPhysicalDeviceProperties2)(device, properties);
    VkPhysicalDeviceSubgroupProperties *subgroups = properties->pNext;
    if (g_getenv("MOCK_NO_QUADS") &&
        subgroups->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
        subgroups->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
    }
    VkPhysicalDeviceDriverProperties *driver = properties->pNext;
    if (g_getenv("MOCK_NONCONFORMANT") &&
        driver->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES) {
        driver->conformanceVersion = (VkConformanceVersion){0};
    }
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *callbacks, VkInstance *instance) {
    return g_getenv("MOCK_PORTABILITY") &&
                   !(info->flags & VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR)
               ? VK_ERROR_INCOMPATIBLE_DRIVER
               : REAL(CreateInstance)(info, callbacks, instance);
}

// The portability subset takes the place of the first extension.
static VkResult list_extensions(VkPhysicalDevice device, const char *layer, uint32_t *count,
                                VkExtensionProperties *extensions) {
    VkResult result = REAL(EnumerateDeviceExtensionProperties)(device, layer, count, extensions);
    if (g_getenv("MOCK_PORTABILITY") && extensions) {
        *extensions = (VkExtensionProperties){PORTABILITY_SUBSET, 1};
    }
    return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *callbacks, VkDevice *device) {
    VkDeviceCreateInfo passed = *info;
    if (g_getenv("MOCK_PORTABILITY")) {
        uint32_t count = info->enabledExtensionCount;
        if (!count || !g_str_equal(info->ppEnabledExtensionNames[count - 1], PORTABILITY_SUBSET)) {
            return VK_ERROR_INITIALIZATION_FAILED;
        }
        passed.enabledExtensionCount--;
    }
    return REAL(CreateDevice)(physical, &passed, callbacks, device);
}

static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                         const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    return passes("MOCK_MEMORY", ++allocations)
               ? VK_ERROR_OUT_OF_DEVICE_MEMORY
               : REAL(AllocateMemory)(device, info, callbacks, memory);
}

static void dispatch(VkCommandBuffer commands, uint32_t across, uint32_t up, uint32_t deep) {
    workgroups += (guint64)across * up * deep;
    REAL(CmdDispatch)(commands, across, up, deep);
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *infos, VkFence fence) {
    if (passes("MOCK_LOST", ++submissions) || passes("MOCK_LONGEST", workgroups)) {
        return VK_ERROR_DEVICE_LOST;
    }
    g_usleep(g_getenv("MOCK_LONGEST") ? workgroups * 1000 : 0);
    workgroups = 0;
    return REAL(QueueSubmit)(queue, count, infos, fence);
}

__attribute__((visibility("default"))) PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance,
                                                                                const char *name);

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {{"vkGetPhysicalDeviceProperties", (PFN_vkVoidFunction)get_properties},
               {"vkGetPhysicalDeviceProperties2", (PFN_vkVoidFunction)get_more_properties},
               {"vkCreateInstance", (PFN_vkVoidFunction)create_instance},
               {"vkEnumerateDeviceExtensionProperties", (PFN_vkVoidFunction)list_extensions},
               {"vkCreateDevice", (PFN_vkVoidFunction)create_device},
               {"vkAllocateMemory", (PFN_vkVoidFunction)allocate},
               {"vkCmdDispatch", (PFN_vkVoidFunction)dispatch},
               {"vkQueueSubmit", (PFN_vkVoidFunction)submit}};
    if (!find_real) {
        void *found = dlsym(dlopen(REAL_LOADER, RTLD_NOW), "vkGetInstanceProcAddr");
        memcpy(&find_real, &found, sizeof found);
    }
    last_instance = instance;
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        if (strcmp(name, own[i].name) == 0) {
            return own[i].function;
        }
    }
    return find_real(instance, name);
}
