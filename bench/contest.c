#include "contest.h"

#include "raywalk/output.h"

#include <glib/gstdio.h>
#include <jansson.h>
#include <stdlib.h>

// Of 255, for two pixels to agree.
enum {
    TOLERANCE = 8
};

// Gives what the program printed, or NULL if it failed.
static json_t *run(const contest *rules, contender *who, const char *shader, const char *runs,
                   const char *picture) {
    g_auto(GStrv) sides = g_strsplit(rules->size, "x", 2);
    g_autofree char *buffer = g_build_filename(shader, "buffer-a.glsl", NULL);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!who->device) {
        g_strv_builder_add_many(words, GLREF_PROGRAM, shader, sides[0], sides[1], rules->time, runs,
                                picture ? picture : "/dev/null", NULL);
    } else {
        g_strv_builder_add_many(words, RAYWALK_PROGRAM, picture ? "render" : "bench", shader,
                                "--device", who->device, "--size", rules->size, "--start",
                                rules->time, "--json", NULL);
        g_strv_builder_add_many(words, picture ? "--frame" : "--runs",
                                !picture || g_file_test(buffer, G_FILE_TEST_EXISTS) ? runs : "0",
                                picture ? "-o" : NULL, picture, NULL);
    }
    g_auto(GStrv) arguments = g_strv_builder_end(words);
    g_autofree char *output = NULL;
    int status = 0;
    who->has_failed |= !g_spawn_sync(NULL, arguments, who->environment, G_SPAWN_DEFAULT, NULL, NULL,
                                     &output, NULL, &status, NULL) ||
                       status != 0;
    return who->has_failed ? NULL : json_loads(output, 0, NULL);
}

static void time_round(const contest *rules, contender *who, const char *shader,
                       const char *picture, gint round) {
    g_autofree char *runs = g_strdup_printf("%d", rules->runs);
    json_t *result = run(rules, who, shader, runs, NULL);
    if (result) {
        who->samples[FRAME_MS][round] = json_number_value(json_object_get(result, "frame_ms"));
        who->samples[DRAW_MS][round] = json_number_value(json_object_get(result, "draw_ms"));
        g_strlcpy(who->description, json_string_value(json_object_get(result, "description")),
                  sizeof who->description);
        json_decref(result);
        gint64 started = g_get_monotonic_time();
        json_decref(run(rules, who, shader, "0", picture));
        who->samples[COMMAND_MS][round] = (double)(g_get_monotonic_time() - started) / 1000;
    }
}

static int ascending(const void *first, const void *second) {
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static double percent_agreeing(const char *first_path, const char *second_path) {
    rw_log *log = rw_log_create();
    rw_picture *first = rw_picture_read(first_path, log);
    rw_picture *second = rw_picture_read(second_path, log);
    size_t count = first && second ? (size_t)first->width * first->height : 0;
    size_t agreeing = 0;
    for (size_t i = 0; i < count; i++) {
        rw_pixel a = first->pixels[i];
        rw_pixel b = second->pixels[i];
        agreeing +=
            MAX(abs(a.red - b.red), MAX(abs(a.green - b.green), abs(a.blue - b.blue))) <= TOLERANCE;
    }
    rw_picture_destroy(first);
    rw_picture_destroy(second);
    rw_log_destroy(log);
    return count ? 100 * (double)agreeing / (double)count : 0;
}

void hold_contest(contest *rules, const char *shader) {
    g_autofree char *folder = g_dir_make_tmp("raywalk-bench-XXXXXX", NULL);
    char *pictures[G_N_ELEMENTS(rules->contenders)] = {0};
    for (size_t i = 0; i < rules->count; i++) {
        pictures[i] = g_strdup_printf("%s/%zu.png", folder, i);
        rules->contenders[i].has_failed = false;
    }
    for (gint round = 0; round < rules->rounds; round++) {
        for (size_t i = 0; i < rules->count; i++) {
            time_round(rules, &rules->contenders[i], shader, pictures[i], round);
        }
    }
    for (size_t i = rules->count; i-- > 0;) {
        contender *who = &rules->contenders[i];
        for (measure what = 0; what < MEASURE_COUNT; what++) {
            qsort(who->samples[what], (size_t)rules->rounds, sizeof(double), ascending);
            who->medians[what] = who->samples[what][rules->rounds / 2];
        }
        who->agreement = percent_agreeing(pictures[0], pictures[i]);
        g_remove(pictures[i]);
        g_free(pictures[i]);
    }
    g_rmdir(folder);
}
