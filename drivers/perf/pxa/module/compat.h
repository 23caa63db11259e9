/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the driver needs because it is built outside the kernel's tree. The first part has every
 * difference between kernel versions, each tested at the release that made the change.
 */
#ifndef PXA_MODULE_COMPAT_H
#define PXA_MODULE_COMPAT_H

#include <linux/hrtimer.h>
#include <linux/perf_event.h>
#include <linux/platform_device.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "pxa_pmu needs Linux 6.1 or later"
#endif

/*
 * hrtimer_callback_running() moved to this header in some release up to 7.3. The test is hidden
 * from sparse, which lacks __has_include.
 */
#ifndef __CHECKER__
#if __has_include("linux/hrtimer_bases.h")
#include <linux/hrtimer_bases.h>
#endif
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 2, 0)

/* A task that has ever had an event keeps a pointer to the PMU until it exits. */
#define PXA_TASKS_KEEP_PMU	true
/* Without this capability, only the first hardware PMU since boot may have per-task events. */
#define PXA_CAP_RELOADABLE	PERF_PMU_CAP_HETEROGENEOUS_CPUS

static inline struct hrtimer *pxa_multiplex_timer(struct pmu *pmu)
{
	return &per_cpu_ptr(pmu->pmu_cpu_context, 0)->hrtimer;
}

#else

#define PXA_TASKS_KEEP_PMU	false
#define PXA_CAP_RELOADABLE	0

static inline struct hrtimer *pxa_multiplex_timer(struct pmu *pmu)
{
	void *slot = per_cpu_ptr((void __percpu __force *)pmu->cpu_pmu_context, 0);
	struct perf_cpu_pmu_context *context = slot;

	/*
	 * Since 6.15 the per-CPU variable is a pointer to the context. That change is also in
	 * later 6.12.y releases, so test the type and not the version.
	 */
	if (sizeof(*pmu->cpu_pmu_context) == sizeof(context))
		context = *(struct perf_cpu_pmu_context **)slot;
	return &context->hrtimer;
}

#endif

/*
 * Since 6.10, only perf_event_overflow() runs an attached BPF program. Before that, the program
 * replaced the event's overflow handler, which a module can call.
 */
#define PXA_BPF_NEEDS_THE_CORE	(LINUX_VERSION_CODE >= KERNEL_VERSION(6, 10, 0))

static inline bool pxa_has_extra_config(const struct perf_event_attr *attr)
{
#ifdef PERF_ATTR_SIZE_VER9
	if (attr->config4)
		return true;
#endif
#ifdef PERF_ATTR_SIZE_VER8
	if (attr->config3)
		return true;
#endif
	return attr->config1 || attr->config2;
}

/*
 * Return the irq_work that acts on event->pending_disable. That is pending_disable_irq where it
 * exists, and otherwise pending_irq. The former came with 6.11, but earlier in the PREEMPT_RT
 * series, so the version cannot tell. Either way, it is the last member before pending_task.
 */
static inline struct irq_work *pxa_disable_work(struct perf_event *event)
{
	const size_t works = offsetof(struct perf_event, pending_task) -
			     offsetof(struct perf_event, pending_irq);

	BUILD_BUG_ON(works != sizeof(struct irq_work) && works != 2 * sizeof(struct irq_work));
	return (void *)event + offsetof(struct perf_event, pending_task) - sizeof(struct irq_work);
}

static inline void pxa_set_pmu_parent(struct pmu *pmu, struct device *dev)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 5, 0)
	pmu->parent = dev;
#endif
}

static inline void pxa_timer_setup(struct hrtimer *timer,
				   enum hrtimer_restart (*function)(struct hrtimer *))
{
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 13, 0)
	hrtimer_init(timer, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
	timer->function = function;
#else
	hrtimer_setup(timer, function, CLOCK_MONOTONIC, HRTIMER_MODE_REL_HARD);
#endif
}

/*
 * Freeing any perf event calls irq_work_sync(). On a CPU without an interrupt for irq_work, as
 * here, recent stable kernels end that with synchronize_rcu(). With preemptible RCU, a normal grace
 * period lasts several ticks, so a measured child would take about 60 ms to exit for each event
 * that it has inherited. An expedited one costs microseconds on one CPU. So each of our core events
 * keeps grace periods expedited until it has been freed, which covers the software events beside
 * it too. RCU exports these functions, but declares them only in its private header.
 */
#ifdef CONFIG_PREEMPT_RCU
void rcu_expedite_gp(void);
void rcu_unexpedite_gp(void);
#else
static inline void rcu_expedite_gp(void) { }
static inline void rcu_unexpedite_gp(void) { }
#endif

/* devices.c */
void pxa_create_devices(struct platform_driver *core, struct platform_driver *mc);
void pxa_remove_devices(void);

/* pin.c */
void pxa_pin_module_for(struct perf_event *event);

/* overflow.c */

/* Only perf_event_overflow(), which a module cannot call, sends the signal for attr.sigtrap. */
#define PXA_CAN_SIGTRAP	(!__is_defined(MODULE))

void pxa_refuse_bpf(struct perf_event *event);
void pxa_overflow(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs);

#endif
