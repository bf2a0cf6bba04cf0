// Puts the caller's files and pictures on channels, and keeps those that go by a sampler's name.
#include "load/project.h"

uint32_t rw_channel_of_binding(const rw_binding *binding) {
    if (!binding->name) {
        return MIN(binding->channel, RW_NO_CHANNEL);
    }
    const char *number =
        g_str_has_prefix(binding->name, "iChannel") ? binding->name + strlen("iChannel") : "";
    return g_ascii_isdigit(*number) && !number[1] ? (uint32_t)(*number - '0') : RW_NO_CHANNEL;
}

// It is sampled as a picture from a file is, unless the shader has said how.
static const char *choose_memory(rw_input *input, const rw_binding *binding) {
    const rw_input usual = {.sampler = {.filter = RW_FILTER_MIPMAP, .repeats = true},
                            .is_flipped = true};
    const rw_input *model = input->kind == RW_INPUT_PICTURE ? input : &usual;
    *input = (rw_input){.kind = RW_INPUT_PICTURE,
                        .sampler = model->sampler,
                        .is_flipped = model->is_flipped,
                        .stated = model->stated,
                        .binding = binding};
    return rw_is_usable_picture(binding->picture)
               ? NULL
               : "it must have either pixels or colours, and sides from 1 to 16384";
}

static const char *choose(rw_project *project, rw_input *input, const rw_binding *binding,
                          rw_log *log) {
    return binding->picture
               ? choose_memory(input, binding)
               : rw_choose_input(project, binding->pass, input, binding->path, true, log);
}

// An empty fault has been logged already.
static const char *apply(rw_project *project, const rw_binding *binding, rw_log *log) {
    uint32_t channel = rw_channel_of_binding(binding);
    if (!rw_pass_name(binding->pass) || !project->passes[binding->pass].source ||
        (channel == RW_NO_CHANNEL && !binding->name)) {
        return "the shader has no such pass or channel";
    }
    if (channel != RW_NO_CHANNEL) {
        return choose(project, &project->passes[binding->pass].inputs[channel], binding, log);
    }
    rw_named_input named = {.name = binding->name};
    const char *fault = choose(project, &named.input, binding, log);
    named.input.is_hosts = true;
    RW_PUSH(project->sources.arena, project->named_inputs, named);
    return fault;
}

static bool choose_music(rw_project *project, const char *path, rw_log *log) {
    project->music = (rw_input){.kind = RW_INPUT_MUSIC, .name = path, .path = path};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        rw_find_media(project, &project->music);
    }
    if (!project->music.path) {
        rw_log_error(log, RW_CODE_BAD_INPUT, path, "there is no such file of music");
    }
    return project->music.path != NULL;
}

bool rw_apply_bindings(rw_project *project, const rw_shader_desc *desc, rw_log *log) {
    for (size_t i = 0; i < desc->binding_count; i++) {
        if (!RW_IS_GIVEN(desc->bindings, log) ||
            (!desc->bindings[i].picture && !RW_IS_GIVEN(desc->bindings[i].path, log))) {
            return false;
        }
        const rw_binding *binding = &desc->bindings[i];
        const char *fault = apply(project, binding, log);
        if (fault && *fault) {
            g_autofree char *place = binding->name
                                         ? g_strdup_printf("'%s'", binding->name)
                                         : g_strdup_printf("channel %u", binding->channel);
            rw_log_error(log, RW_CODE_BAD_INPUT, NULL, "cannot put '%s' on %s: %s",
                         binding->picture ? "the picture" : binding->path, place, fault);
        }
        if (fault) {
            return false;
        }
    }
    return !desc->music || choose_music(project, desc->music, log);
}
