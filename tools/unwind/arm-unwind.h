/* SPDX-License-Identifier: GPL-2.0 */
/* An unwinder for sampled user stacks on 32-bit Arm. Both pxa-stat and our perf link it. */
#ifndef ARM_UNWIND_H
#define ARM_UNWIND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifdef HAVE_LIBDW
#include <elfutils/libdw.h>
#endif

enum { SP = 13, LR, PC, NR_REGISTERS };

/* A copy of a stack has this much room below the sampled words, for pushes that are yet to come. */
#define UNWIND_SPARE_WORDS	64

/* A sampled thread, as it would be in one of the calls on its stack. */
struct unwind_frame {
	uint32_t regs[NR_REGISTERS];
	uint32_t ip;		/* the instruction that was interrupted, or that made the call */
	bool is_call;
	uint32_t stack_start, stack_words, *stack;

	/* Returns the word at an aligned address of a mapped file, or 0 if it cannot be read. */
	uint32_t (*read_code)(void *context, uint32_t address);
	void *context;
};

/* The file that holds a frame's instruction. */
struct unwind_file {
	uint32_t start;			/* where its first byte is, or would be, mapped */
	struct Dwarf_CFI_s *cfi;	/* its .debug_frame, or NULL */
	uint32_t cfi_address;		/* the instruction's address at link time */
};

/* Returns NULL if the sample did not copy that word. */
static inline uint32_t *unwind_slot(const struct unwind_frame *frame, uint32_t address)
{
	uint32_t index = (address - frame->stack_start) / sizeof(uint32_t);

	return index < frame->stack_words ? &frame->stack[index] : NULL;
}

/* A word that was not copied reads as 0, which ends the chain if it is a return address. */
static inline uint32_t unwind_load(const struct unwind_frame *frame, uint32_t address)
{
	return unwind_slot(frame, address) ? *unwind_slot(frame, address) : 0;
}

static inline uint32_t unwind_code(const struct unwind_frame *frame, uint32_t address)
{
	return frame->read_code(frame->context, address);
}

/* step.c */

/* Call it once the registers are set. @stack has the spare words, and then @words sampled ones. */
void unwind_begin(struct unwind_frame *frame, uint32_t *stack, uint32_t words);
/* Turns @frame into its caller's. Returns false at the end of the chain. */
bool unwind_step(struct unwind_frame *frame, const struct unwind_file *file);
/* The kernel's user helpers that leave the stack alone. They are in no file. */
bool unwind_in_user_helper(uint32_t address);

/* The methods that unwind_step() tries. Each leaves the registers alone if it fails. */
bool unwind_by_cfi(struct unwind_frame *frame, const struct unwind_file *file);
bool unwind_by_exidx(struct unwind_frame *frame, const struct unwind_file *file);
bool unwind_by_code(struct unwind_frame *frame);
bool unwind_by_sigframe(struct unwind_frame *frame);

bool unwind_is_sigreturn(const struct unwind_frame *frame, uint32_t address);
bool unwind_is_return_address(const struct unwind_frame *frame, uint32_t address);
/* The operand of a data-processing instruction. */
uint32_t arm_immediate(uint32_t insn);

#ifdef HAVE_LIBDW
/* units.c */
bool die_holds_address(Dwarf_Die *die, Dwarf_Addr address);
bool unit_at_address(Dwarf *dwarf, Dwarf_Addr address, Dwarf_Die *unit);
/* The source file from which an inlined function was called, or NULL. */
const char *inlined_call_file(Dwarf_Die *call);
#endif

#endif
