#include "base/thread_pool.h"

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

struct rw_thread_pool {
    GArray *workers; // started when a job first has room for them
    uint32_t size;
    size_t reserved;      // of the stack
    pthread_mutex_t lock; // only for sleeping; ThreadSanitizer cannot see GLib's
    pthread_cond_t has_places, is_idle;
    GThreadFunc work;
    gpointer job;
    atomic_uint places; // that workers may still take in this job
    atomic_uint busy;
    atomic_uint named; // workers that have their places
    atomic_bool is_ending;
};

static bool is_wanted(const rw_thread_pool *pool) {
    return pool->places || pool->is_ending;
}

static bool is_idle(const rw_thread_pool *pool) {
    return !pool->places && !pool->busy;
}

static void wait_until(rw_thread_pool *pool, bool (*holds)(const rw_thread_pool *pool),
                       pthread_cond_t *news) {
    for (int64_t end = g_get_monotonic_time() + WAKEFUL_MICROSECONDS;
         g_get_monotonic_time() < end;) {
        if (holds(pool)) {
            return;
        }
        g_thread_yield();
    }
    pthread_mutex_lock(&pool->lock);
    while (!holds(pool)) {
        pthread_cond_wait(news, &pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
}

// Passing through the lock keeps the news from falling between a thread's test and its sleep.
static void announce(rw_thread_pool *pool, pthread_cond_t *news) {
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(news);
}

static bool take_place(rw_thread_pool *pool) {
    uint32_t places = pool->places;
    while (places && !atomic_compare_exchange_weak(&pool->places, &places, places - 1)) {
    }
    return places > 0;
}

static _Thread_local uint32_t own_place;

uint32_t rw_thread_pool_place(void) {
    return own_place;
}

uint32_t rw_thread_pool_size(const rw_thread_pool *pool) {
    return pool->size;
}

static gpointer serve(gpointer data) {
    rw_thread_pool *pool = data;
    own_place = ++pool->named % pool->size;
    while (!pool->is_ending) {
        wait_until(pool, is_wanted, &pool->has_places);
        pool->busy++;
        if (take_place(pool)) {
            pool->work(pool->job);
            pool->places = 0;
        }
        if (--pool->busy == 0) {
            announce(pool, &pool->is_idle);
        }
    }
    return NULL;
}

// GLib's threads cannot be given a size of stack.
static bool start_worker(rw_thread_pool *pool) {
    pthread_attr_t attributes;
    pthread_t worker;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, USUAL_STACK + pool->reserved);
    bool has_started = pthread_create(&worker, &attributes, serve, pool) == 0;
    pthread_attr_destroy(&attributes);
    g_array_append_vals(pool->workers, &worker, has_started);
    return has_started;
}

static void stop_workers(rw_thread_pool *pool) {
    pool->is_ending = true;
    announce(pool, &pool->has_places);
    for (guint i = 0; i < pool->workers->len; i++) {
        pthread_join(g_array_index(pool->workers, pthread_t, i), NULL);
    }
    g_array_set_size(pool->workers, 0);
    pool->is_ending = false;
}

rw_thread_pool *rw_thread_pool_create(uint32_t size) {
    rw_thread_pool *pool = g_new(rw_thread_pool, 1);
    *pool = (rw_thread_pool){.workers = g_array_new(FALSE, FALSE, sizeof(pthread_t)),
                             .size = size,
                             .reserved = SPARE_STACK};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_places, NULL);
    pthread_cond_init(&pool->is_idle, NULL);
    return pool;
}

void rw_thread_pool_destroy(rw_thread_pool *pool) {
    stop_workers(pool);
    g_array_unref(pool->workers);
    pthread_cond_destroy(&pool->has_places);
    pthread_cond_destroy(&pool->is_idle);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool);
}

void rw_thread_pool_reserve_stack(rw_thread_pool *pool, size_t bytes) {
    if (bytes > pool->reserved) {
        stop_workers(pool);
        pool->reserved = bytes;
    }
}

// If a thread cannot be had, or wakes too late, the others do its share.
void rw_thread_pool_run(rw_thread_pool *pool, uint32_t most, GThreadFunc work, gpointer job) {
    bool joins_in = pool->reserved == SPARE_STACK;
    uint32_t wanted = CLAMP(most, 1, pool->size) - joins_in;
    pool->work = work;
    pool->job = job;
    pool->places = wanted;
    announce(pool, &pool->has_places);
    while (pool->workers->len < wanted && start_worker(pool)) {
    }
    if (joins_in || !pool->workers->len) {
        work(job);
        pool->places = 0;
    }
    wait_until(pool, is_idle, &pool->is_idle);
}

static gpointer take_parts(gpointer data) {
    rw_shared_work *work = data;
    for (size_t part = work->next++; part < work->count; part = work->next++) {
        work->run(work, part);
    }
    return NULL;
}

void rw_thread_pool_share(rw_thread_pool *pool, rw_shared_work *work) {
    work->next = 0;
    rw_thread_pool_run(pool, (uint32_t)MIN(work->count, UINT32_MAX), take_parts, work);
}
