#include "base/io.h"

#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CANCEL_POLL_MILLISECONDS = 20,
    FIRST_ROOM = 1 << 16
};

int rw_open(const char *path, int flags) {
    int file = -1;
    do {
        file = open(path, flags | O_CLOEXEC);
    } while (file < 0 && errno == EINTR);
    return file;
}

ssize_t rw_read_some(int file, void *bytes, size_t size, const rw_budget *budget) {
    while (!rw_is_cancelled(budget)) {
        if (poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, CANCEL_POLL_MILLISECONDS) > 0) {
            ssize_t count = read(file, bytes, size);
            if (count >= 0 || (errno != EINTR && errno != EAGAIN)) {
                return count;
            }
        }
    }
    errno = ECANCELED;
    return -1;
}

ssize_t rw_read_fully(int file, void *bytes, size_t size, const rw_budget *budget) {
    size_t done = 0;
    ssize_t count = 1;
    while (done < size &&
           (count = rw_read_some(file, (char *)bytes + done, size - done, budget)) > 0) {
        done += (size_t)count;
    }
    return count < 0 ? -1 : (ssize_t)done;
}

bool rw_write_fully(int file, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write(file, (const char *)bytes + done, size - done);
        if (count < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (count < 0 && errno != EINTR) {
            return false;
        }
        done += (size_t)MAX(count, 0);
    }
    return true;
}

GBytes *rw_read_descriptor(int file, size_t most, const rw_budget *budget) {
    struct stat facts = {0};
    (void)fstat(file, &facts);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    // With a byte to spare, the end of a plain file is found in one round.
    for (size_t room = MIN(facts.st_size ? (size_t)facts.st_size + 1 : FIRST_ROOM, most);;
         room = MIN(2 * room, most)) {
        char *larger = g_try_realloc(bytes, room + 1);
        if (!larger) {
            errno = ENOMEM;
            return NULL;
        }
        bytes = larger;
        ssize_t count = rw_read_fully(file, bytes + size, room - size, budget);
        if (count < 0) {
            return NULL;
        }
        size += (size_t)count;
        if (size < room || size == most) {
            bytes[size] = '\0';
            return g_bytes_new_take(g_steal_pointer(&bytes), size);
        }
    }
}

// Opening a named pipe would otherwise wait for its writer, where it cannot be cancelled.
GBytes *rw_read_file(const char *path, size_t most, const rw_budget *budget) {
    int file = rw_open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0) {
        return NULL;
    }
    GBytes *bytes = rw_read_descriptor(file, most, budget);
    int error = errno;
    close(file);
    errno = error;
    return bytes;
}

GBytes *rw_load_file(const char *path, rw_budget *budget, rw_log *log) {
    struct stat facts = {0};
    (void)stat(path, &facts);
    if (!rw_budget_take(budget, (uint64_t)facts.st_size, path, log)) {
        return NULL;
    }
    size_t most = S_ISREG(facts.st_mode) ? (size_t)facts.st_size : RW_MAX_PIPED_MEDIA_BYTES;
    GBytes *bytes = rw_read_file(path, most, budget);
    if (!bytes) {
        rw_log_error(log, RW_CODE_CANNOT_READ, path, "cannot read the file: %s", g_strerror(errno));
    }
    return bytes;
}

bool rw_spares_inputs(const char *path, const char *const *inputs, rw_log *log) {
    struct stat output;
    struct stat input;
    for (bool exists = stat(path, &output) == 0; exists && *inputs; inputs++) {
        if (stat(*inputs, &input) == 0 && input.st_dev == output.st_dev &&
            input.st_ino == output.st_ino) {
            rw_log_error(log, RW_CODE_CANNOT_WRITE, path,
                         "this is one of the inputs, so it is not overwritten; choose another name "
                         "for `output`");
            return false;
        }
    }
    return true;
}
