/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_EVENTS_H
#define PXA_CORE_EVENTS_H

#include <linux/device.h>

#include "../chips.h"
#include "../common/placement.h"

struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u8 select_bit[PXA_NR_COUNTERS];	/* 0 where the counter lacks the event */
	u8 only;			/* the kinds of core that have it; 0 for all */
	u8 disputed;			/* counters for which the sources' codes differ */
	bool gauge;			/* holds the latest value, not a total */
	bool follows_clock;		/* a busy CPU has about one each nanosecond */
};

extern const struct pxa_core_event_type * const pxa_cycles;

#define pxa_for_each_event_type(type, core) \
	for ((type) = NULL; ((type) = pxa_next_event_type(type, core));)

const struct pxa_core_event_type *pxa_next_event_type(const struct pxa_core_event_type *type,
						      enum pxa_core_kind core);
const struct pxa_core_event_type *pxa_generic_event_type(enum pxa_core_kind core, u32 perf_type,
							 u64 config);
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);

/* A code, as Marvell lists it, is the select bit and the enable bit. 0 if there is none. */
static inline u32 pxa_code(const struct pxa_core_event_type *type, unsigned int idx)
{
	return type->select_bit[idx] ? BIT(type->select_bit[idx]) | BIT(0) : 0;
}

#endif
