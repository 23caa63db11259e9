// SPDX-License-Identifier: GPL-2.0
/*
 * The CPU's clock, by which the timer turns time into cycles. A governor can change it at any
 * time, so it is timed again and again, from stretches in which a sampler's cycles were counted.
 *
 * Only the time in which the counters ran goes into that. Their pauses depend on the load, and the
 * figure outlives the load.
 */
#include <linux/math64.h>
#include <linux/sched/task.h>

#include "core.h"

#define TIMING_NS	(2 * NSEC_PER_MSEC)

static ktime_t unpaused_at;
static u64 running_ns;		/* up to the last pause */
static u64 stretches_ns, stretches_cycles;

void pxa_clock_pause(ktime_t time)
{
	running_ns += time - unpaused_at;
}

void pxa_clock_unpause(ktime_t time)
{
	unpaused_at = time;
}

/* Both ends of a stretch lie in a pause, and need the counter's total up to date. */
void pxa_clock_begin_stretch(struct pxa_core_event *state)
{
	state->marked_total = state->counter->total;
	state->marked_ns = running_ns;
	/* With one CPU, init_task is the idle task. */
	state->marked_idles = init_task.nivcsw;
}

void pxa_clock_end_stretch(struct pxa_core_event *state)
{
	bool was_idle = is_idle_task(current) || state->marked_idles != init_task.nivcsw;

	if (pxa_counters.suspended || (was_idle && !state->event->hw.target))
		return;
	stretches_cycles += state->counter->total - state->marked_total;
	stretches_ns += running_ns - state->marked_ns;
	if (stretches_ns > TIMING_NS) {
		pxa_timing.cycles_per_ns = div64_u64(stretches_cycles << PXA_CLOCK_SHIFT,
						     stretches_ns) ?: 1;
		stretches_cycles = 0;
		stretches_ns = 0;
	}
}
