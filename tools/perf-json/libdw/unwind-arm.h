/* SPDX-License-Identifier: GPL-2.0 */
/* Callers and source lines for a perf that runs on 32-bit Arm, with nothing but libdw. */
#ifndef __PERF_UNWIND_ARM_H
#define __PERF_UNWIND_ARM_H

#include <elfutils/libdw.h>
#include <linux/types.h>

struct dso;
struct thread;

enum { SP = 13, LR, PC, NR_REGISTERS };

/* A sampled thread, as it would be in one of the calls on its stack. */
struct frame {
	struct thread *thread;
	u32 regs[NR_REGISTERS];
	u32 stack_start, stack_words, *stack;
};

/* NULL if the sample did not copy that word. */
static inline u32 *frame__slot(const struct frame *frame, u32 address)
{
	u32 index = (address - frame->stack_start) / sizeof(u32);

	return index < frame->stack_words ? &frame->stack[index] : NULL;
}

/* What was not copied reads as 0, which ends the chain if it is a return address. */
static inline u32 frame__load(const struct frame *frame, u32 address)
{
	return frame__slot(frame, address) ? *frame__slot(frame, address) : 0;
}

bool frame__return_by_code(struct frame *frame);
Dwarf *dso__dwarf(struct dso *dso);

#endif /* __PERF_UNWIND_ARM_H */
