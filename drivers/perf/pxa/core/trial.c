// SPDX-License-Identifier: GPL-2.0
/* Trials at probe, for what no source settles. Each leaves the counters reset. */
#include <linux/delay.h>
#include <linux/perf_event.h>

#include "counter.h"
#include "trial.h"

#define TRIAL_US	10

#define LOADS_A_TURN	3
#define LOADS		(1000 * LOADS_A_TURN)
#define LOAD_COUNTER	1
#define OLDER_LOAD_CODE	0x8001

static u64 stop_and_read(int idx)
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
		udelay(TRIAL_US);
		if (!stop_and_read(idx))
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
	count = stop_and_read(LOAD_COUNTER);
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
