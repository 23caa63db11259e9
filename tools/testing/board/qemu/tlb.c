// SPDX-License-Identifier: GPL-2.0
/*
 * Two levels of TLB, with the sizes and latencies measured on a Kirkwood. The model assumes that
 * instructions and data have separate TLBs.
 */
#include "tlb.h"

#include "cache.h"
#include "internals.h"

#define SECOND_LEVEL_ENTRIES	64
#define SECOND_LEVEL_CYCLES	7
/* The time to read one descriptor. A walk reads two for a page, and one for a section. */
#define DESCRIPTOR_NS		60

struct first_level_tlb first_level_tlbs[NR_SIDES];
bool is_section[NR_SECTIONS];

/* Each entry's data is the offset, as in struct first_level_entry. */
static struct entry second_level[NR_SIDES][SECOND_LEVEL_ENTRIES / WAYS][WAYS];

static uint32_t walk(enum side side, uint32_t address)
{
	CPUARMState *env = first_cpu->env_ptr;
	GetPhysAddrResult result = {};
	ARMMMUFaultInfo fault = {};
	unsigned int descriptors;

	/*
	 * Translate as a read by the kernel. That cannot fault, because the guest's access has
	 * succeeded, and the kernel may read whatever a program may.
	 */
	get_phys_addr(env, address, MMU_DATA_LOAD, ARMMMUIdx_E10_1, &result, &fault);
	is_section[address >> SECTION_BITS] = result.f.lg_page_size == SECTION_BITS;
	descriptors = is_section[address >> SECTION_BITS] ? 1 : 2;

	signal_add(side == CODE ? SIG_itlb_miss : SIG_dtlb_miss, 1);
	signal_add(SIG_tlb_miss, 1);
	signal_add(SIG_mmu_read_beat, descriptors);
	wait_for_bus(SIG_mmu_read_latency,
		     ticks_to_cycles(descriptors * DESCRIPTOR_NS, NANOSECONDS_PER_SECOND));
	return result.f.phys_addr / PAGE_BYTES - address / PAGE_BYTES;
}

static struct first_level_entry *replace_oldest(enum side side, uint32_t key, uint32_t offset)
{
	struct first_level_tlb *tlb = &first_level_tlbs[side];
	uint64_t oldest = UINT64_MAX;

	/*
	 * Put the index in the low bits, so that the search has no branch for the host to
	 * mispredict.
	 */
	for (int i = 0; i < FIRST_LEVEL_ENTRIES; i++)
		oldest = MIN(oldest, tlb->entries[i].last_use * FIRST_LEVEL_ENTRIES + i);
	oldest %= FIRST_LEVEL_ENTRIES;

	tlb->last_index[key] = oldest;
	tlb->entries[oldest] = (struct first_level_entry){ key + 1, offset };
	return &tlb->entries[oldest];
}

struct first_level_entry *tlb_refill(enum side side, uint32_t address)
{
	uint32_t key = tlb_key(address), offset;
	struct entry *entry = set_find(set_for(second_level[side], key), key);

	stall(SECOND_LEVEL_CYCLES);
	if (entry) {
		offset = entry->data;
	} else {
		offset = walk(side, address);
		key = tlb_key(address);
		set_insert(set_for(second_level[side], key), key, offset);
	}
	return replace_oldest(side, key, offset);
}

void tlb_invalidate(enum side side, uint32_t address)
{
	uint32_t key = tlb_key(address);
	struct first_level_entry *entry = tlb_find(side, key);

	if (entry)
		*entry = (struct first_level_entry){};
	set_remove(set_for(second_level[side], key), key);
}

void tlb_invalidate_all(enum side side)
{
	memset(first_level_tlbs[side].entries, 0, sizeof(first_level_tlbs[side].entries));
	memset(second_level[side], 0, sizeof(second_level[side]));
}
