#include "batch/worker.h"

#include "base/io.h"
#include "batch/names.h"
#include "batch/outcome.h"
#include "job/job.h"

#include <math.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct {
    rw_worker_desc desc;
    GMutex lock;
    rw_job *job; // that is running
} worker;

static gpointer hold_lifeline(gpointer data) {
    worker *self = data;
    rw_read_fully(self->desc.lifeline, &(char){0}, 1, NULL);
    g_mutex_lock(&self->lock);
    if (self->job) {
        rw_job_abandon(self->job);
    }
    _exit(EXIT_SUCCESS);
}

static void set_job(worker *self, rw_job *job) {
    g_mutex_lock(&self->lock);
    self->job = job;
    g_mutex_unlock(&self->lock);
}

rw_job *rw_create_batch_job(const rw_renderer_desc *shader, const rw_batch_desc *batch,
                            rw_log *log) {
    const char *input = shader->shader.path;
    g_autofree char *path = rw_name_for_input(batch->job.output.path, input);
    g_autofree char *expected = rw_name_for_input(batch->job.expected, input);
    g_autofree char *difference = rw_name_for_input(batch->job.difference_path, input);
    rw_pattern numbered = rw_find_pattern(batch->job.output.path);
    rw_job_desc desc = batch->job;
    desc.is_literal |= !numbered.before;
    rw_free_pattern(&numbered);
    desc.output.path = path;
    desc.expected = expected;
    desc.difference_path = difference;
    desc.shard = desc.shard_count = 0;
    desc.resumes = false;
    desc.listener = (rw_job_listener){0};
    return rw_job_create(shader, &desc, log);
}

static void run_job(worker *self, rw_job *job, rw_outcome *outcome) {
    job->desc.resumes = self->desc.batch->job.resumes;
    job->is_in_batch = true;
    set_job(self, job);
    outcome->is_done = rw_job_run(job, outcome->log);
    set_job(self, NULL);
    outcome->is_flat = job->info.is_flat;
    outcome->is_kept = outcome->is_done && job->info.kept_count && !job->info.drawn_count;
    for (const char *file = NULL; (file = rw_job_file(job, outcome->files->len));) {
        g_ptr_array_add(outcome->files, g_strdup(file));
    }
}

// To read a still's stamp the shader must be loaded, but it need not be made into machine code.
// True if that settles it.
static bool try_keeping(worker *self, rw_renderer_desc shader, rw_outcome *outcome) {
    shader.device = RW_DEVICE_INTERP;
    rw_job *job = rw_create_batch_job(&shader, self->desc.batch, NULL);
    if (rw_is_stamped_still(job)) {
        job->only_looks = true;
        run_job(self, job, outcome);
    } else {
        outcome->is_done = outcome->is_kept = job->info.kind != RW_JOB_SEQUENCE;
    }
    bool is_settled = outcome->is_kept || (job->only_looks && !outcome->is_done);
    if (!is_settled) {
        rw_log_clear(outcome->log);
    }
    rw_job_destroy(job);
    return is_settled;
}

static void write_files(worker *self, const rw_renderer_desc *shader, rw_outcome *outcome) {
    rw_job *job = rw_create_batch_job(shader, self->desc.batch, outcome->log);
    if (job && !(self->desc.batch->job.resumes && g_file_test(job->path, G_FILE_TEST_IS_REGULAR) &&
                 try_keeping(self, *shader, outcome))) {
        outcome->is_done = rw_make_room_for(job->path, outcome->log);
        if (outcome->is_done) {
            run_job(self, job, outcome);
        }
    }
    rw_job_destroy(job);
}

static rw_frame moment_of(const rw_job_desc *job, const rw_renderer *renderer) {
    rw_frame frame = rw_renderer_frame(renderer, job->frame ? *job->frame : 0);
    if (job->time) {
        double start = rw_renderer_frame(renderer, 0).time;
        double number = (*job->time - start) / (rw_renderer_frame(renderer, 1).time - start);
        frame = (rw_frame){.number = (int32_t)CLAMP(round(number), 0, INT32_MAX - 1),
                           .time = *job->time};
    }
    frame.mouse = job->mouse;
    return frame;
}

static void draw_cell(const rw_job_desc *job, rw_renderer_desc shader, rw_outcome *outcome) {
    shader.values = RW_VALUES_BYTES;
    shader.keeps_alpha = job->output.has_alpha;
    shader.frame_count = 1;
    rw_renderer *renderer = rw_renderer_create(&shader, outcome->log);
    if (!renderer) {
        return;
    }
    size_t size = (size_t)shader.width * shader.height * sizeof(rw_pixel);
    rw_rows rows = {.pixels = g_malloc(size), .count = shader.height};
    outcome->pixels = g_bytes_new_take(rows.pixels, size);
    rw_frame frame = moment_of(job, renderer);
    outcome->is_done = rw_renderer_draw(renderer, &frame, rows, outcome->log);
    if (outcome->is_done) {
        rw_flatness flatness = {0};
        rw_judge_flatness(&flatness, rows, shader.width);
        outcome->is_flat = rw_is_flat(&flatness);
    }
    for (size_t i = 0; job->is_strict && i < rw_log_count(outcome->log); i++) {
        outcome->is_done &= rw_log_entry(outcome->log, i)->severity == RW_SEVERITY_NOTE;
    }
    rw_renderer_destroy(renderer);
}

static rw_outcome *carry_out(worker *self, rw_assignment assignment) {
    const rw_batch_desc *batch = self->desc.batch;
    rw_outcome *outcome = rw_outcome_create();
    g_autoptr(rw_budget) budget = rw_budget_create(
        &(rw_budget_desc){.seconds = batch->limits.seconds, .bytes = batch->limits.bytes},
        outcome->log);
    rw_renderer_desc shader = *self->desc.shader;
    shader.shader.path = batch->inputs[assignment.index];
    shader.shader.budget = budget;
    shader.threads = assignment.threads;
    if (budget && batch->sheet) {
        draw_cell(&batch->job, shader, outcome);
    } else if (budget) {
        write_files(self, &shader, outcome);
    }
    return outcome;
}

// glibc would keep what the largest shader so far has needed. Getting pages again takes time.
static void return_memory(void) {
#ifdef __GLIBC__
    enum {
        INPUTS_BETWEEN = 32
    };
    static uint32_t inputs;
    if (++inputs % INPUTS_BETWEEN == 0) {
        malloc_trim(0);
    }
#endif
}

// A terminal's signals go to the whole group. They are the batch's to act on, by the lifeline.
void rw_work(const rw_worker_desc *desc) {
    static const int ignored[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
    for (size_t i = 0; i < G_N_ELEMENTS(ignored); i++) {
        (void)signal(ignored[i], SIG_IGN);
    }
    worker self = {.desc = *desc};
    bool goes_on = g_thread_try_new("lifeline", hold_lifeline, &self, NULL) != NULL;
    rw_assignment next;
    while (goes_on && rw_read_fully(desc->socket, &next, sizeof next, NULL) == sizeof next) {
        rw_outcome *outcome = carry_out(&self, next);
        goes_on = rw_send_outcome(desc->socket, outcome);
        rw_outcome_destroy(outcome);
        return_memory();
    }
    _exit(EXIT_SUCCESS);
}
