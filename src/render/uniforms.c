#include "render/uniforms.h"

#include "interp/interp.h"

#include <math.h>
#include <string.h>

enum {
    SECONDS_IN_DAY = 24 * 60 * 60,
    MOST_DAYS = 700000
};

rw_uniforms rw_uniforms_create(rw_arena *arena, const rw_program *program) {
    rw_uniforms uniforms = {.program = program,
                            .words = RW_NEW_ARRAY(arena, rw_word, program->module->uniform_size)};
    RW_EACH (uniform, program->uniforms) {
        if (uniform.initial) {
            memcpy(uniforms.words + uniform.offset, uniform.initial,
                   uniform.size * sizeof(rw_word));
        }
    }
    return uniforms;
}

static const rw_uniform *find(const rw_program *program, const char *name, bool is_host) {
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        const rw_uniform *uniform = &program->uniforms.items[i];
        if (uniform->is_host == is_host && strcmp(uniform->name, name) == 0) {
            return uniform;
        }
    }
    return NULL;
}

static void store(rw_uniforms *uniforms, const rw_uniform *uniform, const double *values,
                  size_t count) {
    rw_word *words = uniforms->words + uniform->offset;
    g_assert(count == uniform->size);
    for (size_t i = 0; i < count; i++) {
        if (uniform->base == RW_BASE_FLOAT) {
            words[i].f = (float)values[i];
        } else if (uniform->base == RW_BASE_BOOL) {
            words[i].u = values[i] != 0 ? RW_IR_TRUE : 0;
        } else {
            words[i].u = (uint32_t)(int64_t)values[i];
        }
    }
}

static void refuse_name(const rw_program *program, const char *name, rw_log *log) {
    rw_suggestion nearest = {.word = name};
    g_autoptr(GString) known = g_string_new(NULL);
    RW_EACH (uniform, program->uniforms) {
        if (!uniform.is_host) {
            rw_suggestion_offer(&nearest, uniform.name);
            g_string_append_printf(known, "%s%s", known->len ? ", " : "; it has ", uniform.name);
        }
    }
    if (nearest.best) {
        g_string_printf(known, "; did you mean '%s'?", nearest.best);
    }
    rw_log_error(log, RW_CODE_USAGE, NULL, "the shader has no uniform of its own named '%s'%s",
                 name, known->len ? known->str : "; time, size and mouse have their own settings");
}

rw_number_kind rw_kind_of_base(rw_base base) {
    static const rw_number_kind kinds[] = {[RW_BASE_FLOAT] = RW_NUMBER_FLOAT,
                                           [RW_BASE_INT] = RW_NUMBER_INT,
                                           [RW_BASE_UINT] = RW_NUMBER_UINT,
                                           [RW_BASE_BOOL] = RW_NUMBER_BOOL};
    return kinds[base];
}

rw_uniform_info rw_uniforms_describe(const rw_uniforms *uniforms, const rw_uniform *uniform) {
    rw_uniform_info info = {.name = uniform->name,
                            .kind = rw_kind_of_base(uniform->base),
                            .count = uniform->size,
                            .has_range = uniform->control.has_range,
                            .is_colour = uniform->control.is_colour,
                            .lowest = uniform->control.lowest,
                            .highest = uniform->control.highest,
                            .step = uniform->control.step};
    for (size_t i = 0; i < MIN(info.count, G_N_ELEMENTS(info.values)); i++) {
        rw_word word = uniforms->words[uniform->offset + i];
        info.values[i] = (double[]){word.f, word.i, word.u, word.u != 0}[info.kind];
    }
    return info;
}

bool rw_uniforms_has(const rw_uniforms *uniforms, const char *name) {
    return uniforms->program && find(uniforms->program, name, false);
}

bool rw_uniforms_set(rw_uniforms *uniforms, const char *name, const double *values, size_t count,
                     rw_log *log) {
    const rw_uniform *uniform = find(uniforms->program, name, false);
    if (!uniform) {
        refuse_name(uniforms->program, name, log);
        return false;
    }
    if (count != uniform->size) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "'%s %s' takes %u number%s, but is given %zu",
                     uniform->type_name, name, uniform->size, uniform->size == 1 ? "" : "s", count);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!rw_base_holds(uniform->base, values[i])) {
            rw_log_error(log, RW_CODE_USAGE, NULL, "'%s %s' cannot hold %.10g", uniform->type_name,
                         name, values[i]);
            return false;
        }
    }
    store(uniforms, uniform, values, count);
    if (uniform->is_fed) {
        uniforms->words[uniform->set_flag].u = RW_IR_TRUE;
    }
    return true;
}

void rw_uniforms_supply(rw_uniforms *uniforms, const char *name, const double *values,
                        size_t count) {
    const rw_uniform *uniform = find(uniforms->program, name, true);
    if (uniform) {
        store(uniforms, uniform, values, MIN(count, uniform->size));
    }
}

static void supply_date(rw_uniforms *uniforms, double seconds) {
    double days = floor(seconds / SECONDS_IN_DAY);
    GDate date = {0};
    g_date_set_dmy(&date, 1, G_DATE_JANUARY, 2000);
    g_date_set_julian(
        &date, (guint32)(g_date_get_julian(&date) + fmax(-MOST_DAYS, fmin(days, MOST_DAYS))));
    RW_SUPPLY(uniforms, "rw_date", g_date_get_year(&date), g_date_get_month(&date) - G_DATE_JANUARY,
              g_date_get_day(&date), seconds - days * SECONDS_IN_DAY);
}

void rw_uniforms_prepare(rw_uniforms *uniforms, const rw_renderer_desc *settings,
                         const rw_frame *frame) {
    const rw_mouse *mouse = &frame->mouse;
    bool is_pressed_now = mouse->is_down && mouse->press_frame == frame->number;

    RW_SUPPLY(uniforms, "rw_time", frame->time);
    RW_SUPPLY(uniforms, "rw_fps", frame->rate > 0 ? frame->rate : settings->fps);
    RW_SUPPLY(uniforms, "rw_frame", frame->number);
    RW_SUPPLY(uniforms, "rw_mouse", mouse->x, mouse->y,
              mouse->is_down ? mouse->press_x : 0 - mouse->press_x,
              is_pressed_now ? mouse->press_y : 0 - mouse->press_y);
    RW_SUPPLY(uniforms, "rw_has_mouse", mouse->is_known);
    RW_SUPPLY(uniforms, "rw_step_scale", settings->scene.step_scale);
    supply_date(uniforms, (double)settings->epoch + frame->time);
    rw_uniforms_settle(uniforms);
}

void rw_uniforms_settle(rw_uniforms *uniforms) {
    const rw_word *texels[RW_CHANNEL_COUNT];
    rw_find_texels(uniforms->textures, texels);
    rw_interp_run_setup(uniforms->program->module, uniforms->words, texels);
}
