// The types of GLSL.
#ifndef RW_FRONT_TYPES_H
#define RW_FRONT_TYPES_H

#include "front/context.h"

// The columns: name; spelling; kind; base; rows; columns; the first version that has it.
// clang-format off
#define RW_BUILTIN_TYPES(X) \
    X(FLOAT,  "float",  NUMERIC, FLOAT, 1, 1, 100) X(VEC2,  "vec2",  NUMERIC, FLOAT, 2, 1, 100) \
    X(VEC3,   "vec3",   NUMERIC, FLOAT, 3, 1, 100) X(VEC4,  "vec4",  NUMERIC, FLOAT, 4, 1, 100) \
    X(INT,    "int",    NUMERIC, INT,   1, 1, 100) X(IVEC2, "ivec2", NUMERIC, INT,   2, 1, 100) \
    X(IVEC3,  "ivec3",  NUMERIC, INT,   3, 1, 100) X(IVEC4, "ivec4", NUMERIC, INT,   4, 1, 100) \
    X(UINT,   "uint",   NUMERIC, UINT,  1, 1, 300) X(UVEC2, "uvec2", NUMERIC, UINT,  2, 1, 300) \
    X(UVEC3,  "uvec3",  NUMERIC, UINT,  3, 1, 300) X(UVEC4, "uvec4", NUMERIC, UINT,  4, 1, 300) \
    X(BOOL,   "bool",   NUMERIC, BOOL,  1, 1, 100) X(BVEC2, "bvec2", NUMERIC, BOOL,  2, 1, 100) \
    X(BVEC3,  "bvec3",  NUMERIC, BOOL,  3, 1, 100) X(BVEC4, "bvec4", NUMERIC, BOOL,  4, 1, 100) \
    X(MAT2,   "mat2",   NUMERIC, FLOAT, 2, 2, 100) \
    X(MAT2X3, "mat2x3", NUMERIC, FLOAT, 3, 2, 300) \
    X(MAT2X4, "mat2x4", NUMERIC, FLOAT, 4, 2, 300) \
    X(MAT3X2, "mat3x2", NUMERIC, FLOAT, 2, 3, 300) \
    X(MAT3,   "mat3",   NUMERIC, FLOAT, 3, 3, 100) \
    X(MAT3X4, "mat3x4", NUMERIC, FLOAT, 4, 3, 300) \
    X(MAT4X2, "mat4x2", NUMERIC, FLOAT, 2, 4, 300) \
    X(MAT4X3, "mat4x3", NUMERIC, FLOAT, 3, 4, 300) \
    X(MAT4,   "mat4",   NUMERIC, FLOAT, 4, 4, 100) \
    X(VOID,                   "void",                 VOID,    INT, 0, 0, 100) \
    X(SAMPLER_2D,             "sampler2D",            SAMPLER, INT, 1, 1, 100) \
    X(SAMPLER_CUBE,           "samplerCube",          SAMPLER, INT, 1, 1, 100) \
    X(SAMPLER_3D,             "sampler3D",            SAMPLER, INT, 1, 1, 300) \
    X(SAMPLER_2D_ARRAY,       "sampler2DArray",       SAMPLER, INT, 1, 1, 300) \
    X(SAMPLER_2D_SHADOW,      "sampler2DShadow",      SAMPLER, INT, 1, 1, 300) \
    X(SAMPLER_CUBE_SHADOW,    "samplerCubeShadow",    SAMPLER, INT, 1, 1, 300) \
    X(SAMPLER_ARRAY_SHADOW,   "sampler2DArrayShadow", SAMPLER, INT, 1, 1, 300) \
    X(INT_SAMPLER_2D,         "isampler2D",           SAMPLER, INT, 1, 1, 300) \
    X(INT_SAMPLER_CUBE,       "isamplerCube",         SAMPLER, INT, 1, 1, 300) \
    X(INT_SAMPLER_3D,         "isampler3D",           SAMPLER, INT, 1, 1, 300) \
    X(INT_SAMPLER_2D_ARRAY,   "isampler2DArray",      SAMPLER, INT, 1, 1, 300) \
    X(UINT_SAMPLER_2D,        "usampler2D",           SAMPLER, INT, 1, 1, 300) \
    X(UINT_SAMPLER_CUBE,      "usamplerCube",         SAMPLER, INT, 1, 1, 300) \
    X(UINT_SAMPLER_3D,        "usampler3D",           SAMPLER, INT, 1, 1, 300) \
    X(UINT_SAMPLER_2D_ARRAY,  "usampler2DArray",      SAMPLER, INT, 1, 1, 300) \
    X(SAMPLER_1D,             "sampler1D",            SAMPLER, INT, 1, 1, 460) \
    X(SAMPLER_RECT,           "sampler2DRect",        SAMPLER, INT, 1, 1, 460) \
    X(IMAGE_1D,               "image1D",              SAMPLER, INT, 1, 1, 460) \
    X(IMAGE_2D,               "image2D",              SAMPLER, INT, 1, 1, 460) \
    X(IMAGE_3D,               "image3D",              SAMPLER, INT, 1, 1, 460) \
    X(INT_IMAGE_1D,           "iimage1D",             SAMPLER, INT, 1, 1, 460) \
    X(INT_IMAGE_2D,           "iimage2D",             SAMPLER, INT, 1, 1, 460) \
    X(INT_IMAGE_3D,           "iimage3D",             SAMPLER, INT, 1, 1, 460) \
    X(UINT_IMAGE_1D,          "uimage1D",             SAMPLER, INT, 1, 1, 460) \
    X(UINT_IMAGE_2D,          "uimage2D",             SAMPLER, INT, 1, 1, 460) \
    X(UINT_IMAGE_3D,          "uimage3D",             SAMPLER, INT, 1, 1, 460)
// clang-format on

#define RW_TYPE_ENUMERATOR(name, ...) RW_TYPE_##name,
typedef enum rw_type_id {
    RW_BUILTIN_TYPES(RW_TYPE_ENUMERATOR) RW_TYPE_COUNT
} rw_type_id;

typedef enum rw_type_kind {
    RW_KIND_VOID,
    RW_KIND_NUMERIC,
    RW_KIND_SAMPLER,
    RW_KIND_STRUCT,
    RW_KIND_ARRAY
} rw_type_kind;

typedef struct rw_type rw_type;

typedef struct rw_member {
    rw_name *name;
    const rw_type *type;
    uint32_t offset;
} rw_member;

// A value is a row of words: an array's elements, a struct's members or a matrix's columns in turn.
struct rw_type {
    const char *name;
    rw_type_kind kind;
    rw_base base;
    uint32_t rows, columns; // of a numeric type, bools among them; a vector is one column
    uint32_t size;          // in words
    uint32_t depth;         // of arrays and structs within each other
    rw_version version;
    bool has_array, has_sampler;
    const rw_type *element;
    uint32_t length; // of an array; 0 until an initialiser gives it
    RW_LIST(rw_member) members;
    GHashTable *member_numbers; // from a name to 1 + its place
};

extern const rw_type rw_builtin_types[RW_TYPE_COUNT];

#define RW_TYPE(name) (&rw_builtin_types[RW_TYPE_##name])

const rw_type *rw_numeric_type(rw_base base, uint32_t rows, uint32_t columns);
// The same shape with another base; NULL for a matrix of anything but floats.
const rw_type *rw_type_with_base(const rw_type *type, rw_base base);
const rw_type *rw_array_type(rw_front *front, const rw_type *element, uint32_t length,
                             rw_location where);
rw_type *rw_struct_type(rw_front *front, const char *name);
void rw_add_member(rw_front *front, rw_type *owner, rw_name *name, const rw_type *type,
                   rw_location where);
const rw_member *rw_find_member(const rw_type *type, const rw_name *name);

bool rw_same_type(const rw_type *a, const rw_type *b);
// Whether a value of one type may stand for the other: as it is, or an integer for a uint or float.
bool rw_converts(const rw_type *from, const rw_type *to);

// What indexing gives, and how many of them there are; NULL and 0 if it cannot be indexed.
const rw_type *rw_element_type(const rw_type *type);
uint32_t rw_element_count(const rw_type *type);

rw_ir_type rw_base_ir_type(rw_base base);
rw_ir_type rw_word_type(const rw_type *type, uint32_t word);

// "a vec3", "an int".
const char *rw_a_type(rw_front *front, const rw_type *type);

static inline bool rw_is_numeric(const rw_type *type) {
    return type->kind == RW_KIND_NUMERIC;
}
static inline bool rw_is_image(const rw_type *type) {
    return type->kind == RW_KIND_SAMPLER && type >= RW_TYPE(IMAGE_1D);
}
static inline bool rw_is_scalar(const rw_type *type) {
    return rw_is_numeric(type) && type->size == 1;
}
static inline bool rw_is_matrix(const rw_type *type) {
    return rw_is_numeric(type) && type->columns > 1;
}
static inline bool rw_is_arithmetic(const rw_type *type) {
    return rw_is_numeric(type) && type->base != RW_BASE_BOOL;
}
static inline bool rw_is_integral(const rw_type *type) {
    return rw_is_arithmetic(type) && type->base != RW_BASE_FLOAT;
}

// The base that two operands are brought to.
static inline rw_base rw_common_base(rw_base a, rw_base b) {
    return a == RW_BASE_FLOAT || b == RW_BASE_FLOAT ? RW_BASE_FLOAT : MAX(a, b);
}

#endif
