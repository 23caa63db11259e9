// SPDX-License-Identifier: GPL-2.0
/* The events that set an alarm: starting and stopping them, and serving those that are due. */
#include <linux/irq_work.h>
#include <linux/sched/clock.h>
#include <asm/irq_regs.h>

#include "estimate.h"
#include "output.h"
#include "poll.h"
#include "sample.h"
#include "throttle.h"

/* The core restarts us every tick: the chance to notice that samples have stopped coming. */
#define REVIEW_INTERVAL_NS	(2 * NSEC_PER_MSEC)

void pxa_sampling_init(struct pxa_core_event *state)
{
	bool founder = !state->event->parent;
	unsigned long flags;

	if (state->kind == PXA_ESTIMATE) {
		if (founder)
			pxa_estimate_init(state);
		return;
	}

	/* Its parent may be sampling. */
	local_irq_save(flags);
	pxa_period_init(state);
	local_irq_restore(flags);
	if (founder) {
		pxa_throttle_init(&state->family->load);
		pxa_poll_set_backlog(state);
	}
}

static void start_sampler(struct pxa_core_event *state)
{
	struct hw_perf_event *hwc = &state->event->hw;
	struct pxa_pace *pace = &state->family->pace;

	pxa_pace_start_clock(pace);
	/* That is how PERF_EVENT_IOC_PERIOD asks for a fresh start. */
	if (!state->event->attr.freq && !local64_read(&hwc->period_left)) {
		local64_set(&hwc->period_left, hwc->sample_period);
		pxa_period_restart(state);
		pxa_poll_set_backlog(state);
	}
	if (pxa_is_paced(state) && pace->unreviewed_ns > REVIEW_INTERVAL_NS)
		pxa_throttle_review(state);
	pxa_period_start(state);
}

void pxa_sampling_start(struct pxa_core_event *state)
{
	if (state->kind == PXA_SAMPLER)
		start_sampler(state);
	else
		pxa_estimate_start(state);

	pxa_alarm_add(state->counter, &state->alarm);
	if (pxa_counters.interrupts)
		pxa_counter_arm(state->counter);
	else
		pxa_poll_start(state);
}

void pxa_sampling_update(struct pxa_core_event *state)
{
	if (state->kind == PXA_SAMPLER)
		pxa_sampler_update(state);
	else
		pxa_estimate_update(state);
}

void pxa_sampling_stop(struct pxa_core_event *state)
{
	pxa_sampling_update(state);
	if (state->kind == PXA_SAMPLER) {
		pxa_pace_update_clock(&state->family->pace, local_clock());
		pxa_period_stop(state);
	} else {
		pxa_estimate_stop(state);
	}

	pxa_alarm_del(&state->alarm);
	if (state->counter->slot.users && state->counter->armed)
		pxa_counter_arm(state->counter);
}

/* An interrupt that is replayed after a sleep has no registers. Its samples stay due. */
static __always_inline void serve(struct pxa_counter *counter, struct pt_regs *regs)
{
	struct pxa_alarm *alarm;

	__pxa_counter_read(counter, false);
	/* A sample can stop its whole group, so look at the list afresh each time. */
	while ((alarm = pxa_nearest_alarm(counter)) && regs &&
	       pxa_alarm_left(counter, alarm) <= 0) {
		struct pxa_core_event *state = container_of(alarm, struct pxa_core_event, alarm);

		if (likely(state->kind == PXA_SAMPLER))
			pxa_sample_output(state, pxa_period_take(state), regs);
		else
			pxa_estimate_overflow(state, regs);
	}
	pxa_counter_arm_for(counter, alarm);
}

/* The counters pause, so that samples do not count their own cost and a group reads as one. */
void pxa_sampling_overflow(u32 overflows)
{
	struct pt_regs *regs = get_irq_regs();

	pxa_counters_pause();
	for (int idx = 0; overflows; idx++, overflows >>= 1)
		if (overflows & 1)
			serve(pxa_counter_at(idx), regs);
	pxa_counters_unpause();

	/* Uniprocessor Arm has no irq_work interrupt: wake-ups would wait for the tick. */
	irq_work_run();
}

/* For when the interrupt turns out to be useless, perhaps in the middle of a recording. */
void pxa_sampling_use_timer(void)
{
	struct pxa_core_event *state;

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pxa_for_each_alarmed(state, pxa_counter_at(idx)) {
			pxa_sampling_update(state);
			pxa_poll_start(state);
		}
	}
	pxa_counters_set_interrupts(false);
}
