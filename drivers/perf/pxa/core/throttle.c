// SPDX-License-Identifier: GPL-2.0
/*
 * Sharing out the CPU time that sampling may take, which the perf core does not do for
 * a module. The modest samplers get all that they ask for, and the greedy ones split
 * the rest. Each is then paced to its own share, so none takes samples from another.
 */
#include <linux/math64.h>

#include "../common/log.h"
#include "period.h"
#include "throttle.h"

#define WHOLE_CPU	4096
/* With each pace's leeway on top, this stays under the perf core's default, a quarter. */
#define BUDGET_DIVISOR	6
#define BUDGET		(WHOLE_CPU / BUDGET_DIVISOR)
#define MODEST_BUDGET	(BUDGET * 3 / 4)
/* Set aside for each sampler: a crowd also spends time on taking turns, which is not timed. */
#define TURNS_SHARE	(WHOLE_CPU / 1024)
static_assert((PXA_NR_COUNTERS * PXA_MAX_SHARERS + 1) * TURNS_SHARE < BUDGET - MODEST_BUDGET);
/* The perf core's other default: 100,000 samples a second. */
#define MIN_GAP_NS	10000
#define MAX_OUTPUT_NS	NSEC_PER_MSEC

/* The way into an interrupt, to the sample and out again, which a handler cannot time. */
static u32 interrupt_ns = NSEC_PER_USEC;

/* Takes the cost of an interrupt whose handler does nothing. */
void pxa_throttle_set_interrupt_cost(u32 ns)
{
	/* The trial had no alarms to go through. */
	interrupt_ns = ns + ns / 2;
}

void pxa_throttle_init(struct pxa_load *load)
{
	load->privileged = pxa_caller_is_privileged();
}

/* The mean can at most double, so that one sample with cold caches throttles nobody. */
void pxa_throttle_note_cost(struct pxa_load *load, u64 ns)
{
	u32 limit = min_t(u32, 5 * (load->output_ns + interrupt_ns), MAX_OUTPUT_NS);

	load->output_ns = (3 * load->output_ns + (u32)min_t(u64, ns, limit)) / 4;
}

static u32 demand_of(const struct pxa_core_event *state, u32 cost_ns, u32 asked_gap_ns)
{
	const struct pxa_pace *pace = &state->family->pace;
	u64 time = pace->history_ns + pace->unreviewed_ns, samples = 1;

	if (asked_gap_ns)
		time = asked_gap_ns;
	else
		samples = div64_u64(pace->history_events, state->event->hw.sample_period);

	if (samples >= time || samples * cost_ns >= time)
		return WHOLE_CPU;
	return div64_u64(samples * cost_ns * WHOLE_CPU, time);
}

/* The least mean time between this family's samples. Counts the samplers too. */
static u32 allowed_gap_ns(struct pxa_load *load, u32 cost_ns, unsigned int *samplers)
{
	u32 up_to_ours = load->demand, modest = 0, greedy = 1, left;
	struct pxa_core_event *other;

	*samplers = 1;
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pxa_for_each_alarmed(other, pxa_counter_at(idx)) {
			const struct pxa_load *theirs = &other->family->load;

			if (theirs == load || other->kind != PXA_SAMPLER)
				continue;
			++*samplers;
			if (theirs->demand <= load->demand)
				up_to_ours += theirs->demand;
			if (theirs->greedy)
				greedy++;
			else
				modest += theirs->demand;
		}
	}

	load->greedy = up_to_ours > MODEST_BUDGET;
	if (!load->greedy)
		return cost_ns * BUDGET_DIVISOR;
	left = BUDGET - min_t(u32, modest, MODEST_BUDGET) - *samplers * TURNS_SHARE;
	return min_t(u64, NSEC_PER_SEC, div_u64((u64)cost_ns * greedy * WHOLE_CPU, left));
}

/* Sets the pace of an event whose clock and events are up to date. */
void pxa_throttle_review(struct pxa_core_event *state)
{
	struct pxa_family *family = state->family;
	struct pxa_load *load = &family->load;
	u32 asked = pxa_asked_gap_ns(state->event), cost = load->output_ns + interrupt_ns, allowed;
	unsigned int samplers;

	load->demand = demand_of(state, cost, asked);
	allowed = max_t(u32, allowed_gap_ns(load, cost, &samplers), MIN_GAP_NS);
	pxa_pace_review(state, max(asked, allowed), samplers);

	if (load->logged || !(asked ? allowed > asked : family->pace.lengthened))
		return;
	load->logged = true;
	if (pxa_may_log(load->privileged))
		pr_info("%s: sampling throttled; use a longer period\n", state->event->pmu->name);
}
