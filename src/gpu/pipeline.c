// Has the driver compile a pass, and joins it to its buffers and textures.
#include "gpu/device.h"

static const char task[] = "compile the shader for the GPU";

// A first slice, before anything has been timed.
enum {
    FIRST_TILES = 64
};

static VkDescriptorType type_of(rw_slot slot) {
    if (slot >= RW_SLOT_CHANNELS) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    if (slot >= RW_SLOT_TARGET) {
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    }
    return slot == RW_SLOT_NEAR_WORDS ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                      : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static bool create_set(rw_gpu *gpu, rw_gpu_pipeline *pipeline, rw_log *log) {
    const rw_vulkan *vk = &gpu->vk;
    VkDescriptorSetLayoutBinding bindings[RW_SLOT_COUNT];
    VkDescriptorPoolSize sizes[RW_SLOT_COUNT];
    uint32_t count = 0;
    for (rw_slot slot = 0; slot < RW_SLOT_COUNT; slot++) {
        bindings[count] = (VkDescriptorSetLayoutBinding){slot, type_of(slot), 1,
                                                         VK_SHADER_STAGE_COMPUTE_BIT, NULL};
        sizes[count] = (VkDescriptorPoolSize){type_of(slot), 1};
        count += pipeline->code.uses[slot];
    }
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = count,
                                             .pPoolSizes = sizes};
    return rw_vulkan_did(
               vk->CreateDescriptorSetLayout(gpu->device, &layout, NULL, &pipeline->set_layout),
               task, log) &&
           rw_vulkan_did(vk->CreateDescriptorPool(gpu->device, &pool, NULL, &pipeline->pool), task,
                         log) &&
           rw_vulkan_did(vk->AllocateDescriptorSets(
                             gpu->device,
                             &(VkDescriptorSetAllocateInfo){
                                 .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                 .descriptorPool = pipeline->pool,
                                 .descriptorSetCount = 1,
                                 .pSetLayouts = &pipeline->set_layout},
                             &pipeline->set),
                         task, log);
}

static bool create_program(rw_gpu *gpu, rw_gpu_pipeline *pipeline, rw_log *log) {
    const rw_vulkan *vk = &gpu->vk;
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &pipeline->set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(rw_launch)}};
    const VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize =
                                               pipeline->code.spirv.count * sizeof(uint32_t),
                                           .pCode = pipeline->code.spirv.items};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .pName = "main"}};
    VkResult result = vk->CreatePipelineLayout(gpu->device, &layout, NULL, &pipeline->layout);
    info.layout = pipeline->layout;
    result = result ? result : vk->CreateShaderModule(gpu->device, &code, NULL, &info.stage.module);
    result = result ? result
                    : vk->CreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                 &pipeline->handle);
    vk->DestroyShaderModule(gpu->device, info.stage.module, NULL);
    return rw_vulkan_did(result, task, log);
}

static bool create_sampler(rw_gpu *gpu, const rw_channel *channel, VkSampler *sampler,
                           rw_log *log) {
    bool blends = channel->sampler.filter != RW_FILTER_NEAREST &&
                  rw_unit_blends(gpu->engine.sampling, channel);
    VkSamplerAddressMode wrap = channel->sampler.repeats && channel->shape.kind != RW_TEXTURE_CUBE
                                    ? VK_SAMPLER_ADDRESS_MODE_REPEAT
                                    : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = blends ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                      .minFilter = blends ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
                                      .mipmapMode = blends ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                           : VK_SAMPLER_MIPMAP_MODE_NEAREST,
                                      .addressModeU = wrap,
                                      .addressModeV = wrap,
                                      .addressModeW = wrap,
                                      .maxLod = VK_LOD_CLAMP_NONE};
    return rw_vulkan_did(gpu->vk.CreateSampler(gpu->device, &info, NULL, sampler), task, log);
}

static bool create_buffers(rw_gpu *gpu, rw_gpu_pipeline *pipeline, rw_log *log) {
    size_t tables_start = pipeline->module->uniform_size;
    size_t status_words = RW_STATUS_STOPS + pipeline->module->stops.count;
    if (!rw_gpu_reserve(gpu, &pipeline->words,
                        MAX(tables_start + pipeline->code.tables.count, RW_NEAR_WORDS),
                        RW_ON_DEVICE, log) ||
        !rw_gpu_reserve(gpu, &pipeline->status, status_words, RW_ON_DEVICE, log) ||
        !rw_gpu_reserve(gpu, &pipeline->status_copy, status_words, RW_ON_HOST, log) ||
        !rw_commands_begin(gpu, &gpu->work, log)) {
        return false;
    }
    rw_gpu_put_words(gpu, &pipeline->words, tables_start, pipeline->code.tables.items,
                     pipeline->code.tables.count);
    return rw_gpu_finish_work(gpu, log);
}

static bool save_spirv(const rw_gpu *gpu, rw_words spirv, rw_log *log) {
    g_autofree char *path =
        g_strdup_printf("%s/%u.spv", gpu->debug.spirv_folder, gpu->pipelines.count);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(path, (const char *)spirv.items,
                                  (gssize)(spirv.count * sizeof *spirv.items),
                                  G_FILE_SET_CONTENTS_NONE, 0666, &error)) {
        rw_log_error(log, RW_CODE_CANNOT_WRITE, NULL, "%s", error->message);
    }
    return !error;
}

rw_pipeline *rw_gpu_compile(rw_engine *engine, const rw_pipeline_desc *desc, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    if (!rw_gpu_fits(desc, log)) {
        return NULL;
    }
    rw_gpu_pipeline *pipeline = RW_NEW(gpu->arena, rw_gpu_pipeline);
    *pipeline = (rw_gpu_pipeline){.base = {.device = gpu->adapter->device},
                                  .module = desc->module,
                                  .code = rw_write_spirv(desc, gpu->features, engine->finish),
                                  .tiles_at_once = FIRST_TILES,
                                  .quickest_slice = INFINITY};
    RW_PUSH(gpu->arena, gpu->pipelines, pipeline);
    bool is_made = (!gpu->debug.spirv_folder || save_spirv(gpu, pipeline->code.spirv, log)) &&
                   create_set(gpu, pipeline, log) && create_program(gpu, pipeline, log) &&
                   create_buffers(gpu, pipeline, log);
    for (uint32_t channel = 0; is_made && channel < RW_CHANNEL_COUNT; channel++) {
        is_made = !pipeline->code.uses[RW_SLOT_CHANNELS + channel] ||
                  create_sampler(gpu, &desc->channels[channel], &pipeline->samplers[channel], log);
    }
    return is_made ? &pipeline->base : NULL;
}

static VkDescriptorImageInfo image_for(const rw_drawing *drawing, rw_slot slot) {
    const rw_gpu_pipeline *pipeline = (const rw_gpu_pipeline *)drawing->pipeline;
    if (slot >= RW_SLOT_CHANNELS) {
        uint32_t channel = slot - RW_SLOT_CHANNELS;
        const rw_gpu_image *image = drawing->textures[channel]->image;
        return (VkDescriptorImageInfo){pipeline->samplers[channel], image->sampled, image->layout};
    }
    const rw_texture *texture = slot == RW_SLOT_TARGET ? drawing->target : drawing->earlier;
    return (VkDescriptorImageInfo){VK_NULL_HANDLE, texture->image->stored, VK_IMAGE_LAYOUT_GENERAL};
}

void rw_gpu_bind(rw_gpu *gpu, const rw_drawing *drawing, const rw_gpu_buffer *output) {
    const rw_gpu_pipeline *pipeline = (const rw_gpu_pipeline *)drawing->pipeline;
    const VkDescriptorBufferInfo buffers[] = {
        [RW_SLOT_NEAR_WORDS] = {pipeline->words.handle, 0, RW_NEAR_WORDS * sizeof(rw_word)},
        [RW_SLOT_WORDS] = {pipeline->words.handle, 0, VK_WHOLE_SIZE},
        [RW_SLOT_STATUS] = {pipeline->status.handle, 0, VK_WHOLE_SIZE},
        [RW_SLOT_INPUT] = {gpu->inputs.handle, 0, VK_WHOLE_SIZE},
        [RW_SLOT_OUTPUT] = {output->handle, 0, VK_WHOLE_SIZE},
        [RW_SLOT_MEANS] = {gpu->means.handle, 0, VK_WHOLE_SIZE}};
    for (rw_slot slot = 0; slot < RW_SLOT_COUNT; slot++) {
        if (pipeline->code.uses[slot]) {
            bool is_buffer = slot < G_N_ELEMENTS(buffers);
            VkDescriptorImageInfo image =
                is_buffer ? (VkDescriptorImageInfo){0} : image_for(drawing, slot);
            const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                .dstSet = pipeline->set,
                                                .dstBinding = slot,
                                                .descriptorCount = 1,
                                                .descriptorType = type_of(slot),
                                                .pImageInfo = &image,
                                                .pBufferInfo = is_buffer ? &buffers[slot] : NULL};
            gpu->vk.UpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
        }
    }
}

void rw_gpu_pipeline_destroy(rw_gpu *gpu, rw_gpu_pipeline *pipeline) {
    const rw_vulkan *vk = &gpu->vk;
    vk->DestroyPipeline(gpu->device, pipeline->handle, NULL);
    vk->DestroyPipelineLayout(gpu->device, pipeline->layout, NULL);
    vk->DestroyDescriptorPool(gpu->device, pipeline->pool, NULL);
    vk->DestroyDescriptorSetLayout(gpu->device, pipeline->set_layout, NULL);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        vk->DestroySampler(gpu->device, pipeline->samplers[channel], NULL);
    }
    rw_gpu_release(gpu, &pipeline->words);
    rw_gpu_release(gpu, &pipeline->status);
    rw_gpu_release(gpu, &pipeline->status_copy);
}
