/* SPDX-License-Identifier: GPL-2.0 */
/*
 * pxa_core: the CPU's counters PMN0-3, and on Kirkwood the two of L2. Each file calls only those
 * that come before it here.
 */
#ifndef PXA_CORE_H
#define PXA_CORE_H

#include <linux/kref.h>
#include <linux/perf_event.h>
#include <linux/platform_device.h>

#include "chips.h"
#include "common/common.h"

/* regs.c */

/* L2's counters are numbered after the PMNs. They never stop, and either takes any event. */
enum { PXA_L2_0 = PXA_NR_COUNTERS, PXA_L2_1 };
#define PXA_L2_COUNTERS	(BIT(PXA_L2_0) | BIT(PXA_L2_1))

void pmn_write_control(unsigned int n, u32 code);
u64 pmn_read_count(unsigned int n, bool running);
void pmn_write_count(unsigned int n, u64 count);
void pmn_write_irq_enable(u32 counters);
u32 pmn_read_overflows(void);
void pmn_clear_overflows(u32 counters);
bool pmn_swap_user_access(bool on);

/* events.c */
struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u8 select_bit[PXA_MAX_COUNTERS];	/* 0 where the counter lacks the event */
	u8 only;			/* the kinds of core that have it; 0 for all */
	u8 disputed;			/* counters for which the sources' codes differ */
	bool gauge;			/* holds the latest value, not a total */
	bool follows_clock;		/* a busy CPU has up to one each cycle */
};

extern const struct pxa_core_event_type pxa_event_types[];

/* Every kind of core has them, under one code. */
#define pxa_cycles	(&pxa_event_types[0])

#define pxa_for_each_event_type(type, core) \
	for ((type) = NULL; ((type) = pxa_next_event_type(type, core));)

const struct pxa_core_event_type *pxa_next_event_type(const struct pxa_core_event_type *type,
						      enum pxa_core_kind core);
const struct pxa_core_event_type *pxa_generic_event_type(enum pxa_core_kind core, u32 perf_type,
							 u64 config);
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);

/* A code, as Marvell lists it, is the select bit and the enable bit. 0 if there is none. */
static inline u32 pxa_code(const struct pxa_core_event_type *type, unsigned int idx)
{
	return type->select_bit[idx] ? BIT(type->select_bit[idx]) | BIT(0) : 0;
}

/* counter.c, which alone writes these */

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
	bool pause_has_time;
	u64 pause_time;		/* for pxa_now() */
	u32 control[PXA_MAX_COUNTERS];
	bool suspended;
	bool has_overflow_regs;
	bool interrupts;	/* alarms raise the overflow interrupt */
	struct pxa_slot *slots[PXA_MAX_COUNTERS];	/* by register */
	struct pxa_counter all[PXA_MAX_COUNTERS];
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
u64 pxa_now(void);
struct pxa_counter *pxa_counter_find(const struct pxa_signal *signal);
void pxa_counter_get(struct pxa_counter *counter);
void pxa_counter_put(struct pxa_counter *counter);
void pxa_counter_arm(struct pxa_counter *counter);

static inline struct pxa_counter *pxa_counter_at(unsigned int idx)
{
	return container_of(pxa_counters.slots[idx], struct pxa_counter, slot);
}

#define pxa_for_each_used_counter(counter)						\
	for (u32 used = pxa_counters.used_mask;						\
	     used && ((counter) = pxa_counter_at(__ffs(used))); used &= used - 1)

/* Brings the total up to date. While suspended, the register may hold anything. */
static inline void pxa_counter_read(struct pxa_counter *counter, bool running)
{
	if (likely(!pxa_counters.suspended))
		counter->total = counter->offset + pmn_read_count(counter->idx, running);
}

/* What the register held at the last read. */
static inline u64 pxa_counter_value(const struct pxa_counter *counter)
{
	return counter->total - counter->offset;
}

/* What the driver keeps for each event: event->pmu_private */

enum pxa_kind {
	PXA_COUNT,
	PXA_GAUGE,
	PXA_SAMPLER,
	PXA_ESTIMATE,		/* a count of one mode, found by looking at the mode now and then */
};

struct pxa_core_event {
	struct pxa_counter *counter;	/* where it is, or was last */
	enum pxa_kind kind;
	struct pxa_signal signal;
	u64 prev_total;
	struct perf_event *event;
	union {
		struct pxa_alarm alarm;
		struct list_head gauge_node;
	};
	struct pxa_sampler *sampler;
	u32 user_fraction;		/* of an event, which an estimate has yet to count */
};

#define pxa_for_each_alarmed(state, counter) \
	list_for_each_entry(state, &(counter)->alarms, alarm.node)

static inline bool pxa_excludes_a_mode(const struct perf_event *event)
{
	return event->attr.exclude_user || event->attr.exclude_kernel;
}

/* Whether an overflow is meant to tell a program that so many events have passed. */
static inline bool pxa_signals_owner(struct perf_event *event)
{
	return atomic_read(&event->event_limit) || (event->parent ?: event)->fasync ||
	       event->attr.sigtrap;
}

/* The events between the last call and the counter's last read. */
static inline u64 pxa_take_delta(struct pxa_core_event *state)
{
	u64 prev = state->prev_total;

	state->prev_total = state->counter->total;
	return state->prev_total - prev;
}

/* gauge.c */
void pxa_gauge_start(struct pxa_core_event *state);
void pxa_gauge_update(struct pxa_core_event *state);
void pxa_gauge_stop(struct pxa_core_event *state);

/* period.c */

/* One countdown for an event and its inherited copies. With one CPU they run in turn. */
struct pxa_sampler {
	u64 min_period;		/* a fixed period as it was asked for, or else 1 */
	u64 periods;		/* the current interval's length, in those */
	u64 rest;		/* its events after the sample */
	s64 left;		/* the events until the sample, while stopped */
	u64 head_start;		/* the events by which the first period was shortened */
	u64 lull_ns;		/* of running time since the interval was drawn */
	u32 asked_ns;		/* between samples; 0 for a fixed period */
	u32 gap_ns;		/* that, or the throttle's least gap */
	s32 log_periods;
	u32 age_ns;		/* of running time */
	u32 stamp_ns;		/* the low bits do: time is let pass about every tick */
	s32 user_share;		/* an estimate's running mean */
	u8 share_samples;
	bool said_throttled, privileged;

	/* The timer counts time instead. */
	u32 last_expiry;	/* the number of the last one that credited this sampler */
	u64 interval_ns;	/* 0 until it has begun */
	u64 credit_ns;

	struct kref users;
	struct list_head node;
	const struct pxa_core_event_type *type;
	pid_t opener, target;
};

#define PXA_CLOCK_SHIFT	20

/* What sampling costs. The first three are measured at probe, and cpufreq updates the clock. */
struct pxa_timing {
	u32 cycles_per_ns;		/* with PXA_CLOCK_SHIFT bits of fraction */
	u32 overflow_ns, timer_ns;	/* an interrupt whose handler does nothing */
	u32 mean_cost_ns;		/* of our interrupts lately, handlers included */
	u64 debt_paid_ns;		/* when time will have paid off the throttle's debt */
};

extern struct pxa_timing pxa_timing;

static inline u32 pxa_ns_to_cycles(u32 ns)
{
	return (u64)ns * pxa_timing.cycles_per_ns >> PXA_CLOCK_SHIFT;
}

u64 pxa_random_below(u64 limit);
void pxa_period_init(void);
void pxa_throttle_charge(u64 start_ns);
void pxa_set_gap(struct pxa_sampler *sampler, u64 now);
void pxa_period_first(struct pxa_sampler *sampler, u64 guess);
bool pxa_period_pass_time(struct pxa_sampler *sampler, bool guessed);
u64 pxa_period_next(struct pxa_sampler *sampler, u64 late, u64 now);

/* sample.c */
void pxa_sampling_restart(struct pxa_core_event *state);
void pxa_sampling_start(struct pxa_core_event *state);
void pxa_sampling_update(struct pxa_core_event *state);
void pxa_sampling_stop(struct pxa_core_event *state);
void pxa_sampling_adjust(struct pxa_counter *counter);
void pxa_sampling_overflow(u32 overflows);
void pxa_sampling_poll(struct pxa_core_event *state, u64 now);
void pxa_sampling_take_timed(struct pxa_core_event *state, u64 periods, u64 now);

/* timer.c */
void pxa_timer_init(void);
void pxa_timer_exit(void);
void pxa_timer_start(struct pxa_core_event *state);

/* tick.c */
void pxa_tick_init(void);
void pxa_tick_exit(void);
void pxa_tick_start(struct pxa_core_event *state);

/* sampler.c */
int pxa_sampler_get(struct pxa_core_event *state);
void pxa_sampler_put(struct pxa_core_event *state);

/* open.c */
int pxa_core_event_open(struct perf_event *event, enum pxa_core_kind core);

/* pmu.c */
struct pxa_core {
	struct pmu pmu;
	enum pxa_core_kind kind;
};

void pxa_core_pmu_init(struct pxa_core *core, enum pxa_core_kind kind);

/* selftest.c */
u64 pxa_selftest_stop(int idx);
bool pxa_all_counters_count(void);
bool pxa_has_newer_codes(struct device *dev);
bool pxa_l2_counters_count(struct device *dev);

/* calibrate.c */
int pxa_calibrate(struct device *dev);

/* interrupt.c */
int pxa_interrupt_probe(struct platform_device *pdev);
void pxa_interrupt_resume(void);

/* sysfs.c */
const struct attribute_group **pxa_core_sysfs(struct device *dev, const char *pmu_name,
					      enum pxa_core_kind core);

/* device.c */
extern struct platform_driver pxa_core_driver;

#endif
