// SPDX-License-Identifier: GPL-2.0
/* The core's overflow interrupt, which is used only if it passes a self-test at probe. */
#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "core.h"

#define TEST_RUNS		4
#define OVERFLOWS_PER_RUN	16
#define OVERFLOW_TIMEOUT_US	1000

static struct pxa_irq_line line;
static bool test_overflowed;

/* The interrupt can become unusable while events are sampling. Move those to the timer. */
static void fall_back_to_timer(void)
{
	struct pxa_core_event *state;
	struct pxa_counter *counter;

	pxa_counters_set_interrupts(false);
	pxa_for_each_used_counter(counter)
		pxa_for_each_alarm(state, counter)
			pxa_timer_start(state);
}

static irqreturn_t handle_spurious(void)
{
	pxa_irq_spurious(&line);
	if (!line.usable && pxa_counters.interrupts)
		fall_back_to_timer();
	return IRQ_NONE;
}

static irqreturn_t handle_overflow(int irq, void *unused)
{
	u32 overflows = pmn_read_overflows() & PXA_ALL_COUNTERS;

	if (unlikely(!overflows))
		return handle_spurious();

	pmn_clear_overflows(overflows);
	if (likely(pxa_counters.interrupts))
		pxa_sampling_overflow(overflows);
	else if (!READ_ONCE(test_overflowed))
		WRITE_ONCE(test_overflowed, true);
	else
		/*
		 * A second interrupt for one test overflow means that the flag did not clear.
		 * Count it as spurious, or the probe would never get out of this handler.
		 */
		return handle_spurious();
	return pxa_irq_handled(&line);
}

/*
 * Overflow counter 0, and return whether its interrupt arrived. The wait does not read the clock,
 * because on a PXA chip that takes about as long as the interrupt that is being timed.
 */
static bool trigger_test_overflow(void)
{
	WRITE_ONCE(test_overflowed, false);
	pmn_write_count(0, U64_MAX);
	pmn_write_control(0, pxa_code(pxa_cycles, 0));
	for (int us = 0; us < OVERFLOW_TIMEOUT_US && !READ_ONCE(test_overflowed); us++)
		udelay(1);
	pmn_write_control(0, 0);
	return READ_ONCE(test_overflowed);
}

/*
 * Test the interrupt and measure its cost. The clock is too coarse to time a single interrupt, so
 * time several runs of them, and use the fastest run, which was disturbed least.
 */
static bool selftest_interrupt(void)
{
	u64 fastest = U64_MAX;

	pmn_write_irq_enable(BIT(0));
	for (int run = 0; run < TEST_RUNS; run++) {
		u64 start = local_clock();

		for (int i = 0; i < OVERFLOWS_PER_RUN; i++)
			if (!trigger_test_overflow())
				return false;
		fastest = min(fastest, local_clock() - start);
	}
	pxa_timing.overflow_ns = fastest / OVERFLOWS_PER_RUN;
	return true;
}

/**
 * pxa_interrupt_probe() - choose between sampling from the overflow interrupt and from a timer
 * @pdev: the PMU's device
 *
 * Return: 0, whichever is chosen, or -EPROBE_DEFER.
 */
int pxa_interrupt_probe(struct platform_device *pdev)
{
	int err = pxa_irq_request(pdev, &line, handle_overflow);

	if (err)
		return err;
	if (line.usable && !selftest_interrupt())
		pxa_irq_set_unusable(&line, "a test overflow did not raise it");
	pxa_counters_reset();

	/* Keep out the handler, where a spurious interrupt could make the line unusable. */
	local_irq_disable();
	pxa_counters_set_interrupts(line.usable);
	local_irq_enable();
	return 0;
}

void pxa_interrupt_resume(void)
{
	pxa_irq_resume(&line);
}
