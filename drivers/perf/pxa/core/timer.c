// SPDX-License-Identifier: GPL-2.0
/*
 * Sampling without the overflow interrupt. This works like perf's cpu-clock, but at random
 * moments.
 *
 * Time is cut into slots, and one hrtimer expires at a random moment in each, so that no loop can
 * keep step with it. Each expiry credits the slot's whole length to the events that are running.
 * When an event's credit reaches the length of its interval, it gets a sample, whose weight is
 * that length times the core's clock rate. A slot is as long as the shortest interval, so usually
 * every expiry takes a sample.
 *
 * The timer stops when an expiry finds no event, so a task switch need not cancel it. An expiry
 * that falls due during a switch is delivered after it, and samples the incoming task.
 */
#include <linux/math64.h>
#include <linux/sched/clock.h>

#include "core.h"
#include "module/compat.h"

/*
 * The shortest interval, in multiples of a timer interrupt's cost. If the timer were always due,
 * its interrupt would never return.
 */
#define MIN_INTERVAL		8
/*
 * Longer periods are cut to this one, which lasts for years, so that their length in nanoseconds
 * fits in 64 bits.
 */
#define MAX_PERIOD		BIT_ULL(56)
#define POLLS_PER_PERIOD	8
/* The value of slot_ns while no event needs the timer. */
#define STOPPED			U32_MAX

static struct hrtimer timer;
static ktime_t slot_start;
static u32 slot_ns = STOPPED, previous_slot_ns;
static u32 expiries;

/* Make the interval the smallest whole number of fixed periods that is longer than the gap. */
static noinline void round_up_to_periods(struct pxa_sampler *sampler)
{
	u64 period = min(sampler->min_period, MAX_PERIOD);

	sampler->periods = div64_u64(sampler->periods, period) + 1;
	sampler->interval_ns = mul_u64_u32_div(sampler->periods * period, BIT(PXA_CLOCK_SHIFT),
					       pxa_timing.cycles_per_ns);
}

static void begin_interval(struct pxa_sampler *sampler, u64 now)
{
	pxa_update_gap(sampler, now);
	sampler->gap_ns = max(sampler->gap_ns, MIN_INTERVAL * pxa_timing.timer_ns);
	sampler->interval_ns = sampler->gap_ns;
	sampler->periods = pxa_ns_to_cycles(sampler->gap_ns);
	if (sampler->min_period > 1)
		round_up_to_periods(sampler);
}

/*
 * An event with a fixed period must not send its signal before that period has really ended. So
 * the timer polls the counter of such an event, and does not estimate its cycles from the time.
 */
static __always_inline bool is_polled(struct pxa_core_event *state)
{
	return unlikely(state->sampler->min_period > 1) && pxa_sends_signal(state->event);
}

static u32 wanted_slot_ns(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	u64 ns = sampler->interval_ns;

	if (is_polled(state))
		ns = max_t(u64, ns / POLLS_PER_PERIOD, sampler->gap_ns);
	return min_t(u64, ns, NSEC_PER_SEC);
}

/*
 * After a long slot, the credit can cover further intervals. Take them off the credit, and return
 * their periods, which are added to the weight of the one sample.
 */
static noinline u64 consume_extra_intervals(struct pxa_sampler *sampler)
{
	u64 intervals = div64_u64(sampler->credit_ns, sampler->interval_ns);

	sampler->credit_ns -= intervals * sampler->interval_ns;
	return intervals * sampler->periods;
}

static void credit_slot(struct pxa_core_event *state, u64 ns, u64 now)
{
	struct pxa_sampler *sampler = state->sampler;
	u64 periods = sampler->periods;

	sampler->credit_ns += ns;
	if (sampler->credit_ns < sampler->interval_ns)
		return;
	sampler->credit_ns -= sampler->interval_ns;
	if (unlikely(sampler->credit_ns >= sampler->interval_ns))
		periods += consume_extra_intervals(sampler);
	pxa_sampling_take_timed(state, periods, now);
	begin_interval(sampler, now);
}

/*
 * Return the time that this expiry stands for. A slot is far too long for an event only if the
 * event started while the expiry was overdue, and so could not cut the slot short. Credit it with
 * just that delay, or one of its samples could weigh a whole second of another event's slot.
 */
static u64 credit_for(struct pxa_core_event *state, ktime_t time, ktime_t slot_end)
{
	if (unlikely(slot_ns / 2 > wanted_slot_ns(state)))
		return time - hrtimer_get_expires(&timer);
	return slot_end - slot_start;
}

/*
 * Return an event whose sampler this expiry has not handled yet. Each search starts at the head of
 * the list, because a sample can stop a whole group and so remove any of its entries.
 */
static struct pxa_core_event *next_event(struct pxa_counter *counter)
{
	struct pxa_core_event *state;

	pxa_for_each_alarm(state, counter) {
		if (state->sampler->last_expiry != expiries) {
			state->sampler->last_expiry = expiries;
			return state;
		}
	}
	return NULL;
}

static enum hrtimer_restart pxa_timer_expired(struct hrtimer *unused)
{
	/*
	 * Do not sample the idle task, because it is unknown whether cycles count while the CPU
	 * waits. A softirq that runs in the idle task is real work, and is sampled.
	 */
	bool idle = is_idle_task(current) && !in_serving_softirq();
	ktime_t time = ktime_get();
	/*
	 * A late expiry lengthens its slot. Without high-resolution timers, every expiry is late.
	 */
	ktime_t slot_end = max(time, slot_start + slot_ns);
	struct pxa_core_event *state;
	struct pxa_counter *counter;
	u64 now = local_clock();
	u32 next_ns = STOPPED;

	expiries++;
	pxa_for_each_used_counter(counter) {
		while ((state = next_event(counter))) {
			if (unlikely(is_polled(state))) {
				pxa_sampling_poll(state, now);
				begin_interval(state->sampler, now);
			} else if (!idle && !pxa_counters.suspended) {
				credit_slot(state, credit_for(state, time, slot_end), now);
			}
			next_ns = min(next_ns, wanted_slot_ns(state));
		}
	}
	pxa_throttle_charge(now);

	previous_slot_ns = slot_ns;
	/* If the slot is far too long for a new event, end it now, as pxa_timer_start() does. */
	slot_start = slot_ns / 2 > next_ns ? time : slot_end;
	slot_ns = next_ns;
	if (next_ns == STOPPED)
		return HRTIMER_NORESTART;
	/*
	 * Leave time for this interrupt to end. The hrtimer core reports a hang if a timer keeps
	 * falling due again before then.
	 */
	hrtimer_set_expires(&timer, max_t(ktime_t, slot_start + pxa_random_below(slot_ns),
					  time + pxa_timing.mean_cost_ns));
	return HRTIMER_RESTART;
}

/**
 * pxa_timer_start() - make sure that the timer runs, with slots that are short enough for an event
 * @state: an event for which pxa_sampling_start() has been called
 *
 * This runs at each task switch, so it reads no clock if the slots are already short enough.
 */
void pxa_timer_start(struct pxa_core_event *state)
{
	struct pxa_sampler *sampler = state->sampler;
	u32 longest_ns;
	ktime_t time;

	if (unlikely(!sampler->interval_ns)) {
		begin_interval(sampler, pxa_now());
		sampler->credit_ns = pxa_random_below(sampler->interval_ns);
	}
	longest_ns = 2 * wanted_slot_ns(state);
	if (slot_ns <= longest_ns || hrtimer_callback_running(&timer))
		return;

	/*
	 * The timer has stopped, or its slot is far too long for this event. A long slot is cut
	 * short here, whether or not the timer has expired in it. A short slot in which it has
	 * expired must run to its end, or the rest of that slot would have two chances of a
	 * sample.
	 */
	time = ktime_get();
	/* Leave an overdue expiry to the other events. It will cut the slot short itself. */
	if (hrtimer_is_queued(&timer) && hrtimer_get_expires(&timer) <= time)
		return;
	if (slot_start < time || previous_slot_ns > longest_ns)
		slot_start = time;
	slot_ns = longest_ns / 2;
	hrtimer_start(&timer, slot_start + pxa_random_below(slot_ns), HRTIMER_MODE_ABS_HARD);
}

void pxa_timer_init(void)
{
	pxa_timer_setup(&timer, pxa_timer_expired);
}

void pxa_timer_exit(void)
{
	hrtimer_cancel(&timer);
	slot_ns = STOPPED;
}
