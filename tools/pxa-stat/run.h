/* SPDX-License-Identifier: GPL-2.0 */
#ifndef RUN_H
#define RUN_H

#include "command.h"
#include "counters.h"

#define NO_DEADLINE	UINT64_MAX

/* One stretch of counting: a run of the command, or the time until Ctrl-C. */
struct run {
	const struct options *options;
	struct counters counters;
	struct command command;
	uint64_t start_ns;
	uint64_t elapsed_ns;	/* when run_wait() last returned */
	uint64_t tasks_before;
	uint64_t new_tasks;	/* that may have inherited events, since it returned before */
	int stop_signal;	/* not 0 once the user has asked us to stop */
	int status;		/* to exit with, once it has ended */
};

/* Once, before the first run. Exits if the process of -p is not there. */
void run_set_up(const struct options *options);

/* Returns false if a signal came first, and then nothing has run. */
bool run_start(struct run *run);
/* Returns true when the run has ended, and false at @deadline_ns after its start. */
bool run_wait(struct run *run, uint64_t deadline_ns);

#endif
