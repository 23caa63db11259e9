// SPDX-License-Identifier: GPL-2.0
/* What /proc says about a process. */
#include <dirent.h>
#include <inttypes.h>

#include "symbols.h"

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
	struct dirent *entry;
	char path[32];
	DIR *threads;

	*maps = (struct proc_maps){ pid };
	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	threads = opendir(path);
	if (!threads)
		return false;
	while ((entry = readdir(threads))) {
		if (entry->d_name[0] != '.' && !maps->stream) {
			maps->tid = atoi(entry->d_name);
			maps->stream = open_thread_maps(maps->tid);
		}
		maps->nr_threads += !!maps->stream;
	}
	closedir(threads);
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
