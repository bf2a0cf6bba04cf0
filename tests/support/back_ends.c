#include "cpu/jit/jit.h"
#include "support/support.h"

typedef struct {
    uint32_t registers;
    const char *debug[2]; // for even and odd instruction sets
} jit_variant;

static const jit_variant variants[] = {
    {1, {"", ""}},
    {2, {",split", ""}},
    {4, {",narrow,validate", ",narrow,validate"}},
    {1, {",hurry", ",hurry"}},
};

static back_end *add(back_ends *chosen, rw_device_kind device) {
    assert_true(chosen->count < MOST_BACK_ENDS);
    chosen->items[chosen->count] = (back_end){.device = device};
    return &chosen->items[chosen->count++];
}

static void add_interpreter(back_ends *chosen, const rw_instruction_set *set) {
    back_end *where = add(chosen, RW_DEVICE_INTERP);
    where->instructions = set ? set->name : NULL;
    g_snprintf(where->debug, sizeof where->debug, "validate%s%s", set ? ",isa=" : "",
               set ? set->name : "");
}

static void add_jit(back_ends *chosen, uint32_t set_number, const jit_variant *variant) {
    const rw_instruction_set *set = rw_instruction_set_at(set_number);
    back_end *where = add(chosen, RW_DEVICE_CPU);
    where->instructions = set->name;
    g_snprintf(where->debug, sizeof where->debug, "isa=%s,width=%u%s", set->name,
               set->lanes * variant->registers, variant->debug[set_number % 2]);
}

static uint32_t count_instruction_sets(void) {
    uint32_t count = 0;
    while (!g_getenv("RAYWALK_TEST_GPU") && rw_instruction_set_at(count)) {
        count++;
    }
    return count;
}

static void add_processors(back_ends *chosen, coverage wanted) {
    uint32_t turn = next_rotation();
    uint32_t set_count = count_instruction_sets();
    bool takes_all = wanted == COVER_SHARE && tests_everything();
    uint32_t stride = wanted == COVER_DEVICE_KINDS ? set_count : 1;
    if (wanted == COVER_SHARE && !takes_all) {
        stride = MIN(2, set_count);
    }
    if (!set_count) {
        add_interpreter(chosen, NULL);
        return;
    }
    for (uint32_t set = turn % stride; set < set_count; set += stride) {
        add_interpreter(chosen, rw_instruction_set_at(set));
        for (size_t i = 0; i < G_N_ELEMENTS(variants); i++) {
            if (takes_all || i == (turn / stride + set) % G_N_ELEMENTS(variants)) {
                add_jit(chosen, set, &variants[i]);
            }
        }
    }
}

back_ends choose_back_ends(coverage wanted) {
    back_ends chosen = {0};
    if (wanted != COVER_DEVICE_KINDS) {
        *add(&chosen, RW_DEVICE_INTERP) =
            (back_end){.device = RW_DEVICE_INTERP, .debug = "raw", .is_raw = true};
    }
    add_processors(&chosen, wanted);
    if (TESTS_GPU) {
        *add(&chosen, RW_DEVICE_GPU) = gpu_with("");
    }
    return chosen;
}

bool next_back_end(back_ends *chosen, back_end *current) {
    if (chosen->next == chosen->count) {
        return false;
    }
    *current = chosen->items[chosen->next++];
    return true;
}

back_end gpu_with(const char *debug) {
    back_end gpu = {.device = RW_DEVICE_GPU};
    g_snprintf(gpu.debug, sizeof gpu.debug, "validate,layers,%s", debug);
    return gpu;
}

bool gpu_is_software(void) {
    static rw_device first;
    if (first.kind == RW_DEVICE_AUTO) {
        rw_list_devices(&first, 1);
    }
    return first.kind != RW_DEVICE_GPU || first.is_software;
}

rw_renderer_desc on_back_end(rw_renderer_desc desc, const back_end *where) {
    desc.device = where->device;
    desc.debug = where->debug;
    return desc;
}
