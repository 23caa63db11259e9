// SPDX-License-Identifier: GPL-2.0
/* Turns the readings of the sets into the values of the metrics. */
#include <math.h>

#include "figures.h"
#include "formula.h"
#include "metrics.h"

#define TURN_NS			NSEC_PER_MSEC
/* With fewer turns for each set, one moment of the run decides a metric. */
#define LEAST_TURNS		2
/* What each event adds to the start and end of a task, at a gigahertz. */
#define INHERIT_NS		2700
/* This many give a share to within about ten points. */
#define LEAST_SAMPLES		25

/* The readings of every set that has a metric's events, as if it were one. */
struct pool {
	double count[MASK_BITS];
	double time_running;
	double time_enabled;	/* of one run: the mean, if the sets are from several */
	double samples;
	int nr_runs;
};

static void fill_pool(struct pool *pool, const struct plan *plan, const struct reading *readings,
		      uint64_t need)
{
	int nr_sets = 0;
	uint64_t runs = 0;

	for (int set = 0; set < plan->nr_sets; set++) {
		const struct reading *reading = &readings[set];

		if (!has_all(plan->sets[set].events, need) || !reading->time_enabled)
			continue;
		for (uint64_t left = need; left;) {
			int event = take_bit(&left);

			pool->count[event] += reading->count[event];
		}
		pool->time_running += reading->time_running;
		pool->time_enabled += reading->time_enabled;
		if (need & sampled_events())
			pool->samples += (double)reading->time_running / NSEC_PER_SEC *
					 samples_a_second(&plan->sets[set]);
		runs |= BIT_ULL(plan->sets[set].run);
		nr_sets++;
	}
	if (nr_sets)
		pool->time_enabled /= nr_sets;
	pool->nr_runs = __builtin_popcountll(runs);
}

static double in_its_unit(int metric, const struct operands *operands)
{
	return formula_value(metric, operands) * (metric_is_share(metric) ? 100 : 1);
}

static void compute_from_events(struct figures *figures, int metric, const struct pool *pool,
				uint64_t need, double dram_burst_mib)
{
	struct figure *figure = &figures->of[metric];
	struct operands operands = {
		.duration_time = pool->time_enabled / NSEC_PER_SEC,
		.dram_burst_mib = dram_burst_mib ?: NAN,
	};
	double share;

	if (pool->time_running < pool->time_enabled && pool->time_running < TURN_NS)
		figures->starved |= BIT_ULL(metric);
	if (!pool->time_running)
		return;
	share = pool->time_running / pool->time_enabled / pool->nr_runs;
	/* To two decimals, so that 99.999 is not shown as 100 in one place and less in another. */
	figure->counted = share < 1 ? (int)(share * 10000 + 0.5) / 100.0 : 100;

	if (need & sampled_events() && pool->samples < LEAST_SAMPLES) {
		figures->too_few_samples = true;
		return;
	}
	while (need) {
		int event = take_bit(&need);

		operands.count[event] = pool->count[event] / pool->time_running *
					pool->time_enabled;
	}
	figure->value = in_its_unit(metric, &operands);
}

static int sets_taking_turns(const struct plan *plan, const struct set *one)
{
	int count = 0;

	for (int set = 0; set < plan->nr_sets; set++)
		count += plan->sets[set].run == one->run && plan->sets[set].pmu == one->pmu;
	return count;
}

static void judge_run(struct figures *figures, const struct plan *plan,
		      const struct reading *readings, uint64_t new_tasks)
{
	int nr_core_sets = 0, nr_core_events = 0;
	double cpu_ns = 0;

	for (int set = 0; set < plan->nr_sets; set++) {
		const struct reading *reading = &readings[set];
		uint64_t round_ns = sets_taking_turns(plan, &plan->sets[set]) * TURN_NS;

		if (reading->time_running < reading->time_enabled &&
		    reading->time_enabled < LEAST_TURNS * round_ns)
			figures->too_short = true;
		if (plan->sets[set].pmu == PMU_CORE && reading->time_enabled) {
			cpu_ns += reading->time_enabled;
			nr_core_events += __builtin_popcountll(plan->sets[set].events);
			nr_core_sets++;
		}
	}
	cpu_ns = nr_core_sets ? cpu_ns / nr_core_sets : NAN;
	figures->cpu_seconds = cpu_ns / NSEC_PER_SEC;
	/* With a single set, or one in each run, there is nothing better to recommend. */
	figures->many_tasks = nr_core_sets > plan->nr_runs &&
			      new_tasks * nr_core_events * INHERIT_NS > cpu_ns / 10;
}

void figures_compute(struct figures *figures, const struct scope *scope, const struct plan *plan,
		     const struct reading *readings, double seconds, uint64_t new_tasks)
{
	*figures = (struct figures){ .seconds = seconds };
	judge_run(figures, plan, readings, new_tasks);

	for (int metric = 0; metric < nr_metrics; metric++) {
		uint64_t need = plan->needs[metric];

		figures->of[metric] = (struct figure){ .value = NAN, .stddev = NAN };
		if (!(scope->metrics & BIT_ULL(metric)))
			continue;
		if (need) {
			struct pool pool = {};

			fill_pool(&pool, plan, readings, need);
			compute_from_events(figures, metric, &pool, need,
					    scope->chip.dram_burst_mib);
		} else {
			struct operands operands = { .duration_time = seconds };

			figures->of[metric].value = in_its_unit(metric, &operands);
			figures->of[metric].counted = 100;
		}
	}
}
