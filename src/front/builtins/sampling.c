#include "front/builtins/sampling.h"

#include <string.h>

#include "front/check/check.h"

static const rw_type *sampler_type(rw_texture_kind kind) {
    if (kind == RW_TEXTURE_CUBE) {
        return RW_TYPE(SAMPLER_CUBE);
    }
    return kind == RW_TEXTURE_3D ? RW_TYPE(SAMPLER_3D) : RW_TYPE(SAMPLER_2D);
}

static void describe_channel(GString *text, uint32_t number, const rw_channel *channel,
                             rw_sampling sampling) {
    const rw_texture_shape *shape = &channel->shape;
    g_string_append_printf(text,
                           "#define RW_NAME(name) name##%u\n#define RW_CHANNEL %u\n#define RW_SIZE "
                           "ivec3(%u, %u, %u)\n#define RW_LEVELS %u\n#define RW_FIRSTS ",
                           number, number, shape->width, shape->height,
                           shape->kind == RW_TEXTURE_3D ? shape->depth : 1, rw_level_count(shape));
    for (uint32_t level = 0; level < rw_level_count(shape); level++) {
        g_string_append_printf(text, "%s%u", level ? ", " : "",
                               (uint32_t)rw_level_of(shape, level).first);
    }
    const rw_sampler *sampler = &channel->sampler;
    g_string_append_printf(text, "\n#define RW_EXACT %d", sampler->is_exact);
    g_string_append_printf(text,
                           "\n#define RW_MIRRORS %d\n#define RW_OPAQUE %d\n#define RW_SNAPS_NEAR "
                           "%d\n#define RW_SNAPS_FAR %d\n#define RW_SNAPS_LEVEL %d",
                           sampler->mirrors, sampler->is_opaque, sampler->snaps_near,
                           sampler->snaps_far, sampler->snaps_level);
    g_string_append_printf(
        text,
        "\n#define RW_CUBE %d\n#define RW_VOLUME %d\n#define RW_FLOAT %d\n#define RW_SMOOTH "
        "%d\n#define RW_REPEATS %d\n#define RW_HAS_UNIT %d\n#define RW_UNIT_BLENDS %d\n#include "
        "<texture/channel.glsl>\n",
        shape->kind == RW_TEXTURE_CUBE, shape->kind == RW_TEXTURE_3D, shape->is_float,
        channel->sampler.filter != RW_FILTER_NEAREST, channel->sampler.repeats,
        sampling != RW_SAMPLING_GATHER, rw_unit_blends(sampling, channel));
}

const char *rw_sampling_prelude(rw_front *front) {
    const rw_function_request *function = front->desc->function;
    GString *text = g_string_new("#include <texture/cube.glsl>\n");
    g_string_append_printf(text, "#define RW_HAS_SLOPES %d\n", function && function->has_gradient);
    for (uint32_t number = 0; number < RW_CHANNEL_COUNT; number++) {
        const rw_channel *channel = &front->program->channels[number];
        const char *type = sampler_type(channel->shape.kind)->name;
        g_string_append_printf(text, "#define RW_SAMPLER%u %s\n#define RW_CHANNEL%u rw_%s(%u)\n",
                               number, type, number, type, number);
        if (channel->shape.kind != RW_TEXTURE_NONE) {
            describe_channel(text, number, channel, front->desc->sampling);
        }
    }
    return rw_arena_adopt(front->desc->sources->arena, g_string_free(text, FALSE), g_free);
}

const char *rw_sampler_descriptions(rw_front *front) {
    GString *text = g_string_new("#ifdef RW_DESCRIBE_SAMPLER\n");
    RW_EACH (sampler, front->desc->samplers) {
        if (sampler.channel < RW_CHANNEL_COUNT && !strchr(sampler.name, '[') &&
            front->program->channels[sampler.channel].shape.kind != RW_TEXTURE_NONE) {
            g_string_append_printf(text, "RW_DESCRIBE_SAMPLER(%s, %u)\n", sampler.name,
                                   sampler.channel);
        }
    }
    g_string_append(text, "#endif\n");
    return rw_arena_adopt(front->desc->sources->arena, g_string_free(text, FALSE), g_free);
}

static rw_glsl_function *channel_function(rw_lowerer *lowerer, const char *name, uint32_t channel) {
    char whole[32];
    g_snprintf(whole, sizeof whole, "%s%u", name, channel);
    const rw_symbol *symbol = rw_intern(lowerer->front, whole)->symbol;
    while (symbol && symbol->scope > RW_SCOPE_WRAPPER) {
        symbol = symbol->hidden;
    }
    return symbol ? symbol->overloads.items[0] : NULL;
}

bool rw_can_sample(const rw_front *front, const rw_type *type, uint32_t channel) {
    bool is_flat = type == RW_TYPE(SAMPLER_1D) || type == RW_TYPE(SAMPLER_RECT);
    return sampler_type(front->program->channels[channel].shape.kind) ==
           (is_flat ? RW_TYPE(SAMPLER_2D) : type);
}

// A call with its arguments brought to one form, for textures of any kind.
typedef struct request {
    rw_value (*serve)(rw_lowerer *lowerer, const struct request *asked, uint32_t channel);
    rw_value point, offset;
    rw_value level; // or the bias, if there are slopes
    rw_value across, up;
    bool has_slopes;
} request;

static rw_value padded(rw_whole_call call, const rw_value *given, uint32_t count,
                       const rw_type *type) {
    rw_value value = rw_new_words(call.lowerer, type);
    for (uint32_t i = 0; i < type->size; i++) {
        value.words[i] = given && i < count ? given->words[i]
                                            : rw_ir_zero(call.builder, rw_base_ir_type(type->base));
    }
    return value;
}

static bool can_serve(rw_whole_call call, uint32_t channel) {
    return rw_can_sample(call.lowerer->front, call.arguments[0].type, channel) &&
           channel_function(call.lowerer, "rw_size", channel);
}

// A sampler that is a parameter picks its channel by branches, which inlining usually removes. With
// nothing on it, the result stays as the caller set it.
static void dispatch(rw_whole_call call, const request *asked) {
    rw_lowerer *lowerer = call.lowerer;
    rw_ir_node *sampler = call.arguments[0].words[0];
    uint32_t size = call.expression->type->size;
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        if (!can_serve(call, channel) ||
            (rw_ir_is_constant(sampler) && sampler->constant.u != channel)) {
            continue;
        }
        rw_ir_node *branch = rw_ir_if(call.builder, OP(EQ, sampler, BITS(channel)));
        for (uint32_t i = 0; i < size; i++) {
            rw_ir_add_result(call.builder->module, branch, call.result[i]->type);
        }
        rw_ir_builder outer = rw_enter(lowerer, branch, 1);
        rw_ir_exit(call.builder, branch, call.result);
        rw_enter(lowerer, branch, 0);
        rw_ir_exit(call.builder, branch, asked->serve(lowerer, asked, channel).words);
        *call.builder = outer;
        memcpy(call.result, branch->construct->results.items, size * sizeof(rw_ir_node *));
    }
}

static void dispatch_colour(rw_whole_call call, const request *asked) {
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        call.result[i] = NUMBER(i == RW_IR_ALPHA);
    }
    dispatch(call, asked);
}

static rw_value serve_sample(rw_lowerer *lowerer, const request *asked, uint32_t channel) {
    rw_value level = asked->level;
    bool is_first = !asked->has_slopes && rw_is_known(level) && level.words[0]->constant.f <= 0;
    const rw_sampler *sampler = &lowerer->front->program->channels[channel].sampler;
    if (is_first ||
        (sampler->filter != RW_FILTER_MIPMAP && sampler->snaps_near == sampler->snaps_far)) {
        return rw_lower_call(lowerer, channel_function(lowerer, "rw_sample_first", channel),
                             (rw_value[]){asked->point, asked->offset});
    }
    if (asked->has_slopes) {
        rw_value natural = rw_lower_call(lowerer, channel_function(lowerer, "rw_level", channel),
                                         (rw_value[]){asked->point, asked->across, asked->up});
        level = rw_lower_binary(lowerer, RW_TOKEN_PLUS, level.type, natural, level);
    }
    return rw_lower_call(lowerer, channel_function(lowerer, "rw_sample", channel),
                         (rw_value[]){asked->point, asked->offset, level});
}

static rw_value slopes_of(rw_whole_call call, rw_value point, rw_ir_op op) {
    rw_value slopes = rw_new_words(call.lowerer, point.type);
    for (uint32_t i = 0; i < point.type->size; i++) {
        slopes.words[i] =
            rw_ir_apply(call.builder, op, (rw_ir_node *[]){point.words[i], NULL, NULL});
    }
    return slopes;
}

// The function's name says which arguments follow the coordinate, and a last one is a bias.
void rw_lower_sample(rw_whole_call call) {
    const char *name = call.expression->builtin->name;
    const rw_value *coordinate = &call.arguments[1];
    const rw_value *next = coordinate + 1;
    uint32_t axes = call.arguments[0].type == RW_TYPE(SAMPLER_2D) ? 2 : 3;
    request asked = {.serve = serve_sample,
                     .point = padded(call, coordinate, axes, RW_TYPE(VEC3)),
                     .has_slopes = !strstr(name, "Lod")};
    for (uint32_t i = 0; strstr(name, "Proj") && i < axes; i++) {
        asked.point.words[i] =
            OP(FDIV, asked.point.words[i], coordinate->words[coordinate->type->size - 1]);
    }
    asked.level = padded(call, asked.has_slopes ? NULL : next++, 1, RW_TYPE(FLOAT));
    if (strstr(name, "Grad")) {
        asked.across = padded(call, next++, axes, RW_TYPE(VEC3));
        asked.up = padded(call, next++, axes, RW_TYPE(VEC3));
    } else if (asked.has_slopes) {
        asked.across = slopes_of(call, asked.point, RW_OP_DDX);
        asked.up = slopes_of(call, asked.point, RW_OP_DDY);
    }
    asked.offset = padded(call, strstr(name, "Offset") ? next++ : NULL, axes, RW_TYPE(IVEC3));
    if (next < call.arguments + call.expression->operands.count) {
        asked.level = *next;
    }
    dispatch_colour(call, &asked);
}

static rw_value serve_fetch(rw_lowerer *lowerer, const request *asked, uint32_t channel) {
    return rw_lower_call(lowerer, channel_function(lowerer, "rw_fetch", channel),
                         (rw_value[]){asked->point, asked->level});
}

void rw_lower_fetch(rw_whole_call call) {
    rw_value at = call.arguments[1];
    if (call.expression->operands.count > 3) {
        at = rw_lower_binary(call.lowerer, RW_TOKEN_PLUS, at.type, at, call.arguments[3]);
    }
    dispatch_colour(call, &(request){.serve = serve_fetch,
                                     .point = padded(call, &at, at.type->size, RW_TYPE(IVEC3)),
                                     .level = call.arguments[2]});
}

static rw_value serve_size(rw_lowerer *lowerer, const request *asked, uint32_t channel) {
    return rw_lower_call(lowerer, channel_function(lowerer, "rw_size", channel), &asked->level);
}

void rw_lower_size(rw_whole_call call) {
    for (uint32_t i = 0; i < call.expression->type->size; i++) {
        call.result[i] = BITS(1);
    }
    dispatch(call, &(request){.serve = serve_size, .level = call.arguments[1]});
}

// The texture whose channel is the first argument.
static rw_ir_variable *texels_of(rw_whole_call call) {
    rw_lowerer *lowerer = call.lowerer;
    if (!rw_is_builtin(lowerer->front, call.expression->location)) {
        rw_fail(lowerer->front, RW_CODE_REDECLARED, call.expression->location,
                "names that start with 'rw_' are raywalk's own");
    }
    uint32_t channel = call.arguments[0].words[0]->constant.u;
    rw_ir_variable **texels = &lowerer->texels[channel];
    if (!*texels) {
        *texels = rw_ir_variable_create(
            call.builder->module, "texels", RW_IR_TEXELS,
            (uint32_t)rw_texture_words(&lowerer->front->program->channels[channel].shape));
        (*texels)->offset = channel;
    }
    return *texels;
}

// The index is clamped, so no coordinate can reach outside the texture's memory.
void rw_lower_word(rw_whole_call call) {
    rw_ir_variable *texels = texels_of(call);
    call.result[0] =
        rw_ir_load(call.builder, texels,
                   OP(UMIN, call.arguments[1].words[0], BITS(texels->size - 1)), RW_IR_INT);
}

void rw_lower_unit_read(rw_whole_call call) {
    rw_ir_variable *texels = texels_of(call);
    rw_ir_node *const *point = call.arguments[1].words;
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        rw_ir_node *operands[] = {point[0], point[1], point[2], call.arguments[2].words[0],
                                  BITS(i)};
        call.result[i] = rw_ir_emit(call.builder, call.expression->builtin->op, RW_IR_FLOAT,
                                    operands, G_N_ELEMENTS(operands));
        call.result[i]->variable = texels;
    }
}
