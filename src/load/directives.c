// The #iChannel lines of VS Code's Shader Toy extension. They are read before the preprocessor
// runs, since the types of the samplers depend on them.
#include "load/project.h"

#include <string.h>

typedef struct {
    uint32_t channel;
    const char *setting; // empty for the input itself
    const char *value;
    rw_location location;
} directive;

static bool is_word(const char *text, const char *word) {
    return g_ascii_strcasecmp(text, word) == 0;
}

static const char *apply_type(rw_input *input, const char *value) {
    for (rw_input_kind kind = RW_INPUT_PICTURE;
         input->name && input->kind != RW_INPUT_PASS && kind <= RW_INPUT_MUSIC; kind++) {
        if (is_word(value, rw_input_type_name(kind)) ||
            (kind == RW_INPUT_PICTURE && is_word(value, "Texture2D"))) {
            input->kind = kind;
            input->is_flipped = kind != RW_INPUT_CUBEMAP;
            return NULL;
        }
    }
    return "a file's Type is Texture, CubeMap, Volume, Video or Music";
}

static const char *apply_setting(rw_project *project, rw_input *input, const char *setting,
                                 const char *value) {
    if (input->kind == RW_INPUT_NONE) {
        return "nothing is on this channel";
    }
    if (is_word(setting, "Type")) {
        return apply_type(input, value);
    }
    if (is_word(setting, "VFlip")) {
        input->stated.has_flip = true;
        input->is_flipped = is_word(value, "true");
        return input->is_flipped || is_word(value, "false") ? NULL : "VFlip is true or false";
    }
    if (is_word(setting, "WrapMode")) {
        input->stated.has_wrap = true;
        input->sampler.repeats = is_word(value, "Repeat");
        input->sampler.mirrors = is_word(value, "Mirror");
        project->is_vscode |= input->sampler.mirrors;
        return input->sampler.repeats || input->sampler.mirrors || is_word(value, "Clamp")
                   ? NULL
                   : "WrapMode is Repeat, Clamp or Mirror";
    }
    if (!is_word(setting, "MinFilter") && !is_word(setting, "MagFilter")) {
        return "the settings are MinFilter, MagFilter, WrapMode, Type and VFlip";
    }
    const char *lower = rw_arena_adopt(project->sources.arena, g_ascii_strdown(value, -1), g_free);
    if (!strstr(lower, "mipmap") && !is_word(value, "Linear") && !is_word(value, "Nearest")) {
        return "a filter is Nearest, Linear or LinearMipMapLinear";
    }
    *(is_word(setting, "MinFilter") ? &input->stated.min_filter : &input->stated.mag_filter) =
        lower;
    // One filter serves both ways, as on the site.
    if (is_word(value, "Nearest")) {
        input->sampler.filter = RW_FILTER_NEAREST;
    } else if (is_word(setting, "MinFilter")) {
        input->sampler.filter = is_word(value, "Linear") ? RW_FILTER_LINEAR : RW_FILTER_MIPMAP;
    }
    return NULL;
}

static bool read_order(rw_project *project, const char *letters) {
    for (; *letters; letters++) {
        uint32_t number = (uint32_t)(g_ascii_toupper(*letters) - 'A');
        if (number >= RW_BUFFER_COUNT || !project->passes[rw_buffer_pass(number)].source) {
            return false;
        }
        rw_add_buffer(project, rw_buffer_pass(number));
    }
    return true;
}

static const char *fetch(rw_arena *arena, const GMatchInfo *match, const char *group) {
    char *text = g_match_info_fetch_named(match, group);
    return text ? rw_arena_adopt(arena, text, g_free) : "";
}

// Comments are matched too, so that nothing inside one is.
static const char pattern[] = "//[^\\r\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+|#[ "
                              "\\t]*+i(?<word>Channel[0-9]*+|Order|Confined)(?:::(?<setting>\\w*+))"
                              "?[ \\t]*+(?:[\"'](?<value>[^\"'\\r\\n]*+)[\"'])?";

static bool refuse(rw_project *project, rw_location location, const char *value, const char *fault,
                   rw_log *log) {
    if (*fault) {
        rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_BAD_INPUT, &project->sources, location,
                  rw_arena_printf(project->sources.arena, "cannot use '%s': %s", value, fault));
    }
    return false;
}

// raywalk fetches nothing, but the caller may have saved the file and put it on the channel.
static bool is_replaced_address(const rw_project *project, rw_pass pass, directive line) {
    const rw_shader_desc *desc = project->desc;
    bool is_replaced = false;
    for (size_t i = 0; desc->bindings && i < desc->binding_count; i++) {
        is_replaced |= desc->bindings[i].pass == pass &&
                       rw_channel_of_binding(&desc->bindings[i]) == line.channel;
    }
    return is_replaced && g_str_has_prefix(line.value, "http") && strstr(line.value, "://");
}

static bool apply(rw_project *project, rw_pass pass, directive line, rw_log *log) {
    rw_input *input = &project->passes[pass].inputs[line.channel];
    if (is_replaced_address(project, pass, line)) {
        *input = (rw_input){.kind = RW_INPUT_PICTURE};
        return true;
    }
    const char *fault = *line.setting
                            ? apply_setting(project, input, line.setting, line.value)
                            : rw_choose_input(project, pass, input, line.value, false, log);
    return !fault || refuse(project, line.location, line.value, fault, log);
}

// The lines may come in any order: inputs are set first, then their types, then the rest.
static uint32_t rank_of(directive line) {
    return *line.setting ? 2U - is_word(line.setting, "Type") : 0;
}

bool rw_read_directives(rw_project *project, rw_pass pass, const rw_source *source, rw_log *log) {
    rw_arena *arena = project->sources.arena;
    if (!strstr(source->text, "iC") && !strstr(source->text, "iOrder")) {
        return true;
    }
    g_autoptr(GRegex) lines = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    RW_LIST(directive) found = {0};
    for (g_regex_match(lines, source->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        gint start = 0;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        if (source->text[start] != '#') {
            continue;
        }
        const char *word = fetch(arena, match, "word");
        directive line = {(uint32_t)(g_str_has_prefix(word, "Channel")
                                         ? g_ascii_digit_value(word[strlen("Channel")])
                                         : -1),
                          fetch(arena, match, "setting"),
                          fetch(arena, match, "value"),
                          {.at = source->start + (uint32_t)start}};
        // What follows this is someone else's text, which may set no input.
        if (g_str_equal(word, "Confined")) {
            project->is_confined = true;
            break;
        }
        if (g_str_equal(word, "Order")) {
            if (!read_order(project, line.value)) {
                return refuse(project, line.location, line.value,
                              "it must be the letters of the shader's buffers", log);
            }
        } else if (strlen(word) != strlen("Channel0") || line.channel >= RW_CHANNEL_COUNT ||
                   !*line.value) {
            return refuse(project, line.location, word,
                          "write #iChannel0 to #iChannel9, and then a value in quotes", log);
        } else {
            RW_PUSH(arena, found, line);
        }
    }
    for (uint32_t rank = 0; rank <= 2; rank++) {
        RW_EACH (line, found) {
            if (rank_of(line) == rank && !apply(project, pass, line, log)) {
                return false;
            }
        }
    }
    return true;
}
