// What is known of each 2x2 block of pixels while it gathers samples, and how many it should have.
//
// A block takes the picture's samples in an order of its own, two at a time, on opposite sides of
// the pixel's middle. So two give an even slope exactly, and a thin line is met every few blocks
// whatever its angle. From there it is followed: a pixel with high contrast has the blocks that it
// touches filled too, one further in each round. The order depends only on the block's place, so a
// still part of a film does not change from frame to frame.
#ifndef RW_RENDER_BLOCKS_H
#define RW_RENDER_BLOCKS_H

#include "cpu/average.h"

// Levels are steps of 1/255, as they are shown. Above 1 they are a logarithm's.
typedef int16_t rw_levels __attribute__((vector_size(RW_BLOCK_PIXELS * sizeof(int16_t))));

typedef struct rw_block {
    rw_means means;
    rw_levels low[RW_IR_ALPHA + 1], high[RW_IR_ALPHA + 1];
    uint32_t taken, wanted; // samples
    uint16_t spread;        // the most between a pixel's samples
    uint8_t edges;          // a bit for each pixel whose samples are far apart
} rw_block;

// Some rows of a picture's blocks.
typedef struct rw_blocks {
    rw_block *all;
    uint32_t across, first_row, end_row;
    uint32_t samples;         // the most
    uint32_t stride, inverse; // of the order of the pairs
} rw_blocks;

void rw_choose_order(rw_blocks *blocks);
// Which of the picture's samples a block takes in some turn, and the reverse.
uint32_t rw_sample_of_turn(const rw_blocks *blocks, uint32_t x, uint32_t y, uint32_t turn);
uint32_t rw_turn_of_sample(const rw_blocks *blocks, uint32_t x, uint32_t y, uint32_t sample);

// With `is_last`, the colours become the block's means.
void rw_take_sample(rw_block *block, rw_block_colours *colours, rw_finish finish, bool is_last);
// After the first round, it looks at the slopes between the blocks too.
uint32_t rw_samples_wanted(const rw_blocks *blocks, uint32_t x, uint32_t y, bool is_after_first);

static inline rw_block *rw_block_at(const rw_blocks *blocks, uint32_t x, uint32_t y) {
    return &blocks->all[(size_t)(y - blocks->first_row) * blocks->across + x];
}

#endif
