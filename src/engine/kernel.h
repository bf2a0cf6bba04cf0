// What a back end on the processor makes of a module: code that runs its entry function for one
// packet of invocations.
#ifndef RW_ENGINE_KERNEL_H
#define RW_ENGINE_KERNEL_H

#include "base/budget.h"
#include "ir/ir.h"

#include <stdatomic.h>

enum {
    RW_MAX_LANES = 64,
    RW_PACKET_ALIGNMENT = 64
};

// One bit for each lane. In a picture, lanes are a packet's pixels, row by row from the bottom
// left.
typedef uint64_t rw_lanes;

// One parameter or result, for each lane. It is aligned to RW_PACKET_ALIGNMENT.
typedef rw_word rw_lane_values[RW_MAX_LANES];

// Does a LOCATE: it leaves the steps that some lanes need in the packet's words for a field, and
// gives 0.
typedef struct rw_locator {
    uint32_t (*locate)(struct rw_locator *locator, uint32_t field, const rw_lane_values *places,
                       rw_lanes lanes);
} rw_locator;

typedef struct rw_packet {
    rw_lane_values *inputs, *outputs; // the entry function's parameters and results
    // In a picture, these are added to the inputs, which then need not change from packet to
    // packet.
    float origin[2];
    const rw_word *uniforms;
    const rw_word *const *textures; // by channel
    rw_locator *locator;
    const rw_word *const *steps; // by field
    rw_word *scratch;            // aligned like those
    rw_lanes lanes;              // those to run
    int64_t turns_left;          // for all lanes together; below zero, the outputs mean nothing
    const rw_cancel_flag *cancel_flag;
    rw_position stuck_at;
    bool has_stopped;
} rw_packet;

// What every kernel does at a TURN. Returns whether to go on.
static inline bool rw_count_turn(rw_packet *packet, const rw_ir_node *turn) {
    packet->turns_left =
        (int64_t)((uint64_t)packet->turns_left - 1 - turn->extra_turns) | *packet->cancel_flag;
    if (packet->turns_left < 0 && !packet->has_stopped) {
        packet->stuck_at = turn->location.at;
        packet->has_stopped = packet->turns_left < -(int64_t)rw_turns_of_grace(turn);
    }
    return !packet->has_stopped;
}

// The memory of the textures on the channels, as a packet has it.
static inline void rw_find_texels(const rw_texture *const *textures, const rw_word **texels) {
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        texels[channel] = textures[channel] ? (const rw_word *)textures[channel]->floats : NULL;
    }
}

typedef struct rw_kernel rw_kernel;

// May be used by many threads at once, each with its own packet. The module must outlive it.
struct rw_kernel {
    uint32_t width, height; // of a packet, as pixels; both are even
    uint32_t input_count, output_count;
    size_t scratch_size; // in words
    size_t stack_size;   // in bytes: the most that generated code can need
    void (*run)(const rw_kernel *kernel, rw_packet *packet);
    void (*destroy)(rw_kernel *kernel);
};

static inline rw_kernel rw_kernel_for(const rw_ir_module *module) {
    const rw_ir_construct *entry = module->entry->body->construct;
    return (rw_kernel){.input_count = entry->parameters.count,
                       .output_count = entry->results.count};
}

// The arena destroys it.
static inline rw_kernel *rw_adopt_kernel(rw_arena *arena, rw_kernel *kernel) {
    return rw_arena_adopt(arena, kernel, (GDestroyNotify)kernel->destroy);
}

#endif
