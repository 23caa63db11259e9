// SPDX-License-Identifier: GPL-2.0
/*
 * The benchmark's floor: a PMU that counts nothing, so what remains is the perf
 * core's own cost. For a sample it has the least handler that keeps them coming.
 */
#include <linux/interrupt.h>
#include <linux/module.h>
#include <linux/of_irq.h>
#include <linux/perf_event.h>
#include <asm/irq_regs.h>

#include "core/core.h"

#define INSTRUCTIONS_ON_PMN0	0x41

static unsigned int counters;
module_param(counters, uint, 0);
MODULE_PARM_DESC(counters, "refuse events beyond this many, as hardware does; 0 takes all");

static struct perf_event *sampled;
static u64 period;

static irqreturn_t take_sample(int irq, void *unused)
{
	static struct perf_sample_data data;

	pmn_clear_overflows(BIT(0));
	pmn_write_control(0, 0);
	pmn_write_count(0, -period);
	perf_sample_data_init(&data, 0, period);
	sampled->overflow_handler(sampled, &data, get_irq_regs());
	pmn_write_control(0, INSTRUCTIONS_ON_PMN0);
	return IRQ_HANDLED;
}

static void stop_sampling(struct perf_event *event)
{
	pmn_write_control(0, 0);
	pmn_write_irq_enable(0);
}

static int event_init(struct perf_event *event)
{
	if (event->attr.type != PERF_TYPE_HARDWARE)
		return -ENOENT;
	if (is_sampling_event(event)) {
		sampled = event;
		event->destroy = stop_sampling;
		/* Near enough: the benchmark divides by the samples that it gets. */
		period = event->attr.freq ? div_u64(NSEC_PER_SEC, event->attr.sample_freq) :
					    event->attr.sample_period;
		pmn_write_count(0, -period);
		pmn_write_irq_enable(BIT(0));
		pmn_write_control(0, INSTRUCTIONS_ON_PMN0);
	}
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

/* There is no exit: the benchmark boots afresh for each PMU. */
static int __init floor_init(void)
{
	struct device_node *node = of_find_compatible_node(NULL, NULL, "marvell,mohawk-pmu");
	int irq = of_irq_get(node, 0);

	of_node_put(node);
	floor_pmu.add = counters ? add_if_free : add_any;
	floor_pmu.del = counters ? free_counter : do_nothing;
	return request_irq(irq, take_sample, IRQF_NO_THREAD, "floor", NULL) ?:
	       perf_pmu_register(&floor_pmu, "floor", -1);
}
module_init(floor_init);

MODULE_DESCRIPTION("A PMU that does nothing, for pxa_pmu's benchmark");
MODULE_LICENSE("GPL");
