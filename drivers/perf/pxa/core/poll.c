// SPDX-License-Identifier: GPL-2.0
/*
 * Sampling without the overflow interrupt. Time is cut into slots, and a timer looks at the
 * counters at a random moment of each, so every moment has the same chance. A look weighs
 * what the family has counted since the last, its brief threads included.
 */
#include <linux/sched/clock.h>
#include <asm/irq_regs.h>

#include "../module/compat.h"
#include "estimate.h"
#include "output.h"
#include "poll.h"

#define LONGEST_SLOT_NS		500000
#define SHORTEST_SLOT_NS	100000

/* Under one event in this many nanoseconds, no clock is running. */
#define SILENCE_NS		3
#define MIN_EVIDENCE_NS		50000
/* Cycles carried over an idle spell: at most this many slots' worth, over this many looks. */
#define MAX_CARRIED_SLOTS	32
#define LOOKS_TO_SPREAD		8

static struct hrtimer poll_timer;
static ktime_t slot_end;
static u32 slot_ns;
static u64 last_look_ns;

static u32 wanted_gap_ns(const struct pxa_core_event *state)
{
	if (state->kind == PXA_ESTIMATE)
		return pxa_estimate_gap_ns(state);
	return state->event->attr.freq ? state->family->pace.gap_ns : LONGEST_SLOT_NS;
}

/* Sets the timer's expiry. False if nothing samples. */
static bool plan_look(void)
{
	struct pxa_core_event *state;
	u32 gap = U32_MAX;
	ktime_t start;

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		pxa_for_each_alarmed(state, pxa_counter_at(idx))
			gap = min(gap, wanted_gap_ns(state));
	if (gap == U32_MAX)
		return false;

	slot_ns = clamp_t(u32, gap, SHORTEST_SLOT_NS, LONGEST_SLOT_NS);
	start = max(slot_end, ktime_get());
	slot_end = ktime_add_ns(start, slot_ns);
	hrtimer_set_expires(&poll_timer, ktime_add_ns(start, pxa_random_below(slot_ns)));
	return true;
}

/*
 * Whether the look found the CPU idle, with the events standing still. Nobody knows if
 * cycles do. So the idle loop is taken for code like any other, until it shows otherwise.
 */
static bool found_silence(struct pxa_backlog *backlog, u64 events, u64 elapsed_ns)
{
	bool unbroken = backlog->ran_since_look;

	backlog->ran_since_look = true;
	if (!is_idle_task(current) || in_serving_softirq())
		return false;
	if (unbroken && elapsed_ns > MIN_EVIDENCE_NS && events * SILENCE_NS < elapsed_ns)
		backlog->idle_is_silent = true;
	return backlog->idle_is_silent;
}

/*
 * The events that must wait for a later look. Work that came before an idle spell is not
 * the idle loop's. But the spell adds the cycles of interrupts, ours among them, and
 * those must not all fall on the code that wakes first, nor pile up without end.
 */
static u64 held_back(struct pxa_core_event *state, bool silence)
{
	struct pxa_backlog *backlog = &state->family->backlog;

	if (!state->signal.type->follows_clock)
		return silence ? backlog->events : 0;
	if (silence) {
		backlog->looks_to_spread = LOOKS_TO_SPREAD;
		return min_t(u64, backlog->events, MAX_CARRIED_SLOTS * slot_ns);
	}
	if (!backlog->looks_to_spread)
		return 0;
	backlog->looks_to_spread--;
	return backlog->events > slot_ns ? backlog->events - backlog->events / 4 : 0;
}

static bool due_by_frequency(struct pxa_family *family)
{
	struct pxa_backlog *backlog = &family->backlog;

	backlog->waited_ns += slot_ns;
	if (backlog->waited_ns < family->pace.gap_ns)
		return false;
	backlog->waited_ns = min(backlog->waited_ns - family->pace.gap_ns, slot_ns);
	return true;
}

static void take_samples(struct pxa_core_event *state, u64 events, struct pt_regs *regs)
{
	struct pxa_backlog *backlog = &state->family->backlog;
	struct perf_event *event = state->event;

	if (event->attr.freq && !due_by_frequency(state->family))
		return;
	/* Samples that carry no weight must stand for a period each. */
	while (!(event->hw.state & PERF_HES_STOPPED)) {
		u64 weight = event->attr.freq ? 1 : pxa_period_length(state);

		if (events < weight)
			break;
		if (event->attr.freq || pxa_carries_weight(event))
			weight = events;
		events -= weight;
		backlog->events -= weight;
		pxa_sample_output(state, weight, regs);
	}
}

static void look_at(struct pxa_core_event *state, struct pt_regs *regs, u64 elapsed_ns)
{
	struct pxa_backlog *backlog = &state->family->backlog;
	u64 total = state->counter->total;
	bool silence = found_silence(backlog, total - backlog->at_last_look, elapsed_ns);

	backlog->at_last_look = total;
	if (state->kind == PXA_SAMPLER) {
		pxa_sampler_update(state);
		take_samples(state, backlog->events - held_back(state, silence), regs);
	} else if (!silence) {
		pxa_estimate_look(state, pxa_interrupted_kernel(regs));
	}
}

static void look_at_counter(struct pxa_counter *counter, struct pt_regs *regs, u64 elapsed_ns)
{
	struct pxa_core_event *state, *alarmed[PXA_MAX_SHARERS];
	int count = 0;

	/* A sample can stop its whole group, and so change the list. */
	pxa_for_each_alarmed(state, counter)
		alarmed[count++] = state;
	if (count)
		pxa_counter_read_paused(counter);
	for (int i = 0; i < count; i++)
		if (!(alarmed[i]->event->hw.state & PERF_HES_STOPPED))
			look_at(alarmed[i], regs, elapsed_ns);
}

/* It lapses when it finds nothing to do, which spares a task switch the cancelling. */
static enum hrtimer_restart poll_counters(struct hrtimer *timer)
{
	struct pt_regs *regs = get_irq_regs();
	u64 elapsed_ns;
	bool again;

	pxa_counters_pause();
	elapsed_ns = local_clock() - last_look_ns;
	if (regs && !pxa_counters.suspended)
		for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
			look_at_counter(pxa_counter_at(idx), regs, elapsed_ns);
	again = plan_look();
	last_look_ns = local_clock();
	pxa_counters_unpause();

	irq_work_run();
	return again ? HRTIMER_RESTART : HRTIMER_NORESTART;
}

void pxa_poll_start(struct pxa_core_event *state)
{
	state->family->backlog.ran_since_look = false;
	if (!hrtimer_active(&poll_timer) && plan_look())
		hrtimer_start_expires(&poll_timer, HRTIMER_MODE_ABS_HARD);
}

/* As far into the period as the event's alarm is. */
void pxa_poll_set_backlog(struct pxa_core_event *state)
{
	state->family->backlog.events = pxa_is_paced(state) ? 0 : state->weight - state->left;
}

void pxa_poll_init(void)
{
	pxa_timer_setup(&poll_timer, poll_counters);
}

void pxa_poll_exit(void)
{
	hrtimer_cancel(&poll_timer);
}
