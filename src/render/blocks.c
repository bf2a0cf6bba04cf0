#include "render/blocks.h"

#include <math.h>
#include <stdlib.h>

enum {
    SAMPLES_AT_EDGE = 16,
    // In levels: the spread of a pixel's samples that makes it an edge, and the second difference
    // between pixels that may hide one.
    EDGE = 32,
    BEND = 14
};

// The error of a mean, in levels, below which a block has enough samples.
#define QUIET 3.5

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

static uint32_t count_pairs(const rw_blocks *blocks) {
    return MAX(blocks->samples / 2, 1);
}

void rw_choose_order(rw_blocks *blocks) {
    uint32_t pairs = count_pairs(blocks);
    blocks->stride = (uint32_t)(pairs * (1 - 1 / G_SQRT2)) + 1;
    while (common_divisor(pairs, blocks->stride) != 1) {
        blocks->stride++;
    }
    blocks->inverse = 1;
    while (blocks->inverse * blocks->stride % pairs != 1 % pairs) {
        blocks->inverse++;
    }
}

static uint32_t first_pair(const rw_blocks *blocks, uint32_t x, uint32_t y) {
    uint32_t hash = (x * 0x9E3779B1U ^ y * 0x85EBCA77U) * 0xC2B2AE3DU;
    hash = (hash ^ hash >> 15) * 0x27D4EB2FU;
    return (uint32_t)((uint64_t)hash * count_pairs(blocks) >> 32);
}

// An odd sample is in the middle, and comes last.
uint32_t rw_sample_of_turn(const rw_blocks *blocks, uint32_t x, uint32_t y, uint32_t turn) {
    if (turn / 2 >= blocks->samples / 2) {
        return turn / 2;
    }
    uint32_t pair = (first_pair(blocks, x, y) + turn / 2 * blocks->stride) % count_pairs(blocks);
    return turn % 2 ? blocks->samples - 1 - pair : pair;
}

uint32_t rw_turn_of_sample(const rw_blocks *blocks, uint32_t x, uint32_t y, uint32_t sample) {
    uint32_t mirrored = blocks->samples - 1 - sample;
    uint32_t pairs = count_pairs(blocks);
    if (sample == mirrored) {
        return 2 * sample;
    }
    uint32_t steps = (MIN(sample, mirrored) + pairs - first_pair(blocks, x, y)) % pairs;
    return 2 * (steps * blocks->inverse % pairs) + (sample > mirrored);
}

static rw_int4 choose(rw_int4 holds, rw_int4 yes, rw_int4 no) {
    return (holds & yes) | (~holds & no);
}

// A float's bits rise with its logarithm. A NaN is far from any number.
static rw_int4 levels_of(rw_float4 values, rw_values range) {
    const rw_word one = {.f = 1};
    const int32_t levels_in_octave = 128;
    rw_int4 bits = (rw_int4)values & INT32_MAX;
    rw_int4 level = __builtin_convertvector(
        (rw_float4)choose(bits < one.i, bits, (rw_int4){0} + one.i) * UINT8_MAX + 0.5F, rw_int4);
    if (range != RW_VALUES_UNCLAMPED) {
        return level & (values > 0);
    }
    level += (bits > one.i) & (bits - one.i) / ((1 << 23) / levels_in_octave);
    return choose(values < 0, -level, level);
}

static rw_levels least(rw_levels a, rw_levels b) {
    return ((a < b) & a) | (~(a < b) & b);
}

static rw_levels greatest(rw_levels a, rw_levels b) {
    return -least(-a, -b);
}

void rw_take_sample(rw_block *block, rw_block_colours *colours, rw_finish finish, bool is_last) {
    rw_float4 *outputs = (rw_float4 *)colours->outputs;
    rw_int4 is_kept = ~(rw_int4)outputs[RW_IR_DISCARDED];
    for (uint32_t channel = 0; channel < (uint32_t)RW_IR_ALPHA + finish.keeps_alpha; channel++) {
        rw_levels level = __builtin_convertvector(
            levels_of(outputs[channel], finish.values) & is_kept, rw_levels);
        block->low[channel] = block->taken ? least(block->low[channel], level) : level;
        block->high[channel] = block->taken ? greatest(block->high[channel], level) : level;
    }
    rw_add_four_samples(&block->means, outputs, 1, finish, block->taken++, is_last);
    if (!is_last) {
        return;
    }
    block->spread = block->edges = 0;
    for (uint32_t pixel = 0; pixel < RW_BLOCK_PIXELS; pixel++) {
        for (uint32_t channel = 0; channel < (uint32_t)RW_IR_ALPHA + finish.keeps_alpha;
             channel++) {
            uint16_t spread = (uint16_t)(block->high[channel][pixel] - block->low[channel][pixel]);
            block->spread = MAX(block->spread, spread);
            block->edges |= (uint8_t)((spread > EDGE) << pixel);
        }
    }
}

static const rw_block *neighbour(const rw_blocks *blocks, uint32_t x, uint32_t y, int right,
                                 int up) {
    x += (uint32_t)right;
    y += (uint32_t)up;
    return x < blocks->across && y >= blocks->first_row && y < blocks->end_row
               ? rw_block_at(blocks, x, y)
               : NULL;
}

static bool touches_edge(const rw_blocks *blocks, uint32_t x, uint32_t y) {
    // By side: the pixels of a neighbour that are next to this block.
    static const uint8_t columns[] = {0xA, 0xF, 0x5};
    static const uint8_t rows[] = {0xC, 0xF, 0x3};
    for (int i = 0; i < 9; i++) {
        const rw_block *other = neighbour(blocks, x, y, i % 3 - 1, i / 3 - 1);
        if (other && other->edges & columns[i % 3] & rows[i / 3]) {
            return true;
        }
    }
    return false;
}

// Twice the level of each pixel.
static rw_int4 middle_of(const rw_block *block, uint32_t channel) {
    return __builtin_convertvector(block->low[channel], rw_int4) +
           __builtin_convertvector(block->high[channel], rw_int4);
}

// The largest second difference, across or up. At the picture's rim there is none.
static int32_t bend_of(const rw_blocks *blocks, uint32_t x, uint32_t y) {
    const rw_block *own = rw_block_at(blocks, x, y);
    const rw_block *sides[] = {neighbour(blocks, x, y, -1, 0), neighbour(blocks, x, y, 1, 0),
                               neighbour(blocks, x, y, 0, -1), neighbour(blocks, x, y, 0, 1)};
    rw_int4 most = {0};
    for (uint32_t channel = 0; channel <= RW_IR_ALPHA; channel++) {
        rw_int4 middle = middle_of(own, channel);
        rw_int4 around[4];
        for (uint32_t i = 0; i < 4; i++) {
            around[i] = middle_of(sides[i] ? sides[i] : own, channel);
        }
        const rw_int4 bends[] = {
            __builtin_shufflevector(around[0], around[1], 1, 4, 3, 6) +
                __builtin_shufflevector(middle, middle, 1, 0, 3, 2) - 2 * middle,
            __builtin_shufflevector(around[2], around[3], 2, 3, 4, 5) +
                __builtin_shufflevector(middle, middle, 2, 3, 0, 1) - 2 * middle};
        for (uint32_t i = 0; i < 2; i++) {
            most = choose(bends[i] > most, bends[i], choose(-bends[i] > most, -bends[i], most));
        }
    }
    return MAX(MAX(most[0], most[1]), MAX(most[2], most[3])) / 2;
}

// The error of a mean falls with the root of the samples, and is gone once it has them all.
static uint32_t samples_for(uint32_t spread, uint32_t taken, uint32_t most) {
    uint32_t count = taken;
    while (count < most &&
           (double)spread * spread * (most - count) > QUIET * QUIET * count * most) {
        count *= 2;
    }
    return MIN(count, most);
}

uint32_t rw_samples_wanted(const rw_blocks *blocks, uint32_t x, uint32_t y, bool is_after_first) {
    const rw_block *block = rw_block_at(blocks, x, y);
    uint32_t at_edge = MIN(SAMPLES_AT_EDGE, blocks->samples);
    uint32_t wanted = samples_for(block->spread, block->taken, blocks->samples);
    if (wanted < at_edge && touches_edge(blocks, x, y)) {
        return at_edge;
    }
    if (wanted < at_edge && is_after_first) {
        uint32_t bend = (uint32_t)bend_of(blocks, x, y);
        wanted = bend > (uint32_t)BEND
                     ? MIN(samples_for(bend / 2, MAX(wanted, 4), blocks->samples), at_edge)
                     : wanted;
    }
    return wanted;
}
