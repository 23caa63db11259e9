// SPDX-License-Identifier: GPL-2.0
/*
 * Sampling without the overflow interrupt. Time is cut into slots, and a timer looks at a
 * random moment of each. A sampler then counts down time and not events, so a look samples
 * whatever runs, however new the thread, and weighs the cycles of the time that it stands for.
 * An interrupt that pauses the counters, as a look does, puts off the next slot by as much.
 *
 * With the interrupt, the timer only lets time pass for the events that the perf core does not
 * restart at each tick: those with no frequency.
 *
 * Either way it lapses when it finds nothing to do, which spares a task switch the cancelling.
 */
#include <linux/math64.h>
#include <linux/sched/clock.h>
#include <asm/irq_regs.h>

#include "core.h"
#include "module/compat.h"

/* In bare interrupts. A timer that was always due at once would never return. */
#define SHORTEST_SLOT		8
#define LONGEST_PERIOD		BIT_ULL(56)

static struct hrtimer timer;
static ktime_t slot_start, slot_end, paused_at;
static u32 slot_delay_ns, next_delay_ns;
static u32 looks;

static void begin_interval(struct pxa_sampler *sampler, u64 now)
{
	u64 period = min(sampler->min_period, LONGEST_PERIOD);

	pxa_set_gap(sampler, now);
	sampler->gap_ns = max(sampler->gap_ns, SHORTEST_SLOT * pxa_timing.timer_ns);
	/* The delays are part of the gap, or samples would come less often than asked. */
	sampler->interval_ns = sampler->gap_ns - min(sampler->delays_ns, sampler->gap_ns / 2);
	sampler->delays_ns = 0;
	sampler->periods = pxa_ns_to_cycles(sampler->interval_ns);
	if (period > 1) {
		sampler->periods = div64_u64(sampler->periods, period) + 1;
		sampler->interval_ns = mul_u64_u32_div(sampler->periods * period,
						       BIT(PXA_CLOCK_SHIFT),
						       pxa_timing.cycles_per_ns);
	}
	sampler->left_ns += sampler->interval_ns;
}

static u32 wanted_slot_ns(const struct pxa_sampler *sampler)
{
	return min_t(u64, sampler->interval_ns, NSEC_PER_SEC);
}

static void plan_look(ktime_t start, u32 ns, ktime_t soonest)
{
	slot_start = start;
	slot_end = ktime_add_ns(start, ns);
	hrtimer_set_expires(&timer, max_t(ktime_t, start + pxa_random_below(ns), soonest));
}

static void count_down(struct pxa_core_event *state, u32 ns, u64 now)
{
	struct pxa_sampler *sampler = state->sampler;
	u64 periods = sampler->periods, missed;

	if (state->signal.type == pxa_cycles) {
		pxa_counter_read(state->counter, false);
		pxa_clock_end_stretch(state);
		pxa_clock_begin_stretch(state);
	} else if (state->kind == PXA_SAMPLER) {
		/* It was opened while the interrupt still worked, and only counts from now on. */
		return;
	}
	if (!ns)
		return;

	sampler->delays_ns += slot_delay_ns;
	sampler->left_ns -= ns;
	if (sampler->left_ns > 0)
		return;
	if (unlikely(-sampler->left_ns >= sampler->interval_ns)) {
		missed = div64_u64(-sampler->left_ns, sampler->interval_ns);
		sampler->left_ns += missed * sampler->interval_ns;
		periods += missed * periods;
	}
	pxa_sampling_take(state, periods, get_irq_regs());
	begin_interval(sampler, now);
}

/* Events can share a sampler, and a sample can stop its whole group, so it searches afresh. */
static struct pxa_core_event *next_to_count_down(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_for_each_alarmed(state, counter) {
		if (state->sampler->looks != looks) {
			state->sampler->looks = looks;
			return state;
		}
	}
	return NULL;
}

/* Returns whether another look is wanted. */
static bool look(void)
{
	struct pxa_core_event *state;
	struct pxa_counter *counter;
	ktime_t time = ktime_get();
	u32 ns, cost_ns, next_ns = U32_MAX;
	u64 now = local_clock();

	pxa_clock_pause(time);
	/* A late look stands for the delay too. With no high-resolution timers, all are late. */
	slot_end = max(slot_end, time);
	ns = slot_end - slot_start;
	if (pxa_counters.suspended ||
	    (is_idle_task(current) && !in_serving_softirq() && !pxa_timing.counts_in_idle))
		ns = 0;

	looks++;
	pxa_for_each_used_counter(counter) {
		while ((state = next_to_count_down(counter))) {
			count_down(state, ns, now);
			next_ns = min(next_ns, wanted_slot_ns(state->sampler));
		}
	}

	cost_ns = pxa_throttle_charge(now);
	pxa_clock_unpause(time + cost_ns - pxa_timing.timer_ns);
	slot_delay_ns = next_delay_ns + cost_ns - pxa_timing.timer_ns;
	next_delay_ns = 0;
	/* A timer that is due before its interrupt has ended makes the kernel suspect a hang. */
	if (next_ns != U32_MAX)
		plan_look(slot_end + slot_delay_ns, next_ns, time + cost_ns);
	return next_ns != U32_MAX;
}

/* With this much slack, the tick's interrupt does the work. */
static void plan_review(void)
{
	hrtimer_set_expires_range_ns(&timer, ktime_add_ns(ktime_get(), TICK_NSEC / 2), TICK_NSEC);
}

static noinline bool review(void)
{
	struct pxa_counter *counter;
	bool again = false;

	pxa_for_each_used_counter(counter) {
		if (!list_empty(&counter->alarms)) {
			pxa_sampling_review(counter);
			again = true;
		}
	}
	plan_review();
	return again;
}

static enum hrtimer_restart pxa_timer_expired(struct hrtimer *unused)
{
	bool again;

	pxa_counters_pause();
	again = pxa_counters.interrupts ? review() : look();
	pxa_counters_unpause();
	return again ? HRTIMER_RESTART : HRTIMER_NORESTART;
}

/*
 * A look that falls due in a task switch comes only after it, and finds other events. So when the
 * counters pause, the events that ran get an overdue slot at once. When they go on, the events that
 * will be looked at are spared it.
 */
static void settle_overdue_slot(ktime_t time, int sign)
{
	struct pxa_core_event *state;
	struct pxa_counter *counter;

	if (hrtimer_get_expires(&timer) >= time)
		return;
	looks++;
	pxa_for_each_used_counter(counter)
		while ((state = next_to_count_down(counter)))
			state->sampler->left_ns += sign * (slot_end - slot_start);
}

/* A task switch to or from no events is common, and needs only its other half timed. */
static bool pause_is_timed(void)
{
	return !pxa_counters.pause_depth && (pxa_counters.used_mask || !in_task()) &&
	       hrtimer_is_queued(&timer);
}

void pxa_timer_before_pause(void)
{
	if (!pause_is_timed())
		return;
	paused_at = ktime_get();
	pxa_clock_pause(paused_at);
	if (in_task())
		settle_overdue_slot(paused_at, -1);
}

void pxa_timer_after_pause(void)
{
	ktime_t time;

	if (!pause_is_timed())
		return;
	time = ktime_get();
	pxa_clock_unpause(time);
	if (in_task())
		settle_overdue_slot(time, 1);
	else
		next_delay_ns += time - paused_at;
}

static void start_looking(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;

	pxa_clock_begin_stretch(state);
	if (!sampler->interval_ns) {
		begin_interval(sampler, local_clock());
		sampler->left_ns = 1 + pxa_random_below(sampler->interval_ns);
	}
	if (hrtimer_callback_running(&timer))
		return;
	/* A newcomer need not wait out a slot that is much too long for it. */
	if (slot_end - slot_start > 2 * wanted_slot_ns(sampler))
		slot_end = 0;
	else if (hrtimer_active(&timer))
		return;
	hrtimer_try_to_cancel(&timer);
	/* With no timer to see it, the start of this pause went unnoted. */
	paused_at = ktime_get();
	pxa_clock_unpause(paused_at);
	plan_look(max(slot_end, paused_at), wanted_slot_ns(sampler), 0);
	hrtimer_start_expires(&timer, HRTIMER_MODE_ABS_HARD);
}

/* Call it after pxa_sampling_start(). */
void pxa_timer_start(struct pxa_core_event *state)
{
	if (!pxa_counters.interrupts) {
		start_looking(state);
	} else if (!state->event->attr.freq && !hrtimer_active(&timer)) {
		plan_review();
		hrtimer_start_expires(&timer, HRTIMER_MODE_ABS_HARD);
	}
}

/* For when the interrupt turns out to be useless, perhaps in the middle of a recording. */
void pxa_timer_take_over(void)
{
	struct pxa_core_event *state;
	struct pxa_counter *counter;

	pxa_counters_set_interrupts(false);
	hrtimer_try_to_cancel(&timer);
	pxa_for_each_used_counter(counter) {
		pxa_counter_read(counter, true);
		pxa_for_each_alarmed(state, counter)
			start_looking(state);
	}
}

void pxa_timer_init(void)
{
	pxa_timer_setup(&timer, pxa_timer_expired);
}

void pxa_timer_exit(void)
{
	hrtimer_cancel(&timer);
}
