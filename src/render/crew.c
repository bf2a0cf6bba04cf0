#include "render/crew.h"

#include <stdbool.h>

struct rw_crew {
    GPtrArray *helpers; // started when a job first has room for them
    uint32_t size;
    GMutex lock;
    GCond has_places, is_idle;
    GThreadFunc work;
    gpointer job;
    uint32_t places; // that helpers may still take in this job
    uint32_t busy;
    bool is_ending;
};

static gpointer help(gpointer data) {
    rw_crew *crew = data;
    g_mutex_lock(&crew->lock);
    while (!crew->is_ending) {
        if (!crew->places) {
            g_cond_wait(&crew->has_places, &crew->lock);
            continue;
        }
        crew->places--;
        crew->busy++;
        g_mutex_unlock(&crew->lock);
        crew->work(crew->job);
        g_mutex_lock(&crew->lock);
        crew->places = 0;
        if (--crew->busy == 0) {
            g_cond_signal(&crew->is_idle);
        }
    }
    g_mutex_unlock(&crew->lock);
    return NULL;
}

rw_crew *rw_crew_create(uint32_t size) {
    rw_crew *crew = g_new(rw_crew, 1);
    *crew = (rw_crew){.helpers = g_ptr_array_new(), .size = size};
    g_mutex_init(&crew->lock);
    g_cond_init(&crew->has_places);
    g_cond_init(&crew->is_idle);
    return crew;
}

void rw_crew_destroy(rw_crew *crew) {
    g_mutex_lock(&crew->lock);
    crew->is_ending = true;
    g_cond_broadcast(&crew->has_places);
    g_mutex_unlock(&crew->lock);
    for (guint i = 0; i < crew->helpers->len; i++) {
        g_thread_join(crew->helpers->pdata[i]);
    }
    g_ptr_array_unref(crew->helpers);
    g_cond_clear(&crew->has_places);
    g_cond_clear(&crew->is_idle);
    g_mutex_clear(&crew->lock);
    g_free(crew);
}

// If a thread cannot be had, or wakes too late, the others do its share.
void rw_crew_run(rw_crew *crew, uint32_t most, GThreadFunc work, gpointer job) {
    uint32_t wanted = CLAMP(most, 1, crew->size) - 1;
    g_mutex_lock(&crew->lock);
    crew->work = work;
    crew->job = job;
    crew->places = wanted;
    g_mutex_unlock(&crew->lock);
    g_cond_broadcast(&crew->has_places);
    GThread *helper = NULL;
    while (crew->helpers->len < wanted &&
           (helper = g_thread_try_new("raywalk", help, crew, NULL))) {
        g_ptr_array_add(crew->helpers, helper);
    }
    work(job);
    g_mutex_lock(&crew->lock);
    crew->places = 0;
    while (crew->busy) {
        g_cond_wait(&crew->is_idle, &crew->lock);
    }
    g_mutex_unlock(&crew->lock);
}
