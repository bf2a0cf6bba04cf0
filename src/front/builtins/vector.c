// The built-in functions of whole vectors and matrices.
#include "front/builtins/builtins.h"

static uint32_t size_of(rw_whole_call call) {
    return call.arguments[0].type->size;
}

static rw_ir_node *const *words(rw_whole_call call, uint32_t argument) {
    return call.arguments[argument].words;
}

static rw_ir_node *dot_of(rw_whole_call call, uint32_t first, uint32_t second) {
    return rw_lower_dot(call.builder, words(call, first), words(call, second), size_of(call));
}

static rw_ir_node *length_of(rw_whole_call call, rw_ir_node *const *vector) {
    return size_of(call) == 1 ? OP(FABS, vector[0])
                              : OP(SQRT, rw_lower_dot(call.builder, vector, vector, size_of(call)));
}

// a b - c d
static rw_ir_node *difference_of_products(rw_whole_call call, rw_ir_node *a, rw_ir_node *b,
                                          rw_ir_node *c, rw_ir_node *d) {
    rw_ir_node *first = OP(FMUL, a, b);
    return OP(FSUB, first, OP(FMUL, c, d));
}

static void dot(rw_whole_call call) {
    call.result[0] = dot_of(call, 0, 1);
}
static void length(rw_whole_call call) {
    call.result[0] = length_of(call, words(call, 0));
}

static void distance(rw_whole_call call) {
    rw_value between = rw_lower_binary(call.lowerer, RW_TOKEN_MINUS, call.arguments[0].type,
                                       call.arguments[0], call.arguments[1]);
    call.result[0] = length_of(call, between.words);
}

static void normalize(rw_whole_call call) {
    rw_ir_node *scale = OP(RSQRT, dot_of(call, 0, 0));
    for (uint32_t i = 0; i < size_of(call); i++) {
        call.result[i] = OP(FMUL, words(call, 0)[i], scale);
    }
}

static void cross(rw_whole_call call) {
    rw_ir_node *const *a = words(call, 0);
    rw_ir_node *const *b = words(call, 1);
    for (uint32_t i = 0; i < 3; i++) {
        call.result[i] = difference_of_products(call, a[(i + 1) % 3], b[(i + 2) % 3],
                                                a[(i + 2) % 3], b[(i + 1) % 3]);
    }
}

static void face_forward(rw_whole_call call) {
    rw_ir_node *faces = OP(FLT, dot_of(call, 2, 1), NUMBER(0));
    for (uint32_t i = 0; i < size_of(call); i++) {
        call.result[i] = OP(SELECT, faces, words(call, 0)[i], OP(FNEG, words(call, 0)[i]));
    }
}

static void reflect(rw_whole_call call) {
    rw_ir_node *back = OP(FMUL, dot_of(call, 1, 0), NUMBER(-2));
    for (uint32_t i = 0; i < size_of(call); i++) {
        call.result[i] = OP(FADD, words(call, 0)[i], OP(FMUL, words(call, 1)[i], back));
    }
}

static void refract(rw_whole_call call) {
    rw_ir_node *ratio = words(call, 2)[0];
    rw_ir_node *cosine = dot_of(call, 1, 0);
    rw_ir_node *sine_squared = OP(FSUB, NUMBER(1), OP(FMUL, cosine, cosine));
    rw_ir_node *bent_squared = OP(FSUB, NUMBER(1), OP(FMUL, OP(FMUL, ratio, ratio), sine_squared));
    rw_ir_node *bent = OP(SQRT, bent_squared);
    rw_ir_node *along = OP(FADD, OP(FMUL, ratio, cosine), bent);
    rw_ir_node *is_trapped = OP(FLT, bent_squared, NUMBER(0));
    for (uint32_t i = 0; i < size_of(call); i++) {
        call.result[i] =
            OP(SELECT, is_trapped, NUMBER(0),
               difference_of_products(call, ratio, words(call, 0)[i], along, words(call, 1)[i]));
    }
}

static void reduce(rw_whole_call call) {
    call.result[0] = words(call, 0)[0];
    for (uint32_t i = 1; i < size_of(call); i++) {
        call.result[0] = rw_ir_apply(call.builder, call.expression->builtin->op,
                                     (rw_ir_node *[]){call.result[0], words(call, 0)[i], NULL});
    }
}

static void outer_product(rw_whole_call call) {
    const rw_type *type = call.expression->type;
    for (uint32_t i = 0; i < type->size; i++) {
        call.result[i] = OP(FMUL, words(call, 0)[i % type->rows], words(call, 1)[i / type->rows]);
    }
}

static void transpose(rw_whole_call call) {
    const rw_type *type = call.expression->type;
    for (uint32_t i = 0; i < type->size; i++) {
        call.result[i] = words(call, 0)[i % type->rows * type->columns + i / type->rows];
    }
}

// The determinant of the rows and columns whose bits are set, by expansion along the first column.
// Merging duplicates shares the smaller ones.
static rw_ir_node *minor_of(rw_whole_call call, uint32_t rows, uint32_t columns) {
    if (!columns) {
        return NUMBER(1);
    }
    uint32_t side = call.arguments[0].type->rows;
    uint32_t column = (uint32_t)__builtin_ctz(columns);
    rw_ir_node *sum = NUMBER(0);
    bool adds = true;
    for (uint32_t row = 0; row < side; row++) {
        if (rows >> row & 1) {
            rw_ir_node *term = OP(FMUL, words(call, 0)[column * side + row],
                                  minor_of(call, rows ^ 1U << row, columns ^ 1U << column));
            sum = adds ? OP(FADD, sum, term) : OP(FSUB, sum, term);
            adds = !adds;
        }
    }
    return sum;
}

static uint32_t every_row(rw_whole_call call) {
    return (1U << call.arguments[0].type->rows) - 1;
}

static void determinant(rw_whole_call call) {
    call.result[0] = minor_of(call, every_row(call), every_row(call));
}

static void inverse(rw_whole_call call) {
    uint32_t side = call.arguments[0].type->rows;
    uint32_t all = every_row(call);
    rw_ir_node *scale = OP(FDIV, NUMBER(1), minor_of(call, all, all));
    for (uint32_t i = 0; i < size_of(call); i++) {
        uint32_t row = i % side;
        uint32_t column = i / side;
        rw_ir_node *cofactor = minor_of(call, all ^ 1U << column, all ^ 1U << row);
        call.result[i] = OP(FMUL, cofactor, (row + column) % 2 ? OP(FNEG, scale) : scale);
    }
}

const rw_builtin rw_vector_builtins[] = {
    RW_ROW(length, RW_FLOATS, FLOAT, (T), .whole = length),
    RW_ROW(distance, RW_FLOATS, FLOAT, (T, T), .whole = distance),
    RW_ROW(dot, RW_FLOATS, FLOAT, (T, T), .whole = dot),
    RW_ROW(cross, 0, VEC3, (VEC3, VEC3), .whole = cross),
    RW_ROW(normalize, RW_FLOATS, T, (T), .whole = normalize),
    RW_ROW(faceforward, RW_FLOATS, T, (T, T, T), .whole = face_forward),
    RW_ROW(reflect, RW_FLOATS, T, (T, T), .whole = reflect),
    RW_ROW(refract, RW_FLOATS, T, (T, T, FLOAT), .whole = refract),
    RW_ROW(any, RW_VECTORS_OF(RW_BOOLS), BOOL, (T), .whole = reduce, .op = RW_OP_OR),
    RW_ROW(all, RW_VECTORS_OF(RW_BOOLS), BOOL, (T), .whole = reduce, .op = RW_OP_AND),
    RW_ROW(outerProduct, RW_MATRICES, T, (COLUMN_T, ROW_T), .whole = outer_product),
    RW_ROW(transpose, RW_MATRICES, TRANSPOSED_T, (T), .whole = transpose),
    RW_ROW(determinant, RW_SQUARES, FLOAT, (T), .whole = determinant),
    RW_ROW(inverse, RW_SQUARES, T, (T), .whole = inverse),
    {0},
};
