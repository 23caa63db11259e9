// SPDX-License-Identifier: GPL-2.0
/* Unwinds from a signal handler's return trampoline to the code that the signal interrupted. */
#include "arm-unwind.h"

#define MOV_R7_SIGRETURN	0xe3a07077
#define MOV_R7_RT_SIGRETURN	0xe3a070ad
#define SVC			0xef000000

/* The offset of arm_r0 in the kernel's struct sigframe. In rt_sigframe, a siginfo comes first. */
#define SAVED_REGISTERS		32
#define SIGINFO_SIZE		128

bool unwind_is_sigreturn(const struct unwind_frame *frame, uint32_t address)
{
	uint32_t insn = address % 4 ? 0 : unwind_code(frame, address);

	return (insn == MOV_R7_SIGRETURN || insn == MOV_R7_RT_SIGRETURN) &&
	       unwind_code(frame, address + 4) == SVC;
}

bool unwind_by_sigframe(struct unwind_frame *frame)
{
	/* During the system call, the pc is past both of the trampoline's instructions. */
	for (int back = 0; back <= 8 && !frame->is_call; back += 4) {
		uint32_t saved = frame->regs[SP] + SAVED_REGISTERS;

		if (!unwind_is_sigreturn(frame, frame->ip - back))
			continue;
		if (unwind_code(frame, frame->ip - back) == MOV_R7_RT_SIGRETURN)
			saved += SIGINFO_SIZE;
		for (int reg = 0; reg < NR_REGISTERS; reg++)
			frame->regs[reg] = unwind_load(frame, saved + 4 * reg);
		return true;
	}
	return false;
}
