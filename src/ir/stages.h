// The two stages between the front end and a back end.
#ifndef RW_IR_STAGES_H
#define RW_IR_STAGES_H

#include "ir/skip/rehearsal.h"

// Of a way to save work that changes no value.
typedef enum rw_ir_saving {
    RW_SAVING_WHERE_IT_PAYS,
    RW_SAVING_OFF,
    RW_SAVING_EAGER // wherever it can be done, for tests
} rw_ir_saving;

typedef struct rw_ir_options {
    // Whether a product and a sum may round once, as one operation. That is part of what the
    // program means, so it is settled before anything is copied or folded.
    bool contracts;
    // Once it is cancelled, the passes that are left are not run, and the module is of no use.
    const rw_budget *budget;
    rw_ir_saving skipping, pruning;
    // The instructions that may be compiled in addition, to save each invocation one.
    double payback;
    const rw_ir_rehearsal *rehearsal; // without one, no guard is taken to pay
    bool validate;                    // after every pass
    // Appends the IR to `listing` after each run of the pass with this name, or of any for "all".
    const char *print_after;
    GString *listing;
} rw_ir_options;

// The first stage knows no target.
void rw_ir_optimize(rw_ir_module *module, const rw_ir_options *options);

// Between the stages, operations are still those of the source, and ir/idioms.h finds its built-in
// functions. This gives the entry function more results: for each float result in turn, its
// derivative by each float parameter. A texture unit's results count as constants.
void rw_ir_add_gradient(rw_ir_module *module, const rw_ir_options *options);

// In place of that, this makes it work on boxes. Each float parameter becomes two, its lowest and
// highest values. Each result becomes two likewise, and a float also a bool: whether it may be NaN.
// They hold all that the function gives within the box, on any device. If an end of the box or a
// uniform is larger than RW_IR_LARGEST_INPUT, they hold all values.
void rw_ir_work_on_boxes(rw_ir_module *module, const rw_ir_options *options);

#define RW_IR_LARGEST_INPUT 0x1p24F

typedef struct rw_ir_target {
    const char *name;
    bool has_fma;
    bool has_math;   // it has instructions for all but the inverse angles
    bool has_avx512; // it has the operations from LEAST to SCALE
    // A GPU's exits must be structured, and each of its invocations counts its own turns.
    bool is_gpu;
    uint32_t turn_limit;
    // Its driver has a limit of its own, in which the loops that clear and copy arrays count too.
    bool counts_sweeps_fully;
} rw_ir_target;

// The second stage leaves only what the target can run.
void rw_ir_lower(rw_ir_module *module, const rw_ir_target *target, const rw_ir_options *options);

// The constructs that the CPU's code generator makes functions of. No exit leaves past their ends.
typedef struct rw_ir_outlines {
    bool splits_eagerly, narrows_eagerly; // in any module, for tests
    rw_ir_nodes pieces;                   // blocks, which rw_ir_split cuts a large module into
    uint32_t longest_list; // of values that are then passed in registers; 0 if it is not split
    rw_ir_nodes narrowing; // those in which the running lanes may be gathered into fewer registers
} rw_ir_outlines;

// How much compiling a job on the CPU is worth. No value depends on it.
typedef struct rw_ir_effort {
    bool specialises, narrows;
} rw_ir_effort;

// The CPU's end of the second stage, which waits until the size of the job is known.
void rw_ir_lower_for_packets(rw_ir_module *module, rw_ir_effort effort, rw_ir_outlines *outlines,
                             const rw_ir_options *options);

void rw_ir_print(rw_ir_module *module, GString *listing);
// The first rule that the module breaks, or NULL.
const char *rw_ir_validate(rw_ir_module *module);

#endif
