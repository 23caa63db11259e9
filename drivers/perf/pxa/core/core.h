/* SPDX-License-Identifier: GPL-2.0 */
/*
 * pxa_core: the PMU for the core's four counters, PMN0-3, and for the two of Kirkwood's L2 cache.
 *
 * This header has a section for each file. A file calls only those whose sections come before its
 * own.
 */
#ifndef PXA_CORE_H
#define PXA_CORE_H

#include <linux/kref.h>
#include <linux/perf_event.h>
#include <linux/platform_device.h>

#include "chips.h"
#include "common/common.h"

/* regs.c */

/*
 * The L2 counters are numbered after the core's. They cannot be stopped, and either of them can
 * count any L2 event.
 */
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

/**
 * struct pxa_core_event_type - one hardware event, from a line of events.def
 * @name: its name in sysfs
 * @arm_alias: the name that Arm's PMUs have for the same event, or NULL
 * @select_bit: the bit that selects it in each counter's control register, or 0 if that counter
 *	cannot count it
 * @only: the mask of the kinds of core that have it, or 0 if all do
 * @disputed: the mask of counters for which the sources give different codes. These are used only
 *	if an event asks for them.
 * @snapshot: the register holds the latest value, and not a total
 * @high_rate: on a busy CPU, the event occurs up to once per cycle
 */
struct pxa_core_event_type {
	const char *name;
	const char *arm_alias;
	u8 select_bit[PXA_MAX_COUNTERS];
	u8 only;
	u8 disputed;
	bool snapshot;
	bool high_rate;
};

extern const struct pxa_core_event_type pxa_event_types[];

/* The cycles event, which has the same code on every kind of core. */
#define pxa_cycles	(&pxa_event_types[0])

#define pxa_for_each_event_type(type, core) \
	for ((type) = NULL; ((type) = pxa_next_event_type(type, core));)

const struct pxa_core_event_type *pxa_next_event_type(const struct pxa_core_event_type *type,
						      enum pxa_core_kind core);
const struct pxa_core_event_type *pxa_generic_event_type(enum pxa_core_kind core, u32 perf_type,
							 u64 config);
u8 pxa_counters_with_code(const struct pxa_core_event_type *type, u32 code);

/*
 * Return the code that selects @type on counter @idx, or 0 if there is none. A code, as Marvell
 * lists it, is the select bit together with the enable bit.
 */
static inline u32 pxa_code(const struct pxa_core_event_type *type, unsigned int idx)
{
	return type->select_bit[idx] ? BIT(type->select_bit[idx]) | BIT(0) : 0;
}

/* counter.c */

/**
 * struct pxa_evtsel - an event selection: what a counter is programmed to count
 * @constraint: the counters that may be used
 * @type: the hardware event
 */
struct pxa_evtsel {
	struct pxa_constraint constraint;
	const struct pxa_core_event_type *type;
};

/**
 * struct pxa_alarm - the point at which an event's next sample is due
 * @node: the entry in the counter's list of alarms
 * @due: the counter's total at that point
 */
struct pxa_alarm {
	struct list_head node;
	u64 due;
};

/**
 * struct pxa_counter - a running total that events share, and the register that now feeds it
 * @slot: the number of events on this counter, and their constraint
 * @idx: the hardware counter. It changes when the events move to make room for another.
 * @armed: the register is set to overflow at an alarm
 * @total: the running total at the last read
 * @offset: the total minus the register's value
 * @alarms: the alarms of the started sampling events and estimates
 * @evtsel: what the counter counts
 */
struct pxa_counter {
	struct pxa_slot slot;
	u8 idx;
	bool armed;
	u64 total;
	u64 offset;
	struct list_head alarms;
	struct pxa_evtsel evtsel;
};

/**
 * struct pxa_counters - the state of all the counters, which only counter.c changes
 * @pause_depth: the nesting depth of pxa_counters_pause()
 * @used_mask: the hardware counters that have an event
 * @pause_has_time: pxa_now() has read the clock during this pause
 * @pause_time: the time that it read
 * @control: the value of each control register while its counter runs
 * @suspended: the registers may hold anything, and must not be read
 * @has_overflow_regs: see &struct pxa_chip
 * @interrupts: samples come from the overflow interrupt, and not from the timer
 * @slots: for each hardware counter, the slot of the &struct pxa_counter that it feeds
 * @all: the storage for the counters, in no particular order
 */
struct pxa_counters {
	unsigned int pause_depth;
	u32 used_mask;
	bool pause_has_time;
	u64 pause_time;
	u32 control[PXA_MAX_COUNTERS];
	bool suspended;
	bool has_overflow_regs;
	bool interrupts;
	struct pxa_slot *slots[PXA_MAX_COUNTERS];
	struct pxa_counter all[PXA_MAX_COUNTERS];
};

/* There is one instance, because the counters are part of the CPU and there is one CPU. */
extern struct pxa_counters pxa_counters;

void pxa_counters_init(bool has_overflow_regs);
void pxa_counters_reset(void);
void pxa_counters_pause(void);
void pxa_counters_unpause(void);
void pxa_counters_set_interrupts(bool on);
void pxa_counters_suspend(void);
void pxa_counters_resume(void);
u64 pxa_now(void);
struct pxa_counter *pxa_counter_find(const struct pxa_evtsel *evtsel);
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

/* Bring the counter's total up to date. @running says that the counter may not be paused. */
static inline void pxa_counter_read(struct pxa_counter *counter, bool running)
{
	if (likely(!pxa_counters.suspended))
		counter->total = counter->offset + pmn_read_count(counter->idx, running);
}

/* Return the register's value at the last read. */
static inline u64 pxa_counter_value(const struct pxa_counter *counter)
{
	return counter->total - counter->offset;
}

/* The state of each event */

/**
 * enum pxa_event_kind - how the driver handles an event
 * @PXA_KIND_COUNT: a plain counting event
 * @PXA_KIND_SNAPSHOT: a counting event that reports its register's latest value; see snapshot.c
 * @PXA_KIND_SAMPLING: a sampling event
 * @PXA_KIND_ESTIMATE: a counting event that excludes a mode, and is estimated; see sample.c
 */
enum pxa_event_kind {
	PXA_KIND_COUNT,
	PXA_KIND_SNAPSHOT,
	PXA_KIND_SAMPLING,
	PXA_KIND_ESTIMATE,
};

/**
 * struct pxa_core_event - the driver's state for an event, in event->pmu_private
 * @counter: the counter that the event is on, or was last on
 * @kind: how the event is handled
 * @evtsel: what it counts
 * @prev_total: the counter's total when the event's count was last updated
 * @event: the perf event
 * @alarm: the next sample of a started sampling event or estimate
 * @snapshot_node: the entry of a started snapshot event in the list of those
 * @sampler: the period of a sampling event or estimate, and otherwise NULL
 * @user_fraction: the fraction of one user-mode event that an estimate carries to its next update
 */
struct pxa_core_event {
	struct pxa_counter *counter;
	enum pxa_event_kind kind;
	struct pxa_evtsel evtsel;
	u64 prev_total;
	struct perf_event *event;
	union {
		struct pxa_alarm alarm;
		struct list_head snapshot_node;
	};
	struct pxa_sampler *sampler;
	u32 user_fraction;
};

/* Iterate over the events that have an alarm on @counter. */
#define pxa_for_each_alarm(state, counter) \
	list_for_each_entry(state, &(counter)->alarms, alarm.node)

static inline bool pxa_excludes_a_mode(const struct perf_event *event)
{
	return event->attr.exclude_user || event->attr.exclude_kernel;
}

/*
 * Return true if an overflow notifies a program, which then expects that a whole period has
 * passed.
 */
static inline bool pxa_sends_signal(struct perf_event *event)
{
	return atomic_read(&event->event_limit) || (event->parent ?: event)->fasync ||
	       event->attr.sigtrap;
}

/* Return the counter's increments from the previous call up to its last read. */
static inline u64 pxa_consume_delta(struct pxa_core_event *state)
{
	u64 prev = state->prev_total;

	state->prev_total = state->counter->total;
	return state->prev_total - prev;
}

/* snapshot.c */
void pxa_snapshot_start(struct pxa_core_event *state);
void pxa_snapshot_update(struct pxa_core_event *state);
void pxa_snapshot_stop(struct pxa_core_event *state);

/* period.c */

/**
 * struct pxa_sampler - the sample period of an event and of the events that inherit from it
 * @min_period: the fixed period that was requested, or 1 for a frequency or an estimate
 * @periods: the length of the current interval, in multiples of @min_period
 * @after_sample: the number of events in the interval that come after its sample
 * @period_left: the number of events until the sample. While an event runs, its alarm has the
 *	current value.
 * @first_offset: the number of events by which the first period was shortened
 * @interval_age_ns: the running time since the interval began
 * @requested_gap_ns: the time wanted between samples, or 0 for a fixed period
 * @gap_ns: @requested_gap_ns, or the throttle's minimum gap if that is longer
 * @log_periods: log2 of the next interval's length, in fixed point
 * @age_ns: the running time for which the period has been adjusted, up to a limit
 * @stamp_ns: local_clock() at the last adjustment. Its low 32 bits are enough, because the period
 *	is adjusted about once per tick.
 * @user_share: an estimate's running mean of the share of samples in user mode, in fixed point
 * @share_samples: the number of samples in that mean
 * @throttle_logged: the log already says that this sampler was throttled
 * @privileged: a privileged user opened the event, which selects the rate limit for the log
 * @last_expiry: the sequence number of the last timer expiry that handled this sampler
 * @interval_ns: the length of the timer's current interval, or 0 before the first
 * @credit_ns: the time that the timer has credited towards that interval
 * @users: the events that share this sampler
 * @node: an estimate's entry in the list through which other estimates find it
 * @type: the hardware event
 * @opener: the process that opened the event
 * @target: the process that is measured, or 0 for the whole system
 *
 * The events can share one countdown because there is one CPU, so their tasks never run at the
 * same time. period.c explains intervals and gaps.
 */
struct pxa_sampler {
	u64 min_period;
	u64 periods;
	u64 after_sample;
	s64 period_left;
	u64 first_offset;
	u64 interval_age_ns;
	u32 requested_gap_ns;
	u32 gap_ns;
	s32 log_periods;
	u32 age_ns;
	u32 stamp_ns;
	s32 user_share;
	u8 share_samples;
	bool throttle_logged, privileged;

	/* Sampling from the timer measures intervals in time, and not in events. */
	u32 last_expiry;
	u64 interval_ns;
	u64 credit_ns;

	struct kref users;
	struct list_head node;
	const struct pxa_core_event_type *type;
	pid_t opener, target;
};

#define PXA_CLOCK_SHIFT	20

/**
 * struct pxa_timing - the core's clock rate, and what sampling costs
 * @cycles_per_ns: the clock rate, with PXA_CLOCK_SHIFT bits of fraction. It is measured at probe,
 *	and follows cpufreq.
 * @overflow_ns: the cost of an overflow interrupt whose handler does nothing, measured at probe
 * @timer_ns: the same for a timer interrupt
 * @mean_cost_ns: the running mean of the cost of a sampling interrupt, including its handler
 * @budget_end_ns: the local_clock() time up to which the CPU budget is used; see period.c
 */
struct pxa_timing {
	u32 cycles_per_ns;
	u32 overflow_ns, timer_ns;
	u32 mean_cost_ns;
	u64 budget_end_ns;
};

extern struct pxa_timing pxa_timing;

static inline u32 pxa_ns_to_cycles(u32 ns)
{
	return (u64)ns * pxa_timing.cycles_per_ns >> PXA_CLOCK_SHIFT;
}

u64 pxa_random_below(u64 limit);
void pxa_period_init(void);
void pxa_throttle_charge(u64 start_ns);
u32 pxa_update_gap(struct pxa_sampler *sampler, u64 now);
void pxa_period_first(struct pxa_sampler *sampler, u64 guess);
bool pxa_period_update(struct pxa_sampler *sampler, bool guessed);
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

/**
 * struct pxa_core - the core's PMU
 * @pmu: the PMU as registered with the perf core
 * @kind: the kind of core, as found by the self-tests
 */
struct pxa_core {
	struct pmu pmu;
	enum pxa_core_kind kind;
};

void pxa_core_pmu_init(struct pxa_core *core, enum pxa_core_kind kind);

/* selftest.c */
u64 pxa_selftest_stop(int idx);
bool pxa_selftest_counters(void);
bool pxa_selftest_event_codes(struct device *dev);
bool pxa_selftest_l2(struct device *dev);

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
