// SPDX-License-Identifier: GPL-2.0
/*
 * Why the kernel ran, for the samples that are not in a system call. Its call chain would say,
 * but unwinding takes several times as long as the rest of a sample. So:
 *
 * - The scheduler's functions are known by their names.
 * - What follows an interrupt runs on a stack of its own.
 * - An instruction that was once seen to trap on alignment answers for the way in and out too.
 *   The way out has interrupts off, so its samples arrive in user mode.
 * - The only other common way in is a page fault.
 */
#include <fnmatch.h>

#include "locate.h"

static const char *const scheduler[] = {
	"*schedule", "__sched_text_start", "finish_task_switch", "*switch_mm*", "__switch_to",
	"*perf_event_task_sched_*", "__wake_up*", "try_to_wake_up", "prepare_to_wait*", NULL
};

static const char *const softirq[] = { "__do_softirq", "handle_softirqs", NULL };
static const char *const alignment[] = { "do_alignment*", NULL };

static bool has_name(uint32_t address, const char *const *patterns)
{
	const struct symbol *symbol = symbol_at((struct place){ &kernel_file, address });

	for (; symbol && *patterns; patterns++)
		if (!fnmatch(*patterns, symbol->name, 0))
			return true;
	return false;
}

/* The link register tells for whom a small function works, such as one that flushes a cache. */
static bool is_in(const struct sample *sample, const char *const *patterns)
{
	return sample->at.file == &kernel_file &&
	       (has_name(sample->at.offset, patterns) || has_name(sample->kernel_lr, patterns));
}

static int compare_entries(const void *a, const void *b)
{
	return compare_places(&((const struct sample *)a)->in_user,
			      &((const struct sample *)b)->in_user);
}

static void spread_alignment(struct sample *samples, int count, int from, int step)
{
	struct place trap = {};

	for (int i = from; i >= 0 && i < count; i += step) {
		struct sample *sample = &samples[i];

		if (sample->work == PAGE_FAULT && is_in(sample, alignment))
			sample->work = ALIGNMENT;
		if (sample->work == ALIGNMENT)
			trap = sample->in_user;
		else if (trap.file && !compare_places(&trap, &sample->in_user) &&
			 (sample->work == PAGE_FAULT || sample->work == OWN_WORK))
			sample->work = ALIGNMENT;
	}
}

/* Half way through, the handler moves on to the next instruction, which is not to blame. */
static void blame_the_trapped(struct sample *samples, int count)
{
	struct place before = {}, trap = {};

	for (struct sample *sample = samples; sample < samples + count; sample++) {
		if (sample->work != ALIGNMENT)
			continue;
		if (compare_places(&trap, &sample->in_user)) {
			before = trap;
			trap = sample->in_user;
		}
		if (before.file == trap.file && trap.offset - before.offset <= sizeof(uint32_t) &&
		    !compare_places(&trap, &sample->blamed))
			sample->blamed = before;
	}
}

void classify_kernel_work(struct sample *samples, int count)
{
	static uint32_t interrupt_stack;

	for (int i = 0; i < count; i++)
		if (samples[i].work == PAGE_FAULT && is_in(&samples[i], softirq))
			interrupt_stack = samples[i].kernel_stack;

	for (struct sample *sample = samples; sample < samples + count; sample++) {
		if (is_in(sample, scheduler))
			sample->work = SWITCH;
		else if (sample->work == PAGE_FAULT &&
			 (sample->kernel_stack == interrupt_stack || !symbol_at(sample->at)))
			sample->work = SYSTEM;
	}

	qsort(samples, count, sizeof(*samples), compare_entries);
	spread_alignment(samples, count, 0, 1);
	spread_alignment(samples, count, count - 1, -1);
	blame_the_trapped(samples, count);
}
