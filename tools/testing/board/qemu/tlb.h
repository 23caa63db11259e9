/* SPDX-License-Identifier: GPL-2.0 */
/* The first-level TLB. Every access looks into it, so a hit is inline and searches nothing. */
#ifndef PXA168_TLB_H
#define PXA168_TLB_H

#include "pxa168.h"

#define FIRST_LEVEL_ENTRIES	8
#define SECTION_BITS		20
#define NR_SECTIONS		BIT(32 - SECTION_BITS)
#define NR_PAGES		(4 * GiB / PAGE_BYTES)

/* A key is a page's number, or NR_PAGES plus a section's. */
struct first_level_entry {
	uint32_t tag;		/* the key plus one; 0 is empty */
	uint32_t offset;	/* the physical page less the virtual one */
	uint64_t last_use;
};

extern struct first_level_tlb {
	struct first_level_entry entries[FIRST_LEVEL_ENTRIES];
	uint64_t uses;
	uint8_t last_place[NR_PAGES + NR_SECTIONS];	/* by key */
} first_level_tlbs[NR_SIDES];

/* As the last walk there found it. */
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
	struct first_level_entry *entry = &tlb->entries[tlb->last_place[key]];

	return likely(entry->tag == key + 1) ? entry : NULL;
}

/* Returns the number of the physical page. */
static inline uint32_t tlb_translate(enum side side, uint32_t address)
{
	struct first_level_entry *entry = tlb_find(side, tlb_key(address));

	entry = entry ?: tlb_refill(side, address);
	entry->last_use = ++first_level_tlbs[side].uses;
	return address / PAGE_BYTES + entry->offset;
}

#endif
