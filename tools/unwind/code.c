// SPDX-License-Identifier: GPL-2.0
/*
 * The caller of Arm code that has no unwind table, such as libgcc's helpers or a stripped library.
 *
 * Every way from an instruction to its function's return leaves the stack the same. So follow any
 * of them, and do what it does to the stack. The result counts only if it returns to just after
 * a call.
 */
#include "arm-unwind.h"

#define MAX_STEPS	2048
#define MAX_VISITS	16
#define MOV_LR_PC	0xe1a0e00f

/* An instruction's fields. Each macro takes it from "insn". */
#define FIELD(low, bits)	(insn >> (low) & ((1 << (bits)) - 1))
#define IS(mask, value)		((insn & (mask)) == (value))
#define ALWAYS			IS(0xf0000000, 0xe0000000)
#define CONDITIONAL		(FIELD(28, 4) < 0xe)
#define BEFORE			FIELD(24, 1)
#define UP			FIELD(23, 1)
#define WRITES_BACK		FIELD(21, 1)
#define LOADS			FIELD(20, 1)
#define RN			FIELD(16, 4)
#define RD			FIELD(12, 4)
#define RM			FIELD(0, 4)

enum outcome { GOES_ON, RETURNS, DEAD_END };

static bool is_call(uint32_t insn)
{
	return IS(0x0f000000, 0x0b000000) || IS(0xfe000000, 0xfa000000) ||	/* bl, blx */
	       IS(0x0ffffff0, 0x012fff30);					/* blx rm */
}

bool unwind_is_return_address(const struct unwind_frame *frame, uint32_t address)
{
	uint32_t insn = unwind_code(frame, (address & ~3) - 4);

	if (address % 4 == 3)
		insn = insn >> 16 | unwind_code(frame, address & ~3) << 16;
	if (address & 1)	/* Thumb's bl and blx, and its blx rm */
		return IS(0xc000f800, 0xc000f000) || IS(0xff870000, 0x47800000);
	/* Code for ARMv4 calls through a register with "mov lr, pc" and a jump. */
	return address % 4 == 0 &&
	       (is_call(insn) || unwind_code(frame, address - 8) == MOV_LR_PC ||
		unwind_is_sigreturn(frame, address));
}

static void transfer(struct unwind_frame *frame, int reg, uint32_t address, bool loads)
{
	if (loads)
		frame->regs[reg] = unwind_load(frame, address);
	else if (unwind_slot(frame, address))
		*unwind_slot(frame, address) = frame->regs[reg];
}

/* ldm and stm, which include pop and push */
static enum outcome transfer_several(struct unwind_frame *frame, uint32_t insn)
{
	uint32_t sp = frame->regs[SP], size = 4 * __builtin_popcount(FIELD(0, 16));
	uint32_t address = (UP ? sp : sp - size) + (BEFORE ^ UP ? 0 : 4);

	if (WRITES_BACK)
		frame->regs[SP] = UP ? sp + size : sp - size;
	for (int reg = 0; reg < NR_REGISTERS; reg++) {
		if (FIELD(reg, 1)) {
			transfer(frame, reg, address, LOADS);
			address += 4;
		}
	}
	return LOADS && FIELD(PC, 1) ? RETURNS : GOES_ON;
}

/* ldr and str */
static enum outcome transfer_one(struct unwind_frame *frame, uint32_t insn)
{
	uint32_t sp = frame->regs[SP], moved = UP ? sp + FIELD(0, 12) : sp - FIELD(0, 12);

	transfer(frame, RD, BEFORE ? moved : sp, LOADS);
	if (WRITES_BACK || !BEFORE)
		frame->regs[SP] = moved;
	return LOADS && RD == PC ? RETURNS : GOES_ON;
}

uint32_t arm_immediate(uint32_t insn)
{
	uint64_t twice = FIELD(0, 8) * 0x100000001ULL;

	return twice >> 2 * FIELD(8, 4);
}

/* The jumps of the linker's stubs, and into the kernel's helpers. What they reach returns to lr. */
static bool is_tail_call(uint32_t insn)
{
	return IS(0x0ffff000, 0x05bcf000) ||	/* ldr pc, [ip, #n]! */
	       IS(0x0fffffff, 0x051ff004) ||	/* ldr pc, [pc, #-4] */
	       IS(0x0fffffff, 0x008cf00f) ||	/* add pc, ip, pc */
	       IS(0x0ff0ff00, 0x0240f000);	/* sub pc, rn, #n */
}

/* Does what matters of an instruction. The pc is already past it. */
static enum outcome execute(struct unwind_frame *frame, uint32_t insn)
{
	uint32_t *regs = frame->regs;

	if (is_call(insn)) {
		regs[LR] = 0;
	} else if (insn == MOV_LR_PC) {					/* and then a jump */
		regs[LR] = 0;
		regs[PC] += 4;
	} else if (IS(0x0f000000, 0x0a000000)) {			/* b */
		regs[PC] += 4 + ((int32_t)(insn << 8) >> 6);
	} else if (IS(0x0fffffff, 0x012fff1e) ||			/* bx lr */
		   IS(0x0fffffff, 0x01a0f00e) ||			/* mov pc, lr */
		   is_tail_call(insn)) {
		regs[PC] = regs[LR];
		return RETURNS;
	} else if (IS(0x0e400000, 0x08000000) && RN == SP) {
		return transfer_several(frame, insn);
	} else if (IS(0x0e400000, 0x04000000) && RN == SP) {
		return transfer_one(frame, insn);
	} else if (IS(0x0c00f000, 0x0000f000) || IS(0x0c10f000, 0x0410f000)) {
		return DEAD_END;					/* a computed jump */
	} else if (IS(0x0fe00000, 0x02800000)) {			/* add */
		regs[RD] = regs[RN] + arm_immediate(insn);
	} else if (IS(0x0fe00000, 0x02400000)) {			/* sub */
		regs[RD] = regs[RN] - arm_immediate(insn);
	} else if (IS(0x0fe00ff0, 0x01a00000)) {			/* mov */
		regs[RD] = regs[RM];
	}
	return GOES_ON;
}

/* Other conditional instructions are passed over. */
static bool may_leave(uint32_t insn)
{
	return CONDITIONAL && (IS(0x0f000000, 0x0a000000) ||	/* b */
			       IS(0x0fffffff, 0x012fff1e) ||	/* bx lr */
			       IS(0x0fff8000, 0x08bd8000));	/* pop {..., pc} */
}

/*
 * A return address into Thumb code is odd, but a sampled pc does not show the instruction set.
 * Read as Arm code, most Thumb code is conditional.
 */
static bool is_arm_code(const struct unwind_frame *frame, uint32_t pc)
{
	int unconditional = 0;

	if (pc % 4 || frame->is_call)
		return pc % 4 == 0;
	for (int i = -16; i < 16 && unconditional < 8; i++) {
		uint32_t insn = unwind_code(frame, pc + 4 * i);

		unconditional += ALWAYS;
	}
	return unconditional == 8;
}

bool unwind_by_code(struct unwind_frame *frame)
{
	uint8_t visits[MAX_STEPS] = {};
	struct unwind_frame start = *frame;

	if (!is_arm_code(frame, frame->regs[PC]))
		return false;
	for (int step = 0; step < MAX_STEPS; step++) {
		uint32_t pc = frame->regs[PC], insn = unwind_code(frame, pc);
		int visit = ++visits[pc / 4 % MAX_STEPS];
		enum outcome outcome = GOES_ON;

		if (visit > MAX_VISITS)
			break;
		frame->regs[PC] += 4;
		/* A conditional branch is taken at every other visit, to get out of loops. */
		if (!insn)
			outcome = DEAD_END;
		else if (ALWAYS || (may_leave(insn) && visit % 2 == 0))
			outcome = execute(frame, insn);
		if (outcome == RETURNS && unwind_is_return_address(frame, frame->regs[PC]))
			return true;
		if (outcome != GOES_ON)
			*frame = start;
	}
	*frame = start;
	return false;
}
