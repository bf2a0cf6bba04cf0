// Draws in strips of rows, and brings each to the host while the next is drawn.
#include "gpu/device.h"
#include "ir/builder.h"

#include <assert.h>
#include <string.h>

// A 4K picture is one strip, and its means fit in the 128 MiB that every device can bind.
enum {
    STRIP_WORDS = 1 << 23
};

static_assert(4 * RW_MOST_AVERAGED_PIXELS <= STRIP_WORDS, "there are means for one strip");

static size_t pixel_words(const rw_gpu *gpu, const rw_drawing *drawing) {
    return drawing->floats ? 4 : rw_pixel_words(gpu->engine.finish.values);
}

static bool await_arrival(rw_gpu *gpu, const rw_gpu_buffer *destination, rw_log *log) {
    bool has_arrived = true;
    for (size_t i = 0; has_arrived && i < G_N_ELEMENTS(gpu->readbacks); i++) {
        has_arrived = gpu->readbacks[i].destination != destination ||
                      rw_commands_wait(gpu, &gpu->readbacks[i].commands, log);
    }
    return has_arrived;
}

static bool make_room(rw_gpu *gpu, rw_gpu_buffer *destination, size_t words, rw_log *log) {
    return await_arrival(gpu, destination, log) &&
           rw_gpu_reserve(gpu, destination, words, RW_ON_HOST, log);
}

// `place` is in words.
static bool draw_strip(rw_gpu *gpu, const rw_drawing *drawing, rw_launch launch,
                       const rw_gpu_buffer *destination, size_t place, rw_outcome *outcome,
                       rw_log *log) {
    rw_readback *readback = &gpu->readbacks[gpu->strips_drawn++ % G_N_ELEMENTS(gpu->readbacks)];
    size_t pixels = (size_t)launch.width * (launch.top - launch.bottom);
    size_t words = pixels * pixel_words(gpu, drawing);
    if (destination && !(rw_commands_wait(gpu, &readback->commands, log) &&
                         rw_gpu_reserve(gpu, &readback->output, words, RW_ON_DEVICE, log) &&
                         rw_gpu_reserve(gpu, &gpu->means, launch.samples > 1 ? 4 * pixels : 0,
                                        RW_ON_DEVICE, log))) {
        return false;
    }
    rw_gpu_bind(gpu, drawing, &readback->output);
    if (!rw_gpu_shade(gpu, drawing, launch, outcome, log)) {
        return false;
    }
    if (!destination || drawing->end_sample < drawing->samples) {
        return true;
    }
    if (!rw_commands_begin(gpu, &readback->commands, log)) {
        return false;
    }
    readback->destination = destination;
    gpu->vk.CmdCopyBuffer(readback->commands.handle, readback->output.handle, destination->handle,
                          1, &(VkBufferCopy){0, place * sizeof(rw_word), words * sizeof(rw_word)});
    return rw_commands_submit(gpu, &readback->commands, log);
}

static bool draw_strips(rw_gpu *gpu, const rw_drawing *drawing, const rw_gpu_buffer *destination,
                        rw_outcome *outcome, rw_log *log) {
    size_t row_words = drawing->width * pixel_words(gpu, drawing);
    uint32_t top = drawing->height - drawing->rows.first;
    uint32_t bottom = top - drawing->rows.count;
    rw_launch launch = {.width = drawing->width,
                        .top = bottom,
                        .sample = drawing->first_sample,
                        .samples = drawing->samples,
                        .mode = drawing->floats ? RW_GIVE_FLOATS : RW_GIVE_PIXELS,
                        .tracks_alpha = drawing->tracks_alpha,
                        .face = drawing->face};
    bool is_drawn = true;
    while (is_drawn && !outcome->is_stuck && launch.top < top) {
        launch.bottom = launch.top;
        launch.top = MIN(top, launch.bottom + (uint32_t)(STRIP_WORDS / row_words));
        size_t rows_before = drawing->floats ? launch.bottom - bottom : top - launch.top;
        is_drawn =
            draw_strip(gpu, drawing, launch, destination, rows_before * row_words, outcome, log);
    }
    return is_drawn;
}

bool rw_gpu_draw(rw_engine *engine, const rw_drawing *drawing, rw_outcome *outcome, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    *outcome = (rw_outcome){0};
    if (drawing->target) {
        return draw_strips(gpu, drawing, NULL, outcome, log);
    }
    for (size_t i = 0; !drawing->floats && i < RW_MOST_LENT; i++) {
        if (rw_words_of_rows(drawing->rows) == gpu->lent[i].words) {
            return draw_strips(gpu, drawing, &gpu->lent[i], outcome, log);
        }
    }
    size_t words = (size_t)drawing->width * drawing->rows.count * pixel_words(gpu, drawing);
    if (!make_room(gpu, &gpu->passing, words, log) ||
        !draw_strips(gpu, drawing, &gpu->passing, outcome, log) ||
        !await_arrival(gpu, &gpu->passing, log)) {
        return false;
    }
    if (drawing->end_sample == drawing->samples) {
        memcpy(drawing->floats ? (rw_word *)drawing->floats : rw_words_of_rows(drawing->rows),
               gpu->passing.words, words * sizeof(rw_word));
    }
    return true;
}

// A pass that gives the texel under each pixel.
static rw_ir_module *make_showing(rw_arena *arena) {
    rw_ir_module *module = rw_ir_module_create(arena);
    module->entry = rw_ir_function_create(module, "show");
    RW_PUSH(arena, module->functions, module->entry);
    rw_ir_node *body = module->entry->body;
    rw_ir_builder builder = {.module = module, .region = rw_ir_body(body)};
    rw_ir_variable *texels = rw_ir_variable_create(module, "texels", RW_IR_TEXELS, 1);
    rw_ir_node *x = RW_IR(&builder, FTOS, rw_ir_add_parameter(module, body, RW_IR_FLOAT));
    rw_ir_node *y = RW_IR(&builder, FTOS, rw_ir_add_parameter(module, body, RW_IR_FLOAT));
    rw_ir_node *outputs[RW_IR_OUTPUT_COUNT] = {[RW_IR_DISCARDED] = rw_ir_bool(&builder, false)};
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        rw_ir_node *operands[] = {x, y, rw_ir_int(&builder, 0), rw_ir_int(&builder, 0),
                                  rw_ir_int(&builder, i)};
        outputs[i] =
            rw_ir_emit(&builder, RW_OP_FETCH, RW_IR_FLOAT, operands, G_N_ELEMENTS(operands));
        outputs[i]->variable = texels;
    }
    for (uint32_t i = 0; i < RW_IR_OUTPUT_COUNT; i++) {
        rw_ir_add_result(module, body, outputs[i]->type);
    }
    rw_ir_exit(&builder, body, outputs);
    return module;
}

bool rw_gpu_show(rw_engine *engine, const rw_texture *texture, rw_rows rows, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    if (!gpu->showing) {
        gpu->showing =
            rw_gpu_compile(engine,
                           &(rw_pipeline_desc){.module = make_showing(gpu->arena),
                                               .channels = &(rw_channel){.shape = texture->shape}},
                           log);
    }
    const rw_drawing drawing = {.pipeline = gpu->showing,
                                .textures = {texture},
                                .width = texture->shape.width,
                                .height = texture->shape.height,
                                .samples = 1,
                                .end_sample = 1,
                                .rows = rows};
    return gpu->showing && rw_gpu_draw(engine, &drawing, &(rw_outcome){0}, log);
}

rw_word *rw_gpu_lend(rw_engine *engine, uint32_t place, size_t count, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    return make_room(gpu, &gpu->lent[place], count, log) ? gpu->lent[place].words : NULL;
}

bool rw_gpu_settle(rw_engine *engine, uint32_t place, rw_log *log) {
    rw_gpu *gpu = (rw_gpu *)engine;
    return await_arrival(gpu, &gpu->lent[place], log);
}
