#include "media/destination.h"

#include "base/io.h"
#include "base/log.h"
#include "raywalk/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// An unfinished file has its own name between these.
#define BEFORE ".raywalk-"
#define AFTER ".XXXXXX"

enum {
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
    LONGEST_NAME = 255 - (sizeof BEFORE AFTER - 1)
};

bool rw_destination_fail(const rw_destination *destination, const char *cause, rw_log *log) {
    rw_log_error(log, RW_CODE_CANNOT_WRITE, destination->name, "cannot write the file: %s", cause);
    return false;
}

bool rw_name_when_finished(const char *unfinished, char *name, size_t size) {
    size_t length = strlen(unfinished);
    if (!g_str_has_prefix(unfinished, BEFORE) || length <= strlen(BEFORE AFTER) ||
        unfinished[length - strlen(AFTER)] != '.' || length - strlen(BEFORE AFTER) >= size) {
        return false;
    }
    g_strlcpy(name, unfinished + strlen(BEFORE), length - strlen(BEFORE AFTER) + 1);
    return true;
}

// Unlike realpath, this also follows a link to a file that is not there yet.
static char *follow_links(const char *name) {
    char *path = g_strdup(name);
    for (char *target = NULL; (target = g_file_read_link(path, NULL)); g_free(target)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_free(path);
        path =
            g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
    }
    return path;
}

// Sets errno if it fails.
static int open_beside(rw_destination *destination, const struct stat *earlier) {
    destination->path = follow_links(destination->name);
    g_autofree char *folder = g_path_get_dirname(destination->path);
    g_autofree char *name = g_path_get_basename(destination->path);
    g_autofree char *unfinished =
        g_strdup_printf("%s/" BEFORE "%.*s" AFTER, folder, LONGEST_NAME, name);
    int file = g_mkstemp_full(unfinished, O_RDWR | O_CLOEXEC, NEW_FILE_MODE);
    if (file >= 0) {
        destination->unfinished = g_steal_pointer(&unfinished);
    }
    if (file >= 0 && earlier) {
        fchmod(file, earlier->st_mode & PERMISSION_BITS);
    }
    return file;
}

bool rw_destination_open(rw_destination *destination, const char *name, rw_log *log) {
    *destination = (rw_destination){.file = -1, .name = g_strdup(name)};
    struct stat earlier;
    if (g_str_equal(name, "-")) {
        (void)fflush(stdout);
        destination->file = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    } else if (stat(name, &earlier) != 0) {
        destination->file = errno == ENOENT ? open_beside(destination, NULL) : -1;
    } else if (!S_ISREG(earlier.st_mode)) {
        destination->file = rw_open(name, O_WRONLY);
    } else if (access(name, W_OK) == 0) {
        destination->file = open_beside(destination, &earlier);
    }
    return destination->file >= 0 || rw_destination_fail(destination, g_strerror(errno), log);
}

void rw_destination_rename(rw_destination *destination, const char *name) {
    g_free(destination->name);
    g_free(destination->path);
    destination->name = g_strdup(name);
    destination->path = g_strdup(name);
}

// Otherwise a crash can leave the name on a file with holes. Some file systems cannot do it.
static bool put_on_disk(int file) {
    while (fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP) {
        if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

bool rw_destination_finish(rw_destination *destination, rw_log *log) {
    if (destination->unfinished && !(put_on_disk(destination->file) &&
                                     rename(destination->unfinished, destination->path) == 0)) {
        return rw_destination_fail(destination, g_strerror(errno), log);
    }
    close(destination->file);
    destination->file = -1;
    destination->is_finished = true;
    return true;
}

void rw_destination_close(rw_destination *destination) {
    if (destination->file >= 0) {
        close(destination->file);
    }
    if (destination->unfinished && !destination->is_finished) {
        unlink(destination->unfinished);
    }
    g_free(destination->name);
    g_free(destination->path);
    g_free(destination->unfinished);
}

bool rw_save_file(const char *path, const void *bytes, size_t size, rw_log *log) {
    if (!RW_IS_GIVEN(path, log) || !RW_IS_GIVEN(bytes, log)) {
        return false;
    }
    rw_destination destination;
    bool is_saved = rw_destination_open(&destination, path, log) &&
                    (rw_write_fully(destination.file, bytes, size) ||
                     rw_destination_fail(&destination, g_strerror(errno), log)) &&
                    rw_destination_finish(&destination, log);
    rw_destination_close(&destination);
    return is_saved;
}
