// SPDX-License-Identifier: GPL-2.0
/*
 * Counting with the memory controller. A count is the sum of 32-bit differences,
 * which is right as long as a counter is looked at before it comes full circle.
 * The overflow flags only prompt a look: a related chip's are unreliable.
 *
 * A group's counters must start, stop and be read as one. So within a batch, touching
 * one halts its whole group, and all that are waiting start together when the batch
 * ends. Other groups run on, since DRAM traffic does not wait for us.
 */
#include <linux/delay.h>
#include <linux/io.h>

#include "mc.h"
#include "module/compat.h"

/* Enough alone for any clock below 4 GHz. */
#define LOOK_INTERVAL	ms_to_ktime(1000)
/* Starting here, the overflow interrupt comes half way round. */
#define HALF_WAY	BIT(31)
#define TRIAL_US	10

static u32 mc_read(struct pxa_mc_counters *mc, unsigned int reg)
{
	return readl_relaxed(mc->base + reg);
}

static void mc_write(struct pxa_mc_counters *mc, unsigned int reg, u32 value)
{
	writel_relaxed(value, mc->base + reg);
}

static void halt(struct pxa_mc_counters *mc, u32 counters)
{
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_STOP, counters) |
				   FIELD_PREP(MC_IRQ_OFF, counters));
}

static void run(struct pxa_mc_counters *mc, u32 counters)
{
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_START, counters) |
				   FIELD_PREP(MC_IRQ_ON, mc->line.usable ? counters : 0));
}

/* Storing the event may zero the count, and the count may be read-only: so read it back. */
static void program(struct pxa_mc_counters *mc, int idx, u8 code)
{
	mc_write(mc, MC_SELECT, MC_SELECT_STORE | FIELD_PREP(MC_SELECT_COUNTER, idx) |
				FIELD_PREP(MC_SELECT_EVENT, code));
	mc_write(mc, MC_COUNT, HALF_WAY);
	mc->prev_count[idx] = mc_read(mc, MC_COUNT);
}

static u32 read_delta(struct pxa_mc_counters *mc, int idx)
{
	u32 prev = mc->prev_count[idx];

	mc_write(mc, MC_SELECT, FIELD_PREP(MC_SELECT_COUNTER, idx));
	mc->prev_count[idx] = mc_read(mc, MC_COUNT);
	return mc->prev_count[idx] - prev;
}

void pxa_mc_begin_batch(struct pxa_mc_counters *mc)
{
	mc->batch_depth++;
}

void pxa_mc_end_batch(struct pxa_mc_counters *mc)
{
	if (--mc->batch_depth || !mc->waiting)
		return;
	run(mc, mc->waiting);
	mc->waiting = 0;
}

static void hold_group(struct pxa_mc_counters *mc, struct perf_event *event)
{
	u32 group = 0;

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx] && mc->events[idx]->group_leader == event->group_leader)
			group |= BIT(idx);
	if (group & ~mc->waiting)
		halt(mc, group);
	mc->waiting |= group;
}

void pxa_mc_event_update(struct pxa_mc_counters *mc, struct perf_event *event)
{
	if (mc->suspended)
		return;
	if (mc->batch_depth)
		hold_group(mc, event);
	local64_add(read_delta(mc, event->hw.idx), &event->count);
}

static void update_all(struct pxa_mc_counters *mc)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx])
			pxa_mc_event_update(mc, mc->events[idx]);
}

/* These two need a batch. */
void pxa_mc_counter_start(struct pxa_mc_counters *mc, struct perf_event *event)
{
	int idx = event->hw.idx;

	if (!mc->started)
		hrtimer_start(&mc->timer, LOOK_INTERVAL, HRTIMER_MODE_REL_HARD);
	program(mc, idx, event->attr.config);
	mc->events[idx] = event;
	mc->started |= BIT(idx);
	mc->waiting |= BIT(idx);
}

void pxa_mc_counter_stop(struct pxa_mc_counters *mc, struct perf_event *event)
{
	int idx = event->hw.idx;

	pxa_mc_event_update(mc, event);
	mc->events[idx] = NULL;
	mc->started &= ~BIT(idx);
	mc->waiting &= ~BIT(idx);
	if (!mc->started)
		hrtimer_cancel(&mc->timer);
}

/* Marvell's drivers disagree on how. Returns whether either way worked. */
static bool clear_overflows(struct pxa_mc_counters *mc, u32 flags)
{
	mc_write(mc, MC_STATUS, flags);
	if (!(mc_read(mc, MC_STATUS) & flags))
		return true;
	mc_write(mc, MC_STATUS, 0);
	return !(mc_read(mc, MC_STATUS) & flags);
}

static irqreturn_t handle_overflow(int irq, void *line)
{
	struct pxa_mc_counters *mc = container_of(line, struct pxa_mc_counters, line);
	u32 flags = mc_read(mc, MC_STATUS) & MC_OVERFLOWS;

	if (!flags || !clear_overflows(mc, flags))
		return pxa_irq_stray(line);

	pxa_mc_begin_batch(mc);
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		if (FIELD_GET(MC_OVERFLOWS, flags) & mc->started & BIT(idx)) {
			pxa_mc_event_update(mc, mc->events[idx]);
			program(mc, idx, mc->events[idx]->attr.config);
		}
	}
	pxa_mc_end_batch(mc);
	return pxa_irq_handled(line);
}

static enum hrtimer_restart look_at_counters(struct hrtimer *timer)
{
	update_all(container_of(timer, struct pxa_mc_counters, timer));
	hrtimer_forward_now(timer, LOOK_INTERVAL);
	return HRTIMER_RESTART;
}

/* A boot loader, kexec or sleep may have left anything, a clock divider included. */
static void reset(struct pxa_mc_counters *mc)
{
	halt(mc, PXA_ALL_COUNTERS);
	mc_write(mc, MC_CONTROL_1, MC_COUNT_PAST_OVERFLOW);
	clear_overflows(mc, MC_OVERFLOWS);
}

static bool all_count(struct pxa_mc_counters *mc, u8 clock_code)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		program(mc, idx, clock_code);
		run(mc, BIT(idx));
		udelay(TRIAL_US);
		reset(mc);
		if (!read_delta(mc, idx))
			return false;
	}
	return true;
}

int pxa_mc_counters_probe(struct platform_device *pdev, struct pxa_mc_counters *mc,
			  void __iomem *base, u8 clock_code)
{
	*mc = (struct pxa_mc_counters){ .base = base };
	reset(mc);
	if (!all_count(mc, clock_code)) {
		dev_err(&pdev->dev, "not bound: the counters do not count\n");
		return -ENODEV;
	}
	pxa_timer_setup(&mc->timer, look_at_counters);
	return pxa_irq_request(pdev, &mc->line, handle_overflow);
}

/* The sleep is one long batch. */
void pxa_mc_counters_suspend(struct pxa_mc_counters *mc)
{
	pxa_mc_begin_batch(mc);
	update_all(mc);
	mc->suspended = true;
}

void pxa_mc_counters_resume(struct pxa_mc_counters *mc)
{
	reset(mc);
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx])
			program(mc, idx, mc->events[idx]->attr.config);
	mc->suspended = false;
	pxa_irq_resume(&mc->line);
	pxa_mc_end_batch(mc);
}
