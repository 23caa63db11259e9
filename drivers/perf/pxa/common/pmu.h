/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the two PMUs have in common. There is one CPU, and perf calls a PMU with
 * interrupts off. That is all the locking that the counters need.
 */
#ifndef PXA_COMMON_PMU_H
#define PXA_COMMON_PMU_H

#include <linux/device.h>
#include <linux/perf_event.h>

#include "placement.h"

int pxa_claim_block(struct device *dev, struct pmu *pmu);
int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name);
int pxa_check_features(struct perf_event *event);
int pxa_check_group(struct perf_event *event,
		    struct pxa_request (*request_of)(struct perf_event *));

/* For a reader of the mmap page. Few events have one, and this runs at every switch. */
static inline void pxa_update_userpage(struct perf_event *event)
{
	if (READ_ONCE(event->rb))
		perf_event_update_userpage(event);
}

#endif
