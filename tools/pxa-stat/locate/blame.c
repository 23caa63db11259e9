// SPDX-License-Identifier: GPL-2.0
/*
 * The blame for a sample goes to the innermost frame of the user's own code: outside the helpers,
 * the C and C++ libraries, and the language's runtime.
 */
#include "locate.h"

#define NO_FRAME	(-1)

/* A static program contains the C library, which is best recognised by its lack of source lines. */
static bool may_hold_c_library(const struct function *function)
{
	const struct image *image = image_of(function->file);

	return !image->elf.dynamic && image->debuginfo.has_source;
}

/* Without @by_source, only the names decide, which is much quicker in a large program. */
static int find_own_frame(struct sample *sample, int depth, bool by_source)
{
	int without_source = NO_FRAME;
	struct location *frame;

	for (; (frame = user_frame(sample, depth)); depth++) {
		const struct function *function = frame->function;

		if (function->is_library || is_helper(function))
			continue;
		if (by_source && source_of(frame)->is_own)
			return depth;
		if (function->is_runtime || (by_source && source_of(frame)->is_known))
			continue;
		if (without_source == NO_FRAME)
			without_source = depth;
		if (!by_source || !may_hold_c_library(function))
			break;
	}
	return without_source;
}

/* The fallback for a stack without the user's code: the innermost frame that is not a helper. */
static int find_any_frame(struct sample *sample, int depth)
{
	struct location *frame;

	while ((frame = user_frame(sample, depth)) && is_helper(frame->function))
		depth++;
	return frame ? depth : NO_FRAME;
}

static bool blame_from(struct sample *sample, int first, bool by_source, struct blame *blame)
{
	const struct function *callee;
	int depth;

	if (first < sample->outermost_helper)
		first = sample->outermost_helper;
	depth = find_own_frame(sample, first, by_source);
	if (depth == NO_FRAME)
		depth = find_any_frame(sample, first);
	if (depth == NO_FRAME)
		return false;
	*blame = (struct blame){ user_frame(sample, depth), .depth = depth };
	blame->function = blame->location->function->name;
	if (by_source) {
		blame->function = source_of(blame->location)->inlined ?: blame->function;
		blame->line = source_of(blame->location)->line;
	}
	callee = depth > first ? user_frame(sample, depth - 1)->function : NULL;
	if (callee && !is_helper(callee))
		blame->via = callee->name;
	return true;
}

/* Nobody is blamed for an interrupt, because the interrupted code did not cause it. */
bool blame_call_site(struct sample *sample, struct blame *blame)
{
	enum work work = sample_work(sample);

	if (work == INTERRUPT || !blame_from(sample, 0, true, blame))
		return false;
	if (work == SIGNAL)
		blame->via = "signal";
	else if (sample->in_syscall)
		blame->via = syscall_name(sample->syscall);
	/* During an exec, the registers are not those of the code that called it. */
	return sample->in_syscall || work != FORK_EXEC_EXIT;
}

/*
 * Outside a system call, a task blocks in a page fault, or because a signal has stopped it.
 * Some kernels cannot unwind from the scheduler, and so do not say which.
 */
static const char *way_into_wait(const struct sample *sample)
{
	const struct location *frame;

	if (sample->in_syscall)
		return syscall_name(sample->syscall);
	for (int depth = 0; (frame = kernel_frame(sample, depth)); depth++) {
		if (frame->function->work == PAGE_FAULT)
			return "page_fault";
		if (frame->function->work == SIGNAL)
			return "signal";
	}
	return sample->maps ? "page_fault or signal" : NULL;
}

/* A wait without a stack is still reported, under its program's name. */
bool blame_wait(struct sample *sample, struct blame *blame)
{
	if (sample->is_runnable)
		return false;
	if (!blame_from(sample, 0, true, blame))
		*blame = (struct blame){ location_at(&unknown_file, 0) };
	blame->via = way_into_wait(sample);
	blame->program = sample->program;
	return true;
}

bool blame_caller(struct sample *sample, struct blame *blame)
{
	if (sample->in_kernel)
		return blame_call_site(sample, blame);
	return blame_from(sample, 1, true, blame);
}

bool blame_next_caller(struct sample *sample, struct blame *blame)
{
	const struct function *holder = blame->location->function;
	int depth = blame->depth;

	/* The caller of an inlined function is the function that it was inlined into. */
	if (blame->function != holder->name && !holder->is_runtime) {
		*blame = (struct blame){ blame->location, holder->name, .depth = depth };
		return true;
	}
	depth = find_own_frame(sample, depth + 1, true);
	return depth != NO_FRAME && blame_from(sample, depth, true, blame);
}

bool blame_function(struct sample *sample, struct blame *blame)
{
	return blame_from(sample, 0, false, blame);
}

bool has_only_an_address(const struct blame *blame)
{
	const struct function *function = blame->location->function;

	return !blame->function && function->file->kind == MAPPED_FILE &&
	       function->work != UNREAD_CODE;
}
