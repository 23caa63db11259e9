/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_MC_COUNTER_H
#define PXA_MC_COUNTER_H

#include <linux/perf_event.h>

#include "../common/irq-line.h"
#include "../common/placement.h"

/* The counters MC0-3. Only counter.c writes here. */
struct pxa_mc_counters {
	void __iomem *base;
	struct perf_event *events[PXA_NR_COUNTERS];	/* those that are started */
	u32 prev_count[PXA_NR_COUNTERS];
	u32 started;
	u32 waiting;		/* started, but standing until the batch ends */
	unsigned int batch_depth;
	bool suspended;
	struct hrtimer timer;
	struct pxa_irq_line line;
};

int pxa_mc_counters_probe(struct platform_device *pdev, struct pxa_mc_counters *mc,
			  void __iomem *base, u8 clock_code);
void pxa_mc_begin_batch(struct pxa_mc_counters *mc);
void pxa_mc_end_batch(struct pxa_mc_counters *mc);
void pxa_mc_counter_start(struct pxa_mc_counters *mc, struct perf_event *event);
void pxa_mc_counter_stop(struct pxa_mc_counters *mc, struct perf_event *event);
void pxa_mc_event_update(struct pxa_mc_counters *mc, struct perf_event *event);
void pxa_mc_counters_suspend(struct pxa_mc_counters *mc);
void pxa_mc_counters_resume(struct pxa_mc_counters *mc);

#endif
