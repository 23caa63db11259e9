// SPDX-License-Identifier: GPL-2.0
/* What /proc says about a process. */
#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

#include "symbols.h"

static bool list_ids(struct pids *pids, const char *path)
{
	DIR *directory = opendir(path);
	struct dirent *entry;

	if (!directory)
		return false;
	while ((entry = readdir(directory)))
		if (atoi(entry->d_name) > 0)
			pids_add(pids, atoi(entry->d_name));
	closedir(directory);
	return true;
}

void proc_list_processes(struct pids *pids)
{
	list_ids(pids, "/proc");
}

bool proc_list_threads(struct pids *tids, pid_t pid)
{
	char path[32];

	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	return list_ids(tids, path);
}

bool proc_read(pid_t pid, const char *name, char *text, size_t size)
{
	ssize_t length;
	char path[64];
	int fd;

	snprintf(path, sizeof(path), "/proc/%d/%s", pid, name);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return false;
	length = read(fd, text, size - 1);
	close(fd);
	if (length <= 0)
		return false;
	text[length - (text[length - 1] == '\n')] = '\0';
	return true;
}

/* The maps of a main thread that has exited are empty, though its process goes on. */
static FILE *open_thread_maps(pid_t tid)
{
	char path[32];
	FILE *stream;

	snprintf(path, sizeof(path), "/proc/%d/maps", tid);
	stream = fopen(path, "re");
	if (!stream || ungetc(fgetc(stream), stream) != EOF)
		return stream;
	fclose(stream);
	return NULL;
}

bool proc_maps_open(struct proc_maps *maps, pid_t pid)
{
	struct pids threads = {};

	*maps = (struct proc_maps){ pid };
	proc_list_threads(&threads, pid);
	for (int i = 0; i < threads.count && !maps->stream; i++) {
		maps->tid = threads.ids[i];
		maps->stream = open_thread_maps(maps->tid);
		maps->nr_threads = threads.count - i;
	}
	free(threads.ids);
	return maps->stream;
}

bool proc_maps_next(struct proc_maps *maps, struct region *region)
{
	char executable, shared;
	int path;

	*region = (struct region){ .pid = maps->pid, .time_ns = UINT64_MAX };
	if (getline(&maps->line, &maps->size, maps->stream) <= 0)
		return false;
	maps->line[strcspn(maps->line, "\n")] = '\0';
	if (sscanf(maps->line, "%x-%x %*2c%c%c %x %x:%x %" SCNu64 " %n", &region->start,
		   &region->end, &executable, &shared, &region->offset, &region->id.major,
		   &region->id.minor, &region->id.inode, &path) != 8)
		return false;
	region->is_executable = executable == 'x';
	region->is_shared = shared == 's';
	region->path = maps->line + path;
	return true;
}

void proc_maps_close(struct proc_maps *maps)
{
	free(maps->line);
	fclose(maps->stream);
}
