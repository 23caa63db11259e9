// SPDX-License-Identifier: GPL-2.0
/* Opens, in the middle of a run, the events that write a record of each task switch. */
#include <errno.h>
#include <unistd.h>

#include "measure.h"

static bool open_on_thread(struct descriptors *events, pid_t tid, int ring_fd)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr), .type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY,
		.exclude_kernel = 1, .inherit = 1,
	};
	int fd;

	records_request_switches(&attr);
	fd = kernel_open_event(&attr, tid, 0, -1);
	if (fd < 0)
		return thread_is_changing(errno);
	events->fds = grown(events->fds, events->count, sizeof(fd));
	events->fds[events->count++] = fd;
	return !kernel_share_ring(fd, ring_fd);
}

/* A thread without records would seem to wait while it runs, so either all have them or none. */
void switch_records_open(struct descriptors *events, int ring_fd)
{
	struct pids processes = processes_known(), threads = {};
	bool is_whole = true;

	for (int i = 0; i < processes.count; i++)
		proc_list_threads(&threads, processes.ids[i]);
	for (int i = 0; i < threads.count && is_whole; i++)
		is_whole = open_on_thread(events, threads.ids[i], ring_fd);
	if (!is_whole)
		switch_records_close(events);
	free(processes.ids);
	free(threads.ids);
}

void switch_records_close(struct descriptors *events)
{
	while (events->count)
		close(events->fds[--events->count]);
	free(events->fds);
	events->fds = NULL;
}
