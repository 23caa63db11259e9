// SPDX-License-Identifier: GPL-2.0
/* Sums of what the counters have counted. */
#include "measure.h"

void reading_add_increase(struct reading *sum, const struct reading *now,
			  const struct reading *before)
{
	for (int i = 0; i < NR_COUNTERS; i++)
		sum->count[i] += now->count[i] - before->count[i];
	sum->enabled_ns += now->enabled_ns - before->enabled_ns;
	sum->running_ns += now->running_ns - before->running_ns;
	sum->lost += now->lost - before->lost;
}

void readings_add(struct readings *total, const struct readings *interval)
{
	for (int set = 0; set < MASK_BITS; set++)
		for (int batch = 0; batch < NR_BATCHES; batch++)
			reading_add_increase(&total->of[set][batch], &interval->of[set][batch],
					     &(struct reading){});
	sampled_add(&total->sampled, &interval->sampled);
	timing_add(&total->timing, interval->timing);
	total->nr_runs = interval->nr_runs;
	total->seconds += interval->seconds;
	total->alignment_traps += interval->alignment_traps;
	total->has_lost_a_task |= interval->has_lost_a_task;
	total->wake_ups += interval->wake_ups;
	total->own_seconds += interval->own_seconds;
}
