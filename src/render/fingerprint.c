// Stored frames hold these hashes. So what is hashed may only be added to, and a new setting must
// add nothing while it has its default.
#include "render/fingerprint.h"

#include "base/io.h"
#include "base/text.h"
#include "render/renderer.h"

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

static void spell_pass(GString *text, const rw_graph *graph, rw_pass pass) {
    for (uint32_t channel = 0; channel < RW_INPUT_COUNT; channel++) {
        const rw_input *input = &graph->project->passes[pass].inputs[channel];
        if (input->kind != RW_INPUT_NONE) {
            SPELL("input", pass, channel, input->kind, input->pass, input->sampler.filter,
                  input->sampler.repeats, input->is_flipped);
        }
    }
    const rw_uniforms *uniforms = &graph->nodes[pass].uniforms;
    for (uint32_t i = 0; uniforms->program && i < uniforms->program->uniforms.count; i++) {
        const rw_uniform *uniform = &uniforms->program->uniforms.items[i];
        for (uint32_t word = 0; !uniform->is_host && word < uniform->size; word++) {
            SPELL(uniform->name, uniforms->words[uniform->offset + word].u);
        }
    }
}

bool rw_renderer_fingerprint(const rw_renderer *renderer, rw_fingerprint *fingerprint,
                             rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(renderer, log) || !RW_IS_GIVEN(fingerprint, log)) {
        return false;
    }
    const rw_graph *graph = &renderer->graph;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    RW_EACH (source, graph->project->sources.all) {
        if (source->is_given) {
            hash_source(hash, source);
        }
    }
    RW_EACH (file, graph->feeds.files) {
        if (!hash_file(hash, file, graph->budget, log)) {
            return false;
        }
    }
    RW_EACH (feed, graph->feeds.all) {
        const rw_texture_shape *shape = &feed->texture->shape;
        if (feed->input.binding) {
            g_autofree char *size =
                g_strdup_printf("%u %u %d", shape->width, shape->height, shape->is_float);
            hash_line(hash, size);
            g_checksum_update(hash, (const guchar *)feed->texture->bytes,
                              (gssize)((size_t)shape->width * shape->height *
                                       (shape->is_float ? sizeof(rw_texel) : sizeof(rw_pixel))));
        }
    }
    g_strlcpy(fingerprint->shader, g_checksum_get_string(hash), sizeof fingerprint->shader);
    g_autoptr(GString) text = g_string_new(renderer->settings_text);
    for (rw_pass pass = RW_PASS_IMAGE; pass <= RW_PASS_SOUND; pass++) {
        spell_pass(text, graph, pass);
    }
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
    g_strlcpy(fingerprint->settings, digits, sizeof fingerprint->settings);
    return true;
}
