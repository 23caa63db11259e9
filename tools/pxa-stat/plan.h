/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PLAN_H
#define PLAN_H

#include "events.h"

/* Events that are counted together, as one perf group. */
struct set {
	uint64_t events;
	enum pmu pmu;
	int run;			/* the sets of one run and one PMU take turns */
};

struct plan {
	uint64_t needs[MASK_BITS];	/* a metric comes from every set that has these events */
	struct set sets[MASK_BITS];
	int nr_sets;
	int nr_runs;
};

/* When multiplexed, the @key_metrics get more turns than the others. */
void plan_make(struct plan *plan, uint64_t chosen_metrics, uint64_t key_metrics, bool exact);

#endif
