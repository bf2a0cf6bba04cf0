#define _GNU_SOURCE // NOLINT: for sched_getaffinity
#include "base/processors.h"

#include <glib.h>
#include <sched.h>
#include <string.h>

static char *read_setting(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

// Version 2 has "QUOTA PERIOD" in one file, and version 1 a file for each. With no quota, it is
// "max" or -1.
static uint32_t quota_in(const char *folder) {
    g_autofree char *both = read_setting(folder, "cpu.max");
    g_autofree char *first = read_setting(folder, "cpu.cfs_quota_us");
    g_autofree char *second = read_setting(folder, "cpu.cfs_period_us");
    g_autofree char *text = g_strconcat(both, first, second, NULL);
    char *rest = NULL;
    gint64 quota = g_ascii_strtoll(text, &rest, 10);
    gint64 period = g_ascii_strtoll(rest, NULL, 10);
    return quota > 0 && period > 0 ? (uint32_t)MIN((quota - 1) / period + 1, UINT32_MAX)
                                   : UINT32_MAX;
}

// A container may see its own cgroup as the root, under whatever path it is told.
static uint32_t least_quota(const char *mount, char *path) {
    uint32_t least = quota_in(mount);
    for (char *end = path + strlen(path); end && end > path + 1; end = strrchr(path, '/')) {
        *end = '\0';
        g_autofree char *folder = g_build_filename(mount, path, NULL);
        uint32_t quota = quota_in(folder);
        least = MIN(least, quota);
    }
    return least;
}

uint32_t rw_cgroup_quota(const char *memberships, const char *root) {
    g_auto(GStrv) lines = g_strsplit(memberships, "\n", -1);
    uint32_t least = UINT32_MAX;
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, ":", 3);
        if (g_strv_length(fields) < 3) {
            continue;
        }
        g_auto(GStrv) controllers = g_strsplit(fields[1], ",", -1);
        if (!*controllers || g_strv_contains((const char *const *)controllers, "cpu")) {
            g_autofree char *mount = g_build_filename(root, fields[1], NULL);
            uint32_t quota = least_quota(mount, fields[2]);
            least = MIN(least, quota);
        }
    }
    return least;
}

uint32_t rw_count_processors(void) {
    uint32_t count = g_get_num_processors();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        count = (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    g_autofree char *memberships = read_setting("/proc/self", "cgroup");
    uint32_t quota = rw_cgroup_quota(memberships, "/sys/fs/cgroup");
    return MIN(count, quota);
}
