#include "render/panorama.h"

#include "base/geometry.h"
#include "base/srgb.h"
#include "media/reading.h"

enum {
    BLURS_CHANNEL = 13,
    TABLE_CHANNEL,
    PANORAMA_CHANNEL,
    BLUR_WIDTH = 64,
    BLUR_HEIGHT = 32,
    BLUR_LEVELS = 4,
    TABLE_WIDTH = 1024,
    TABLE_HEIGHT = 512,
    TABLE_CELLS = TABLE_WIDTH * TABLE_HEIGHT
};

// Rows count from the bottom here, as in a texture.
static rw_colour *texel_at(const rw_picture *picture, uint32_t x, uint32_t y) {
    return &picture->colours[(size_t)y * picture->width + x];
}

static rw_picture *new_picture(rw_sources *sources, uint32_t width, uint32_t height, rw_log *log) {
    rw_picture *picture = RW_NEW(sources->arena, rw_picture);
    *picture = (rw_picture){width, height, NULL,
                            rw_budget_allocate(sources->budget, sizeof(rw_colour) * width * height,
                                               "the panorama", log)};
    return rw_arena_adopt(sources->arena, picture->colours, g_free) ? picture : NULL;
}

// Files hold NaNs and infinities, which would spread to every pixel.
static float sound_light(float light) {
    return light > 0 ? MIN(light, 1e9F) : 0;
}

static rw_picture *read_light(rw_sources *sources, const char *path, rw_log *log) {
    g_autoptr(rw_budget) decoding = rw_budget_part(sources->budget);
    rw_picture *file = rw_load_picture(path, RW_DEPTH_FLOATS, decoding, log);
    rw_picture *light = file ? new_picture(sources, file->width, file->height, log) : NULL;
    for (size_t i = 0; light && i < (size_t)file->width * file->height; i++) {
        rw_colour own = file->colours ? file->colours[i] : rw_colour_of_pixel(file->pixels[i]);
        if (file->pixels) {
            own = (rw_colour){rw_decode_srgb(own.red), rw_decode_srgb(own.green),
                              rw_decode_srgb(own.blue), 1};
        }
        *texel_at(light, (uint32_t)(i % file->width),
                  file->height - 1 - (uint32_t)(i / file->width)) =
            (rw_colour){sound_light(own.red), sound_light(own.green), sound_light(own.blue), 1};
    }
    rw_picture_destroy(file);
    return light;
}

// The mean of the texels that touch one cell of a grid, or come within `rim` texels of it.
static rw_vector mean_of_cell(const rw_picture *light, uint32_t x, uint32_t y, uint32_t across,
                              uint32_t up, uint32_t rim) {
    uint32_t left = x * light->width / across + light->width - rim;
    uint32_t right = ((x + 1) * light->width + across - 1) / across + light->width + rim;
    uint32_t bottom = MAX(y * light->height / up, rim) - rim;
    uint32_t top = MIN(((y + 1) * light->height + up - 1) / up + rim, light->height);
    rw_vector sum = {0};
    for (uint32_t row = bottom; row < top; row++) {
        for (uint32_t column = left; column < right; column++) {
            const rw_colour *texel = texel_at(light, column % light->width, row);
            sum = rw_add(sum, (rw_vector){texel->red, texel->green, texel->blue});
        }
    }
    return rw_scale(sum, 1.0 / (right - left) / (top - bottom));
}

static double area_of_cell(uint32_t y, uint32_t across, uint32_t up) {
    return 2 * G_PI / across * (cos(G_PI * y / up) - cos(G_PI * (y + 1) / up));
}

static rw_vector direction_of(uint32_t cell) {
    uint32_t row = cell / BLUR_WIDTH;
    double around = 2 * G_PI * (cell % BLUR_WIDTH + 0.5) / BLUR_WIDTH;
    double down = G_PI * (row + 0.5) / BLUR_HEIGHT;
    return (rw_vector){sin(down) * cos(around), cos(down), sin(down) * sin(around)};
}

// Its levels are weighted by the cosine to the powers 256, 32, 4 and 1.
static void blur(const rw_picture *light, rw_picture *blurs) {
    enum {
        CELLS = BLUR_WIDTH * BLUR_HEIGHT
    };
    static const int squarings[BLUR_LEVELS] = {3, 3, 2, 0};
    g_autofree rw_vector *means = g_new(rw_vector, CELLS);
    g_autofree rw_vector *directions = g_new(rw_vector, CELLS);
    for (uint32_t i = 0; i < CELLS; i++) {
        means[i] = mean_of_cell(light, i % BLUR_WIDTH, i / BLUR_WIDTH, BLUR_WIDTH, BLUR_HEIGHT, 0);
        directions[i] = direction_of(i);
    }
    for (uint32_t i = 0; i < CELLS; i++) {
        rw_vector sums[BLUR_LEVELS] = {0};
        double weights[BLUR_LEVELS] = {0};
        for (uint32_t other = 0; other < CELLS; other++) {
            double power = rw_dot(directions[i], directions[other]);
            double area = sqrt(1 - directions[other].y * directions[other].y);
            for (int level = BLUR_LEVELS - 1; power > 1e-3 && level >= 0; level--) {
                for (int times = 0; times < squarings[level]; times++) {
                    power *= power;
                }
                sums[level] = rw_add(sums[level], rw_scale(means[other], power * area));
                weights[level] += power * area;
            }
        }
        for (uint32_t level = 0; level < BLUR_LEVELS; level++) {
            rw_vector mean = rw_scale(sums[level], 1 / weights[level]);
            blurs->colours[level * CELLS + i] =
                (rw_colour){(float)mean.x, (float)mean.y, (float)mean.z, 1};
        }
    }
}

// The cells in the order of a Z curve, so that entries that are near name cells that are near.
static rw_colour *cell_of_rank(const rw_picture *table, uint32_t rank) {
    uint32_t place[2] = {0};
    for (uint32_t bit = 0; rank >> bit; bit++) {
        place[bit % 2] |= (rank >> bit & 1) << bit / 2;
    }
    return texel_at(table, place[0], place[1]);
}

// A surface finds an even light well by itself, so only what stands out from that is counted. Gives
// the sum, with each cell's part of it in its blue.
static double weigh_cells(const rw_picture *light, rw_picture *table) {
    double mean = 0;
    for (uint32_t i = 0; i < TABLE_CELLS; i++) {
        uint32_t y = i / TABLE_WIDTH;
        rw_vector own = mean_of_cell(light, i % TABLE_WIDTH, y, TABLE_WIDTH, TABLE_HEIGHT, 1);
        table->colours[i].blue = (float)((own.x + own.y + own.z) / 3);
        mean += table->colours[i].blue * area_of_cell(y, TABLE_WIDTH, TABLE_HEIGHT) / (4 * G_PI);
    }
    double power = 0;
    for (uint32_t i = 0; i < TABLE_CELLS; i++) {
        float *own = &table->colours[i].blue;
        *own = (float)(fmax(*own - 0.5 * mean, 0) *
                       area_of_cell(i / TABLE_WIDTH, TABLE_WIDTH, TABLE_HEIGHT));
        power += *own;
    }
    return power;
}

// A cell's strength is worked out from the entries that it got, so it is exact.
static void tabulate(const rw_picture *light, rw_picture *table) {
    double power = weigh_cells(light, table);
    double passed = 0;
    uint32_t filled = 0;
    for (uint32_t rank = 0; power > 0 && rank < TABLE_CELLS; rank++) {
        rw_colour *cell = cell_of_rank(table, rank);
        uint32_t number = (uint32_t)(cell - table->colours);
        uint32_t row = number / TABLE_WIDTH;
        passed += cell->blue;
        uint32_t end = (uint32_t)fmin(round(passed / power * TABLE_CELLS), TABLE_CELLS);
        cell->blue = (float)(power * (end - filled) / TABLE_CELLS /
                             area_of_cell(row, TABLE_WIDTH, TABLE_HEIGHT));
        cell->alpha = (float)power;
        for (; filled < end; filled++) {
            table->colours[filled].red = (float)(number % TABLE_WIDTH);
            table->colours[filled].green = (float)row;
        }
    }
}

static void put_on_channel(rw_project *project, uint32_t channel, const rw_picture *picture) {
    rw_binding *binding = RW_NEW(project->sources.arena, rw_binding);
    *binding = (rw_binding){.channel = channel, .picture = picture};
    project->passes[RW_PASS_IMAGE].inputs[channel] = (rw_input){
        .kind = RW_INPUT_PICTURE,
        .binding = binding,
        .sampler = {.filter = channel == TABLE_CHANNEL ? RW_FILTER_NEAREST : RW_FILTER_LINEAR,
                    .repeats = true,
                    .is_exact = true}};
}

bool rw_add_panorama(rw_project *project, const char *path, rw_log *log) {
    rw_sources *sources = &project->sources;
    if (project->passes[RW_PASS_IMAGE].inputs[BLURS_CHANNEL].kind) {
        rw_log_error(log, RW_CODE_LIMIT, project->name,
                     "with a panorama, a scene can have only %d textures", BLURS_CHANNEL);
        return false;
    }
    rw_picture *light = read_light(sources, path, log);
    rw_picture *blurs =
        light ? new_picture(sources, BLUR_WIDTH, BLUR_HEIGHT * BLUR_LEVELS, log) : NULL;
    rw_picture *table = blurs ? new_picture(sources, TABLE_WIDTH, TABLE_HEIGHT, log) : NULL;
    if (!table) {
        return false;
    }
    if (light->width != 2 * light->height) {
        rw_log_note(log, RW_CODE_BAD_MEDIA, path,
                    "a panorama is twice as wide as it is high, so this one of %ux%u is stretched",
                    light->width, light->height);
    }
    blur(light, blurs);
    tabulate(light, table);
    put_on_channel(project, BLURS_CHANNEL, blurs);
    put_on_channel(project, TABLE_CHANNEL, table);
    put_on_channel(project, PANORAMA_CHANNEL, light);
    return true;
}
