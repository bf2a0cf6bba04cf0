// The ways in which a test runs a shader: devices, instruction sets and widths.
#ifndef RW_TESTS_BACK_ENDS_H
#define RW_TESTS_BACK_ENDS_H

#include "raywalk/render.h"

typedef struct back_end {
    rw_device_kind device;
    char debug[128];
    const char *instructions; // NULL for the GPU, and for the IR as it was lowered
    bool is_raw;              // the interpreter runs the IR as it was lowered
} back_end;

typedef enum coverage {
    // The interpreter on the IR as it was lowered; then for each instruction set, the interpreter
    // on the IR that is optimised for it, and the JIT at every width; then the first Vulkan device.
    // Unless tests_everything(), only every second instruction set is taken, at one width. Which
    // ones changes from test to test, and from loop to loop.
    COVER_SHARE,
    COVER_INSTRUCTION_SETS, // the same with every instruction set, but at only one width
    COVER_DEVICE_KINDS      // the optimised interpreter, the JIT and the GPU, once each
} coverage;

enum {
    MOST_BACK_ENDS = 24
};

typedef struct back_ends {
    back_end items[MOST_BACK_ENDS];
    uint32_t count, next;
} back_ends;

back_ends choose_back_ends(coverage wanted);
// False past the last.
bool next_back_end(back_ends *chosen, back_end *current);

#define EACH_BACK_END(name, wanted)                                                                \
    for (back_ends name##_list = choose_back_ends(wanted); !name##_list.next;)                     \
        for (back_end name; next_back_end(&name##_list, &(name));)

// The first Vulkan device under the validation layers, with more of RAYWALK_DEBUG.
back_end gpu_with(const char *debug);
bool gpu_is_software(void);

rw_renderer_desc on_back_end(rw_renderer_desc desc, const back_end *where);

#endif
