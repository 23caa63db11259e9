/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the two PMUs have in common. There is one CPU, and perf calls a PMU with
 * interrupts off. That is all the locking that the counters need.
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

/* Each block has this many. A set of them is a bit mask. */
#define PXA_NR_COUNTERS		4
#define PXA_ALL_COUNTERS	GENMASK(PXA_NR_COUNTERS - 1, 0)
/* Kirkwood's L2 has two more, which are placed with the core's. */
#define PXA_MAX_COUNTERS	(PXA_NR_COUNTERS + 2)

#define PXA_MAX_SHARERS		8

/* What an event wants counted. Events with the same key can share a counter. */
struct pxa_request {
	unsigned long key;	/* even, and not 0 */
	u8 allowed;		/* the counters that can count it */
};

/* The events on one counter. When the last has gone, the request stays for their return. */
struct pxa_slot {
	struct pxa_request request;
	u8 users;
};

static inline bool pxa_slot_takes(const struct pxa_slot *slot, unsigned long key)
{
	return slot->request.key == key && slot->users < PXA_MAX_SHARERS;
}

int pxa_place(struct pxa_slot *slots[PXA_MAX_COUNTERS], const struct pxa_request *request);

/* pmu.c */
int pxa_claim_block(struct device *dev, struct pmu *pmu);
int pxa_pmu_register(struct device *dev, struct pmu *pmu, const char *name);
int pxa_check_features(struct perf_event *event);
int pxa_check_group(struct perf_event *event,
		    struct pxa_request (*request_of)(struct perf_event *));

/* log.c */
bool pxa_is_generic(const struct perf_event *event);
bool pxa_caller_is_privileged(void);
bool pxa_may_log(bool privileged);
__printf(3, 4) int pxa_refuse(struct perf_event *event, int error, const char *format, ...);

/* sysfs.c */
enum pxa_folder { PXA_TOP, PXA_FORMAT, PXA_EVENTS, PXA_CAPS, PXA_NR_FOLDERS };

struct pxa_files *pxa_files_begin(struct device *dev);
__printf(5, 6) void pxa_files_add(struct pxa_files *files, enum pxa_folder folder,
				  const char *name, const char *suffix, const char *format, ...);
void pxa_files_add_attr(struct pxa_files *files, enum pxa_folder folder, struct attribute *attr);
void pxa_files_add_format(struct pxa_files *files, const char *name, u64 mask);
const struct attribute_group **pxa_files_end(struct pxa_files *files);

/* irq-line.c */

/* An interrupt line that may be missing, dead or someone else's. */
struct pxa_irq_line {
	struct device *dev;
	int irq;
	unsigned int strays;	/* in a row */
	bool usable;
};

int pxa_irq_request(struct platform_device *pdev, struct pxa_irq_line *line,
		    irq_handler_t handler);
void pxa_irq_abandon(struct pxa_irq_line *line, const char *why);
irqreturn_t pxa_irq_stray(struct pxa_irq_line *line);

/* What was pending during a sleep is replayed as a stray, and that is no fault of the line. */
static inline void pxa_irq_resume(struct pxa_irq_line *line)
{
	line->strays = 0;
}

static inline irqreturn_t pxa_irq_handled(struct pxa_irq_line *line)
{
	line->strays = 0;
	return IRQ_HANDLED;
}

#endif
