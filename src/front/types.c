#include "front/types.h"

#include "base/limits.h"

#include <string.h>

#define TYPE_ROW(id, spelling, kind_name, base_name, row_count, column_count, first_version)       \
    {.name = (spelling),                                                                           \
     .kind = RW_KIND_##kind_name,                                                                  \
     .base = RW_BASE_##base_name,                                                                  \
     .rows = (row_count),                                                                          \
     .columns = (column_count),                                                                    \
     .size = (row_count) * (column_count),                                                         \
     .version = RW_VERSION_##first_version,                                                        \
     .has_sampler = RW_KIND_##kind_name == RW_KIND_SAMPLER},

const rw_type rw_builtin_types[RW_TYPE_COUNT] = {RW_BUILTIN_TYPES(TYPE_ROW)};

const rw_type *rw_numeric_type(rw_base base, uint32_t rows, uint32_t columns) {
    if (columns == 1) {
        return &rw_builtin_types[4 * base + rows - 1];
    }
    return base == RW_BASE_FLOAT ? &rw_builtin_types[RW_TYPE_MAT2 + 3 * (columns - 2) + rows - 2]
                                 : NULL;
}

const rw_type *rw_type_with_base(const rw_type *type, rw_base base) {
    return rw_numeric_type(base, type->rows, type->columns);
}

// A type may be as large as a constant table. Variables meet their own limit when they are made.
static void contain(rw_front *front, rw_type *whole, const rw_type *part, uint32_t count,
                    rw_location where) {
    uint64_t size = whole->size + (uint64_t)part->size * count;
    if (part->kind == RW_KIND_VOID) {
        rw_fail(front, RW_CODE_TYPE, where, "nothing can be made of 'void'");
    }
    if (part->kind == RW_KIND_ARRAY && !part->length) {
        rw_fail(front, RW_CODE_SEMANTICS, where, "this array needs a size");
    }
    if (size * sizeof(rw_word) > RW_MAX_SHARED_BYTES) {
        rw_fail(front, RW_CODE_LIMIT, where,
                "this takes %.0f MiB, past the limit of %d MiB for the variables of one pixel",
                (double)(size * sizeof(rw_word)) / RW_MEBIBYTE, RW_MAX_PIXEL_BYTES / RW_MEBIBYTE);
    }
    whole->size = (uint32_t)size;
    whole->depth = MAX(whole->depth, part->depth + 1);
    whole->has_array |= part->has_array;
    whole->has_sampler |= part->has_sampler;
    if (whole->depth > RW_MAX_NESTING) {
        rw_fail(front, RW_CODE_LIMIT, where, "types are nested past the limit of %d",
                RW_MAX_NESTING);
    }
}

const rw_type *rw_array_type(rw_front *front, const rw_type *element, uint32_t length,
                             rw_location where) {
    rw_type *array = RW_NEW(front->arena, rw_type);
    *array =
        (rw_type){.kind = RW_KIND_ARRAY, .has_array = true, .element = element, .length = length};
    array->name = rw_arena_printf(front->arena, "%.200s[%.0u]", element->name, length);
    contain(front, array, element, length, where);
    if (element->kind == RW_KIND_ARRAY) {
        rw_be_lenient(front, where, "browsers have no arrays of arrays");
    }
    return array;
}

rw_type *rw_struct_type(rw_front *front, const char *name) {
    rw_type *type = RW_NEW(front->arena, rw_type);
    *type = (rw_type){.name = name,
                      .kind = RW_KIND_STRUCT,
                      .member_numbers = rw_arena_table(front->arena, NULL, NULL)};
    return type;
}

void rw_add_member(rw_front *front, rw_type *owner, rw_name *name, const rw_type *type,
                   rw_location where) {
    RW_PUSH(front->arena, owner->members, (rw_member){name, type, owner->size});
    if (!g_hash_table_insert(owner->member_numbers, name, GUINT_TO_POINTER(owner->members.count))) {
        rw_fail(front, RW_CODE_REDECLARED, where, "'%s' already has a member named '%s'",
                owner->name, name->text);
    }
    contain(front, owner, type, 1, where);
}

const rw_member *rw_find_member(const rw_type *type, const rw_name *name) {
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(type->member_numbers, name));
    return number ? &type->members.items[number - 1] : NULL;
}

bool rw_same_type(const rw_type *a, const rw_type *b) {
    return a == b || (a->kind == RW_KIND_ARRAY && b->kind == RW_KIND_ARRAY &&
                      a->length == b->length && rw_same_type(a->element, b->element));
}

bool rw_converts(const rw_type *from, const rw_type *to) {
    if (!rw_is_arithmetic(from) || !rw_is_arithmetic(to)) {
        return rw_same_type(from, to);
    }
    return rw_type_with_base(from, rw_common_base(from->base, to->base)) == to;
}

const rw_type *rw_element_type(const rw_type *type) {
    if (!rw_is_numeric(type) || rw_is_scalar(type)) {
        return type->element;
    }
    return rw_numeric_type(type->base, rw_is_matrix(type) ? type->rows : 1, 1);
}

uint32_t rw_element_count(const rw_type *type) {
    if (!rw_is_numeric(type) || rw_is_scalar(type)) {
        return type->length;
    }
    return rw_is_matrix(type) ? type->columns : type->rows;
}

rw_ir_type rw_base_ir_type(rw_base base) {
    if (base == RW_BASE_FLOAT) {
        return RW_IR_FLOAT;
    }
    return base == RW_BASE_BOOL ? RW_IR_BOOL : RW_IR_INT;
}

static const rw_member *member_at(const rw_type *type, uint32_t word) {
    uint32_t low = 0;
    for (uint32_t high = type->members.count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(type->members.items[middle].offset <= word ? &low : &high) = middle;
    }
    return &type->members.items[low];
}

rw_ir_type rw_word_type(const rw_type *type, uint32_t word) {
    if (type->kind == RW_KIND_ARRAY) {
        return rw_word_type(type->element, word % type->element->size);
    }
    if (type->kind != RW_KIND_STRUCT) {
        return rw_base_ir_type(type->base);
    }
    const rw_member *member = member_at(type, word);
    return rw_word_type(member->type, word - member->offset);
}

const char *rw_a_type(rw_front *front, const rw_type *type) {
    if (type->kind == RW_KIND_VOID) {
        return "nothing (void)";
    }
    return rw_arena_printf(front->arena, "%s %s", strchr("aeioAEIO", *type->name) ? "an" : "a",
                           type->name);
}
