// What the renderer asks of a device: to compile modules, to keep textures, and to run a module
// over a picture or over arrays.
#ifndef RW_ENGINE_ENGINE_H
#define RW_ENGINE_ENGINE_H

#include "engine/kernel.h"
#include "ir/stages.h"
#include "raywalk/render.h"

#include <math.h>

// A compiled module. Each engine has its own kind, which starts with this.
typedef struct rw_pipeline {
    rw_device device;  // with what was chosen for this pass
    size_t stack_size; // that a thread of the processor needs to run it
} rw_pipeline;

// What becomes of the colours that are drawn into rows.
typedef struct rw_finish {
    rw_values values;
    bool keeps_alpha;
} rw_finish;

// Samples are averaged in linear light, each weighted by its alpha and this. So an edge takes no
// colour from what is clear, and yet a pixel that is all clear has one.
#define RW_LEAST_WEIGHT 0x1p-20F

enum {
    // A drawing that has only some of the samples may have this many pixels.
    RW_MOST_AVERAGED_PIXELS = 1 << 21,
    RW_MOST_LENT = 40
};

static inline size_t rw_pixel_words(rw_values values) {
    return values == RW_VALUES_BYTES ? 1 : 4;
}

static inline rw_word *rw_words_of_rows(rw_rows rows) {
    return rows.colours ? (rw_word *)rows.colours : (rw_word *)rows.pixels;
}

static inline rw_rows rw_rows_in(rw_word *words, rw_values values, uint32_t first, uint32_t count) {
    bool are_bytes = values == RW_VALUES_BYTES;
    return (rw_rows){are_bytes ? (rw_pixel *)words : NULL, are_bytes ? NULL : (rw_colour *)words,
                     first, count};
}

typedef struct rw_pipeline_desc {
    rw_ir_module *module; // lowered for the engine's target
    const char *name;     // of the shader, for messages
    const rw_channel *channels;
    bool has_target;  // it draws into a texture
    bool takes_spots; // and no whole drawings
    rw_precision precision;
    double invocations; // that are expected, over all frames and samples
} rw_pipeline_desc;

typedef struct rw_drawing {
    rw_pipeline *pipeline;
    const rw_word *uniforms;
    const rw_texture *textures[RW_CHANNEL_COUNT];
    uint32_t width, height, samples;
    // It takes the samples from the first up to the end. The engine keeps their means for the next
    // drawing, and fills the rows after the last.
    uint32_t first_sample, end_sample;
    bool tracks_alpha;
    bool is_uneven; // a few pixels take far longer than the rest, so short slices would waste a GPU

    // It goes to the first of these that is set.
    rw_texture *target;
    rw_texel *floats; // from the bottom row up
    rw_rows rows;     // which also say what part is drawn

    uint32_t face;             // of the target
    const rw_texture *earlier; // what a discarded pixel of the target keeps
} rw_drawing;

typedef struct rw_sample_place {
    float x, y;
} rw_sample_place;

enum {
    RW_BLOCK_PIXELS = 4
};

// Of a 2x2 block, row by row from the bottom left.
typedef struct rw_block_colours {
    _Alignas(16) rw_word outputs[RW_IR_OUTPUT_COUNT][RW_BLOCK_PIXELS];
} rw_block_colours;

// Samples of any blocks, each with the place of its bottom left pixel's sample in the picture.
typedef struct rw_spots {
    const rw_sample_place *places;
    rw_block_colours *colours;
    size_t count;
} rw_spots;

// One parameter or result, for every invocation.
typedef struct rw_column {
    rw_word *words;
    size_t stride; // from one invocation's word to the next one's
} rw_column;

// Runs of a module whose domain is arrays. It has a column for each of the entry function's
// parameters and results.
typedef struct rw_batch {
    rw_pipeline *pipeline;
    const rw_word *uniforms;
    const rw_texture *const *textures;
    size_t count;
    const rw_column *inputs, *outputs;
    // For the processor: the calling thread runs it alone, and several threads may do so at once.
    // An ordinary batch must have had the same uniforms before.
    bool is_serial;
} rw_batch;

// An invocation that passed the loop limit.
typedef struct rw_overrun {
    uint32_t x, y; // in a picture
    size_t index;  // in a batch
    rw_position loop;
} rw_overrun;

typedef struct rw_outcome {
    bool is_stuck;
    rw_overrun overrun;   // which pixel it is does not depend on how the work was shared out
    bool has_alpha;       // whether any pixel's is above 0
    uint32_t slice_count; // that a GPU took
} rw_outcome;

typedef struct rw_engine rw_engine;

// Whatever it makes lives as long as it does. A call that fails says why in the log.
struct rw_engine {
    rw_device_kind kind;
    rw_sampling sampling;
    rw_finish finish;
    rw_ir_options options;
    rw_ir_target target;
    bool takes_raw_ir;
    bool compiles_at_once; // several threads may be in `compile`
    uint64_t loop_limit;
    // Its own part of the renderer's. Once that is cancelled, a drawing may leave the rest undone.
    rw_budget *budget;

    // For rw_ir_options, in a job of this size. NULL if no work is to be saved unless it is asked
    // for.
    double (*payback)(const rw_engine *engine, double invocations);
    rw_pipeline *(*compile)(rw_engine *engine, const rw_pipeline_desc *desc, rw_log *log);

    // Gives a texture that has only its shape the memory to be drawn into, all zero.
    bool (*allocate)(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log);
    // Makes what the host has put in a texture visible to the passes. NULL if it always is.
    bool (*upload)(rw_engine *engine, rw_texture *texture, const char *name, rw_log *log);
    bool (*clear)(rw_engine *engine, rw_texture *texture, rw_log *log);
    // Makes the rest of a texture from the first level, once that is drawn.
    bool (*complete)(rw_engine *engine, rw_texture *texture, rw_log *log);

    // Passing the loop limit is no failure in these three, but an outcome.
    bool (*run)(rw_engine *engine, const rw_batch *batch, rw_outcome *outcome, rw_log *log);
    bool (*draw)(rw_engine *engine, const rw_drawing *drawing, rw_outcome *outcome, rw_log *log);
    // Of the drawing it takes only the pipeline, the uniforms and the textures.
    bool (*shade)(rw_engine *engine, const rw_drawing *drawing, rw_spots spots, rw_outcome *outcome,
                  rw_log *log);
    bool (*show)(rw_engine *engine, const rw_texture *texture, rw_rows rows, rw_log *log);

    // Memory for rows, in one of RW_MOST_LENT places. Drawing there needs no copy, and may
    // return while the pixels are still on their way; `settle`, if there is one, waits for them.
    rw_word *(*lend)(rw_engine *engine, uint32_t place, size_t count, rw_log *log);
    bool (*settle)(rw_engine *engine, uint32_t place, rw_log *log);

    void (*destroy)(rw_engine *engine);
};

// Within a pixel. Evenly spaced across, and by the golden ratio up, both about the middle of the
// pixel. They are multiples of 1/256, so that adding them to any coordinate is exact.
static inline rw_sample_place rw_place_sample(uint32_t sample, uint32_t samples) {
    const double golden = 0.6180339887498949;
    double across = (sample + 0.5) / samples;
    double up = 0.5 + (sample - (samples - 1) / 2.0) * golden;
    return (rw_sample_place){(float)floor(across * 256) / 256,
                             (float)floor((up - floor(up)) * 256) / 256};
}

#endif
