// SPDX-License-Identifier: GPL-2.0
/* Opens the counters on a child, on the whole board, or on each thread of running processes. */
#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "measure.h"

/* An upper bound on the kernel memory that an event and its file take. */
#define EVENT_BYTES	1536
#define THREAD_TRIES	20
#define PROCESS_TRIES	3

static bool open_on_task(struct counters *counters, pid_t task, bool starts_at_exec)
{
	return counters_open(counters, PMU_CORE, task, starts_at_exec) &&
	       counters_open(counters, PMU_SOFTWARE, task, starts_at_exec);
}

static void check_opened(bool has_opened)
{
	if (!has_opened)
		err(EXIT_TROUBLE, "cannot open the counters (dmesg may say why)");
}

void attach_to_child(struct counters *counters, pid_t child)
{
	check_opened(open_on_task(counters, child, true) &&
		     counters_open(counters, PMU_MC, EVERY_TASK, false));
}

void attach_to_system(struct counters *counters)
{
	check_opened(open_on_task(counters, EVERY_TASK, false) &&
		     counters_open(counters, PMU_MC, EVERY_TASK, false));
}

static int compare_ids(const void *a, const void *b)
{
	return *(const pid_t *)a - *(const pid_t *)b;
}

/* Returns the threads of @pids, sorted by ID. A process that has exited has none. */
static struct pids threads_of(const struct pids *pids)
{
	struct pids threads = { grown(NULL, 0, sizeof(pid_t)) };

	for (int i = 0; i < pids->count; i++)
		if (!proc_list_threads(&threads, pids->ids[i]) &&
		    (errno != ENOENT || access("/proc/self", F_OK)))
			err(EXIT_TROUBLE, "cannot list /proc/%d/task", pids->ids[i]);
	qsort(threads.ids, threads.count, sizeof(pid_t), compare_ids);
	return threads;
}

/* Refuses to exhaust the memory: the OOM killer would probably choose the monitored process. */
static void check_memory(const struct counters *counters, int nr_threads)
{
	double needed = (double)nr_threads * counters_per_task(counters) * EVENT_BYTES;
	double available = available_bytes();

	if (needed > available / 2)
		errx(EXIT_TROUBLE,
		     "the %d threads of -p need %.0f MiB for their events, over half of the %.0f MiB that are free; use -a, which needs none, or choose fewer metrics with -M",
		     nr_threads, ceil(needed / (1 << 20)), available / (1 << 20));
}

/*
 * If the thread clones while we are opening its events, the new thread inherits only some of them,
 * and the groups can no longer be read. In that case, close them and try again.
 */
static void attach_to_thread(struct counters *counters, pid_t thread)
{
	int first = counters->nr_groups, error;

	for (int tries = 0; tries < THREAD_TRIES; tries++) {
		if (open_on_task(counters, thread, false) && counters_are_whole(counters, first))
			return;
		error = errno;
		counters_close_from(counters, first);
		if (error == ESRCH)
			return;
		usleep(1000);
	}
	errx(EXIT_TROUBLE, "cannot attach to thread %d, which keeps starting others; use -a",
	     thread);
}

/* Returns how many threads started meanwhile. We cannot tell whether they inherited the events. */
static int attach_to_threads(struct counters *counters, struct target *target,
			     const struct options *options)
{
	struct pids before, after;
	int started = 0;

	target_find(target, options);
	before = threads_of(&target->pids);
	check_memory(counters, before.count);
	for (int i = 0; i < before.count; i++)
		attach_to_thread(counters, before.ids[i]);
	if (options->children)
		target_find(target, options);
	after = threads_of(&target->pids);
	for (int i = 0; i < after.count; i++)
		started += !bsearch(&after.ids[i], before.ids, before.count, sizeof(pid_t),
				    compare_ids);
	free(before.ids);
	free(after.ids);
	return started;
}

void attach_to_processes(struct counters *counters, struct target *target,
			 const struct options *options)
{
	int started = attach_to_threads(counters, target, options);

	for (int tries = 1; started && tries < PROCESS_TRIES; tries++) {
		counters_close_from(counters, 0);
		started = attach_to_threads(counters, target, options);
	}
	if (started)
		warnx("%d threads started while attaching, and may go uncounted", started);
	check_opened(counters_open(counters, PMU_MC, EVERY_TASK, false));
}
