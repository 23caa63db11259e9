/* SPDX-License-Identifier: GPL-2.0 */
/* The first-level TLB. Every access uses it, so a hit is handled inline and without a search. */
#ifndef PXA168_TLB_H
#define PXA168_TLB_H

#include "pxa168.h"

#define FIRST_LEVEL_ENTRIES	8
#define SECTION_BITS		20
#define NR_SECTIONS		BIT(32 - SECTION_BITS)
#define NR_PAGES		(4 * GiB / PAGE_BYTES)

/**
 * struct first_level_entry - one translation in a first-level TLB
 * @tag: the key plus one, or 0 if the entry is empty. The key is the number of a page, or NR_PAGES
 *	plus the number of a section.
 * @offset: the physical page's number minus the virtual page's
 * @last_use: the TLB's count of uses when this entry was last used
 */
struct first_level_entry {
	uint32_t tag;
	uint32_t offset;
	uint64_t last_use;
};

extern struct first_level_tlb {
	struct first_level_entry entries[FIRST_LEVEL_ENTRIES];
	uint64_t uses;
	uint8_t last_index[NR_PAGES + NR_SECTIONS];	/* the entry that last held each key */
} first_level_tlbs[NR_SIDES];

/* Whether each MiB of the address space was mapped as a section at the last walk in it. */
extern bool is_section[NR_SECTIONS];

struct first_level_entry *tlb_refill(enum side side, uint32_t address);
void tlb_invalidate(enum side side, uint32_t address);
void tlb_invalidate_all(enum side side);

static inline uint32_t tlb_key(uint32_t address)
{
	uint32_t section = address >> SECTION_BITS;

	return is_section[section] ? NR_PAGES + section : address / PAGE_BYTES;
}

static inline struct first_level_entry *tlb_find(enum side side, uint32_t key)
{
	struct first_level_tlb *tlb = &first_level_tlbs[side];
	struct first_level_entry *entry = &tlb->entries[tlb->last_index[key]];

	return likely(entry->tag == key + 1) ? entry : NULL;
}

/* Return the number of the physical page that holds @address, and stall on a miss. */
static inline uint32_t tlb_translate(enum side side, uint32_t address)
{
	struct first_level_entry *entry = tlb_find(side, tlb_key(address));

	entry = entry ?: tlb_refill(side, address);
	entry->last_use = ++first_level_tlbs[side].uses;
	return address / PAGE_BYTES + entry->offset;
}

#endif
