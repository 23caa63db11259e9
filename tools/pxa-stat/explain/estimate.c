// SPDX-License-Identifier: GPL-2.0
/*
 * Scales the counts of a metric's events up to the whole run. A multiplexed core set has
 * its own count of cycles, and is scaled by all the cycles. Any other set is scaled by time.
 */
#include <math.h>

#include "explain.h"

/*
 * The summed readings of all the sets that count an event. The base is their cycles or their time.
 */
struct pool {
	double count, base;
	double enabled_ns;
	double base_of[NR_BATCHES];
	int nr_sets;
	const struct set *set;		/* one of them */
};

static double count_of(const struct set *set, const struct reading *reading, uint64_t event)
{
	return reading->count[__builtin_popcountll(set->events & (event - 1))];
}

static bool is_scaled_by_cycles(const struct set *set)
{
	return set->is_multiplexed && set->pmu == PMU_CORE;
}

struct reading whole_reading(const struct readings *readings, int set)
{
	struct reading whole = {};

	for (int batch = 0; batch < NR_BATCHES; batch++) {
		whole.enabled_ns += readings->of[set][batch].enabled_ns;
		whole.running_ns += readings->of[set][batch].running_ns;
		whole.lost += readings->of[set][batch].lost;
	}
	return whole;
}

double cpu_seconds_of(const struct readings *readings, int set)
{
	return to_seconds(whole_reading(readings, set).enabled_ns);
}

static void join(struct pool *pool, const struct set *set, const struct reading *batches,
		 uint64_t event, int left_out_batch)
{
	uint64_t cycles = cycles_event();

	for (int batch = 0; batch < NR_BATCHES; batch++) {
		const struct reading *reading = &batches[batch];
		double base = is_scaled_by_cycles(set) ? count_of(set, reading, cycles) :
							 reading->running_ns;

		if (!reading->enabled_ns || (set->is_multiplexed && batch == left_out_batch))
			continue;
		pool->count += count_of(set, reading, event);
		pool->base += base;
		pool->base_of[batch] += base;
		pool->enabled_ns += reading->enabled_ns;
	}
	pool->nr_sets++;
	pool->set = set;
}

/*
 * Ranks a set as the source of a count, lowest first: always on, then disturbed by sampling, then
 * multiplexed. A set of rank -1 is never used.
 */
static int rank(const struct set *set)
{
	if (set->role == SAMPLES_SWITCHES)
		return -1;
	return set->is_multiplexed ? 2 : set->role == SAMPLES_CYCLES;
}

static struct pool pool_of(const struct plan *plan, const struct readings *readings, uint64_t need,
			   uint64_t event, int left_out_batch)
{
	struct pool pool = {};

	for (int wanted = 0; wanted <= 2 && !pool.nr_sets; wanted++) {
		for (int number = 0; number < plan->nr_sets; number++) {
			const struct set *set = &plan->sets[number];

			if (rank(set) == wanted && has_all(set->events, need) &&
			    set->run < readings->nr_runs)
				join(&pool, set, readings->of[number], event, left_out_batch);
		}
	}
	/*
	 * Use the samples' weights, and not the event's count. The count includes samples that were
	 * due in a system call but arrived just after it.
	 */
	if (pool.nr_sets && pool.set->counts_by_samples)
		pool.count = readings->sampled.in_user;
	return pool;
}

/* The base that the pool would have if it had been counting all the time. */
static double whole_base(const struct pool *pool, const struct plan *plan,
			 const struct readings *readings)
{
	struct pool cycles;

	if (!pool->set->is_multiplexed)
		return pool->enabled_ns / pool->nr_sets;
	if (!is_scaled_by_cycles(pool->set))
		return readings->seconds * NSEC_PER_SEC;
	cycles = pool_of(plan, readings, cycles_event(), cycles_event(), NO_BATCH);
	return cycles.count * cycles.enabled_ns / cycles.base;
}

static double effective_batches(const struct pool *pool)
{
	double squares = 0;

	for (int batch = 0; batch < NR_BATCHES; batch++)
		squares += pool->base_of[batch] * pool->base_of[batch];
	return squares ? pool->base * pool->base / squares : 1;
}

static void estimate_event(struct estimate *estimate, int event, const struct pool *pool,
			   double whole)
{
	double counted = pool->base / (pool->set->is_multiplexed ? whole : pool->enabled_ns);

	estimate->operands.count[event] = pool->count / pool->base * whole;
	estimate->counted = fmin(estimate->counted, pool->base ? counted : 0);
	if (pool->set->pmu == PMU_MC)
		estimate->operands.duration_time = whole / NSEC_PER_SEC;
	if (pool->set->is_multiplexed)
		estimate->batches = fmin(estimate->batches ?: NR_BATCHES, effective_batches(pool));
}

void estimate_metric(struct estimate *estimate, int metric, const struct plan *plan,
		     const struct readings *readings, int left_out_batch)
{
	uint64_t need = (plan->needs[metric] | formula_uses(metric)->events) & ~sampled_events();

	*estimate = (struct estimate){
		.operands.duration_time = readings->seconds,
		.operands.waiting_time = readings->seconds * waiting_share(readings) / 100,
		.operands.dram_burst_mib = plan->chip->dram_burst_mib,
		.operands.alignment_traps = readings->alignment_traps,
		.counted = 1,
	};
	estimate->operands.count[event_named("cycles:u")] = readings->sampled.in_user;
	estimate->operands.count[event_named("cycles:k")] = readings->sampled.in_kernel;

	for (uint64_t left = formula_uses(metric)->events & ~sampled_events(); left;) {
		int event = take_bit(&left);
		struct pool pool = pool_of(plan, readings, need, BIT_ULL(event), left_out_batch);

		if (!pool.nr_sets)
			pool = pool_of(plan, readings, BIT_ULL(event), BIT_ULL(event),
				       left_out_batch);
		if (pool.nr_sets) {
			estimate_event(estimate, event, &pool, whole_base(&pool, plan, readings));
		} else {
			estimate->operands.count[event] = NAN;
			estimate->counted = 0;
		}
	}
}
