// SPDX-License-Identifier: GPL-2.0
/* Opens the counters on a child, on the whole board, or on each thread of a running process. */
#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <unistd.h>

#include "measure.h"

/* The kernel's memory for an event and its file, with some to spare. */
#define EVENT_BYTES	1536
#define THREAD_TRIES	20
#define PROCESS_TRIES	3

struct threads {
	pid_t *ids;	/* in order */
	int count;
};

static bool open_on_task(struct counters *counters, pid_t task, bool starts_at_exec)
{
	return counters_open(counters, PMU_CORE, task, starts_at_exec) &&
	       counters_open(counters, PMU_SOFTWARE, task, starts_at_exec);
}

static void insist(bool has_opened)
{
	if (!has_opened)
		err(EXIT_TROUBLE, "cannot open the counters (dmesg may say why)");
}

void attach_to_child(struct counters *counters, pid_t child)
{
	insist(open_on_task(counters, child, true) &&
	       counters_open(counters, PMU_MC, EVERY_TASK, false));
}

void attach_to_system(struct counters *counters)
{
	insist(open_on_task(counters, EVERY_TASK, false) &&
	       counters_open(counters, PMU_MC, EVERY_TASK, false));
}

static int compare_ids(const void *a, const void *b)
{
	return *(const pid_t *)a - *(const pid_t *)b;
}

/* None, if the process has ended. */
static struct threads threads_of(pid_t pid)
{
	struct threads threads = { grown(NULL, 0, sizeof(pid_t)) };
	struct dirent *entry;
	char path[32];
	DIR *folder;

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	folder = opendir(path);
	if (!folder && (errno != ENOENT || access("/proc/self", F_OK)))
		err(EXIT_TROUBLE, "cannot list %s", path);
	if (!folder)
		return threads;

	while ((entry = readdir(folder))) {
		if (entry->d_name[0] == '.')
			continue;
		threads.ids = grown(threads.ids, threads.count, sizeof(pid_t));
		threads.ids[threads.count++] = strtol(entry->d_name, NULL, 10);
	}
	closedir(folder);
	qsort(threads.ids, threads.count, sizeof(pid_t), compare_ids);
	return threads;
}

/* If memory ran out, the kernel would kill the largest process, which is likely the watched one. */
static void check_memory(const struct counters *counters, pid_t pid, int nr_threads)
{
	double needed = (double)nr_threads * counters_per_task(counters) * EVENT_BYTES;
	double available = available_bytes();

	if (needed > available / 2)
		errx(EXIT_TROUBLE,
		     "the %d threads of process %d need %.0f MiB for their events, over half of the %.0f MiB that are free; use -a, which needs none, or choose fewer metrics with -M",
		     nr_threads, pid, ceil(needed / (1 << 20)), available / (1 << 20));
}

/* A thread that starts another meanwhile hands it only some of the events, so it tries again. */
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

/* Returns how many threads started meanwhile. Those may have inherited the events or not. */
static int attach_to_threads(struct counters *counters, pid_t pid)
{
	struct threads before = threads_of(pid), after;
	int started = 0;

	check_memory(counters, pid, before.count);
	for (int i = 0; i < before.count; i++)
		attach_to_thread(counters, before.ids[i]);
	after = threads_of(pid);
	for (int i = 0; i < after.count; i++)
		started += !bsearch(&after.ids[i], before.ids, before.count, sizeof(pid_t),
				    compare_ids);
	free(before.ids);
	free(after.ids);
	return started;
}

void attach_to_process(struct counters *counters, pid_t pid)
{
	int started = attach_to_threads(counters, pid);

	for (int tries = 1; started && tries < PROCESS_TRIES; tries++) {
		counters_close_from(counters, 0);
		started = attach_to_threads(counters, pid);
	}
	if (started)
		warnx("%d threads started while attaching, and may go uncounted", started);
	insist(counters_open(counters, PMU_MC, EVERY_TASK, false));
}
