#include "media/destination.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777
};

bool rw_destination_fail(const rw_destination *destination, const char *cause, rw_log *log) {
    rw_log_add(log, RW_SEVERITY_ERROR, destination->name, "cannot write the file: %s", cause);
    return false;
}

// Sets errno if it fails.
static FILE *open_beside(rw_destination *destination, const struct stat *earlier) {
    g_autofree char *folder = g_path_get_dirname(destination->path);
    g_autofree char *unfinished = g_build_filename(folder, ".raywalk-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(unfinished, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0) {
        return NULL;
    }
    destination->unfinished = g_steal_pointer(&unfinished);
    if (earlier) {
        fchmod(descriptor, earlier->st_mode & PERMISSION_BITS);
    }
    return fdopen(descriptor, "wb");
}

bool rw_destination_open(rw_destination *destination, const char *name, rw_log *log) {
    *destination = (rw_destination){.name = g_strdup(name)};
    struct stat earlier;
    if (g_str_equal(name, "-")) {
        destination->stream = stdout;
    } else if (stat(name, &earlier) != 0) {
        destination->path = g_strdup(name);
        destination->stream = errno == ENOENT ? open_beside(destination, NULL) : NULL;
    } else if (!S_ISREG(earlier.st_mode)) {
        destination->stream = fopen(name, "wbe");
    } else if (access(name, W_OK) == 0) {
        destination->path = realpath(name, NULL);
        destination->stream = destination->path ? open_beside(destination, &earlier) : NULL;
    }
    return destination->stream || rw_destination_fail(destination, g_strerror(errno), log);
}

void rw_destination_rename(rw_destination *destination, const char *name) {
    g_free(destination->name);
    g_free(destination->path);
    destination->name = g_strdup(name);
    destination->path = g_strdup(name);
}

bool rw_destination_finish(rw_destination *destination, rw_log *log) {
    FILE *stream = g_steal_pointer(&destination->stream);
    bool is_written = (stream == stdout ? fflush(stream) : fclose(stream)) == 0;
    if (!is_written ||
        (destination->unfinished && rename(destination->unfinished, destination->path) != 0)) {
        return rw_destination_fail(destination, g_strerror(errno), log);
    }
    destination->is_finished = true;
    return true;
}

void rw_destination_close(rw_destination *destination) {
    if (destination->stream && destination->stream != stdout) {
        (void)fclose(destination->stream);
    }
    if (destination->unfinished && !destination->is_finished) {
        unlink(destination->unfinished);
    }
    g_free(destination->name);
    g_free(destination->path);
    g_free(destination->unfinished);
}
