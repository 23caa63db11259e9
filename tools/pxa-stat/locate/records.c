// SPDX-License-Identifier: GPL-2.0
/* The records that the kernel writes into the ring. */
#include <sys/mman.h>
#include <time.h>

#include "locate.h"

/* The call chain is followed by the user registers and the user stack, if the task has them. */
struct sample_record {
	struct perf_event_header header;
	struct task_ids task;
	uint64_t time, period;
	uint64_t chain_length, chain[];
};

struct mmap_record {
	struct perf_event_header header;
	struct task_ids task;
	uint64_t start, length, offset;
	struct file_id id;
	uint32_t protection, flags;
	char path[];
};

struct comm_record {
	struct perf_event_header header;
	struct task_ids task;
	char name[];
};

struct task_record {
	struct perf_event_header header;
	uint32_t pid, parent_pid, tid, parent_tid;
};

/* Every record but a sample ends with this. */
struct sample_id {
	struct task_ids task;
	uint64_t time;
};

static void request_ids(struct perf_event_attr *attr)
{
	attr->sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
	attr->sample_id_all = 1;
	attr->use_clockid = 1;
	attr->clockid = CLOCK_MONOTONIC;
}

static void request_stacks(struct perf_event_attr *attr)
{
	request_ids(attr);
	attr->sample_type |= PERF_SAMPLE_PERIOD | PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_REGS_USER |
			     PERF_SAMPLE_STACK_USER;
	attr->exclude_callchain_user = 1;
	attr->exclude_callchain_kernel = attr->exclude_kernel;
	attr->sample_regs_user = BIT_ULL(NR_REGISTERS) - 1;
}

void records_request_on_cpu(struct perf_event_attr *attr)
{
	request_stacks(attr);
	attr->sample_stack_user = STACK_BYTES;
	attr->mmap = 1;
	attr->mmap2 = 1;
	attr->comm = 1;
	attr->task = 1;
}

/* A switch happens in the kernel, so with exclude_kernel there are no samples of it. */
void records_request_off_cpu(struct perf_event_attr *attr)
{
	request_stacks(attr);
	attr->sample_stack_user = SWITCH_STACK_BYTES;
	attr->sample_period = 1;
}

void records_request_switches(struct perf_event_attr *attr)
{
	request_ids(attr);
	attr->context_switch = 1;
}

static const struct sample_id *sample_id_of(const struct perf_event_header *header)
{
	return (const struct sample_id *)((const char *)header + header->size) - 1;
}

uint64_t record_time_ns(const struct perf_event_header *header)
{
	if (header->type == PERF_RECORD_SAMPLE)
		return ((const struct sample_record *)header)->time;
	return sample_id_of(header)->time;
}

struct task_ids record_task(const struct perf_event_header *header)
{
	return sample_id_of(header)->task;
}

static void decode_kernel_chain(struct sample *sample, const struct sample_record *record)
{
	if (!record->chain_length)
		return;
	sample->kernel_chain = allocated(malloc(record->chain_length * sizeof(uint32_t)));
	for (uint32_t i = 0; i < record->chain_length; i++)
		if (record->chain[i] < PERF_CONTEXT_MAX)
			sample->kernel_chain[sample->nr_kernel_frames++] = record->chain[i];
}

struct sample *decode_sample(const struct perf_event_header *header)
{
	const struct sample_record *record = (const void *)header;
	const uint64_t *word = record->chain + record->chain_length;
	struct sample *sample = allocated(malloc(sizeof(*sample)));
	uint64_t copied = 0;
	uint32_t room;

	*sample = (struct sample){
		record->time, record->task.pid, record->task.tid, record->period,
		(header->misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER,
	};
	decode_kernel_chain(sample, record);
	if (*word++ == PERF_SAMPLE_REGS_ABI_NONE) {
		sample->program = process_program(sample->pid) ?: program_named("[kernel]");
		return sample;
	}
	for (int reg = 0; reg < NR_REGISTERS; reg++)
		sample->unwinder.regs[reg] = *word++;

	/* After the room for the stack comes the number of bytes that were copied into it. */
	room = *word++;
	if (room)
		memcpy(&copied, (const char *)word + room, sizeof(copied));
	sample->maps = process_maps(sample->pid);
	sample->program = process_program(sample->pid) ?: program_named("[unknown]");
	sample_set_stack(sample, word, copied);
	return sample;
}

static void decode_mmap(const struct mmap_record *record, uint64_t time_ns)
{
	process_map(&(struct region){
		record->task.pid, time_ns, record->start, record->start + record->length,
		record->offset, record->id, true, record->flags & MAP_SHARED, record->path,
	});
}

pid_t decode_side_band(const struct perf_event_header *header)
{
	uint64_t time_ns = record_time_ns(header);
	const struct comm_record *comm = (const void *)header;
	const struct task_record *task = (const void *)header;

	switch (header->type) {
	case PERF_RECORD_MMAP2:
		decode_mmap((const void *)header, time_ns);
		break;
	case PERF_RECORD_COMM:
		if (header->misc & PERF_RECORD_MISC_COMM_EXEC)
			process_exec(comm->task.pid, time_ns);
		if (comm->task.pid == comm->task.tid)
			process_rename(comm->task.pid, comm->name);
		break;
	case PERF_RECORD_FORK:
		process_fork(task->pid, task->parent_pid, time_ns);
		break;
	case PERF_RECORD_EXIT:
		/* The kernel also writes this when it takes the events off a setuid program. */
		if (process_is_in_exec(task->pid))
			return task->pid;
		process_thread_exit(task->pid);
		break;
	case PERF_RECORD_LOST:
		/* A lost mmap record would give new code an old file's names, so re-read /proc. */
		processes_forget();
		break;
	}
	return 0;
}
