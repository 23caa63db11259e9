/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_COMMON_PLACEMENT_H
#define PXA_COMMON_PLACEMENT_H

#include <linux/bits.h>
#include <linux/types.h>

/* Each block has this many. A set of them is a bit mask. */
#define PXA_NR_COUNTERS		4
#define PXA_ALL_COUNTERS	GENMASK(PXA_NR_COUNTERS - 1, 0)

#define PXA_MAX_SHARERS		8

/* What an event wants counted. Events with the same key can share a counter. */
struct pxa_request {
	unsigned long key;	/* even, and not 0 */
	u8 allowed;		/* the counters that can count it */
};

/* The events on one counter. When the last has gone, the request stays for their return. */
struct pxa_slot {
	struct pxa_request request;
	u8 users;
};

static inline bool pxa_slot_takes(const struct pxa_slot *slot, unsigned long key)
{
	return slot->request.key == key && slot->users < PXA_MAX_SHARERS;
}

int pxa_place(struct pxa_slot *slots[PXA_NR_COUNTERS], const struct pxa_request *request);

#endif
