#include "render/debug.h"

#include <string.h>

static const char *value_of(const char *item, const char *prefix) {
    return g_str_has_prefix(item, prefix) ? item + strlen(prefix) : NULL;
}

static bool choose_instructions(rw_debug *debug, const char *name) {
    for (size_t i = 0; (debug->instructions = rw_instruction_set_at(i)); i++) {
        if (strcmp(debug->instructions->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static bool choose_width(rw_debug *debug, const char *digits) {
    guint64 width = 0;
    bool is_valid = g_ascii_string_to_unsigned(digits, 10, 1, RW_MAX_LANES, &width, NULL);
    debug->cpu.width = (uint32_t)width;
    return is_valid && (width & (width - 1)) == 0;
}

static bool choose_saving(rw_ir_saving *saving, const char *name) {
    *saving = g_str_equal(name, "off") ? RW_SAVING_OFF : RW_SAVING_EAGER;
    return g_str_equal(name, "off") || g_str_equal(name, "eager");
}

static bool apply(rw_arena *arena, rw_debug *debug, const char *item) {
    if (value_of(item, "isa=")) {
        debug->names_instructions = true;
        return choose_instructions(debug, value_of(item, "isa="));
    }
    if (value_of(item, "width=")) {
        return choose_width(debug, value_of(item, "width="));
    }
    if (value_of(item, "skip=")) {
        return choose_saving(&debug->options.skipping, value_of(item, "skip="));
    }
    if (value_of(item, "prune=")) {
        return choose_saving(&debug->options.pruning, value_of(item, "prune="));
    }
    if (value_of(item, "print=")) {
        debug->options.print_after = rw_arena_printf(arena, "%s", value_of(item, "print="));
    } else if (strcmp(item, "asm") == 0) {
        debug->cpu.print_assembly = true;
    } else if (strcmp(item, "validate") == 0) {
        debug->options.validate = true;
    } else if (value_of(item, "spirv=")) {
        debug->gpu.spirv_folder = rw_arena_printf(arena, "%s", value_of(item, "spirv="));
    } else if (strcmp(item, "denormals") == 0) {
        debug->cpu.keeps_denormals = true;
    } else if (strcmp(item, "narrow") == 0) {
        debug->cpu.narrows_eagerly = true;
    } else if (strcmp(item, "split") == 0) {
        debug->cpu.splits_eagerly = true;
    } else if (strcmp(item, "hurry") == 0) {
        debug->cpu.hurries = true;
    } else if (strcmp(item, "layers") == 0) {
        debug->gpu.has_layers = true;
    } else if (strcmp(item, "spartan") == 0) {
        debug->gpu.is_spartan = true;
    } else if (strcmp(item, "raw") == 0) {
        debug->cpu.is_raw = true;
    } else {
        return *item == '\0';
    }
    return true;
}

bool rw_parse_debug(rw_arena *arena, const char *text, rw_debug *debug, rw_log *log) {
    *debug = (rw_debug){.instructions = rw_instruction_set_at(0)};
    g_auto(GStrv) items = g_strsplit(text ? text : "", ",", -1);
    for (char **item = items; *item; item++) {
        if (!apply(arena, debug, *item)) {
            rw_log_error(
                log, RW_CODE_USAGE, NULL,
                "`debug` cannot take '%s': it takes print=PASS, asm, validate, raw, "
                "denormals, narrow, split, hurry, layers, spartan, spirv=DIR, "
                "skip= and prune= (off or eager), width=N "
                "(a power of two up to %d) and isa=NAME (one that the CPU's description lists)",
                *item, RW_MAX_LANES);
            return false;
        }
    }
    debug->options.contracts = rw_target_of(debug->instructions).has_fma;
    return true;
}
