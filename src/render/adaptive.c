// Samples are taken in rounds. The device shades what is listed, and the host keeps the sums and
// decides, so every device takes the same samples of the same picture.
#include "render/adaptive.h"

#include "cpu/colour.h"
#include "render/blocks.h"

#include <stdatomic.h>

enum {
    // A round looks one block further, so the last must not see past the apron.
    ROUNDS = RW_ADAPTIVE_APRON / 2,
    FIRST_SAMPLES = 2,
    MOST_SPOTS = 1 << 16,
    // Blocks are listed in squares, so that those of a packet lie together.
    SQUARE = 4,
    BLOCKS_IN_PART = 256
};

typedef struct {
    uint16_t x, y;
    uint32_t first_spot; // in the list; of a block that is due, its first turn
} entry;

typedef struct sampler sampler;
typedef void part_of_work(sampler *state, size_t part);

struct sampler {
    rw_shared_work shared;
    part_of_work *work;
    const rw_exposer *exposer;
    const rw_renderer_desc *settings;
    rw_thread_pool *pool;
    rw_rows rows;
    uint32_t bottom, top; // of those, from the bottom of the picture
    rw_blocks blocks;
    uint32_t round, first_samples;
    uint8_t *news,
        *dues; // by block, with a rim: whether it took samples in the last round, and in this
    rw_sample_place *offsets; // by sample

    entry *due; // the blocks that take samples in this round
    size_t due_count;
    entry *listed; // those whose spots are in the list, and then its end
    size_t listed_count;
    uint32_t moment; // the sample that they all take, if each has a moment of its own
    rw_sample_place *places;
    rw_block_colours *colours;
    atomic_bool has_alpha;
};

static void run_part(rw_shared_work *shared, size_t part) {
    sampler *state = (sampler *)shared;
    state->work(state, part);
}

static void share_out(sampler *state, part_of_work *work, size_t count) {
    state->work = work;
    state->shared.run = run_part;
    state->shared.count = count;
    rw_thread_pool_share(state->pool, &state->shared);
}

// The rows of blocks that can still bear on those that are drawn.
static bool still_matters(const sampler *state, uint32_t y) {
    uint32_t reach = ROUNDS - 1 - state->round;
    return y + reach >= state->bottom / 2 && y <= (state->top - 1) / 2 + reach;
}

static bool is_near_news(const rw_blocks *blocks, const uint8_t *news, uint32_t x, uint32_t y) {
    size_t row = blocks->across + (size_t)2;
    const uint8_t *corner = news + (y - blocks->first_row) * row + x;
    uint8_t any = 0;
    for (size_t i = 0; i < 3; i++) {
        any |= corner[i * row] | corner[i * row + 1] | corner[i * row + 2];
    }
    return any;
}

static void decide_row(sampler *state, size_t part) {
    const rw_blocks *blocks = &state->blocks;
    uint32_t y = blocks->first_row + (uint32_t)part;
    for (uint32_t x = 0; x < blocks->across; x++) {
        bool is_due = false;
        if (still_matters(state, y) &&
            (state->round == 0 || is_near_news(blocks, state->news, x, y))) {
            rw_block *block = rw_block_at(blocks, x, y);
            if (state->round == 0) {
                *block = (rw_block){.wanted = state->first_samples};
            } else {
                block->wanted = rw_samples_wanted(blocks, x, y, state->round == 1);
            }
            is_due = block->wanted > block->taken;
        }
        state->dues[(part + 1) * (blocks->across + 2) + x + 1] = is_due;
    }
}

static void list_due(sampler *state) {
    const rw_blocks *blocks = &state->blocks;
    uint32_t height = blocks->end_row - blocks->first_row;
    share_out(state, decide_row, height);
    uint8_t *decided = state->dues;
    state->dues = state->news;
    state->news = decided;
    state->due_count = 0;
    for (uint32_t bottom = 0; bottom < height; bottom += SQUARE) {
        for (uint32_t left = 0; left < blocks->across; left += SQUARE) {
            for (uint32_t i = 0; i < SQUARE * SQUARE; i++) {
                uint32_t x = left + (i & 1) + (i >> 1 & 2);
                uint32_t y = bottom + (i >> 1 & 1) + (i >> 2 & 2);
                if (x < blocks->across && y < height &&
                    decided[(y + (size_t)1) * (blocks->across + 2) + x + 1]) {
                    state->due[state->due_count++] =
                        (entry){(uint16_t)x, (uint16_t)(blocks->first_row + y), 0};
                }
            }
        }
    }
}

#define EACH_LISTED(name, state, part)                                                             \
    for (const entry *(name) = (state)->listed + (part) * BLOCKS_IN_PART;                          \
         (name) < (state)->listed + MIN(((part) + 1) * BLOCKS_IN_PART, (state)->listed_count);     \
         (name)++)

static void place_spots(sampler *state, size_t part) {
    EACH_LISTED (at, state, part) {
        uint32_t turn = rw_block_at(&state->blocks, at->x, at->y)->taken;
        for (uint32_t spot = at->first_spot; spot < at[1].first_spot; spot++, turn++) {
            rw_sample_place offset =
                state->offsets[state->settings->shutter > 0
                                   ? state->moment
                                   : rw_sample_of_turn(&state->blocks, at->x, at->y, turn)];
            state->places[spot] =
                (rw_sample_place){(float)(2 * at->x) + offset.x, (float)(2 * at->y) + offset.y};
        }
    }
}

static void keep_block(const sampler *state, const entry *at, const rw_block_colours *colours,
                       rw_finish finish) {
    size_t width = state->settings->width;
    for (uint32_t pixel = 0; pixel < RW_BLOCK_PIXELS; pixel++) {
        uint32_t x = 2U * at->x + pixel % 2;
        uint32_t y = 2U * at->y + pixel / 2;
        if (x < width && y >= state->bottom && y < state->top) {
            const rw_texel texel = {{colours->outputs[0][pixel].f, colours->outputs[1][pixel].f,
                                     colours->outputs[2][pixel].f, colours->outputs[3][pixel].f}};
            rw_finish_texels(&texel, 1, finish,
                             rw_words_of_rows(state->rows) + ((state->top - 1 - y) * width + x) *
                                                                 rw_pixel_words(finish.values));
        }
    }
}

static void gather_spots(sampler *state, size_t part) {
    rw_finish finish = state->exposer->renderer->graph.engine->finish;
    bool has_alpha = false;
    EACH_LISTED (at, state, part) {
        rw_block *block = rw_block_at(&state->blocks, at->x, at->y);
        for (uint32_t spot = at->first_spot; spot < at[1].first_spot; spot++) {
            rw_block_colours *colours = &state->colours[spot];
            const rw_word *alpha = colours->outputs[RW_IR_ALPHA];
            has_alpha |= alpha[0].f > 0 || alpha[1].f > 0 || alpha[2].f > 0 || alpha[3].f > 0;
            rw_take_sample(block, colours, finish, block->taken + 1 == block->wanted);
            if (block->taken == block->wanted) {
                keep_block(state, at, colours, finish);
            }
        }
    }
    if (has_alpha) {
        state->has_alpha = true;
    }
}

static bool shade_listed(sampler *state, const rw_drawing *drawing, rw_log *log) {
    size_t parts = (state->listed_count + BLOCKS_IN_PART - 1) / BLOCKS_IN_PART;
    share_out(state, place_spots, parts);
    const rw_spots spots = {state->places, state->colours,
                            state->listed[state->listed_count].first_spot};
    if (!rw_graph_shade(&state->exposer->renderer->graph, drawing, spots, log)) {
        return false;
    }
    share_out(state, gather_spots, parts);
    state->listed_count = 0;
    state->listed[0].first_spot = 0;
    return true;
}

// With a shutter, a block's samples come in the order of their moments, and `taken` only counts.
static uint32_t spots_due(const sampler *state, const entry *at) {
    const rw_block *block = rw_block_at(&state->blocks, at->x, at->y);
    if (state->settings->shutter == 0) {
        return block->wanted - block->taken;
    }
    uint32_t turn = rw_turn_of_sample(&state->blocks, at->x, at->y, state->moment);
    return turn >= at->first_spot && turn < block->wanted;
}

static bool shade_due(sampler *state, rw_log *log) {
    rw_drawing drawing = {0};
    for (size_t i = 0; i < state->due_count; i++) {
        uint32_t count = spots_due(state, &state->due[i]);
        if (!count) {
            continue;
        }
        if ((!drawing.pipeline &&
             !state->exposer->prepare(state->exposer, state->moment, &drawing, log)) ||
            (state->listed[state->listed_count].first_spot + count > MOST_SPOTS &&
             !shade_listed(state, &drawing, log))) {
            return false;
        }
        entry *next = &state->listed[state->listed_count++];
        *next = (entry){state->due[i].x, state->due[i].y, next->first_spot};
        next[1].first_spot = next->first_spot + count;
    }
    return !state->listed_count || shade_listed(state, &drawing, log);
}

static bool run_rounds(sampler *state, rw_log *log) {
    uint32_t moments = state->settings->shutter > 0 ? state->blocks.samples : 1;
    for (; state->round < ROUNDS; state->round++) {
        list_due(state);
        for (size_t i = 0; moments > 1 && i < state->due_count; i++) {
            state->due[i].first_spot =
                rw_block_at(&state->blocks, state->due[i].x, state->due[i].y)->taken;
        }
        for (state->moment = 0; state->due_count && state->moment < moments; state->moment++) {
            if (!shade_due(state, log)) {
                return false;
            }
        }
        if (!state->due_count) {
            break;
        }
    }
    return true;
}

// It is kept from one drawing to the next, since fresh pages cost as much as a light shader.
static uint8_t *reserve(rw_renderer *renderer, size_t size, rw_log *log) {
    rw_adaptive_memory *memory = &renderer->adaptive;
    if (memory->size < size) {
        g_free(memory->bytes);
        rw_budget_give_back(renderer->graph.budget, memory->size);
        memory->bytes = rw_budget_allocate(renderer->graph.budget, size, "the samples so far", log);
        memory->size = memory->bytes ? size : 0;
    }
    memory->pool = memory->pool ? memory->pool : rw_thread_pool_create(renderer->settings.threads);
    return memory->bytes;
}

bool rw_draw_adaptively(const rw_exposer *exposer, rw_rows rows, bool *has_alpha, rw_log *log) {
    rw_renderer *renderer = exposer->renderer;
    const rw_renderer_desc *settings = &renderer->settings;
    uint32_t top = settings->height - rows.first;
    uint32_t bottom = top - rows.count;
    // Buffers would be drawn again for each moment of each round.
    bool takes_all =
        settings->shutter > 0 && renderer->graph.order.count && !renderer->graph.has_feedback;
    sampler state = {
        .exposer = exposer,
        .settings = settings,
        .rows = rows,
        .bottom = bottom,
        .top = top,
        .first_samples = takes_all ? settings->samples : MIN(FIRST_SAMPLES, settings->samples),
        .blocks = {.across = (settings->width + 1) / 2,
                   .first_row = bottom / 2 - MIN(bottom / 2, ROUNDS - 1),
                   .end_row = MIN((top + 1) / 2 + ROUNDS - 1, (settings->height + 1) / 2),
                   .samples = settings->samples}};
    size_t height = state.blocks.end_row - state.blocks.first_row;
    size_t count = height * state.blocks.across;
    size_t spots = MIN(count * settings->samples, MOST_SPOTS);
    size_t flags = (height + 2) * (state.blocks.across + 2);
    uint8_t *memory =
        reserve(renderer,
                count * (sizeof(rw_block) + sizeof(entry)) +
                    spots * (sizeof(rw_block_colours) + sizeof(rw_sample_place) + sizeof(entry)) +
                    sizeof(entry),
                log);
    if (!memory) {
        return false;
    }
    g_autofree uint8_t *marks = g_new0(uint8_t, 2 * flags);
    g_autofree rw_sample_place *offsets = g_new(rw_sample_place, settings->samples);
    for (uint32_t i = 0; i < settings->samples; i++) {
        offsets[i] = rw_place_sample(i, settings->samples);
    }
    state.blocks.all = (rw_block *)memory;
    state.colours = (rw_block_colours *)(state.blocks.all + count);
    state.places = (rw_sample_place *)(state.colours + spots);
    state.due = (entry *)(state.places + spots);
    state.listed = state.due + count;
    state.listed[0].first_spot = 0;
    state.news = marks;
    state.dues = marks + flags;
    state.offsets = offsets;
    state.pool = renderer->adaptive.pool;
    rw_choose_order(&state.blocks);
    bool is_drawn = run_rounds(&state, log);
    *has_alpha |= state.has_alpha;
    return is_drawn;
}
