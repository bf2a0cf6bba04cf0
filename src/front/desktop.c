#include "front/desktop.h"

#include "front/dialect.h"

static const struct {
    const char *file, *names;
} parts[] = {
    {"numbers", "bitCount findMSB findLSB bitfieldReverse bitfieldExtract bitfieldInsert fma ldexp "
                "frexp uaddCarry usubBorrow umulExtended imulExtended noise1 noise2 noise3 noise4 "
                "packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8"},
    {"pixels",
     "gl_PrimitiveID gl_Layer gl_ViewportIndex gl_SampleID gl_NumSamples gl_HelperInvocation "
     "gl_SamplePosition gl_Color gl_TexCoord dFdxFine dFdyFine fwidthFine dFdxCoarse dFdyCoarse "
     "fwidthCoarse interpolateAtCentroid interpolateAtSample interpolateAtOffset anyInvocation "
     "allInvocations allInvocationsEqual"},
    {"textures", "sampler1D sampler2DRect texture3D texture3DLod textureGather textureGatherOffset "
                 "textureGatherOffsets textureQueryLevels textureQueryLod"},
    {"images", "imageLoad imageStore imageSize imageAtomicAdd imageAtomicExchange imageAtomicMin "
               "imageAtomicMax imageAtomicAnd imageAtomicOr imageAtomicXor imageAtomicCompSwap "
               "memoryBarrier memoryBarrierImage"}};

const char *rw_desktop_prelude(rw_front *front) {
    const char *lines = "";
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (rw_uses_any(front, parts[i].names)) {
            lines = rw_arena_printf(front->desc->sources->arena, "%s#include <desktop/%s.glsl>\n",
                                    lines, parts[i].file);
        }
    }
    return lines;
}

static void declare_double(rw_checker *checker, const char *spelling, const rw_type *type) {
    rw_name *name = rw_intern(checker->front, spelling);
    rw_symbol *symbol = rw_declare(checker, RW_SYMBOL_TYPE, name, (rw_location){0});
    symbol->type = type;
    symbol->is_double = true;
}

void rw_enter_desktop(rw_checker *checker) {
    GHashTableIter names;
    g_hash_table_iter_init(&names, checker->front->names);
    for (rw_name *name; g_hash_table_iter_next(&names, NULL, (gpointer *)&name);) {
        name->keyword = name->keyword == RW_KEYWORD_RESERVED ? RW_KEYWORD_NONE : name->keyword;
    }
    declare_double(checker, "double", RW_TYPE(FLOAT));
    for (rw_type_id id = RW_TYPE_VEC2; id <= RW_TYPE_MAT4; id++) {
        const rw_type *type = &rw_builtin_types[id];
        if (type->base == RW_BASE_FLOAT) {
            declare_double(checker, rw_arena_printf(checker->front->arena, "d%s", type->name),
                           type);
        }
    }
}
