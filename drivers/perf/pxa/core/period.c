// SPDX-License-Identifier: GPL-2.0
/*
 * When a sample is due, and what it weighs.
 *
 * The events are cut into intervals. One event of each is sampled at random, and weighs the
 * whole interval. So every event has its fair chance however long the intervals are, and the
 * law for their length can be crude. At each sample,
 *
 *	log2(length) += (gap - time since the last sample) / horizon
 *
 * where gap is the time wanted between samples, and only running time counts. Summed up:
 *
 *	samples = time / gap + (horizon / gap) * the change in log2(length)
 *
 * The horizon grows with the event's age, so a new event finds its period in a few samples,
 * and an old one keeps it through bursts and lulls. The perf core's own law is no use here:
 * a module's samples bypass it.
 *
 * Lengths are counted in fixed periods, so a fixed period is the law's lower bound. It wants
 * no gap at all, and stays at that bound unless the throttle imposes a least gap on everybody.
 * Each interrupt runs up a debt of CPU_PARTS times what it took, which time pays off, and
 *
 *	least gap = a bare interrupt's time * 2^(debt / DEBT_TO_DOUBLE)
 */
#include <linux/math64.h>
#include <linux/prandom.h>
#include <linux/random.h>
#include <linux/sched/clock.h>

#include "core.h"

#define LOG_SHIFT		24
#define LOG_ONE			BIT(LOG_SHIFT)
#define MAX_LOG			((63 - LOG_SHIFT) << LOG_SHIFT)

#define AGE_PER_HORIZON		4
#define MAX_HORIZON_NS		(64 * NSEC_PER_MSEC)
#define MAX_HORIZON_GAPS	256
#define LULL_GAPS		16

/* Sampling may take a quarter. With the caches to refill, a sample costs 2.5 times what we time. */
#define CPU_PARTS		10
#define COST_SAMPLES		16
#define TIME_ONE_IN		16
#define DEBT_TO_DOUBLE		BIT(22)		/* 4 ms */
#define MAX_DEBT		(16 * DEBT_TO_DOUBLE)

/* The data that a sample touches starts here. Aligned, it all needs one TLB entry. */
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

static u32 bare_interrupt_ns(void)
{
	return pxa_counters.interrupts ? pxa_timing.overflow_ns : pxa_timing.timer_ns;
}

/* @factor * 2^@log, with a straight line from each power to the next. */
static u64 times_exp2(u32 factor, u32 log)
{
	return (u64)factor * (LOG_ONE + log % LOG_ONE) << (log / LOG_ONE) >> LOG_SHIFT;
}

/*
 * A handler calls this last, with the time at which it began. It cannot time the way in and out,
 * so the figure from the probe stands in.
 *
 * A PXA chip takes 1,000 cycles to read its clock. So while there is no debt, most interrupts are
 * charged the mean cost and not timed.
 */
void pxa_throttle_charge(u64 start_ns)
{
	u32 ns = pxa_timing.mean_cost_ns;

	if (pxa_timing.debt_paid_ns > start_ns || start_ns % TIME_ONE_IN == 0) {
		ns = local_clock() - start_ns + bare_interrupt_ns();
		pxa_timing.mean_cost_ns += (s32)(ns - pxa_timing.mean_cost_ns) / COST_SAMPLES;
	}
	pxa_timing.debt_paid_ns = max(pxa_timing.debt_paid_ns, start_ns) + (u64)CPU_PARTS * ns;
}

static noinline u32 throttled_gap_ns(u64 now)
{
	u32 debt = min_t(u64, pxa_timing.debt_paid_ns - now, MAX_DEBT);

	pxa_timing.debt_paid_ns = now + debt;
	return min_t(u64, times_exp2(bare_interrupt_ns(), debt * (LOG_ONE / DEBT_TO_DOUBLE)),
		     NSEC_PER_SEC);
}

/* The time that the throttle demands between any event's samples. Usually that is none. */
static u32 least_gap_ns(u64 now)
{
	if (likely(pxa_timing.debt_paid_ns <= now + DEBT_TO_DOUBLE))
		return 0;
	return throttled_gap_ns(now);
}

void pxa_set_gap(struct pxa_sampler *sampler, u64 now)
{
	sampler->gap_ns = max(sampler->asked_ns, least_gap_ns(now));
}

static void follow_law(struct pxa_sampler *sampler, bool sampled, u64 now)
{
	u32 ns = now - sampler->stamp_ns, gap, horizon;
	s64 step;

	sampler->stamp_ns = now;
	sampler->lull_ns += ns;
	pxa_set_gap(sampler, now);
	gap = sampler->gap_ns;
	if (!gap) {
		sampler->log_periods = 0;
		return;
	}
	sampler->age_ns += min_t(u32, ns, AGE_PER_HORIZON * MAX_HORIZON_NS - sampler->age_ns);
	horizon = min_t(u64, sampler->age_ns / AGE_PER_HORIZON, (u64)MAX_HORIZON_GAPS * gap);

	/* ARMv5 cannot divide, so the horizon is rounded up to a power of two. */
	step = ((s64)(sampled ? gap : 0) - ns) * (s64)LOG_ONE >> fls(max(horizon, gap));
	sampler->log_periods = clamp_t(s64, sampler->log_periods + step, 0, MAX_LOG);
}

/* The sample falls at the end of one of the interval's periods. */
static void begin_interval(struct pxa_sampler *sampler)
{
	sampler->lull_ns = 0;
	sampler->periods = 1;
	sampler->rest = 0;
	sampler->left = sampler->min_period;
	if (sampler->log_periods >= LOG_ONE) {
		sampler->periods = times_exp2(1, sampler->log_periods);
		sampler->rest = pxa_random_below(sampler->periods) * sampler->min_period;
		sampler->left = sampler->periods * sampler->min_period - sampler->rest;
	}
}

/*
 * Starts afresh, with @guess for the number of periods in a gap. Under the throttle the first
 * interval is long enough for an event at every cycle. Otherwise a program that restarts its event
 * again and again would escape the throttle, and run up a debt that starves all the others.
 */
void pxa_period_first(struct pxa_sampler *sampler, u64 guess)
{
	u64 now = pxa_now();

	pxa_set_gap(sampler, now);
	guess = max(guess, div64_u64(pxa_ns_to_cycles(least_gap_ns(now)), sampler->min_period));
	sampler->age_ns = 0;
	sampler->log_periods = ilog2(guess | 1) << LOG_SHIFT;
	begin_interval(sampler);
}

/**
 * pxa_period_pass_time() - follow the law while no sample comes
 * @sampler: its "left" is up to date
 * @guessed: the length is still little more than a guess, so a lull starts afresh from its events
 *
 * When events have become rare, a long interval might never end, so a lull gives it up. No wait
 * that a late draw can cause may count as one, or the intervals drawn late would lose their events.
 *
 * Return: whether a new interval has begun.
 */
bool pxa_period_pass_time(struct pxa_sampler *sampler, bool guessed)
{
	s64 events;

	follow_law(sampler, false, pxa_now());
	if (sampler->periods == 1 || sampler->left <= 0 ||
	    sampler->lull_ns < (u64)LULL_GAPS * sampler->gap_ns)
		return false;

	if (guessed) {
		events = sampler->periods - sampler->rest - sampler->left;
		pxa_period_first(sampler, max(events, 0LL) / LULL_GAPS);
	} else {
		begin_interval(sampler);
	}
	return true;
}

/**
 * pxa_period_next() - move on from a sample that is due
 * @sampler: its "left" becomes the events until the next sample, which is never due yet
 * @late: the events since the sample was due
 * @now: local_clock()
 *
 * Return: the number of periods that the sample stands for.
 */
u64 pxa_period_next(struct pxa_sampler *sampler, u64 late, u64 now)
{
	u64 periods = sampler->periods, beyond = late - sampler->rest;

	/* Periods that ended before the interrupt came would all have this address. */
	if (unlikely(late >= sampler->rest + sampler->min_period))
		periods += div64_u64_rem(beyond, sampler->min_period, &beyond);

	follow_law(sampler, true, now);
	begin_interval(sampler);
	sampler->left -= beyond;
	return periods;
}
