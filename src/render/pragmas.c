// A line has settings as the command line has them, with or without their dashes:
//
//     #pragma raywalk eye 0,1,5 fov 30
#include "render/pragmas.h"

#include "render/shader.h"
#include "scene/options.h"

#include <string.h>

typedef struct {
    rw_project *project;
    rw_scene_options scene;
    guint64 samples, sides[2];
    bool is_adaptive;
} statement;

static rw_option_form form_of(const char *name) {
    if (g_str_equal(name, "samples") || g_str_equal(name, "size")) {
        return RW_OPTION_VALUE;
    }
    return g_str_equal(name, "adaptive") ? RW_OPTION_FLAG : rw_form_of_option(name);
}

static const char *put_size(statement *stated, const char *text) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    bool is_valid = g_strv_length(sides) == 2;
    for (size_t i = 0; is_valid && i < 2; i++) {
        is_valid = g_ascii_string_to_unsigned(sides[i], 10, 1, RW_MAX_PICTURE_SIDE,
                                              &stated->sides[i], NULL);
    }
    return is_valid ? NULL : "it takes a size such as 640x360";
}

// A file is looked for beside the one that names it.
static const char *anchor(statement *stated, const char **path, const rw_pragma *line) {
    rw_project *project = stated->project;
    const rw_source *source = rw_sources_find(&project->sources, line->location.at);
    g_autofree char *folder = g_path_get_dirname(source->is_file ? source->name : project->name);
    g_autofree char *portable = g_strdelimit(g_strdup(*path), "\\", '/');
    *path = rw_arena_adopt(
        project->sources.arena,
        g_build_filename(g_path_is_absolute(portable) ? "" : folder, portable, NULL), g_free);
    if (!rw_may_reach(project, *path)) {
        return "a confined shader can reach only its own folder and `media_folder`";
    }
    return g_file_test(*path, G_FILE_TEST_IS_REGULAR) ? NULL : "there is no such file";
}

// Gives why it cannot, or NULL.
static const char *put(statement *stated, const char *name, const char *text,
                       const rw_pragma *line) {
    if (g_str_equal(name, "samples")) {
        return g_ascii_string_to_unsigned(text, 10, 1, RW_MAX_SAMPLES, &stated->samples, NULL)
                   ? NULL
                   : "it takes a whole number from 1 to 65536";
    }
    if (g_str_equal(name, "size")) {
        return put_size(stated, text);
    }
    if (g_str_equal(name, "adaptive")) {
        stated->is_adaptive = true;
        return NULL;
    }
    const char *fault = rw_put_option(&stated->scene, name, text);
    const char **path = g_str_equal(name, "camera")       ? &stated->scene.desc.camera_path
                        : g_str_equal(name, "background") ? &stated->scene.look.background_path
                                                          : NULL;
    return !fault && path && *path ? anchor(stated, path, line) : fault;
}

// Blanks part them, but not in quotes or beside a comma.
static GStrv split_words(const char *text) {
    g_autoptr(GRegex) word =
        g_regex_new("(?|\"([^\"]*)\"|((?:\\s*,\\s*|[^\\s=\"])+))", G_REGEX_RAW, 0, NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(word, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 1);
        g_strv_builder_add(words, found);
    }
    return g_strv_builder_end(words);
}

static const char *read_line(statement *stated, const rw_pragma *line) {
    rw_arena *arena = stated->project->sources.arena;
    g_auto(GStrv) words = split_words(line->text);
    for (char **word = words; *word;) {
        const char *name = *word + strspn(*word, "-");
        rw_option_form form = form_of(name);
        word++;
        if (!form) {
            rw_suggestion nearest = {.word = name};
            rw_offer_options(&nearest);
            rw_suggestion_offer(&nearest, "samples");
            return rw_arena_printf(arena, "a scene has no setting '%s'%s", name,
                                   rw_suggestion_text(arena, &nearest));
        }
        bool has_value =
            *word && (form == RW_OPTION_VALUE || (form == RW_OPTION_MAYBE_NUMBER &&
                                                  !g_ascii_isalpha((*word)[strspn(*word, "-")])));
        const char *text = has_value ? *word++ : "";
        const char *fault = put(stated, name, text, line);
        if (fault) {
            return rw_arena_printf(arena, "'%s' cannot be '%s'; %s", name, text, fault);
        }
    }
    return NULL;
}

// Most shaders have none, and need not be preprocessed again.
static bool may_have_pragmas(const rw_sources *sources) {
    bool has_word = false;
    RW_EACH (source, sources->all) {
        has_word |= !source->is_builtin && g_strstr_len(source->text, source->size, "pragma") &&
                    g_strstr_len(source->text, source->size, "raywalk");
    }
    return has_word;
}

bool rw_obey_pragmas(rw_project *project, rw_renderer_desc *settings, rw_log *log) {
    rw_arena *arena = project->sources.arena;
    if (!project->passes[RW_PASS_IMAGE].source || !may_have_pragmas(&project->sources) ||
        (settings->scene.look && settings->scene.look->ignores_pragmas)) {
        return true;
    }
    rw_pass_request request = rw_request_without_media(project, &settings->shader, RW_PASS_IMAGE);
    const rw_front_desc front = rw_describe_pass(project, &request);
    statement stated = {.project = project, .scene.arena = arena};
    rw_pragmas lines = rw_front_outline(&front, false).pragmas;
    RW_EACH (line, lines) {
        const char *fault = read_line(&stated, &line);
        if (fault) {
            rw_log_at(log, RW_SEVERITY_ERROR, RW_CODE_SCENE, &project->sources, line.location,
                      fault);
            return false;
        }
    }
    settings->scene = rw_merge_scenes(arena, settings->scene, &stated.scene);
    // Samples that are meant for one shade would be far too many or too few for another.
    if (settings->scene.shade == stated.scene.desc.shade) {
        settings->samples = settings->samples ? settings->samples : (uint32_t)stated.samples;
        settings->is_adaptive |= stated.is_adaptive;
    }
    if (!settings->width && !settings->height) {
        settings->width = (uint32_t)stated.sides[0];
        settings->height = (uint32_t)stated.sides[1];
    }
    return true;
}
