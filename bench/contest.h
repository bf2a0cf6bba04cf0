// Times one shader on several programs, turn about, and compares their pictures.
#ifndef RW_BENCH_CONTEST_H
#define RW_BENCH_CONTEST_H

#include <glib.h>
#include <stdbool.h>

typedef enum measure {
    FRAME_MS,
    DRAW_MS,
    COMMAND_MS, // from starting the program to a finished PNG
    MEASURE_COUNT
} measure;

enum {
    MOST_ROUNDS = 99
};

typedef struct contender {
    const char *device; // raywalk's; NULL for glref
    GStrv environment;
    // The results.
    bool has_failed;
    double samples[MEASURE_COUNT][MOST_ROUNDS];
    double medians[MEASURE_COUNT];
    char description[256];
    double agreement; // percent of pixels, with the first contender's
} contender;

typedef struct contest {
    char *size, *time;
    gint rounds, runs;
    contender contenders[3]; // raywalk first
    size_t count;
} contest;

void hold_contest(contest *rules, const char *shader);

#endif
