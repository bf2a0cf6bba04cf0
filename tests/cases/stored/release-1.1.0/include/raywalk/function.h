// One function of a shader, called on arrays.
#ifndef RAYWALK_FUNCTION_H
#define RAYWALK_FUNCTION_H

#include "raywalk/render.h"

typedef struct rw_function rw_function;

typedef struct rw_function_desc {
    // Its parameters and its result must be numbers, vectors or matrices. An overloaded one is
    // named with its types, as in "sdBox(vec3, vec3)". Default: the distance function, or the one
    // that the shader's `sdf` names, of which only the distance is given.
    const char *name;
    // Adds an output, "gradient": for each float that the function gives, its exact derivative by
    // each float that it takes.
    bool has_gradient;
    uint64_t row_count; // over all calls, if known: for a few, a quick compile is worth most
    RW_RESERVED(8);
} rw_function_desc;

// The shader may be a scene or a library with no entry point. The function is looked for in its
// `pass`, and by default in whichever pass has it. It gets that pass's inputs, and the buffers that
// it reads are drawn first. dFdx and dFdy give 0 in it.
RW_API rw_function *rw_function_create(const rw_renderer_desc *shader, const rw_function_desc *desc,
                                       rw_log *log);
RW_API void rw_function_destroy(rw_function *function);

// A parameter or a result.
typedef struct rw_value_info {
    const char *name, *type_name;
    rw_number_kind kind;
    size_t count; // of numbers; a matrix has one column after another
    RW_RESERVED(2);
} rw_value_info;

typedef struct rw_function_info {
    const char *name;
    const rw_value_info *inputs; // the `in` and `inout` parameters
    size_t input_count;
    const rw_value_info *outputs; // the result, the `out` and `inout` parameters, and the gradient
    size_t output_count;
    size_t input_size, output_size; // in numbers, of them all
    const rw_renderer_info *shader; // with the device and the files
    RW_RESERVED(4);
} rw_function_info;

RW_API const rw_function_info *rw_function_describe(const rw_function *function);

// As for a renderer.
RW_API bool rw_function_set(rw_function *function, const char *name, const double *values,
                            size_t count, rw_log *log);
RW_API bool rw_function_set_texture(rw_function *function, const rw_binding *binding, rw_log *log);

// One parameter's value for each row, in the member of its kind. A bool is a uint, and 0 is false.
typedef struct rw_input_array {
    union {
        const float *floats;
        const int32_t *ints;
        const uint32_t *uints;
    };
    size_t stride;  // in numbers, from one row's value to the next; default: they follow each other
    bool is_shared; // there is one value, for all the rows
} rw_input_array;

typedef struct rw_output_array {
    union {
        float *floats;
        int32_t *ints;
        uint32_t *uints;
    };
    size_t stride;
} rw_output_array;

typedef struct rw_call {
    size_t row_count;
    const rw_input_array *inputs; // one for each in the function's info
    size_t input_count;
    const rw_output_array *outputs; // likewise
    size_t output_count;
    rw_frame frame;   // which gives the time
    size_t first_row; // the number that messages give the first row
    RW_RESERVED(4);
} rw_call;

// Runs the function once for each row, on all the threads or on the GPU.
RW_API bool rw_function_call(rw_function *function, const rw_call *call, rw_log *log);

#endif
