// Turns a command's words and the environment into its options.
#include "cli/options.h"

#include <math.h>
#include <string.h>

// From 1970, which SOURCE_DATE_EPOCH counts from, to 2000.
#define SECONDS_TO_2000 946684800

enum {
    DEFAULT_RUNS = 9
};

const cli_option *cli_next_option(const cli_option *previous) {
    static const cli_option *const tables[] = {
        cli_output_table, cli_shader_table, cli_scene_table, cli_inspection_table,
        cli_eval_table,   cli_mesh_table,   cli_limit_table};
    bool is_next = !previous;
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const cli_option *row = tables[i]; row->name; row++) {
            if (is_next) {
                return row;
            }
            is_next = row == previous;
        }
    }
    return NULL;
}

static const cli_option *find_option(const char *spelling, cli_groups groups) {
    for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
        bool is_long = g_str_has_prefix(spelling, "--");
        bool is_named = is_long ? g_str_equal(spelling + 2, row->name)
                                : spelling[0] == '-' && row->letter && spelling[1] == row->letter;
        if (is_named && (row->group & groups)) {
            return row;
        }
    }
    return NULL;
}

static gboolean on_option(const char *spelling, const char *text, gpointer options,
                          GError **error) {
    const cli_option *row = find_option(spelling, ((cli_options *)options)->groups);
    cli_argument given = {.options = options, .name = row->name, .text = text};
    if (row->parse(&given)) {
        return TRUE;
    }
    g_autofree char *advice =
        given.advice ? given.advice : g_strdup_printf("it takes %s (%s)", row->value, row->help);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, "%s cannot be '%s'; %s", spelling,
                text, advice);
    return FALSE;
}

static gboolean on_help(G_GNUC_UNUSED const char *spelling, G_GNUC_UNUSED const char *text,
                        gpointer options, G_GNUC_UNUSED GError **error) {
    ((cli_options *)options)->wants_help = true;
    return TRUE;
}

// An option of several groups is listed with the first.
static void add_topic(GOptionContext *context, const char *heading, cli_groups groups,
                      cli_groups earlier, cli_options *options) {
    GOptionGroup *topic = g_option_group_new(heading, heading, "", options, NULL);
    for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
        GOptionEntry entries[] = {
            {row->name, row->letter, row->value ? G_OPTION_FLAG_FILENAME : G_OPTION_FLAG_NO_ARG,
             G_OPTION_ARG_CALLBACK, __extension__(gpointer) on_option, row->help, row->value},
            G_OPTION_ENTRY_NULL,
        };
        if ((row->group & groups) && !(row->group & earlier)) {
            g_option_group_add_entries(topic, entries);
        }
    }
    g_option_context_add_group(context, topic);
}

static GOptionContext *describe(const cli_command *command, cli_options *options) {
    static const struct {
        const char *heading;
        cli_groups groups;
    } topics[] = {{"Looking inside:", CLI_CHECK | CLI_PROBE | CLI_SHOW | CLI_TIMING},
                  {"The function and its points:", CLI_EVAL | CLI_DISTANCE},
                  {"The solid and its mesh:", CLI_MESH},
                  {"Output:", CLI_FILE | CLI_OUTPUT | CLI_JOIN | CLI_PAGE | CLI_WEB | CLI_REPORT},
                  {"Drawing:", CLI_DRAWING},
                  {"Running:", CLI_MOMENT},
                  {"Source and inputs:", CLI_SOURCE | CLI_EXPORT | CLI_SERVER},
                  {"Scenes:", CLI_SCENE},
                  {"Limits:", CLI_LIMITS}};
    g_autofree char *name = g_strconcat("raywalk ", command->name, NULL);
    g_set_prgname(name);
    GOptionContext *context = g_option_context_new(command->arguments);
    // GLib's own --help would show only the headings.
    g_option_context_set_help_enabled(context, FALSE);
    cli_groups earlier = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(topics); i++) {
        add_topic(context, topics[i].heading, topics[i].groups & command->groups, earlier, options);
        earlier |= topics[i].groups & command->groups;
    }
    GOptionGroup *group = g_option_group_new("", "", "", options, NULL);
    g_option_group_add_entries(
        group,
        (GOptionEntry[]){
            {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->files, NULL, NULL},
            {"help", 'h', G_OPTION_FLAG_HIDDEN | G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK,
             __extension__(gpointer) on_help, NULL, NULL},
            G_OPTION_ENTRY_NULL});
    g_option_context_set_main_group(context, group);
    g_option_context_set_summary(context, command->summary);
    g_autofree char *examples = g_strconcat("Examples:\n", command->examples, NULL);
    g_option_context_set_description(context, g_strchomp(examples));
    return context;
}

static bool refuse_option(const cli_command *command, const char *spelling, rw_log *log) {
    rw_suggestion nearest = {.word = spelling + strspn(spelling, "-")};
    for (const cli_option *row = cli_next_option(NULL); row; row = cli_next_option(row)) {
        if (row->group & command->groups) {
            rw_suggestion_offer(&nearest, row->name);
            nearest.best = g_str_equal(nearest.word, row->name) ? row->name : nearest.best;
        }
    }
    if (nearest.best) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "'%s' has no option %s; did you mean --%s?",
                     command->name, spelling, nearest.best);
    } else {
        rw_log_error(log, RW_CODE_USAGE, NULL,
                     "'%s' has no option %s; 'raywalk %s --help' lists them", command->name,
                     spelling, command->name);
    }
    return false;
}

// Its value is then a number.
static bool may_lack_value(const cli_option *row) {
    return row->value && *row->value == '[' && g_str_has_suffix(row->value, "]");
}

static bool is_number(const char *word) {
    return word && cli_read_numbers(&(cli_argument){.text = word}, 1, &(double){0});
}

// Refuses unknown options, and writes -DNAME as the two words that GLib wants.
static bool separate(const cli_command *command, char **words, GPtrArray *separated, rw_log *log) {
    bool are_options = true;
    for (char **word = words; *word; word++) {
        are_options &= !g_str_equal(*word, "--");
        bool is_long = g_str_has_prefix(*word, "--");
        if (!are_options || **word != '-' || !(*word)[1] || g_str_equal(*word, "--help") ||
            g_str_equal(*word, "-h")) {
            g_ptr_array_add(separated, g_strdup(*word));
            continue;
        }
        g_autofree char *spelling = g_strndup(*word, strcspn(*word, "="));
        const cli_option *row = find_option(spelling, command->groups);
        if (!row) {
            return refuse_option(command, spelling, log);
        }
        const char *rest = *word + (is_long ? strlen(spelling) : 2);
        g_ptr_array_add(separated,
                        g_strndup(*word, row->value ? (size_t)(rest - *word) : strlen(*word)));
        if (may_lack_value(row) && !*rest && !is_number(word[1])) {
            g_ptr_array_add(separated, g_strdup(""));
        } else if (row->value && (*rest || word[1])) {
            g_ptr_array_add(separated, g_strdup(*rest ? rest + is_long : *++word));
        }
    }
    return true;
}

// --time picks the nearest frame, but keeps the time as it was given.
static const char *settle_frame(cli_options *options) {
    double fps = options->renderer.fps;
    if (options->has_time && options->has_frame) {
        return "--time and --frame both choose the frame; give one of them";
    }
    if (!options->has_time) {
        options->frame.time = options->renderer.start + options->frame.number / fps;
        return NULL;
    }
    double nearest = round((options->frame.time - options->renderer.start) * fps);
    options->frame.number = (int32_t)CLAMP(nearest, 0, INT32_MAX);
    return NULL;
}

static char *cache_folder(void) {
    const char *given = g_getenv("RAYWALK_CACHE");
    if (given && *given) {
        return g_str_equal(given, "off") ? NULL : g_strdup(given);
    }
    return g_build_filename(g_get_user_cache_dir(), "raywalk", NULL);
}

static const char *settle_show(cli_options *options) {
    cli_show_options *show = &options->show;
    if (show->expression) {
        show->desc.expression = show->expression;
        show->desc.file = show->file;
        show->desc.frame = &options->frame;
        options->renderer.show = &show->desc;
    } else if ((show->desc.line && !options->probe.watched->len) ||
               show->desc.low < show->desc.high) {
        return options->groups & CLI_PROBE ? "--line says where to watch, so it needs --watch"
                                           : "--line and --range need --show";
    }
    return NULL;
}

static const char *settle(const cli_command *command, cli_options *options) {
    uint32_t file_count = options->files ? g_strv_length(options->files) : 0;
    if (file_count < command->fewest_files && !options->storage.markers->len) {
        if (command->fewest_files > 1) {
            return "an export and a folder are needed";
        }
        return command->groups & CLI_SOURCE ? "a shader's file is needed" : "a file is needed";
    }
    if (file_count > command->most_files) {
        return command->most_files
                   ? "too many files: this command takes one file, or for unpack also a folder"
                   : "this command takes no file";
    }
    if (options->wants_json && options->output && g_str_equal(options->output, "-")) {
        return "--json and '-o -' both need standard output; give one of them";
    }
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 seconds = SECONDS_TO_2000;
    if (epoch && *epoch && !g_ascii_string_to_signed(epoch, 10, 0, G_MAXINT64, &seconds, NULL)) {
        return "SOURCE_DATE_EPOCH must be a whole number of seconds from 1970";
    }
    options->renderer.epoch = seconds - SECONDS_TO_2000;
    options->renderer.debug = g_getenv("RAYWALK_DEBUG");
    options->renderer.shader.defines = (const char *const *)options->storage.defines->pdata;
    options->renderer.shader.include_folders =
        (const char *const *)options->storage.include_folders->pdata;
    options->renderer.shader.sdf = options->storage.sdf;
    options->renderer.shader.id = options->storage.id;
    options->renderer.shader.media_folder = options->storage.media;
    options->renderer.shader.bindings = (const rw_binding *)options->storage.bindings->data;
    options->renderer.shader.binding_count = options->storage.bindings->len;
    options->renderer.keys = (const rw_key *)options->storage.keys->data;
    options->renderer.key_count = options->storage.keys->len;
    options->renderer.uniforms = (const rw_setting *)options->storage.settings->data;
    options->renderer.uniform_count = options->storage.settings->len;
    options->renderer.cache_folder = options->storage.cache_folder = cache_folder();
    options->renderer.scene = rw_scene_options_describe(options->storage.scene);
    options->renderer.scene.markers = options->storage.markers->len
                                          ? &g_array_index(options->storage.markers, rw_marker, 0)
                                          : NULL;
    options->renderer.scene.marker_count = options->storage.markers->len;
    options->renderer.shader.path = file_count ? options->files[0] : NULL;
    const char *problem = cli_settle_output(options);
    problem = problem ? problem : settle_frame(options);
    options->renderer.scene.framing_time = options->frame.time;
    return problem ? problem : settle_show(options);
}

static void free_setting(gpointer item) {
    rw_setting *setting = item;
    g_free((char *)setting->name);
    g_free((double *)setting->values);
}

bool cli_parse_options(const cli_command *command, char **words, cli_options *options,
                       rw_log *log) {
    *options = (cli_options){
        .groups = command->groups,
        .renderer = {.fps = RW_DEFAULT_FPS},
        .storage = {.defines = g_ptr_array_new_null_terminated(0, g_free, TRUE),
                    .include_folders = g_ptr_array_new_null_terminated(0, g_free, TRUE),
                    .settings = g_array_new(FALSE, FALSE, sizeof(rw_setting)),
                    .markers = g_array_new(FALSE, FALSE, sizeof(rw_marker)),
                    .bindings = g_array_new(FALSE, FALSE, sizeof(rw_binding)),
                    .keys = g_array_new(FALSE, FALSE, sizeof(rw_key)),
                    .scene = rw_scene_options_create(),
                    .paths = g_string_chunk_new(256)},
        .job.ffmpeg_options = g_ptr_array_new_null_terminated(0, g_free, TRUE),
        .eval.numbers = g_array_new(FALSE, FALSE, sizeof(double)),
        .probe.watched = g_ptr_array_new_null_terminated(0, g_free, TRUE),
        .bench.runs = DEFAULT_RUNS,
    };
    g_array_set_clear_func(options->storage.settings, free_setting);
    g_autoptr(GPtrArray) separated = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (!separate(command, words, separated, log)) {
        return false;
    }
    g_auto(GStrv) remaining = g_strdupv((char **)separated->pdata);
    g_autoptr(GOptionContext) context = describe(command, options);
    g_autoptr(GError) error = NULL;
    bool is_parsed = g_option_context_parse_strv(context, &remaining, &error);
    if (options->wants_help) {
        g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
        g_print("%s", help);
        return true;
    }
    const char *problem = is_parsed ? settle(command, options) : error->message;
    if (problem) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "%s", problem);
    }
    return !problem;
}

const char *cli_shader_name(const cli_options *options) {
    return options->files ? options->files[0] : "points";
}

void cli_free_options(cli_options *options) {
    g_strfreev(options->files);
    g_clear_pointer(&options->storage.defines, g_ptr_array_unref);
    g_clear_pointer(&options->storage.include_folders, g_ptr_array_unref);
    g_clear_pointer(&options->storage.settings, g_array_unref);
    g_clear_pointer(&options->job.ffmpeg_options, g_ptr_array_unref);
    g_clear_pointer(&options->probe.watched, g_ptr_array_unref);
    g_free(options->storage.cache_folder);
    g_free(options->storage.piped_shader);
    g_free(options->output);
    g_free(options->show.expression);
    g_free(options->show.file);
    g_free(options->eval.function);
    g_free(options->eval.points_path);
    g_clear_pointer(&options->eval.numbers, g_array_unref);
    g_free(options->job.expected);
    g_free(options->storage.sdf);
    rw_scene_options_destroy(options->storage.scene);
    g_free(options->storage.id);
    g_free(options->storage.media);
    g_clear_pointer(&options->storage.bindings, g_array_unref);
    g_clear_pointer(&options->storage.keys, g_array_unref);
    g_clear_pointer(&options->storage.paths, g_string_chunk_free);
    g_clear_pointer(&options->storage.markers, g_array_unref);
}
