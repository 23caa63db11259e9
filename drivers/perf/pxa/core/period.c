// SPDX-License-Identifier: GPL-2.0
/*
 * Adjusting the sample period, and throttling.
 *
 * The stream of hardware events is cut into intervals. One event in each interval is sampled at
 * random, and the sample's weight is the interval's length. Every event thus has the same expected
 * weight however long the intervals are, so a crude rule for their length does not bias a profile.
 * At each sample,
 *
 *	log2(length) += (gap - time since the last sample) / horizon
 *
 * where the gap is the time wanted between samples, the horizon is the time constant of this
 * feedback loop, and only the time for which the event runs is counted. Summed over a run:
 *
 *	samples = time / gap + (horizon / gap) * the change in log2(length)
 *
 * The horizon grows with the event's age, so a new event finds its period within a few samples,
 * and an old one keeps it through bursts and idle gaps. The perf core's perf_adjust_period()
 * cannot be used, because a module cannot call perf_event_overflow().
 *
 * An interval's length is a multiple of the sampler's min_period. For an event with a fixed
 * period, that is the period, and the gap is 0. Its intervals therefore stay one period long,
 * unless the throttle imposes a minimum gap on all events.
 *
 * The throttle gives sampling a CPU budget of 1 / BUDGET_DIVISOR of the time. Each interrupt uses
 * up the budget for BUDGET_DIVISOR times its own duration. The overrun is how far into the future
 * the budget is used up. Once that exceeds DOUBLING_NS,
 *
 *	minimum gap = the cost of an empty interrupt * 2^(overrun / DOUBLING_NS)
 */
#include <linux/math64.h>
#include <linux/prandom.h>
#include <linux/random.h>
#include <linux/sched/clock.h>

#include "core.h"

/* Logarithms are in fixed point, with LOG_SHIFT bits of fraction. */
#define LOG_SHIFT		24
#define LOG_ONE			BIT(LOG_SHIFT)
#define MAX_LOG			((63 - LOG_SHIFT) << LOG_SHIFT)

#define AGE_PER_HORIZON		4
#define MAX_HORIZON_NS		(64 * NSEC_PER_MSEC)
#define MAX_HORIZON_GAPS	256
/* An interval is abandoned if its sample has not come after this many gaps. */
#define TIMEOUT_GAPS		16

/*
 * Sampling may take a quarter of the CPU. Refilling the caches afterwards makes a sample cost 2.5
 * times what the handler can measure, so the measured time is limited to a tenth.
 */
#define BUDGET_DIVISOR		10
#define COST_SAMPLES		16
#define MEASURE_ONE_IN		16
#define DOUBLING_NS		BIT(22)		/* 4 ms */
#define MAX_OVERRUN_NS		(16 * DOUBLING_NS)

/*
 * The link order puts the other data that a sample touches after this variable. The alignment
 * keeps it all in one page, so that it needs one TLB entry.
 */
struct pxa_timing pxa_timing __aligned(1024);

static struct rnd_state random_state;

void pxa_period_init(void)
{
	prandom_seed_state(&random_state, get_random_u64());
}

u64 pxa_random_below(u64 limit)
{
	return mul_u64_u32_shr(limit, prandom_u32_state(&random_state), 32);
}

static u32 irq_overhead_ns(void)
{
	return pxa_counters.interrupts ? pxa_timing.overflow_ns : pxa_timing.timer_ns;
}

/* Return @factor * 2^@log, interpolating linearly between whole powers of two. */
static u64 mul_exp2(u32 factor, u32 log)
{
	return (u64)factor * (LOG_ONE + log % LOG_ONE) << (log / LOG_ONE) >> LOG_SHIFT;
}

/**
 * pxa_throttle_charge() - charge a sampling interrupt to the CPU budget
 * @start_ns: local_clock() at the start of the handler
 *
 * Call this at the end of the handler. The interrupt's entry and exit cannot be timed from there,
 * so their cost as measured at probe is added.
 *
 * Reading the clock takes a PXA chip 1,000 cycles. So while sampling is within its budget, only
 * one interrupt in MEASURE_ONE_IN is timed, and the others are charged the mean cost.
 */
void pxa_throttle_charge(u64 start_ns)
{
	u32 ns = pxa_timing.mean_cost_ns;

	if (pxa_timing.budget_end_ns > start_ns || start_ns % MEASURE_ONE_IN == 0) {
		ns = local_clock() - start_ns + irq_overhead_ns();
		pxa_timing.mean_cost_ns += (s32)(ns - pxa_timing.mean_cost_ns) / COST_SAMPLES;
	}
	pxa_timing.budget_end_ns = max(pxa_timing.budget_end_ns, start_ns) +
				   (u64)BUDGET_DIVISOR * ns;
}

static noinline u32 overrun_gap_ns(u64 now)
{
	u32 overrun = min_t(u64, pxa_timing.budget_end_ns - now, MAX_OVERRUN_NS);

	pxa_timing.budget_end_ns = now + overrun;
	return min_t(u64, mul_exp2(irq_overhead_ns(), overrun * (LOG_ONE / DOUBLING_NS)),
		     NSEC_PER_SEC);
}

/* Return the minimum gap that the throttle imposes on every event. It is usually 0. */
static u32 throttle_gap_ns(u64 now)
{
	if (likely(pxa_timing.budget_end_ns <= now + DOUBLING_NS))
		return 0;
	return overrun_gap_ns(now);
}

/* Set the sampler's gap, and return the throttle's minimum gap. */
u32 pxa_update_gap(struct pxa_sampler *sampler, u64 now)
{
	u32 min_gap = throttle_gap_ns(now);

	sampler->gap_ns = max(sampler->requested_gap_ns, min_gap);
	return min_gap;
}

/* Apply the rule at the top of this file. If no sample was taken, only the time is accounted. */
static void adjust_period(struct pxa_sampler *sampler, bool sampled, u64 now)
{
	u32 ns = now - sampler->stamp_ns, gap, horizon;
	s64 step;

	sampler->stamp_ns = now;
	sampler->interval_age_ns += ns;
	pxa_update_gap(sampler, now);
	gap = sampler->gap_ns;
	if (!gap) {
		/*
		 * A fixed period is back at its own length. Give it a new event's horizon, or it
		 * would grow too slowly at the next burst, and the throttle would slow every event.
		 */
		sampler->age_ns = 0;
		sampler->log_periods = 0;
		return;
	}
	sampler->age_ns += min_t(u32, ns, AGE_PER_HORIZON * MAX_HORIZON_NS - sampler->age_ns);
	horizon = min_t(u64, sampler->age_ns / AGE_PER_HORIZON, (u64)MAX_HORIZON_GAPS * gap);

	/* ARMv5 has no divide instruction, so round the horizon up to a power of two. */
	step = ((s64)(sampled ? gap : 0) - ns) * (s64)LOG_ONE >> fls(max(horizon, gap));
	sampler->log_periods = clamp_t(s64, sampler->log_periods + step, 0, MAX_LOG);
}

/* Begin an interval, and put its sample at the end of one of its periods, chosen at random. */
static void begin_interval(struct pxa_sampler *sampler)
{
	sampler->interval_age_ns = 0;
	sampler->periods = 1;
	sampler->after_sample = 0;
	sampler->period_left = sampler->min_period;
	if (sampler->log_periods >= LOG_ONE) {
		sampler->periods = mul_exp2(1, sampler->log_periods);
		sampler->after_sample = pxa_random_below(sampler->periods) * sampler->min_period;
		sampler->period_left = sampler->periods * sampler->min_period -
				       sampler->after_sample;
	}
}

/**
 * pxa_period_first() - forget a sampler's history, and begin its first interval
 * @sampler: the sampler
 * @guess: the expected number of periods in one gap
 *
 * While sampling is throttled, the first interval lasts for the minimum gap even if an event
 * occurs at every cycle. Otherwise a program could escape the throttle by restarting its event
 * again and again, and use up the CPU budget of all the others.
 */
void pxa_period_first(struct pxa_sampler *sampler, u64 guess)
{
	u32 min_gap = pxa_update_gap(sampler, pxa_now());

	if (unlikely(min_gap))
		guess = max(guess, div64_u64(pxa_ns_to_cycles(min_gap), sampler->min_period));
	sampler->age_ns = 0;
	sampler->log_periods = ilog2(guess | 1) << LOG_SHIFT;
	begin_interval(sampler);
}

/**
 * pxa_period_update() - adjust the period for time that has passed without a sample
 * @sampler: the sampler, whose period_left must be up to date
 * @guessed: the interval's length is still little more than the first guess. If the interval is
 *	abandoned, a new guess is made from the number of events that it had.
 *
 * If events have become rare, a long interval might never end, so it is abandoned after
 * TIMEOUT_GAPS gaps. That must be longer than any wait for a sample that merely lies late in its
 * interval, or such intervals would be abandoned too, and their events would be missing from the
 * profile.
 *
 * Return: true if a new interval has begun.
 */
bool pxa_period_update(struct pxa_sampler *sampler, bool guessed)
{
	s64 events;

	adjust_period(sampler, false, pxa_now());
	if (sampler->periods == 1 || sampler->period_left <= 0 ||
	    sampler->interval_age_ns < (u64)TIMEOUT_GAPS * sampler->gap_ns)
		return false;

	if (guessed) {
		events = sampler->periods - sampler->after_sample - sampler->period_left;
		pxa_period_first(sampler, max(events, 0LL) / TIMEOUT_GAPS);
	} else {
		begin_interval(sampler);
	}
	return true;
}

/**
 * pxa_period_next() - end the interval whose sample is due, and begin the next
 * @sampler: the sampler. Its period_left becomes the number of events until the next sample, which
 *	is always positive.
 * @late: the number of events since the sample was due
 * @now: local_clock()
 *
 * Return: the sample's weight, in multiples of the sampler's min_period.
 */
u64 pxa_period_next(struct pxa_sampler *sampler, u64 late, u64 now)
{
	u64 periods = sampler->periods, beyond = late - sampler->after_sample;

	/*
	 * If further periods ended before the interrupt was handled, their samples would all have
	 * the same address. Add them to this sample's weight instead.
	 */
	if (unlikely(late >= sampler->after_sample + sampler->min_period))
		periods += div64_u64_rem(beyond, sampler->min_period, &beyond);

	adjust_period(sampler, true, now);
	begin_interval(sampler);
	sampler->period_left -= beyond;
	return periods;
}
