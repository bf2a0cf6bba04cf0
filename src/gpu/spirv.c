#include "gpu/spirv.h"

#include <string.h>

// The newest that Vulkan 1.1 takes.
enum {
    VERSION_1_3 = 0x10300
};

static guint hash_words(gconstpointer key) {
    const rw_words *words = key;
    guint hash = 0;
    for (size_t i = 0; i < words->count; i++) {
        hash = (hash ^ hash >> 15 ^ words->items[i]) * 0x9E3779B1U;
    }
    return hash;
}

static gboolean same_words(gconstpointer first, gconstpointer second) {
    const rw_words *a = first;
    const rw_words *b = second;
    return a->count == b->count && memcmp(a->items, b->items, a->count * sizeof *a->items) == 0;
}

rw_spirv *rw_spirv_create(rw_arena *arena) {
    rw_spirv *spirv = RW_NEW(arena, rw_spirv);
    spirv->arena = arena;
    spirv->known = rw_arena_table(arena, hash_words, same_words);
    spirv->math = rw_spirv_new_id(spirv);
    return spirv;
}

rw_words rw_spirv_finish(rw_spirv *spirv) {
    const uint32_t header[] = {SpvMagicNumber, VERSION_1_3, 0, spirv->last_id + 1, 0};
    GArray *words = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(uint32_t)), header,
                                        G_N_ELEMENTS(header));
    for (rw_section section = 0; section < RW_SECTION_COUNT; section++) {
        g_array_append_vals(words, spirv->sections[section].items, spirv->sections[section].count);
    }
    size_t count = words->len;
    return (rw_words){rw_arena_adopt(spirv->arena, g_array_free(words, FALSE), g_free), count};
}

rw_spirv_id rw_spirv_new_id(rw_spirv *spirv) {
    return ++spirv->last_id;
}

static void put_parts(rw_spirv *spirv, rw_section section, SpvOp op, rw_words head, rw_words rest) {
    size_t count = head.count + rest.count;
    RW_PUSH(spirv->arena, spirv->sections[section],
            (uint32_t)(count + 1) << SpvWordCountShift | op);
    for (size_t i = 0; i < count; i++) {
        RW_PUSH(spirv->arena, spirv->sections[section],
                i < head.count ? head.items[i] : rest.items[i - head.count]);
    }
}

void rw_spirv_put(rw_spirv *spirv, rw_section section, SpvOp op, rw_words operands) {
    put_parts(spirv, section, op, (rw_words){0}, operands);
}

rw_spirv_id rw_spirv_compute(rw_spirv *spirv, SpvOp op, rw_spirv_id type, rw_words operands) {
    rw_spirv_id result = rw_spirv_new_id(spirv);
    put_parts(spirv, RW_SECTION_CODE, op, RW_WORDS(type, result), operands);
    return result;
}

typedef struct {
    rw_words key;
    rw_spirv_id id;
} declaration;

rw_spirv_id rw_spirv_declare(rw_spirv *spirv, SpvOp op, rw_spirv_id type, rw_words operands) {
    uint32_t words[16] = {op, type};
    rw_words key = {words, operands.count + 2};
    g_assert(key.count <= G_N_ELEMENTS(words));
    for (size_t i = 0; i < operands.count; i++) {
        words[i + 2] = operands.items[i];
    }
    declaration *known = g_hash_table_lookup(spirv->known, &key);
    if (!known) {
        key.items = memcpy(RW_NEW_ARRAY(spirv->arena, uint32_t, key.count), words,
                           key.count * sizeof *words);
        known = RW_NEW(spirv->arena, declaration);
        *known = (declaration){key, rw_spirv_new_id(spirv)};
        g_hash_table_add(spirv->known, known);
        put_parts(spirv, RW_SECTION_GLOBALS, op,
                  type ? RW_WORDS(type, known->id) : RW_WORDS(known->id), operands);
    }
    return known->id;
}

rw_spirv_id rw_spirv_variable(rw_spirv *spirv, SpvStorageClass storage, rw_spirv_id type) {
    rw_spirv_id pointer = rw_spirv_pointer(spirv, storage, type);
    rw_spirv_id variable = rw_spirv_new_id(spirv);
    rw_spirv_put(spirv, RW_SECTION_GLOBALS, SpvOpVariable, RW_WORDS(pointer, variable, storage));
    return variable;
}

void rw_spirv_begin_block(rw_spirv *spirv, rw_spirv_id label) {
    rw_spirv_put(spirv, RW_SECTION_CODE, SpvOpLabel, RW_WORDS(label));
    spirv->block = label;
}

// Integers are all unsigned, since each operation says how it takes them.
rw_spirv_id rw_spirv_type(rw_spirv *spirv, rw_ir_type type) {
    switch (type) {
    case RW_IR_FLOAT:
        return rw_spirv_declare(spirv, SpvOpTypeFloat, 0, RW_WORDS(32));
    case RW_IR_INT:
        return rw_spirv_declare(spirv, SpvOpTypeInt, 0, RW_WORDS(32, false));
    default:
        return rw_spirv_declare(spirv, type == RW_IR_BOOL ? SpvOpTypeBool : SpvOpTypeVoid, 0,
                                (rw_words){0});
    }
}

rw_spirv_id rw_spirv_vector(rw_spirv *spirv, rw_ir_type type, uint32_t count) {
    return rw_spirv_declare(spirv, SpvOpTypeVector, 0, RW_WORDS(rw_spirv_type(spirv, type), count));
}

rw_spirv_id rw_spirv_pointer(rw_spirv *spirv, SpvStorageClass storage, rw_spirv_id type) {
    return rw_spirv_declare(spirv, SpvOpTypePointer, 0, RW_WORDS(storage, type));
}

rw_spirv_id rw_spirv_constant(rw_spirv *spirv, rw_ir_type type, rw_word value) {
    if (type == RW_IR_BOOL) {
        return rw_spirv_declare(spirv, value.u ? SpvOpConstantTrue : SpvOpConstantFalse,
                                rw_spirv_type(spirv, type), (rw_words){0});
    }
    return rw_spirv_declare(spirv, SpvOpConstant, rw_spirv_type(spirv, type), RW_WORDS(value.u));
}
