/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TASKS_H
#define TASKS_H

#include <sys/types.h>

#include "common.h"

struct threads {
	pid_t *ids;	/* the caller frees it */
	int count;
};

/* None, if the process has ended. */
struct threads threads_of(pid_t pid);
bool threads_include(const struct threads *all, const struct threads *some);

#endif
