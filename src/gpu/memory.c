// The device's memory, and buffers in it.
#include "base/limits.h"
#include "gpu/device.h"

#include <inttypes.h>

// The most that a command can carry within itself.
enum {
    MOST_INLINE_WORDS = 16384
};

// Drivers list the faster types first. The host reads uncached memory ten times more slowly.
static uint32_t choose_type(rw_gpu *gpu, uint32_t allowed, rw_gpu_home home) {
    const VkMemoryPropertyFlags mapped =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags wishes[][2] = {
        [RW_ON_DEVICE] = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
        [RW_ON_HOST] = {mapped | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, mapped}};
    VkPhysicalDeviceMemoryProperties memory;
    gpu->vk.GetPhysicalDeviceMemoryProperties(gpu->adapter->handle, &memory);
    for (size_t wish = 0; wish < G_N_ELEMENTS(wishes[home]); wish++) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
            if ((allowed >> type & 1) && (memory.memoryTypes[type].propertyFlags &
                                          wishes[home][wish]) == wishes[home][wish]) {
                return type;
            }
        }
    }
    g_assert_not_reached();
}

bool rw_gpu_allocate(rw_gpu *gpu, VkMemoryRequirements needs, rw_gpu_home home, const char *what,
                     VkDeviceMemory *memory, rw_log *log) {
    const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex =
                                           choose_type(gpu, needs.memoryTypeBits, home)};
    g_autofree char *task = g_strdup_printf("get %" PRIu64 " MiB for %s",
                                            (needs.size + RW_MEBIBYTE - 1) / RW_MEBIBYTE, what);
    if (!rw_budget_take(gpu->engine.budget, needs.size, what, log)) {
        return false;
    }
    if (!rw_vulkan_did(gpu->vk.AllocateMemory(gpu->device, &info, NULL, memory), task, log)) {
        rw_budget_give_back(gpu->engine.budget, needs.size);
        return false;
    }
    return true;
}

static bool create_buffer(rw_gpu *gpu, rw_gpu_buffer *buffer, rw_gpu_home home, rw_log *log) {
    static const char what[] = "make a buffer on the GPU";
    const rw_vulkan *vk = &gpu->vk;
    const VkBufferUsageFlags shaded =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = buffer->size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 (home == RW_ON_DEVICE ? shaded : 0),
        .sharingMode = gpu->families[0] == gpu->families[1] ? VK_SHARING_MODE_EXCLUSIVE
                                                            : VK_SHARING_MODE_CONCURRENT,
        .queueFamilyIndexCount = G_N_ELEMENTS(gpu->families),
        .pQueueFamilyIndices = gpu->families};
    if (!rw_vulkan_did(vk->CreateBuffer(gpu->device, &info, NULL, &buffer->handle), what, log)) {
        return false;
    }
    VkMemoryRequirements needs;
    vk->GetBufferMemoryRequirements(gpu->device, buffer->handle, &needs);
    void *mapped = NULL;
    bool is_made =
        rw_gpu_allocate(gpu, needs, home, "drawing", &buffer->memory, log) &&
        rw_vulkan_did(vk->BindBufferMemory(gpu->device, buffer->handle, buffer->memory, 0), what,
                      log) &&
        (home == RW_ON_DEVICE ||
         rw_vulkan_did(vk->MapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped),
                       what, log));
    buffer->words = mapped;
    buffer->taken = buffer->memory ? needs.size : 0;
    return is_made;
}

bool rw_gpu_reserve(rw_gpu *gpu, rw_gpu_buffer *buffer, size_t word_count, rw_gpu_home home,
                    rw_log *log) {
    size_t size = MAX(word_count, 1) * sizeof(rw_word);
    if (buffer->size < size) {
        rw_gpu_release(gpu, buffer);
        buffer->size = size;
        if (!create_buffer(gpu, buffer, home, log)) {
            rw_gpu_release(gpu, buffer);
        }
    }
    return buffer->size;
}

void rw_gpu_release(rw_gpu *gpu, rw_gpu_buffer *buffer) {
    gpu->vk.DestroyBuffer(gpu->device, buffer->handle, NULL);
    gpu->vk.FreeMemory(gpu->device, buffer->memory, NULL);
    rw_budget_give_back(gpu->engine.budget, buffer->taken);
    *buffer = (rw_gpu_buffer){0};
}

void rw_gpu_put_words(rw_gpu *gpu, const rw_gpu_buffer *buffer, size_t place, const rw_word *words,
                      size_t count) {
    for (size_t done = 0; done < count; done += MOST_INLINE_WORDS) {
        gpu->vk.CmdUpdateBuffer(gpu->work.handle, buffer->handle, (place + done) * sizeof *words,
                                MIN(count - done, MOST_INLINE_WORDS) * sizeof *words, words + done);
    }
}
