/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MC_PMU_H
#define PXA_MC_PMU_H

#include "counter.h"
#include "events.h"

struct pxa_mc {
	struct pmu pmu;
	const struct pxa_mc_event_type *types;
	unsigned long used_mask;
	struct pxa_mc_counters counters;
};

void pxa_mc_pmu_init(struct pxa_mc *mc, const struct pxa_mc_event_type *types);

#endif
