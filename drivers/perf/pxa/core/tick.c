// SPDX-License-Identifier: GPL-2.0
/*
 * Periodic adjustment of sample periods, when sampling uses the overflow interrupt.
 *
 * A period is adjusted at each sample and whenever its event stops. The perf core stops and starts
 * an event that has a frequency at every tick. This timer has the same effect on fixed periods and
 * on estimates. Without it, a period that the throttle has lengthened would stay long after its
 * events had become rare.
 */
#include "core.h"
#include "module/compat.h"

static struct hrtimer timer;

/*
 * Allow a whole tick of slack, so that the timer runs from the tick's interrupt at no extra cost.
 */
static void set_expiry(void)
{
	hrtimer_set_expires_range_ns(&timer, ktime_add_ns(ktime_get(), TICK_NSEC / 2), TICK_NSEC);
}

static enum hrtimer_restart pxa_tick_expired(struct hrtimer *unused)
{
	enum hrtimer_restart restart = HRTIMER_NORESTART;
	struct pxa_counter *counter;

	pxa_counters_pause();
	pxa_for_each_used_counter(counter) {
		if (pxa_counters.interrupts && !list_empty(&counter->alarms)) {
			pxa_sampling_adjust(counter);
			restart = HRTIMER_RESTART;
		}
	}
	set_expiry();
	pxa_counters_unpause();
	return restart;
}

void pxa_tick_start(struct pxa_core_event *state)
{
	if (state->event->attr.freq || hrtimer_active(&timer))
		return;
	set_expiry();
	hrtimer_start_expires(&timer, HRTIMER_MODE_ABS_HARD);
}

void pxa_tick_init(void)
{
	pxa_timer_setup(&timer, pxa_tick_expired);
}

void pxa_tick_exit(void)
{
	hrtimer_cancel(&timer);
}
