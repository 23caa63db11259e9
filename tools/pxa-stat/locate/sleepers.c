// SPDX-License-Identifier: GPL-2.0
/*
 * A thread that blocked before its switches were traced has no sample. /proc gives its system
 * call, its stack pointer and its pc, but not its link register. So its callers can be found only
 * if the function that made the system call has saved that register on the stack.
 */
#include <fcntl.h>
#include <unistd.h>

#include "locate.h"

#define SYSCALL_REGISTER	7
#define MOST_WORDS		9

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
