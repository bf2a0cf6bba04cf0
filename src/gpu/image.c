// Textures on the device.
#include "gpu/device.h"

#include <string.h>

static VkFormat format_of(const rw_texture_shape *shape) {
    if (!shape->is_float) {
        return VK_FORMAT_R8G8B8A8_UNORM;
    }
    return shape->kind == RW_TEXTURE_CUBE ? VK_FORMAT_R16G16B16A16_SFLOAT
                                          : VK_FORMAT_R32G32B32A32_SFLOAT;
}

static VkExtent3D extent_of(const rw_texture_shape *shape, uint32_t number) {
    rw_level level = rw_level_of(shape, number);
    return (VkExtent3D){level.width, level.height, shape->kind == RW_TEXTURE_3D ? level.depth : 1};
}

static VkImageSubresourceLayers layers_of(const rw_gpu_image *image, uint32_t level) {
    return (VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, level, 0, image->whole.layerCount};
}

static bool is_possible(rw_gpu *gpu, const VkImageCreateInfo *info, const char *name, rw_log *log) {
    VkImageFormatProperties most = {0};
    gpu->vk.GetPhysicalDeviceImageFormatProperties(gpu->adapter->handle, info->format,
                                                   info->imageType, info->tiling, info->usage,
                                                   info->flags, &most);
    if (info->extent.width > most.maxExtent.width || info->extent.height > most.maxExtent.height ||
        info->extent.depth > most.maxExtent.depth) {
        rw_log_error(log, RW_CODE_LIMIT, name,
                     "at %ux%u this passes the GPU's limit of %u texels a side", info->extent.width,
                     info->extent.height, most.maxExtent.width);
        return false;
    }
    if ((info->usage & VK_IMAGE_USAGE_STORAGE_BIT) && info->mipLevels > 1 &&
        info->arrayLayers > 1 && !gpu->can_blit) {
        rw_log_error(log, RW_CODE_DEVICE, name, "this GPU cannot make the mipmaps of a cube");
        return false;
    }
    return true;
}

static bool create_views(rw_gpu *gpu, const rw_texture *texture, rw_log *log) {
    static const VkImageViewType types[] = {[RW_TEXTURE_2D] = VK_IMAGE_VIEW_TYPE_2D,
                                            [RW_TEXTURE_CUBE] = VK_IMAGE_VIEW_TYPE_CUBE,
                                            [RW_TEXTURE_3D] = VK_IMAGE_VIEW_TYPE_3D};
    rw_gpu_image *image = texture->image;
    VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = image->handle,
                                  .viewType = types[texture->shape.kind],
                                  .format = format_of(&texture->shape),
                                  .subresourceRange = image->whole};
    VkResult result = gpu->vk.BindImageMemory(gpu->device, image->handle, image->memory, 0);
    result = result ? result : gpu->vk.CreateImageView(gpu->device, &info, NULL, &image->sampled);
    if (!result && !texture->bytes) {
        info.viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY;
        info.subresourceRange.levelCount = 1;
        result = gpu->vk.CreateImageView(gpu->device, &info, NULL, &image->stored);
    }
    return rw_vulkan_did(result, "make a texture on the GPU", log);
}

// Records a change of layout for `count` levels from `first` on.
static void shift(rw_gpu *gpu, const rw_gpu_image *image, uint32_t first, uint32_t count,
                  VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, first, count, 0, image->whole.layerCount}};
    gpu->vk.CmdPipelineBarrier(gpu->work.handle, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                               VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1,
                               &barrier);
}

// Throws away the levels from `first` on, which are then to be written.
static bool begin_writing(rw_gpu *gpu, const rw_gpu_image *image, uint32_t first, rw_log *log) {
    if (!rw_commands_begin(gpu, &gpu->work, log)) {
        return false;
    }
    shift(gpu, image, first, VK_REMAINING_MIP_LEVELS, VK_IMAGE_LAYOUT_UNDEFINED,
          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    return true;
}

static bool finish_writing(rw_gpu *gpu, const rw_gpu_image *image, uint32_t first, rw_log *log) {
    shift(gpu, image, first, VK_REMAINING_MIP_LEVELS, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
          image->layout);
    return rw_gpu_finish_work(gpu, log);
}

// A texture that the host does not have is one to draw into.
static bool create_image(rw_gpu *gpu, rw_texture *texture, const char *name, rw_log *log) {
    const rw_texture_shape *shape = &texture->shape;
    bool is_cube = shape->kind == RW_TEXTURE_CUBE;
    rw_gpu_image *image = texture->image = RW_NEW(gpu->arena, rw_gpu_image);
    RW_PUSH(gpu->arena, gpu->images, image);
    image->whole = (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, rw_level_count(shape), 0,
                                             is_cube ? RW_CUBE_FACES : 1};
    image->layout =
        texture->bytes ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_GENERAL;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = is_cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = shape->kind == RW_TEXTURE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = format_of(shape),
        .extent = extent_of(shape, 0),
        .mipLevels = image->whole.levelCount,
        .arrayLayers = image->whole.layerCount,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage =
            VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
            (texture->bytes ? 0 : VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)};
    if (!is_possible(gpu, &info, name, log) ||
        !rw_vulkan_did(gpu->vk.CreateImage(gpu->device, &info, NULL, &image->handle),
                       "make a texture on the GPU", log)) {
        return false;
    }
    VkMemoryRequirements needs;
    gpu->vk.GetImageMemoryRequirements(gpu->device, image->handle, &needs);
    return rw_gpu_allocate(gpu, needs, RW_ON_DEVICE, name ? name : "an input", &image->memory,
                           log) &&
           create_views(gpu, texture, log);
}

bool rw_gpu_allocate_texture(rw_engine *engine, rw_texture *texture, const char *name,
                             rw_log *log) {
    return create_image((rw_gpu *)engine, texture, name, log) && rw_gpu_clear(engine, texture, log);
}

static VkBufferImageCopy copy_of(const rw_texture *texture, uint32_t number) {
    static const size_t sizes[] = {[VK_FORMAT_R8G8B8A8_UNORM] = sizeof(rw_pixel),
                                   [VK_FORMAT_R16G16B16A16_SFLOAT] = sizeof(rw_texel) / 2,
                                   [VK_FORMAT_R32G32B32A32_SFLOAT] = sizeof(rw_texel)};
    rw_level level = rw_level_of(&texture->shape, number);
    return (VkBufferImageCopy){.bufferOffset = level.first * sizes[format_of(&texture->shape)],
                               .bufferRowLength = (uint32_t)level.row,
                               .bufferImageHeight = (uint32_t)(level.layer / level.row),
                               .imageSubresource = layers_of(texture->image, number),
                               .imageExtent = extent_of(&texture->shape, number)};
}

// A cube's borders are left behind, since the unit joins the faces itself.
static bool upload_staged(rw_gpu *gpu, const rw_texture *texture, uint32_t first, rw_log *log) {
    if (!begin_writing(gpu, texture->image, first, log)) {
        return false;
    }
    for (uint32_t number = first; number < rw_level_count(&texture->shape); number++) {
        const VkBufferImageCopy copy = copy_of(texture, number);
        gpu->vk.CmdCopyBufferToImage(gpu->work.handle, gpu->staging.handle, texture->image->handle,
                                     VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    }
    return finish_writing(gpu, texture->image, first, log);
}

// The greatest half stands for anything greater, since filtering would spread an infinity.
static void stage_halves(rw_gpu *gpu, const float *values, size_t count) {
    const float greatest = 65504;
    __extension__ _Float16 *halves = (_Float16 *)gpu->staging.words;
    for (size_t i = 0; i < count; i++) {
        halves[i] = __extension__(_Float16) CLAMP(values[i], -greatest, greatest);
    }
}

bool rw_gpu_upload(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    size_t words = rw_texture_words(&texture->shape);
    if ((!texture->image && !create_image(gpu, texture, name, log)) ||
        !rw_gpu_reserve(gpu, &gpu->staging, words, RW_ON_HOST, log)) {
        return false;
    }
    if (format_of(&texture->shape) == VK_FORMAT_R16G16B16A16_SFLOAT) {
        stage_halves(gpu, (const float *)texture->floats, words);
    } else {
        memcpy(gpu->staging.words, texture->bytes, words * sizeof(rw_word));
    }
    return upload_staged(gpu, texture, 0, log);
}

bool rw_gpu_clear(rw_engine *engine, rw_texture *texture, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    if (!begin_writing(gpu, texture->image, 0, log)) {
        return false;
    }
    gpu->vk.CmdClearColorImage(gpu->work.handle, texture->image->handle,
                               VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, &(VkClearColorValue){0}, 1,
                               &texture->image->whole);
    return finish_writing(gpu, texture->image, 0, log);
}

static VkOffset3D corner_of(const rw_texture_shape *shape, uint32_t level) {
    VkExtent3D extent = extent_of(shape, level);
    return (VkOffset3D){(int32_t)extent.width, (int32_t)extent.height, (int32_t)extent.depth};
}

// For a device that cannot blend this format as it copies.
static bool complete_on_host(rw_gpu *gpu, const rw_texture *texture, rw_log *log) {
    if (!rw_gpu_reserve(gpu, &gpu->staging, rw_texture_words(&texture->shape), RW_ON_HOST, log) ||
        !rw_commands_begin(gpu, &gpu->work, log)) {
        return false;
    }
    const VkBufferImageCopy copy = copy_of(texture, 0);
    const rw_gpu_image *image = texture->image;
    shift(gpu, image, 0, 1, image->layout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    gpu->vk.CmdCopyImageToBuffer(gpu->work.handle, image->handle,
                                 VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, gpu->staging.handle, 1,
                                 &copy);
    shift(gpu, image, 0, 1, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image->layout);
    if (!rw_gpu_finish_work(gpu, log)) {
        return false;
    }
    rw_texture_complete(
        &(rw_texture){.shape = texture->shape, .bytes = (rw_pixel *)gpu->staging.words});
    return upload_staged(gpu, texture, 1, log);
}

bool rw_gpu_complete(rw_engine *engine, rw_texture *texture, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    const rw_gpu_image *image = texture->image;
    if (image->whole.levelCount == 1) {
        return true;
    }
    if (!gpu->can_blit ||
        !rw_unit_blends(engine->sampling,
                        &(rw_channel){texture->shape, {.filter = RW_FILTER_LINEAR}})) {
        return complete_on_host(gpu, texture, log);
    }
    if (!begin_writing(gpu, image, 1, log)) {
        return false;
    }
    for (uint32_t level = 1; level < image->whole.levelCount; level++) {
        const VkImageBlit blit = {layers_of(image, level - 1),
                                  {{0}, corner_of(&texture->shape, level - 1)},
                                  layers_of(image, level),
                                  {{0}, corner_of(&texture->shape, level)}};
        shift(gpu, image, level - 1, 1,
              level == 1 ? image->layout : VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
              VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        gpu->vk.CmdBlitImage(gpu->work.handle, image->handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                             image->handle, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &blit,
                             VK_FILTER_LINEAR);
    }
    uint32_t last = image->whole.levelCount - 1;
    shift(gpu, image, 0, last, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image->layout);
    return finish_writing(gpu, image, last, log);
}

void rw_gpu_image_destroy(rw_gpu *gpu, rw_gpu_image *image) {
    gpu->vk.DestroyImageView(gpu->device, image->sampled, NULL);
    gpu->vk.DestroyImageView(gpu->device, image->stored, NULL);
    gpu->vk.DestroyImage(gpu->device, image->handle, NULL);
    gpu->vk.FreeMemory(gpu->device, image->memory, NULL);
}
