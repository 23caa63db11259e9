// SPDX-License-Identifier: GPL-2.0
/* Self-tests at probe, for what no source settles. Each leaves the PMNs reset. */
#include <linux/delay.h>

#include "core.h"

#define COUNT_US	10
#define SLEEP_US	200

#define LOADS_A_TURN	3
#define LOADS		(1000 * LOADS_A_TURN)
#define LOAD_COUNTER	1
#define OLDER_LOAD_CODE	0x8001

#define L2_ACTIVE_CODE	0x1001

/* Ends a self-test that used counter @idx, and returns its count. */
u64 pxa_selftest_stop(int idx)
{
	u64 count;

	pmn_write_control(idx, 0);
	count = pmn_read_count(idx, false);
	pxa_counters_reset();
	return count;
}

/* A clock gate that no source shows would leave every count at zero. */
bool pxa_all_counters_count(void)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		pmn_write_control(idx, pxa_code(pxa_cycles, idx));
		udelay(COUNT_US);
		if (!pxa_selftest_stop(idx))
			return false;
	}
	return true;
}

/* The loop has more loads than branches and fewer than instructions, so none passes for another. */
static u32 count_loads(u32 code)
{
	u32 turns = LOADS / LOADS_A_TURN, count;

	local_irq_disable();
	pmn_write_control(LOAD_COUNTER, code);
	asm volatile("1: .rept %c1; ldr ip, [sp]; .endr; subs %0, %0, #1; bne 1b"
		     : "+r" (turns) : "i" (LOADS_A_TURN) : "ip", "cc");
	count = pxa_selftest_stop(LOAD_COUNTER);
	local_irq_enable();
	return count;
}

/* Two releases of Marvell's code for Feroceon differ. Nobody knows if the chips do. */
bool pxa_has_newer_codes(struct device *dev)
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

/* L2 may be active only while L1 misses. Falling asleep and waking up sees to that. */
bool pxa_l2_counters_count(struct device *dev)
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
