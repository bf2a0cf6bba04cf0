// Reads a Shadertoy export, in the layout of the API or of the site.
#include "load/file.h"
#include "load/json.h"
#include "load/project.h"

#include <string.h>

enum {
    MOST_LISTED = 100
};

static const struct {
    const char *title, *api_id, *site_id;
} passes[RW_PASS_SOUND + 1] = {
    [RW_PASS_IMAGE] = {"Image", "37", "4dfGRr"},
    [RW_PASS_BUFFER_A] = {"Buffer A", "257", "4dXGR8"},
    [RW_PASS_BUFFER_B] = {"Buffer B", "258", "XsXGR8"},
    [RW_PASS_BUFFER_C] = {"Buffer C", "259", "4sXGR8"},
    [RW_PASS_BUFFER_D] = {"Buffer D", "260", "XdfGR8"},
    [RW_PASS_CUBE_A] = {"Cube A", "41", "4dX3Rr"},
    [RW_PASS_SOUND] = {"Sound", "", ""},
};

static const struct {
    const char *name;
    rw_input_kind kind;
} input_kinds[] = {
    {"texture", RW_INPUT_PICTURE}, {"cubemap", RW_INPUT_CUBEMAP},
    {"volume", RW_INPUT_VOLUME},   {"video", RW_INPUT_VIDEO},
    {"music", RW_INPUT_MUSIC},     {"keyboard", RW_INPUT_KEYBOARD},
    {"buffer", RW_INPUT_PASS},     {"webcam", RW_INPUT_WEBCAM},
    {"mic", RW_INPUT_MICROPHONE},  {"musicstream", RW_INPUT_MICROPHONE},
};

// The text of the first of two fields that is there, or "".
static const char *text_of(const json_t *object, const char *name, const char *other_name) {
    const char *text = json_string_value(json_object_get(object, name));
    text = text || !other_name ? text : json_string_value(json_object_get(object, other_name));
    return text ? text : "";
}

// The buffer or cube that an input or output's id means; Image if none.
static rw_pass pass_of(const json_t *link) {
    const json_t *id = json_object_get(link, "id");
    g_autofree char *text = json_is_number(id) ? g_strdup_printf("%.0f", json_number_value(id))
                                               : g_strdup(text_of(link, "id", NULL));
    for (rw_pass pass = RW_PASS_BUFFER_A; pass <= RW_PASS_CUBE_A; pass++) {
        if (g_str_equal(text, passes[pass].api_id) || g_str_equal(text, passes[pass].site_id)) {
            return pass;
        }
    }
    return RW_PASS_IMAGE;
}

// Only the last part of a file's path is used, so it cannot lead anywhere.
static const char *read_input(rw_project *project, const json_t *object, rw_input *inputs) {
    rw_arena *arena = project->sources.arena;
    const json_t *sampler = json_object_get(object, "sampler");
    const char *type = text_of(object, "ctype", "type");
    const char *filter = text_of(sampler, "filter", NULL);
    double number = json_number_value(json_object_get(object, "channel"));
    int32_t channel = number >= 0 && number < RW_SITE_CHANNEL_COUNT ? (int32_t)number : 0;
    rw_input input = {.sampler = {.filter = RW_FILTER_LINEAR,
                                  .repeats = !g_str_equal(text_of(sampler, "wrap", NULL), "clamp")},
                      .pass = pass_of(object)};
    input.is_flipped = g_str_equal(text_of(sampler, "vflip", NULL), "true") ||
                       json_is_true(json_object_get(sampler, "vflip"));
    if (g_str_equal(filter, "nearest") || g_str_equal(filter, "mipmap")) {
        input.sampler.filter = *filter == 'n' ? RW_FILTER_NEAREST : RW_FILTER_MIPMAP;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(input_kinds); i++) {
        input.kind = g_str_equal(type, input_kinds[i].name) ? input_kinds[i].kind : input.kind;
    }
    if (channel != number) {
        return "an input's channel is not 0 to 3";
    }
    if (input.kind == RW_INPUT_NONE) {
        return rw_arena_printf(arena, "an input is of the unknown type '%s'", type);
    }
    if (input.kind == RW_INPUT_CUBEMAP && input.pass == RW_PASS_CUBE_A) {
        input.kind = RW_INPUT_PASS;
    }
    if (input.kind == RW_INPUT_PASS && input.pass == RW_PASS_IMAGE) {
        input.kind = RW_INPUT_NONE;
    }
    if (rw_input_type_name(input.kind)) {
        const char *path = text_of(object, "src", "filepath");
        input.name =
            rw_arena_printf(arena, "%s", strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
        rw_find_media(project, &input);
    }
    inputs[channel] = input;
    return NULL;
}

// A buffer is known by its output, or else by the last letter of its name, or else by its place.
static rw_pass identify(const rw_project *project, const json_t *object, const char *type) {
    if (!g_str_equal(type, "buffer")) {
        if (g_str_equal(type, "cubemap")) {
            return RW_PASS_CUBE_A;
        }
        return g_str_equal(type, "sound") ? RW_PASS_SOUND : RW_PASS_IMAGE;
    }
    const char *name = text_of(object, "name", NULL);
    int letter = *name ? name[strlen(name) - 1] : 0;
    rw_pass pass = pass_of(json_array_get(json_object_get(object, "outputs"), 0));
    if (pass != RW_PASS_IMAGE && pass != RW_PASS_CUBE_A) {
        return pass;
    }
    return (rw_pass)(RW_PASS_BUFFER_A + (letter >= 'A' && letter <= 'D'
                                             ? (uint32_t)(letter - 'A')
                                             : project->buffers.count % RW_SITE_BUFFER_COUNT));
}

static const char *read_pass(rw_project *project, const json_t *object) {
    rw_arena *arena = project->sources.arena;
    const char *type = text_of(object, "type", NULL);
    const json_t *code = json_object_get(object, "code");
    bool is_common = g_str_equal(type, "common");
    if (!g_strv_contains(
            (const char *const[]){"image", "buffer", "cubemap", "sound", "common", NULL}, type)) {
        return rw_arena_printf(arena, "a pass is of the unknown type '%s'", type);
    }
    rw_pass pass = identify(project, object, type);
    const char *title = is_common ? "Common" : passes[pass].title;
    const rw_source **source = is_common ? &project->common : &project->passes[pass].source;
    // Some exports hold their passes twice.
    if (*source) {
        return NULL;
    }
    if (!json_is_string(code)) {
        return rw_arena_printf(arena, "%s has no code", title);
    }
    const char *fault = NULL;
    *source =
        rw_copy_source(&project->sources, rw_arena_printf(arena, "%s[%s]", project->name, title),
                       json_string_value(code), json_string_length(code), &fault);
    if (*type == 'b') {
        rw_add_buffer(project, pass);
    }
    const json_t *inputs = json_object_get(object, "inputs");
    for (size_t i = 0; !fault && !is_common && i < json_array_size(inputs); i++) {
        fault = read_input(project, json_array_get(inputs, i), project->passes[pass].inputs);
    }
    return fault ? rw_arena_printf(arena, "%s: %s", title, fault) : NULL;
}

static json_t *unwrap(json_t *item) {
    return json_object_get(item, "Shader") ? json_object_get(item, "Shader") : item;
}

static const char *info_of(json_t *item, const char *field) {
    return text_of(json_object_get(unwrap(item), "info"), field, NULL);
}

static json_t *choose_shader(const rw_project *project, json_t *root, const char *id, rw_log *log) {
    json_t *list = json_object_get(root, "shaders") ? json_object_get(root, "shaders") : root;
    size_t count = json_is_array(list) ? json_array_size(list) : 1;
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_is_array(list) ? json_array_get(list, i) : root;
        if (id ? g_str_equal(id, info_of(item, "id")) : count == 1) {
            return unwrap(item);
        }
    }
    if (id) {
        rw_log_error(log, RW_CODE_BAD_EXPORT, project->name, "this export has no shader '%s'", id);
    } else {
        rw_log_error(log, RW_CODE_BAD_EXPORT, project->name, "this export holds %zu shaders%s",
                     count, count ? "; choose one with `id`" : "");
    }
    for (size_t i = 0; i < MIN(count, MOST_LISTED); i++) {
        json_t *item = json_is_array(list) ? json_array_get(list, i) : root;
        rw_log_note(log, RW_CODE_BAD_EXPORT, NULL, "%s  %s", info_of(item, "id"),
                    info_of(item, "name"));
    }
    if (count > MOST_LISTED) {
        rw_log_note(log, RW_CODE_BAD_EXPORT, NULL, "and %zu more", count - MOST_LISTED);
    }
    return NULL;
}

bool rw_read_export(rw_project *project, const rw_source *source, const char *id, rw_log *log) {
    project->is_export = true;
    project->is_shadertoy = true;
    project->is_confined = true;
    json_t *root = rw_parse_json(&project->sources, source, log);
    if (json_object_get(root, "Error")) {
        rw_log_error(log, RW_CODE_BAD_EXPORT, project->name,
                     "this is not a shader, but an error from Shadertoy's API: %s",
                     text_of(root, "Error", NULL));
        return false;
    }
    const json_t *shader = root ? choose_shader(project, root, id, log) : NULL;
    const json_t *list = json_object_get(shader, "renderpass");
    const char *fault = shader && !json_array_size(list) ? "it has no \"renderpass\"" : NULL;
    for (size_t i = 0; !fault && i < json_array_size(list); i++) {
        fault = read_pass(project, json_array_get(list, i));
    }
    if (fault) {
        rw_log_error(log, RW_CODE_BAD_EXPORT, project->name,
                     "this is not a usable Shadertoy export: %s", fault);
    }
    // The site keeps an input whose pass was deleted, with nothing on it.
    for (size_t i = 0; i < G_N_ELEMENTS(passes) * RW_SITE_CHANNEL_COUNT; i++) {
        rw_input *input =
            &project->passes[i / RW_SITE_CHANNEL_COUNT].inputs[i % RW_SITE_CHANNEL_COUNT];
        if (input->kind == RW_INPUT_PASS && !project->passes[input->pass].source &&
            input->pass != RW_PASS_CUBE_A) {
            input->kind = RW_INPUT_NONE;
        }
    }
    return shader && !fault;
}
