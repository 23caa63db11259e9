// SPDX-License-Identifier: GPL-2.0
/*
 * The stacks of blocked threads. The sample of a switch has only the innermost frames, so the rest
 * is read from /proc while the thread still sleeps. The longer a wait, the likelier that is.
 *
 * A thread that blocked before its switches were traced has no sample at all. /proc gives its
 * system call, its stack pointer and its pc, but not its link register. So its callers can be found
 * only if the function that made the system call has saved that register on the stack.
 */
#include <fcntl.h>
#include <unistd.h>

#include "locate.h"

#define MOST_WORDS	9

static uint32_t read_stack(pid_t tid, uint32_t sp, void *stack)
{
	ssize_t size;
	char path[32];
	int fd;

	snprintf(path, sizeof(path), "/proc/%d/mem", tid);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return 0;
	size = pread(fd, stack, STACK_BYTES, sp);
	close(fd);
	return size > 0 ? size : 0;
}

/* @text has the call's number, then its arguments if there is a call, then the sp and the pc. */
static void set_stack(struct sample *sample, char *text)
{
	uint32_t words[MOST_WORDS], stack[STACK_BYTES / sizeof(uint32_t)];
	uint32_t *regs = sample->unwinder.regs;
	int count = 0;

	while (text && count < MOST_WORDS)
		words[count++] = strtoll(strsep(&text, " "), NULL, 0);
	if (count < 3)
		return;
	regs[SYSCALL_REGISTER] = words[0];
	regs[SP] = words[count - 2];
	regs[PC] = words[count - 1];
	sample->maps = process_maps(sample->pid);
	sample_set_stack(sample, stack, read_stack(sample->tid, regs[SP], stack));
}

struct sample *sample_from_proc(pid_t pid, pid_t tid, bool with_stack)
{
	struct sample wanted = {
		.pid = pid, .tid = tid, .in_kernel = true, .program = process_program(pid),
	};
	struct sample *sample = duplicated(&wanted, sizeof(wanted));
	char text[256];

	if (!proc_read(tid, "syscall", text, sizeof(text)))
		return sample;
	sample->is_runnable = !strcmp(text, "running");
	if (with_stack)
		set_stack(sample, text);
	return sample;
}

static bool is_at_same_place(const struct sample *a, const struct sample *b)
{
	return a->tid == b->tid && a->pc == b->pc && a->sp == b->sp;
}

bool lengthen_from(struct sample *sample, const struct sample *seen)
{
	if (!seen->maps || seen->lacks_stack || !is_at_same_place(sample, seen))
		return false;
	sample_take_stack(sample, seen);
	sample->has_short_stack = false;
	return true;
}

/* Whether @longer begins with all the frames of @sample. */
static bool agrees_with(struct sample *sample, struct sample *longer)
{
	for (int depth = 0; user_frame(sample, depth); depth++)
		if (user_frame(sample, depth) != user_frame(longer, depth))
			return false;
	return true;
}

static void copy_frames(struct sample *sample, struct sample *longer)
{
	int count = sample->nr_frames;

	for (; user_frame(longer, count); count++) {
		sample->frames = grown(sample->frames, count, sizeof(*sample->frames));
		sample->frames[count] = longer->frames[count];
	}
	sample->nr_frames = count;
	/* The frames refer to files, which the lender's maps keep alive. */
	maps_put(sample->maps);
	sample->maps = maps_get(longer->maps);
}

static uint64_t distance_ns(const struct sample *a, const struct sample *b)
{
	return max_u64(a->time_ns, b->time_ns) - min_u64(a->time_ns, b->time_ns);
}

/*
 * Copies the outer frames of the matching stack that is nearest in time. Two callers that leave the
 * same stack pointer then each get about their share.
 */
static void borrow_frames(struct sample *sample, struct sample **lenders, int count)
{
	struct sample *nearest = NULL;

	for (int i = 0; i < count; i++)
		if (is_at_same_place(sample, lenders[i]) &&
		    (!nearest || distance_ns(sample, lenders[i]) < distance_ns(sample, nearest)) &&
		    agrees_with(sample, lenders[i]))
			nearest = lenders[i];
	if (nearest)
		copy_frames(sample, nearest);
}

void lengthen_from_others(const struct reservoir *gaps)
{
	struct sample **lenders = allocated(calloc(gaps->count + 1, sizeof(*lenders)));
	int count = 0;

	for (int i = 0; i < gaps->count; i++)
		if (gaps->samples[i]->maps && !gaps->samples[i]->has_short_stack)
			lenders[count++] = gaps->samples[i];
	for (int i = 0; i < gaps->count; i++)
		if (gaps->samples[i]->has_short_stack)
			borrow_frames(gaps->samples[i], lenders, count);
	free(lenders);
}
