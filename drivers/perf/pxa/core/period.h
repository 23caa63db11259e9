/* SPDX-License-Identifier: GPL-2.0 */
/* When a sample is due, and how many events it stands for. */
#ifndef PXA_CORE_PERIOD_H
#define PXA_CORE_PERIOD_H

#include "state.h"

u32 pxa_frequency_interval_ns(const struct pxa_core_event *state);
void pxa_frequency_update(struct pxa_core_event *state);
u64 pxa_frequency_take(struct pxa_core_event *state);
void pxa_period_start(struct pxa_core_event *state);

static inline bool pxa_by_frequency(const struct pxa_core_event *state)
{
	return state->event->attr.freq;
}

/* The events until the next sample. One that is overdue comes with the next event. */
static inline u64 pxa_period_left(const struct pxa_core_event *state)
{
	u64 period = pxa_by_frequency(state) ? state->period : state->event->hw.sample_period;

	return state->unsampled < period ? period - state->unsampled : 1;
}

static inline void pxa_period_add(struct pxa_core_event *state, u64 events)
{
	state->unsampled += events;
	if (pxa_by_frequency(state))
		pxa_frequency_update(state);
	else if (unlikely(pxa_core.throttled))
		/* A backlog would all be charged to one address. */
		state->unsampled = min(state->unsampled, state->event->hw.sample_period);
}

/* The weight of the sample that is due now, or 0 if none is. */
static inline u64 pxa_period_take(struct pxa_core_event *state)
{
	struct perf_event *event = state->event;
	u64 weight = event->hw.sample_period;

	if (pxa_by_frequency(state))
		return pxa_frequency_take(state);
	if (state->unsampled < weight)
		return 0;
	/* The timer finds many periods at once. If samples carry a weight, one will do. */
	if (unlikely(!pxa_core.line.usable) && event->attr.sample_type & PERF_SAMPLE_PERIOD)
		weight = state->unsampled;
	state->unsampled -= weight;
	return weight;
}

#endif
