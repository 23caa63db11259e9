// SPDX-License-Identifier: GPL-2.0
/* Measures the core's clock and a timer interrupt's cost at probe, and follows cpufreq. */
#include <linux/cpufreq.h>
#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "core.h"
#include "module/compat.h"

#define CLOCK_INTERVAL_US	500
#define TIMER_DELAY_US		200
#define TIMER_RUNS		8

/*
 * The clock rate as measured at probe, and the frequency that cpufreq gave for that rate. The
 * latter is 0 until cpufreq first changes the clock.
 */
static u32 measured_cycles_per_ns, measured_khz;

/* Always scale from the original measurement, so that rounding errors do not add up. */
static int cpufreq_transition(struct notifier_block *block, unsigned long phase, void *data)
{
	const struct cpufreq_freqs *freqs = data;

	if (phase != CPUFREQ_POSTCHANGE)
		return NOTIFY_DONE;
	measured_khz = measured_khz ?: freqs->old;
	WRITE_ONCE(pxa_timing.cycles_per_ns,
		   cpufreq_scale(measured_cycles_per_ns, measured_khz, freqs->new) ?: 1);
	return NOTIFY_OK;
}

static struct notifier_block cpufreq_notifier = { .notifier_call = cpufreq_transition };

static void unregister_notifier(void *block)
{
	cpufreq_unregister_notifier(block, CPUFREQ_TRANSITION_NOTIFIER);
}

/*
 * Keep interrupts disabled, so that no cpufreq governor changes the clock during the measurement.
 */
static void measure_clock(void)
{
	u64 ns;

	local_irq_disable();
	ns = local_clock();
	pmn_write_control(0, pxa_code(pxa_cycles, 0));
	udelay(CLOCK_INTERVAL_US);
	ns = local_clock() - ns;
	measured_cycles_per_ns = div64_u64(pxa_selftest_stop(0) << PXA_CLOCK_SHIFT, ns ?: 1) ?: 1;
	measured_khz = 0;
	pxa_timing.cycles_per_ns = measured_cycles_per_ns;
	local_irq_enable();
}

static enum hrtimer_restart do_nothing(struct hrtimer *timer)
{
	return HRTIMER_NORESTART;
}

/* Time one timer interrupt, which shows as the longest gap between two readings of the clock. */
static u32 time_timer_interrupt(struct hrtimer *timer)
{
	u64 now, before, deadline, longest = 1;
	bool pending;

	hrtimer_start(timer, TIMER_DELAY_US * NSEC_PER_USEC, HRTIMER_MODE_REL_HARD);
	now = local_clock();
	/* Without high-resolution timers, the timer expires only at the next tick. */
	deadline = now + 2 * TICK_NSEC;
	do {
		pending = hrtimer_active(timer);
		before = now;
		now = local_clock();
		longest = max(longest, now - before);
	} while (pending && now < deadline);
	hrtimer_cancel(timer);
	return min_t(u64, longest, TICK_NSEC);
}

/**
 * pxa_calibrate() - fill in the clock rate and the cost of a timer interrupt in pxa_timing
 * @dev: the PMU's device. The clock rate follows cpufreq until it is unbound.
 *
 * Return: 0, or a negative errno.
 */
int pxa_calibrate(struct device *dev)
{
	static struct hrtimer timer;
	/* Registration fails if cpufreq is disabled. That is harmless: the clock is then fixed. */
	int err = cpufreq_register_notifier(&cpufreq_notifier, CPUFREQ_TRANSITION_NOTIFIER);

	measure_clock();

	/*
	 * Time the timer even if the overflow interrupt turns out to work. The driver may fall
	 * back to the timer later, from an interrupt handler, where it cannot measure anything.
	 */
	pxa_timer_setup(&timer, do_nothing);
	pxa_timing.timer_ns = U32_MAX;
	for (int run = 0; run < TIMER_RUNS; run++)
		pxa_timing.timer_ns = min(pxa_timing.timer_ns, time_timer_interrupt(&timer));

	/*
	 * This is also the better first guess for a sample from the overflow interrupt. On the
	 * emulated PXA168, such a sample costs 7 to 9 us, an empty timer interrupt 9 us, and an
	 * empty overflow interrupt only 2 us.
	 */
	pxa_timing.mean_cost_ns = pxa_timing.timer_ns;

	return err ? 0 : devm_add_action_or_reset(dev, unregister_notifier, &cpufreq_notifier);
}
