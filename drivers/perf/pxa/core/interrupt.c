// SPDX-License-Identifier: GPL-2.0
/* The overflow interrupt, which must prove that it works. */
#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "core.h"

#define TEST_RUNS		4
#define OVERFLOWS_PER_RUN	16
#define OVERFLOW_TIMEOUT_US	1000

static struct pxa_irq_line line;
static bool test_overflowed;

/* The line may turn out to be useless in the middle of a recording. */
static void fall_back_to_timer(void)
{
	struct pxa_core_event *state;
	struct pxa_counter *counter;

	pxa_counters_set_interrupts(false);
	pxa_for_each_used_counter(counter)
		pxa_for_each_alarmed(state, counter)
			pxa_timer_start(state);
}

static irqreturn_t handle_stray(void)
{
	pxa_irq_stray(&line);
	if (!line.usable && pxa_counters.interrupts)
		fall_back_to_timer();
	return IRQ_NONE;
}

static irqreturn_t handle_overflow(int irq, void *unused)
{
	u32 overflows = pmn_read_overflows() & PXA_ALL_COUNTERS;

	if (unlikely(!overflows))
		return handle_stray();

	pmn_clear_overflows(overflows);
	if (likely(pxa_counters.interrupts))
		pxa_sampling_overflow(overflows);
	else if (!READ_ONCE(test_overflowed))
		WRITE_ONCE(test_overflowed, true);
	else
		/* The flag has not cleared, and would keep the probe in this handler for ever. */
		return handle_stray();
	return pxa_irq_handled(&line);
}

/* The wait reads no clock, which would take a PXA chip about as long as the interrupt does. */
static bool overflow_interrupts(void)
{
	WRITE_ONCE(test_overflowed, false);
	pmn_write_count(0, U64_MAX);
	pmn_write_control(0, pxa_code(pxa_cycles, 0));
	for (int us = 0; us < OVERFLOW_TIMEOUT_US && !READ_ONCE(test_overflowed); us++)
		udelay(1);
	pmn_write_control(0, 0);
	return READ_ONCE(test_overflowed);
}

/* The fastest run shows what an interrupt costs. The clock is too coarse to time one alone. */
static bool passes_selftest(void)
{
	u64 fastest = U64_MAX;

	pmn_write_irq_enable(BIT(0));
	for (int run = 0; run < TEST_RUNS; run++) {
		u64 start = local_clock();

		for (int i = 0; i < OVERFLOWS_PER_RUN; i++)
			if (!overflow_interrupts())
				return false;
		fastest = min(fastest, local_clock() - start);
	}
	pxa_timing.overflow_ns = fastest / OVERFLOWS_PER_RUN;
	return true;
}

int pxa_interrupt_probe(struct platform_device *pdev)
{
	int err = pxa_irq_request(pdev, &line, handle_overflow);

	if (err)
		return err;
	if (line.usable && !passes_selftest())
		pxa_irq_abandon(&line, "a test overflow did not raise it");
	pxa_counters_reset();

	/* A stray may give the line up at any moment. */
	local_irq_disable();
	pxa_counters_set_interrupts(line.usable);
	local_irq_enable();
	return 0;
}

void pxa_interrupt_resume(void)
{
	pxa_irq_resume(&line);
}
