/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_EVENTS_H
#define PXA_EVENTS_H

#include "../common/placement.h"

struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u32 code[PXA_NR_COUNTERS];	/* 0 where the counter lacks the event */
	u8 disputed;			/* counters for which the sources' codes differ */
	bool gauge;			/* holds the latest value, not a total */
};

struct pxa_mc_event_type {
	const char *name;
	const char *as_bytes;		/* a second name, scaled by the burst size */
	u8 code;
};

/* Each ends with an entry that has no name. */
extern const struct pxa_core_event_type pxa_core_event_types[];
extern const struct pxa_mc_event_type pxa_mc_event_types[];

u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);
const struct pxa_core_event_type *pxa_generic_event_type(u32 perf_type, u64 config);

#endif
