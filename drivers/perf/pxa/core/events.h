/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_EVENTS_H
#define PXA_CORE_EVENTS_H

#include <linux/device.h>

#include "../common/placement.h"

struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u8 select_bit[PXA_NR_COUNTERS];	/* 0 where the counter lacks the event */
	u8 disputed;			/* counters for which the sources' codes differ */
	bool gauge;			/* holds the latest value, not a total */
	bool follows_clock;		/* a busy CPU has about one each nanosecond */
};

/* The events whose names start with @prefix get @select_bit on @counters. */
struct pxa_event_change {
	const char *prefix;
	u8 counters;
	u8 select_bit;
};

/* A table of either kind ends with an empty entry. */
extern const struct pxa_event_change pxa_feroceon_events[], pxa_feroceon_doubtful_events[];

struct pxa_core_event_type *pxa_copy_event_types(struct device *dev);
void pxa_change_event_types(struct pxa_core_event_type *types,
			    const struct pxa_event_change *changes);
const struct pxa_core_event_type *pxa_generic_event_type(const struct pxa_core_event_type *types,
							 u32 perf_type, u64 config);
const struct pxa_core_event_type *pxa_cycles(const struct pxa_core_event_type *types);
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);

/* A code, as Marvell lists it, is the select bit and the enable bit. 0 if there is none. */
static inline u32 pxa_code(const struct pxa_core_event_type *type, unsigned int idx)
{
	return type->select_bit[idx] ? BIT(type->select_bit[idx]) | BIT(0) : 0;
}

#endif
