#include "render/crew.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

// Waking a thread that sleeps can take longer than a cheap pass, so it stays awake this long first.
enum {
    WAKEFUL_MICROSECONDS = 300
};

struct rw_crew {
    GPtrArray *helpers; // started when a job first has room for them
    uint32_t size;
    pthread_mutex_t lock; // only for sleeping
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
    return !crew->busy;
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

rw_crew *rw_crew_create(uint32_t size) {
    rw_crew *crew = g_new(rw_crew, 1);
    *crew = (rw_crew){.helpers = g_ptr_array_new(), .size = size};
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->has_places, NULL);
    pthread_cond_init(&crew->is_idle, NULL);
    return crew;
}

void rw_crew_destroy(rw_crew *crew) {
    crew->is_ending = true;
    announce(crew, &crew->has_places);
    for (guint i = 0; i < crew->helpers->len; i++) {
        g_thread_join(crew->helpers->pdata[i]);
    }
    g_ptr_array_unref(crew->helpers);
    pthread_cond_destroy(&crew->has_places);
    pthread_cond_destroy(&crew->is_idle);
    pthread_mutex_destroy(&crew->lock);
    g_free(crew);
}

// If a thread cannot be had, or wakes too late, the others do its share.
void rw_crew_run(rw_crew *crew, uint32_t most, GThreadFunc work, gpointer job) {
    uint32_t wanted = CLAMP(most, 1, crew->size) - 1;
    crew->work = work;
    crew->job = job;
    crew->places = wanted;
    announce(crew, &crew->has_places);
    GThread *helper = NULL;
    while (crew->helpers->len < wanted &&
           (helper = g_thread_try_new("raywalk", help, crew, NULL))) {
        g_ptr_array_add(crew->helpers, helper);
    }
    work(job);
    crew->places = 0;
    wait_until(crew, is_idle, &crew->is_idle);
}
