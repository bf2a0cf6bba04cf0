// Writes an export as a folder of tabs. No name from the export becomes a path as it stands.
#include "base/float_mode.h"
#include "load/project.h"

#include <errno.h>

typedef struct {
    rw_project *project;
    const char *folder;
    rw_log *log;
    bool has_failed;
} unpacker;

static void write_file(unpacker *state, const char *name, const char *text, size_t size) {
    g_autofree char *path = g_build_filename(state->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GError) error = NULL;
    if (!state->has_failed && (g_mkdir_with_parents(parent, 0777) != 0 ||
                               !g_file_set_contents(path, text, (gssize)size, &error))) {
        rw_log_error(state->log, RW_CODE_CANNOT_WRITE, path, "cannot write the file: %s",
                     error ? error->message : g_strerror(errno));
        state->has_failed = true;
    }
}

static void copy_media(unpacker *state, const rw_input *input, const char *name) {
    rw_arena *arena = state->project->sources.arena;
    for (uint32_t face = 0;
         input->path && face < (input->kind == RW_INPUT_CUBEMAP ? RW_CUBE_FACES : 1U); face++) {
        const char *path = rw_face_path(arena, input->path, face);
        g_autoptr(GError) error = NULL;
        g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
        if (file) {
            write_file(state, rw_face_path(arena, name, face),
                       g_mapped_file_get_length(file) ? g_mapped_file_get_contents(file) : "",
                       g_mapped_file_get_length(file));
        } else {
            rw_log_warning(state->log, RW_CODE_CANNOT_READ, path, "this is not copied: %s",
                           error->message);
        }
    }
}

static const char *place_file(unpacker *state, const rw_input *input) {
    rw_arena *arena = state->project->sources.arena;
    char *safe = g_strcanon(rw_arena_printf(arena, "%.200s", input->name),
                            G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    // A changed name must stay unlike the others, and none may be taken for a folder or a shader.
    bool is_changed = !g_str_equal(safe, input->name) ||
                      !g_regex_match_simple("\\w\\.(png|jpe?g|bin|mp[34]|webm|og[gv]|wav)$", safe,
                                            G_REGEX_CASELESS, 0);
    const char *name =
        is_changed ? rw_arena_printf(arena, "media/%s-%08x.media", safe, g_str_hash(input->name))
                   : rw_arena_printf(arena, "media/%s", safe);
    copy_media(state, input, name);
    if (!input->path && !input->stock) {
        rw_log_warning(state->log, RW_CODE_STAND_IN, state->project->name,
                       "'%s' is missing; put it in the folder as %s", input->name, name);
    }
    return input->stock ? rw_arena_printf(arena, "stock:%s", input->stock->name)
                        : rw_arena_printf(arena, "file://%s", name);
}

static void describe_input(unpacker *state, GString *text, uint32_t channel,
                           const rw_input *input) {
    static const char *const filters[] = {[RW_FILTER_NEAREST] = "Nearest",
                                          [RW_FILTER_LINEAR] = "Linear",
                                          [RW_FILTER_MIPMAP] = "LinearMipMapLinear"};
    const char *type = rw_input_type_name(input->kind);
    g_string_append_printf(text, "#iChannel%u \"%s\"\n", channel,
                           type ? place_file(state, input) : rw_input_word(input));
    if (type) {
        g_string_append_printf(text, "#iChannel%u::Type \"%s\"\n", channel, type);
    }
    if (type || input->kind == RW_INPUT_WEBCAM) {
        g_string_append_printf(text, "#iChannel%u::VFlip \"%s\"\n", channel,
                               input->is_flipped ? "true" : "false");
    }
    g_string_append_printf(text, "#iChannel%u::MinFilter \"%s\"\n#iChannel%u::WrapMode \"%s\"\n",
                           channel, filters[input->sampler.filter], channel,
                           input->sampler.repeats ? "Repeat" : "Clamp");
}

static void describe_order(const rw_project *project, GString *text) {
    char letters[RW_BUFFER_COUNT + 1] = "";
    bool is_usual = true;
    for (uint32_t i = 0; i < project->buffers.count; i++) {
        letters[i] = (char)('A' + project->buffers.items[i] - RW_PASS_BUFFER_A);
        is_usual &= i == 0 || letters[i - 1] < letters[i];
    }
    if (!is_usual) {
        g_string_append_printf(text, "#iOrder \"%s\"\n", letters);
    }
}

static void write_tab(unpacker *state, const char *tab, GString *text, const rw_source *source) {
    g_autofree char *name = g_strconcat(tab, ".glsl", NULL);
    g_string_append(text, "#iConfined // What follows can reach no file outside this folder.\n");
    g_string_append_len(text, source->text, source->size);
    write_file(state, name, text->str, text->len);
}

static void write_pass(unpacker *state, rw_pass pass) {
    const rw_pass_text *tab = &state->project->passes[pass];
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t channel = 0; channel < RW_CHANNEL_COUNT; channel++) {
        const rw_input *input = &tab->inputs[channel];
        if (input->kind != RW_INPUT_NONE) {
            describe_input(state, text, channel, input);
        }
    }
    if (pass == RW_PASS_IMAGE) {
        describe_order(state->project, text);
    }
    write_tab(state, rw_pass_name(pass), text, tab->source);
}

static bool unpack(unpacker *state) {
    const rw_project *project = state->project;
    g_autoptr(GDir) listing = g_dir_open(state->folder, 0, NULL);
    if (!project->is_export || (listing && g_dir_read_name(listing))) {
        rw_log_error(state->log, project->is_export ? RW_CODE_CANNOT_WRITE : RW_CODE_BAD_EXPORT,
                     project->is_export ? state->folder : project->name,
                     project->is_export
                         ? "the folder is not empty, and nothing in it is overwritten"
                         : "this is not a Shadertoy export");
        return false;
    }
    if (project->common) {
        g_autoptr(GString) text = g_string_new(NULL);
        write_tab(state, "common", text, project->common);
    }
    for (rw_pass pass = RW_PASS_IMAGE; pass <= RW_PASS_SOUND; pass++) {
        if (project->passes[pass].source) {
            write_pass(state, pass);
        }
    }
    return !state->has_failed;
}

bool rw_unpack(const rw_shader_desc *shader, const char *folder, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(shader, log) || !RW_IS_GIVEN(folder, log)) {
        return false;
    }
    rw_arena *arena = rw_arena_create();
    unpacker state = {.project = rw_load_project(arena, shader, log), .folder = folder, .log = log};
    bool is_done = state.project && unpack(&state);
    rw_arena_destroy(arena);
    return is_done;
}
