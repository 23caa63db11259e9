// SPDX-License-Identifier: GPL-2.0
/* Finds a frame's caller, by the most reliable method that works there. */
#include "arm-unwind.h"

void unwind_begin(struct unwind_frame *frame, uint32_t *stack, uint32_t words)
{
	frame->ip = frame->regs[PC];
	frame->is_call = false;
	frame->stack = stack;
	frame->stack_start = frame->regs[SP] - UNWIND_SPARE_WORDS * sizeof(*stack);
	frame->stack_words = UNWIND_SPARE_WORDS + words;
}

bool unwind_in_user_helper(uint32_t address)
{
	return address >= 0xffff0fa0 && address < 0xffff1000;
}

static bool return_to_caller(struct unwind_frame *frame, const struct unwind_file *file)
{
	if (unwind_in_user_helper(frame->ip)) {
		frame->regs[PC] = frame->regs[LR];
		return true;
	}
	/* .ARM.exidx is exact at a call, but wrong in a prologue or an epilogue. */
	return unwind_by_cfi(frame, file) || (frame->is_call && unwind_by_exidx(frame, file)) ||
	       unwind_by_code(frame) || (!frame->is_call && unwind_by_exidx(frame, file));
}

bool unwind_step(struct unwind_frame *frame, const struct unwind_file *file)
{
	uint32_t *regs = frame->regs;

	if (unwind_by_sigframe(frame)) {
		frame->ip = regs[PC];
		frame->is_call = false;
		return true;
	}
	if (!return_to_caller(frame, file) || !regs[PC])
		return false;

	/* The call has overwritten the caller's lr, and may be the last thing in its function. */
	regs[LR] = 0;
	frame->is_call = !unwind_is_sigreturn(frame, regs[PC]);
	frame->ip = regs[PC] & ~1;
	if (frame->is_call)
		frame->ip -= regs[PC] & 1 ? 2 : 4;
	return true;
}
