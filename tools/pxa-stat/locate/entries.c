// SPDX-License-Identifier: GPL-2.0
/*
 * Three kinds of sample lack something that other samples with the same user instruction have:
 *
 * - The kernel's call chain ends early in assembler code, such as that which flushes a cache.
 * - The return from an alignment trap has interrupts off, so its samples arrive in user mode.
 * - At the end of a task switch, the driver copies no user stack.
 */
#include "locate.h"

struct entry_point {
	uintptr_t file;
	uint32_t offset;
	struct sample *sample;
};

static int compare_points(const void *a, const void *b)
{
	const struct entry_point *one = a, *other = b;

	if (one->file != other->file)
		return one->file > other->file ? 1 : -1;
	return (one->offset > other->offset) - (one->offset < other->offset);
}

/*
 * Gives the samples with a truncated call chain the usual work of the complete ones at the same
 * instruction. It does so only if the complete ones weigh more, because in a kernel without an
 * unwinder most chains are truncated.
 */
static void classify_point(const struct entry_point *first, const struct entry_point *end)
{
	float cycles[NR_WORKS] = {}, cut = 0;
	enum work usual = SYSTEM_CALL;

	for (const struct entry_point *point = first; point < end; point++) {
		const struct sample *sample = point->sample;
		enum work work = sample->in_kernel ? sample->work : OWN_WORK;

		*(sample->has_cut_chain ? &cut : &cycles[work]) += sample->weight;
		if (work != OWN_WORK && cycles[work] > cycles[usual])
			usual = work;
	}
	for (const struct entry_point *point = first; point < end; point++) {
		struct sample *sample = point->sample;

		if (sample->has_cut_chain && cycles[usual] >= cut) {
			sample->work = usual;
		} else if (!sample->in_kernel && cycles[ALIGNMENT] > cycles[OWN_WORK]) {
			sample->work = ALIGNMENT;
			sample->in_kernel = true;
			sample->is_classified = true;
		}
	}
}

static void classify_points(struct sample **samples, int count)
{
	struct entry_point *points = allocated(calloc(count, sizeof(*points))), *end = points;

	for (int i = 0; i < count; i++) {
		const struct mapping *mapping = maps_find(samples[i]->maps, samples[i]->pc);

		if (mapping)
			*end++ = (struct entry_point){
				(uintptr_t)mapping->file,
				samples[i]->pc - mapping->start + mapping->offset, samples[i],
			};
	}
	qsort(points, end - points, sizeof(*points), compare_points);
	for (struct entry_point *first = points, *next = points; first < end; first = next) {
		while (next < end && !compare_points(first, next))
			next++;
		classify_point(first, next);
	}
	free(points);
}

/* Unwinding overwrites a sample's registers, so only samples that are not unwound can match. */
static bool is_at_same_call(const struct sample *a, const struct sample *b)
{
	return a->tid == b->tid && a->pc == b->pc && !a->nr_frames && !b->nr_frames &&
	       a->unwinder.regs[SP] == b->unwinder.regs[SP] &&
	       a->unwinder.regs[LR] == b->unwinder.regs[LR];
}

/* Takes the stack of the nearest sample in time at the same call. */
static void borrow_stack(struct sample **samples, int count, int borrower)
{
	struct sample *sample = samples[borrower];

	for (int step = 1; step < 2 * count; step++) {
		int at = borrower + (step % 2 ? -(step + 1) / 2 : step / 2);

		if (at < 0 || at >= count || !is_at_same_call(sample, samples[at]) ||
		    !samples[at]->in_kernel || samples[at]->lacks_stack)
			continue;
		sample_take_stack(sample, samples[at]);
		return;
	}
}

void complete_by_entry_point(struct sample **samples, int count)
{
	for (int i = 0; i < count; i++)
		if (samples[i]->in_kernel)
			sample_work(samples[i]);
	classify_points(samples, count);
	for (int i = 0; i < count; i++)
		if (samples[i]->lacks_stack && samples[i]->maps)
			borrow_stack(samples, count, i);
}
