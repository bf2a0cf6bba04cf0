// The built-in functions of samplers. No texture can be bound to one, and WebGL gives an unbound
// sampler one black, opaque texel.
#include "front/builtins.h"

static void sample(rw_whole_call call) {
    if (!call.lowerer->has_sampled) {
        rw_warn(call.lowerer->front, call.expression->location,
                "no texture is bound here, so this gives black");
    }
    call.lowerer->has_sampled = true;
    for (uint32_t i = RW_IR_RED; i <= RW_IR_ALPHA; i++) {
        call.result[i] = NUMBER(i == RW_IR_ALPHA);
    }
}

static void size(rw_whole_call call) {
    for (uint32_t i = 0; i < call.expression->type->size; i++) {
        call.result[i] = BITS(1);
    }
}

const rw_builtin rw_texture_builtins[] = {
    RW_ROW(texture, 0, VEC4, (SAMPLER_2D, VEC2), .whole = sample),
    RW_ROW(texture, 0, VEC4, (SAMPLER_2D, VEC2, FLOAT), .whole = sample),
    RW_ROW(texture, 0, VEC4, (SAMPLER_3D, VEC3), .whole = sample),
    RW_ROW(texture, 0, VEC4, (SAMPLER_3D, VEC3, FLOAT), .whole = sample),
    RW_ROW(texture, 0, VEC4, (SAMPLER_CUBE, VEC3), .whole = sample),
    RW_ROW(texture, 0, VEC4, (SAMPLER_CUBE, VEC3, FLOAT), .whole = sample),
    RW_ROW(textureOffset, 0, VEC4, (SAMPLER_2D, VEC2, IVEC2), .whole = sample),
    RW_ROW(textureOffset, 0, VEC4, (SAMPLER_2D, VEC2, IVEC2, FLOAT), .whole = sample),
    RW_ROW(textureOffset, 0, VEC4, (SAMPLER_3D, VEC3, IVEC3), .whole = sample),
    RW_ROW(textureOffset, 0, VEC4, (SAMPLER_3D, VEC3, IVEC3, FLOAT), .whole = sample),
    RW_ROW(textureLod, 0, VEC4, (SAMPLER_2D, VEC2, FLOAT), .whole = sample),
    RW_ROW(textureLod, 0, VEC4, (SAMPLER_3D, VEC3, FLOAT), .whole = sample),
    RW_ROW(textureLod, 0, VEC4, (SAMPLER_CUBE, VEC3, FLOAT), .whole = sample),
    RW_ROW(textureLodOffset, 0, VEC4, (SAMPLER_2D, VEC2, FLOAT, IVEC2), .whole = sample),
    RW_ROW(textureLodOffset, 0, VEC4, (SAMPLER_3D, VEC3, FLOAT, IVEC3), .whole = sample),
    RW_ROW(textureGrad, 0, VEC4, (SAMPLER_2D, VEC2, VEC2, VEC2), .whole = sample),
    RW_ROW(textureGrad, 0, VEC4, (SAMPLER_3D, VEC3, VEC3, VEC3), .whole = sample),
    RW_ROW(textureGrad, 0, VEC4, (SAMPLER_CUBE, VEC3, VEC3, VEC3), .whole = sample),
    RW_ROW(textureGradOffset, 0, VEC4, (SAMPLER_2D, VEC2, VEC2, VEC2, IVEC2), .whole = sample),
    RW_ROW(textureGradOffset, 0, VEC4, (SAMPLER_3D, VEC3, VEC3, VEC3, IVEC3), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_2D, VEC3), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_2D, VEC3, FLOAT), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_2D, VEC4), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_2D, VEC4, FLOAT), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_3D, VEC4), .whole = sample),
    RW_ROW(textureProj, 0, VEC4, (SAMPLER_3D, VEC4, FLOAT), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_2D, VEC3, IVEC2), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_2D, VEC3, IVEC2, FLOAT), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_2D, VEC4, IVEC2), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_2D, VEC4, IVEC2, FLOAT), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_3D, VEC4, IVEC3), .whole = sample),
    RW_ROW(textureProjOffset, 0, VEC4, (SAMPLER_3D, VEC4, IVEC3, FLOAT), .whole = sample),
    RW_ROW(textureProjLod, 0, VEC4, (SAMPLER_2D, VEC3, FLOAT), .whole = sample),
    RW_ROW(textureProjLod, 0, VEC4, (SAMPLER_2D, VEC4, FLOAT), .whole = sample),
    RW_ROW(textureProjLod, 0, VEC4, (SAMPLER_3D, VEC4, FLOAT), .whole = sample),
    RW_ROW(textureProjLodOffset, 0, VEC4, (SAMPLER_2D, VEC3, FLOAT, IVEC2), .whole = sample),
    RW_ROW(textureProjLodOffset, 0, VEC4, (SAMPLER_2D, VEC4, FLOAT, IVEC2), .whole = sample),
    RW_ROW(textureProjLodOffset, 0, VEC4, (SAMPLER_3D, VEC4, FLOAT, IVEC3), .whole = sample),
    RW_ROW(textureProjGrad, 0, VEC4, (SAMPLER_2D, VEC3, VEC2, VEC2), .whole = sample),
    RW_ROW(textureProjGrad, 0, VEC4, (SAMPLER_2D, VEC4, VEC2, VEC2), .whole = sample),
    RW_ROW(textureProjGrad, 0, VEC4, (SAMPLER_3D, VEC4, VEC3, VEC3), .whole = sample),
    RW_ROW(textureProjGradOffset, 0, VEC4, (SAMPLER_2D, VEC3, VEC2, VEC2, IVEC2), .whole = sample),
    RW_ROW(textureProjGradOffset, 0, VEC4, (SAMPLER_2D, VEC4, VEC2, VEC2, IVEC2), .whole = sample),
    RW_ROW(textureProjGradOffset, 0, VEC4, (SAMPLER_3D, VEC4, VEC3, VEC3, IVEC3), .whole = sample),
    RW_ROW(texture2D, 0, VEC4, (SAMPLER_2D, VEC2), .whole = sample),
    RW_ROW(texture2D, 0, VEC4, (SAMPLER_2D, VEC2, FLOAT), .whole = sample),
    RW_ROW(texture2DProj, 0, VEC4, (SAMPLER_2D, VEC3), .whole = sample),
    RW_ROW(texture2DProj, 0, VEC4, (SAMPLER_2D, VEC3, FLOAT), .whole = sample),
    RW_ROW(texture2DProj, 0, VEC4, (SAMPLER_2D, VEC4), .whole = sample),
    RW_ROW(texture2DProj, 0, VEC4, (SAMPLER_2D, VEC4, FLOAT), .whole = sample),
    RW_ROW(textureCube, 0, VEC4, (SAMPLER_CUBE, VEC3), .whole = sample),
    RW_ROW(textureCube, 0, VEC4, (SAMPLER_CUBE, VEC3, FLOAT), .whole = sample),
    RW_ROW(texelFetch, 0, VEC4, (SAMPLER_2D, IVEC2, INT), .whole = sample),
    RW_ROW(texelFetch, 0, VEC4, (SAMPLER_3D, IVEC3, INT), .whole = sample),
    RW_ROW(texelFetchOffset, 0, VEC4, (SAMPLER_2D, IVEC2, INT, IVEC2), .whole = sample),
    RW_ROW(texelFetchOffset, 0, VEC4, (SAMPLER_3D, IVEC3, INT, IVEC3), .whole = sample),
    RW_ROW(textureSize, 0, IVEC2, (SAMPLER_2D, INT), .whole = size),
    RW_ROW(textureSize, 0, IVEC3, (SAMPLER_3D, INT), .whole = size),
    RW_ROW(textureSize, 0, IVEC2, (SAMPLER_CUBE, INT), .whole = size),
    {0},
};
