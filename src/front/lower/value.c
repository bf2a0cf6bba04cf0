// Values and places: making, reading, writing and taking apart.
#include "base/limits.h"
#include "front/lower/lower.h"
#include "front/lower/notes.h"

#include <string.h>

enum {
    LARGEST_ARRAY_IN_WORDS = 64,
    LARGEST_IN_WORDS = 1024,
    MOST_WORDS_MADE = 8 * RW_MAX_OPERATIONS
};

bool rw_is_large(const rw_type *type) {
    return type->size > (type->has_array ? LARGEST_ARRAY_IN_WORDS : LARGEST_IN_WORDS);
}

static void count_words(rw_lowerer *lowerer, const rw_type *type) {
    lowerer->words_made += type->size;
    if (lowerer->builder.module->nodes_made > RW_MAX_OPERATIONS ||
        lowerer->words_made > MOST_WORDS_MADE) {
        rw_fail(lowerer->front, RW_CODE_LIMIT, lowerer->builder.location,
                "here the shader passes the limit of %d operations", RW_MAX_OPERATIONS);
    }
}

rw_value rw_new_words(rw_lowerer *lowerer, const rw_type *type) {
    count_words(lowerer, type);
    return (rw_value){.type = type,
                      .words = RW_NEW_ARRAY(lowerer->front->arena, rw_ir_node *, type->size)};
}

rw_value rw_scalar_value(rw_lowerer *lowerer, const rw_type *type, rw_ir_node *word) {
    rw_value value = rw_new_words(lowerer, type);
    value.words[0] = word;
    return value;
}

rw_value rw_new_variable(rw_lowerer *lowerer, const char *name, const rw_type *type,
                         rw_ir_storage storage) {
    bool is_shared = storage != RW_IR_PIXEL;
    size_t *words = is_shared ? &lowerer->shared_words : &lowerer->pixel_words;
    size_t limit = is_shared ? RW_MAX_SHARED_BYTES : RW_MAX_PIXEL_BYTES;
    *words += type->size;
    if (*words * sizeof(rw_word) > limit) {
        rw_fail(lowerer->front, RW_CODE_LIMIT, lowerer->builder.location,
                "with this %s, %s take %.1f MiB, past the limit of %zu MiB", type->name,
                is_shared ? "constant tables and uniforms" : "the variables of one pixel",
                (double)(*words * sizeof(rw_word)) / RW_MEBIBYTE, limit / RW_MEBIBYTE);
    }
    return (rw_value){
        .kind = RW_VALUE_VARIABLE,
        .type = type,
        .index = rw_ir_int(&lowerer->builder, 0),
        .variable = rw_ir_variable_create(lowerer->builder.module, name, storage, type->size)};
}

rw_value rw_new_local(rw_lowerer *lowerer, const char *name, const rw_type *type) {
    rw_value local = rw_new_variable(lowerer, name, type, RW_IR_PIXEL);
    rw_ir_declare(&lowerer->builder, local.variable);
    return local;
}

rw_value *rw_keep(rw_lowerer *lowerer, rw_value value) {
    rw_value *kept = RW_NEW(lowerer->front->arena, rw_value);
    *kept = value;
    return kept;
}

bool rw_is_known(rw_value value) {
    if (value.kind == RW_VALUE_VARIABLE) {
        return value.variable->storage == RW_IR_TABLE && rw_ir_is_constant(value.index);
    }
    bool is_known = value.kind == RW_VALUE_WORDS;
    for (uint32_t i = 0; is_known && i < value.type->size; i++) {
        is_known = rw_ir_is_constant(value.words[i]);
    }
    return is_known;
}

rw_word rw_known_word(rw_value value, uint32_t word) {
    return value.kind == RW_VALUE_WORDS ? value.words[word]->constant
                                        : value.variable->table[value.index->constant.u + word];
}

rw_value rw_new_table(rw_lowerer *lowerer, const rw_type *type, const rw_value *parts,
                      uint32_t count) {
    rw_value table = rw_new_variable(lowerer, "table", type, RW_IR_TABLE);
    rw_word *words = RW_NEW_ARRAY(lowerer->front->arena, rw_word, type->size);
    table.variable->table = words;
    for (uint32_t part = 0; part < count; part++) {
        for (uint32_t i = 0; i < parts[part].type->size; i++) {
            *words++ = rw_known_word(parts[part], i);
        }
    }
    return table;
}

static rw_ir_node *word_index(rw_lowerer *lowerer, rw_value place, uint32_t word) {
    return RW_IR(&lowerer->builder, ADD, place.index, rw_ir_int(&lowerer->builder, word));
}

static rw_ir_node *is_chosen(rw_lowerer *lowerer, rw_value choice, uint32_t element) {
    return RW_IR(&lowerer->builder, EQ, choice.index, rw_ir_int(&lowerer->builder, element));
}

static rw_ir_node *read_word(rw_lowerer *lowerer, rw_value value, uint32_t word) {
    rw_ir_builder *builder = &lowerer->builder;
    if (value.kind == RW_VALUE_WORDS) {
        return value.words[word];
    }
    if (value.kind == RW_VALUE_PICK) {
        return read_word(lowerer, *value.whole, value.picks[word]);
    }
    if (value.kind == RW_VALUE_VARIABLE) {
        return rw_ir_load(builder, value.variable, word_index(lowerer, value, word),
                          rw_word_type(value.type, word));
    }
    rw_ir_node *chosen = read_word(lowerer, *value.whole, word);
    for (uint32_t i = 1; i < rw_element_count(value.whole->type); i++) {
        rw_ir_node *other = read_word(lowerer, *value.whole, i * value.type->size + word);
        chosen = RW_IR(builder, SELECT, is_chosen(lowerer, value, i), other, chosen);
    }
    return chosen;
}

rw_value rw_read(rw_lowerer *lowerer, rw_value value) {
    if (value.kind == RW_VALUE_WORDS || rw_is_large(value.type)) {
        return value;
    }
    rw_value read = rw_new_words(lowerer, value.type);
    for (uint32_t i = 0; i < value.type->size; i++) {
        read.words[i] = read_word(lowerer, value, i);
    }
    return read;
}

static rw_ir_node *convert(rw_ir_builder *builder, rw_ir_node *word, rw_base from, rw_base to) {
    if (from == RW_BASE_BOOL) {
        rw_ir_node *one = to == RW_BASE_FLOAT ? rw_ir_float(builder, 1) : rw_ir_int(builder, 1);
        return RW_IR(builder, SELECT, word, one, rw_ir_zero(builder, one->type));
    }
    if (to == RW_BASE_BOOL) {
        return rw_lower_comparison(builder, RW_TOKEN_NOT_EQUAL, from, word,
                                   rw_ir_zero(builder, word->type));
    }
    if (from == RW_BASE_FLOAT) {
        return to == RW_BASE_INT ? RW_IR(builder, FTOS, word) : RW_IR(builder, FTOU, word);
    }
    if (to == RW_BASE_FLOAT) {
        return from == RW_BASE_INT ? RW_IR(builder, STOF, word) : RW_IR(builder, UTOF, word);
    }
    return word;
}

rw_value rw_read_as(rw_lowerer *lowerer, rw_value value, const rw_type *type) {
    value = rw_read(lowerer, value);
    if (!rw_is_numeric(type) || value.type->base == type->base) {
        return value;
    }
    rw_value converted = rw_new_words(lowerer, rw_type_with_base(value.type, type->base));
    for (uint32_t i = 0; i < value.type->size; i++) {
        converted.words[i] =
            convert(&lowerer->builder, value.words[i], value.type->base, type->base);
    }
    return converted;
}

static void write_word(rw_lowerer *lowerer, rw_value place, uint32_t word, rw_ir_node *value) {
    if (place.kind == RW_VALUE_VARIABLE) {
        rw_ir_store(&lowerer->builder, place.variable, word_index(lowerer, place, word), value);
    } else if (place.kind == RW_VALUE_PICK) {
        write_word(lowerer, *place.whole, place.picks[word], value);
    } else {
        for (uint32_t i = 0; i < rw_element_count(place.whole->type); i++) {
            uint32_t at = i * place.type->size + word;
            rw_ir_node *old = read_word(lowerer, *place.whole, at);
            write_word(lowerer, *place.whole, at,
                       RW_IR(&lowerer->builder, SELECT, is_chosen(lowerer, place, i), value, old));
        }
    }
}

static rw_value element_in_memory(rw_lowerer *lowerer, rw_value array, rw_ir_node *index) {
    rw_ir_builder *builder = &lowerer->builder;
    array.type = array.type->element;
    array.index =
        RW_IR(builder, ADD, RW_IR(builder, MUL, index, rw_ir_int(builder, array.type->size)),
              array.index);
    return array;
}

// Something to do with the matching small parts of two large values.
typedef struct pairing {
    void (*visit)(rw_lowerer *lowerer, const struct pairing *job, rw_value a, rw_value b);
    rw_value verdict;
} pairing;

static void visit_parts(rw_lowerer *lowerer, const pairing *job, rw_value a, rw_value b) {
    rw_ir_builder *builder = &lowerer->builder;
    if (!rw_is_large(a.type)) {
        job->visit(lowerer, job, a, b);
    } else if (a.type->kind == RW_KIND_STRUCT) {
        RW_EACH (member, a.type->members) {
            visit_parts(lowerer, job, rw_part(lowerer, a, member.type, member.offset),
                        rw_part(lowerer, b, member.type, member.offset));
        }
    } else {
        rw_ir_node *loop =
            rw_ir_emit(builder, RW_OP_LOOP, RW_IR_VOID, (rw_ir_node *[]){rw_ir_int(builder, 0)}, 1);
        rw_ir_node *index = rw_ir_add_parameter(builder->module, loop, RW_IR_INT);
        loop->construct->most_turns = a.type->length + 1;
        rw_ir_builder outer = rw_enter(lowerer, loop, 0);
        rw_ir_exit_if(builder, RW_IR(builder, EQ, index, rw_ir_int(builder, a.type->length)), loop);
        visit_parts(lowerer, job, element_in_memory(lowerer, a, index),
                    element_in_memory(lowerer, b, index));
        rw_ir_repeat(builder, (rw_ir_node *[]){RW_IR(builder, ADD, index, rw_ir_int(builder, 1))});
        *builder = outer;
    }
}

static void copy_part(rw_lowerer *lowerer, G_GNUC_UNUSED const pairing *job, rw_value place,
                      rw_value value) {
    value = rw_read_as(lowerer, value, place.type);
    for (uint32_t i = 0; i < place.type->size; i++) {
        write_word(lowerer, place, i, value.words[i]);
    }
}

void rw_write(rw_lowerer *lowerer, rw_value place, rw_value value) {
    visit_parts(lowerer, &(pairing){.visit = copy_part}, place, value);
}

static void compare_part(rw_lowerer *lowerer, const pairing *job, rw_value a, rw_value b) {
    write_word(lowerer, job->verdict, 0,
               RW_IR(&lowerer->builder, AND, rw_equal(lowerer, a, b),
                     read_word(lowerer, job->verdict, 0)));
}

static rw_ir_node *equal_large(rw_lowerer *lowerer, rw_value a, rw_value b) {
    if (rw_is_known(a) && rw_is_known(b)) {
        count_words(lowerer, a.type);
        bool same = true;
        for (uint32_t i = 0; same && i < a.type->size; i++) {
            rw_ir_op op = rw_word_type(a.type, i) == RW_IR_FLOAT ? RW_OP_FEQ : RW_OP_EQ;
            same = rw_ir_evaluate(
                       op, (rw_word[RW_IR_MAX_ARITY]){rw_known_word(a, i), rw_known_word(b, i)})
                       .u;
        }
        return rw_ir_bool(&lowerer->builder, same);
    }
    pairing job = {compare_part, rw_new_local(lowerer, "equal", RW_TYPE(BOOL))};
    write_word(lowerer, job.verdict, 0, rw_ir_bool(&lowerer->builder, true));
    visit_parts(lowerer, &job, a, b);
    return read_word(lowerer, job.verdict, 0);
}

rw_ir_node *rw_equal(rw_lowerer *lowerer, rw_value a, rw_value b) {
    if (rw_is_large(a.type)) {
        return equal_large(lowerer, a, b);
    }
    a = rw_read(lowerer, a);
    b = rw_read(lowerer, b);
    rw_ir_node *same = rw_ir_bool(&lowerer->builder, true);
    for (uint32_t i = 0; i < a.type->size; i++) {
        same = RW_IR(&lowerer->builder, AND, same,
                     rw_lower_comparison(&lowerer->builder, RW_TOKEN_EQUAL, RW_BASE_INT, a.words[i],
                                         b.words[i]));
    }
    return same;
}

rw_value rw_swizzle(rw_lowerer *lowerer, rw_value whole, const rw_type *type,
                    const uint8_t *components) {
    rw_value picked = {.kind = RW_VALUE_PICK, .type = type, .whole = rw_keep(lowerer, whole)};
    memcpy(picked.picks, components, type->size);
    return picked;
}

rw_value rw_part(rw_lowerer *lowerer, rw_value whole, const rw_type *type, uint32_t offset) {
    if (whole.kind == RW_VALUE_WORDS) {
        whole.words += offset;
    } else if (whole.kind == RW_VALUE_VARIABLE) {
        whole.index = word_index(lowerer, whole, offset);
    } else {
        return rw_swizzle(lowerer, whole, type, &(const uint8_t[]){0, 1, 2, 3}[offset]);
    }
    whole.type = type;
    return whole;
}

// Vectors and matrices are indexed by selects, so that they need not stay in memory.
rw_value rw_element(rw_lowerer *lowerer, rw_value whole, rw_value index) {
    rw_ir_builder *builder = &lowerer->builder;
    const rw_type *type = rw_element_type(whole.type);
    rw_ir_node *position = read_word(lowerer, index, 0);
    if (index.type->base == RW_BASE_INT) {
        position = RW_IR(builder, SMAX, position, rw_ir_int(builder, 0));
    }
    position = RW_IR(builder, UMIN, position, rw_ir_int(builder, rw_element_count(whole.type) - 1));
    if (rw_ir_is_constant(position)) {
        return rw_part(lowerer, whole, type, position->constant.u * type->size);
    }
    rw_note_index(lowerer, whole, index, position);
    if (whole.type->kind != RW_KIND_ARRAY) {
        return (rw_value){.kind = RW_VALUE_CHOICE,
                          .type = type,
                          .index = position,
                          .whole = rw_keep(lowerer, whole)};
    }
    if (whole.kind == RW_VALUE_WORDS && rw_is_known(whole)) {
        whole = rw_new_table(lowerer, whole.type, &whole, 1);
    } else if (whole.kind == RW_VALUE_WORDS) {
        rw_value spilled = rw_new_local(lowerer, "array", whole.type);
        rw_write(lowerer, spilled, whole);
        whole = spilled;
    }
    return element_in_memory(lowerer, whole, position);
}
