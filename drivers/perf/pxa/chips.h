/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CHIPS_H
#define PXA_CHIPS_H

#include <linux/bits.h>
#include <linux/types.h>

/* Each kind has its own set of events. The last one joins a Feroceon's. */
enum pxa_core_kind {
	PXA_MOHAWK		= BIT(0),
	PXA_FEROCEON		= BIT(1),
	PXA_OLDER_FEROCEON	= BIT(2),	/* one that fails the trial of its codes */
	PXA_FEROCEON_L2		= BIT(3),	/* if L2's counters pass theirs */
};

struct pxa_chip {
	const char *name;
	u32 cpu_id, cpu_id_mask;
	const char *root_compatibles[2];

	const char *pmu_name;
	enum pxa_core_kind core;
	bool has_overflow_regs;				/* and the one for user access */

	const struct pxa_mc_event_type *mc_events;	/* NULL: it has no such counters */
	const char *mc_identifier;

	/* What the nodes would say, for a device tree that lacks them. */
	const char *intc_compatible;
	u8 core_irq, mc_irq;				/* 0: none */
	phys_addr_t mc_base;
};

const struct pxa_chip *pxa_identify_chip(const char *driver);
bool pxa_root_names(const struct pxa_chip *chip);

#endif
