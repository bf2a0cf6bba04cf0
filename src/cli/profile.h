// What the two forms of a profile share.
#ifndef RW_CLI_PROFILE_H
#define RW_CLI_PROFILE_H

#include "cli/cli.h"

#define CLI_OWN_WORK "raywalk's own code"

// The indices of the costliest lines, the worst first.
GArray *cli_costliest_lines(const rw_profile *profile);

static inline double cli_percentage(const rw_profile *profile, double cost) {
    return profile->cost > 0 ? 100 * cost / profile->cost : 0;
}

// One page of HTML that needs nothing else. NULL if its pictures cannot be made.
GString *cli_make_page(const rw_profile *profile, const char *name, rw_log *log);

#endif
