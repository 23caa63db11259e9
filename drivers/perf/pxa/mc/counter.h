/* SPDX-License-Identifier: GPL-2.0 */
/* The pxa_mc PMU: the memory controller's counters MC0-3. */
#ifndef PXA_MC_H
#define PXA_MC_H

#include "../common/irq-line.h"
#include "../common/pmu.h"

struct pxa_mc {
	void __iomem *base;
	struct perf_event *on[PXA_NR_COUNTERS];
	u32 last[PXA_NR_COUNTERS];	/* each counter's value when last taken */
	u32 started;
	bool suspended;
	struct hrtimer timer;
	struct pxa_irq_line line;
	struct pmu pmu;
};

void pxa_mc_set_callbacks(struct pmu *pmu);
int pxa_mc_init_counters(struct platform_device *pdev, struct pxa_mc *mc);
void pxa_mc_save(struct pxa_mc *mc);
void pxa_mc_restore(struct pxa_mc *mc);

#endif
