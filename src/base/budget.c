// Budgets form a tree. Cancelling goes down it, and memory is counted up it.
#include "base/budget.h"

#include "base/float_mode.h"
#include "base/limits.h"
#include "base/log.h"

#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

// Some thirty years, which keeps the deadline within 64 bits.
#define LONGEST_SECONDS 1e9

struct rw_budget {
    rw_cancel_flag flag;
    double lapsed_seconds; // the time limit that cancelled it, or 0; set before the flag
    atomic_uint references;
    rw_budget *whole;
    bool forbids_programs;
    pthread_mutex_t own_lock;
    pthread_mutex_t *lock; // the root's, for all that follows
    GSList *parts;
    uint64_t most_bytes, bytes;

    double seconds; // 0 if there is no timer
    gint64 deadline;
    pthread_t timer;
    int timer_pipe[2]; // a byte through it ends the timer
};

static void cancel_tree(rw_budget *budget, double lapsed_seconds) {
    if (!budget->flag) {
        budget->lapsed_seconds = lapsed_seconds;
        budget->flag = RW_CANCELLED;
    }
    for (GSList *part = budget->parts; part; part = part->next) {
        cancel_tree(part->data, lapsed_seconds);
    }
}

static void cancel(rw_budget *budget, double lapsed_seconds) {
    pthread_mutex_lock(budget->lock);
    cancel_tree(budget, lapsed_seconds);
    pthread_mutex_unlock(budget->lock);
}

static void *keep_time(void *data) {
    rw_budget *budget = data;
    struct pollfd ending = {.fd = budget->timer_pipe[0], .events = POLLIN};
    for (gint64 left = 0; (left = budget->deadline - g_get_monotonic_time()) > 0;) {
        if (poll(&ending, 1, (int)MIN(left / G_TIME_SPAN_MILLISECOND + 1, INT_MAX)) > 0) {
            return NULL;
        }
    }
    cancel(budget, budget->seconds);
    return NULL;
}

static bool start_timer(rw_budget *budget, double seconds, rw_log *log) {
    budget->seconds = seconds;
    budget->deadline =
        g_get_monotonic_time() + (gint64)(MIN(seconds, LONGEST_SECONDS) * G_USEC_PER_SEC);
    bool has_pipe = g_unix_open_pipe(budget->timer_pipe, FD_CLOEXEC, NULL);
    int error = has_pipe ? pthread_create(&budget->timer, NULL, keep_time, budget) : EMFILE;
    if (error) {
        rw_log_error(log, RW_CODE_SYSTEM, NULL, "cannot start a thread to keep the time: %s",
                     g_strerror(error));
        budget->seconds = 0;
    }
    if (error && has_pipe) {
        close(budget->timer_pipe[0]);
        close(budget->timer_pipe[1]);
    }
    return !error;
}

static void stop_timer(rw_budget *budget) {
    G_GNUC_UNUSED ssize_t written = write(budget->timer_pipe[1], "", 1);
    pthread_join(budget->timer, NULL);
    close(budget->timer_pipe[0]);
    close(budget->timer_pipe[1]);
}

rw_budget *rw_budget_part(rw_budget *whole) {
    rw_budget *budget = g_new(rw_budget, 1);
    *budget = (rw_budget){.references = 1, .whole = whole, .most_bytes = UINT64_MAX};
    pthread_mutex_init(&budget->own_lock, NULL);
    budget->lock = whole ? whole->lock : &budget->own_lock;
    if (whole) {
        whole->references++;
        pthread_mutex_lock(budget->lock);
        whole->parts = g_slist_prepend(whole->parts, budget);
        budget->lapsed_seconds = whole->lapsed_seconds;
        budget->flag = whole->flag;
        pthread_mutex_unlock(budget->lock);
    }
    return budget;
}

rw_budget *rw_budget_part_in(rw_arena *arena, rw_budget *whole) {
    return rw_arena_adopt(arena, rw_budget_part(whole), (GDestroyNotify)rw_budget_destroy);
}

rw_budget *rw_budget_create(const rw_budget_desc *desc, rw_log *log) {
    RW_USE_DEFAULT_FLOATS();
    if (!RW_IS_GIVEN(desc, log)) {
        return NULL;
    }
    if (!(desc->seconds >= 0)) {
        rw_log_error(log, RW_CODE_USAGE, NULL, "a time limit must be above 0");
        return NULL;
    }
    g_autoptr(rw_budget) budget = rw_budget_part(desc->whole);
    budget->most_bytes = desc->bytes ? desc->bytes : UINT64_MAX;
    return desc->seconds == 0 || start_timer(budget, desc->seconds, log) ? g_steal_pointer(&budget)
                                                                         : NULL;
}

void rw_budget_destroy(rw_budget *budget) {
    if (!budget || --budget->references) {
        return;
    }
    if (budget->seconds > 0) {
        stop_timer(budget);
    }
    if (budget->whole) {
        rw_budget_give_back(budget->whole, budget->bytes);
        pthread_mutex_lock(budget->lock);
        budget->whole->parts = g_slist_remove(budget->whole->parts, budget);
        pthread_mutex_unlock(budget->lock);
        rw_budget_destroy(budget->whole);
    }
    pthread_mutex_destroy(&budget->own_lock);
    g_free(budget);
}

void rw_budget_cancel(rw_budget *budget) {
    if (budget) {
        cancel(budget, 0);
    }
}

const rw_cancel_flag *rw_budget_flag(const rw_budget *budget) {
    return &budget->flag;
}

bool rw_budget_check(const rw_budget *budget, rw_log *log) {
    if (!budget || !budget->flag) {
        return true;
    }
    RW_USE_DEFAULT_FLOATS();
    if (budget->lapsed_seconds > 0) {
        rw_log_error(log, RW_CODE_TIMEOUT, NULL,
                     "timed out: the job passes the limit of %g s, which `seconds` sets",
                     budget->lapsed_seconds);
    } else {
        rw_log_error(log, RW_CODE_CANCELLED, NULL, "the job was cancelled");
    }
    return false;
}

static const rw_budget *tightest(const rw_budget *budget) {
    const rw_budget *found = budget;
    for (const rw_budget *other = budget->whole; other; other = other->whole) {
        found = other->most_bytes - other->bytes < found->most_bytes - found->bytes ? other : found;
    }
    return found;
}

static double mebibytes(uint64_t bytes) {
    return (double)bytes / RW_MEBIBYTE;
}

bool rw_budget_take(rw_budget *budget, uint64_t bytes, const char *what, rw_log *log) {
    if (!budget) {
        return true;
    }
    RW_USE_DEFAULT_FLOATS();
    pthread_mutex_lock(budget->lock);
    const rw_budget *limit = tightest(budget);
    bool fits = bytes <= limit->most_bytes - limit->bytes;
    for (rw_budget *each = budget; fits && each; each = each->whole) {
        each->bytes += bytes;
    }
    if (!fits) {
        rw_log_error(log, RW_CODE_MEMORY, NULL,
                     "with %.1f MiB for %s, the job needs %.1f MiB or more, past the limit of %.1f "
                     "MiB that `bytes` sets",
                     mebibytes(bytes), what ? what : "this",
                     mebibytes(bytes) + mebibytes(limit->bytes), mebibytes(limit->most_bytes));
    }
    pthread_mutex_unlock(budget->lock);
    return fits;
}

void rw_budget_give_back(rw_budget *budget, uint64_t bytes) {
    if (!budget) {
        return;
    }
    pthread_mutex_lock(budget->lock);
    for (rw_budget *each = budget; each; each = each->whole) {
        each->bytes -= bytes;
    }
    pthread_mutex_unlock(budget->lock);
}

uint64_t rw_budget_bytes_left(const rw_budget *budget) {
    if (!budget) {
        return UINT64_MAX;
    }
    pthread_mutex_lock(budget->lock);
    const rw_budget *limit = tightest(budget);
    uint64_t left = limit->most_bytes == UINT64_MAX ? UINT64_MAX : limit->most_bytes - limit->bytes;
    pthread_mutex_unlock(budget->lock);
    return left;
}

void *rw_budget_allocate(rw_budget *budget, size_t bytes, const char *what, rw_log *log) {
    if (!rw_budget_take(budget, bytes, what, log)) {
        return NULL;
    }
    void *memory = g_try_malloc0(MAX(bytes, 1));
    if (!memory) {
        rw_budget_give_back(budget, bytes);
        rw_log_error(log, RW_CODE_MEMORY, NULL,
                     "there is not enough memory: %zu MiB are needed for %s", bytes / RW_MEBIBYTE,
                     what);
    }
    return memory;
}

bool rw_conclude(bool has_succeeded, rw_log *said, const rw_budget *budget, rw_log *log) {
    if (has_succeeded || rw_budget_check(budget, log)) {
        rw_log_take(log, said);
    }
    rw_log_destroy(said);
    return has_succeeded;
}

void rw_budget_forbid_programs(rw_budget *budget) {
    budget->forbids_programs = true;
}

bool rw_budget_allows_programs(const rw_budget *budget) {
    return !budget || (!budget->forbids_programs && rw_budget_allows_programs(budget->whole));
}
