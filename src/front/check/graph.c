// Checks who calls whom.
#include "base/limits.h"
#include "front/check/check.h"

typedef struct path {
    const rw_glsl_function *function;
    const struct path *caller;
    uint32_t depth;
} path;

static _Noreturn void refuse_recursion(rw_front *front, const path *innermost, rw_call_site site) {
    const char *name = site.callee->name->text;
    const char *cycle = name;
    for (const path *step = innermost; step && step->function != site.callee; step = step->caller) {
        cycle = rw_arena_printf(front->arena, "%.100s, which calls %.1000s",
                                step->function->name->text, cycle);
    }
    rw_fail(front, RW_CODE_SEMANTICS, site.location, "GLSL allows no recursion, but %s calls %s",
            name, cycle == name ? "itself" : cycle);
}

static void visit(rw_front *front, rw_glsl_function *function, const path *caller, uint32_t depth) {
    const path here = {function, caller, depth};
    function->visit = RW_VISIT_UNDER_WAY;
    RW_EACH (site, function->calls) {
        if (site.callee->visit == RW_VISIT_UNDER_WAY) {
            refuse_recursion(front, &here, site);
        }
        if (site.callee->visit == RW_VISIT_NOT_YET && depth <= RW_MAX_NESTING_WITH_CALLS) {
            visit(front, site.callee, &here, depth + site.depth);
        }
        function->depth = MAX(function->depth, site.depth + site.callee->depth);
        function->call_count =
            (uint32_t)MIN((uint64_t)function->call_count + site.callee->call_count + 1, UINT32_MAX);
        if (depth + function->depth > RW_MAX_NESTING_WITH_CALLS) {
            rw_fail(
                front, RW_CODE_LIMIT, site.location,
                "calls, with the blocks and brackets around them, are nested past the limit of %d",
                RW_MAX_NESTING_WITH_CALLS);
        }
    }
    function->visit = RW_VISIT_DONE;
}

void rw_check_calls(rw_checker *checker) {
    RW_EACH (function, checker->unit->functions) {
        if (function->visit == RW_VISIT_NOT_YET) {
            visit(checker->front, function, NULL, 0);
        }
    }
    visit(checker->front, &checker->unit->startup, NULL, 0);
}
