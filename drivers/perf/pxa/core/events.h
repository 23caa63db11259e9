/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_EVENTS_H
#define PXA_CORE_EVENTS_H

#include "../common/placement.h"

struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u32 code[PXA_NR_COUNTERS];	/* 0 where the counter lacks the event */
	u8 disputed;			/* counters for which the sources' codes differ */
	bool gauge;			/* holds the latest value, not a total */
	bool follows_clock;		/* a busy CPU has about one each nanosecond */
};

/* A table of types ends with an entry that has no name. */
extern const struct pxa_core_event_type pxa_mohawk_events[];

const struct pxa_core_event_type *pxa_generic_event_type(const struct pxa_core_event_type *types,
							 u32 perf_type, u64 config);
const struct pxa_core_event_type *pxa_cycles(const struct pxa_core_event_type *types);
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);

#endif
