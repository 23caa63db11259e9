// SPDX-License-Identifier: GPL-2.0
/* Handing a sampler's count and samples to perf. */
#include <linux/sched/clock.h>

#include "../module/overflow.h"
#include "output.h"
#include "throttle.h"

/* Books the events up to the counter's last read. */
void pxa_sampler_update(struct pxa_core_event *state)
{
	u64 events = pxa_take_delta(state);

	pxa_pace_note_events(&state->family->pace, events);
	/* With :u or :k the counter has both modes in it, so only kept samples count. */
	if (!pxa_excludes_a_mode(state->event))
		local64_add(events, &state->event->count);
	if (!pxa_counters.interrupts)
		state->family->backlog.events += events;
}

void pxa_sample_write(struct pxa_core_event *state, u64 weight, struct pt_regs *regs)
{
	/* On the stack, most kernels would zero all of it for each sample. */
	static struct perf_sample_data data;
	struct perf_event *event = state->event;

	if (pxa_excludes_a_mode(event)) {
		if (pxa_excludes(event, !user_mode(regs)))
			return;
		local64_add(weight, &event->count);
	} else if (event->attr.sample_type & PERF_SAMPLE_READ) {
		pxa_sampler_update(state);
	}

	perf_sample_data_init(&data, 0, weight);
	if (pxa_overflow(event, &data, regs))
		event->pmu->stop(event, 0);
}

/* Reading the clock and dividing are dear, so only the last sample of a batch does. */
void pxa_sample_write_and_review(struct pxa_core_event *state, u64 weight, struct pt_regs *regs)
{
	struct pxa_family *family = state->family;
	u64 before = local_clock(), written;
	u32 review_ns;

	pxa_sample_write(state, weight, regs);
	written = local_clock();
	pxa_pace_update_clock(&family->pace, written);
	pxa_sampler_update(state);
	pxa_throttle_review(state);
	review_ns = local_clock() - written;
	pxa_throttle_note_cost(&family->load, written - before + review_ns / family->pace.batch);
}
