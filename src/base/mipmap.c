// Fills in what follows from a texture's first level.
#include "base/geometry.h"
#include "base/texture.h"

// For each face: the direction of its middle, of u and of v.
static const rw_vector face_axes[RW_CUBE_FACES][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

rw_vector rw_cube_direction(uint32_t face, double u, double v) {
    return rw_add(face_axes[face][0],
                  rw_add(rw_scale(face_axes[face][1], u), rw_scale(face_axes[face][2], v)));
}

static void add_texel(const rw_texture *texture, size_t index, float weight, rw_texel *sum) {
    for (size_t i = 0; i < G_N_ELEMENTS(sum->channels); i++) {
        sum->channels[i] +=
            weight * (texture->shape.is_float
                          ? texture->floats[index].channels[i]
                          : (float)((const uint8_t *)texture->bytes)[4 * index + i]);
    }
}

static void put_texel(rw_texture *texture, size_t index, const rw_texel *value) {
    for (size_t i = 0; i < G_N_ELEMENTS(value->channels); i++) {
        if (texture->shape.is_float) {
            texture->floats[index].channels[i] = value->channels[i];
        } else {
            ((uint8_t *)texture->bytes)[4 * index + i] = (uint8_t)lrintf(value->channels[i]);
        }
    }
}

// The two texels of a larger level around the middle of one of a smaller, as drivers take them.
typedef struct {
    size_t first;
    float weights[2];
} taps;

static taps taps_for(uint32_t at, uint32_t smaller, uint32_t larger) {
    float place = ((float)at + 0.5F) * (float)larger / (float)smaller - 0.5F;
    size_t first = (size_t)place;
    return (taps){first,
                  {1 - (place - (float)first), larger == smaller ? 0 : place - (float)first}};
}

static void shrink_row(rw_texture *texture, const rw_level *from, const rw_level *to, uint32_t y,
                       uint32_t z) {
    taps rows = taps_for(y, to->height, from->height);
    taps layers =
        to->depth == from->depth ? (taps){z, {1, 0}} : taps_for(z, to->depth, from->depth);
    for (uint32_t x = 0; x < to->width; x++) {
        taps columns = taps_for(x, to->width, from->width);
        rw_texel sum = {0};
        for (size_t corner = 0; corner < (layers.weights[1] > 0 ? 8U : 4U); corner++) {
            float weight = columns.weights[corner & 1] * rows.weights[corner >> 1 & 1] *
                           layers.weights[corner >> 2];
            if (weight > 0) {
                add_texel(texture,
                          from->first + (layers.first + (corner >> 2)) * from->layer +
                              (rows.first + (corner >> 1 & 1)) * from->row + columns.first +
                              (corner & 1),
                          weight, &sum);
            }
        }
        put_texel(texture, to->first + z * to->layer + y * to->row + x, &sum);
    }
}

static size_t texel_towards(const rw_level *level, rw_vector direction) {
    size_t face = 0;
    for (size_t other = 1; other < RW_CUBE_FACES; other++) {
        face = rw_dot(direction, face_axes[other][0]) > rw_dot(direction, face_axes[face][0])
                   ? other
                   : face;
    }
    size_t at[2];
    for (size_t axis = 0; axis < 2; axis++) {
        double share = 0.5 + 0.5 * rw_dot(direction, face_axes[face][1 + axis]) /
                                 rw_dot(direction, face_axes[face][0]);
        at[axis] = MIN((size_t)(share * level->width), level->width - 1);
    }
    return level->first + face * level->layer + at[1] * level->row + at[0];
}

// A border texel is the one just over the edge. At a corner, it is the mean of the three there.
static void fill_border(rw_texture *texture, const rw_level *level, uint32_t face, int64_t x,
                        int64_t y) {
    const double over = 1 + 1e-6;
    double side = level->width;
    double u = (2 * CLAMP((double)x, 0, side - 1) + 1) / side - 1;
    double v = (2 * CLAMP((double)y, 0, side - 1) + 1) / side - 1;
    bool is_beside = x < 0 || x == level->width;
    bool is_above = y < 0 || y == level->width;
    float weight = is_beside && is_above ? 1.0F / 3 : 1;
    rw_texel sum = {0};
    if (is_beside) {
        add_texel(texture, texel_towards(level, rw_cube_direction(face, x < 0 ? -over : over, v)),
                  weight, &sum);
    }
    if (is_above) {
        add_texel(texture, texel_towards(level, rw_cube_direction(face, u, y < 0 ? -over : over)),
                  weight, &sum);
    }
    if (is_beside && is_above) {
        add_texel(texture, texel_towards(level, rw_cube_direction(face, u, v)), weight, &sum);
    }
    put_texel(texture,
              (size_t)((int64_t)(level->first + face * level->layer) + y * (int64_t)level->row + x),
              &sum);
}

static void fill_borders(rw_texture *texture, const rw_level *level) {
    int64_t side = level->width;
    for (uint32_t face = 0; face < RW_CUBE_FACES; face++) {
        for (int64_t y = -1; y <= side; y++) {
            for (int64_t x = -1; x <= side; x += y < 0 || y == side ? 1 : side + 1) {
                fill_border(texture, level, face, x, y);
            }
        }
    }
}

void rw_texture_complete(rw_texture *texture) {
    rw_level larger = {0};
    for (uint32_t number = 0; number < rw_level_count(&texture->shape); number++) {
        rw_level level = rw_level_of(&texture->shape, number);
        for (uint32_t row = 0; number > 0 && row < level.height * level.depth; row++) {
            shrink_row(texture, &larger, &level, row % level.height, row / level.height);
        }
        if (texture->shape.kind == RW_TEXTURE_CUBE) {
            fill_borders(texture, &level);
        }
        larger = level;
    }
}
