// Times shaders on raywalk and on Mesa's llvmpipe, turn about, and checks that both draw the same.
//
//     benchmark WIDTH HEIGHT SHADER...
#include "raywalk/output.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TIME "1"
#define RUNS "5"

// Pictures agree if this share of their pixels is within the tolerance.
enum {
    ROUNDS = 3,
    TOLERANCE = 8,
    AGREEING_PERCENT = 95
};

typedef struct {
    double first_ms[ROUNDS], frame_ms[ROUNDS];
    char description[256];
} timings;

static char *run(const char *const *words) {
    g_auto(GStrv) arguments = g_strdupv((char **)words);
    char *output = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL, &status,
                      NULL) ||
        status != 0) {
        (void)fprintf(stderr, "benchmark: %s failed\n", words[0]);
        exit(EXIT_FAILURE);
    }
    return output;
}

static void time_round(const char *const *words, timings *times, size_t round) {
    g_autofree char *output = run(words);
    json_t *result = json_loads(output, 0, NULL);
    times->first_ms[round] = json_number_value(json_object_get(result, "first_ms"));
    times->frame_ms[round] = json_number_value(json_object_get(result, "frame_ms"));
    g_strlcpy(times->description, json_string_value(json_object_get(result, "description")),
              sizeof times->description);
    json_decref(result);
}

static double median(const double values[ROUNDS]) {
    return fmax(fmin(values[0], values[1]), fmin(fmax(values[0], values[1]), values[2]));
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

typedef struct {
    timings ours, theirs;
    double agreement;
} comparison;

static comparison compare(const char *shader, const char *width, const char *height) {
    g_autofree char *folder = g_dir_make_tmp("raywalk-bench-XXXXXX", NULL);
    g_autofree char *our_picture = g_build_filename(folder, "ours.png", NULL);
    g_autofree char *their_picture = g_build_filename(folder, "theirs.png", NULL);
    g_autofree char *size = g_strconcat(width, "x", height, NULL);
    comparison result = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        time_round(
            (const char *[]){GLREF_PROGRAM, shader, width, height, TIME, RUNS, their_picture, NULL},
            &result.theirs, round);
        time_round((const char *[]){RAYWALK_PROGRAM, "bench", shader, "--device", "cpu", "--size",
                                    size, "--start", TIME, "--runs", RUNS, "--json", NULL},
                   &result.ours, round);
    }
    g_autofree char *buffer = g_build_filename(shader, "buffer-a.glsl", NULL);
    const char *last_frame = g_file_test(buffer, G_FILE_TEST_EXISTS) ? RUNS : "0";
    g_free(
        run((const char *[]){RAYWALK_PROGRAM, "render", shader, "--device", "cpu", "--size", size,
                             "--start", TIME, "--frame", last_frame, "-o", our_picture, NULL}));
    result.agreement = percent_agreeing(our_picture, their_picture);
    g_remove(our_picture);
    g_remove(their_picture);
    g_rmdir(folder);
    return result;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        (void)fputs("usage: benchmark WIDTH HEIGHT SHADER...\n", stderr);
        return EXIT_FAILURE;
    }
    g_setenv("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
    g_setenv("LIBGL_ALWAYS_SOFTWARE", "true", TRUE);
    printf("| Shader | Frame, ms | llvmpipe | Ratio | First frame, ms | llvmpipe | Ratio | Pixels "
           "agreeing |\n|---|--:|--:|--:|--:|--:|--:|--:|\n");
    double frame_mean = 1;
    double first_mean = 1;
    bool all_agree = true;
    comparison result = {0};
    for (char **shader = argv + 3; *shader; shader++) {
        g_autofree char *name = g_path_get_basename(*shader);
        result = compare(*shader, argv[1], argv[2]);
        double frame_ratio = median(result.theirs.frame_ms) / median(result.ours.frame_ms);
        double first_ratio = median(result.theirs.first_ms) / median(result.ours.first_ms);
        printf("| %s | %.1f | %.1f | %.2f | %.0f | %.0f | %.2f | %.1f %% |\n", name,
               median(result.ours.frame_ms), median(result.theirs.frame_ms), frame_ratio,
               median(result.ours.first_ms), median(result.theirs.first_ms), first_ratio,
               result.agreement);
        frame_mean *= pow(frame_ratio, 1.0 / (argc - 3));
        first_mean *= pow(first_ratio, 1.0 / (argc - 3));
        all_agree &= result.agreement >= AGREEING_PERCENT;
    }
    printf("| geometric mean | | | %.2f | | | %.2f | |\n\nraywalk: %s\npeer: %s\n", frame_mean,
           first_mean, result.ours.description, result.theirs.description);
    if (!all_agree) {
        (void)fprintf(stderr, "benchmark: in some pictures fewer than %d %% of the pixels agree\n",
                      AGREEING_PERCENT);
    }
    return all_agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
