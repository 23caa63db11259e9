/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The translator hooks, which make each instruction report to the models. The graft script
 * includes this file in target/arm/translate.c.
 */
#ifndef PXA168_TRANSLATE_HOOKS_H
#define PXA168_TRANSLATE_HOOKS_H

#include "pxa168.h"

#define NOT_A_BRANCH	(-1)
#define ALWAYS		14

/* The start of the kernel's linear mapping, which holds its code. */
#define KERNEL_START	0xc0000000U
#define KERNEL_BYTES	(64 * MiB)

static int arm_branch_condition(uint32_t insn)
{
	bool writes_pc = extract32(insn, 12, 4) == 15;
	bool branch = (insn & 0x0e000000) == 0x0a000000 ||		/* B, BL, BLX */
		      (insn & 0x0fffffd0) == 0x012fff10 ||		/* BX, BLX */
		      (insn & 0x0e108000) == 0x08108000 ||		/* LDM with pc */
		      ((insn & 0x0c100000) == 0x04100000 && writes_pc &&
		       insn >> 28 != 15) ||				/* LDR, not PLD */
		      ((insn & 0x0c000000) == 0 && writes_pc &&
		       (insn & 0x01800000) != 0x01000000);		/* ALU, not MSR */

	return branch ? insn >> 28 : NOT_A_BRANCH;
}

static int thumb_branch_condition(uint32_t insn)
{
	bool always = insn >> 11 == 0x1c || insn >> 11 == 0x1d || insn >> 11 == 0x1f ||
		      insn >> 8 == 0x47 || insn >> 8 == 0xbd;		/* B, BL(X), BX, POP */

	if (insn >> 12 == 0xd && extract32(insn, 8, 4) < ALWAYS)
		return extract32(insn, 8, 4);
	return always ? ALWAYS : NOT_A_BRANCH;
}

/*
 * Emit one call to the fetch helper for a whole translation block. The block's end is not known at
 * its first instruction, so each instruction patches the call's last address.
 */
static void gen_fetch(DisasContext *s, TCGv_i32 address)
{
	static TCGOp *set_last;

	if (s->base.num_insns == 1) {
		TCGv_i32 last = tcg_temp_new_i32();

		tcg_gen_mov_i32(last, address);
		set_last = tcg_last_op();
		gen_helper_pxa168_fetch(address, last);
		tcg_temp_free_i32(last);
	}
	tcg_set_insn_param(set_last, 1, tcgv_i32_arg(address));
}

static void gen_branch(TCGv_i32 address, int condition)
{
	TCGv_i32 taken = tcg_temp_new_i32();
	DisasCompare test;

	arm_test_cc(&test, condition);
	tcg_gen_setcondi_i32(test.cond, taken, test.value, 0);
	arm_free_cc(&test);
	gen_helper_pxa168_branch(address, taken);
	tcg_temp_free_i32(taken);
}

static void pxa168_gen_instruction(DisasContext *s, uint32_t insn)
{
	int condition = s->thumb ? thumb_branch_condition(insn) : arm_branch_condition(insn);
	TCGv_i32 address = tcg_constant_i32(s->pc_curr);

	if (caches_modelled)
		gen_fetch(s, address);
	if (condition >= ALWAYS)
		gen_helper_pxa168_jump();
	else if (condition != NOT_A_BRANCH)
		gen_branch(address, condition);
}

static void pxa168_gen_access(void (*gen_helper)(TCGv_i32), TCGv_i32 address)
{
	if (caches_modelled)
		gen_helper(address);
	else if (gen_helper == gen_helper_pxa168_load && soc->always_counts_loads)
		gen_helper_pxa168_bare_load();
}

/* With the alignment check off, ARMv5 ignores the low bits of an address. */
static void pxa168_gen_align_address(DisasContext *s, TCGv_i32 address, MemOp op)
{
	if (!s->align_mem)
		tcg_gen_andi_i32(address, address, -memop_size(op));
}

/*
 * An unaligned LDR also rotates the word, so that the addressed byte is the lowest. LDM, which
 * QEMU marks with MO_ALIGN, does not.
 */
static void pxa168_gen_load(DisasContext *s, TCGv_i32 value, TCGv_i32 given, TCGv_i32 aligned,
			    int mmu_index, MemOp op)
{
	TCGv_i32 bits;

	if (s->align_mem || memop_size(op) != 4 || op & MO_AMASK) {
		tcg_gen_qemu_ld_i32(value, aligned, mmu_index, op);
		return;
	}
	bits = tcg_temp_new_i32();
	tcg_gen_deposit_z_i32(bits, given, 3, 2);
	tcg_gen_qemu_ld_i32(value, aligned, mmu_index, op);
	tcg_gen_rotr_i32(value, value, bits);
	tcg_temp_free_i32(bits);
}

static void pxa168_gen_cp15_write(int opc1, int crn, int crm, int opc2, int rt)
{
	void (*gen_helper)(TCGv_i32, TCGv_i32, TCGv_i32) =
		opc1 == 0 && crn == 7 ? gen_helper_pxa168_cache_operation :
		opc1 == 0 && crn == 8 ? gen_helper_pxa168_tlb_operation :
		opc1 == 5 && crn == 15 ? gen_helper_pxa168_range_operation : NULL;

	if (caches_modelled && gen_helper)
		gen_helper(tcg_constant_i32(crm), tcg_constant_i32(opc2), cpu_R[rt]);
}

/*
 * QEMU chains translation blocks only within a page, because mappings can change. The mapping of
 * the kernel's code never does, so chain its blocks across pages too, which is faster.
 */
static bool pxa168_use_goto_tb(DisasContextBase *block, target_ulong to)
{
	bool in_kernel = to - KERNEL_START < KERNEL_BYTES;

	return translator_use_goto_tb(block, in_kernel ? block->pc_first : to);
}

#endif
