// "Did you mean": the nearest of some names to a mistyped word.
#include "base/log.h"

#include <string.h>

enum {
    LONGEST_WORD = 48,
    CASE_COST = 1,
    EDIT_COST = 4
};

static uint32_t change_cost(char from, char to) {
    if (from == to) {
        return 0;
    }
    return g_ascii_tolower(from) == g_ascii_tolower(to) ? CASE_COST : EDIT_COST;
}

// An edit inserts, drops or changes a letter, or swaps two neighbours.
static uint32_t edit_distance(const char *from, uint32_t rows, const char *to, uint32_t columns) {
    uint32_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (uint32_t i = 0; i <= rows; i++) {
        for (uint32_t j = 0; j <= columns; j++) {
            uint32_t least = (i + j) * EDIT_COST;
            if (i && j) {
                least = MIN(cost[i - 1][j], cost[i][j - 1]) + EDIT_COST;
                least = MIN(least, cost[i - 1][j - 1] + change_cost(from[i - 1], to[j - 1]));
            }
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                least = MIN(least, cost[i - 2][j - 2] + EDIT_COST - 1);
            }
            cost[i][j] = least;
        }
    }
    return cost[rows][columns];
}

void rw_suggestion_offer(rw_suggestion *suggestion, const char *name) {
    size_t typed = strlen(suggestion->word);
    size_t known = strlen(name);
    if (typed > LONGEST_WORD || known > LONGEST_WORD) {
        return;
    }
    uint32_t distance = edit_distance(suggestion->word, (uint32_t)typed, name, (uint32_t)known);
    bool is_near = distance > 0 && distance <= MAX(typed, known) / 3 * EDIT_COST + CASE_COST;
    if (is_near && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *rw_suggestion_text(rw_arena *arena, const rw_suggestion *suggestion) {
    return suggestion->best ? rw_arena_printf(arena, "; did you mean '%s'?", suggestion->best) : "";
}
