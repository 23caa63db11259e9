// SPDX-License-Identifier: GPL-2.0
/*
 * The benchmark's baseline: a PMU that counts nothing, so that what remains is the perf core's own
 * cost. It takes samples with the smallest handler that keeps them coming: that of the overflow
 * interrupt if the chip has one, and otherwise that of a periodic timer.
 */
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/of_irq.h>
#include <linux/perf_event.h>
#include <asm/irq_regs.h>

#include "core/core.h"
#include "module/compat.h"

#define CYCLES_ON_PMN0		0x3
#define INSTRUCTIONS_ON_PMN0	0x41

static unsigned int counters;
module_param(counters, uint, 0);
MODULE_PARM_DESC(counters, "refuse events beyond this many, as hardware does; 0 takes all");

static unsigned int mhz = 1000;
module_param(mhz, uint, 0);
MODULE_PARM_DESC(mhz, "millions of events a second, which turns a frequency into a period");

static struct perf_event *sampled;
static struct hrtimer timer;
static bool has_interrupt;
static u64 period;
static u32 code;

static void write_sample(void)
{
	static struct perf_sample_data data;

	perf_sample_data_init(&data, 0, period);
	sampled->overflow_handler(sampled, &data, get_irq_regs());
}

static irqreturn_t handle_overflow(int irq, void *unused)
{
	pmn_clear_overflows(BIT(0));
	pmn_write_control(0, 0);
	pmn_write_count(0, -period);
	write_sample();
	pmn_write_control(0, code);
	return IRQ_HANDLED;
}

static enum hrtimer_restart handle_timer(struct hrtimer *unused)
{
	write_sample();
	hrtimer_add_expires_ns(&timer, period);
	return HRTIMER_RESTART;
}

static void stop_sampling(struct perf_event *event)
{
	hrtimer_cancel(&timer);
	pmn_write_control(0, 0);
}

/* The newest event gets the samples, whichever task runs. That suits one busy program. */
static int event_init(struct perf_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	if (attr->type != PERF_TYPE_HARDWARE)
		return -ENOENT;
	if (!is_sampling_event(event))
		return 0;

	stop_sampling(event);
	sampled = event;
	event->destroy = stop_sampling;
	if (!has_interrupt) {
		period = div_u64(NSEC_PER_SEC, attr->sample_freq);
		hrtimer_start(&timer, period, HRTIMER_MODE_REL_HARD);
		return 0;
	}
	period = attr->freq ? div_u64(mhz * 1000000ULL, attr->sample_freq) : attr->sample_period;
	code = attr->config == PERF_COUNT_HW_CPU_CYCLES ? CYCLES_ON_PMN0 : INSTRUCTIONS_ON_PMN0;
	pmn_write_count(0, -period);
	pmn_write_irq_enable(BIT(0));
	pmn_write_control(0, code);
	return 0;
}

static int add_any(struct perf_event *event, int flags)
{
	return 0;
}

static int add_if_free(struct perf_event *event, int flags)
{
	if (!counters)
		return -EAGAIN;
	counters--;
	return 0;
}

static void free_counter(struct perf_event *event, int flags)
{
	counters++;
}

static void do_nothing(struct perf_event *event, int flags)
{
}

static void read_nothing(struct perf_event *event)
{
}

static void switch_nothing(struct pmu *pmu)
{
}

static struct pmu floor_pmu = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_hw_context,
	.event_init = event_init,
	.pmu_enable = switch_nothing,
	.pmu_disable = switch_nothing,
	.start = do_nothing,
	.stop = do_nothing,
	.read = read_nothing,
};

/* The module cannot be unloaded, because the benchmark boots afresh for each PMU. */
static int __init floor_init(void)
{
	struct device_node *node = of_find_compatible_node(NULL, NULL, "marvell,mohawk-pmu");
	int irq = node ? of_irq_get(node, 0) : 0;

	of_node_put(node);
	has_interrupt = irq > 0;
	pxa_timer_setup(&timer, handle_timer);
	floor_pmu.add = counters ? add_if_free : add_any;
	floor_pmu.del = counters ? free_counter : do_nothing;
	return (irq ? request_irq(irq, handle_overflow, IRQF_NO_THREAD, "floor", NULL) : 0) ?:
	       perf_pmu_register(&floor_pmu, "floor", -1);
}
module_init(floor_init);

MODULE_DESCRIPTION("A PMU that does nothing, for pxa_pmu's benchmark");
MODULE_LICENSE("GPL");
