// SPDX-License-Identifier: GPL-2.0
/* The threads of a running process. */
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tasks.h"

struct threads threads_of(pid_t pid)
{
	struct threads threads = {};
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
		threads.ids = allocated(realloc(threads.ids, (threads.count + 1) * sizeof(pid_t)));
		threads.ids[threads.count++] = strtol(entry->d_name, NULL, 10);
	}
	closedir(folder);
	return threads;
}

static bool has_thread(const struct threads *threads, pid_t id)
{
	for (int i = 0; i < threads->count; i++)
		if (threads->ids[i] == id)
			return true;
	return false;
}

bool threads_include(const struct threads *all, const struct threads *some)
{
	for (int i = 0; i < some->count; i++)
		if (!has_thread(all, some->ids[i]))
			return false;
	return true;
}
