/* SPDX-License-Identifier: GPL-2.0 */
/* pxa_mc: the counters MC0-3 of the PXA168's memory controller. */
#ifndef PXA_MC_H
#define PXA_MC_H

#include <linux/bitfield.h>
#include <linux/perf_event.h>
#include <linux/platform_device.h>

#include "chips.h"
#include "common/common.h"

/* The offsets are from Marvell's profiler, and most of the bits from drivers for related chips. */
#define MC_SDRAM_CONTROL_4	0x1a0
#define   MC_BUS_WIDTH		GENMASK(1, 0)	/* 0 is 16 bits, 1 is 32 */
#define   MC_BURST_LOG2		GENMASK(24, 22)

#define MC_CONTROL_0		0xf00		/* masks of counters; a 0 bit has no effect */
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
#define   MC_SELECT_STORE	BIT(31)		/* if clear, only MC_SELECT_COUNTER is used */

#define MC_COUNT		0xf50

/* events.c */

/**
 * struct pxa_mc_event_type - one of the memory controller's events
 * @name: its name in sysfs
 * @as_bytes: the name of an alias that perf scales by the burst size, or NULL
 * @code: its value in MC_SELECT_EVENT and in perf_event_attr.config
 */
struct pxa_mc_event_type {
	const char *name;
	const char *as_bytes;
	u8 code;
};

/* A table of event types starts with the clock event, and ends with an entry that has no name. */
extern const struct pxa_mc_event_type pxa168_mc_events[];

/* counter.c */

/**
 * struct pxa_mc_counters - the state of the counters, which only counter.c changes
 * @base: the controller's registers
 * @events: the started event on each counter, or NULL
 * @prev_count: each counter's value at its last read
 * @started_mask: the counters that have a started event
 * @paused_mask: those of @started_mask that are stopped until the batch ends
 * @batch_depth: the nesting depth of pxa_mc_begin_batch()
 * @suspended: the registers may hold anything, and must not be read
 * @timer: polls the counters while any event is started
 * @line: the overflow interrupt
 */
struct pxa_mc_counters {
	void __iomem *base;
	struct perf_event *events[PXA_NR_COUNTERS];
	u32 prev_count[PXA_NR_COUNTERS];
	u32 started_mask;
	u32 paused_mask;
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

/**
 * struct pxa_mc - the memory controller's PMU
 * @pmu: the PMU as registered with the perf core
 * @types: this chip's table of events
 * @used_mask: the counters that have an event, whether it is started or not
 * @counters: the state of the hardware
 */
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
