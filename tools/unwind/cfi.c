// SPDX-License-Identifier: GPL-2.0
/* Unwinds by DWARF's call frame information, which on Arm is in .debug_frame. */
#include "arm-unwind.h"

#ifdef HAVE_LIBDW
#include <dwarf.h>
#include <stdlib.h>

/*
 * Returns the caller's value of a register. Compilers for Arm say only that it is saved at an
 * offset from the caller's stack pointer, or is in another register, or is unchanged or lost.
 */
static uint32_t restored(const struct unwind_frame *frame, Dwarf_Frame *rules, int reg,
			 uint32_t caller_sp)
{
	Dwarf_Op room[3], *ops;
	size_t nr_ops;

	if (dwarf_frame_register(rules, reg, room, &ops, &nr_ops))
		return 0;
	if (!nr_ops)
		return ops ? 0 : frame->regs[reg];
	if (ops[0].atom == DW_OP_regx && ops[0].number < NR_REGISTERS)
		return frame->regs[ops[0].number];
	if (nr_ops == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst)
		return unwind_load(frame, caller_sp + ops[1].number);
	return 0;
}

static bool apply_rules(struct unwind_frame *frame, Dwarf_Frame *rules)
{
	struct unwind_frame callee = *frame;
	uint32_t caller_sp;
	Dwarf_Op *ops;
	size_t nr_ops;

	if (dwarf_frame_cfa(rules, &ops, &nr_ops) || nr_ops != 1 || ops->atom != DW_OP_bregx ||
	    ops->number >= NR_REGISTERS)
		return false;
	caller_sp = callee.regs[ops->number] + ops->number2;
	for (int reg = 0; reg < SP; reg++)
		frame->regs[reg] = restored(&callee, rules, reg, caller_sp);
	frame->regs[SP] = caller_sp;
	frame->regs[PC] = restored(&callee, rules, LR, caller_sp);
	return true;
}

bool unwind_by_cfi(struct unwind_frame *frame, const struct unwind_file *file)
{
	Dwarf_Frame *rules;
	Dwarf_Addr start;
	bool returned;

	if (dwarf_cfi_addrframe(file->cfi, file->cfi_address, &rules))
		return false;
	/* The linker leaves the rules of the functions that it discards at address 0. */
	returned = dwarf_frame_info(rules, &start, NULL, NULL) >= 0 && start &&
		   apply_rules(frame, rules);
	free(rules);
	return returned;
}
#else
bool unwind_by_cfi(struct unwind_frame *frame, const struct unwind_file *file)
{
	return false;
}
#endif
