// SPDX-License-Identifier: GPL-2.0
/* The running processes that -p and --children stand for, and their end. */
#include <errno.h>
#include <poll.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "measure.h"

static struct pollfd *pidfds;
static int nr_pidfds;

static int watch_process(pid_t pid)
{
	int fd = syscall(SYS_pidfd_open, pid, 0);

	if (fd < 0 && errno == ESRCH)
		errx(EXIT_TROUBLE, "there is no process %d", pid);
	if (fd < 0 && (errno == EINVAL || errno == ENOENT))
		errx(EXIT_TROUBLE, "%d is a thread; give -p the ID of its process", pid);
	if (fd < 0)
		err(EXIT_TROUBLE, "cannot watch process %d", pid);
	return fd;
}

void target_set_up(const struct options *options)
{
	for (; nr_pidfds < options->pids.count; nr_pidfds++) {
		pidfds = grown(pidfds, nr_pidfds, sizeof(*pidfds));
		pidfds[nr_pidfds] = (struct pollfd){
			watch_process(options->pids.ids[nr_pidfds]), POLLIN,
		};
	}
}

int target_live_pidfd(void)
{
	while (nr_pidfds && poll(&pidfds[nr_pidfds - 1], 1, 0) > 0)
		close(pidfds[--nr_pidfds].fd);
	return nr_pidfds ? pidfds[nr_pidfds - 1].fd : -1;
}

/* Returns 0 for a zombie. The comm field may hold any byte, so parse from the last ')'. */
static pid_t parent_of(pid_t pid)
{
	char text[256], *fields;

	fields = proc_read(pid, "stat", text, sizeof(text)) ? strrchr(text, ')') : NULL;
	if (!fields || strlen(fields) < strlen(") S 1") || fields[strlen(") ")] == 'Z')
		return 0;
	return atoi(fields + strlen(") S "));
}

/*
 * Finds the descendants from each process's parent ID, because not every kernel has
 * /proc/PID/task/TID/children. We leave ourselves out, though we may be one.
 */
static void add_descendants(struct pids *pids)
{
	struct pids all = {}, parents = {};

	proc_list_processes(&all);
	for (int i = 0; i < all.count; i++)
		pids_add(&parents, all.ids[i] == getpid() ? 0 : parent_of(all.ids[i]));
	for (int next = 0; next < pids->count; next++)
		for (int i = 0; i < all.count; i++)
			if (parents.ids[i] == pids->ids[next] && !pids_have(pids, all.ids[i]))
				pids_add(pids, all.ids[i]);
	free(all.ids);
	free(parents.ids);
}

void target_find(struct target *target, const struct options *options)
{
	struct pids *pids = &target->pids;

	pids->count = 0;
	for (int i = 0; i < options->pids.count; i++)
		pids_add(pids, options->pids.ids[i]);
	add_descendants(pids);
	if (options->children)
		return;
	target->unwatched_children = pids->count - options->pids.count;
	pids->count = options->pids.count;
}
