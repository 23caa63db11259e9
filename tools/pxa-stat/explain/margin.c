// SPDX-License-Identifier: GPL-2.0
/*
 * The margin of a figure: the statistical error of multiplexing and sampling, and the bias from
 * measuring.
 */
#include <math.h>

#include "explain.h"

/* Upper bounds on the cycles that each operation adds to the program, mostly as cache refills. */
#define WAKE_UP_CYCLES		100000
#define SAMPLE_CYCLES		15000
#define TIMER_SAMPLE_CYCLES	70000
#define TRACED_SWITCH_CYCLES	35000
#define RECORD_CYCLES		10000
#define INHERITED_EVENT_CYCLES	25000

double least_margin(int metric, double value)
{
	return LEAST_MARGIN * (metric_is_share(metric) ? 1 : fabs(value) / 100);
}

/* A jackknife estimate: how far the figure moves when one batch at a time is left out. */
double mux_error(int metric, const struct plan *plan, const struct readings *readings,
		 const struct estimate *whole)
{
	double value = formula_value(metric, &whole->operands), squares = 0;

	if (round(whole->batches) < LEAST_BATCHES)
		return NAN;
	for (int batch = 0; batch < NR_BATCHES; batch++) {
		struct estimate rest;

		estimate_metric(&rest, metric, plan, readings, batch);
		squares += pow(formula_value(metric, &rest.operands) - value, 2);
	}
	/* The finite population correction: only the part that was not counted is uncertain. */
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

/* The kernel copies our events to each new task, and writes a record of each new mapping. */
double added_to_system_calls(const struct plan *plan, const struct readings *readings)
{
	double cycles = 0;

	for (int number = 0; number < plan->nr_sets; number++) {
		const struct set *set = &plan->sets[number];

		if (set->run || set->pmu == PMU_MC)
			continue;
		if (set->role == SAMPLES_CYCLES)
			cycles += (readings->sampled.side_band_records +
				   whole_reading(readings, number).lost) * RECORD_CYCLES;
		cycles += readings->sampled.new_tasks * __builtin_popcountll(set->events) *
			  INHERITED_EVENT_CYCLES;
	}
	return cycles;
}

double added_to_switches(const struct readings *readings)
{
	return readings->sampled.traced_switches * TRACED_SWITCH_CYCLES;
}

double disturbance(const struct plan *plan, const struct readings *readings, double busy)
{
	int sample_cycles = plan->chip->samples_from_a_timer ? TIMER_SAMPLE_CYCLES : SAMPLE_CYCLES;
	double cycles = readings->wake_ups * busy * WAKE_UP_CYCLES;

	for (const struct set *set = plan->sets; set < plan->sets + plan->nr_sets; set++)
		if (!set->run && set->role == SAMPLES_CYCLES)
			cycles += readings->sampled.samples * sample_cycles +
				  added_to_switches(readings);
	return cycles + added_to_system_calls(plan, readings);
}

/* The most that @cycles of overhead add to an event, if no event takes over half of them. */
static double most_gained(int event, double count, double cycles)
{
	static const int least_cycles[] = {
		[PER_CYCLE] = 1, [PER_MISS] = 20, [PER_DRAM_COMMAND] = 25,
	};

	if (BIT_ULL(event) == cycles_event())
		return cycles;
	return fmin(cycles / least_cycles[events[event].kind] / 2, count);
}

/* The most that the metric moves if @cycles of overhead have inflated any one of its events. */
double disturbed_by(int metric, const struct operands *operands, double cycles)
{
	uint64_t left = formula_uses(metric)->events & ~events_of_pmu(PMU_SOFTWARE);
	double value = formula_value(metric, operands), distance = 0;

	while (left) {
		int event = take_bit(&left);
		struct operands disturbed = *operands;

		disturbed.count[event] += most_gained(event, operands->count[event], cycles);
		distance = fmax(distance, fabs(formula_value(metric, &disturbed) - value));
	}
	return distance;
}
