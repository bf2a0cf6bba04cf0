// What the library does with a budget, beyond the public interface.
#ifndef RW_BASE_BUDGET_H
#define RW_BASE_BUDGET_H

#include "base/arena.h"
#include "raywalk/budget.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(rw_budget, rw_budget_destroy)

// Zero, or RW_CANCELLED. Generated code sets its bits in the count of turns, so that a turn needs
// no second test.
typedef _Atomic int64_t rw_cancel_flag;
#define RW_CANCELLED INT64_MIN

const rw_cancel_flag *rw_budget_flag(const rw_budget *budget);

static inline bool rw_is_cancelled(const rw_budget *budget) {
    return !rw_budget_check(budget, NULL);
}

// A part with no limits of its own. What is taken from it is given back when it ends.
rw_budget *rw_budget_part(rw_budget *whole);
// The same, ending with the arena.
rw_budget *rw_budget_part_in(rw_arena *arena, rw_budget *whole);
// No work under it may then start another program. Call it before the budget is shared.
void rw_budget_forbid_programs(rw_budget *budget);
bool rw_budget_allows_programs(const rw_budget *budget);
void rw_budget_give_back(rw_budget *budget, uint64_t bytes);

// Zeroed memory, for g_free, that counts in the budget. NULL if it may not or cannot be had.
void *rw_budget_allocate(rw_budget *budget, size_t bytes, const char *what, rw_log *log);

// Moves what some work said into the log. Work that is cancelled can fail in any way, so then the
// log gets only the true cause. Destroys `said`, and returns `has_succeeded`.
bool rw_conclude(bool has_succeeded, rw_log *said, const rw_budget *budget, rw_log *log);

#endif
