#include "render/crew.h"

#include "base/limits.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// Waking a thread that sleeps can take longer than a cheap pass, so it stays awake this long first.
enum {
    WAKEFUL_MICROSECONDS = 300
};

enum {
    USUAL_STACK = 8 * RW_MEBIBYTE,
    SPARE_STACK = 3 * RW_MEBIBYTE / 2 // of the 2 MiB that a caller of the library must have
};

struct rw_crew {
    GArray *helpers; // started when a job first has room for them
    uint32_t size;
    size_t reserved;      // of the stack
    pthread_mutex_t lock; // only for sleeping; ThreadSanitizer cannot see GLib's
    pthread_cond_t has_places, is_idle;
    GThreadFunc work;
    gpointer job;
    atomic_uint places; // that helpers may still take in this job
    atomic_uint busy;
    atomic_bool is_ending;
};

static bool is_wanted(const rw_crew *crew) {
    return crew->places || crew->is_ending;
}

static bool is_idle(const rw_crew *crew) {
    return !crew->places && !crew->busy;
}

static void wait_until(rw_crew *crew, bool (*holds)(const rw_crew *crew), pthread_cond_t *news) {
    for (int64_t end = g_get_monotonic_time() + WAKEFUL_MICROSECONDS;
         g_get_monotonic_time() < end;) {
        if (holds(crew)) {
            return;
        }
        g_thread_yield();
    }
    pthread_mutex_lock(&crew->lock);
    while (!holds(crew)) {
        pthread_cond_wait(news, &crew->lock);
    }
    pthread_mutex_unlock(&crew->lock);
}

// Passing through the lock keeps the news from falling between a thread's test and its sleep.
static void announce(rw_crew *crew, pthread_cond_t *news) {
    pthread_mutex_lock(&crew->lock);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(news);
}

static bool take_place(rw_crew *crew) {
    uint32_t places = crew->places;
    while (places && !atomic_compare_exchange_weak(&crew->places, &places, places - 1)) {
    }
    return places > 0;
}

static gpointer help(gpointer data) {
    rw_crew *crew = data;
    while (!crew->is_ending) {
        wait_until(crew, is_wanted, &crew->has_places);
        crew->busy++;
        if (take_place(crew)) {
            crew->work(crew->job);
            crew->places = 0;
        }
        if (--crew->busy == 0) {
            announce(crew, &crew->is_idle);
        }
    }
    return NULL;
}

// GLib's threads cannot be given a size of stack.
static bool hire(rw_crew *crew) {
    pthread_attr_t attributes;
    pthread_t helper;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, USUAL_STACK + crew->reserved);
    bool has_started = pthread_create(&helper, &attributes, help, crew) == 0;
    pthread_attr_destroy(&attributes);
    g_array_append_vals(crew->helpers, &helper, has_started);
    return has_started;
}

static void dismiss(rw_crew *crew) {
    crew->is_ending = true;
    announce(crew, &crew->has_places);
    for (guint i = 0; i < crew->helpers->len; i++) {
        pthread_join(g_array_index(crew->helpers, pthread_t, i), NULL);
    }
    g_array_set_size(crew->helpers, 0);
    crew->is_ending = false;
}

rw_crew *rw_crew_create(uint32_t size) {
    rw_crew *crew = g_new(rw_crew, 1);
    *crew = (rw_crew){.helpers = g_array_new(FALSE, FALSE, sizeof(pthread_t)),
                      .size = size,
                      .reserved = SPARE_STACK};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_places, NULL);
    pthread_cond_init(&crew->is_idle, NULL);
    return crew;
}

void rw_crew_destroy(rw_crew *crew) {
    dismiss(crew);
    g_array_unref(crew->helpers);
    pthread_cond_destroy(&crew->has_places);
    pthread_cond_destroy(&crew->is_idle);
    pthread_mutex_destroy(&crew->lock);
    g_free(crew);
}

void rw_crew_reserve_stack(rw_crew *crew, size_t bytes) {
    if (bytes > crew->reserved) {
        dismiss(crew);
        crew->reserved = bytes;
    }
}

// If a thread cannot be had, or wakes too late, the others do its share.
void rw_crew_run(rw_crew *crew, uint32_t most, GThreadFunc work, gpointer job) {
    bool joins_in = crew->reserved == SPARE_STACK;
    uint32_t wanted = CLAMP(most, 1, crew->size) - joins_in;
    crew->work = work;
    crew->job = job;
    crew->places = wanted;
    announce(crew, &crew->has_places);
    while (crew->helpers->len < wanted && hire(crew)) {
    }
    if (joins_in || !crew->helpers->len) {
        work(job);
        crew->places = 0;
    }
    wait_until(crew, is_idle, &crew->is_idle);
}
