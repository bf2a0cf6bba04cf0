#include "batch/crew.h"

#include "batch/names.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOMENT_MILLISECONDS = 100
};

typedef struct {
    pid_t process; // 0 if there is none
    int socket;
    bool is_busy, is_overdue;
    size_t index;
    gint64 started;
} member;

struct rw_crew {
    const rw_renderer_desc *shader;
    const rw_batch_desc *batch;
    double patience;
    int lifeline[2];
    uint32_t size, busy_count;
    member members[];
};

static bool refuse(rw_log *log) {
    rw_log_error(log, RW_CODE_SYSTEM, NULL, "cannot start a process for the batch: %s",
                 g_strerror(errno));
    return false;
}

rw_crew *rw_crew_create(const rw_renderer_desc *shader, const rw_batch_desc *batch, uint32_t size,
                        double patience, rw_log *log) {
    rw_crew *crew = g_malloc0(sizeof *crew + size * sizeof(member));
    *crew = (rw_crew){.shader = shader, .batch = batch, .patience = patience, .size = size};
    if (!g_unix_open_pipe(crew->lifeline, FD_CLOEXEC, NULL)) {
        refuse(log);
        g_clear_pointer(&crew, g_free);
    }
    return crew;
}

// Gives its status.
static int dismiss(member *own) {
    int status = 0;
    close(own->socket);
    while (waitpid(own->process, &status, 0) < 0 && errno == EINTR) {
    }
    own->process = 0;
    return status;
}

void rw_crew_destroy(rw_crew *crew) {
    close(crew->lifeline[0]);
    close(crew->lifeline[1]);
    for (member *own = crew->members; own < crew->members + crew->size; own++) {
        if (own->process) {
            dismiss(own);
        }
    }
    g_free(crew);
}

bool rw_crew_has_room(const rw_crew *crew) {
    return crew->busy_count < crew->size;
}

static bool hire(rw_crew *crew, member *own, rw_log *log) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return refuse(log);
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t process = fork();
    if (process == 0) {
        close(ends[0]);
        close(crew->lifeline[1]);
        for (const member *other = crew->members; other < crew->members + crew->size; other++) {
            if (other->process) {
                close(other->socket);
            }
        }
        rw_work(&(rw_worker_desc){crew->shader, crew->batch, ends[1], crew->lifeline[0]});
    }
    if (process < 0) {
        refuse(log);
        close(ends[0]);
    }
    close(ends[1]);
    *own = (member){.process = MAX(process, 0), .socket = ends[0]};
    return process > 0;
}

static bool hand_over(const member *own, rw_assignment assignment) {
    return send(own->socket, &assignment, sizeof assignment, MSG_NOSIGNAL) == sizeof assignment;
}

bool rw_crew_assign(rw_crew *crew, rw_assignment assignment, rw_log *log) {
    member *own = crew->members;
    while (own->is_busy) {
        own++;
    }
    // One that died while it was idle is no input's fault.
    if (own->process && !hand_over(own, assignment)) {
        dismiss(own);
    }
    if (!own->process && !(hire(crew, own, log) && (hand_over(own, assignment) || refuse(log)))) {
        return false;
    }
    own->is_busy = true;
    own->index = assignment.index;
    own->started = g_get_monotonic_time();
    crew->busy_count++;
    return true;
}

static rw_outcome *explain_death(const rw_crew *crew, member *own) {
    const char *input = crew->batch->inputs[own->index];
    rw_outcome *outcome = rw_outcome_create();
    kill(own->process, SIGKILL);
    int status = dismiss(own);
    if (own->is_overdue) {
        rw_log_error(outcome->log, RW_CODE_TIMEOUT, input,
                     "timed out: the job passes the limit of %g s, which `seconds` sets",
                     crew->batch->limits.seconds);
    } else {
        rw_log_error(outcome->log, RW_CODE_CRASH, input,
                     "the process that was drawing this ended before it was done: %s",
                     WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "it exited");
    }
    if (!crew->batch->sheet) {
        g_autofree char *path = rw_name_for_input(crew->batch->job.output.path, input);
        rw_remove_unfinished(path);
    }
    return outcome;
}

rw_outcome *rw_crew_await(rw_crew *crew, size_t *index) {
    g_autofree struct pollfd *sockets = g_new(struct pollfd, crew->size);
    for (uint32_t i = 0; i < crew->size; i++) {
        const member *own = &crew->members[i];
        sockets[i] = (struct pollfd){.fd = own->is_busy ? own->socket : -1, .events = POLLIN};
    }
    poll(sockets, crew->size, MOMENT_MILLISECONDS);
    member *oldest = NULL;
    for (uint32_t i = 0; i < crew->size; i++) {
        member *own = &crew->members[i];
        double seconds = (double)(g_get_monotonic_time() - own->started) / G_USEC_PER_SEC;
        if (sockets[i].revents) {
            oldest = oldest && oldest->started < own->started ? oldest : own;
        } else if (own->is_busy && crew->patience > 0 && seconds > crew->patience) {
            own->is_overdue = true;
            kill(own->process, SIGKILL);
        }
    }
    if (!oldest) {
        return NULL;
    }
    *index = oldest->index;
    oldest->is_busy = false;
    crew->busy_count--;
    rw_outcome *outcome = rw_receive_outcome(oldest->socket, crew->batch->inputs[*index]);
    if (outcome && oldest->is_overdue) {
        dismiss(oldest);
    }
    return outcome ? outcome : explain_death(crew, oldest);
}
