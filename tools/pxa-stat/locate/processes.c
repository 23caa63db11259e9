// SPDX-License-Identifier: GPL-2.0
/* Follows the address space of each process, from the kernel's records or else from /proc. */
#include <dirent.h>
#include <search.h>

#include "locate.h"

struct process {
	pid_t pid;
	int nr_threads;
	uint64_t born_ns;
	struct maps *maps;
	struct file *generated_code;	/* NULL until it maps anonymous memory */
	struct process *next, **link;
};

static struct process *processes;
static void *by_pid;

static int compare_pids(const void *a, const void *b)
{
	return ((const struct process *)a)->pid - ((const struct process *)b)->pid;
}

static struct process *find(pid_t pid)
{
	struct process **node = tfind(&(struct process){ pid }, &by_pid, compare_pids);

	return node ? *node : NULL;
}

static void forget(struct process *process)
{
	if (!process)
		return;
	tdelete(process, &by_pid, compare_pids);
	*process->link = process->next;
	if (process->next)
		process->next->link = process->link;
	maps_put(process->maps);
	file_put(process->generated_code);
	free(process);
}

static struct process *start_afresh(pid_t pid, uint64_t born_ns)
{
	struct process *process = allocated(malloc(sizeof(*process)));

	forget(find(pid));
	*process = (struct process){ pid, 1, born_ns, .next = processes, .link = &processes };
	if (processes)
		processes->link = &process->next;
	processes = process;
	allocated(tsearch(process, &by_pid, compare_pids));
	return process;
}

/* The loader never maps code as shared, but a JIT compiler may map a file twice to write code. */
static bool is_anonymous(const struct region *region)
{
	return region->is_shared || (!region->id.inode && strcmp(region->path, "[sigpage]"));
}

static void add_region(struct process *process, const struct region *region)
{
	struct mapping mapping = { region->start, region->end, region->offset };

	if (is_anonymous(region)) {
		if (!process->generated_code)
			process->generated_code = file_of_generated_code(process->pid,
									 process->born_ns);
		mapping.file = file_get(process->generated_code);
		mapping.offset = region->start;
	} else {
		mapping.file = file_of_region(region);
	}
	process->maps = maps_with(process->maps, mapping);
}

static struct process *read_from_proc(pid_t pid)
{
	struct process *process;
	struct proc_maps maps;
	struct region region;

	if (!proc_maps_open(&maps, pid))
		return NULL;
	process = start_afresh(pid, 0);
	process->nr_threads = maps.nr_threads;
	while (proc_maps_next(&maps, &region))
		if (region.is_executable && strcmp(region.path, vectors_file.first.path))
			add_region(process, &region);
	proc_maps_close(&maps);
	return process;
}

/* A process is unknown if its records were lost. */
static struct process *find_or_read(pid_t pid)
{
	return find(pid) ?: read_from_proc(pid);
}

void process_map(const struct region *region)
{
	add_region(find_or_read(region->pid) ?: start_afresh(region->pid, 0), region);
}

void process_exec(pid_t pid, uint64_t time_ns)
{
	start_afresh(pid, time_ns);
}

void process_fork(pid_t pid, pid_t parent, uint64_t time_ns)
{
	struct process *source = find_or_read(parent);

	if (!source)
		forget(find(pid));
	else if (pid == parent)
		source->nr_threads++;
	else
		start_afresh(pid, time_ns)->maps = maps_get(source->maps);
}

void process_thread_exit(pid_t pid)
{
	struct process *process = find(pid);

	if (process && !--process->nr_threads)
		forget(process);
}

bool process_is_in_exec(pid_t pid)
{
	const struct process *process = find(pid);

	return process && !process->maps;
}

struct maps *process_maps(pid_t pid)
{
	struct process *process = find_or_read(pid);

	return process ? maps_get(process->maps) : NULL;
}

bool processes_have_file(const struct file *file)
{
	for (const struct process *process = processes; process; process = process->next)
		if (maps_have_file(process->maps, file))
			return true;
	return false;
}

void processes_read(pid_t pid)
{
	DIR *directory = pid ? NULL : opendir("/proc");
	struct dirent *entry;

	if (pid)
		read_from_proc(pid);
	if (!directory)
		return;
	while ((entry = readdir(directory)))
		if (atoi(entry->d_name) > 0)
			read_from_proc(atoi(entry->d_name));
	closedir(directory);
}

void processes_forget(void)
{
	while (processes)
		forget(processes);
}
