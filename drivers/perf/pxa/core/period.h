/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CORE_PERIOD_H
#define PXA_CORE_PERIOD_H

#include "state.h"

void pxa_random_init(void);
u64 pxa_random_below(u64 limit);

void pxa_period_init(struct pxa_core_event *state);
void pxa_period_restart(struct pxa_core_event *state);
void pxa_period_start(struct pxa_core_event *state);
void pxa_period_stop(struct pxa_core_event *state);
u64 pxa_period_take_paced(struct pxa_core_event *state);
u64 pxa_period_length(const struct pxa_core_event *state);

u32 pxa_asked_gap_ns(const struct perf_event *event);
void pxa_pace_start_clock(struct pxa_pace *pace);
void pxa_pace_update_clock(struct pxa_pace *pace, u64 now);
void pxa_pace_review(struct pxa_core_event *state, u32 gap_ns, unsigned int samplers);

/* Whether the driver chooses the period. */
static inline bool pxa_is_paced(const struct pxa_core_event *state)
{
	return state->event->attr.freq || state->family->pace.lengthened;
}

static inline bool pxa_carries_weight(const struct perf_event *event)
{
	return event->attr.sample_type & PERF_SAMPLE_PERIOD;
}

/* Moves the alarm on from the sample that is due, and returns that sample's weight. */
static __always_inline u64 pxa_period_take(struct pxa_core_event *state)
{
	if (pxa_is_paced(state) || unlikely(state->after_due) ||
	    unlikely(state->weight != state->event->hw.sample_period))
		return pxa_period_take_paced(state);
	state->alarm.due += state->weight;
	return state->weight;
}

/* Counts a sample. True if it ends a batch, so that a review is due. */
static __always_inline bool pxa_pace_note_sample(struct pxa_pace *pace)
{
	return !--pace->batch_left;
}

static inline void pxa_pace_note_events(struct pxa_pace *pace, u64 events)
{
	pace->history_events += events;
}

#endif
