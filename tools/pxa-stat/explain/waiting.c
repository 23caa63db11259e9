// SPDX-License-Identifier: GPL-2.0
/*
 * Divides the time in which the program did not run. The total comes from the events' running
 * time, and is always known. Its parts come from the gaps, and so only while those were traced.
 */
#include <math.h>

#include "explain.h"

/* Our own CPU time is left out, because it is neither the program's work nor its wait. */
double waiting_share(const struct readings *readings)
{
	const struct timing *timing = &readings->timing;
	double available = timing->elapsed - timing->own;

	/*
	 * A setuid program has no events, so it would seem to wait unless rusage gave its CPU time.
	 */
	if (available <= 0 || (readings->has_lost_a_task && !timing->uncounted))
		return NAN;
	return 100 * fmax(1 - (timing->running + timing->uncounted) / available, 0);
}

/*
 * The kernel frees a process after it has removed the events. That work looks like a gap, so
 * subtract its total from the gaps that follow an exit.
 */
static void subtract_teardown(struct profile *profile)
{
	const struct reservoir *gaps = &profile->off_cpu;
	double after_exits = 0, left;

	for (int i = 0; i < gaps->count; i++)
		if (gaps->samples[i]->follows_exit)
			after_exits += gaps->samples[i]->weight;
	left = fmax(1 - profile->timing.uncounted * NSEC_PER_SEC / after_exits, 0);
	for (int i = 0; i < gaps->count; i++)
		if (gaps->samples[i]->follows_exit)
			gaps->samples[i]->weight *= left;
}

void divide_waiting(struct waiting *waiting, struct figure total, struct profile *profile)
{
	const struct timing *timing = &profile->timing;
	double scale = 100 / (timing->elapsed * NSEC_PER_SEC), runnable_ns = 0, blocked_ns = 0;
	double for_us = 100 * timing->own / timing->elapsed * (1 - total.value / 100);

	*waiting = (struct waiting){ total.value, total.margin };
	waiting->untraced = waiting->share;
	if (!profile->off_cpu.count || isnan(waiting->share))
		return;

	subtract_teardown(profile);
	for (int i = 0; i < profile->off_cpu.count; i++) {
		const struct sample *gap = profile->off_cpu.samples[i];

		*(gap->is_runnable ? &runnable_ns : &blocked_ns) += gap->weight;
	}
	/* A gap and the running time can both include a switch, so clamp the parts to the total. */
	waiting->for_cpu = clamped(runnable_ns * scale - for_us, 0, waiting->share);
	waiting->blocked = fmin(blocked_ns * scale, waiting->share - waiting->for_cpu);
	waiting->untraced = waiting->share - waiting->for_cpu - waiting->blocked;
	waiting->runnable_scale = runnable_ns ? waiting->for_cpu / runnable_ns : 0;
	waiting->blocked_scale = blocked_ns ? waiting->blocked / blocked_ns : 0;
}
