// SPDX-License-Identifier: GPL-2.0
/*
 * The CP15 operations with which Linux cleans and invalidates the L1 caches and the TLBs. Linux
 * needs those on L2 only for DMA and page tables, so they are not modelled.
 */
#include "pxa168.h"

#include "exec/helper-proto.h"
#include "tlb.h"

/* The CRm values of the operations in c7 and c8, then of Feroceon's range operations in c15. */
enum { CRM_CODE = 5, CRM_DATA = 6, CRM_BOTH = 7, CRM_CLEAN = 10, CRM_FLUSH = 14 };
enum { CRM_CLEAN_RANGE = 13, CRM_INVALIDATE_RANGE = 14, CRM_FLUSH_RANGE = 15 };
enum { OPC2_ALL, OPC2_ADDRESS, OPC2_SET_AND_WAY };

static bool applies_to(enum side side, uint32_t crm)
{
	return crm == CRM_BOTH || crm == (side == CODE ? CRM_CODE : CRM_DATA);
}

void HELPER(pxa168_tlb_operation)(uint32_t crm, uint32_t opc2, uint32_t operand)
{
	for (enum side side = 0; side < NR_SIDES; side++) {
		if (applies_to(side, crm) && opc2 == OPC2_ALL)
			tlb_invalidate_all(side);
		else if (applies_to(side, crm))
			tlb_invalidate(side, operand);
	}
	forget_last_fetch();
}

void HELPER(pxa168_cache_operation)(uint32_t crm, uint32_t opc2, uint32_t operand)
{
	unsigned int actions = applies_to(DATA, crm) ? INVALIDATE : crm == CRM_CLEAN ? CLEAN :
			       crm == CRM_FLUSH ? CLEAN | INVALIDATE : 0;

	if (applies_to(CODE, crm) && opc2 == OPC2_ALL)
		icache_invalidate_all();
	else if (applies_to(CODE, crm) && opc2 == OPC2_ADDRESS)
		icache_invalidate(operand);

	/* Linux uses c7, c10, 0 on Mohawk to drain the write buffer, with the cache clean. */
	if (actions && opc2 == OPC2_ALL)
		dcache_maintain_all(actions);
	else if (actions && opc2 == OPC2_ADDRESS)
		dcache_maintain(operand, actions);
	else if (actions && opc2 == OPC2_SET_AND_WAY)
		dcache_maintain_way(operand, operand >> 30, actions);
}

/* A range operation is two writes: opc2 = 0 gives the first address, and opc2 = 1 the last. */
void HELPER(pxa168_range_operation)(uint32_t crm, uint32_t opc2, uint32_t operand)
{
	unsigned int actions = (crm != CRM_INVALIDATE_RANGE ? CLEAN : 0) |
			       (crm != CRM_CLEAN_RANGE ? INVALIDATE : 0);
	static uint32_t first;

	if (!opc2)
		first = operand;
	else
		for (uint64_t address = first; address <= operand; address += LINE_BYTES)
			dcache_maintain(address, actions);
}
