// SPDX-License-Identifier: GPL-2.0
/*
 * Self-tests at probe, for the facts about the hardware that no source settles. Each leaves the
 * core's counters reset.
 */
#include <linux/delay.h>

#include "core.h"

#define COUNT_US	10
#define SLEEP_US	200

#define LOADS_PER_LOOP	3
#define LOADS		(1000 * LOADS_PER_LOOP)
#define LOAD_COUNTER	1
#define OLDER_LOAD_CODE	0x8001

#define L2_ACTIVE_CODE	0x1001

/* End a self-test that used counter @idx, and return its count. */
u64 pxa_selftest_stop(int idx)
{
	u64 count;

	pmn_write_control(idx, 0);
	count = pmn_read_count(idx, false);
	pxa_counters_reset();
	return count;
}

/**
 * pxa_selftest_counters() - test that each of the core's counters counts cycles
 *
 * The counters may have a clock gate that no source mentions, which would leave them at zero.
 *
 * Return: true if they all count.
 */
bool pxa_selftest_counters(void)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pmn_write_control(idx, pxa_code(pxa_cycles, idx));
		udelay(COUNT_US);
		if (!pxa_selftest_stop(idx))
			return false;
	}
	return true;
}

/*
 * Count with @code during a loop of LOADS loads. The loop has more loads than branches and fewer
 * loads than instructions, so a code that selects either of those gives a different count.
 */
static u32 count_loads(u32 code)
{
	u32 loops = LOADS / LOADS_PER_LOOP, count;

	local_irq_disable();
	pmn_write_control(LOAD_COUNTER, code);
	asm volatile("1: .rept %c1; ldr ip, [sp]; .endr; subs %0, %0, #1; bne 1b"
		     : "+r" (loops) : "i" (LOADS_PER_LOOP) : "ip", "cc");
	count = pxa_selftest_stop(LOAD_COUNTER);
	local_irq_enable();
	return count;
}

/**
 * pxa_selftest_event_codes() - test whether a Feroceon has the newer event codes
 * @dev: the PMU's device, for the log
 *
 * Two releases of Marvell's code give different codes for some events, and it is unknown whether
 * the chips differ too.
 *
 * Return: true if the newer code for loads counts loads.
 */
bool pxa_selftest_event_codes(struct device *dev)
{
	const struct pxa_core_event_type *loads =
		pxa_generic_event_type(PXA_FEROCEON, PERF_TYPE_HARDWARE,
				       PERF_COUNT_HW_CACHE_REFERENCES);
	u32 count = count_loads(pxa_code(loads, LOAD_COUNTER));

	if (count > LOADS - LOADS / 8 && count < LOADS + LOADS / 8)
		return true;
	dev_notice(dev, "leaving out doubtful events: %d loads count as %u, and as %u by the older code\n",
		   LOADS, count, count_loads(OLDER_LOAD_CODE));
	return false;
}

/**
 * pxa_selftest_l2() - test that both of Kirkwood's L2 counters count
 * @dev: the PMU's device, for the log
 *
 * The L2 cache may be active only while L1 misses, so the test sleeps: the task switches cause
 * enough misses.
 *
 * Return: true if both count.
 */
bool pxa_selftest_l2(struct device *dev)
{
	for (int idx = PXA_L2_0; idx <= PXA_L2_1; idx++) {
		pmn_write_control(idx, L2_ACTIVE_CODE);
		pmn_write_count(idx, 0);
	}
	fsleep(SLEEP_US);
	if (pmn_read_count(PXA_L2_0, true) && pmn_read_count(PXA_L2_1, true))
		return true;
	dev_notice(dev, "leaving out the L2 events: their counters stay at zero\n");
	return false;
}
