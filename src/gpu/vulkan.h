// The Vulkan loader, opened at run time so that raywalk starts without one, and its devices.
#ifndef RW_GPU_VULKAN_H
#define RW_GPU_VULKAN_H

#include "gpu/gpu.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

// clang-format off
#define RW_VULKAN_FUNCTIONS(X) \
    X(DestroyInstance) X(EnumeratePhysicalDevices) X(EnumerateDeviceExtensionProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) \
    X(GetPhysicalDeviceQueueFamilyProperties) X(GetPhysicalDeviceMemoryProperties) \
    X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceImageFormatProperties) \
    X(CreateDevice) X(DestroyDevice) X(DeviceWaitIdle) X(GetDeviceQueue) X(QueueSubmit) \
    X(CreateCommandPool) X(DestroyCommandPool) X(AllocateCommandBuffers) \
    X(BeginCommandBuffer) X(EndCommandBuffer) \
    X(CreateFence) X(DestroyFence) X(ResetFences) X(GetFenceStatus) X(WaitForFences) \
    X(AllocateMemory) X(FreeMemory) X(MapMemory) \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory) \
    X(CreateImage) X(DestroyImage) X(GetImageMemoryRequirements) X(BindImageMemory) \
    X(CreateImageView) X(DestroyImageView) X(CreateSampler) X(DestroySampler) \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreateComputePipelines) X(DestroyPipeline) \
    X(CreatePipelineLayout) X(DestroyPipelineLayout) \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) \
    X(CreateDescriptorPool) X(DestroyDescriptorPool) \
    X(AllocateDescriptorSets) X(UpdateDescriptorSets) \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdPushConstants) X(CmdDispatch) \
    X(CmdPipelineBarrier) X(CmdCopyBuffer) X(CmdUpdateBuffer) X(CmdFillBuffer) \
    X(CmdCopyBufferToImage) X(CmdCopyImageToBuffer) X(CmdClearColorImage) X(CmdBlitImage)
// clang-format on

#define RW_VULKAN_MEMBER(name) PFN_vk##name name;

typedef struct rw_adapter {
    VkPhysicalDevice handle;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceDriverProperties driver;
    VkSubgroupFeatureFlags subgroup_operations;
    rw_device device;
} rw_adapter;

typedef struct rw_vulkan {
    void *library;
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    PFN_vkGetInstanceProcAddr find;
    RW_VULKAN_FUNCTIONS(RW_VULKAN_MEMBER)
    GArray *adapters; // those that can be used, in the order of their numbers
} rw_vulkan;

// Fails, and says what is missing, unless there is an adapter. Close it either way.
bool rw_vulkan_open(rw_vulkan *vk, bool has_layers, rw_log *log);
void rw_vulkan_close(rw_vulkan *vk);
bool rw_adapter_has(const rw_vulkan *vk, const rw_adapter *adapter, const char *extension);
// Logs a failure to do `what`, which follows the word "cannot".
bool rw_vulkan_did(VkResult result, const char *what, rw_log *log);

#endif
