/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MC_EVENTS_H
#define PXA_MC_EVENTS_H

#include <linux/types.h>

struct pxa_mc_event_type {
	const char *name;
	const char *as_bytes;		/* a second name, scaled by the burst size */
	u8 code;
};

/* A table of types starts with the clock, and ends with an entry that has no name. */
extern const struct pxa_mc_event_type pxa168_mc_events[];

#endif
