// SPDX-License-Identifier: GPL-2.0
/*
 * plan-properties SEED ROUNDS. For a random choice of metrics, each set fits the counters of
 * Marvell's list, each metric lies whole in a set, and no two different sets could be one.
 */
#include <stdio.h>
#include <string.h>

#include "../../selftests/pxa_pmu/lib/marvell.h"
#include "causes.h"
#include "formula.h"
#include "metrics.h"
#include "plan.h"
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

	if (some_events & sampled_events())
		some_events |= BIT_ULL(event_named("cpu_cycles"));
	some_events &= ~sampled_events();
	while (some_events)
		counters[count++] = listed_counters(take_bit(&some_events));
	return fits(counters, count, 0);
}

static bool has_home(const struct plan *plan, int metric)
{
	uint64_t used = formula_uses(metric)->events;

	for (int set = 0; set < plan->nr_sets; set++)
		if (has_all(plan->sets[set].events, plan->needs[metric] | used))
			return true;
	return !used;
}

static const char *fault_of_pair(const struct set *a, const struct set *b, bool exact)
{
	uint64_t ipc = formula_uses(metric_named("ipc"))->events | sampled_events();

	if (a->pmu != b->pmu)
		return NULL;
	if (exact ? a->run == b->run : a->run != b->run)
		return "two sets are in the wrong runs";
	/* Extra turns. */
	if (!exact &&
	    (a->events == b->events || has_all(ipc, a->events) || has_all(ipc, b->events)))
		return NULL;
	if (exact && (a->events | b->events) & sampled_events())
		return NULL;
	return fits_the_list(a->events | b->events) ? "two sets could be one" : NULL;
}

static const char *fault_of(const struct plan *plan, uint64_t chosen, bool exact)
{
	while (chosen)
		if (!has_home(plan, take_bit(&chosen)))
			return "a metric is in no set";

	for (int i = 0; i < plan->nr_sets; i++) {
		const struct set *set = &plan->sets[i];

		if (!set->events || !fits_the_list(set->events))
			return "a set is empty or does not fit";
		if (exact && set->events & sampled_events() && set->events & ~sampled_events())
			return "samples would disturb an exact count";
		for (int j = 0; j < i; j++)
			if (fault_of_pair(set, &plan->sets[j], exact))
				return fault_of_pair(set, &plan->sets[j], exact);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	long rounds = start_rounds(argc, argv), done;
	static struct plan plan;

	for (done = 0; done < rounds; done++) {
		int percent = below(101);
		bool exact = one_in(2);
		uint64_t chosen = 0;

		for (int metric = 0; metric < nr_metrics; metric++)
			if (below(100) < percent)
				chosen |= BIT_ULL(metric);
		plan_make(&plan, chosen, metrics_of_causes(), exact);
		if (fault_of(&plan, chosen, exact))
			errx(1, "metrics %#llx, exact %d: %s", (unsigned long long)chosen, exact,
			     fault_of(&plan, chosen, exact));
	}
	printf("%ld\n", done);
	return 0;
}
