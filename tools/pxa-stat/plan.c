// SPDX-License-Identifier: GPL-2.0
/*
 * Which events are counted together, and in which run. The events of one metric always
 * are, so that a ratio never divides one phase of a program by another.
 */
#include <string.h>

#include "formula.h"
#include "metrics.h"
#include "pack.h"
#include "plan.h"

/* In turns of 1 ms. What is seen about this often cannot keep missing a phase of 5 ms. */
#define LONGEST_WAIT	8

/* A metric that is part of another is counted with it, so that the parts add up. */
static void find_needs(struct plan *plan, uint64_t chosen)
{
	while (chosen) {
		int metric = take_bit(&chosen);
		const struct uses *uses = formula_uses(metric);
		uint64_t parts = uses->metrics | BIT_ULL(metric);

		while (parts)
			plan->needs[take_bit(&parts)] |= uses->events;
	}
}

static void add_set(struct plan *plan, uint64_t some_events, enum pmu pmu, int run)
{
	plan->sets[plan->nr_sets++] = (struct set){ some_events, pmu, run };
	if (run >= plan->nr_runs)
		plan->nr_runs = run + 1;
}

/* Packs what @some_metrics need, with the @nr_sets already in @sets. Leaves out sampled events. */
static int pack_metrics(const struct plan *plan, uint64_t some_metrics, enum pmu pmu,
			uint64_t *sets, int nr_sets)
{
	uint64_t needs[2 * MASK_BITS], counted = events_of_pmu(pmu) & ~sampled_events();

	memcpy(needs, sets, nr_sets * sizeof(*sets));
	while (some_metrics)
		needs[nr_sets++] = plan->needs[take_bit(&some_metrics)] & counted;
	return pack(needs, nr_sets, sets);
}

static uint64_t all_needs(const struct plan *plan)
{
	uint64_t all = 0;

	for (int metric = 0; metric < nr_metrics; metric++)
		all |= plan->needs[metric];
	return all;
}

static int add_packed_sets(struct plan *plan, enum pmu pmu, bool exact)
{
	uint64_t sets[MASK_BITS];
	int nr_sets = pack_metrics(plan, all_metrics(), pmu, sets, 0);

	for (int set = 0; set < nr_sets; set++)
		add_set(plan, sets[set], pmu, exact ? set : 0);
	return nr_sets;
}

/* Taking samples adds events of every kind, so it has a run to itself. */
static void plan_exact_core(struct plan *plan)
{
	uint64_t sampled = all_needs(plan) & sampled_events();
	int runs = add_packed_sets(plan, PMU_CORE, true);

	if (sampled)
		add_set(plan, sampled, PMU_CORE, runs);
}

/* The sets of one round, or of half a round: those with the events of the IPC, and the others. */
struct round {
	uint64_t headline;
	uint64_t with[MASK_BITS], without[MASK_BITS];
	int nr_with, nr_without;
};

static void join_round(struct round *round, uint64_t set)
{
	if (has_all(set, round->headline))
		round->with[round->nr_with++] = set;
	else
		round->without[round->nr_without++] = set;
}

/* Mixes the two kinds evenly. The sampled events share the counter of the cycles. */
static void add_round(struct plan *plan, const struct round *round, uint64_t sampled)
{
	int nr_sets = round->nr_with + round->nr_without, i = 0, j = 0;

	for (int set = 0; set < nr_sets; set++) {
		if (set * round->nr_with % nr_sets < round->nr_with)
			add_set(plan, round->with[i++] | sampled, PMU_CORE, 0);
		else
			add_set(plan, round->without[j++], PMU_CORE, 0);
	}
}

/* The first @nr_key sets have a turn in each half of the round, and the others in one. */
static void add_two_halves(struct plan *plan, const uint64_t *sets, int nr_sets, int nr_key,
			   uint64_t headline, uint64_t sampled)
{
	struct round halves[2] = { { headline }, { headline } };
	int dealt[2] = { 0, 1 };

	for (int set = 0; set < nr_sets; set++) {
		if (set < nr_key) {
			join_round(&halves[0], sets[set]);
			join_round(&halves[1], sets[set]);
		} else {
			join_round(&halves[dealt[has_all(sets[set], headline)]++ % 2], sets[set]);
		}
	}
	for (int half = 0; half < 2; half++) {
		if (halves[half].nr_with < halves[half].nr_without)
			join_round(&halves[half], headline);
		add_round(plan, &halves[half], sampled);
	}
}

/* Moves a set that holds each of @key to the front. Returns how many that makes. */
static int put_key_sets_first(uint64_t *sets, int nr_sets, const uint64_t *key, int nr_key)
{
	int front = 0;

	for (int i = 0; i < nr_key; i++) {
		int home = 0;
		uint64_t set;

		while (home < nr_sets - 1 && !has_all(sets[home], key[i]))
			home++;
		if (home < front)
			continue;
		set = sets[home];
		sets[home] = sets[front];
		sets[front++] = set;
	}
	return front;
}

/* A metric that has some of the IPC's events takes in the rest, if there is room. */
static void widen_needs(struct plan *plan, uint64_t key_metrics, uint64_t headline)
{
	for (int metric = 0; metric < nr_metrics; metric++) {
		uint64_t *need = &plan->needs[metric];

		if (*need & sampled_events())
			*need |= headline;
		else if (!(key_metrics & BIT_ULL(metric)) && *need & headline &&
			 events_fit(*need | headline))
			*need |= headline;
	}
}

/*
 * A set that has one turn in ten can miss whole phases of a program. So, at the price of a
 * few more sets, the events of the IPC are in about half of them, and those of the key
 * metrics are packed closely and have two turns in each round.
 */
static void plan_multiplexed_core(struct plan *plan, uint64_t key_metrics)
{
	uint64_t used = all_needs(plan), ipc = formula_uses(metric_named("ipc"))->events;
	uint64_t headline = (used & ipc) | host_of_sampled(used);
	uint64_t sampled = used & sampled_events(), key[MASK_BITS], sets[MASK_BITS];
	int nr_key, nr_sets;

	nr_key = pack_metrics(plan, key_metrics, PMU_CORE, key, 0);
	widen_needs(plan, key_metrics, headline);
	for (int i = 0; i < nr_key; i++)
		sets[i] = events_fit(key[i] | headline) ? key[i] | headline : key[i];
	nr_sets = pack_metrics(plan, all_metrics(), PMU_CORE, sets, nr_key);

	if (nr_sets > LONGEST_WAIT) {
		nr_key = put_key_sets_first(sets, nr_sets, key, nr_key);
		add_two_halves(plan, sets, nr_sets, nr_key, headline, sampled);
	} else {
		struct round round = { headline };

		for (int set = 0; set < nr_sets; set++)
			join_round(&round, sets[set]);
		add_round(plan, &round, sampled);
	}
}

void plan_make(struct plan *plan, uint64_t chosen_metrics, uint64_t key_metrics, bool exact)
{
	*plan = (struct plan){ .nr_runs = 1 };
	find_needs(plan, chosen_metrics);
	if (exact)
		plan_exact_core(plan);
	else
		plan_multiplexed_core(plan, key_metrics);
	add_packed_sets(plan, PMU_MC, exact);
}
