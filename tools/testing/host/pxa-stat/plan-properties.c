// SPDX-License-Identifier: GPL-2.0
/*
 * plan-properties SEED ROUNDS. For a random choice of metrics, each set fits the counters of
 * Marvell's list, each event is counted, each metric that can lies whole in a set, and no two
 * sets could be one.
 */
#include "../../selftests/pxa_pmu/lib/marvell.h"
#include "plan/plan.h"
#include "random.h"

static unsigned int listed_counters(int event)
{
	for (int i = 0; i < nr_core_rows; i++)
		if (!strcmp(core_rows[i].name, events[event].sysfs_name))
			return counters_for(&core_rows[i]);
	return ANY_MC;
}

static bool fits_the_list(uint64_t some_events)
{
	unsigned int counters[MASK_BITS];
	int count = 0;

	while (some_events)
		counters[count++] = listed_counters(take_bit(&some_events));
	return fits(counters, count, 0);
}

static bool has_home(const struct plan *plan, uint64_t some_events)
{
	for (int set = 0; set < plan->nr_sets; set++)
		if (has_all(plan->sets[set].events, some_events))
			return true;
	return !some_events;
}

static const char *fault_of_metric(const struct plan *plan, int metric, bool exact)
{
	uint64_t used = formula_uses(metric)->events & ~sampled_events();
	uint64_t need = plan->needs[metric] & ~sampled_events();
	uint64_t base = !exact && used & events_of_pmu(PMU_CORE) ? cycles_event() : 0;

	if (fits_the_list(need | used | base) && !has_home(plan, used))
		return "a metric is split";
	while (used)
		if (!has_home(plan, BIT_ULL(take_bit(&used))))
			return "an event is in no set";
	return NULL;
}

static const char *fault_of_pair(const struct set *a, const struct set *b, bool exact)
{
	if (a->pmu != b->pmu)
		return NULL;
	if (exact ? a->run == b->run : a->run != b->run)
		return "two sets are in the wrong runs";
	if (a->role != COUNTS || b->role != COUNTS || a->is_multiplexed != b->is_multiplexed)
		return NULL;
	return fits_the_list(a->events | b->events) ? "two sets could be one" : NULL;
}

static const char *fault_of(const struct plan *plan, uint64_t chosen, bool exact)
{
	const char *fault = NULL;

	while (chosen && !fault)
		fault = fault_of_metric(plan, take_bit(&chosen), exact);
	for (int i = 0; i < plan->nr_sets && !fault; i++) {
		const struct set *set = &plan->sets[i];

		if (!set->events || !fits_the_list(set->events))
			return "a set is empty or does not fit";
		if (set->is_multiplexed && set->pmu == PMU_CORE && !(set->events & cycles_event()))
			return "a set has no cycles to be scaled by";
		for (int j = 0; j < i && !fault; j++)
			fault = fault_of_pair(set, &plan->sets[j], exact);
	}
	return fault;
}

int main(int argc, char **argv)
{
	long rounds = start_rounds(argc, argv), done;
	static struct scope scope;
	static struct plan plan;

	chip_describe(&scope.chip, BIT_ULL(nr_events) - 1);
	for (done = 0; done < rounds; done++) {
		int percent = below(101);
		bool exact = one_in(2);

		scope.metrics = 0;
		for (int metric = 0; metric < nr_metrics; metric++)
			if (below(100) < percent)
				scope.metrics |= BIT_ULL(metric);
		scope.metrics &= ~metrics_using(~scope.chip.events);
		scope.has_profile = scope.metrics & metrics_using(sampled_events());
		plan_make(&plan, &scope, exact);
		if (fault_of(&plan, scope.metrics, exact))
			errx(1, "metrics %#llx, exact %d: %s", (unsigned long long)scope.metrics,
			     exact, fault_of(&plan, scope.metrics, exact));
	}
	printf("%ld\n", done);
	return 0;
}
