/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Code that the two PMUs, pxa_core and pxa_mc, share.
 *
 * The counters need no lock, because there is one CPU and the perf core calls a PMU with
 * interrupts disabled.
 */
#ifndef PXA_COMMON_H
#define PXA_COMMON_H

#include <linux/bits.h>
#include <linux/interrupt.h>
#include <linux/types.h>

struct attribute;
struct device;
struct perf_event;
struct platform_device;
struct pmu;

/* placement.c */

/* The core and the memory controller each have four counters. A set of counters is a bit mask. */
#define PXA_NR_COUNTERS		4
#define PXA_ALL_COUNTERS	GENMASK(PXA_NR_COUNTERS - 1, 0)
/* Kirkwood's L2 cache has two more counters, which belong to the core's PMU. */
#define PXA_MAX_COUNTERS	(PXA_NR_COUNTERS + 2)

/* The number of events that can share one counter. */
#define PXA_MAX_SHARERS		8

/**
 * struct pxa_constraint - which counters an event can use
 * @key: identifies what is counted, and is even and not 0. Events with the same key can share a
 *	counter.
 * @allowed: the mask of counters that can count the event
 */
struct pxa_constraint {
	unsigned long key;
	u8 allowed;
};

/**
 * struct pxa_slot - the events that are placed on one counter
 * @constraint: the constraint that they share. It stays after the last one is removed, so that
 *	they find their counter again when their task is next scheduled in.
 * @users: the number of events
 */
struct pxa_slot {
	struct pxa_constraint constraint;
	u8 users;
};

static inline bool pxa_slot_accepts(const struct pxa_slot *slot, unsigned long key)
{
	return slot->constraint.key == key && slot->users < PXA_MAX_SHARERS;
}

int pxa_place_event(struct pxa_slot *slots[PXA_MAX_COUNTERS],
		    const struct pxa_constraint *constraint);

/* pmu.c */
int pxa_pmu_claim(struct device *dev, struct pmu *pmu);
int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name);
int pxa_check_features(struct perf_event *event);
int pxa_check_group(struct perf_event *event,
		    struct pxa_constraint (*get_constraint)(struct perf_event *));

/* log.c */
bool pxa_is_generic(const struct perf_event *event);
bool pxa_caller_is_privileged(void);
bool pxa_may_log(bool privileged);
__printf(3, 4) int pxa_refuse(struct perf_event *event, int error, const char *format, ...);

/* sysfs.c */
enum pxa_sysfs_dir { PXA_DIR_TOP, PXA_DIR_FORMAT, PXA_DIR_EVENTS, PXA_DIR_CAPS, PXA_NR_DIRS };

struct pxa_attrs *pxa_attrs_create(struct device *dev);
__printf(5, 6)
void pxa_attrs_add_string(struct pxa_attrs *attrs, enum pxa_sysfs_dir dir, const char *name,
			  const char *suffix, const char *format, ...);
void pxa_attrs_add(struct pxa_attrs *attrs, enum pxa_sysfs_dir dir, struct attribute *attr);
void pxa_attrs_add_format(struct pxa_attrs *attrs, const char *name, u64 mask);
const struct attribute_group **pxa_attrs_groups(struct pxa_attrs *attrs);

/* irq.c */

/**
 * struct pxa_irq_line - an overflow interrupt that may be missing, dead or another device's
 * @dev: the PMU's device, for log messages
 * @irq: the interrupt's number
 * @nr_spurious: the number of consecutive interrupts that had no overflow
 * @usable: the interrupt is requested and has shown no fault so far
 */
struct pxa_irq_line {
	struct device *dev;
	int irq;
	unsigned int nr_spurious;
	bool usable;
};

int pxa_irq_request(struct platform_device *pdev, struct pxa_irq_line *line,
		    irq_handler_t handler);
void pxa_irq_set_unusable(struct pxa_irq_line *line, const char *why);
irqreturn_t pxa_irq_spurious(struct pxa_irq_line *line);

/*
 * An interrupt that was pending during suspend is replayed on resume and looks spurious. Reset the
 * count, so that many suspends do not disable a working line.
 */
static inline void pxa_irq_resume(struct pxa_irq_line *line)
{
	line->nr_spurious = 0;
}

static inline irqreturn_t pxa_irq_handled(struct pxa_irq_line *line)
{
	line->nr_spurious = 0;
	return IRQ_HANDLED;
}

#endif
