// How many processors the process may use.
#ifndef RW_BASE_PROCESSORS_H
#define RW_BASE_PROCESSORS_H

#include "raywalk/budget.h"

// The least quota, in processors and rounded up, of the cgroups that a text like /proc/self/cgroup
// names and of those above them. They are mounted in `root`. UINT32_MAX if there is none.
uint32_t rw_cgroup_quota(const char *memberships, const char *root);

#endif
