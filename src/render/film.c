#include "render/film.h"

#include "base/srgb.h"
#include "cpu/colour.h"
#include "media/denoise.h"

#include <string.h>

enum {
    SIDE = 4, // of a patch
    PATCH_BLOCKS = 4,
    MOST_LISTED = 1 << 17,
    // A longer run keeps the lanes of a packet busier, and a shorter one can stop sooner.
    LONGEST_RUN = 64,
    FIRST_GPU_RUN = 2,
    PIXELS_THAT_FILL_A_GPU = 1 << 17,
    SHORTEST_ADAPTIVE_RUN = 16,
    SAMPLES_BEFORE_JUDGING = 64,
    MOMENTS = 64,
    GUIDE_SAMPLES = 32
};

// The error that a clean patch may have, in levels of 255.
#define CLEAN 0.8F

typedef struct {
    rw_texel sums[2][SIDE * SIDE]; // by half, and row by row from the bottom left
    uint32_t taken, runs;
    uint32_t first_half; // how many of the samples are in it
    bool is_clean;
} patch;

struct rw_film {
    rw_shared_work shared;
    void (*work)(rw_film *film, size_t part);
    rw_renderer *renderer;
    rw_thread_pool *pool;
    rw_denoiser *denoiser;
    uint32_t longest_run; // that keeps within the loop limit
    uint32_t piece;       // the most that is taken at once, which is no longer than that

    // What is kept, and of which frame.
    rw_arena *arena; // NULL if nothing is
    rw_budget *budget;
    rw_frame frame;
    rw_camera camera;
    uint32_t across, first_row, end_row; // in patches, from the bottom
    patch *patches;
    rw_picture denoised;

    // The work in hand.
    uint32_t *listed;
    size_t listed_count;
    rw_sample_place *places;
    rw_block_colours *colours;
    uint32_t run; // its length
    rw_rows rows;
    atomic_bool has_alpha;
};

static void run_part(rw_shared_work *shared, size_t part) {
    rw_film *film = (rw_film *)shared;
    film->work(film, part);
}

static void share_out(rw_film *film, void (*work)(rw_film *film, size_t part), size_t count) {
    film->work = work;
    film->shared.run = run_part;
    film->shared.count = count;
    rw_thread_pool_share(film->pool, &film->shared);
}

void rw_film_clear(rw_film *film) {
    if (film) {
        g_clear_pointer(&film->arena, rw_arena_destroy);
    }
}

rw_film *rw_film_create(rw_renderer *renderer, rw_log *log) {
    const rw_renderer_desc *settings = &renderer->settings;
    rw_arena *arena = renderer->arena;
    rw_film *film = rw_arena_adopt(arena, RW_NEW(arena, rw_film), (GDestroyNotify)rw_film_clear);
    film->renderer = renderer;
    film->longest_run = LONGEST_RUN;
    film->piece = renderer->graph.engine->kind == RW_DEVICE_GPU ? FIRST_GPU_RUN : LONGEST_RUN;
    film->pool = rw_arena_adopt(arena, rw_thread_pool_create(settings->threads),
                                (GDestroyNotify)rw_thread_pool_destroy);
    if (!rw_is_denoised(settings)) {
        return film;
    }
    film->denoiser = rw_denoiser_open(arena, settings->threads, renderer->graph.budget, log);
    return film->denoiser ? film : NULL;
}

#define TAKE(film, pointer, count, log)                                                            \
    ((pointer) = rw_arena_adopt((film)->arena,                                                     \
                                rw_budget_allocate((film)->budget, sizeof *(pointer) * (count),    \
                                                   "the samples so far", log),                     \
                                g_free))

static bool is_kept_whole(const rw_film *film) {
    return film->denoiser || film->renderer->settings.keeps_samples;
}

// Makes room for some rows of patches, unless it keeps the whole of this frame already.
static bool load(rw_film *film, const rw_frame *step, uint32_t first_row, uint32_t end_row,
                 rw_log *log) {
    rw_renderer *renderer = film->renderer;
    rw_camera camera = rw_stage_camera(&renderer->stage, step);
    if (film->arena && is_kept_whole(film) && rw_is_same_frame(step, &film->frame) &&
        rw_is_same_view(&camera, &film->camera)) {
        return true;
    }
    rw_film_clear(film);
    film->arena = rw_arena_create();
    film->budget = rw_budget_part_in(film->arena, renderer->graph.budget);
    film->frame = *step;
    film->camera = camera;
    film->across = (renderer->settings.width + SIDE - 1) / SIDE;
    film->first_row = is_kept_whole(film) ? 0 : first_row;
    film->end_row = is_kept_whole(film) ? (renderer->settings.height + SIDE - 1) / SIDE : end_row;
    film->denoised = (rw_picture){0};
    size_t count = (size_t)film->across * (film->end_row - film->first_row);
    size_t listed = MIN(count, MOST_LISTED);
    return TAKE(film, film->patches, count, log) && TAKE(film, film->listed, listed, log) &&
           TAKE(film, film->places, listed * PATCH_BLOCKS, log) &&
           TAKE(film, film->colours, listed * PATCH_BLOCKS, log);
}

enum {
    PATCHES_IN_PART = 256
};

#define EACH_LISTED(name, film, part)                                                              \
    for (size_t(name) = (part) * PATCHES_IN_PART;                                                  \
         (name) < MIN(((part) + 1) * PATCHES_IN_PART, (film)->listed_count); (name)++)

static size_t count_parts(const rw_film *film) {
    return (film->listed_count + PATCHES_IN_PART - 1) / PATCHES_IN_PART;
}

static void add_run(rw_film *film, size_t part) {
    EACH_LISTED (i, film, part) {
        patch *own = &film->patches[film->listed[i]];
        for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
            uint32_t x = pixel % SIDE;
            uint32_t y = pixel / SIDE;
            const rw_block_colours *block = &film->colours[i * PATCH_BLOCKS + (y & 2) + x / 2];
            for (uint32_t channel = RW_IR_RED; channel <= RW_IR_ALPHA; channel++) {
                own->sums[own->runs % 2][pixel].channels[channel] +=
                    (float)film->run * block->outputs[channel][y % 2 * 2 + x % 2].f;
            }
        }
        own->taken += film->run;
        own->first_half += own->runs % 2 ? 0 : film->run;
    }
}

// As rw_develop in glsl/scene/world.glsl.
static float map_tone(float light) {
    light = 1.15F * (light > 0 ? MIN(light, 1e4F) : 0);
    return light / sqrtf(1 + light * light);
}

// A square root is near enough to the sRGB curve.
static bool is_clean(const patch *own) {
    const float shares[] = {1 / (float)own->first_half, 1 / (float)(own->taken - own->first_half)};
    float squares = 0;
    for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        for (uint32_t channel = RW_IR_RED; channel <= RW_IR_ALPHA; channel++) {
            float apart = sqrtf(map_tone(own->sums[0][pixel].channels[channel] * shares[0])) -
                          sqrtf(map_tone(own->sums[1][pixel].channels[channel] * shares[1]));
            squares += apart * apart;
        }
    }
    return sqrtf(squares / (3 * SIDE * SIDE)) / 2 * UINT8_MAX < CLEAN;
}

static void end_run(rw_film *film, size_t part) {
    const rw_renderer_desc *settings = &film->renderer->settings;
    EACH_LISTED (i, film, part) {
        patch *own = &film->patches[film->listed[i]];
        own->runs++;
        own->is_clean = settings->is_adaptive && own->runs % 2 == 0 &&
                        own->taken >= MIN(SAMPLES_BEFORE_JUDGING, settings->samples / 2) &&
                        is_clean(own);
    }
}

// A GPU's slice is short, so with long runs it has too few pixels to keep the device busy.
static void fit_piece(rw_film *film, uint32_t slice_count) {
    size_t at_once = film->listed_count * SIDE * SIDE / MAX(slice_count, 1);
    if (slice_count > 2 && at_once < PIXELS_THAT_FILL_A_GPU) {
        film->piece = MAX(film->run / 2, 1);
    } else if (slice_count == 1 || at_once > (size_t)2 * PIXELS_THAT_FILL_A_GPU) {
        film->piece = MIN(MAX(film->piece, 2 * film->run), film->longest_run);
    }
}

// The loop limit is for one sample. So a run that passes it is taken again in shorter pieces.
static bool take_run(const rw_exposer *exposer, rw_film *film, uint32_t length, rw_log *log) {
    rw_graph *graph = &film->renderer->graph;
    const patch *first = &film->patches[*film->listed];
    for (uint32_t end = first->taken + length; first->taken < end;) {
        rw_drawing drawing;
        rw_outcome outcome = {0};
        film->run = MIN(end - first->taken, film->piece);
        if (!exposer->prepare(exposer, first->runs, &drawing, log)) {
            return false;
        }
        drawing.is_uneven = !film->renderer->settings.keeps_samples;
        rw_supply_run(&graph->shown->uniforms, first->taken, film->run);
        rw_uniforms_settle(&graph->shown->uniforms);
        const rw_spots spots = {film->places, film->colours, film->listed_count * PATCH_BLOCKS};
        if (!graph->engine->shade(graph->engine, &drawing, spots, &outcome, log)) {
            return false;
        }
        if (outcome.is_stuck && film->run > 1 && !rw_is_cancelled(graph->budget)) {
            film->piece = film->longest_run = MAX(film->run / 8, 1);
        } else if (rw_graph_has_ended(graph, &outcome, log)) {
            share_out(film, add_run, count_parts(film));
            fit_piece(film, outcome.slice_count);
        } else {
            return false;
        }
    }
    share_out(film, end_run, count_parts(film));
    return true;
}

// With a shutter, each run has a moment of its own.
static uint32_t length_of_run(const rw_renderer_desc *settings, uint32_t taken) {
    uint32_t length = LONGEST_RUN;
    if (settings->shutter > 0) {
        for (length = MAX(MIN(settings->samples / MOMENTS, LONGEST_RUN), 1);
             settings->samples % length;) {
            length--;
        }
    }
    while (settings->is_adaptive && settings->shutter == 0 && length > 1 &&
           4 * length > MAX(taken, MIN(4 * SHORTEST_ADAPTIVE_RUN, settings->samples))) {
        length /= 2;
    }
    return MIN(length, settings->samples - taken);
}

// Those that have taken the fewest samples, of those that need more.
static void list_due(rw_film *film, size_t first, size_t end) {
    uint32_t fewest = film->renderer->settings.samples;
    for (const patch *own = film->patches + first; own < film->patches + end; own++) {
        fewest = own->is_clean ? fewest : MIN(fewest, own->taken);
    }
    film->listed_count = 0;
    for (size_t i = first; fewest < film->renderer->settings.samples && i < end; i++) {
        if (film->patches[i].is_clean || film->patches[i].taken != fewest) {
            continue;
        }
        size_t row = film->first_row + i / film->across;
        for (uint32_t block = 0; block < PATCH_BLOCKS; block++) {
            film->places[film->listed_count * PATCH_BLOCKS + block] =
                (rw_sample_place){(float)(i % film->across * SIDE + (size_t)block % 2 * 2) + 0.5F,
                                  (float)(row * SIDE + (block & 2)) + 0.5F};
        }
        film->listed[film->listed_count++] = (uint32_t)i;
    }
}

static bool gather(const rw_exposer *given, rw_film *film, uint32_t first_row, uint32_t end_row,
                   rw_log *log) {
    const rw_renderer_desc *settings = &film->renderer->settings;
    rw_exposer exposer = *given;
    exposer.moments = settings->samples / length_of_run(settings, 0);
    size_t end = (size_t)(end_row - film->first_row) * film->across;
    for (size_t first = (size_t)(first_row - film->first_row) * film->across; first < end;) {
        list_due(film, first, MIN(first + MOST_LISTED, end));
        if (!film->listed_count) {
            first += MOST_LISTED;
        } else if (!take_run(&exposer, film,
                             length_of_run(settings, film->patches[*film->listed].taken), log)) {
            return false;
        }
    }
    return true;
}

// `y` counts from the top.
static rw_colour mean_at(const rw_film *film, uint32_t x, uint32_t y) {
    if (film->denoised.colours) {
        return film->denoised.colours[(size_t)y * film->denoised.width + x];
    }
    y = film->renderer->settings.height - 1 - y;
    const patch *own =
        &film->patches[(size_t)(y / SIDE - film->first_row) * film->across + x / SIDE];
    float means[RW_IR_ALPHA + 1];
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        uint32_t pixel = y % SIDE * SIDE + x % SIDE;
        means[i] =
            (own->sums[0][pixel].channels[i] + own->sums[1][pixel].channels[i]) / (float)own->taken;
    }
    return (rw_colour){means[0], means[1], means[2], means[3]};
}

static bool denoise(rw_film *film, const rw_frame *step, rw_log *log) {
    const rw_renderer_desc *settings = &film->renderer->settings;
    rw_picture picture = {.width = settings->width, .height = settings->height};
    size_t count = (size_t)picture.width * picture.height;
    rw_guide *guides = NULL;
    bool has_room = TAKE(film, picture.colours, count, log) && TAKE(film, guides, count, log);
    if (!has_room || !rw_stage_guide(&film->renderer->stage, step,
                                     MIN(settings->samples, GUIDE_SAMPLES), guides, log)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        picture.colours[i] =
            mean_at(film, (uint32_t)(i % picture.width), (uint32_t)(i / picture.width));
    }
    film->denoised = picture;
    return rw_denoise(film->denoiser, &picture, guides, log);
}

// Less than half a level, in an even pattern. A clean, dark slope would show bands without it.
static float dither_at(uint32_t x, uint32_t y) {
    return (float)(0.98 * (fmod(0.7548776662466927 * x + 0.5698402909980532 * y, 1) - 0.5) /
                   UINT8_MAX);
}

// The sums are multiplied by their cover, and a picture's colours are not.
static void develop_row(rw_film *film, size_t row) {
    const rw_renderer_desc *settings = &film->renderer->settings;
    rw_finish finish = film->renderer->graph.engine->finish;
    bool has_alpha = false;
    for (uint32_t x = 0; x < settings->width; x++) {
        rw_colour mean = mean_at(film, x, film->rows.first + (uint32_t)row);
        float dither =
            finish.values == RW_VALUES_BYTES ? dither_at(x, film->rows.first + (uint32_t)row) : 0;
        rw_texel texel = {{mean.red, mean.green, mean.blue, CLAMP(mean.alpha, 0, 1)}};
        for (uint32_t i = RW_IR_RED; i < RW_IR_ALPHA; i++) {
            float light = texel.channels[i];
            if (finish.keeps_alpha) {
                light = mean.alpha > 0 ? light / mean.alpha : 0;
            }
            texel.channels[i] =
                rw_encode_srgb(settings->keeps_light ? light : map_tone(light)) + dither;
        }
        has_alpha |= mean.alpha > 0;
        rw_finish_texels(&texel, 1, finish,
                         rw_words_of_rows(film->rows) +
                             (row * settings->width + x) * rw_pixel_words(finish.values));
    }
    if (has_alpha) {
        film->has_alpha = true;
    }
}

bool rw_draw_film(const rw_exposer *exposer, rw_rows rows, bool *has_alpha, rw_log *log) {
    rw_film *film = exposer->renderer->film;
    uint32_t top = exposer->renderer->settings.height - rows.first;
    uint32_t first_row = (top - rows.count) / SIDE;
    uint32_t end_row = (top + SIDE - 1) / SIDE;
    bool is_shown = rw_words_of_rows(rows) != NULL;
    bool is_drawn =
        load(film, exposer->step, first_row, end_row, log) &&
        gather(exposer, film, first_row, end_row, log) &&
        (!is_shown || !film->denoiser || film->denoised.colours ||
         (gather(exposer, film, 0, film->end_row, log) && denoise(film, exposer->step, log)));
    film->has_alpha = false;
    if (is_drawn && is_shown) {
        film->rows = rows;
        share_out(film, develop_row, rows.count);
    }
    *has_alpha |= film->has_alpha;
    if (!is_drawn || !is_kept_whole(film)) {
        rw_film_clear(film);
    }
    return is_drawn;
}
