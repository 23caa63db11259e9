/* SPDX-License-Identifier: GPL-2.0 */
/* pxa_mc: the counters MC0-3 of the PXA168's memory controller. */
#ifndef PXA_MC_H
#define PXA_MC_H

#include <linux/bitfield.h>
#include <linux/perf_event.h>
#include <linux/platform_device.h>

#include "chips.h"
#include "common/common.h"

/* The offsets are from Marvell's profiler; most of the bits are from related chips. */
#define MC_SDRAM_CONTROL_4	0x1a0
#define   MC_BUS_WIDTH		GENMASK(1, 0)	/* 0 is 16 bits, 1 is 32 */
#define   MC_BURST_LOG2		GENMASK(24, 22)

#define MC_CONTROL_0		0xf00		/* sets of counters; writing 1 acts */
#define   MC_START		GENMASK(3, 0)
#define   MC_STOP		GENMASK(7, 4)
#define   MC_IRQ_ON		GENMASK(11, 8)
#define   MC_IRQ_OFF		GENMASK(15, 12)

#define MC_CONTROL_1		0xf10
#define   MC_COUNT_PAST_OVERFLOW BIT(4)

#define MC_STATUS		0xf20
#define   MC_OVERFLOWS		GENMASK(19, 16)

#define MC_SELECT		0xf40
#define   MC_SELECT_COUNTER	GENMASK(1, 0)
#define   MC_SELECT_EVENT	GENMASK(8, 4)
#define   MC_SELECT_STORE	BIT(31)		/* without it, only picks what MC_COUNT shows */

#define MC_COUNT		0xf50

/* events.c */
struct pxa_mc_event_type {
	const char *name;
	const char *as_bytes;		/* a second name, scaled by the burst size */
	u8 code;
};

/* A table of types starts with the clock, and ends with an entry that has no name. */
extern const struct pxa_mc_event_type pxa168_mc_events[];

/* counter.c, which alone writes this */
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

/* pmu.c */
struct pxa_mc {
	struct pmu pmu;
	const struct pxa_mc_event_type *types;
	unsigned long used_mask;
	struct pxa_mc_counters counters;
};

void pxa_mc_pmu_init(struct pxa_mc *mc, const struct pxa_mc_event_type *types);

/* sysfs.c */
const struct attribute_group **pxa_mc_sysfs(struct device *dev, const struct pxa_chip *chip,
					    unsigned int burst_bytes);

/* device.c */
extern struct platform_driver pxa_mc_driver;

#endif
