// Recording commands, sending them to a queue, and waiting for them.
#include "gpu/device.h"

// Waking from sleep takes a tenth of a millisecond, which is much of a quick frame.
enum {
    POLLED_MICROSECONDS = 5000
};

bool rw_commands_create(rw_gpu *gpu, rw_command_buffer *commands, uint32_t family, rw_log *log) {
    static const char what[] = "set up the GPU";
    const rw_vulkan *vk = &gpu->vk;
    vk->GetDeviceQueue(gpu->device, family, 0, &commands->queue);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = family};
    if (!rw_vulkan_did(vk->CreateCommandPool(gpu->device, &pool, NULL, &commands->pool), what,
                       log)) {
        return false;
    }
    const VkCommandBufferAllocateInfo buffer = {.sType =
                                                    VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                .commandPool = commands->pool,
                                                .commandBufferCount = 1};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    return rw_vulkan_did(vk->AllocateCommandBuffers(gpu->device, &buffer, &commands->handle), what,
                         log) &&
           rw_vulkan_did(vk->CreateFence(gpu->device, &fence, NULL, &commands->fence), what, log);
}

void rw_commands_destroy(rw_gpu *gpu, rw_command_buffer *commands) {
    gpu->vk.DestroyFence(gpu->device, commands->fence, NULL);
    gpu->vk.DestroyCommandPool(gpu->device, commands->pool, NULL);
}

static bool did_drawing(VkResult result, rw_log *log) {
    return rw_vulkan_did(result, "draw on the GPU", log);
}

bool rw_commands_begin(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return rw_commands_wait(gpu, commands, log) &&
           did_drawing(gpu->vk.BeginCommandBuffer(commands->handle, &info), log);
}

void rw_commands_barrier(rw_gpu *gpu, rw_command_buffer *commands) {
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                                      VK_ACCESS_MEMORY_WRITE_BIT |
                                                      VK_ACCESS_HOST_READ_BIT};
    gpu->vk.CmdPipelineBarrier(commands->handle, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0,
                               1, &barrier, 0, NULL, 0, NULL);
}

bool rw_commands_submit(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log) {
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands->handle};
    rw_commands_barrier(gpu, commands);
    commands->is_pending =
        did_drawing(gpu->vk.EndCommandBuffer(commands->handle), log) &&
        did_drawing(gpu->vk.ResetFences(gpu->device, 1, &commands->fence), log) &&
        did_drawing(gpu->vk.QueueSubmit(commands->queue, 1, &info, commands->fence), log);
    return commands->is_pending;
}

static VkResult await_fence(rw_gpu *gpu, VkFence fence) {
    gint64 end = g_get_monotonic_time() + POLLED_MICROSECONDS;
    VkResult result = VK_NOT_READY;
    while (result == VK_NOT_READY && !gpu->adapter->device.is_software &&
           g_get_monotonic_time() < end) {
        result = gpu->vk.GetFenceStatus(gpu->device, fence);
    }
    return result == VK_NOT_READY
               ? gpu->vk.WaitForFences(gpu->device, 1, &fence, VK_TRUE, UINT64_MAX)
               : result;
}

bool rw_commands_wait(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log) {
    commands->is_pending =
        commands->is_pending && !did_drawing(await_fence(gpu, commands->fence), log);
    return !commands->is_pending;
}

bool rw_gpu_finish_work(rw_gpu *gpu, rw_log *log) {
    return rw_commands_submit(gpu, &gpu->work, log) && rw_commands_wait(gpu, &gpu->work, log);
}
