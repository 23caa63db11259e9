/* SPDX-License-Identifier: GPL-2.0 */
/* Deciding what to count. Each file calls only those that are listed before it. */
#ifndef PLAN_H
#define PLAN_H

#include "options.h"

/* chip.c */
struct chip {
	bool has_pmu[NR_PMUS];
	uint32_t type[NR_PMUS];		/* for perf_event_attr */
	uint64_t events;		/* the wanted events that this chip has */
	uint64_t config[MASK_BITS];	/* for perf_event_attr, by event */
	double dram_burst_mib;		/* NAN if the driver does not know it */
	bool samples_from_a_timer;
};

void chip_describe(struct chip *chip, uint64_t wanted_events);
/* Returns the attributes that select @event. The caller adds those for grouping and sampling. */
struct perf_event_attr chip_attr(const struct chip *chip, int event, bool user_only);

/* probe.c: these open events on ourselves or on the whole board, and return 0 or an errno. */
int try_to_count(const struct chip *chip, uint64_t some_events, bool system_wide, bool user_only);
int try_to_sample_user_mode(const struct chip *chip);

/* scope.c */

/**
 * struct scope - what this user can measure on this chip, of what was asked for
 * @chip: what the driver offers
 * @metrics: a mask of their numbers
 * @system_wide: the whole board is measured, and not some tasks
 * @has_profile: the cycles are sampled
 * @has_waits: the time off the CPU is traced too
 * @has_stacks: whole call stacks are to be shown
 * @user_only: this user may not count or sample the kernel
 */
struct scope {
	struct chip chip;
	uint64_t metrics;
	bool system_wide;
	bool has_profile;
	bool has_waits;
	bool has_stacks;
	bool user_only;
};

/*
 * Warns of each metric that is left out. Exits if none is left, or if -M named one that is denied.
 */
void scope_find(struct scope *scope, const struct options *options, uint64_t wanted_metrics);
bool scope_is_user_only(const struct scope *scope, int metric);

/* plan.c */

enum set_role { COUNTS, SAMPLES_CYCLES, SAMPLES_SWITCHES };

/**
 * struct set - events that are counted together, as one perf group
 * @events: a mask of their numbers
 * @pmu: which counts them all
 * @run: under --exact, the run of the command that counts them; else 0
 * @is_multiplexed: it shares the counters with the other such sets of its PMU
 * @role: whether its leader also writes records
 * @counts_by_samples: it leaves the kernel out, so its count is the weight of its samples
 */
struct set {
	uint64_t events;
	enum pmu pmu;
	int run;
	bool is_multiplexed;
	enum set_role role;
	bool counts_by_samples;
};

/**
 * struct plan - how the events of the chosen metrics are divided into sets and runs
 * @chip: what the driver offers
 * @needs: by metric, the events that it would best have in one set
 * @sets: of every PMU and every run
 * @nr_sets: how many there are
 * @nr_runs: how many runs of the command one measurement takes
 * @shut_out: the events whose counters another program holds
 */
struct plan {
	const struct chip *chip;
	uint64_t needs[MASK_BITS];
	struct set sets[MASK_BITS];
	int nr_sets;
	int nr_runs;
	uint64_t shut_out;
};

void plan_make(struct plan *plan, const struct scope *scope, bool exact);

#endif
