#include "render/settings.h"

#include "base/log.h"
#include "base/texture.h"
#include "scene/options.h"

#include <math.h>
#include <string.h>

rw_renderer_desc rw_with_defaults(rw_renderer_desc desc) {
    bool is_panoramic = desc.scene.look && desc.scene.look->is_panoramic;
    desc.width = desc.width ? desc.width : RW_DEFAULT_WIDTH;
    uint32_t usual_height = is_panoramic ? MAX(desc.width / 2, 1) : RW_DEFAULT_HEIGHT;
    desc.height = desc.height ? desc.height : usual_height;
    desc.scene.step_scale = desc.scene.step_scale != 0 ? desc.scene.step_scale : 1;
    desc.fps = desc.fps != 0 ? desc.fps : RW_DEFAULT_FPS;
    desc.threads = desc.threads ? desc.threads : rw_count_processors();
    desc.threads = MIN(desc.threads, RW_MAX_THREADS);
    desc.accumulate = MAX(desc.accumulate, 1);
    return desc;
}

bool rw_has_its_lists(const rw_renderer_desc *desc, rw_log *log) {
    return (!desc->key_count || RW_IS_GIVEN(desc->keys, log)) &&
           (!desc->uniform_count || RW_IS_GIVEN(desc->uniforms, log)) &&
           (!desc->scene.marker_count || RW_IS_GIVEN(desc->scene.markers, log)) &&
           (!desc->shader.binding_count || RW_IS_GIVEN(desc->shader.bindings, log)) &&
           rw_check_look(desc->scene.look, log);
}

bool rw_check_settings(const rw_renderer_desc *settings, rw_log *log) {
    if (MAX(settings->width, settings->height) > RW_MAX_PICTURE_SIDE) {
        rw_log_error(log, RW_CODE_LIMIT, NULL,
                     "a picture of %ux%u passes the limit of %d pixels a side", settings->width,
                     settings->height, RW_MAX_PICTURE_SIDE);
    } else if (settings->samples > RW_MAX_SAMPLES) {
        rw_log_error(log, RW_CODE_LIMIT, NULL, "%u samples pass the limit of %d a pixel",
                     settings->samples, RW_MAX_SAMPLES);
    } else if (!isfinite(settings->fps) || settings->fps < 0) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the frame rate must be above 0");
    } else if (!(settings->scene.step_scale > 0 && isfinite(settings->scene.step_scale))) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the step scale must be above 0");
    } else if (!rw_pass_name(settings->pass) || settings->pass == RW_PASS_CUBE_A) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "only Image, a buffer or Sound can be shown");
    } else if (!(settings->shutter >= 0 && settings->shutter <= 1)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "the shutter must be from 0 to 1");
    } else if (settings->values > RW_VALUES_UNCLAMPED) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no kind of values number %u",
                     settings->values);
    } else if (!rw_shade_name(settings->scene.shade)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no shade number %u",
                     settings->scene.shade);
    } else if (!rw_device_kind_name(settings->device)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "there is no kind of device number %u",
                     settings->device);
    } else {
        return rw_has_its_lists(settings, log);
    }
    return false;
}

#define COPY(field, count) ((field) = rw_arena_copy(arena, field, (count) * sizeof *(field)))

static const rw_picture *copy_picture(rw_arena *arena, const rw_picture *picture) {
    rw_picture *copy = rw_arena_copy(arena, picture, sizeof *picture);
    if (copy && rw_is_usable_picture(copy)) {
        COPY(copy->pixels, (size_t)copy->width * copy->height);
        COPY(copy->colours, (size_t)copy->width * copy->height);
    }
    return copy;
}

static void copy_shader(rw_arena *arena, rw_shader_desc *shader) {
    shader->path = rw_arena_copy_text(arena, shader->path);
    shader->text = shader->text && shader->text_size
                       ? rw_arena_text(arena, shader->text, shader->text_size)
                       : rw_arena_copy_text(arena, shader->text);
    shader->sdf = rw_arena_copy_text(arena, shader->sdf);
    shader->defines = rw_arena_copy_texts(arena, shader->defines);
    shader->include_folders = rw_arena_copy_texts(arena, shader->include_folders);
    shader->id = rw_arena_copy_text(arena, shader->id);
    shader->media_folder = rw_arena_copy_text(arena, shader->media_folder);
    shader->music = rw_arena_copy_text(arena, shader->music);
    rw_binding *bindings =
        rw_arena_copy(arena, shader->bindings, shader->binding_count * sizeof *bindings);
    for (size_t i = 0; i < shader->binding_count; i++) {
        bindings[i].path = rw_arena_copy_text(arena, bindings[i].path);
        bindings[i].name = rw_arena_copy_text(arena, bindings[i].name);
        bindings[i].picture = copy_picture(arena, bindings[i].picture);
    }
    shader->bindings = bindings;
}

// Its frame is not copied, since that is used only while the renderer is made.
static const rw_show *copy_show(rw_arena *arena, const rw_show *show) {
    rw_show *copy = rw_arena_copy(arena, show, sizeof *show);
    if (copy) {
        copy->expression = rw_arena_copy_text(arena, copy->expression);
        copy->file = rw_arena_copy_text(arena, copy->file);
    }
    return copy;
}

rw_renderer_desc rw_copy_settings(rw_arena *arena, rw_renderer_desc desc) {
    copy_shader(arena, &desc.shader);
    desc.scene = rw_copy_scene(arena, desc.scene);
    COPY(desc.keys, desc.key_count);
    rw_setting *uniforms =
        rw_arena_copy(arena, desc.uniforms, desc.uniform_count * sizeof *uniforms);
    for (size_t i = 0; i < desc.uniform_count; i++) {
        uniforms[i].name = rw_arena_copy_text(arena, uniforms[i].name);
        COPY(uniforms[i].values, uniforms[i].count);
    }
    desc.uniforms = uniforms;
    desc.show = copy_show(arena, desc.show);
    desc.cache_folder = rw_arena_copy_text(arena, desc.cache_folder);
    desc.debug = rw_arena_copy_text(arena, desc.debug);
    return desc;
}
