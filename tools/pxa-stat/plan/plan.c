// SPDX-License-Identifier: GPL-2.0
/*
 * Decides which events are counted together, and in which run. The events of one metric share a set
 * where the counters allow it, so that a ratio does not divide one phase of a program by another.
 */
#include <errno.h>

#include "plan.h"

/* The sets of one PMU, while they are being filled. */
struct packing {
	const struct scope *scope;
	enum pmu pmu;
	uint64_t in_each;
	uint64_t sets[MASK_BITS];
	int nr_sets;
	uint64_t shut_out;
};

static bool fits(const struct packing *packing, uint64_t some_events)
{
	const struct scope *scope = packing->scope;

	some_events |= packing->in_each;
	return events_fit(some_events) &&
	       (packing->pmu == PMU_SOFTWARE ||
		try_to_count(&scope->chip, some_events, packing->pmu == PMU_MC,
			     scope->user_only) != EBUSY);
}

static bool place_together(struct packing *packing, uint64_t need)
{
	for (int set = 0; set < packing->nr_sets; set++)
		if (has_all(packing->sets[set], need))
			return true;
	for (int set = 0; set <= packing->nr_sets; set++) {
		if (fits(packing, packing->sets[set] | need)) {
			packing->sets[set] |= need | packing->in_each;
			packing->nr_sets += set == packing->nr_sets;
			return true;
		}
	}
	return false;
}

static void place(struct packing *packing, uint64_t need)
{
	if (place_together(packing, need))
		return;
	while (need) {
		uint64_t event = BIT_ULL(take_bit(&need));

		if (!place_together(packing, event))
			packing->shut_out |= event;
	}
}

/* First-fit decreasing bin packing: the metrics that need the most events are placed first. */
static void pack(struct packing *packing, const struct plan *plan, uint64_t counted)
{
	for (int size = __builtin_popcountll(counted); size; size--)
		for (int metric = 0; metric < nr_metrics; metric++)
			if (__builtin_popcountll(plan->needs[metric] & counted) == size)
				place(packing, plan->needs[metric] & counted);
}

static void add_set(struct plan *plan, struct set set)
{
	plan->sets[plan->nr_sets++] = set;
	if (set.run >= plan->nr_runs)
		plan->nr_runs = set.run + 1;
}

static void plan_pmu(struct plan *plan, const struct scope *scope, enum pmu pmu, uint64_t counted,
		     bool exact)
{
	struct packing packing = { .scope = scope, .pmu = pmu };
	bool is_sampled = pmu == PMU_CORE && scope->has_profile, is_multiplexed;
	uint64_t cycles = cycles_event();
	struct set always_on = {
		cycles, pmu, .role = is_sampled ? SAMPLES_CYCLES : COUNTS,
		.counts_by_samples = is_sampled && scope->user_only,
	};

	/*
	 * The sampling event also counts the cycles. It disturbs the program, so under --exact it
	 * gets a run of its own.
	 */
	if (is_sampled && !exact)
		packing.in_each = cycles;
	if (is_sampled && counted == cycles && (!exact || scope->user_only))
		counted = 0;

	if (counted && !place_together(&packing, counted)) {
		/* Each multiplexed set counts cycles too, which give its scaling factor. */
		if (pmu == PMU_CORE && !exact)
			packing.in_each = cycles;
		pack(&packing, plan, counted);
	}
	plan->shut_out |= packing.shut_out;
	is_multiplexed = !exact && packing.nr_sets > 1;

	always_on.run = exact ? packing.nr_sets : 0;
	if (is_sampled || (is_multiplexed && pmu == PMU_CORE))
		add_set(plan, always_on);
	for (int set = 0; set < packing.nr_sets; set++)
		add_set(plan, (struct set){
			packing.sets[set], pmu, exact ? set : 0, is_multiplexed,
		});
}

/* Traces the switches in the sampled run, because only that run records the mappings. */
static void plan_tracing(struct plan *plan)
{
	const struct set *sampled = plan->sets;

	while (sampled->role != SAMPLES_CYCLES)
		sampled++;
	add_set(plan, (struct set){
		BIT_ULL(event_named("context-switches")), PMU_SOFTWARE, sampled->run,
		.role = SAMPLES_SWITCHES,
	});
}

void plan_make(struct plan *plan, const struct scope *scope, bool exact)
{
	uint64_t counted = 0;

	*plan = (struct plan){ .chip = &scope->chip, .nr_runs = 1 };
	/* A metric that is part of another is counted with it, so that the parts add up. */
	for (uint64_t chosen = scope->metrics; chosen;) {
		int metric = take_bit(&chosen);
		const struct uses *uses = formula_uses(metric);

		for (uint64_t parts = uses->metrics | BIT_ULL(metric); parts;)
			plan->needs[take_bit(&parts)] |= uses->events;
		counted |= uses->events & ~sampled_events();
	}
	for (int pmu = 0; pmu < NR_PMUS; pmu++)
		plan_pmu(plan, scope, pmu, counted & events_of_pmu(pmu), exact);
	if (scope->has_waits && !scope->system_wide)
		plan_tracing(plan);
}
