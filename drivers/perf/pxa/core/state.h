/* SPDX-License-Identifier: GPL-2.0 */
/* What the driver keeps for each event of pxa_core. */
#ifndef PXA_CORE_STATE_H
#define PXA_CORE_STATE_H

#include <linux/perf_event.h>

#include "counter.h"

enum pxa_kind {
	PXA_COUNT,
	PXA_GAUGE,
	PXA_SAMPLER,
	PXA_ESTIMATE,		/* a count of one mode, found by looking at the mode now and then */
};

/* period.c: the period that gives one sample each gap_ns. Times are times on a counter. */
struct pxa_pace {
	u64 period;		/* in sixteenths of an event */
	u32 gap_ns;
	u32 history_ns;
	u64 history_events;
	u64 held_period;	/* its floor, for samples that carry no weight */
	s32 ahead;		/* the samples beyond their schedule, as far as the leeway goes */
	s32 excess;		/* those beyond the leeway too */
	u32 spare_ns;		/* of the schedule, towards the next sample */
	u64 unreviewed_ns;
	u64 stamp_ns;
	u16 batch;		/* the samples from one review to the next */
	u16 batch_left;
	bool lengthened;	/* it replaces a fixed period that is too short */
};

/* throttle.c */
struct pxa_load {
	u32 output_ns;		/* the mean for a sample, its part of a review included */
	u32 demand;		/* the share of the CPU that it would take, unthrottled */
	bool greedy;
	bool logged;
	bool privileged;
};

/* poll.c */
struct pxa_backlog {
	u64 events;		/* those that no sample stands for yet */
	u64 at_last_look;
	u32 waited_ns;
	u8 looks_to_spread;
	bool ran_since_look;	/* without a break */
	bool idle_is_silent;
};

/* estimate.c */
struct pxa_mode_guess {
	u64 events;		/* in both modes */
	s64 left;		/* until the next look, while no copy runs */
	u32 least_overshoot;
	bool in_kernel;
};

/*
 * An event and its inherited copies are a family. With one CPU they run in turn, so together
 * they are one stream of events, and a brief thread gains from what the others have learnt.
 */
struct pxa_family {
	struct pxa_pace pace;
	struct pxa_load load;
	struct pxa_backlog backlog;
	struct pxa_mode_guess guess;
};

/* event->pmu_private */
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

	/* period.c: the next sample lies in a stretch of this many events, and weighs as much. */
	u64 weight;
	u64 after_due;		/* the rest of that stretch */
	s64 left;		/* until the alarm, while stopped */

	struct pxa_family *family;
	struct pxa_family founded;	/* the parent's is the one in use */
};

#define pxa_for_each_alarmed(state, counter) \
	list_for_each_entry(state, &(counter)->alarms, alarm.node)

static inline bool pxa_excludes_a_mode(const struct perf_event *event)
{
	return event->attr.exclude_user || event->attr.exclude_kernel;
}

static inline bool pxa_excludes(const struct perf_event *event, bool in_kernel)
{
	return in_kernel ? event->attr.exclude_kernel : event->attr.exclude_user;
}

/* The events between the last call and the counter's last read. */
static __always_inline u64 pxa_take_delta(struct pxa_core_event *state)
{
	u64 prev = state->prev_total;

	state->prev_total = state->counter->total;
	return state->prev_total - prev;
}

#endif
