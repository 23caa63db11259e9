// SPDX-License-Identifier: GPL-2.0
/* Handing a sample to the perf core. This is where module and built-in differ. */
#include <linux/irq_work.h>
#include <linux/sched/task_stack.h>
#include <asm/proc-fns.h>

#include "compat.h"

/*
 * Only perf_event_overflow() runs an attached BPF program. The perf core refuses to attach one
 * to an event whose handler has a context, and its own handlers ignore that.
 */
void pxa_refuse_bpf(struct perf_event *event)
{
	if (__is_defined(MODULE) && PXA_BPF_NEEDS_THE_CORE && !event->overflow_handler_context)
		event->overflow_handler_context = event->pmu;
}

/*
 * perf_event_overflow() is not exported, so a module does what programs rely on it for:
 * the PERF_EVENT_IOC_REFRESH limit, the sample, and SIGIO.
 */
static bool stand_in(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	bool last = atomic_read(&event->event_limit) && atomic_dec_and_test(&event->event_limit);

	event->pending_kill = last ? POLL_HUP : POLL_IN;
	if (unlikely(last)) {
		event->pending_disable = 1;
		irq_work_queue(pxa_disable_work(event));
	}

	event->overflow_handler(event, data, regs);

	if (unlikely((event->parent ?: event)->fasync)) {
		event->pending_wakeup = 1;
		irq_work_queue(&event->pending_irq);
	}
	return last;
}

/*
 * The perf core cuts a sample's user stack short at TASK_SIZE, but does not round its size. If the
 * stack pointer is not a multiple of 8, the core then warns, and misaligns every later record.
 */
static u32 user_stack_size(u32 wanted)
{
	unsigned long sp = user_stack_pointer(task_pt_regs(current));

	return sp < TASK_SIZE ? min_t(u32, wanted, round_down(TASK_SIZE - sp, 8)) : wanted;
}

/*
 * On ARMv5, a task switch changes the page tables last, with interrupts on, after it has emptied
 * the caches. A sample in between would copy the previous process's memory, and leave it in the
 * virtually tagged cache for the new process to find.
 */
static bool has_own_page_tables(void)
{
	return current->mm && cpu_get_pgd() == current->mm->pgd;
}

static bool deliver(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	return __is_defined(MODULE) ? stand_in(event, data, regs) :
				      perf_event_overflow(event, data, regs);
}

/* The perf core takes from the attributes what to read, so they are narrowed for this sample. */
static noinline bool deliver_with_user_memory(struct perf_event *event,
					      struct perf_sample_data *data, struct pt_regs *regs)
{
	struct perf_event_attr *attr = &event->attr;
	bool no_user_callchain = attr->exclude_callchain_user;
	bool readable = has_own_page_tables(), last;
	u32 wanted_stack = attr->sample_stack_user;

	attr->sample_stack_user = readable ? user_stack_size(wanted_stack) : 0;
	attr->exclude_callchain_user |= !readable;
	last = deliver(event, data, regs);
	attr->exclude_callchain_user = no_user_callchain;
	attr->sample_stack_user = wanted_stack;
	return last;
}

void pxa_overflow(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	if (event->attr.sample_type & (PERF_SAMPLE_STACK_USER | PERF_SAMPLE_CALLCHAIN) ?
	    deliver_with_user_memory(event, data, regs) : deliver(event, data, regs))
		event->pmu->stop(event, 0);

	/* Uniprocessor Arm has no irq_work interrupt: wake-ups would wait for the tick. */
	if (unlikely(irq_work_is_pending(&event->pending_irq) || event->pending_disable ||
		     (event->parent && event->parent->pending_wakeup)))
		irq_work_run();
}
