// SPDX-License-Identifier: GPL-2.0
/* Follows each process's address space and name, from the kernel's records or else from /proc. */
#include <search.h>

#include "locate.h"

#define NR_EXITED	16

struct process {
	pid_t pid;
	int nr_threads;
	uint64_t born_ns;
	struct maps *maps;
	struct file *generated_code;	/* NULL until it maps anonymous memory */
	struct program *program;
	unsigned int counted_in;	/* the last interval whose count has it, or 0 */
	struct process *next, **link;
};

/* The names of recently exited processes. Under -a, their teardown is sampled after their exit. */
static struct {
	pid_t pid;
	const struct program *program;
} exited[NR_EXITED];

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

static struct process *new_process(pid_t pid, uint64_t born_ns)
{
	struct process *process = allocated(malloc(sizeof(*process)));

	forget(find(pid));
	*process = (struct process){
		pid, 1, born_ns, .program = program_named("[unknown]"),
		.next = processes, .link = &processes,
	};
	if (processes)
		processes->link = &process->next;
	processes = process;
	allocated(tsearch(process, &by_pid, compare_pids));
	return process;
}

/*
 * Treats shared mappings as generated code too. The loader never maps code as shared, but a JIT
 * compiler may map a file twice, to write its code and to run it.
 */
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
	char name[32];

	if (!proc_maps_open(&maps, pid))
		return NULL;
	process = new_process(pid, 0);
	process->nr_threads = maps.nr_threads;
	if (proc_read(pid, "comm", name, sizeof(name)))
		process->program = program_named(name);
	while (proc_maps_next(&maps, &region))
		if (region.is_executable && strcmp(region.path, vectors_file.first.path))
			add_region(process, &region);
	proc_maps_close(&maps);
	return process;
}

/* Falls back to /proc for a process whose records were lost. */
static struct process *find_or_read(pid_t pid)
{
	return find(pid) ?: read_from_proc(pid);
}

void process_map(const struct region *region)
{
	add_region(find_or_read(region->pid) ?: new_process(region->pid, 0), region);
}

static void add_to_program(const struct process *process, int change)
{
	if (process->counted_in)
		process->program->processes += change;
	if (process->counted_in == programs_interval())
		process->program->processes_in_interval += change;
}

static void count_as(struct process *process, struct program *program)
{
	add_to_program(process, -1);
	process->program = program;
	process->counted_in = programs_interval();
	add_to_program(process, 1);
}

void process_count(pid_t pid)
{
	struct process *process = find(pid);

	if (process)
		count_as(process, process->program);
}

/* A shell's child that executes a program is counted as that program, and not as a shell too. */
void process_exec(pid_t pid, uint64_t time_ns)
{
	const struct process *before = find(pid);

	if (before)
		add_to_program(before, -1);
	new_process(pid, time_ns);
}

void process_rename(pid_t pid, const char *name)
{
	struct process *process = find(pid);

	if (process)
		count_as(process, program_named(name));
}

void process_fork(pid_t pid, pid_t parent, uint64_t time_ns)
{
	struct process *source = find_or_read(parent), *child;

	if (!source) {
		forget(find(pid));
	} else if (pid == parent) {
		source->nr_threads++;
	} else {
		child = new_process(pid, time_ns);
		child->maps = maps_get(source->maps);
		count_as(child, source->program);
	}
}

void process_thread_exit(pid_t pid)
{
	struct process *process = find(pid);

	if (!process || --process->nr_threads)
		return;
	exited[pid % NR_EXITED].pid = pid;
	exited[pid % NR_EXITED].program = process->program;
	forget(process);
}

const struct program *process_program(pid_t pid)
{
	const struct process *process = find(pid);

	if (process)
		return process->program;
	/* A task that has been reaped has the ID -1. */
	return pid > 0 && exited[pid % NR_EXITED].pid == pid ? exited[pid % NR_EXITED].program :
							       NULL;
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

struct pids processes_known(void)
{
	struct pids pids = {};

	for (const struct process *process = processes; process; process = process->next)
		pids_add(&pids, process->pid);
	return pids;
}

void processes_read(const struct pids *pids)
{
	struct pids all = {};

	if (!pids->count) {
		proc_list_processes(&all);
		pids = &all;
	}
	for (int i = 0; i < pids->count; i++)
		read_from_proc(pids->ids[i]);
	free(all.ids);
}

void processes_forget(void)
{
	while (processes)
		forget(processes);
}
