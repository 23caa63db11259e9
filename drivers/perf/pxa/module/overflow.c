// SPDX-License-Identifier: GPL-2.0
/* Passes samples to the perf core, which a module must do differently from built-in code. */
#include <linux/irq_work.h>
#include <linux/sched/task_stack.h>
#include <asm/proc-fns.h>

#include "compat.h"

/**
 * pxa_refuse_bpf() - prevent the attachment of a BPF program that would never run
 * @event: a new sampling event
 *
 * Only perf_event_overflow() runs an attached program, and a module cannot call it. The perf core
 * refuses to attach a program to an event that has an overflow_handler_context, and its own
 * overflow handlers ignore that field, so set it.
 */
void pxa_refuse_bpf(struct perf_event *event)
{
	if (__is_defined(MODULE) && PXA_BPF_NEEDS_THE_CORE && !event->overflow_handler_context)
		event->overflow_handler_context = event->pmu;
}

/*
 * perf_event_overflow() is not exported, so a module itself does the parts that programs rely on:
 * it applies the PERF_EVENT_IOC_REFRESH limit, writes the sample and sends SIGIO. Return true if
 * the limit is reached, and the event must stop.
 */
static __always_inline bool module_event_overflow(struct perf_event *event,
						  struct perf_sample_data *data,
						  struct pt_regs *regs)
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

/* Inline this into both callers, so that an ordinary sample runs through few cache lines. */
static __always_inline bool output_sample(struct perf_event *event, struct perf_sample_data *data,
					  struct pt_regs *regs)
{
	return __is_defined(MODULE) ? module_event_overflow(event, data, regs) :
				      perf_event_overflow(event, data, regs);
}

/*
 * Output a sample that reads user memory. The perf core decides from the event's attributes how
 * much to read, so restrict them to what is safe for the duration of this sample.
 */
static noinline bool output_user_sample(struct perf_event *event,
					struct perf_sample_data *data, struct pt_regs *regs)
{
	struct perf_event_attr *attr = &event->attr;
	bool no_user_callchain = attr->exclude_callchain_user;
	bool readable = has_own_page_tables(), last;
	u32 wanted_stack = attr->sample_stack_user;

	attr->sample_stack_user = readable ? user_stack_size(wanted_stack) : 0;
	attr->exclude_callchain_user |= !readable;
	last = output_sample(event, data, regs);
	attr->exclude_callchain_user = no_user_callchain;
	attr->sample_stack_user = wanted_stack;
	return last;
}

/**
 * pxa_overflow() - write a sample, wake its reader, and stop the event if it has reached its limit
 * @event: the event
 * @data: the sample
 * @regs: the interrupted registers
 */
void pxa_overflow(struct perf_event *event, struct perf_sample_data *data, struct pt_regs *regs)
{
	if (event->attr.sample_type & (PERF_SAMPLE_STACK_USER | PERF_SAMPLE_CALLCHAIN) ?
	    output_user_sample(event, data, regs) : output_sample(event, data, regs))
		event->pmu->stop(event, 0);

	/*
	 * Uniprocessor Arm has no interrupt for irq_work, so run the work now. Otherwise wake-ups
	 * and signals would wait for the next tick.
	 */
	if (unlikely(irq_work_is_pending(&event->pending_irq) || event->pending_disable ||
		     (event->parent && event->parent->pending_wakeup)))
		irq_work_run();
}
