// SPDX-License-Identifier: GPL-2.0
/*
 * Counting with the memory controller. A count is the sum of 32-bit differences,
 * which is right as long as a counter is looked at before it comes full circle.
 * The overflow flags only prompt a look: a related chip's are unreliable.
 */
#include <linux/io.h>

#include "../core/events.h"
#include "counter.h"
#include "regs.h"

/* Enough alone for any clock below 4 GHz. */
#define LOOK_INTERVAL	ms_to_ktime(1000)
/* Starting here, the overflow interrupt comes half way round. */
#define HALF_WAY	BIT(31)

static struct pxa_mc *to_mc(struct perf_event *event)
{
	return container_of(event->pmu, struct pxa_mc, pmu);
}

static u32 mc_read(struct pxa_mc *mc, unsigned int reg)
{
	return readl_relaxed(mc->base + reg);
}

static void mc_write(struct pxa_mc *mc, unsigned int reg, u32 value)
{
	writel_relaxed(value, mc->base + reg);
}

/* Leaves the counter selected. */
static void update(struct pxa_mc *mc, int n)
{
	u32 now;

	if (mc->suspended)
		return;
	mc_write(mc, MC_SELECT, FIELD_PREP(MC_SELECT_COUNTER, n));
	now = mc_read(mc, MC_COUNT);
	local64_add(now - mc->last[n], &mc->on[n]->count);
	mc->last[n] = now;
}

static void update_all(struct pxa_mc *mc)
{
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (mc->started & BIT(n))
			update(mc, n);
}

static void halt(struct pxa_mc *mc, u32 counters)
{
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_STOP, counters) |
				   FIELD_PREP(MC_IRQ_OFF, counters));
}

/* Storing the event may zero the count, and the count may be read-only: so read it back. */
static void run(struct pxa_mc *mc, int n)
{
	mc_write(mc, MC_SELECT, MC_SELECT_STORE | FIELD_PREP(MC_SELECT_COUNTER, n) |
				FIELD_PREP(MC_SELECT_EVENT, mc->on[n]->attr.config));
	mc_write(mc, MC_COUNT, HALF_WAY);
	mc->last[n] = mc_read(mc, MC_COUNT);
	mc_write(mc, MC_CONTROL_0, FIELD_PREP(MC_START, BIT(n)) |
				   FIELD_PREP(MC_IRQ_ON, mc->line.usable ? BIT(n) : 0));
}

/* Marvell's drivers disagree on how. Returns whether either way worked. */
static bool clear_overflows(struct pxa_mc *mc, u32 flags)
{
	mc_write(mc, MC_STATUS, flags);
	if (!(mc_read(mc, MC_STATUS) & flags))
		return true;
	mc_write(mc, MC_STATUS, 0);
	return !(mc_read(mc, MC_STATUS) & flags);
}

static irqreturn_t handle_overflow(int irq, void *line)
{
	struct pxa_mc *mc = container_of(line, struct pxa_mc, line);
	u32 flags = mc_read(mc, MC_STATUS) & MC_OVERFLOWS;

	if (!flags || !clear_overflows(mc, flags))
		return pxa_irq_stray(line);

	for (int n = 0; n < PXA_NR_COUNTERS; n++) {
		if (FIELD_GET(MC_OVERFLOWS, flags) & mc->started & BIT(n)) {
			halt(mc, BIT(n));
			update(mc, n);
			run(mc, n);
		}
	}
	return pxa_irq_handled(line);
}

static enum hrtimer_restart look_at_counters(struct hrtimer *timer)
{
	update_all(container_of(timer, struct pxa_mc, timer));
	hrtimer_forward_now(timer, LOOK_INTERVAL);
	return HRTIMER_RESTART;
}

static void pxa_mc_read(struct perf_event *event)
{
	struct pxa_mc *mc = to_mc(event);

	if (mc->started & BIT(event->hw.idx))
		update(mc, event->hw.idx);
}

static void pxa_mc_start(struct perf_event *event, int flags)
{
	struct pxa_mc *mc = to_mc(event);
	int n = event->hw.idx;

	if (mc->started & BIT(n))
		return;
	if (!mc->started)
		hrtimer_start(&mc->timer, LOOK_INTERVAL, HRTIMER_MODE_REL_HARD);
	mc->started |= BIT(n);
	run(mc, n);
}

static void pxa_mc_stop(struct perf_event *event, int flags)
{
	struct pxa_mc *mc = to_mc(event);
	int n = event->hw.idx;

	if (!(mc->started & BIT(n)))
		return;
	halt(mc, BIT(n));
	update(mc, n);
	mc->started &= ~BIT(n);
	if (!mc->started)
		hrtimer_cancel(&mc->timer);
}

/* Every counter can count every event. */
static int pxa_mc_add(struct perf_event *event, int flags)
{
	struct pxa_mc *mc = to_mc(event);

	for (int n = 0; n < PXA_NR_COUNTERS; n++) {
		if (mc->on[n])
			continue;
		mc->on[n] = event;
		event->hw.idx = n;
		if (flags & PERF_EF_START)
			pxa_mc_start(event, PERF_EF_RELOAD);
		pxa_update_userpage(event);
		return 0;
	}
	return -EAGAIN;
}

static void pxa_mc_del(struct perf_event *event, int flags)
{
	pxa_mc_stop(event, PERF_EF_UPDATE);
	to_mc(event)->on[event->hw.idx] = NULL;
	pxa_update_userpage(event);
}

static u8 counters_for(struct perf_event *event)
{
	return PXA_ALL_COUNTERS;
}

static bool is_listed(u64 config)
{
	const struct pxa_mc_event_type *type;

	for (type = pxa_mc_event_types; type->name; type++)
		if (type->code == config)
			return true;
	return false;
}

static int pxa_mc_event_init(struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (attr->type != event->pmu->type)
		return -ENOENT;

	if (!is_listed(attr->config))
		return pxa_refuse(event, -EINVAL, "no event has this code");
	if (is_sampling_event(event))
		return pxa_refuse(event, -EINVAL, "these counters cannot sample");
	if (event->attach_state & PERF_ATTACH_TASK)
		return pxa_refuse(event, -EINVAL, "these counters are system-wide only; use -a");
	/* perf sets exclude_guest unasked, and there are no guests. */
	if (attr->exclude_user || attr->exclude_kernel || attr->exclude_hv ||
	    attr->exclude_idle || attr->exclude_host)
		return pxa_refuse(event, -EINVAL, "these counters cannot exclude anything");
	return pxa_check_features(event) ?: pxa_check_group(event, counters_for);
}

void pxa_mc_set_callbacks(struct pmu *pmu)
{
	pmu->event_init = pxa_mc_event_init;
	pmu->add = pxa_mc_add;
	pmu->del = pxa_mc_del;
	pmu->start = pxa_mc_start;
	pmu->stop = pxa_mc_stop;
	pmu->read = pxa_mc_read;
}

/* A boot loader, kexec or sleep may have left anything, a clock divider included. */
static void reset(struct pxa_mc *mc)
{
	halt(mc, PXA_ALL_COUNTERS);
	mc_write(mc, MC_CONTROL_1, MC_COUNT_PAST_OVERFLOW);
	clear_overflows(mc, MC_OVERFLOWS);
}

int pxa_mc_init_counters(struct platform_device *pdev, struct pxa_mc *mc)
{
	reset(mc);
	pxa_timer_setup(&mc->timer, look_at_counters);
	return pxa_irq_request(pdev, &mc->line, handle_overflow);
}

void pxa_mc_save(struct pxa_mc *mc)
{
	halt(mc, PXA_ALL_COUNTERS);
	update_all(mc);
	mc->suspended = true;
}

void pxa_mc_restore(struct pxa_mc *mc)
{
	reset(mc);
	for (int n = 0; n < PXA_NR_COUNTERS; n++)
		if (mc->started & BIT(n))
			run(mc, n);
	mc->suspended = false;
}
