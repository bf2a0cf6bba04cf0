// Stored frames hold these hashes. So what is hashed may only be added to, and a new setting must
// add nothing while it has its default. What a host gives, and release 1.0.0 did not, is hashed
// apart, so that the fingerprint which that release gave the same job is known too.
#include "render/fingerprint.h"

#include "base/io.h"
#include "base/text.h"
#include "render/keyed.h"
#include "render/renderer.h"
#include "scene/options.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define SPELL(name, ...)                                                                           \
    spell(text, name, (const double[]){__VA_ARGS__},                                               \
          sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static void spell(GString *text, const char *name, const double *numbers, size_t count) {
    g_string_append(text, name);
    for (size_t i = 0; i < count; i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(text, " %s", g_ascii_dtostr(digits, sizeof digits, numbers[i]));
    }
    g_string_append_c(text, '\n');
}

static void spell_vector(GString *text, const char *name, const rw_vector *vector) {
    if (vector) {
        SPELL(name, vector->x, vector->y, vector->z);
    }
}

static void spell_scene(GString *text, const rw_scene_desc *scene) {
    spell_vector(text, "eye", scene->eye);
    spell_vector(text, "target", scene->target);
    spell_vector(text, "up", scene->up);
    spell_vector(text, "light", scene->light);
    SPELL("scene", scene->fov ? *scene->fov : 0, scene->zoom ? *scene->zoom : 0, scene->orbit,
          scene->framing_time, scene->shade, scene->step_scale);
    g_string_append(text, scene->is_orthographic ? "ortho\n" : "");
    rw_spell_look(text, scene->look);
    for (size_t i = 0; i < scene->marker_count; i++) {
        spell_vector(text, "point", &scene->markers[i].place);
        spell_vector(text, "colour", &scene->markers[i].colour);
    }
}

const char *rw_spell_settings(rw_arena *arena, const rw_renderer_desc *settings) {
    const rw_shader_desc *shader = &settings->shader;
    g_autoptr(GString) text = g_string_new(NULL);
    SPELL("picture", settings->width, settings->height, settings->samples, settings->shutter,
          settings->values, settings->keeps_alpha, settings->pass, shader->dialect);
    SPELL("clock", settings->fps, settings->start, settings->accumulate, (double)settings->epoch);
    for (size_t i = 0; i < settings->key_count; i++) {
        SPELL("key", settings->keys[i].code, settings->keys[i].down, settings->keys[i].up);
    }
    g_string_append_printf(text, "sdf %s\nid %s\n", shader->sdf ? shader->sdf : "",
                           shader->id ? shader->id : "");
    for (const char *const *define = shader->defines; define && *define; define++) {
        g_string_append_printf(text, "define %s\n", *define);
    }
    spell_scene(text, &settings->scene);
    g_string_append(text, settings->is_adaptive ? "adaptive\n" : "");
    return rw_arena_text(arena, text->str, text->len);
}

static void hash_line(GChecksum *hash, const char *line) {
    g_checksum_update(hash, (const guchar *)line, (gssize)strlen(line) + 1);
}

static void hash_source(GChecksum *hash, const rw_source *source) {
    g_autofree char *text = g_strndup(source->text, source->size);
    g_auto(GStrv) lines = g_strsplit_set(rw_after_mark(text), "\r\n", -1);
    for (char **line = lines; *line; line++) {
        if (**line) {
            hash_line(hash, *line);
        }
    }
    hash_line(hash, "");
}

static bool hash_file(GChecksum *hash, const char *path, const rw_budget *budget, rw_log *log) {
    int file = rw_open(path, O_RDONLY);
    guchar block[1 << 16];
    ssize_t size = -1;
    while (file >= 0 && (size = rw_read_some(file, block, sizeof block, budget)) > 0) {
        g_checksum_update(hash, block, size);
    }
    if (size < 0 && rw_budget_check(budget, log)) {
        rw_log_error(log, RW_CODE_CANNOT_READ, path, "cannot read the file: %s", g_strerror(errno));
    }
    if (file >= 0) {
        close(file);
    }
    return size == 0;
}

static void spell_inputs(GString *text, rw_pass pass, const rw_input *inputs) {
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        const rw_input *input = &inputs[channel];
        const rw_sampler *sampler = &input->sampler;
        if (input->kind != RW_INPUT_NONE) {
            SPELL("input", pass, channel, input->kind, input->pass, sampler->filter,
                  sampler->repeats, input->is_flipped);
        }
        if (sampler->mirrors || sampler->snaps_near || sampler->snaps_far || sampler->snaps_level ||
            input->form) {
            SPELL("sampled", sampler->mirrors, sampler->snaps_near, sampler->snaps_far,
                  sampler->snaps_level, input->form);
        }
    }
}

static void spell_uniform(GString *text, const rw_uniforms *uniforms, const rw_uniform *uniform) {
    for (uint32_t word = 0; !uniform->is_host && word < uniform->size; word++) {
        SPELL(uniform->name, uniforms->words[uniform->offset + word].u);
    }
}

static bool is_zero(const rw_uniforms *uniforms, const rw_uniform *uniform) {
    uint32_t bits = 0;
    for (uint32_t word = 0; word < uniform->size; word++) {
        bits |= uniforms->words[uniform->offset + word].u;
    }
    return !bits;
}

static void spell_pass(GString *text, const rw_graph *graph, rw_pass pass) {
    const rw_pass_text *given = &graph->project->passes[pass];
    const rw_uniforms *uniforms = &graph->nodes[pass].uniforms;
    if (given->is_hosts) {
        return;
    }
    spell_inputs(text, pass, given->given_inputs ? given->given_inputs : given->inputs);
    for (uint32_t i = 0; uniforms->program && i < uniforms->program->uniforms.count; i++) {
        const rw_uniform *uniform = &uniforms->program->uniforms.items[i];
        if (!uniform->is_input && !rw_is_keyed(graph, uniform->name)) {
            spell_uniform(text, uniforms, uniform);
        }
    }
}

static void spell_tuned(GString *text, const rw_program *program) {
    for (uint32_t i = 0; program && i < program->constants.count; i++) {
        const rw_constant *constant = &program->constants.items[i];
        if (constant->tuned_text) {
            g_string_append_printf(text, "tuned %s %s\n", constant->name, constant->tuned_text);
        }
    }
}

static void spell_show(GString *text, const rw_renderer *renderer) {
    const rw_show *show = renderer->settings.show;
    if (show) {
        g_autofree char *file = g_path_get_basename(show->file ? show->file : "");
        g_string_append_printf(text, "show %s\nin %s\n", show->expression, file);
        SPELL("shown", show->line, renderer->showing.low, renderer->showing.high);
    }
}

static void spell_corrections(GString *text, const rw_graph *graph, rw_pass pass) {
    const rw_pass_text *given = &graph->project->passes[pass];
    const rw_uniforms *uniforms = &graph->nodes[pass].uniforms;
    if (!uniforms->program) {
        return;
    }
    if (given->is_hosts || given->is_corrected || uniforms->program->is_corrected) {
        SPELL("pass", pass, given->width, given->height);
        spell_inputs(text, pass, given->inputs);
        RW_EACH (sampler, given->samplers) {
            SPELL(sampler.name, sampler.channel);
        }
    }
    RW_EACH (uniform, uniforms->program->uniforms) {
        if (rw_is_left_to_host(uniforms, &uniform)) {
            g_string_append_printf(text, "fed %s\n", uniform.name);
        } else if (given->is_hosts || (uniform.is_input && !is_zero(uniforms, &uniform))) {
            spell_uniform(text, uniforms, &uniform);
        }
    }
}

static void hash_memory(GChecksum *hash, const rw_feed *feed) {
    const rw_texture_shape *shape = &feed->texture->shape;
    g_autofree char *size =
        g_strdup_printf("%u %u %d", shape->width, shape->height, shape->is_float);
    hash_line(hash, size);
    g_checksum_update(hash, (const guchar *)feed->texture->bytes,
                      (gssize)((size_t)shape->width * shape->height *
                               (shape->is_float ? sizeof(rw_texel) : sizeof(rw_pixel))));
}

// Either what is read only because of the shader's host, or all the rest.
static bool hash_texts_and_media(GChecksum *hash, const rw_graph *graph, bool of_host,
                                 rw_log *log) {
    const rw_project *project = graph->project;
    for (uint32_t i = 0; i < project->sources.all.count; i++) {
        bool is_hosts = i >= project->first_hosts_source && i < project->end_hosts_source;
        if (project->sources.all.items[i]->is_given && is_hosts == of_host) {
            hash_source(hash, project->sources.all.items[i]);
        }
    }
    RW_EACH (file, graph->feeds.files) {
        if (file.is_hosts == of_host && !hash_file(hash, file.path, graph->budget, log)) {
            return false;
        }
    }
    RW_EACH (feed, graph->feeds.all) {
        if (feed->input.binding && !of_host) {
            hash_memory(hash, feed);
        }
    }
    return true;
}

static void take_digits(rw_fingerprint *fingerprint, const GChecksum *shader,
                        const GString *settings) {
    g_autoptr(GChecksum) closed = g_checksum_copy(shader);
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, settings->str, -1);
    g_strlcpy(fingerprint->shader, g_checksum_get_string(closed), sizeof fingerprint->shader);
    g_strlcpy(fingerprint->settings, digits, sizeof fingerprint->settings);
}

bool rw_take_fingerprints(const rw_renderer *renderer, rw_fingerprint *now,
                          rw_fingerprint *formerly, rw_log *log) {
    const rw_graph *graph = &renderer->graph;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GString) text = g_string_new(renderer->settings_text);
    if (!hash_texts_and_media(hash, graph, false, log)) {
        return false;
    }
    for (size_t pass = 0; pass < RW_PASS_COUNT; pass++) {
        spell_pass(text, graph, (rw_pass)pass);
        spell_tuned(text, graph->nodes[pass].program);
    }
    spell_show(text, renderer);
    take_digits(formerly, hash, text);
    for (size_t pass = 0; pass < RW_PASS_COUNT; pass++) {
        spell_corrections(text, graph, (rw_pass)pass);
    }
    if (!hash_texts_and_media(hash, graph, true, log)) {
        return false;
    }
    take_digits(now, hash, text);
    return true;
}

bool rw_renderer_fingerprint(const rw_renderer *renderer, rw_fingerprint *fingerprint,
                             rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    return RW_IS_GIVEN(renderer, log) && RW_IS_GIVEN(fingerprint, log) &&
           rw_take_fingerprints(renderer, fingerprint, &(rw_fingerprint){0}, log);
}
