// What the generated shaders and the host agree on.
#ifndef RW_GPU_LAYOUT_H
#define RW_GPU_LAYOUT_H

#include "base/texture.h"

// A workgroup shades one square tile.
enum {
    RW_TILE_SIDE = 8,
    RW_TILE_PIXELS = RW_TILE_SIDE * RW_TILE_SIDE
};

typedef enum rw_slot {
    RW_SLOT_NEAR_WORDS, // the start of the next, as a uniform buffer
    RW_SLOT_WORDS,      // the block of uniforms, and then the tables
    RW_SLOT_STATUS,
    RW_SLOT_INPUT, // of a batch: all the values of one parameter, then of the next
    RW_SLOT_OUTPUT,
    RW_SLOT_MEANS, // of the samples so far, in linear light
    RW_SLOT_TARGET,
    RW_SLOT_EARLIER,
    RW_SLOT_CHANNELS,
    RW_SLOT_COUNT = RW_SLOT_CHANNELS + RW_CHANNEL_COUNT
} rw_slot;

// The least size of a uniform buffer that Vulkan allows.
enum {
    RW_NEAR_WORDS = 4096
};

// The words of the status, all bits set at first. A pixel's rank counts tiles in rows from the
// bottom, and the lanes within each.
enum {
    RW_STATUS_IS_CLEAR, // 0 once a pixel has alpha
    RW_STATUS_FIRST,    // the least rank that passed the loop limit
    RW_STATUS_STOPS     // the same for each of the module's stops
};

typedef enum rw_output_mode {
    RW_GIVE_PIXELS, // from the top row down
    RW_GIVE_FLOATS  // from the bottom row up
} rw_output_mode;

// The push constants. A launch shades every so many tiles of a strip of rows.
typedef struct rw_launch {
    uint32_t first_x, first_y, stride_x, stride_y; // in tiles
    uint32_t tiles_across;
    uint32_t width, bottom, top; // the tiles start at the even row at or below `bottom`
    float sample_x, sample_y;
    uint32_t sample, samples;
    rw_output_mode mode;
    uint32_t tracks_alpha;
    uint32_t face;
    uint32_t count; // of a batch's invocations, each of which has its rank as its index
} rw_launch;

// The bits of a lane's number alternate between x and y, so each four lanes are a 2x2 block, and a
// subgroup of any size is nearly square.
static inline uint32_t rw_lane_coordinate(uint32_t lane, uint32_t axis) {
    return (lane >> axis & 1) | (lane >> (axis + 1) & 2) | (lane >> (axis + 2) & 4);
}

#endif
