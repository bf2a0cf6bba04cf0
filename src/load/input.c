// Works out what an input is from its name, and where its file is.
#include "base/text.h"
#include "load/file.h"
#include "load/project.h"

#include <string.h>

static const struct {
    const char *type_name;
    const char *extensions;
} file_kinds[RW_INPUT_MICROPHONE + 1] = {
    [RW_INPUT_PICTURE] = {"Texture", ""},
    [RW_INPUT_CUBEMAP] = {"CubeMap", ""},
    [RW_INPUT_VOLUME] = {"Volume", " bin "},
    [RW_INPUT_VIDEO] = {"Video", " mp4 m4v mov webm mkv ogv avi gif mpg "},
    [RW_INPUT_MUSIC] = {"Music", " mp3 wav ogg oga opus flac m4a aac aiff "},
    [RW_INPUT_PASS] = {NULL, " glsl frag fs "},
};

static const char *const kind_words[] = {[RW_INPUT_KEYBOARD] = "keyboard",
                                         [RW_INPUT_PASS] = "self",
                                         [RW_INPUT_WEBCAM] = "webcam",
                                         [RW_INPUT_MICROPHONE] = "microphone"};

const char *rw_input_word(const rw_input *input) {
    return input->kind == RW_INPUT_PASS ? rw_pass_name(input->pass) : kind_words[input->kind];
}

const char *rw_input_type_name(rw_input_kind kind) {
    return (size_t)kind < G_N_ELEMENTS(file_kinds) ? file_kinds[kind].type_name : NULL;
}

rw_input_kind rw_kind_of_file(const char *path) {
    g_autofree char *extension =
        g_ascii_strdown(strrchr(path, '.') ? strrchr(path, '.') + 1 : "", -1);
    g_autofree char *word = g_strconcat(" ", extension, " ", NULL);
    for (size_t kind = 0; kind < G_N_ELEMENTS(file_kinds); kind++) {
        if (file_kinds[kind].extensions && strstr(file_kinds[kind].extensions, word)) {
            return (rw_input_kind)kind;
        }
    }
    return strstr(path, "{}") ? RW_INPUT_CUBEMAP : RW_INPUT_PICTURE;
}

// VS Code's extension puts {} where a face's name goes. Shadertoy numbers all but the first.
const char *rw_face_path(rw_arena *arena, const char *path, uint32_t face) {
    static const char *const namings[][RW_CUBE_FACES] = {
        {"px", "nx", "py", "ny", "pz", "nz"},
        {"posx", "negx", "posy", "negy", "posz", "negz"},
        {"e", "w", "u", "d", "n", "s"},
        {"east", "west", "up", "down", "north", "south"}};
    const char *gap = strstr(path, "{}");
    for (size_t i = G_N_ELEMENTS(namings); gap && i-- > 0;) {
        const char *named =
            rw_arena_printf(arena, "%.*s%s%s", (int)(gap - path), path, namings[i][face], gap + 2);
        if (i == 0 || g_file_test(named, G_FILE_TEST_EXISTS)) {
            return named;
        }
    }
    const char *dot = strrchr(path, '.');
    dot = dot && !strchr(dot, '/') ? dot : path + strlen(path);
    return face ? rw_arena_printf(arena, "%.*s_%u%s", (int)(dot - path), path, face, dot) : path;
}

static bool try_folder(rw_project *project, rw_input *input, const char *folder,
                       const char *within) {
    rw_arena *arena = project->sources.arena;
    if (!folder) {
        return false;
    }
    const char *path =
        g_path_is_absolute(input->name)
            ? input->name
            : rw_arena_adopt(arena, g_build_filename(folder, within, input->name, NULL), g_free);
    bool is_there = g_file_test(rw_face_path(arena, path, 0), G_FILE_TEST_IS_REGULAR);
    for (uint32_t face = 0; is_there && face < RW_CUBE_FACES; face++) {
        is_there = rw_may_reach(project, rw_face_path(arena, path, face));
    }
    input->path = is_there ? path : NULL;
    return is_there;
}

void rw_find_media(rw_project *project, rw_input *input) {
    g_autofree char *base = g_path_get_basename(input->name);
    input->stock = strchr(base, '.') ? rw_find_stock(&(rw_suggestion){.word = base}) : NULL;
    if (!try_folder(project, input, project->folder, "") &&
        !try_folder(project, input, project->media_folder, "")) {
        try_folder(project, input, project->folder, "media");
    }
}

// Another shader's file is a pass: one that is known already, or else the next free buffer.
static const char *choose_pass(rw_project *project, rw_input *input, rw_log *log) {
    if (!input->path) {
        return "there is no such file";
    }
    g_autofree char *wanted = g_canonicalize_filename(input->path, NULL);
    for (rw_pass pass = RW_PASS_IMAGE; rw_pass_name(pass); pass++) {
        const rw_source *source = pass == RW_PASS_SOUND ? NULL : project->passes[pass].source;
        g_autofree char *known = source ? g_canonicalize_filename(source->name, NULL) : NULL;
        input->pass = pass;
        if (known && g_str_equal(known, wanted)) {
            return NULL;
        }
    }
    uint32_t number = 0;
    while (number < RW_BUFFER_COUNT && project->passes[rw_buffer_pass(number)].source) {
        number++;
    }
    if (number == RW_BUFFER_COUNT) {
        return "a shader can have only 16 buffers";
    }
    input->pass = rw_buffer_pass(number);
    const char *problem = NULL;
    const rw_source *source =
        rw_read_overlaid(&project->sources, project->overlays, input->path, &problem);
    project->passes[input->pass].source = source;
    if (!problem && !rw_read_directives(project, input->pass, source, log)) {
        return "";
    }
    rw_add_buffer(project, input->pass);
    return problem;
}

static bool choose_by_word(rw_pass reader, rw_input *input, const char *text) {
    *input = (rw_input){.pass = reader, .sampler.filter = RW_FILTER_LINEAR};
    for (size_t kind = RW_INPUT_KEYBOARD; kind < G_N_ELEMENTS(kind_words); kind++) {
        input->kind = g_str_equal(text, kind_words[kind]) ? (rw_input_kind)kind : input->kind;
    }
    for (rw_pass pass = RW_PASS_BUFFER_A; rw_pass_name(pass); pass++) {
        if (pass != RW_PASS_SOUND && g_ascii_strcasecmp(text, rw_pass_name(pass)) == 0) {
            *input = (rw_input){.kind = RW_INPUT_PASS, .pass = pass, .sampler = input->sampler};
        }
    }
    return input->kind != RW_INPUT_NONE;
}

// An empty fault has been logged already.
const char *rw_choose_input(rw_project *project, rw_pass reader, rw_input *input, const char *text,
                            bool is_from_caller, rw_log *log) {
    rw_arena *arena = project->sources.arena;
    if (g_str_equal(text, "file://self")) {
        project->is_vscode = true;
        text = "self";
    }
    if (choose_by_word(reader, input, text)) {
        return input->kind != RW_INPUT_PASS || input->pass == RW_PASS_CUBE_A ||
                       (project->passes[input->pass].source && input->pass != RW_PASS_SOUND)
                   ? NULL
                   : "the shader has no such pass";
    }
    input->name = rw_arena_printf(
        arena, "%s", text + (g_str_has_prefix(text, "file://") ? strlen("file://") : 0));
    input->kind = rw_kind_of_file(input->name);
    if (g_str_has_prefix(text, "stock:")) {
        rw_suggestion nearest = {.word = text + strlen("stock:")};
        const rw_stock *stock = rw_find_stock(&nearest);
        if (!stock) {
            return rw_arena_printf(arena, "there is no such stock file%s",
                                   rw_suggestion_text(arena, &nearest));
        }
        input->name = stock->file;
        input->kind = stock->kind;
    } else if (strstr(input->name, "://")) {
        return "raywalk fetches nothing; save the file, and name that";
    }
    rw_find_media(project, input);
    if (is_from_caller &&
        g_file_test(rw_face_path(arena, input->name, 0), G_FILE_TEST_IS_REGULAR)) {
        input->path = input->name;
    }
    if (input->kind == RW_INPUT_PASS) {
        return choose_pass(project, input, log);
    }
    // As the site sets a new input.
    bool is_still = input->kind <= RW_INPUT_VOLUME;
    input->sampler =
        (rw_sampler){.filter = is_still ? RW_FILTER_MIPMAP : RW_FILTER_LINEAR, .repeats = is_still};
    input->is_flipped = input->kind != RW_INPUT_CUBEMAP;
    // Only VS Code's extension reads these, as tables of numbers.
    if (rw_has_extension(input->name, ".dds")) {
        input->sampler.filter = RW_FILTER_NEAREST;
        input->is_flipped = false;
        input->stated =
            (rw_stated){.min_filter = "nearest", .mag_filter = "nearest", .has_flip = true};
    }
    if (input->path || input->stock) {
        return NULL;
    }
    return project->is_confined && !is_from_caller
               ? "there is no such file in the shader's own folder or `media_folder`, to which "
                 "it is confined"
               : "there is no such file beside the shader or in `media_folder`";
}
