/* SPDX-License-Identifier: GPL-2.0 */
/* What the two PMUs have in common. */
#ifndef PXA_PMU_H
#define PXA_PMU_H

#include <linux/perf_event.h>
#include <linux/platform_device.h>
#include <linux/pxa_pmu.h>

#include "../module/compat.h"
#include "placement.h"

/*
 * There is one CPU, and perf calls a PMU with interrupts off. That is all the
 * locking that the counters need.
 */

extern struct platform_driver pxa_core_driver, pxa_mc_driver;

/* main.c */
int pxa_check_chip(struct device *dev);

/* pmu.c */
int pxa_claim_block(struct device *dev, struct pmu *pmu);
int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name);
int pxa_check_group(struct perf_event *event, u8 (*counters_for)(struct perf_event *));
int pxa_check_features(struct perf_event *event);

static inline bool pxa_is_generic(const struct perf_event *event)
{
	return event->attr.type == PERF_TYPE_HARDWARE || event->attr.type == PERF_TYPE_HW_CACHE;
}

/*
 * Evaluates to @error, and logs the cause, which an errno cannot carry. Not for
 * generic events: perf learns what a PMU can do by trying those.
 */
#define pxa_refuse(event, error, format, ...) ({					\
	struct perf_event *refused = (event);						\
											\
	if (!pxa_is_generic(refused))							\
		pr_info_ratelimited("%s: config %#llx: " format "\n", refused->pmu->name, \
				    refused->attr.config, ##__VA_ARGS__);		\
	(error);									\
})

/* For a reader of the mmap page. Few events have one, and this runs at every switch. */
static inline void pxa_update_userpage(struct perf_event *event)
{
	if (READ_ONCE(event->rb))
		perf_event_update_userpage(event);
}

#endif
