// Checks constructors, and lists in braces, which stand for them.
#include "front/check/check.h"

static void check_numeric(rw_checker *checker, const rw_expression *call, const rw_type *type) {
    rw_front *front = checker->front;
    uint32_t given = 0;
    RW_EACH (part, call->operands) {
        if (!rw_is_numeric(part->type)) {
            rw_fail(front, RW_CODE_TYPE, part->location, "%s cannot be made from %s",
                    rw_a_type(front, type), rw_a_type(front, part->type));
        }
        if (given >= type->size) {
            rw_fail(front, RW_CODE_TYPE, rw_blame(front, part),
                    "too many values: %s has %u component%s, all given before this one",
                    rw_a_type(front, type), type->size, type->size == 1 ? "" : "s");
        }
        if (rw_is_matrix(type) && rw_is_matrix(part->type) && call->operands.count > 1) {
            rw_fail(front, RW_CODE_TYPE, part->location,
                    "a matrix made from a matrix can have no other value");
        }
        given += part->type->size;
    }
    bool is_spread =
        call->operands.count == 1 &&
        (given == 1 || (rw_is_matrix(type) && rw_is_matrix(call->operands.items[0]->type)));
    if (given < type->size && !is_spread) {
        rw_fail(front, RW_CODE_TYPE, rw_blame(front, call),
                "too few values: %s has %u component%s, and this gives %u", rw_a_type(front, type),
                type->size, type->size == 1 ? "" : "s", given);
    }
}

static uint32_t part_count(const rw_type *type) {
    return type->kind == RW_KIND_STRUCT ? type->members.count : rw_element_count(type);
}

static const rw_type *part_type(const rw_type *type, uint32_t index) {
    return type->kind == RW_KIND_STRUCT ? type->members.items[index].type : rw_element_type(type);
}

// Returns the type with its size, if it is an array that had none.
static const rw_type *check_count(rw_checker *checker, const rw_expression *call,
                                  const rw_type *type) {
    rw_front *front = checker->front;
    uint32_t given = call->operands.count;
    if (type->kind == RW_KIND_ARRAY && !type->length && given) {
        return rw_array_type(front, type->element, given, call->location);
    }
    if (given != part_count(type) || !given) {
        rw_fail(front, RW_CODE_TYPE, call->location,
                "%s is made from %u value%s, and this gives %u", rw_a_type(front, type),
                part_count(type), part_count(type) == 1 ? "" : "s", given);
    }
    return type;
}

static void check_parts(rw_checker *checker, const rw_expression *call, const rw_type *type) {
    for (uint32_t i = 0; i < call->operands.count; i++) {
        const rw_expression *part = call->operands.items[i];
        if (!rw_converts(part->type, part_type(type, i))) {
            rw_fail(checker->front, RW_CODE_TYPE, part->location,
                    "value %u of %s must be %s, and this is %s", i + 1,
                    rw_a_type(checker->front, type), rw_a_type(checker->front, part_type(type, i)),
                    rw_a_type(checker->front, part->type));
        }
        rw_note_conversion(checker, part->type, part_type(type, i), part->location);
    }
}

void rw_check_constructor(rw_checker *checker, rw_expression *call, const rw_type *type) {
    if (type->kind == RW_KIND_VOID ||
        (type->has_sampler && !rw_is_builtin(checker->front, call->location))) {
        rw_fail(checker->front, RW_CODE_TYPE, call->location, "'%s' cannot be constructed",
                type->name);
    }
    if (rw_is_numeric(type)) {
        check_numeric(checker, call, type);
    } else {
        type = check_count(checker, call, type);
        check_parts(checker, call, type);
    }
    call->kind = RW_EXPRESSION_CONSTRUCT;
    call->type = type;
}

void rw_check_list(rw_checker *checker, rw_expression *list, const rw_type *type) {
    if (!part_type(type, 0) || type->has_sampler) {
        rw_fail(checker->front, RW_CODE_TYPE, list->location,
                "%s cannot be made from a list in braces", rw_a_type(checker->front, type));
    }
    type = check_count(checker, list, type);
    checker->depth++;
    for (uint32_t i = 0; i < list->operands.count; i++) {
        if (list->operands.items[i]->kind == RW_EXPRESSION_LIST) {
            rw_check_list(checker, list->operands.items[i], part_type(type, i));
        }
    }
    rw_check_operands(checker, list);
    checker->depth--;
    check_parts(checker, list, type);
    list->kind = RW_EXPRESSION_CONSTRUCT;
    list->type = type;
}
