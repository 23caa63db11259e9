// SPDX-License-Identifier: GPL-2.0
/* Turns the readings of the sets into the values of the metrics, each with its margin. */
#include <math.h>
#include <unistd.h>

#include "explain.h"

struct evidence {
	const struct scope *scope;
	const struct plan *plan;
	const struct readings *readings;
	double busy;			/* the part of the time in which the tasks ran */
	double added_cycles;		/* by measuring */
	double added_seconds;		/* those and our own work */
	double cycles_a_second;
};

/* Two standard errors, widened where the batches are few to approximate Student's distribution. */
static double mux_margin(int metric, const struct figure *figure, double batches)
{
	double margin = 2 * figure->error * batches / (batches - 1);
	double unseen = 1 - figure->counted / 100;

	/* In the uncounted part of the run, a share of the cycles was between 0 and 100%. */
	if (metric_is_share(metric) && formula_uses(metric)->events & cycles_event())
		return fmin(margin, unseen * fmax(figure->value, 100 - figure->value));
	return margin;
}

/* Sets the standard error, and returns the statistical margin. It is NAN with too little data. */
static double find_error(struct figure *figure, int metric, const struct evidence *evidence,
			 const struct estimate *estimate)
{
	double samples = effective_samples(&evidence->readings->sampled), margin = 0;

	if (formula_uses(metric)->events & sampled_events()) {
		margin = samples < LEAST_SAMPLES ? NAN : sampled_margin(figure->value, samples);
		figure->error = margin / 2;
		return margin;
	}
	if (estimate->batches) {
		figure->error = mux_error(metric, evidence->plan, evidence->readings, estimate);
		if (isnan(figure->error))
			return NAN;
		margin = mux_margin(metric, figure, estimate->batches);
	}
	/* In user mode only, the core's counts are estimated from samples, so add that error. */
	if (evidence->scope->user_only && evidence->scope->has_profile && metric_is_count(metric) &&
	    formula_uses(metric)->events & events_of_pmu(PMU_CORE))
		return samples < LEAST_SAMPLES ? NAN :
		       hypot(margin, 2 * figure->value / sqrt(samples));
	return margin;
}

/*
 * Subtracts the switches that our wake-ups caused, and returns the uncertainty of that. Each
 * wake-up switches a running task out. If the tasks also switch among themselves, another of them
 * may run after us, which adds one more.
 */
static double subtract_our_switches(struct figure *figure, const struct evidence *evidence)
{
	double ours = evidence->readings->wake_ups *
		      (evidence->scope->system_wide ? 2 : evidence->busy);

	figure->value = fmax(figure->value - ours, 0);
	return 2 * sqrt(ours + 1) + fmin(ours, figure->value) / 2;
}

double added_work_margin(double added, double share, bool is_in_share)
{
	added = added > 0 ? fmin(added, 0.99) : 0;
	return fmin((is_in_share ? 100 - share : share) * added / (1 - added),
		    is_in_share ? share : 100 - share);
}

static void compute(struct figures *figures, int metric, const struct evidence *evidence)
{
	uint64_t used = formula_uses(metric)->events;
	struct figure *figure = &figures->of[metric];
	double chance, disturbed;
	struct estimate estimate;

	estimate_metric(&estimate, metric, evidence->plan, evidence->readings, NO_BATCH);
	figure->value = formula_value(metric, &estimate.operands);
	/* To two decimals, so that 99.999 is not shown as 100 in one place and less in another. */
	figure->counted = round(estimate.counted * 10000) / 100;
	chance = find_error(figure, metric, evidence, &estimate);

	if (used & evidence->plan->shut_out ||
	    (!estimate.counted && !estimate.batches && figures->cpu_seconds > 0 &&
	     evidence->readings->nr_runs == evidence->plan->nr_runs))
		figures->shut_out |= BIT_ULL(metric);
	else if (isnan(chance) &&
		 (!isnan(figure->value) || round(estimate.batches) < LEAST_BATCHES))
		figures->too_short |= BIT_ULL(metric);
	if (isnan(chance) || isnan(figure->value)) {
		figure->value = NAN;
		return;
	}

	if (metric_is_share(metric))
		figure->value = clamped(figure->value, 0, 100);

	/* Find the bias from measuring. The elapsed time and the DRAM include our own work too. */
	if (metric == metric_named("context_switches"))
		disturbed = subtract_our_switches(figure, evidence);
	else if (metric == metric_named("elapsed"))
		disturbed = evidence->added_seconds;
	else if (metric == metric_named("waiting"))
		disturbed = figures->waiting.margin;
	else if (used & sampled_events())
		disturbed = added_work_margin(figures->added_in_kernel + figures->added_in_switches,
					      figure->value,
					      metric == metric_named("kernel_share"));
	else
		disturbed = disturbed_by(metric, &estimate.operands,
					 used & events_of_pmu(PMU_MC) ?
					 evidence->added_seconds * evidence->cycles_a_second :
					 evidence->added_cycles);
	figure->margin = hypot(chance, fmax(disturbed, least_margin(metric, figure->value)));
}

/* Samples are missing if the ring was full, or if another program had taken the counters. */
static void sum_unsampled(struct figures *figures, struct reading whole,
			  const struct sampled *sampled)
{
	double records = sampled->samples + sampled->side_band_records;

	figures->lost_records = whole.lost;
	figures->unsampled = 100 - 100.0 * whole.running_ns / whole.enabled_ns *
			     (whole.lost ? records / (records + whole.lost) : 1);
}

static void compute_totals(struct figures *figures, struct evidence *evidence)
{
	const struct readings *readings = evidence->readings;
	const struct plan *plan = evidence->plan;
	double sampled_cycles = readings->sampled.in_user + readings->sampled.in_kernel;
	struct series cpu_seconds = {};
	struct estimate cycles;

	for (int set = 0; set < plan->nr_sets; set++) {
		if (plan->sets[set].role == SAMPLES_CYCLES)
			sum_unsampled(figures, whole_reading(readings, set), &readings->sampled);
		if (plan->sets[set].pmu != PMU_MC && !plan->sets[set].is_multiplexed &&
		    plan->sets[set].role != SAMPLES_SWITCHES &&
		    plan->sets[set].run < readings->nr_runs)
			series_add(&cpu_seconds, cpu_seconds_of(readings, set));
	}
	figures->cpu_seconds = cpu_seconds.count ? cpu_seconds.mean : NAN;
	evidence->busy = fmin(figures->cpu_seconds / readings->seconds, 1);
	evidence->added_cycles = disturbance(plan, readings, evidence->busy);

	estimate_metric(&cycles, metric_named("cycles"), plan, readings, NO_BATCH);
	/* 0 if no cycles were counted, as when only the DRAM is measured. */
	evidence->cycles_a_second = fmax(formula_value(metric_named("cycles"), &cycles.operands) /
					 figures->cpu_seconds, 0);
	figures->added_in_kernel = added_to_system_calls(plan, readings) / sampled_cycles;
	/* Without root there are no stacks to copy, which is most of the cost. */
	if (sampled_cycles && !evidence->scope->user_only)
		figures->added_in_switches = added_to_switches(readings) / sampled_cycles;
	/*
	 * The kernel takes about as long to wake us and switch to us as we take for our own work.
	 */
	evidence->added_seconds = 2 * readings->own_seconds;
	if (evidence->cycles_a_second > 0)
		evidence->added_seconds += evidence->added_cycles / evidence->cycles_a_second;
}

/*
 * The waiting has two biases: the switches to us are in neither our time nor the program's, and
 * tracing the program's switches counts as its running time. Under -a, the error is one tick of
 * /proc/stat.
 */
static struct figure find_waiting(const struct figures *figures, const struct evidence *evidence)
{
	const struct timing *timing = &evidence->readings->timing;
	double share = waiting_share(evidence->readings), margin;

	if (evidence->scope->system_wide)
		margin = 100.0 / sysconf(_SC_CLK_TCK) / timing->elapsed;
	else
		margin = (100 - share) *
			 fmin(timing->own / timing->elapsed + figures->added_in_switches, 1);
	return (struct figure){ share, isnan(share) ? NAN : clamped(margin, LEAST_MARGIN, 100) };
}

void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct readings *readings)
{
	struct evidence evidence = { scope, plan, readings };

	*figures = (struct figures){
		.seconds = readings->seconds,
		.alignment_traps = readings->alignment_traps,
		.has_lost_a_task = readings->has_lost_a_task,
	};
	compute_totals(figures, &evidence);
	figures->waiting = find_waiting(figures, &evidence);
	for (int metric = 0; metric < nr_metrics; metric++) {
		figures->of[metric] = (struct figure){ .value = NAN, .margin = NAN, .stddev = NAN };
		if (scope->metrics & BIT_ULL(metric))
			compute(figures, metric, &evidence);
	}
}
