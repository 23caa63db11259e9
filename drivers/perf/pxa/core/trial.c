// SPDX-License-Identifier: GPL-2.0
/* Trials at probe, for what no source settles. Each leaves the PMNs reset. */
#include <linux/delay.h>
#include <linux/sched/clock.h>

#include "core.h"
#include "module/compat.h"

#define TRIAL_US	10
#define SPELL_US	200
#define SPELLS		8

#define LOADS_A_TURN	3
#define LOADS		(1000 * LOADS_A_TURN)
#define LOAD_COUNTER	1
#define OLDER_LOAD_CODE	0x8001

#define L2_ACTIVE_CODE	0x1001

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

/* L2 may be active only while L1 misses. Falling asleep and waking up sees to that. */
bool pxa_l2_counters_count(struct device *dev)
{
	for (int idx = PXA_L2_0; idx <= PXA_L2_1; idx++) {
		pmn_write_control(idx, L2_ACTIVE_CODE);
		pmn_write_count(idx, 0);
	}
	fsleep(SPELL_US);
	if (pmn_read_count(PXA_L2_0, true) && pmn_read_count(PXA_L2_1, true))
		return true;
	dev_notice(dev, "leaving out the L2 events: their counters stay at zero\n");
	return false;
}

static enum hrtimer_restart do_nothing(struct hrtimer *timer)
{
	return HRTIMER_NORESTART;
}

static void work(void)
{
	udelay(SPELL_US);
}

/* As the kernel's idle loop does it. An interrupt ends the wait even while it is masked. */
static void wait_for_interrupt(void)
{
	asm volatile("mcr p15, 0, %0, c7, c0, 4" : : "r" (0) : "memory");
}

/* Adds a spell's cycles and time. Interrupts must be off. */
static void time_spell(void (*spell)(void), u64 *cycles, u64 *ns)
{
	u64 start = local_clock();

	pmn_write_control(0, pxa_code(pxa_cycles, 0));
	spell();
	*ns += local_clock() - start;
	*cycles += stop_and_read(0);
}

/* Finds the clock, whether cycles count in idle, and what a timer's interrupt costs. */
void pxa_time_the_core(void)
{
	u64 busy_cycles = 0, busy_ns = 0, idle_cycles = 0, idle_ns = 0, start, ns;
	static struct hrtimer timer;

	pxa_timer_setup(&timer, do_nothing);
	pxa_timing.timer_ns = U32_MAX;
	for (int i = 0; i < SPELLS; i++) {
		local_irq_disable();
		time_spell(work, &busy_cycles, &busy_ns);
		hrtimer_start(&timer, SPELL_US * NSEC_PER_USEC, HRTIMER_MODE_REL_HARD);
		while (hrtimer_active(&timer)) {
			time_spell(wait_for_interrupt, &idle_cycles, &idle_ns);
			start = local_clock();
			local_irq_enable();
			local_irq_disable();
			ns = local_clock() - start;
		}
		local_irq_enable();
		pxa_timing.timer_ns = min_t(u64, pxa_timing.timer_ns, ns);
	}
	pxa_timing.cycles_per_ns = div64_u64(busy_cycles << PXA_CLOCK_SHIFT, busy_ns);
	pxa_timing.mean_cost_ns = pxa_timing.timer_ns;
	pxa_timing.counts_in_idle = 2 * idle_cycles * busy_ns > busy_cycles * idle_ns;
}
