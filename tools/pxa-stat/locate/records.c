// SPDX-License-Identifier: GPL-2.0
/* The records that the kernel writes into the ring, and what a sample shows by itself. */
#include <string.h>

#include "locate.h"

/* By their numbers in perf_regs.h, which only an Arm compiler has. */
enum { SP = 13, LR, PC };

/* Enough for the frames of a helper, or of the C library's wrapper round a system call. */
#define STACK_WORDS	16
#define KERNEL_STACK	8192

struct task_ids {
	uint32_t pid, tid;
};

/* For a task with no user mode, it ends early. */
struct sample_record {
	struct perf_event_header header;
	uint64_t ip;
	struct task_ids task;
	uint64_t time, period;
	uint64_t user_abi, lr, pc;
	uint64_t stack_size;
	uint32_t stack[STACK_WORDS];
	uint64_t stack_used;
	uint64_t abi, sp, kernel_lr;
};

struct mmap_record {
	struct perf_event_header header;
	struct task_ids task;
	uint64_t start, length, offset;
	uint32_t major, minor;
	uint64_t inode, generation;
	uint32_t protection, flags;
	char path[];		/* and in the record's last word, the time */
};

struct comm_record {
	struct perf_event_header header;
	struct task_ids task;
};

struct task_record {
	struct perf_event_header header;
	uint32_t pid, parent_pid, tid, parent_tid;
};

void records_request(struct perf_event_attr *attr)
{
	attr->sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME |
			    PERF_SAMPLE_PERIOD | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER |
			    PERF_SAMPLE_REGS_INTR;
	attr->sample_regs_user = BIT_ULL(LR) | BIT_ULL(PC);
	attr->sample_regs_intr = BIT_ULL(SP) | BIT_ULL(LR);
	attr->sample_stack_user = STACK_WORDS * sizeof(uint32_t);
	attr->sample_id_all = 1;
	attr->use_clockid = 1;
	attr->clockid = CLOCK_MONOTONIC;
	attr->mmap = 1;
	attr->mmap2 = 1;
	attr->comm = 1;
	attr->task = 1;
}

static struct place place_of(const struct sample_record *record, uint32_t address)
{
	return maps_find(record->task.pid, record->task.tid, address);
}

/*
 * The helpers have no unwind data. But each keeps its return address in the link register or
 * among the few words that it pushes, so the first such address outside them is the caller's.
 * The same finds the program's code behind the C library, if the library's frames are small.
 */
static struct place find_own_code(const struct sample_record *record, struct place innermost)
{
	int nr_words = record->stack_used / sizeof(uint32_t);
	struct place fallback = {};

	if (!code_at(innermost).helper) {
		if (!innermost.file || !innermost.file->is_c_library)
			return innermost;
		fallback = innermost;
	}
	for (int i = -1; i < nr_words; i++) {
		struct place caller = place_of(record, i < 0 ? record->lr : record->stack[i]);
		struct code code = code_at(caller);

		if (!code.follows_call || code.helper)
			continue;
		/* Back into the call, whose line may not be that of the next instruction. */
		caller.offset = (caller.offset & ~1U) - 2;
		if (!caller.file->is_c_library)
			return caller;
		if (!fallback.file)
			fallback = caller;
	}
	return fallback;
}

static void decode_sample(const struct sample_record *record, struct sample *sample)
{
	bool in_kernel = (record->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) !=
			 PERF_RECORD_MISC_USER;
	struct code code;

	*sample = (struct sample){
		.at = { &kernel_file, record->ip }, .cycles = record->period, .work = SYSTEM,
	};
	if (record->header.size < sizeof(*record))
		return;

	sample->in_user = place_of(record, record->pc);
	code = code_at(sample->in_user);
	if (in_kernel) {
		sample->kernel_stack = record->sp / KERNEL_STACK;
		sample->kernel_lr = record->kernel_lr;
		if (code.is_known && !code.follows_svc)
			sample->work = PAGE_FAULT;
	} else if (code.follows_svc) {
		/* A system call ends with interrupts off, so a sample due then comes here. */
		sample->at.offset = 0;
	} else {
		sample->at = sample->in_user;
		sample->work = code.work;
	}
	if (sample->work == OWN_WORK)
		sample->blamed = sample->at;
	else
		sample->blamed = find_own_code(record, sample->in_user);
}

static void decode_mmap(const struct mmap_record *record)
{
	const uint64_t *end = (const void *)((const char *)record + record->header.size);
	bool has_file = strcmp(record->path, "//anon");

	maps_add(record->task.pid, record->start, record->length, (struct place){
		has_file ? file_get(record->path, record->inode, end[-1]) : NULL, record->offset
	});
}

bool record_decode(const struct perf_event_header *header, struct sample *sample)
{
	const struct comm_record *comm = (const void *)header;
	const struct task_record *task = (const void *)header;

	if (header->type == PERF_RECORD_SAMPLE)
		decode_sample((const void *)header, sample);
	else if (header->type == PERF_RECORD_MMAP2)
		decode_mmap((const void *)header);
	else if (header->type == PERF_RECORD_COMM && header->misc & PERF_RECORD_MISC_COMM_EXEC)
		maps_clear(comm->task.pid);
	else if (header->type == PERF_RECORD_FORK && task->pid != task->parent_pid)
		maps_copy(task->pid, task->parent_pid);
	else if (header->type == PERF_RECORD_EXIT && task->pid == task->tid)
		maps_forget(task->pid);
	return header->type == PERF_RECORD_SAMPLE;
}
