// SPDX-License-Identifier: GPL-2.0
/* Which file each process has at each address that holds code. */
#include <dirent.h>
#include <inttypes.h>
#include <search.h>
#include <string.h>

#include "locate.h"

/* The kernel's helpers for atomics and thread-local data, which run in user mode. */
#define VECTORS		0xffff0000

struct mapping {
	uint32_t start, length;
	struct place place;
};

struct process {
	pid_t pid;
	struct mapping *mappings;	/* a later one covers an earlier one */
	int count;
};

static void *processes;

static int compare_pids(const void *a, const void *b)
{
	return ((const struct process *)a)->pid - ((const struct process *)b)->pid;
}

static struct process *find(pid_t pid)
{
	struct process **node = tfind(&(struct process){ pid }, &processes, compare_pids);

	return node ? *node : NULL;
}

static struct process *find_or_add(pid_t pid)
{
	struct process *process = find(pid);

	if (!process) {
		process = allocated(calloc(1, sizeof(*process)));
		process->pid = pid;
		allocated(tsearch(process, &processes, compare_pids));
	}
	return process;
}

void maps_add(pid_t pid, uint32_t start, uint32_t length, struct place place)
{
	struct process *process = find_or_add(pid);
	int kept = 0;

	/* Or a program that loads and unloads code would grow the list for ever. */
	for (int i = 0; i < process->count; i++) {
		struct mapping old = process->mappings[i];

		if (old.start < start || old.start + old.length > start + length)
			process->mappings[kept++] = old;
	}
	process->mappings = grown(process->mappings, kept, sizeof(struct mapping));
	process->mappings[kept] = (struct mapping){ start, length, place };
	process->count = kept + 1;
}

void maps_clear(pid_t pid)
{
	find_or_add(pid)->count = 0;
}

void maps_copy(pid_t child, pid_t parent)
{
	const struct process *source = find(parent);

	maps_forget(child);
	for (int i = 0; source && i < source->count; i++)
		maps_add(child, source->mappings[i].start, source->mappings[i].length,
			 source->mappings[i].place);
}

void maps_forget(pid_t pid)
{
	struct process *process = find(pid);

	if (!process)
		return;
	tdelete(process, &processes, compare_pids);
	free(process->mappings);
	free(process);
}

static void read_from_proc(pid_t pid, pid_t tid)
{
	char path[32], *line = NULL, executable;
	uint32_t start, end, offset;
	size_t size = 0;
	uint64_t inode;
	FILE *maps;
	int name;

	snprintf(path, sizeof(path), "/proc/%d/maps", tid);
	maps = fopen(path, "re");
	if (!maps)
		return;
	while (getline(&line, &size, maps) > 0) {
		line[strcspn(line, "\n")] = '\0';
		if (sscanf(line, "%x-%x %*2c%c%*c %x %*s %" SCNu64 " %n", &start, &end,
			   &executable, &offset, &inode, &name) == 5 && executable == 'x')
			maps_add(pid, start, end - start, (struct place){
				line[name] ? file_get(line + name, inode, UINT64_MAX) : NULL, offset
			});
	}
	free(line);
	fclose(maps);
}

void maps_read(pid_t pid)
{
	DIR *folder = pid ? NULL : opendir("/proc");
	struct dirent *entry;

	if (pid)
		read_from_proc(pid, pid);
	if (!folder)
		return;
	while ((entry = readdir(folder)))
		if (atoi(entry->d_name) > 0)
			maps_read(atoi(entry->d_name));
	closedir(folder);
}

struct place maps_find(pid_t pid, pid_t tid, uint32_t address)
{
	const struct process *process = find(pid);

	/* Its first thread has ended, or its records were lost. */
	if (!process) {
		read_from_proc(pid, tid);
		process = find(pid);
	}
	if (address >> 12 == VECTORS >> 12)
		return (struct place){ file_get("[vectors]", 0, 0), address - VECTORS };
	for (int i = process ? process->count - 1 : -1; i >= 0; i--) {
		const struct mapping *mapping = &process->mappings[i];

		if (address - mapping->start < mapping->length && mapping->place.file)
			return (struct place){ mapping->place.file,
					       mapping->place.offset + address - mapping->start };
	}
	return (struct place){};
}
