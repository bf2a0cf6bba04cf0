// How a texture lies in memory, and how it is sampled. The host and the generated code share this.
#ifndef RW_BASE_TEXTURE_H
#define RW_BASE_TEXTURE_H

#include "base/budget.h"
#include "raywalk/render.h"

#include <string.h>

enum {
    RW_CHANNEL_COUNT = 16, // of a pass
    RW_NO_CHANNEL = RW_CHANNEL_COUNT,
    RW_SITE_CHANNEL_COUNT = 4 // that Shadertoy has
};

// A sampler that is a uniform, and where it reads.
typedef struct rw_named_channel {
    const char *name; // for an element of an array, with its index
    uint32_t channel;
    bool needs_mesh; // only a host that draws a model can fill it
} rw_named_channel;

typedef RW_LIST(rw_named_channel) rw_named_channels;

// The channel that a name's last digit gives it, from 0 to 3, or RW_NO_CHANNEL.
static inline uint32_t rw_channel_in_name(const char *name) {
    uint32_t digit = (uint32_t)(name[strlen(name) - 1] - '0');
    return digit < RW_SITE_CHANNEL_COUNT ? digit : RW_NO_CHANNEL;
}

enum {
    RW_CUBE_FACES = 6
};

typedef struct rw_texel {
    float channels[4];
} rw_texel;

static inline rw_colour rw_colour_of_pixel(rw_pixel pixel) {
    return (rw_colour){(float)pixel.red / UINT8_MAX, (float)pixel.green / UINT8_MAX,
                       (float)pixel.blue / UINT8_MAX, (float)pixel.alpha / UINT8_MAX};
}

static inline uint8_t rw_byte_of(float value) {
    float within = value < 1 ? value : 1;
    float raised = within * UINT8_MAX + 0.5F;
    return value > 0 ? (uint8_t)raised : 0;
}

static inline rw_pixel rw_pixel_of_colour(rw_colour colour) {
    return (rw_pixel){rw_byte_of(colour.red), rw_byte_of(colour.green), rw_byte_of(colour.blue),
                      rw_byte_of(colour.alpha)};
}

typedef enum rw_texture_kind {
    RW_TEXTURE_NONE,
    RW_TEXTURE_2D,
    RW_TEXTURE_CUBE,
    RW_TEXTURE_3D
} rw_texture_kind;

// Levels follow each other, and in a level the layers, rows and texels. A texel is four bytes in
// one word, or four floats. A cube's layers are its faces, each with a border of one texel from its
// neighbours, so that filtering across an edge needs no special case.
typedef struct rw_texture_shape {
    rw_texture_kind kind;
    bool is_float;
    uint32_t width, height, depth;
    bool has_levels;
} rw_texture_shape;

typedef struct rw_level {
    uint32_t width, height, depth; // without borders
    size_t first;                  // the texel at 0, 0, 0
    size_t row, layer;             // in texels
    size_t end;
} rw_level;

uint32_t rw_level_count(const rw_texture_shape *shape);
rw_level rw_level_of(const rw_texture_shape *shape, uint32_t level);
size_t rw_texture_words(const rw_texture_shape *shape);

typedef struct rw_texture {
    rw_texture_shape shape;
    union { // NULL if only a GPU has it
        struct rw_pixel *bytes;
        rw_texel *floats;
    };
    struct rw_gpu_image *image;
} rw_texture;

// Zeroed. Gives NULL, and says how much is needed, if the memory cannot be had.
rw_texture *rw_texture_create(rw_arena *arena, rw_budget *budget, rw_texture_shape shape,
                              const char *name, rw_log *log);
// Whether a caller's picture can be a texture.
bool rw_is_usable_picture(const rw_picture *picture);
// Makes the smaller levels and a cube's borders from the first level.
void rw_texture_complete(rw_texture *texture);
// The direction through a point of a cube's face, whose u and v go from -1 to 1.
rw_vector rw_cube_direction(uint32_t face, double u, double v);

typedef enum rw_filter {
    RW_FILTER_NEAREST,
    RW_FILTER_LINEAR,
    RW_FILTER_MIPMAP
} rw_filter;

typedef struct rw_sampler {
    rw_filter filter;
    bool repeats;
    bool mirrors;   // in place of clamping
    bool is_opaque; // its alpha is always 1
    bool is_exact;  // on the CPU, its weights are not rounded to eight bits
    // A filter that blends may still take the nearest texel where the texture is magnified, or
    // where it is minified, and the nearest level.
    bool snaps_near, snaps_far, snaps_level;
} rw_sampler;

// What the values in a pass's texture are rounded to.
typedef enum rw_precision {
    RW_PRECISION_FLOAT,
    RW_PRECISION_HALF,
    RW_PRECISION_BYTE
} rw_precision;

// What does the work of sampling.
typedef enum rw_sampling {
    RW_SAMPLING_GATHER,
    RW_SAMPLING_UNIT,
    RW_SAMPLING_BYTE_UNIT // a texture unit that cannot filter 32-bit floats
} rw_sampling;

typedef struct rw_channel {
    rw_texture_shape shape;
    rw_sampler sampler;
} rw_channel;

// On a GPU, a cube of floats holds halves, which every unit filters.
static inline bool rw_unit_blends(rw_sampling sampling, const rw_channel *channel) {
    return sampling == RW_SAMPLING_UNIT ||
           (sampling == RW_SAMPLING_BYTE_UNIT &&
            (!channel->shape.is_float || channel->shape.kind == RW_TEXTURE_CUBE ||
             channel->sampler.filter == RW_FILTER_NEAREST));
}

#endif
