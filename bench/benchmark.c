// Times shaders on raywalk and on an OpenGL driver, and prints the table for docs/performance.md.
#include "contest.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    AGREEING_PERCENT = 95,
    COLUMNS = 2
};

// Our time is set against the best of the peers from `first` to `last`.
typedef struct {
    measure what;
    size_t first, last;
    const char *heading;
} column;

static const column cpu_columns[COLUMNS] = {{FRAME_MS, 1, 2, "Frame, ms | llvmpipe"},
                                            {COMMAND_MS, 1, 2, "To PNG, ms | llvmpipe"}};
static const column gpu_columns[COLUMNS] = {{FRAME_MS, 1, 1, "Frame, ms | Fragment"},
                                            {DRAW_MS, 2, 2, "Drawing, ms | Compute"}};

static contender *enter(contest *rules, const char *device) {
    contender *who = &rules->contenders[rules->count++];
    who->device = device;
    who->environment = g_get_environ();
    return who;
}

static void set(contender *who, const char *name, const char *value) {
    who->environment = g_environ_setenv(who->environment, name, value, TRUE);
}

static void enter_on_cpu(contest *rules, const char *mesa) {
    g_setenv("RAYWALK_CACHE", "off", TRUE);
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
    g_setenv("EGL_LOG_LEVEL", "fatal", TRUE);
    enter(rules, "cpu");
    enter(rules, NULL);
    if (mesa) {
        g_autofree char *libraries = g_build_filename(mesa, "lib", NULL);
        g_autofree char *vendors = g_build_filename(mesa, "share/glvnd/egl_vendor.d", NULL);
        contender *other = enter(rules, NULL);
        set(other, "LD_LIBRARY_PATH", libraries);
        set(other, "__EGL_VENDOR_LIBRARY_DIRS", vendors);
    }
}

static void enter_on_gpu(contest *rules) {
    enter(rules, "gpu");
    enter(rules, NULL);
    set(enter(rules, NULL), "GLREF_COMPUTE", "1");
}

// Gives the ratio, which is infinite if no peer could draw it.
static double print_cells(const contest *rules, const column *shown) {
    double ours = rules->contenders[0].medians[shown->what];
    double theirs = INFINITY;
    for (size_t i = shown->first; i <= shown->last && i < rules->count; i++) {
        theirs = rules->contenders[i].has_failed
                     ? theirs
                     : fmin(theirs, rules->contenders[i].medians[shown->what]);
    }
    int digits = ours < 10 ? 2 : ours < 100;
    printf(isinf(theirs) ? " %.*f | | |" : " %.*f | %.*f | %.2f |", digits, ours, digits, theirs,
           theirs / ours);
    return theirs / ours;
}

static bool print_table(contest *rules, const column *columns, char **shaders, bool allows_noise) {
    printf("| Shader | %s | Ratio | %s | Ratio | Pixels agreeing "
           "|\n|---|--:|--:|--:|--:|--:|--:|--:|\n",
           columns[0].heading, columns[1].heading);
    double sums[COLUMNS] = {0};
    double counts[COLUMNS] = {0};
    bool is_sound = true;
    for (char **shader = shaders; *shader; shader++) {
        g_autofree char *name = g_path_get_basename(*shader);
        hold_contest(rules, *shader);
        printf("| %s |", name);
        for (size_t i = 0; i < COLUMNS && !rules->contenders[0].has_failed; i++) {
            double ratio = print_cells(rules, &columns[i]);
            sums[i] += isinf(ratio) ? 0 : log(ratio);
            counts[i] += !isinf(ratio);
        }
        printf(" %.1f %% |\n", rules->contenders[1].agreement);
        (void)fflush(stdout);
        is_sound &= !rules->contenders[0].has_failed &&
                    (allows_noise || rules->contenders[1].agreement >= AGREEING_PERCENT);
    }
    printf("| geometric mean | | | %.2f | | | %.2f | |\n\n", exp(sums[0] / counts[0]),
           exp(sums[1] / counts[1]));
    for (size_t i = 0; i < rules->count; i++) {
        printf("%s: %s\n", i ? "peer" : "raywalk", rules->contenders[i].description);
        g_strfreev(rules->contenders[i].environment);
    }
    return is_sound;
}

int main(int argc, char **argv) {
    static char usual_size[] = "640x360";
    static char usual_time[] = "2.5";
    contest rules = {.size = usual_size, .time = usual_time, .rounds = 3, .runs = 5};
    gboolean is_on_gpu = FALSE;
    gboolean allows_noise = FALSE;
    char *mesa = NULL;
    const GOptionEntry options[] = {
        {"gpu", 0, 0, G_OPTION_ARG_NONE, &is_on_gpu,
         "Against the GPU's own fragment and compute paths, not llvmpipe", NULL},
        {"mesa", 0, 0, G_OPTION_ARG_FILENAME, &mesa, "A second Mesa; the faster of the two counts",
         "PREFIX"},
        {"size", 0, 0, G_OPTION_ARG_STRING, &rules.size, "Default 640x360", "WxH"},
        {"time", 0, 0, G_OPTION_ARG_STRING, &rules.time, "Default 2.5", "T"},
        {"rounds", 0, 0, G_OPTION_ARG_INT, &rules.rounds,
         "Times that each program is started; default 3", "N"},
        {"runs", 0, 0, G_OPTION_ARG_INT, &rules.runs, "Frames in each; default 5", "N"},
        {"noisy", 0, 0, G_OPTION_ARG_NONE, &allows_noise,
         "Pictures may differ, as those that hash with sin do", NULL},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("SHADER...");
    g_option_context_add_main_entries(context, options, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL) || argc < 2 || rules.rounds < 1 ||
        rules.rounds > MOST_ROUNDS) {
        (void)fputs("benchmark: bad usage; see --help\n", stderr);
        return EXIT_FAILURE;
    }
    if (is_on_gpu) {
        enter_on_gpu(&rules);
    } else {
        enter_on_cpu(&rules, mesa);
    }
    if (!print_table(&rules, is_on_gpu ? gpu_columns : cpu_columns, argv + 1, allows_noise)) {
        (void)fprintf(
            stderr, "benchmark: raywalk failed, or fewer than %d %% of a picture's pixels agree\n",
            AGREEING_PERCENT);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
