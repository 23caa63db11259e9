/* SPDX-License-Identifier: GPL-2.0 */
/* Handing a sample to the perf core. This is where module and built-in differ. */
#ifndef PXA_MODULE_OVERFLOW_H
#define PXA_MODULE_OVERFLOW_H

#include <linux/irq_work.h>

#include "compat.h"

/*
 * Only perf_event_overflow() runs an attached BPF program. The perf core refuses to attach one
 * to an event whose handler has a context, and its own handlers ignore that.
 */
static inline void pxa_refuse_bpf(struct perf_event *event)
{
	if (__is_defined(MODULE) && PXA_BPF_NEEDS_THE_CORE && !event->overflow_handler_context)
		event->overflow_handler_context = event->pmu;
}

#ifdef MODULE

/* Only perf_event_overflow() can arrange the signal. */
#define PXA_CAN_SIGTRAP	false

/*
 * perf_event_overflow() is not exported, so do what programs rely on it for: the
 * PERF_EVENT_IOC_REFRESH limit, the sample, and SIGIO. True if the event must stop.
 */
static inline bool pxa_overflow(struct perf_event *event, struct perf_sample_data *data,
				struct pt_regs *regs)
{
	bool last = atomic_read(&event->event_limit) && atomic_dec_and_test(&event->event_limit);

	event->pending_kill = last ? POLL_HUP : POLL_IN;
	if (last) {
		event->pending_disable = 1;
		irq_work_queue(pxa_disable_work(event));
	}

	event->overflow_handler(event, data, regs);

	if ((event->parent ?: event)->fasync) {
		event->pending_wakeup = 1;
		irq_work_queue(&event->pending_irq);
	}
	return last;
}

#else

#define PXA_CAN_SIGTRAP	true
#define pxa_overflow	perf_event_overflow

#endif

#endif
