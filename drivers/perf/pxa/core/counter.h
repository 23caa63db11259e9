/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A counter is a clock, and events are its timers. The counter keeps a running total,
 * whichever register it is in and whatever that was loaded with. A counting event
 * remembers the total at its start; a sampling event sets an alarm.
 *
 * What runs at each task switch is inline here. Only this file and counter.c change
 * pxa_counters, and all but pxa_counter_read() need the counters paused.
 */
#ifndef PXA_CORE_COUNTER_H
#define PXA_CORE_COUNTER_H

#include <linux/list.h>
#include <linux/minmax.h>

#include "events.h"
#include "regs.h"

/* What a counter is set to count. */
struct pxa_signal {
	struct pxa_request request;
	const struct pxa_core_event_type *type;
};

struct pxa_alarm {
	struct list_head node;
	u64 due;		/* a total */
};

struct pxa_counter {
	struct pxa_slot slot;
	u8 idx;
	bool armed;		/* the register was loaded to overflow soon */
	u64 total;		/* as last read */
	u64 offset;		/* the total less the register */
	struct list_head alarms;
	struct pxa_signal signal;
};

struct pxa_counters {
	unsigned int pause_depth;
	u32 used_mask;
	u32 control[PXA_NR_COUNTERS];
	bool suspended;
	bool has_overflow_regs;
	bool interrupts;	/* alarms raise the overflow interrupt */
	struct pxa_slot *slots[PXA_NR_COUNTERS];	/* by register */
	struct pxa_counter all[PXA_NR_COUNTERS];
};

/* The counters are part of the CPU, and there is one CPU. */
extern struct pxa_counters pxa_counters;

void pxa_counters_init(bool has_overflow_regs);
void pxa_counters_reset(void);
void pxa_counters_pause(void);
void pxa_counters_unpause(void);
void pxa_counters_set_interrupts(bool on);
void pxa_counters_suspend(void);
void pxa_counters_resume(void);
struct pxa_counter *pxa_counter_find(const struct pxa_signal *signal);
u64 pxa_counter_read_paused(struct pxa_counter *counter);
void pxa_counter_load(struct pxa_counter *counter, u64 value);
void pxa_counter_arm(struct pxa_counter *counter);

static __always_inline struct pxa_counter *pxa_counter_at(unsigned int idx)
{
	return container_of(pxa_counters.slots[idx], struct pxa_counter, slot);
}

/* While suspended, the register may hold anything. */
static __always_inline u64 __pxa_counter_read(struct pxa_counter *counter, bool running)
{
	if (likely(!pxa_counters.suspended))
		counter->total = counter->offset + pmn_read_count(counter->idx, running);
	return counter->total;
}

static __always_inline u64 pxa_counter_read(struct pxa_counter *counter)
{
	return __pxa_counter_read(counter, true);
}

/* Both leave the total up to date. With no user the counter stood still, so it needs no read. */
static __always_inline void pxa_counter_get(struct pxa_counter *counter)
{
	if (likely(!counter->slot.users++))
		pxa_counters.used_mask |= BIT(counter->idx);
	else
		pxa_counter_read_paused(counter);
}

static __always_inline void pxa_counter_put(struct pxa_counter *counter)
{
	if (likely(!--counter->slot.users))
		pxa_counters.used_mask &= ~BIT(counter->idx);
	__pxa_counter_read(counter, false);
}

/* What the register held at the last read. */
static inline u64 pxa_counter_value(const struct pxa_counter *counter)
{
	return counter->total - counter->offset;
}

/* The events until @alarm is due: 0 or less once it is. */
static inline s64 pxa_alarm_left(const struct pxa_counter *counter, const struct pxa_alarm *alarm)
{
	return alarm->due - counter->total;
}

static __always_inline struct pxa_alarm *pxa_nearest_alarm(struct pxa_counter *counter)
{
	struct pxa_alarm *alarm, *nearest = NULL;

	list_for_each_entry(alarm, &counter->alarms, node)
		if (!nearest || (s64)(alarm->due - nearest->due) < 0)
			nearest = alarm;
	return nearest;
}

/* Loads the register for the nearest alarm, if any. An overdue one comes with the next event. */
static __always_inline void pxa_counter_arm_for(struct pxa_counter *counter,
						const struct pxa_alarm *nearest)
{
	u64 value = nearest ? -max_t(s64, pxa_alarm_left(counter, nearest), 1) : 0;

	counter->armed = nearest;
	/* A task that comes back finds the register as it left it. */
	if (value != pxa_counter_value(counter))
		pxa_counter_load(counter, value);
}

/* These two leave the arming to the caller, which may have more to change. */
static inline void pxa_alarm_add(struct pxa_counter *counter, struct pxa_alarm *alarm)
{
	list_add_tail(&alarm->node, &counter->alarms);
}

static inline void pxa_alarm_del(struct pxa_alarm *alarm)
{
	list_del(&alarm->node);
}

#endif
