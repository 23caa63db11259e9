// SPDX-License-Identifier: GPL-2.0
/*
 * Periods in frequency mode. The perf core's estimate is no use here: a module's
 * samples bypass it, it starts at 1, and it goes by a count that for :u and :k
 * leaves out the samples we drop. Each sample weighs all the events since the last.
 */
#include <linux/math64.h>
#include <linux/sched/clock.h>

#include "period.h"

#define MAX_PERIOD	BIT_ULL(56)
/* Each sample moves the period this fraction of the way to the newest estimate. */
#define SMOOTHING	8

u32 pxa_frequency_interval_ns(const struct pxa_core_event *state)
{
	return (u32)NSEC_PER_SEC / (u32)state->event->attr.sample_freq;
}

/* The period that would have been right since the last sample. */
static u64 estimate(const struct pxa_core_event *state)
{
	u64 period = mul_u64_u64_div_u64(state->unsampled, pxa_frequency_interval_ns(state),
					 state->running_ns ?: 1);

	return clamp(period, 1ULL, MAX_PERIOD);
}

void pxa_frequency_update(struct pxa_core_event *state)
{
	u64 now = local_clock();

	state->running_ns += now - state->stamp_ns;
	state->stamp_ns = now;
}

void pxa_period_start(struct pxa_core_event *state)
{
	struct hw_perf_event *hw = &state->event->hw;

	if (pxa_by_frequency(state)) {
		state->stamp_ns = local_clock();
		/* The core restarts us every tick: the chance to notice that events got rare. */
		if (state->running_ns > 2ULL * pxa_frequency_interval_ns(state)) {
			state->period = state->unsampled + 1;
			state->period_found = false;
		}
	} else if (!local64_read(&hw->period_left)) {
		/* That is how PERF_EVENT_IOC_PERIOD asks for a fresh start. */
		local64_set(&hw->period_left, hw->sample_period);
		state->unsampled = 0;
	}
}

static bool due_by_timer(struct pxa_core_event *state)
{
	u64 interval = pxa_frequency_interval_ns(state);

	if (state->running_ns < interval)
		return false;
	state->running_ns = min(state->running_ns - interval, interval);
	return true;
}

static bool due_by_overflow(struct pxa_core_event *state)
{
	if (state->unsampled < state->period)
		return false;

	if (state->period_found) {
		state->period += estimate(state) / SMOOTHING - state->period / SMOOTHING;
	} else if (state->running_ns >= pxa_frequency_interval_ns(state) / 2) {
		state->period = estimate(state);
		state->period_found = true;
	} else {
		/* Feel for the rate without sampling, or there is a burst at the start. */
		state->period = 2 * state->unsampled;
		return false;
	}
	state->running_ns = 0;
	return true;
}

u64 pxa_frequency_take(struct pxa_core_event *state)
{
	u64 weight = state->unsampled;

	if (!weight || !(pxa_core.line.usable ? due_by_overflow(state) : due_by_timer(state)))
		return 0;
	state->unsampled = 0;
	return weight;
}
