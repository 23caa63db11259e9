// SPDX-License-Identifier: GPL-2.0
/*
 * Two levels of TLB, with the sizes and latencies measured on a Kirkwood. That code and data
 * each have their own is an assumption. An entry holds its physical page less its virtual one.
 */
#include "pxa168.h"

#include "cache.h"
#include "internals.h"

#define FIRST_LEVEL_ENTRIES	8
#define SECOND_LEVEL_ENTRIES	64
#define SECOND_LEVEL_CYCLES	7
/* A page's walk reads two descriptors, and a section's reads one. */
#define DESCRIPTOR_NS		60

#define SECTION_BITS		20
#define SECTION_KEY		BIT(31)

static struct tlb {
	struct entry first[FIRST_LEVEL_ENTRIES];
	struct entry second[SECOND_LEVEL_ENTRIES / WAYS][WAYS];
} tlbs[NR_SIDES];

/* As the last walk there found it. */
static bool is_section[1 << (32 - SECTION_BITS)];

static uint32_t key_of(uint32_t address)
{
	uint32_t section = address >> SECTION_BITS;

	return is_section[section] ? SECTION_KEY | section : address / PAGE_BYTES;
}

static uint32_t walk(enum side side, uint32_t address)
{
	CPUARMState *env = first_cpu->env_ptr;
	GetPhysAddrResult result = {};
	ARMMMUFaultInfo fault = {};
	unsigned int descriptors;

	/* The access has succeeded, and the kernel may read whatever a program may. */
	get_phys_addr(env, address, MMU_DATA_LOAD, ARMMMUIdx_E10_1, &result, &fault);
	is_section[address >> SECTION_BITS] = result.f.lg_page_size == SECTION_BITS;
	descriptors = is_section[address >> SECTION_BITS] ? 1 : 2;

	tally(side == CODE ? SIG_itlb_miss : SIG_dtlb_miss, 1);
	tally(SIG_tlb_miss, 1);
	tally(SIG_mmu_read_beat, descriptors);
	wait_for_bus(SIG_mmu_read_latency,
		     ticks_to_cycles(descriptors * DESCRIPTOR_NS, NANOSECONDS_PER_SECOND));
	return result.f.phys_addr / PAGE_BYTES - address / PAGE_BYTES;
}

static struct entry *refill(enum side side, uint32_t address)
{
	struct tlb *tlb = &tlbs[side];
	uint32_t key = key_of(address), offset;
	struct entry *entry = set_find(set_for(tlb->second, key), WAYS, key);

	stall(SECOND_LEVEL_CYCLES);
	if (entry) {
		offset = entry->data;
	} else {
		offset = walk(side, address);
		key = key_of(address);
		set_insert(set_for(tlb->second, key), WAYS, key, offset);
	}
	set_insert(tlb->first, FIRST_LEVEL_ENTRIES, key, offset);
	return tlb->first;
}

/* Returns the number of the physical page. */
uint32_t tlb_translate(enum side side, uint32_t address)
{
	struct entry *entry = set_find(tlbs[side].first, FIRST_LEVEL_ENTRIES, key_of(address));

	return address / PAGE_BYTES + (entry ?: refill(side, address))->data;
}

void tlb_invalidate(enum side side, uint32_t address)
{
	uint32_t key = key_of(address);

	set_remove(tlbs[side].first, FIRST_LEVEL_ENTRIES, key);
	set_remove(set_for(tlbs[side].second, key), WAYS, key);
}

void tlb_invalidate_all(enum side side)
{
	tlbs[side] = (struct tlb){};
}
