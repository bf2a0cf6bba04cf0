// An open device, and what the files of the back end do with it.
//
// The host waits for each piece of drawing, which is how it measures them. Only the copying of
// pixels to the host goes on behind its back.
#ifndef RW_GPU_DEVICE_H
#define RW_GPU_DEVICE_H

#include "gpu/vulkan.h"
#include "gpu/write.h"

typedef struct rw_gpu_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    VkDeviceSize size, taken; // the second from the budget
    rw_word *words;           // if it is the host's
} rw_gpu_buffer;

typedef enum rw_gpu_home {
    RW_ON_DEVICE,
    RW_ON_HOST
} rw_gpu_home;

// A command buffer, with the queue that runs it.
typedef struct rw_command_buffer {
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer handle;
    VkFence fence;
    bool is_pending;
} rw_command_buffer;

// The buffer in which a strip is drawn, and the copying of it to the host while the next is drawn.
typedef struct rw_readback {
    rw_gpu_buffer output;
    rw_command_buffer commands;
    const rw_gpu_buffer *destination;
} rw_readback;

typedef struct rw_gpu_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView sampled, stored; // the second has only the first level, and faces as layers
    VkImageSubresourceRange whole;
    VkImageLayout layout; // between submissions
} rw_gpu_image;

typedef struct rw_gpu_pipeline {
    rw_pipeline base;
    const rw_ir_module *module;
    rw_gpu_code code;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipeline handle;
    VkSampler samplers[RW_CHANNEL_COUNT];
    rw_gpu_buffer words, status, status_copy;
    double tiles_at_once;  // in one slice
    double quickest_slice; // in seconds
} rw_gpu_pipeline;

typedef struct rw_gpu {
    rw_engine engine;
    rw_arena *arena;
    rw_vulkan vk;
    const rw_adapter *adapter;
    rw_gpu_debug debug;
    rw_gpu_features features;
    VkDevice device;
    uint32_t families[2]; // for drawing and for copying; they may be the same
    bool can_blit;
    rw_command_buffer work;
    rw_readback readbacks[2];
    uint32_t strips_drawn;
    rw_gpu_buffer staging, means;
    rw_gpu_buffer inputs, outputs;             // of a batch
    rw_gpu_buffer lent[RW_MOST_LENT], passing; // the last for pixels that go on elsewhere
    RW_LIST(rw_gpu_image *) images;
    RW_LIST(rw_gpu_pipeline *) pipelines;
    rw_pipeline *showing;
} rw_gpu;

// commands.c
bool rw_commands_create(rw_gpu *gpu, rw_command_buffer *commands, uint32_t family, rw_log *log);
void rw_commands_destroy(rw_gpu *gpu, rw_command_buffer *commands);
bool rw_commands_begin(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log);
// What is recorded after this sees all that was written before, and so does the host at the end.
void rw_commands_barrier(rw_gpu *gpu, rw_command_buffer *commands);
bool rw_commands_submit(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log);
bool rw_commands_wait(rw_gpu *gpu, rw_command_buffer *commands, rw_log *log);
// Sends the device's own command buffer, and waits for it.
bool rw_gpu_finish_work(rw_gpu *gpu, rw_log *log);

// memory.c
// `what` is named if it fails.
bool rw_gpu_allocate(rw_gpu *gpu, VkMemoryRequirements needs, rw_gpu_home home, const char *what,
                     VkDeviceMemory *memory, rw_log *log);
// Makes a buffer at least this large. It loses its contents if it grows.
bool rw_gpu_reserve(rw_gpu *gpu, rw_gpu_buffer *buffer, size_t word_count, rw_gpu_home home,
                    rw_log *log);
void rw_gpu_release(rw_gpu *gpu, rw_gpu_buffer *buffer);
// Records a copy to a place in a buffer.
void rw_gpu_put_words(rw_gpu *gpu, const rw_gpu_buffer *buffer, size_t place, const rw_word *words,
                      size_t count);

// image.c
bool rw_gpu_allocate_texture(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log);
bool rw_gpu_upload(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log);
bool rw_gpu_clear(rw_engine *engine, rw_texture *texture, rw_log *log);
bool rw_gpu_complete(rw_engine *engine, rw_texture *texture, rw_log *log);
void rw_gpu_image_destroy(rw_gpu *gpu, rw_gpu_image *image);

// fit.c
// Whether the module is small enough for a driver.
bool rw_gpu_fits(const rw_pipeline_desc *desc, rw_log *log);

// pipeline.c
rw_pipeline *rw_gpu_compile(rw_engine *engine, const rw_pipeline_desc *desc, rw_log *log);
void rw_gpu_bind(rw_gpu *gpu, const rw_drawing *drawing, const rw_gpu_buffer *output);
void rw_gpu_pipeline_destroy(rw_gpu *gpu, rw_gpu_pipeline *pipeline);

// slices.c
// Shades one strip, at each of the drawing's samples.
bool rw_gpu_shade(rw_gpu *gpu, const rw_drawing *drawing, rw_launch launch, rw_outcome *outcome,
                  rw_log *log);

// batches.c
bool rw_gpu_run(rw_engine *engine, const rw_batch *batch, rw_outcome *outcome, rw_log *log);
bool rw_gpu_shade_spots(rw_engine *engine, const rw_drawing *drawing, rw_spots spots,
                        rw_outcome *outcome, rw_log *log);

// strips.c
bool rw_gpu_draw(rw_engine *engine, const rw_drawing *drawing, rw_outcome *outcome, rw_log *log);
bool rw_gpu_show(rw_engine *engine, const rw_texture *texture, rw_rows rows, rw_log *log);
rw_word *rw_gpu_lend(rw_engine *engine, uint32_t place, size_t count, rw_log *log);
bool rw_gpu_settle(rw_engine *engine, uint32_t place, rw_log *log);

#endif
