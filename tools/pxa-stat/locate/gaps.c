// SPDX-License-Identifier: GPL-2.0
/*
 * There is one CPU, so the elapsed time is the time in which a monitored task runs, plus the gaps.
 * Each gap is charged to the task that ends it, at the stack where that task stopped. So a thread
 * that sleeps throughout gets nothing, and a parent gets nothing for its child's sleep. If the task
 * was preempted, or has never run, it waited for the CPU.
 */
#include <search.h>

#include "locate.h"

#define NO_GAP	UINT64_MAX
/* The most stacks to read from /proc for each batch of records. The rest wait for a later batch. */
#define MOST_STACKS_READ	8

static struct {
	bool has_records;
	void *stopped;			/* a sample of each task that is off the CPU, by its ID */
	uint64_t start_ns;		/* of the open gap */
	bool follows_exit;
	uint64_t traced_until_ns;

	int stacks_to_read;

	/* What find_likeliest() has found so far. */
	const struct sample *likeliest;
	bool is_tied;
} gaps;

static int compare_tids(const void *a, const void *b)
{
	return ((const struct sample *)a)->tid - ((const struct sample *)b)->tid;
}

static struct sample *find_stopped(pid_t tid)
{
	struct sample **node = tfind(&(struct sample){ .tid = tid }, &gaps.stopped, compare_tids);

	return node ? *node : NULL;
}

/* Returns NULL if the task is not known to have stopped. The caller owns the sample. */
static struct sample *take_stopped(pid_t tid)
{
	struct sample *sample = find_stopped(tid);

	if (sample)
		tdelete(sample, &gaps.stopped, compare_tids);
	return sample;
}

static struct sample *put_stopped(struct sample *sample)
{
	sample_free(take_stopped(sample->tid));
	allocated(tsearch(sample, &gaps.stopped, compare_tids));
	return sample;
}

static struct sample *without_stack(struct task_ids task, bool is_runnable)
{
	struct sample sample = {
		.pid = task.pid, .tid = task.tid, .is_runnable = is_runnable,
		.program = process_program(task.pid) ?: program_named("[unknown]"),
	};

	return duplicated(&sample, sizeof(sample));
}

static void open_gap(uint64_t time_ns, bool follows_exit)
{
	gaps.start_ns = time_ns;
	gaps.follows_exit = follows_exit;
}

/* The sample of the stack, if there is one, came just before this record. */
static void switch_out(struct task_ids task, uint64_t time_ns, bool is_preempted)
{
	struct sample *sample = find_stopped(task.tid);

	if (!sample || is_preempted)
		sample = put_stopped(without_stack(task, is_preempted));
	sample->time_ns = time_ns;
	open_gap(time_ns, false);
}

static void charge(struct profile *profile, struct sample *sample, uint64_t time_ns)
{
	sample->follows_exit = gaps.follows_exit;
	profile_add_gap(profile, sample, gaps.start_ns, time_ns);
}

static void switch_in(struct profile *profile, struct task_ids task, uint64_t time_ns)
{
	struct sample *sample = take_stopped(task.tid);

	if (gaps.start_ns < time_ns)
		charge(profile, sample ?: without_stack(task, true), time_ns);
	else
		sample_free(sample);
	gaps.start_ns = NO_GAP;
}

void gaps_add(struct profile *profile, const struct perf_event_header *header)
{
	uint64_t time_ns = record_time_ns(header);

	if (header->type == PERF_RECORD_SAMPLE)
		put_stopped(decode_sample(header))->has_short_stack = true;
	if (header->type != PERF_RECORD_SWITCH || !gaps.has_records)
		return;
	gaps.traced_until_ns = time_ns;
	if (header->misc & PERF_RECORD_MISC_SWITCH_OUT)
		switch_out(record_task(header), time_ns,
			   header->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT);
	else
		switch_in(profile, record_task(header), time_ns);
}

/* An exit opens a gap, because the task has no events left to record its last switch. */
void gaps_add_side_band(const struct perf_event_header *header)
{
	if (header->type != PERF_RECORD_EXIT)
		return;
	sample_free(take_stopped(record_task(header).tid));
	open_gap(record_time_ns(header), true);
}

static void read_stack(const void *node, VISIT visit, int depth)
{
	struct sample *sample = *(struct sample *const *)node, *seen;

	if ((visit != postorder && visit != leaf) || !sample->has_short_stack || !sample->maps ||
	    gaps.stacks_to_read-- <= 0)
		return;
	seen = sample_from_proc(sample->pid, sample->tid, true);
	lengthen_from(sample, seen);
	sample_free(seen);
}

void gaps_read_stacks(void)
{
	gaps.stacks_to_read = MOST_STACKS_READ;
	if (gaps.has_records)
		twalk(gaps.stopped, read_stack);
}

/*
 * Orders the tasks by how likely they are to run next: runnable ones, then the others by how
 * recently they stopped, and last those that wait for a child.
 */
static double likelihood(const struct sample *sample)
{
	if (sample->is_runnable)
		return UINT64_MAX;
	if (sample->in_syscall && is_wait_for_child(sample->syscall))
		return -1;
	return sample->time_ns;
}

static void find_likeliest(const void *node, VISIT visit, int depth)
{
	const struct sample *sample = *(struct sample *const *)node;
	int order;

	if (visit != postorder && visit != leaf)
		return;
	order = gaps.likeliest ? compare(likelihood(sample), likelihood(gaps.likeliest)) : 1;
	if (order > 0)
		gaps.likeliest = sample;
	if (order >= 0)
		gaps.is_tied = !order && !sample->is_runnable;
}

/* The task that is the most likely to end the open gap, or NULL if none stands out. */
static const struct sample *likeliest_task(void)
{
	gaps.likeliest = NULL;
	twalk(gaps.stopped, find_likeliest);
	return gaps.is_tied ? NULL : gaps.likeliest;
}

void gaps_charge_open(struct profile *profile, uint64_t now_ns)
{
	const struct sample *guess = likeliest_task();

	if (!guess || !gaps.has_records || gaps.start_ns >= now_ns)
		return;
	charge(profile, sample_copy(guess), now_ns);
	profile->ends_in_guess = true;
}

/*
 * Notes where each thread is stopped. Prefers the sample of its last switch, which has the
 * registers that /proc lacks.
 */
static void read_threads(pid_t pid, bool with_stacks)
{
	struct pids threads = {};

	proc_list_threads(&threads, pid);
	for (int i = 0; i < threads.count; i++) {
		struct sample *seen = sample_from_proc(pid, threads.ids[i], with_stacks);
		struct sample *sampled = find_stopped(threads.ids[i]);

		if (sampled && lengthen_from(sampled, seen))
			sample_free(seen);
		else
			put_stopped(seen);
	}
	free(threads.ids);
}

void gaps_start(const struct profile *profile, uint64_t idle_since_ns, uint64_t now_ns)
{
	struct pids processes = processes_known();
	const struct sample *next;

	gaps.has_records = true;
	for (int i = 0; i < processes.count; i++)
		read_threads(processes.ids[i], !profile->user_only);
	free(processes.ids);
	next = likeliest_task();
	if (!gaps.stopped)
		open_gap(NO_GAP, false);
	else if (next && next->is_runnable)
		open_gap(now_ns, false);
	else
		open_gap(max_u64(idle_since_ns, gaps.traced_until_ns), false);
}

static void free_stopped(void *sample)
{
	sample_free(sample);
}

void gaps_stop(void)
{
	tdestroy(gaps.stopped, free_stopped);
	gaps.stopped = NULL;
	gaps.has_records = false;
}
