// SPDX-License-Identifier: GPL-2.0
/* How far a figure may be off: by the chance of turns and samples, and by being measured. */
#include <math.h>

#include "explain.h"

/* What each of these adds to the program's cycles, mostly by emptying the caches. */
#define WAKE_UP_CYCLES		40000
#define SAMPLE_CYCLES		10000
#define INHERITED_EVENT_CYCLES	10000
/* The least that a miss costs. */
#define MISS_CYCLES		20

/* By the jackknife: how the figure moves when each batch in turn is left out. */
double turns_error(int metric, const struct plan *plan, const struct readings *readings,
		   const struct estimate *whole)
{
	double value = formula_value(metric, &whole->operands), squares = 0;

	if (round(whole->batches) < LEAST_BATCHES)
		return NAN;
	for (int batch = 0; batch < NR_BATCHES; batch++) {
		struct estimate rest;

		estimate_metric(&rest, metric, plan, readings, batch);
		rest.operands.dram_burst_mib = whole->operands.dram_burst_mib;
		squares += pow(formula_value(metric, &rest.operands) - value, 2);
	}
	/* Only the part that was not counted is in doubt. */
	return sqrt(squares * (1 - 1 / whole->batches) * (1 - whole->counted));
}

double effective_samples(const struct sampled *sampled)
{
	return sampled->squares ? pow(sampled->in_user + sampled->in_kernel, 2) / sampled->squares :
				  0;
}

/* Two standard errors, by Agresti and Coull's rule, which holds near 0 and 100% too. */
double sampled_margin(double share, double samples)
{
	double part = (share / 100 * samples + 2) / (samples + 4);

	return 200 * sqrt(part * (1 - part) / (samples + 4));
}

double disturbance(const struct plan *plan, const struct readings *readings, double busy)
{
	double cycles = readings->wake_ups * busy * WAKE_UP_CYCLES;

	for (const struct set *set = plan->sets; set < plan->sets + plan->nr_sets; set++) {
		if (set->run || set->pmu == PMU_MC)
			continue;
		if (set->is_sampled)
			cycles += readings->sampled.samples * SAMPLE_CYCLES;
		cycles += readings->sampled.new_tasks * __builtin_popcountll(set->events) *
			  INHERITED_EVENT_CYCLES;
	}
	return cycles;
}

/* How far the metric moves if each of its events has gained as many as fit into those cycles. */
double disturbed_by(int metric, const struct operands *operands, double cycles)
{
	uint64_t left = formula_uses(metric)->events & events_of_pmu(PMU_CORE) & ~sampled_events();
	double value = formula_value(metric, operands), distance = 0;

	while (left) {
		int event = take_bit(&left);
		bool is_miss = strstr(events[event].name, "_mis") || strstr(events[event].name, "l2");
		struct operands disturbed = *operands;

		disturbed.count[event] += is_miss ? cycles / MISS_CYCLES : cycles;
		distance = fmax(distance, fabs(formula_value(metric, &disturbed) - value));
	}
	return distance;
}
