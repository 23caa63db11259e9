// SPDX-License-Identifier: GPL-2.0
/*
 * The memory controller's counters. An event's count is the sum of 32-bit differences, which is
 * right as long as each counter is read before it has advanced by 2^32. A timer makes sure of
 * that. The overflow flags only trigger an extra read, because those of a related chip are
 * unreliable.
 *
 * A group's counters must start, stop and be read at the same moment. A batch is the time for
 * which the perf core has disabled the PMU. Within one, reading or stopping a counter pauses its
 * whole group, and all paused counters start together when the batch ends. Other groups keep
 * counting, because DRAM traffic continues meanwhile.
 */
#include <linux/delay.h>
#include <linux/io.h>

#include "mc.h"
#include "module/compat.h"

/* At any clock below 4 GHz, polling this often catches every wrap without the interrupt. */
#define POLL_INTERVAL	ms_to_ktime(1000)
/* A counter that starts from this value raises its interrupt after half of its range. */
#define INITIAL_COUNT	BIT(31)
#define SELFTEST_US	10

static u32 mc_read(struct pxa_mc_counters *mc, unsigned int reg)
{
	return readl_relaxed(mc->base + reg);
}

static void mc_write(struct pxa_mc_counters *mc, unsigned int reg, u32 value)
{
	writel_relaxed(value, mc->base + reg);
}

static void stop_counters(struct pxa_mc_counters *mc, u32 counters)
{
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_STOP, counters) |
				   FIELD_PREP(MC_IRQ_OFF, counters));
}

static void start_counters(struct pxa_mc_counters *mc, u32 counters)
{
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_START, counters) |
				   FIELD_PREP(MC_IRQ_ON, mc->line.usable ? counters : 0));
}

/*
 * Selecting an event may zero the count, and the count may be read-only. So read back the value
 * from which the counter really starts.
 */
static void program_counter(struct pxa_mc_counters *mc, int idx, u8 code)
{
	mc_write(mc, MC_SELECT, MC_SELECT_STORE | FIELD_PREP(MC_SELECT_COUNTER, idx) |
				FIELD_PREP(MC_SELECT_EVENT, code));
	mc_write(mc, MC_COUNT, INITIAL_COUNT);
	mc->prev_count[idx] = mc_read(mc, MC_COUNT);
}

static u32 read_delta(struct pxa_mc_counters *mc, int idx)
{
	u32 prev = mc->prev_count[idx];

	mc_write(mc, MC_SELECT, FIELD_PREP(MC_SELECT_COUNTER, idx));
	mc->prev_count[idx] = mc_read(mc, MC_COUNT);
	return mc->prev_count[idx] - prev;
}

/**
 * pxa_mc_begin_batch() - defer the starting of counters until pxa_mc_end_batch()
 * @mc: the counters
 *
 * Batches nest.
 */
void pxa_mc_begin_batch(struct pxa_mc_counters *mc)
{
	mc->batch_depth++;
}

void pxa_mc_end_batch(struct pxa_mc_counters *mc)
{
	if (--mc->batch_depth || !mc->paused_mask)
		return;
	start_counters(mc, mc->paused_mask);
	mc->paused_mask = 0;
}

static void pause_group(struct pxa_mc_counters *mc, struct perf_event *event)
{
	u32 group = 0;

	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx] && mc->events[idx]->group_leader == event->group_leader)
			group |= BIT(idx);
	if (group & ~mc->paused_mask)
		stop_counters(mc, group);
	mc->paused_mask |= group;
}

/**
 * pxa_mc_event_update() - add a counter's increments since its last read to its event's count
 * @mc: the counters
 * @event: a started event. Within a batch, its whole group is paused first.
 */
void pxa_mc_event_update(struct pxa_mc_counters *mc, struct perf_event *event)
{
	if (mc->suspended)
		return;
	if (mc->batch_depth)
		pause_group(mc, event);
	local64_add(read_delta(mc, event->hw.idx), &event->count);
}

static void update_all(struct pxa_mc_counters *mc)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx])
			pxa_mc_event_update(mc, mc->events[idx]);
}

/* pxa_mc_counter_start() and pxa_mc_counter_stop() must be called within a batch. */
void pxa_mc_counter_start(struct pxa_mc_counters *mc, struct perf_event *event)
{
	int idx = event->hw.idx;

	if (!mc->started_mask)
		hrtimer_start(&mc->timer, POLL_INTERVAL, HRTIMER_MODE_REL_HARD);
	program_counter(mc, idx, event->attr.config);
	mc->events[idx] = event;
	mc->started_mask |= BIT(idx);
	mc->paused_mask |= BIT(idx);
}

void pxa_mc_counter_stop(struct pxa_mc_counters *mc, struct perf_event *event)
{
	int idx = event->hw.idx;

	pxa_mc_event_update(mc, event);
	mc->events[idx] = NULL;
	mc->started_mask &= ~BIT(idx);
	mc->paused_mask &= ~BIT(idx);
	if (!mc->started_mask)
		hrtimer_cancel(&mc->timer);
}

/*
 * Marvell's drivers disagree on whether writing 1 or 0 clears an overflow flag, so try both.
 * Return true if the flags are clear.
 */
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
		return pxa_irq_spurious(line);

	pxa_mc_begin_batch(mc);
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		if (FIELD_GET(MC_OVERFLOWS, flags) & mc->started_mask & BIT(idx)) {
			pxa_mc_event_update(mc, mc->events[idx]);
			program_counter(mc, idx, mc->events[idx]->attr.config);
		}
	}
	pxa_mc_end_batch(mc);
	return pxa_irq_handled(line);
}

static enum hrtimer_restart pxa_mc_poll(struct hrtimer *timer)
{
	update_all(container_of(timer, struct pxa_mc_counters, timer));
	hrtimer_forward_now(timer, POLL_INTERVAL);
	return HRTIMER_RESTART;
}

/* A boot loader, kexec or suspend may have left any state, including a clock divider. */
static void reset_counters(struct pxa_mc_counters *mc)
{
	stop_counters(mc, PXA_ALL_COUNTERS);
	mc_write(mc, MC_CONTROL_1, MC_COUNT_PAST_OVERFLOW);
	clear_overflows(mc, MC_OVERFLOWS);
}

static bool selftest_counters(struct pxa_mc_counters *mc, u8 clock_code)
{
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++) {
		program_counter(mc, idx, clock_code);
		start_counters(mc, BIT(idx));
		udelay(SELFTEST_US);
		reset_counters(mc);
		if (!read_delta(mc, idx))
			return false;
	}
	return true;
}

/**
 * pxa_mc_counters_probe() - reset and test the counters, and request their interrupt
 * @pdev: the PMU's device
 * @mc: initialised here
 * @base: the controller's registers
 * @clock_code: the code of the clock event, which the self-test counts
 *
 * Return: 0, -ENODEV if a counter does not count, or -EPROBE_DEFER.
 */
int pxa_mc_counters_probe(struct platform_device *pdev, struct pxa_mc_counters *mc,
			  void __iomem *base, u8 clock_code)
{
	*mc = (struct pxa_mc_counters){ .base = base };
	reset_counters(mc);
	if (!selftest_counters(mc, clock_code)) {
		dev_err(&pdev->dev, "not bound: the counters do not count\n");
		return -ENODEV;
	}
	pxa_timer_setup(&mc->timer, pxa_mc_poll);
	return pxa_irq_request(pdev, &mc->line, handle_overflow);
}

/* Begin a batch that lasts until resume, so that no counter runs while suspended. */
void pxa_mc_counters_suspend(struct pxa_mc_counters *mc)
{
	pxa_mc_begin_batch(mc);
	update_all(mc);
	mc->suspended = true;
}

void pxa_mc_counters_resume(struct pxa_mc_counters *mc)
{
	reset_counters(mc);
	for (int idx = 0; idx < PXA_NR_COUNTERS; idx++)
		if (mc->events[idx])
			program_counter(mc, idx, mc->events[idx]->attr.config);
	mc->suspended = false;
	pxa_irq_resume(&mc->line);
	pxa_mc_end_batch(mc);
}
